"""One game's players, and how a name, a file or a user's object becomes one."""

import inspect
import os
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any, NamedTuple

from ..errors import InputError, quote
from ..inputs import typed
from ..inputs.settings import read_toml, without_header
from ..storage.files import FilePath, looks_like_file
from .code_files import holds_code, read_code
from .parameter import Parameter
from .player import (
    IN_PYTHON,
    LEARNED,
    OWN,
    POPULATION,
    Own,
    Player,
    PlayerLike,
    TableLike,
    UserPlayer,
    parameters_of,
    version_of,
    with_members,
)
from .populations import FIRST_FORMAT, PLAYER_KEYS, read_groups
from .weights import Weights, holds_weights

MISJUDGEMENT = Parameter(
    "misjudgement", 0, 0, 2, "The most by which a choice is misvalued, as a share of what hangs on the hand."
)


def search_parameters(effort: int) -> tuple[Parameter, ...]:
    work = "About the most work for one decision, in whole hands played. Under 100, it does not search."
    company = "From 0.5, it takes the others to be people of the club; below, to play as it does without search."
    return Parameter("effort", effort, 0, 1_000_000, work), Parameter("company", 1, 0, 1, company, since=2)


def listed_players(sources: TableLike, what: str) -> list[Any]:
    if isinstance(sources, str):
        typed.plain_text(sources, what)
        # A comma starts the next player unless a bare KEY=VALUE follows it.
        return re.split(r"[,;](?![^:,;]*=)", sources)
    return typed.items(sources, what) if isinstance(sources, Iterable) else [sources]


class Style(NamedTuple):
    """A named player: a kind, and the parameters that differ from that kind's defaults."""

    kind: str
    description: str
    changes: Mapping[str, float] = {}
    people: Sequence[Mapping[str, Any]] = ()  # a population's groups, as in a file


