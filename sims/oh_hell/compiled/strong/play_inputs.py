"""What the network for cards is told of the hand, the trick and the bids."""

from ....engine import bits
from ....engine.bits import byte, choose, count, flag, suits_in, total
from ....engine.compiler.jit import Ints, Record, inline, stage, vectorised
from ....engine.deal import everyone
from ....engine.lanes import in_use
from ....engine.people import remembered
from ....engine.tricks import next_seat
from ....learned.inputs import Inputs, about_card, fading, has, height, some, void_seats, within
from ....learned.layers import put
from .inputs import about_costs, about_hand, cost_of

POSITION = 112
OPTION = 32


@inline
def unseen_cards(view: Record, public: Record, i: int) -> int:
    return int(public.deck & ~(view.hand[i] | view.aside[i] | remembered(view, i)))


@inline
def neighbours(seat: int, players: int) -> tuple[int, int, int]:
    """The next seat, the one after, and the one before."""
    after = next_seat(seat, players)
    return after, next_seat(after, players), choose(seat == 0, players, seat) - 1


@inline
def moods(view: Record, public: Record, i: int) -> tuple[int, int, int]:
    """Flags for the other seats that want tricks, that have just enough, and that have too many."""
    others = everyone(public.players) ^ flag(view.seat[i])
    hungry = bits.exceeds(view.bids[i], view.tricks[i])
    over = bits.exceeds(view.tricks[i], view.bids[i])
    return hungry & others, others & ~(hungry | over), over & others


@stage
def look_up_costs(view: Record, public: Record, weights: Record) -> None:
    """Note what missing costs this seat and its neighbours."""
    for lane in range(view.count):
        seat = view.seat[lane]
        after, later, before = neighbours(seat, public.players)
        for row, whose in enumerate((seat, after, later, before)):
            view.notes[row, lane] = weights.costs[byte(view.bids[lane], whose)]


@stage
def describe_positions(view: Record, public: Record, dealt: int, rows: Ints) -> None:
    left = public.left
    players = public.players
    general = some(left) >> 1, fading(left - 2), left == 2, some(players) >> 1, players == 2, players == 3, dealt
    for i in range(vectorised(in_use(view))):
        seat = view.seat[i]
        trumps = view.trumps[i]
        waiting = view.waiting[i]
        best = view.best[i]
        unseen = unseen_cards(view, public, i)
        needs = bits.excess(view.bids[i], view.tricks[i])
        need = byte(view.bids[i], seat) - byte(view.tricks[i], seat)
        winners_need = choose(best == 0, 0, byte(view.bids[i], view.winner[i]) - byte(view.tricks[i], view.winner[i]))
        hungry, content, over = moods(view, public, i)
        no_trumps = void_seats(view.voids[i], trumps)
        no_follow = void_seats(view.voids[i], view.led[i])
        after, later, before = neighbours(seat, players)
        unclaimed = left - total(needs)
        inputs = (
            general,
            about_hand(view.hand[i], trumps, unseen),
            (some(within(need, 0, 16)), need < 0, need == 0, need == 1, need == 2, need == left, need > left),
            (fading(max(left - need, 0)), about_costs(view.notes[0, i])),
            (some(within(unclaimed, -8, 8)), unclaimed > 0, unclaimed < 0),
            (best == 0, waiting == 0, some(count(waiting)), view.led[i] & trumps != 0, best & trumps != 0),
            (view.hand[i] & view.led[i] != 0, height(best, unseen & suits_in(best)), some(count(unseen & view.led[i]))),
            (some(within(winners_need, -1, 4)), (winners_need == 0) & (best != 0), winners_need == 1),
            (some(count(hungry)), some(count(content)), some(count(over)), some(count(no_trumps & ~flag(seat)))),
            (2 * some(count(hungry & waiting)), 2 * some(count(content & waiting)), some(total(needs & waiting * 127))),
            (hungry & waiting & no_follow & ~no_trumps != 0, (public.must_break != 0) & (view.played[i] & trumps == 0)),
            _about_seat(view, i, after, left, no_trumps, no_follow, view.notes[1, i]),
            _about_seat(view, i, later, left, no_trumps, no_follow, view.notes[2, i]),
            _about_seat(view, i, before, left, no_trumps, no_follow, view.notes[3, i]),
            some(public.cards) >> 1,
        )
        put(rows, i, 0, POSITION, inputs)


@inline
def _about_seat(view: Record, i: int, seat: int, left: int, no_trumps: int, no_follow: int, costs: int) -> Inputs:
    bid = byte(view.bids[i], seat)
    need = bid - byte(view.tricks[i], seat)
    return (
        (some(within(need, 0, 16)), need == 0, need < 0, fading(max(left - need, 0)), need > left, some(bid)),
        (has(no_trumps, seat), has(no_follow, seat), (view.best[i] != 0) & (view.winner[i] == seat)),
        cost_of(costs, 1) + cost_of(costs, 2) >> 1,
    )


@stage
def describe_cards(view: Record, public: Record, dealt: int, rows: Ints) -> None:
    for i in range(vectorised(in_use(view))):
        card = view.action[i]
        unseen = unseen_cards(view, public, i)
        void = void_seats(view.voids[i], suits_in(card))
        ruffers = void & ~void_seats(view.voids[i], view.trumps[i]) & view.waiting[i]
        hungry, content, _ = moods(view, public, i)
        after, later, before = neighbours(view.seat[i], public.players)
        inputs = (
            about_card(view, i, unseen, dealt),
            (has(void, after), has(void, later), has(void, before), ruffers & hungry != 0),
            (2 * some(count(void & content)), 2 * some(count(void & hungry)), view.waiting[i] & ~void == 0),
            (bits.above(card) & view.legal[i] & suits_in(card) == 0, card - 1 & view.legal[i] & suits_in(card) == 0),
            some(count(unseen & suits_in(card))) >> 1,
        )
        put(rows, i, 0, OPTION, inputs)
