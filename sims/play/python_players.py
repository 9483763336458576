"""Put a position to a player written in Python: `expert`, or a user's own."""

from collections.abc import Callable
from copy import deepcopy
from typing import Any

from ..errors import IllegalMoveError, InputError, quote
from ..players.player import Mover, Player, mover_of, stand_in
from .expert import search
from .sampler import PositionSampler

Line = dict[str, Any]  # a position, with the keys of a line for `tricklab bot`


def move_in(sampler_for: Callable[[Player], PositionSampler], player: Player, seed: int) -> Any:
    """What one of tricklab's own players does, given how to set the position up with a player in every seat."""
    sampler = sampler_for(stand_in(player))
    return search(sampler, player.parameters["effort"], seed) if player.kind == "expert" else sampler.choice(seed)


class PythonPlayers:
    """The players written in Python at one table. A user's class gives a new object to each seat of each hand."""

    def __init__(self) -> None:
        self.faults: list[BaseException] = []
        self._movers: dict[tuple[int, int], Mover] = {}

    def move(self, player: Player, deal: int, line: Line, checked: Callable[[Any], Any]) -> Any:
        """A user's player's move, once `checked` has read it and found it legal. The player gets a copy of the line."""
        if (place := (deal, line["seat"])) not in self._movers:
            self._movers[place] = mover_of(player)
        move = self._movers[place].move(deepcopy(line))
        try:
            return checked(move)
        except InputError as error:
            held = " ".join(line["hand"])
            raise IllegalMoveError(f"The player {player.name} chose {quote(move)}, holding {held}. {error}") from None
