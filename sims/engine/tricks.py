"""Trick play in lanes, for any game. A turn is: observe, choose, apply."""

from collections.abc import Callable

from .batch import WON, Batch, copy, fill
from .bits import above, all_suits, choose, flag, otherwise, place_of, ranks_of, shift_down, suits_in
from .compiler.jit import Ints, Record, inline, named_after, stage, vectorised
from .deal import everyone, hand_among_four, hand_of
from .lanes import in_use
from .seats import PLAY, decide

_SUIT_FLAGS = 0x0008_0004_0002_0001  # in each suit's field, its bit among a seat's voids


@inline
def beating(best: int, trumps: int) -> int:
    """Every card that would take the trick from `best`."""
    return choose(best & trumps != 0, trumps & above(best), suits_in(best) & above(best) | trumps)


@inline
def suit_flag(suit: int, seat: int) -> int:
    """In the seat's byte, the bit that stands for the suit, as among the voids."""
    return ranks_of(suit & _SUIT_FLAGS) << (seat << 3)


@inline
def voids_of(voids: int, seats: int) -> int:
    """Every card of the suits that any of the flagged seats has failed to follow."""
    suits = voids & seats * 15
    return suits_in(all_suits(ranks_of(suits | shift_down(suits, 8))) & _SUIT_FLAGS)


@inline
def next_seat(seat: int, players: int) -> int:
    return choose(seat + 1 == players, 0, seat + 1)


def playing_tricks(read_signs: Callable[[Record, Record, Ints], None]) -> Callable[..., None]:
    """`read_signs` is a stage that adds to the signs what the card in `view.action` suggests of its player's hand."""

    @stage
    @named_after(read_signs, "play")
    def play_tricks(tables: Record, public: Record, batch: Batch, lineup: Ints, step: int) -> None:
        """Play out the hand, with `view.seat` on lead and the first card at `step`."""
        view = tables.turn
        fill(public.signs, 0)
        for trick in range(public.cards):
            public.left = public.decision = public.cards - trick
            for place in range(public.players):
                if step > batch.last_step:
                    return
                public.place = place
                _show_cards(tables, public)
                _observe(view, public)
                is_bound = place > 0 and (public.must_trump or public.must_beat)
                if is_bound:
                    _bind(view, public)
                if public.left == 1 and step >= len(batch.answers):
                    copy(view.legal, view.action, in_use(view))
                else:
                    decide(tables, public, batch, lineup, PLAY, step)
                if is_bound:
                    _note_failure_to_trump(view, public)
                if public.has_networks:
                    read_signs(view, public, public.signs)
                _apply(view, public)
                if public.keeps_plays:
                    _note(view, public.plays[trick * public.players + place])
                step += 1
            for lane in range(view.count * (len(batch.log) > 0)):
                batch.log[WON, public.first + lane] |= view.best[lane]
            _gather(view)

    return play_tricks


@stage
def _no_signs(view: Record, public: Record, signs: Ints) -> None:
    pass


play_tricks = playing_tricks(_no_signs)


@stage
def _observe(view: Record, public: Record) -> None:
    if public.place == 0:
        must_break = (public.must_break != 0) | (public.opens_plainly != 0) & (public.left == public.cards)
        for i in range(vectorised(in_use(view))):
            hand = view.hand[i]
            unbroken = must_break & (view.played[i] & view.trumps[i] == 0)
            view.legal[i] = otherwise(hand & ~choose(unbroken, view.trumps[i], 0), hand)
            view.waiting[i] = everyone(public.players) ^ flag(view.seat[i])
    else:
        for i in range(vectorised(in_use(view))):
            hand = view.hand[i]
            view.legal[i] = choose(hand & view.led[i] != 0, hand & (view.led[i] | public.wild & view.trumps[i]), hand)
            view.waiting[i] ^= flag(view.seat[i])


@stage
def _bind(view: Record, public: Record) -> None:
    """Narrow the legal cards to trumps, and then to those that head the trick, as far as the rules ask."""
    for i in range(vectorised(in_use(view))):
        legal = view.legal[i]
        legal = choose(public.must_trump != 0, otherwise(legal & view.trumps[i], legal), legal)
        winners = legal & beating(view.best[i], view.trumps[i])
        view.legal[i] = choose(public.must_beat != 0, otherwise(winners, legal), legal)


@stage
def _note_failure_to_trump(view: Record, public: Record) -> None:
    for i in range(vectorised(in_use(view))):
        trumps = view.trumps[i]
        had_to = (public.must_trump != 0) | (view.best[i] & trumps == 0)
        failed = had_to & (view.action[i] & (view.led[i] | trumps) == 0)
        view.voids[i] |= choose(failed, suit_flag(trumps, view.seat[i]), 0)


@stage
def _show_cards(tables: Record, public: Record) -> None:
    view = tables.turn
    if public.players <= 4:
        for i in range(vectorised(in_use(view))):
            _show(tables, i, hand_among_four(tables.deal, i, view.seat[i], 0))
    else:
        for i in range(vectorised(in_use(view))):
            _show(tables, i, hand_of(tables.deal, i, view.seat[i]))


@inline
def _show(tables: Record, i: int, dealt: int) -> None:
    view = tables.turn
    view.aside[i] = choose(tables.aside_seen[i] & flag(view.seat[i]) != 0, tables.aside[i], tables.aside_shown[i])
    view.hand[i] = dealt & ~int(view.played[i])


@stage
def _apply(view: Record, public: Record) -> None:
    if public.place == 0:
        for i in range(vectorised(in_use(view))):
            view.best[i] = view.action[i]
            view.winner[i] = view.seat[i]
            trumps = view.trumps[i]  # which may be one card alone, in the field of a suit
            view.led[i] = choose(view.action[i] & trumps != 0, trumps, suits_in(view.action[i]) & ~trumps)
            _lay_down(view, public, i)
    else:
        for i in range(vectorised(in_use(view))):
            card, seat = view.action[i], view.seat[i]
            wins = card & beating(view.best[i], view.trumps[i]) != 0
            view.best[i] = choose(wins, card, view.best[i])
            view.winner[i] = choose(wins, seat, view.winner[i])
            shows_void = card & (view.led[i] | public.wild & view.trumps[i]) == 0
            view.voids[i] |= choose(shows_void, suit_flag(view.led[i], seat), 0)
            _lay_down(view, public, i)


@inline
def _lay_down(view: Record, public: Record, i: int) -> None:
    view.played[i] |= view.action[i]
    view.trick[i] |= view.action[i]
    view.seat[i] = next_seat(view.seat[i], public.players)


@stage
def _note(view: Record, plays: Ints) -> None:
    for i in range(vectorised(in_use(view))):
        plays[i] = place_of(view.action[i])


@stage
def _gather(view: Record) -> None:
    for i in range(vectorised(in_use(view))):
        view.seat[i] = view.winner[i]
        view.tricks[i] += flag(view.winner[i])
        view.taken[i] |= choose(view.winner[i] & 1 == 0, view.trick[i], 0)
        view.trick[i] = view.led[i] = view.best[i] = 0
