"""The stages of a user's player. Each asks the user's function lane by lane, and the helper for what that leaves."""

from collections.abc import Callable

import numpy as np

from ..engine.bits import choose, count
from ..engine.compiler.jit import PlayerStage, Record, call, named_after, stage
from ..engine.lanes import record
from ..engine.seats import BID, CERTAIN, PLAY
from .view import DECK, NO_ANSWER, RAISED, new_seen, show, show_cards

MOST_STAGES = 8
LEFT = -1  # in place of a move: the helper is to answer
_TRUST = 9 * CERTAIN // 10  # how often someone who is said to play by this code does just what it says

# The functions are addresses, in the order of the roster's decisions, and zero for those that the file leaves out.
OWN = record(
    ["helper_weights", "complaint", "values", "failed", "looks_back"],
    helper=(np.int64, MOST_STAGES),
    functions=(np.int64, MOST_STAGES),
    deck=DECK,
)

Showing = Callable[[Record, Record, int, Record, Record, bool], None]


@stage
def ask(own: Record, decision: int, seen: Record) -> bool:
    """Whether the user's function gave an answer, which is then in `seen`."""
    call(own.functions[decision], seen, seen, own.values)
    if seen.answer_kind == RAISED:
        refuse(own, decision, seen)
    return bool(seen.answer_kind != NO_ANSWER and not own.failed)


@stage
def refuse(own: Record, decision: int, seen: Record) -> None:
    """An exception cannot pass through compiled code, so the helper plays the batch out, and then it is raised."""
    own.failed = True
    call(own.complaint, seen, seen, decision)


@stage
def card_chosen(own: Record, decision: int, seen: Record, legal: int) -> int:
    if not ask(own, decision, seen):
        return LEFT
    card = 1 << (int(seen.answer) & 63)
    if card & legal == 0:
        refuse(own, decision, seen)
        return LEFT
    return card


def deciding(
    show_bidding: Showing, bid_chosen: Callable[[Record, Record], int], bid: int, play: int
) -> tuple[PlayerStage, ...]:
    """The first four stages, given the numbers of those two decisions.

    `show_bidding` adds the game's own part of the view, and is told whether a bid is wanted. `bid_chosen` turns an
    answer into the engine's move, or LEFT if it is illegal.
    """

    @stage
    @named_after(show_bidding, "own_move")
    def own_move(view: Record, public: Record, lane: int, own: Record, seen: Record, task: int) -> int:
        show(view, public, lane, own.deck, seen, own.looks_back != 0)
        show_bidding(view, public, lane, own.deck, seen, task == BID)
        legal = choose(task == PLAY, view.legal[lane], 0)
        show_cards(view, public, lane, own.deck, seen, view.hand[lane], legal)
        if task == PLAY:
            return card_chosen(own, play, seen, legal)
        if not ask(own, bid, seen):
            return LEFT
        move = bid_chosen(public, seen)
        if move == LEFT:
            refuse(own, bid, seen)
        return move

    @stage
    @named_after(show_bidding, "own_answers")
    def answer(view: Record, public: Record, own: Record, task: int) -> None:
        helper = own.helper[task + public.is_weighing]
        if not own.functions[choose(task == PLAY, play, bid)]:
            call(helper, view, public, own.helper_weights)
            return
        seen = new_seen()
        answers = view.asked  # which has served its purpose, and which no player writes to
        any_left = False
        for lane in range(view.count):
            answers[lane] = 0
            if view.legal[lane]:
                move = LEFT if own.failed else own_move(view, public, lane, own, seen, task)
                any_left |= move == LEFT
                answers[lane] = move
                if public.is_weighing and move != LEFT:
                    others = choose(task == PLAY, count(view.legal[lane]), seen.in_legal_bids + 1)
                    answers[lane] = choose(move == view.action[lane], _TRUST, 0) + (CERTAIN - _TRUST) // others
        if any_left:
            call(helper, view, public, own.helper_weights)
        for lane in range(view.count):
            view.action[lane] = choose(answers[lane] == LEFT, view.action[lane], answers[lane])

    @named_after(show_bidding, "own_card")
    def card(view: Record, public: Record, own: Record) -> None:
        answer(view, public, own, PLAY)

    @named_after(show_bidding, "own_bid")
    def call_made(view: Record, public: Record, own: Record) -> None:
        answer(view, public, own, BID)

    return card, card, call_made, call_made
