"""A player with its parameters resolved, and what the rest of tricklab may ask of one."""

import os
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple, Protocol

from ..errors import InputError
from ..inputs.settings import toml_entry
from ..storage.files import FilePath, write_atomically
from .weights import Weights, shipped

LEARNED = "strong", "expert"
IN_PYTHON = "expert", "python"  # the kinds that answer the engine from Python


class Parameter(NamedTuple):
    name: str
    default: float
    low: float
    high: float
    meaning: str
    since: int = 1  # the first format of player file that has it. Players from before then play as it does at zero.


class Mover(Protocol):
    """A user's own player."""

    def move(self, position: dict[str, Any], /) -> Any: ...


@dataclass(frozen=True, eq=False)
class UserPlayer:
    """Holds a user's player, which need not be hashable."""

    source: Mover | type[Mover]


@dataclass(frozen=True)
class Player:
    """A player with every parameter resolved. Get one from `tricklab.sims.player`."""

    game: str
    name: str
    kind: str
    _values: tuple[tuple[Parameter, float], ...]
    _weights: Weights | None = None  # a learned player's own, if not the shipped ones
    _user: UserPlayer | None = None
    _bids_least: bool = False
    _chosen: frozenset[str] = field(default=frozenset(), compare=False)  # the parameters that the user set

    @property
    def parameters(self) -> dict[str, float]:
        return {parameter.name: value for parameter, value in self._values}

    def to_dict(self) -> dict[str, Any]:
        learned = {"weights": weights_of(self).digest} if self.kind in LEARNED else {}
        return {"name": self.name, "kind": self.kind, "parameters": self.parameters, **learned}

    def save(self, path: FilePath) -> None:
        """Write the player as a TOML file to edit, with each parameter's meaning in a comment."""
        if self._user:
            raise InputError(f"{self.name} is a Python object, so it has no player file.")
        version = max((each.since for each, _ in self._values), default=1)
        entries = [toml_entry("format", version) + toml_entry("game", self.game) + toml_entry("player", self.kind)]
        if self._weights:
            entries.append(toml_entry("weights", os.path.abspath(self._weights.source), "Made by training."))
        entries.append("[parameters]")
        for each, value in self._values:
            entries.append(toml_entry(each.name, value, f"{each.meaning} From {each.low:g} to {each.high:g}."))
        write_atomically(path, "\n".join(entries))

    def __str__(self) -> str:
        return self.name

    def __repr__(self) -> str:
        return f"<{self.game} player {self.name}>"


def weights_of(player: Player) -> Weights:
    return player._weights or shipped(player.game)


def mover_of(player: Player) -> Mover:
    """A user's object, or a new one of a user's class."""
    assert player._user
    source = player._user.source
    return source() if isinstance(source, type) else source


def identity(player: Player) -> dict[str, Any]:
    """All that decides how it plays. Of a user's player, only the name is known."""
    return (player if player.kind == "python" else replace(player, name="")).to_dict()


def plays_alike(one: Player, other: Player) -> bool:
    """Whether the two are sure to make the same moves on the same deals, which a user's player need not."""
    return one.kind != "python" and identity(one) == identity(other)


def never_bidding(player: Player) -> Player:
    """It plays its cards as before, but bids as little as the rules allow."""
    return replace(player, name=f"{player.name}, never bidding", _bids_least=True)


def bids_least(player: Player) -> bool:
    return player._bids_least


def stand_in(player: Player) -> Player:
    """Who plays for this player in the sampled deals of a search or of advice."""
    if player._user:
        raise InputError(f"{player.name} is a Python object, so it can sit only in arena, simulate and the studies.")
    if player.kind != "expert":
        return player
    name = player._weights.source if player._weights else "strong"
    return replace(player, name=name, kind="strong", _values=())


PlayerLike = Player | FilePath | Mover | type[Mover]
TableLike = PlayerLike | Iterable[PlayerLike]
