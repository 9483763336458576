"""Who sits at the table: kinds of player, their parameters and styles, and the player file."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

from . import typed
from .errors import InputError, quote
from .files import FilePath, looks_like_file, read_toml, toml_entry, without_header, write_atomically

FORMAT = 1


class Parameter(NamedTuple):
    name: str
    default: float
    low: float
    high: float
    meaning: str


class Style(NamedTuple):
    """A named player: a kind, and the parameters that differ from that kind's defaults."""

    kind: str
    description: str
    changes: Mapping[str, float] = {}


@dataclass(frozen=True)
class Player:
    """A player with every parameter resolved. Get one from `tricklab.sims.player`."""

    game: str
    name: str
    kind: str
    _values: tuple[tuple[Parameter, float], ...]

    @property
    def parameters(self) -> dict[str, float]:
        return {parameter.name: value for parameter, value in self._values}

    def to_dict(self) -> dict[str, Any]:
        return {"name": self.name, "kind": self.kind, "parameters": self.parameters}

    def save(self, path: FilePath) -> None:
        """Write the player as a TOML file to edit, with each parameter's meaning in a comment."""
        entries = [toml_entry("format", FORMAT) + toml_entry("game", self.game) + toml_entry("player", self.kind)]
        entries.append("[parameters]")
        for each, value in self._values:
            entries.append(toml_entry(each.name, value, f"{each.meaning} From {each.low:g} to {each.high:g}."))
        write_atomically(path, "\n".join(entries))

    def __str__(self) -> str:
        return self.name

    def __repr__(self) -> str:
        return f"<{self.game} player {self.name}>"


PlayerLike = Player | FilePath
TableLike = PlayerLike | Iterable[PlayerLike]


@dataclass(frozen=True)
class Roster:
    """The players of one game."""

    game: str
    parameters: Mapping[str, tuple[Parameter, ...]]  # by kind
    styles: Mapping[str, Style]

    def player(self, source: PlayerLike) -> Player:
        """The player meant by `NAME`, `FILE.toml`, or either followed by `:KEY=VALUE,KEY=VALUE`."""
        if isinstance(source, Player):
            if source.game != self.game:
                raise InputError(f"The player {quote(source.name)} plays {source.game}, not {self.game}.")
            return source
        changes: list[str] = []
        if isinstance(source, str):
            source, *changes = re.split(r"[:,;](?=[^:,;/\\]*=)", source.strip())
        base = self._from_file(source) if looks_like_file(source) else self._from_style(source)
        pairs = [typed.assignment(change) for change in changes]
        if len(dict(pairs)) < len(pairs):
            raise InputError(f"A parameter of {base.name} is given twice. Keep one.")
        return self.changed(base, dict(pairs))

    def changed(self, player: Player, changes: Mapping[str, Any]) -> Player:
        """The player with some parameters changed, which its name then shows."""
        values = self._checked(player.kind, changes)
        name = player.name + "".join(f":{key}={value:g}" for key, value in values.items())
        return self._resolved(name, player.kind, player.parameters | values)

    def table(self, sources: TableLike, seats: int) -> tuple[Player, ...]:
        """One player a seat, from one name for all or a name each."""
        if isinstance(sources, str):
            typed.plain_text(sources, "the table")
            # A comma starts the next player unless a bare KEY=VALUE follows it.
            listed: list[Any] = re.split(r"[,;](?![^:,;]*=)", sources)
        else:
            listed = typed.items(sources, "the table") if isinstance(sources, Iterable) else [sources]
        if len(listed) not in (1, seats):
            raise InputError(
                f"The table names {len(listed)} players for {seats} seats. Name one for all, or one a seat."
            )
        return tuple(self.player(source) for source in listed) * (seats // len(listed))

    def _from_style(self, source: object) -> Player:
        name = typed.one_of(source, self.styles, f"{self.game} player")
        return self._resolved(name, self.styles[name].kind, self.styles[name].changes)

    def _from_file(self, path: FilePath) -> Player:
        contents = read_toml(path)
        try:
            parameters = {typed.slug(each.name) for kind in self.parameters.values() for each in kind}
            if strays := [key for key in contents if typed.slug(key) in parameters]:
                raise InputError(f"{quote(strays[0])} is a parameter, so it goes under the line [parameters].")
            given = typed.keyed(
                without_header(contents, self.game, FORMAT), ("player", "parameters"), "player-file key"
            )
            if not given:
                raise InputError(
                    f"The file names no player. `tricklab players {self.game} NAME --write FILE` makes one."
                )
            base = self._from_style(given.get("player", "heuristic"))
            values = base.parameters | self._checked(base.kind, given.get("parameters", {}))
        except InputError as error:
            raise InputError(f"In {path}: {error}") from None
        return self._resolved(str(path), base.kind, values)

    def _resolved(self, name: str, kind: str, values: Mapping[str, float]) -> Player:
        resolved = ((each, float(values.get(each.name, each.default))) for each in self.parameters[kind])
        return Player(self.game, name, kind, tuple(resolved))

    def _checked(self, kind: str, changes: object) -> dict[str, float]:
        known = {each.name: each for each in self.parameters[kind]}
        if changes and not known:
            raise InputError(f"The {kind} player has no parameters to change.")
        return {
            name: typed.real_number(value, f"the parameter {name}", known[name].low, known[name].high)
            for name, value in typed.keyed(changes, known, "parameter").items()
        }
