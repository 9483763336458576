"""Put a position to a player written in Python: `expert`, or a user's own."""

from copy import deepcopy
from typing import Any

from ..core.position import Position, PositionLine
from ..core.rules import Round, Rules
from ..engine.callbacks import callback_seat
from ..engine.compiler.jit import Record
from ..engine.seats import Seat
from ..errors import IllegalMoveError, InputError, quote
from ..games import game_of
from ..players.player import Mover, Player, mover_of, stand_in
from .engine import engine_of
from .expert import search

_NOT_ARGUMENTS = "game", "rules", "players", "legal"


def move_in(position: Position, player: Player, seed: int) -> Any:
    """What one of tricklab's own players does."""
    rules = position.rules
    own = stand_in(player)
    legal = position.legal()
    if isinstance(legal, list) and len(legal) == 1:
        return legal[0]
    alone = engine_of(rules).sampler(position, [own] * rules.players)
    if player.kind != "expert":
        return alone.choice(seed)
    sampler = alone
    if player.parameters["company"] >= 0.5:
        club = game_of(rules).roster.player("club")
        sampler = engine_of(rules).sampler(
            position, [own if seat == position.seat else club for seat in range(rules.players)]
        )
    return search(alone, sampler, player.parameters["effort"], seed)


class PythonPlayers:
    """Those at one table. A user's class gives a new object to each seat of each hand."""

    def __init__(self, rules: Rules, round_: Round | None) -> None:
        self._rules = rules
        self._round = round_
        self._engine = engine_of(rules)
        self._faults: list[BaseException] = []
        self._movers: dict[tuple[int, int], Mover] = {}

    def seat(self, player: Player) -> Seat:
        compiled = self._engine.compiled
        tasks = max(len(kind.STAGES) for kind in compiled.kinds.values())
        heading = {"game": self._rules.game, "rules": self._rules.to_dict()}

        def answer(task: int, view: Record, public: Record, lane: int) -> int:
            line = heading | self._engine.seen(self._rules, self._round, task, view, public, lane)
            deal = int(view["dice"][lane])
            is_expert = player.kind == "expert"
            move = move_in(self._position(line), player, deal) if is_expert else self._users_move(player, deal, line)
            return self._engine.encoded(self._rules, line, move)

        return callback_seat(compiled.state, tasks, answer, self._faults)

    def _users_move(self, player: Player, deal: int, line: PositionLine) -> Any:
        """The player gets a copy of the line. The position is set up only for a move that is not plainly legal."""
        if (place := (deal, line["seat"])) not in self._movers:
            self._movers[place] = mover_of(player)
        move = self._movers[place].move(deepcopy(line))
        if type(move) in (int, str) and isinstance(line["legal"], list) and move in line["legal"]:
            return move
        try:
            return self._position(line).checked(move)
        except InputError as error:
            held = " ".join(line["hand"])
            raise IllegalMoveError(f"The player {player.name} chose {quote(move)}, holding {held}. {error}") from None

    def _position(self, line: PositionLine) -> Position:
        given = {key: value for key, value in line.items() if key not in _NOT_ARGUMENTS}
        return game_of(self._rules).read_position(self._rules, **given)
