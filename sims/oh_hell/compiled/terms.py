"""One hand's rules as the few numbers that the engine and its players work from."""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from ...core.rules import Round
from ...engine.bits import SUIT, SUIT_BITS
from ..cards import DECK, NO_TRUMPS, RANKS, SUITS
from ..rules import TURN_UP, OhHell, deck_of, is_dealers_card, is_forehead, thousandths
from ..scoring import ScoreTable
from ..seats import dealer_of, first_leader, is_hooked
from ..trumps import COURT, is_turned_late

BITS = {rank + suit: SUIT_BITS * s + r for s, suit in enumerate(SUITS.values()) for r, rank in enumerate(RANKS)}
TURN_ONE = HIGHEST_BIDDER = BY_LOT = NOBODY = -1
TRUMP_MASKS = {TURN_UP: TURN_ONE, NO_TRUMPS: 0} | {name: SUIT << SUIT_BITS * s for s, name in enumerate(SUITS)}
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
    opens_plainly: bool
    must_trump: bool
    must_beat: bool
    over_hook: bool
    turned_late: bool
    plain_turn_ups: int  # the cards that mean no trumps
    last_trumps: int  # more of those: the cards of the suit that may not repeat, nothing, or BY_LOT
    keeper: int  # the seat whose card is the turn-up, or NOBODY
    forehead: bool
    break_even: int  # in the forehead hand, the chance of the trick from which a bid of one pays, in 256ths

    @property
    def sometimes_plain(self) -> bool:
        return self.trumps == TURN_ONE and bool(self.plain_turn_ups or self.last_trumps)

    @property
    def in_play(self) -> int:
        """The cards that might be in a hand."""
        is_turned = self.trumps == TURN_ONE or self.turn_up != 0
        return self.deck.bit_count() - (is_turned and self.keeper == NOBODY)


def mask(cards: Iterable[str | None]) -> int:
    return sum(1 << BITS[card] for card in cards if card)


@lru_cache(maxsize=512)
def terms_of(rules: OhHell, round_: Round, turn_up: str | None = None, last_trumps: str | None = None) -> Terms:
    """Where trumps may not repeat, a hand that is played alone draws the last hand's by lot."""
    leader = first_leader(rules)
    is_turned = round_.trumps == TURN_UP or turn_up is not None
    repeated = BY_LOT if last_trumps is None else TRUMP_MASKS[last_trumps]
    forehead = is_forehead(rules, round_.cards)
    return Terms(
        players=rules.players,
        cards=round_.cards,
        deck=mask(deck_of(rules)),
        must_break=rules.leading_trumps == "once-broken",
        trumps=TRUMP_MASKS[round_.trumps],
        turn_up=mask([turn_up]),
        hooked=is_hooked(rules, round_.cards),
        sealed=rules.bidding == "simultaneous",
        first_lead=HIGHEST_BIDDER if leader is None else leader,
        opens_plainly=rules.leading_trumps == "not-first",
        must_trump=rules.must_trump,
        must_beat=rules.must_beat,
        over_hook=rules.over_hook,
        turned_late=is_turned_late(rules, TURN_UP if is_turned else round_.trumps),
        plain_turn_ups=mask(card for card in DECK if card[0] in COURT) if rules.turning == "no-court-cards" else 0,
        last_trumps=repeated if rules.turning == "no-repeats" else 0,
        keeper=dealer_of(rules) if is_turned and is_dealers_card(rules, round_.cards) else NOBODY,
        forehead=forehead,
        break_even=_break_even(payoffs(rules, 1)) if forehead else 0,
    )


def _break_even(lookup: ScoreTable) -> int:
    for_zero = max(lookup[0][0] - lookup[1][0], 0)
    for_one = max(lookup[1][1] - lookup[0][1], 0)
    return 256 * for_zero // max(for_zero + for_one, 1)


def trumps_named(cards: int) -> str:
    return next(name for name, suit in TRUMP_MASKS.items() if suit == cards)


def doubling(rules: OhHell) -> int:
    """The cards of the suit that doubles the scores, or nothing."""
    return TRUMP_MASKS[rules.doubled_suit]


def score_bounds(rules: OhHell, cards: int) -> tuple[int, int]:
    """The least and the most for a hand, in thousandths of a point."""
    lookup = thousandths(rules, cards)
    least = min(map(min, lookup))
    most = max(map(max, lookup))
    return (min(least, 2 * least), max(most, 2 * most)) if doubling(rules) else (least, most)


@lru_cache(maxsize=512)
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
