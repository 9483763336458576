"""Seat any player of Rook, those written in Python too."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from ...engine.callbacks import callback_seat
from ...engine.compiler.jit import Record
from ...engine.seats import BID, PLAY
from ...engine.table import Table
from ...errors import InputError
from ...inputs import typed
from ...play.python_players import Line, PythonPlayers, move_in
from ...players.player import Player
from ..cards import COLOURS, read_cards, read_colour
from ..play import PASS, Auction, check_discards
from ..position import Position, read_position
from ..rules import SEATS, Rook
from . import table
from .hand import EXCHANGE, FIRST_CALL, STATE
from .sampler import RookSampler, move_of
from .terms import Layout, exchange_move, trump_of

_NOT_ARGUMENTS = "game", "rules", "legal"


def set_table(rules: Rook, people: Sequence[Player]) -> Table:
    settings, python_players = rules.to_dict(), PythonPlayers()

    def answer(player: Player, task: int, view: Record, public: Record, lane: int) -> int:
        trump = trump_of(int(view["trumps"][lane]) << 1) if task == PLAY else ""
        layout = Layout(rules, trump)
        line = {"game": rules.game, "rules": settings, **_seen(rules, layout, trump, task, view, public, lane)}
        if player.kind == "expert":
            move = choose(_position(rules, line), player, int(view["dice"][lane]))
        else:
            move = python_players.move(player, int(view["dice"][lane]), line, partial(_checked, rules, line, task))
        if task == EXCHANGE:
            return exchange_move(layout.mask(move["discards"]), move["trump"])
        return layout.bits[move] if task == PLAY else move_of(move)

    return table.set_table(
        rules, people, lambda player: callback_seat(STATE, EXCHANGE + 1, partial(answer, player), python_players.faults)
    )


def choose(position: Position, player: Player, seed: int) -> Any:
    if position.auction.is_forced:
        return position.rules.minimum_bid
    return move_in(lambda each: RookSampler(position, [each] * SEATS), player, seed)


def _seen(rules: Rook, layout: Layout, trump: str, task: int, view: Record, public: Record, lane: int) -> Line:
    table, auction = int(view["lane"][lane]), Auction(rules)
    for call in public["calls"][: public["decision"] - FIRST_CALL if task == BID else None, table].tolist():
        if auction.is_over:
            break
        auction.add(rules.minimum_bid if auction.is_forced else call or PASS)
    line: Line = {
        "seat": int(view["seat"][lane]),
        "hand": layout.cards(int(view["hand"][lane])),
        "auction": [call for _, call in auction.calls],
        "scores": public["standings"][:2, table].tolist(),
    }
    if task != PLAY:
        return line | {"legal": auction.legal() if task == BID else _position(rules, line).legal()}
    plays = public["plays"][: int(view["played"][lane]).bit_count(), table].tolist()
    line |= {"trump": trump, "plays": [layout.names[1 << bit] for bit in plays]}
    if line["seat"] == auction.bidder:
        line["discards"] = layout.cards(int(view["aside"][lane]))
    return line | {"legal": layout.cards(int(view["legal"][lane]))}


def _position(rules: Rook, line: Line) -> Position:
    return read_position(rules, **{key: value for key, value in line.items() if key not in _NOT_ARGUMENTS})


def _checked(rules: Rook, line: Line, task: int, move: Any) -> Any:
    if task == EXCHANGE:
        if len(given := typed.keyed(move, ("discards", "trump"), "key of the exchange")) < 2:
            raise InputError(f'The exchange is {{"discards": [...], "trump": "{next(iter(COLOURS))}"}}.')
        discards, trump = read_cards(given["discards"], "the discards"), read_colour(given["trump"])
        check_discards(rules, line["hand"], discards, trump)
        return {"discards": discards, "trump": trump}
    if type(move) in (int, str) and move in line["legal"]:
        return move
    position = _position(rules, line)
    if task == BID:
        position.auction.add(move)
        return position.auction.calls[-1][1]
    if len(cards := read_cards(move, "the move")) != 1:
        raise InputError("The move is one card.")
    position.tricks.check(cards[0], line["hand"])
    return cards[0]
