"""Seat any player of Oh Hell, those written in Python too."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from ...engine.callbacks import callback_seat
from ...engine.compiler.jit import Record
from ...engine.seats import PLAY, WEIGH_BID
from ...engine.table import Table
from ...inputs import typed
from ...play.python_players import Line, PythonPlayers, move_in
from ...players.player import Player
from ..cards import in_order, read_card
from ..position import Position, read_position
from ..rules import TURN_UP, OhHell, Round
from ..scoring import THOUSANDTHS
from . import table
from .hand import STATE
from .sampler import OhHellSampler
from .terms import BITS, mask

_CARDS = {bit: card for card, bit in BITS.items()}
_IN_ORDER = [(card, mask([card])) for card in in_order(BITS)]
_NOT_ARGUMENTS = "game", "rules", "players", "legal"


def set_table(rules: OhHell, round_: Round, people: Sequence[Player], hands_left: int = 0) -> Table:
    settings, python_players = rules.to_dict(), PythonPlayers()

    def answer(player: Player, task: int, view: Record, public: Record, lane: int) -> int:
        line = {"game": rules.game, "rules": settings, **_seen(rules, round_, task == PLAY, view, public, lane)}
        if player.kind == "expert":
            move = choose(_position(rules, line), player, int(view["dice"][lane]))
        else:
            move = python_players.move(player, int(view["dice"][lane]), line, partial(_checked, rules, line))
        return mask([move]) if task == PLAY else int(move)

    return table.set_table(
        rules,
        round_,
        people,
        None,
        hands_left,
        lambda player: callback_seat(STATE, WEIGH_BID + 1, partial(answer, player), python_players.faults),
    )


def choose(position: Position, player: Player, seed: int) -> Any:
    return move_in(lambda each: OhHellSampler(position, [each] * position.rules.players), player, seed)


def _seen(rules: OhHell, round_: Round, plays: bool, view: Record, public: Record, lane: int) -> Line:
    seat, table, legal = (int(view[name][lane]) for name in ("seat", "lane", "legal"))
    heard = rules.players if plays else seat * (rules.bidding == "in-turn")
    trumps = {"turn_up": _cards(view["aside"][lane])[0]} if round_.trumps == TURN_UP else {"trump": round_.trumps}
    return {
        "players": rules.players,
        "cards": round_.cards,
        "seat": seat,
        **trumps,
        "hand": _cards(view["hand"][lane]),
        "bids": list(int(view["bids"][lane]).to_bytes(8, "little")[:heard]),
        "plays": [_CARDS[bit] for bit in public["plays"][: int(view["played"][lane]).bit_count(), table].tolist()],
        "scores": (rules.scoring.sign * public["standings"][: rules.players, table] / THOUSANDTHS).tolist(),
        "hands_left": int(public["hands_left"]),
        "legal": _cards(legal) if plays else [bid for bid in range(round_.cards + 1) if legal >> bid & 1],
    }


def _cards(bits: int) -> list[str]:
    held = int(bits)
    return [card for card, bit in _IN_ORDER if held & bit]


def _position(rules: OhHell, line: Line) -> Position:
    return read_position(rules, **{key: value for key, value in line.items() if key not in _NOT_ARGUMENTS})


def _checked(rules: OhHell, line: Line, move: Any) -> int | str:
    """The step-by-step game is set up only to say why a move is illegal."""
    if isinstance(line["legal"][0], int):
        if (bid := typed.whole_number(move, "a bid")) not in line["legal"]:
            _position(rules, line).bidding.add(bid)
        return bid
    if (card := read_card(move, "the move")) not in line["legal"]:
        _position(rules, line).tricks.check(card, line["hand"])
    return card