@dataclass(frozen=True)
class Roster:
    """The players of one game."""

    game: str
    parameters: Mapping[str, tuple[Parameter, ...]]  # by kind
    styles: Mapping[str, Style]
    untunable: frozenset[str]  # the heuristic's human flaws, and parameters that only repeat another
    traits: tuple[Parameter, ...] = ()  # in which the people of a population differ
    earlier_defaults: Mapping[int, Mapping[str, float]] = field(default_factory=dict)  # by format, where they differ
    decisions: Sequence[str] = ()  # that a user's compiled player can make

    @property
    def version(self) -> int:
        """The newest format of its player files."""
        return max((each.since for kind in self.parameters.values() for each in kind), default=1)

    def as_of(self, player: Player, version: int) -> Player:
        """The player that the same name and changes gave in that format. If it plays otherwise, its name says so."""
        if player._groups:
            version = min(max(version, FIRST_FORMAT), player._version)
            return replace(with_members(player, partial(self.as_of, version=version)), _version=version)
        if version >= player._version or not player._style:
            return player
        chosen = {name: value for name, value in player.parameters.items() if name in player._chosen}
        values = self._resolved(player.kind, self.styles[player._style].changes, version, chosen)
        earlier = replace(player, _values=values, _version=version)
        style, colon, changes = player.name.partition(":")
        if style == player._style and earlier.to_dict() != player.to_dict():
            return replace(earlier, name=f"{style}-{version}{colon}{changes}")
        return earlier

    def beside(self, people: Iterable[Player], name: str) -> Player:
        """A named player for the same run as these people: an earlier release's, if they are."""
        return self.as_of(self.player(name), version_of(people))

    def player(self, source: PlayerLike) -> Player:
        """The player meant by a name or a file, either followed by `:KEY=VALUE,KEY=VALUE`, or by a user's object."""
        if isinstance(source, Player):
            if source.game != self.game:
                raise InputError(f"The player {quote(source.name)} plays {source.game}, not {self.game}.")
            return source
        if not isinstance(source, str | os.PathLike):
            return self._from_object(source)
        changes: list[str] = []
        if isinstance(source, str):
            source, *changes = re.split(r"[:,;](?=[^:,;/\\]*=)", source.strip())
        base = self._from_file(source) if looks_like_file(source) else self._from_style(source)
        pairs = [typed.assignment(change) for change in changes]
        if len(dict(pairs)) < len(pairs):
            raise InputError(f"A parameter of {base.name} is given twice. Keep one.")
        weights = [path for key, path in pairs if typed.slug(key) == "weights"]
        for path in weights:
            base = replace(base, name=f"{base.name}:weights={path}", _weights=self._weights_beside("", path, base.kind))
        return self.changed(base, {key: value for key, value in pairs if typed.slug(key) != "weights"})

    def changed(self, player: Player, changes: Mapping[str, Any]) -> Player:
        """The player with some parameters changed, which its name then shows."""
        values = self._checked(player, changes)
        name = player.name + "".join(f":{key}={value:g}" for key, value in values.items())
        resolved = tuple((each, values.get(each.name, value)) for each, value in player._values)
        return replace(player, name=name, _values=resolved, _chosen=player._chosen.union(values))

    def table(self, sources: TableLike, seats: int) -> tuple[Player, ...]:
        """One player a seat, from one name for all or a name each."""
        listed = listed_players(sources, "the table")
        if len(listed) not in (1, seats):
            raise InputError(
                f"The table names {len(listed)} players for {seats} seats. Name one for all, or one a seat."
            )
        return tuple(self.player(source) for source in listed) * (seats // len(listed))

    def _from_style(self, source: object) -> Player:
        """A name that ends in the number of an earlier format, as `strong-1` does, is that format's player."""
        stem, _, number = typed.slug(source).rpartition("-") if isinstance(source, str) else ("", "", "")
        if stem in self.styles and not self.styles[stem].people and number in map(str, range(1, self.version)):
            return replace(self.as_of(self._from_style(stem), int(number)), name=f"{stem}-{number}")
        name = typed.one_of(source, self.styles, f"{self.game} player")
        style = self.styles[name]
        if style.people:
            return self._population(name, style.people, "")
        values = self._resolved(style.kind, style.changes, self.version, {})
        return Player(self.game, name, style.kind, values, _version=self.version, _style=name)

    def learned(self, weights: Weights) -> Player:
        """`strong`, with these weights."""
        return replace(self._from_style("strong"), name=weights.source, _weights=weights)

    def _from_object(self, source: Any) -> Player:
        if not callable(getattr(source, "move", None)):
            raise InputError(
                f"{quote(source)} is no {self.game} player. Give a name, a file, or an object with a method "
                "move(position)."
            )
        name = (source if isinstance(source, type) else type(source)).__name__
        if isinstance(source, type):
            try:
                inspect.signature(source).bind()
            except TypeError:
                raise InputError(f"The class {name} needs arguments. Give an object instead: {name}(...).") from None
        own = getattr(source, "name", None)
        name = own if isinstance(own, str) else name
        return Player(self.game, name, "python", (), _user=UserPlayer(source), _version=self.version)

    def _from_code(self, path: FilePath) -> Player:
        if not self.decisions:
            raise InputError(f"The game {self.game} has no seat for a compiled player of your own.")
        code = read_code(path, self.decisions)
        if code.game is not None and typed.slug(code.game) != self.game:
            raise InputError(f"{path} plays {quote(code.game)}, not {self.game}.")
        try:
            if looks_like_file(code.helper.partition(":")[0]):
                raise InputError("Name a shipped player, not a file.")
            helper = self.player(code.helper)
            if helper.kind in (*IN_PYTHON, POPULATION):
                raise InputError(f"{helper} cannot make a compiled player's decisions. Name heuristic or strong.")
        except InputError as error:
            raise InputError(f"In {path}, at PLAYER: {error}") from None
        values = tuple((each, each.default) for each in code.parameters)
        return Player(self.game, str(path), OWN, values, _own=Own(code, helper), _version=self.version)

    def _from_file(self, path: FilePath) -> Player:
        if holds_code(path):
            return self._from_code(path)
        if holds_weights(path):
            return self.learned(Weights.load(path, self.game))
        contents = read_toml(path)
        try:
            parameters = {typed.slug(each.name) for kind in self.parameters.values() for each in kind}
            if strays := [key for key in contents if typed.slug(key) in parameters]:
                raise InputError(f"{quote(strays[0])} is a parameter, so it goes under the line [parameters].")
            keys = without_header(contents, self.game, self.version)
            given = typed.keyed(keys, (*PLAYER_KEYS, "people"), "player-file key")
            if not given:
                raise InputError("The file names no player. `player.save` writes one to edit.")
            if "people" in given and len(given) > 1:
                raise InputError("A file has either one player or people. Put each player under its own [[people]].")
            player = self._population("", given["people"], path) if "people" in given else self._from_keys(path, given)
        except InputError as error:
            raise InputError(f"In {path}: {error}") from None
        # A file that states no format is of the first that has all its parameters.
        needed = max((each.since for each, _ in player._values if each.name in player._chosen), default=1)
        version = next((int(value) for key, value in contents.items() if typed.slug(key) == "format"), needed)
        return replace(self.as_of(player, version), name=str(path))

    def _from_keys(self, path: FilePath, given: Mapping[str, Any]) -> Player:
        base = self._from_style(given.get("player", "heuristic"))
        player = self.changed(base, given.get("parameters", {}))
        if "weights" in given:
            return replace(player, _weights=self._weights_beside(path, given["weights"], base.kind))
        return player

    def _population(self, name: str, people: object, path: FilePath) -> Player:
        groups = read_groups(people, self.traits, partial(self._from_keys, path))
        return Player(self.game, name, POPULATION, (), _groups=groups, _version=self.version)

    def _weights_beside(self, path: FilePath, name: object, kind: str) -> Weights:
        if kind not in LEARNED:
            raise InputError(f"Only the players strong and expert have weights, not {quote(kind)}.")
        return Weights.load(os.path.join(os.path.dirname(path), typed.plain_text(name, "the weights")), self.game)

    def _resolved(
        self, kind: str, style: Mapping[str, float], version: int, chosen: Mapping[str, float]
    ) -> tuple[tuple[Parameter, float], ...]:
        def unless_chosen(parameter: Parameter) -> float:
            default = self.earlier_defaults.get(version, {}).get(parameter.name, parameter.default)
            return style.get(parameter.name, default) if parameter.since <= version else 0

        return tuple(
            (each, float(chosen.get(each.name, unless_chosen(each)))) for each in self.parameters.get(kind, ())
        )

    def _checked(self, player: Player, changes: object) -> dict[str, float]:
        known = {each.name: each for each in parameters_of(player)}
        if changes and not known:
            raise InputError(f"The {player.kind} player has no parameters to change.")
        return {
            name: typed.real_number(value, f"the parameter {name}", known[name].low, known[name].high)
            for name, value in typed.keyed(changes, known, "parameter").items()
        }
