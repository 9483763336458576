"""Oh Hell, as shared code sees it."""

from math import inf

from ..core.rules import Round
from ..games import Game
from ..inputs.cards import SMALL
from . import cards, position, record
from .cards import SMALL_RANKS, SUIT_NAMES, read_trump
from .live import LiveOhHell
from .players import ROSTER
from .rules import OhHell, deck_of, single_round
from .scorecard import OhHellScorecard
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
    card_arguments = "turn_up", "plays"
    record_keys = "dealer", "turn-up", "trump", "bids", "plays"
    scorings = tuple(SCHEMES)
    scoring_parts = tuple(OUTCOMES)
    read_position = staticmethod(position.read_position)
    read_hand = staticmethod(record.read_hand)
    scorecard = OhHellScorecard
    deal = LiveOhHell
    read_cards = staticmethod(cards.read_cards)

    def small_cards(self, rules: OhHell) -> dict[str, list[str]]:
        deck = deck_of(rules)
        return {SMALL + suit: [rank + suit for rank in SMALL_RANKS if rank + suit in deck] for suit in SUIT_NAMES}

    def head_starts(self, rules: OhHell) -> float:
        return inf if rules.target == "none" else rules.target

    def dealer(self, rules: OhHell) -> int:
        return -1 if dealer_of(rules) else 0

    def sign(self, rules: OhHell) -> int:
        return rules.scoring.sign

    def single_round(self, rules: OhHell, cards: int | str | None, trump: str | None) -> Round:
        return single_round(rules, cards, None if trump is None else read_trump(trump))


OH_HELL_GAME = _OhHell()
