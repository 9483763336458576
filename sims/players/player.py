"""A player with its parameters resolved, and what the rest of tricklab may ask of one."""

import os
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from random import Random
from typing import Any, NamedTuple, Protocol

from ..errors import InputError
from ..inputs.settings import toml_entry
from ..storage.files import FilePath, write_atomically
from .code_files import ENDING, Code, holds_code
from .parameter import Parameter
from .weights import Weights, shipped

LEARNED = "strong", "expert"
IN_PYTHON = "expert", "python"  # the kinds that answer the engine from Python
POPULATION = "population"
OWN = "own"  # a user's, compiled from a Python file
_SHARE = "How many of these people there are, beside those of the other groups."


class Trait(NamedTuple):
    """One of the ways in which people differ, and the range from which each person's is drawn."""

    parameter: Parameter
    least: float
    most: float


class Group(NamedTuple):
    """Those people of a population who are the same compiled player underneath."""

    player: "Player"
    share: float
    traits: tuple[Trait, ...]


class Mover(Protocol):
    """A user's own player."""

    def move(self, position: dict[str, Any], /) -> Any: ...


@dataclass(frozen=True, eq=False)
class UserPlayer:
    """Holds a user's player, which need not be hashable."""

    source: Mover | type[Mover]


class Own(NamedTuple):
    code: Code
    helper: "Player"  # who makes the decisions that the code leaves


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
    _groups: tuple[Group, ...] = ()  # a population's
    _version: int = 1  # the format of player file whose defaults and shipped weights it has
    _style: str = field(default="", compare=False)  # the name that it was made from
    _chosen: frozenset[str] = field(default=frozenset(), compare=False)  # the parameters that the user set
    _own: Own | None = None

    @property
    def parameters(self) -> dict[str, float]:
        return {parameter.name: value for parameter, value in self._values}

    def to_dict(self) -> dict[str, Any]:
        learned = {"weights": weights_of(self).digest} if self.kind in LEARNED else {}
        people = {"people": [*map(_described, self._groups)]} if self._groups else {}
        own = {"code": self._own.code.digest, "helper": identity(self._own.helper)} if self._own else {}
        return {"name": self.name, "kind": self.kind, "parameters": self.parameters, **learned, **people, **own}

    def save(self, path: FilePath) -> None:
        """Write the player as a TOML file to edit, with each parameter's meaning in a comment.

        A player of your own is written as its Python file, with its present values.
        """
        if self._own:
            if not holds_code(path):
                raise InputError(f"{self.name} is written in Python, so its file's name must end in {ENDING}.")
            write_atomically(path, self._own.code.with_values(self.parameters))
            return
        if self._user:
            raise InputError(f"{self.name} is a Python object, so it has no player file.")
        version = max(member._version for member in (self, *members(self)))
        entries = [toml_entry("format", version) + toml_entry("game", self.game)]
        if self._groups:
            entries += [_group_entry(group, version, explained=group is self._groups[0]) for group in self._groups]
        else:
            entries[0] += _source_entries(self, self.kind)
            entries.append("[parameters]")
            entries += [toml_entry(each.name, value, _explained(each)) for each, value in self._values]
        write_atomically(path, "\n".join(entries))

    def __str__(self) -> str:
        return self.name

    def __repr__(self) -> str:
        return f"<{self.game} player {self.name}>"


def _described(group: Group) -> dict[str, Any]:
    traits = {trait.parameter.name: [trait.least, trait.most] for trait in group.traits}
    return {"player": identity(group.player), "share": group.share, **traits}


def _explained(parameter: Parameter) -> str:
    return f"{parameter.meaning} From {parameter.low:g} to {parameter.high:g}."


def _source_entries(player: Player, name: str) -> str:
    own = player._weights
    weights = toml_entry("weights", os.path.abspath(own.source), "Made by training.") if own else ""
    return toml_entry("player", name) + weights


def _group_entry(group: Group, version: int, *, explained: bool) -> str:
    player = group.player
    name = player._style if player._version == version else f"{player._style}-{player._version}"
    entries = ["[[people]]\n", _source_entries(player, name)]
    if chosen := {name: value for name, value in player.parameters.items() if name in player._chosen}:
        entries.append(toml_entry("parameters", chosen))
    entries.append(toml_entry("share", group.share, _SHARE if explained else ""))
    for parameter, least, most in group.traits:
        entries.append(toml_entry(parameter.name, [least, most], _explained(parameter) if explained else ""))
    return "".join(entries)


def weights_of(player: Player) -> Weights:
    return player._weights or shipped(player.game, player._version)


def groups_of(player: Player) -> tuple[Group, ...]:
    """None, but for a population."""
    return player._groups


def one_person(player: Player, chance: Random) -> Player:
    """One of a population's people, who stays the same from deal to deal. Any other player is one already."""
    if not player._groups:
        return player
    (group,) = chance.choices(player._groups, [each.share for each in player._groups])
    drawn = [chance.uniform(trait.least, trait.most) for trait in group.traits]
    traits = tuple(Trait(trait.parameter, value, value) for trait, value in zip(group.traits, drawn, strict=True))
    return replace(player, _groups=(group._replace(traits=traits),))


def members(player: Player) -> list[Player]:
    """The players underneath a population's people, or else the player itself."""
    return [group.player for group in player._groups] or [player]


def learned_among(people: Iterable[Player]) -> list[Player]:
    every = (shipped_part(member) for person in people for member in members(person))
    return [member for member in every if member.kind in LEARNED]


def own_of(player: Player) -> Own | None:
    return player._own


def shipped_part(player: Player) -> Player:
    """The helper of a user's compiled player, or else the player itself."""
    return player._own.helper if player._own else player


def parameters_of(player: Player) -> list[Parameter]:
    return [parameter for parameter, _ in player._values]


def with_members(population: Player, change: Callable[[Player], Player]) -> Player:
    return replace(population, _groups=tuple(each._replace(player=change(each.player)) for each in population._groups))


def with_groups(population: Player, groups: Iterable[Group]) -> Player:
    return replace(population, _groups=tuple(groups))


def version_of(people: Iterable[Player]) -> int:
    """The oldest format of player file that one of them plays as."""
    return min(person._version for person in people)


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
    return one.kind != "python" and one._bids_least == other._bids_least and identity(one) == identity(other)


def never_bidding(player: Player) -> Player:
    """It plays its cards as before, but bids as little as the rules allow."""
    return replace(with_members(player, never_bidding), name=f"{player.name}, never bidding", _bids_least=True)


def bids_least(player: Player) -> bool:
    return player._bids_least


def stand_in(player: Player) -> Player:
    """Who plays for this player in the sampled deals of a search or of advice."""
    if player._user:
        raise InputError(f"{player.name} is a Python object, so it can sit only in arena, simulate and the studies.")
    if player.kind != "expert":
        return player
    shipped_name = "strong-1" if player._version == 1 else "strong"
    name = player._weights.source if player._weights else shipped_name
    return replace(player, name=name, kind="strong", _values=(), _style="strong", _chosen=frozenset())


PlayerLike = Player | FilePath | Mover | type[Mover]
TableLike = PlayerLike | Iterable[PlayerLike]
