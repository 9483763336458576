"""One hand's rules as the few numbers that the engine and its players work from."""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from ...core.rules import Round
from ...engine.bits import SUIT, SUIT_BITS
from ..cards import DECK, NO_TRUMPS, RANKS, SUITS
from ..rules import TURN_UP, OhHell, is_hooked, thousandths
from ..scoring import ScoreTable

BITS = {rank + suit: SUIT_BITS * s + r for s, suit in enumerate(SUITS.values()) for r, rank in enumerate(RANKS)}
TURN_ONE = HIGHEST_BIDDER = -1
BEST_SCORE = 1 << 20


class Terms(NamedTuple):
    players: int
    cards: int
    deck: int
    must_break: bool
    trumps: int  # the suit's cards, nothing, or TURN_ONE
    turn_up: int  # the card, where a position gives it
    hooked: bool
    sealed: bool  # whether the bids are hidden until all are in
    first_lead: int  # a seat, or HIGHEST_BIDDER

    @property
    def in_play(self) -> int:
        """The cards that might be in a hand."""
        return len(DECK) - (self.trumps == TURN_ONE or self.turn_up != 0)


def mask(cards: Iterable[str | None]) -> int:
    return sum(1 << BITS[card] for card in cards if card)


def terms_of(rules: OhHell, round_: Round, turn_up: str | None = None) -> Terms:
    trumps = {TURN_UP: TURN_ONE, NO_TRUMPS: 0} | {name: SUIT << SUIT_BITS * s for s, name in enumerate(SUITS)}
    return Terms(
        players=rules.players,
        cards=round_.cards,
        deck=mask(DECK),
        must_break=rules.leading_trumps == "once-broken",
        trumps=trumps[round_.trumps],
        turn_up=mask([turn_up]),
        hooked=is_hooked(rules, round_.cards),
        sealed=rules.bidding == "simultaneous",
        first_lead={"dealers-left": 0, "dealer": rules.players - 1, "highest-bidder": HIGHEST_BIDDER}[rules.first_lead],
    )


def payoffs(rules: OhHell, cards: int) -> ScoreTable:
    """The score table as players get it: 0 for the worst result up to BEST_SCORE, whatever the points' size or sign."""
    return _normalised(thousandths(rules, cards), rules.scoring.sign)


@lru_cache(maxsize=512)
def _normalised(unsigned: ScoreTable, sign: int) -> ScoreTable:
    scores = [[sign * points for points in row] for row in unsigned]
    worst = min(map(min, scores))
    best = max(map(max, scores))
    return tuple(tuple((points - worst) * BEST_SCORE // max(best - worst, 1) for points in row) for row in scores)


def stake(scores: ScoreTable, players: int) -> float:
    """What usually hangs on one trick: the gap between making an ordinary bid and missing it by one."""
    cards = len(scores) - 1
    gaps = [
        abs(scores[bid][bid] - scores[bid][tricks])
        for bid in range(min(cards // players + 1, cards) + 1)
        for tricks in (bid - 1, bid + 1)
        if 0 <= tricks <= cards
    ]
    return max(sum(gaps) / len(gaps), (max(map(max, scores)) - min(map(min, scores))) / 100, 1)
