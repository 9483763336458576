"""The `random` player: any legal call, exchange or card, each as likely as another."""

from ...engine.bits import SUITS, choose
from ...engine.compiler.jit import Record
from ...engine.draws import any_of, below, draw
from ...engine.random_play import any_legal, no_weights, weigh_any
from ...engine.seats import CERTAIN, roll
from .cards import colour, discardable, exchange_of, is_named, with_rook_in
from .hand import PASSES


def choose_card(view: Record, public: Record, weights: Record) -> None:
    any_legal(view, public)


def weigh_card(view: Record, public: Record, weights: Record) -> None:
    weigh_any(view)


def choose_call(view: Record, public: Record, weights: Record) -> None:
    for lane in range(view.count):
        bids = (public.top - view.legal[lane]) // public.step + 1
        chosen = below(roll(view, public, lane), bids + 1)
        view.action[lane] = choose(chosen == bids, PASSES, view.legal[lane] + chosen * public.step)


def weigh_call(view: Record, public: Record, weights: Record) -> None:
    for lane in range(view.count):
        view.action[lane] = CERTAIN // ((public.top - view.legal[lane]) // public.step + 2)


def choose_exchange(view: Record, public: Record, weights: Record) -> None:
    for lane in range(view.count):
        bits = roll(view, public, lane)
        number = below(bits, SUITS + public.no_trumps)
        trumps = choose(number < SUITS, colour(number % SUITS), public.lone)
        trumps = choose(is_named(public), view.trumps[lane], trumps)
        hand = kept = with_rook_in(trumps, view.hand[lane], public)
        for card in range(public.discarding):
            kept ^= any_of(discardable(kept, hand, trumps, public), draw(bits, card))
        view.action[lane] = exchange_of(hand ^ kept, trumps, public)


weights_for = no_weights
STAGES = choose_card, weigh_card, choose_call, weigh_call, choose_exchange
