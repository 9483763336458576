"""Seat a user's compiled player, and say what went wrong where it raises or makes an illegal move."""

import ctypes
from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

from ..engine.callbacks import PythonStage
from ..engine.compiler.jit import PlayerStage, Record, entry
from ..engine.lanes import allocate
from ..engine.seats import Seat
from ..errors import IllegalMoveError, InputError, listing
from ..players.code_files import Code
from .answers import CHOOSES_A_CARD
from .compiling import VALUES, program_of
from .faults import raised
from .stages import OWN
from .view import NO_SUIT, NOBODY, RAISED, SEEN, View, view_of

_LISTS_OF_CARDS = "hand", "legal", "trick", "played", "shown"


class OwnSeating(NamedTuple):
    """What a game supplies."""

    stages: Sequence[PlayerStage]
    deck: Mapping[str, Any]  # the fields of `view.DECK`
    suits: Sequence[str]
    card_name: Callable[[int], str]  # from the place of its bit


def own_seat(
    game: OwnSeating, state: np.dtype[Any], decisions: Sequence[str], code: Code, values: Sequence[float], helper: Seat
) -> Seat:
    program = program_of(code)
    faults: list[BaseException] = []

    def complain(address: int, _: int, decision: int | None) -> None:
        seen = np.frombuffer(bytearray(ctypes.string_at(address, SEEN.itemsize)), SEEN).view(np.recarray)[0]
        faults.append(_fault(game, code, decisions[decision or 0], seen, values))

    complaint = PythonStage(complain)
    numbers = allocate(VALUES)
    numbers["values"][0, : len(values)] = values
    own = allocate(OWN)
    own["helper_weights"] = helper.weights.ctypes.data
    own["helper"][0, : len(helper.stages)] = [each.address for each in helper.stages]
    own["complaint"] = complaint.address
    own["values"] = numbers.ctypes.data
    own["looks_back"] = code.may_read("play", "played")
    for name, function in program.compiled.items():
        own["functions"][0, decisions.index(name)] = function.address
    for name, value in game.deck.items():
        own["deck"][name] = value
    stages = [entry(each, state["tables"]["turn"], state["public"], OWN) for each in game.stages]
    return Seat(stages, own, faults, kept=(helper, complaint, numbers, program))


def _fault(game: OwnSeating, code: Code, decision: str, seen: Record, values: Sequence[float]) -> InputError:
    view = view_of(seen)
    view = view._replace(**{name: getattr(view, name).view(np.recarray) for name in _LISTS_OF_CARDS})
    position = _position(game, view)
    if seen.answer_kind == RAISED:
        program = program_of(code)
        try:  # compiled code keeps no trace, so the function runs once more in Python
            with np.errstate(all="raise"):
                program.plain[decision](view, program.parameters(*(values or [0.0])))
        except Exception as error:
            return InputError(f"{raised(code, error)} {position}")
        return InputError(f"In {code.path}: {decision} raised an exception. {position}")
    chosen = f"{seen.answer:g}"
    legal = listing(view.legal_bids) if decision == "bid" else "the number of a suit that may be named"
    if decision in CHOOSES_A_CARD:
        chosen = game.card_name(int(seen.answer))
        legal = listing(game.card_name(card.code) for card in view.legal)
    return IllegalMoveError(f"In {code.path}: {decision} chose {chosen}, but must choose {legal}. {position}")


def _position(game: OwnSeating, view: View) -> str:
    def names(cards: Any) -> str:
        return " ".join(game.card_name(card.code) for card in cards)

    bids = ", ".join("-" if bid == NOBODY else str(bid) for bid in view.bids)
    trumps = "no trumps" if view.trump == NO_SUIT else f"{game.suits[view.trump]} trumps"
    parts = [
        f"It held {names(view.hand) or 'a card unseen'} in seat {view.seat}, with {trumps}",
        f"the bids were {bids}",
    ]
    if len(earlier := view.played[: len(view.played) - len(view.trick)]):
        parts.append(f"the earlier tricks were {names(earlier)}")
    if len(view.trick):
        parts.append(f"on the table: {names(view.trick)}")
    return "; ".join(parts) + "."
