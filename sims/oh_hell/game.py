"""Oh Hell, as shared code sees it."""

from ..core.rules import Round
from ..games import Game
from . import position, record
from .cards import read_trump
from .players import ROSTER
from .rules import OhHell, single_round
from .scoring import OUTCOMES, SCHEMES, THOUSANDTHS
from .seats import dealer_of


class _OhHell(Game[OhHell]):
    title = "Oh Hell"
    rules = OhHell
    roster = ROSTER
    engine = f"{__package__}.compiled.engine"
    aliases = "ohhell", "plump"
    unit = THOUSANDTHS
    least_bid = "always bidding zero"
    phases = {"bid": ("turn_up", "trump", "bids", "seen"), "play": ("turn_up", "trump", "bids", "plays", "cards")}
    record_keys = "dealer", "turn-up", "trump", "bids", "plays"
    scorings = tuple(SCHEMES)
    scoring_parts = tuple(OUTCOMES)
    read_position = staticmethod(position.read_position)
    read_hand = staticmethod(record.read_hand)

    def dealer(self, rules: OhHell) -> int:
        return -1 if dealer_of(rules) else 0

    def sign(self, rules: OhHell) -> int:
        return rules.scoring.sign

    def single_round(self, rules: OhHell, cards: int | str | None, trump: str | None) -> Round:
        return single_round(rules, cards, None if trump is None else read_trump(trump))


OH_HELL_GAME = _OhHell()
