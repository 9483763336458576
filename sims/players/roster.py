"""One game's players, and how a name, a file or a user's object becomes one."""

import inspect
import os
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from ..errors import InputError, quote
from ..inputs import typed
from ..inputs.settings import read_toml, without_header
from ..storage.files import FilePath, looks_like_file
from .player import LEARNED, Parameter, Player, PlayerLike, TableLike, UserPlayer
from .weights import Weights, holds_weights

MISJUDGEMENT = Parameter(
    "misjudgement", 0, 0, 2, "The most by which a choice is misvalued, as a share of what hangs on the hand."
)


def search_effort(default: int) -> Parameter:
    return Parameter(
        "effort",
        default,
        0,
        1_000_000,
        "About the most work for one decision, in whole hands played. Under 100, it does not search.",
    )


class Style(NamedTuple):
    """A named player: a kind, and the parameters that differ from that kind's defaults."""

    kind: str
    description: str
    changes: Mapping[str, float] = {}


@dataclass(frozen=True)
class Roster:
    """The players of one game."""

    game: str
    parameters: Mapping[str, tuple[Parameter, ...]]  # by kind
    styles: Mapping[str, Style]
    untunable: frozenset[str]  # the heuristic's human flaws, and parameters that only repeat another

    @property
    def version(self) -> int:
        """The newest format of its player files."""
        return max((each.since for kind in self.parameters.values() for each in kind), default=1)

    def as_of(self, player: Player, version: int) -> Player:
        """The player without the ideas that have come since that version, but for any that the user asked for."""
        later = [each.name for each, value in player._values if each.since > version and value]
        unasked = [name for name in later if name not in player._chosen]
        return self.changed(player, dict.fromkeys(unasked, 0)) if unasked else player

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
        values = self._checked(player.kind, changes)
        name = player.name + "".join(f":{key}={value:g}" for key, value in values.items())
        resolved = self._resolved(name, player.kind, player.parameters | values)
        return replace(player, name=name, _values=resolved._values, _chosen=player._chosen.union(values))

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
        return Player(self.game, own if isinstance(own, str) else name, "python", (), _user=UserPlayer(source))

    def _from_file(self, path: FilePath) -> Player:
        if holds_weights(path):
            return self.learned(Weights.load(path, self.game))
        contents = read_toml(path)
        try:
            parameters = {typed.slug(each.name) for kind in self.parameters.values() for each in kind}
            if strays := [key for key in contents if typed.slug(key) in parameters]:
                raise InputError(f"{quote(strays[0])} is a parameter, so it goes under the line [parameters].")
            given = typed.keyed(
                without_header(contents, self.game, self.version),
                ("player", "weights", "parameters"),
                "player-file key",
            )
            if not given:
                raise InputError("The file names no player. `player.save` writes one to edit.")
            base = self._from_style(given.get("player", "heuristic"))
            version = next((int(value) for key, value in contents.items() if typed.slug(key) == "format"), 1)
            player = self.as_of(self.changed(base, given.get("parameters", {})), version)
            weights = self._weights_beside(path, given["weights"], base.kind) if "weights" in given else None
        except InputError as error:
            raise InputError(f"In {path}: {error}") from None
        return replace(player, name=str(path), _weights=weights)

    def _weights_beside(self, path: FilePath, name: object, kind: str) -> Weights:
        if kind not in LEARNED:
            raise InputError(f"Only the players strong and expert have weights, not {quote(kind)}.")
        return Weights.load(os.path.join(os.path.dirname(path), typed.plain_text(name, "the weights")), self.game)

    def _resolved(self, name: str, kind: str, values: Mapping[str, float]) -> Player:
        resolved = ((each, float(values.get(each.name, each.default))) for each in self.parameters.get(kind, ()))
        return Player(self.game, name, kind, tuple(resolved))

    def _checked(self, kind: str, changes: object) -> dict[str, float]:
        known = {each.name: each for each in self.parameters.get(kind, ())}
        if changes and not known:
            raise InputError(f"The {kind} player has no parameters to change.")
        return {
            name: typed.real_number(value, f"the parameter {name}", known[name].low, known[name].high)
            for name, value in typed.keyed(changes, known, "parameter").items()
        }
