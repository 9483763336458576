"""What all results share: their tables' layout, their provenance, and their form as JSON."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, fields
from math import isfinite, isnan
from typing import Any

import pandas as pd

from ..sims.players import Player
from ..sims.rules import Rules
from .estimates import Estimate

FORMAT = 1
_ENDS = ("", "_low", "_high")


def frame(rows: Iterable[Mapping[str, Any]]) -> pd.DataFrame:
    """A table in which an estimate `x` takes the columns `x`, `x_low` and `x_high`."""
    return pd.DataFrame([dict(cell for name, value in row.items() for cell in _cells(name, value)) for row in rows])


def rows_of(table: pd.DataFrame) -> list[dict[str, Any]]:
    """The rows that `frame` was given."""
    estimates = [name for name in table if f"{name}_low" in table]
    ends = {f"{name}{end}" for name in estimates for end in _ENDS[1:]}
    return [
        {
            str(name): Estimate(*(row[f"{name}{end}"] for end in _ENDS)) if name in estimates else value
            for name, value in row.items()
            if name not in ends
        }
        for row in table.to_dict("records")
    ]


@dataclass(frozen=True, kw_only=True, eq=False)
class Result:
    def to_dict(self) -> dict[str, Any]:
        """The result as plain data: what `--json` prints."""
        named = {each.metadata.get("json", each.name): _plain(getattr(self, each.name)) for each in fields(self)}
        game = {"game": self.rules.game} if hasattr(self, "rules") else {}
        return {"format": FORMAT, **game, **named}


@dataclass(frozen=True, kw_only=True, eq=False)
class Simulated(Result):
    """A result that holds only for these rules and players, and that this seed repeats."""

    rules: Rules
    players: tuple[Player, ...]
    seed: int


@dataclass(frozen=True, kw_only=True, eq=False)
class Advice(Simulated):
    hand: list[str]  # as it was understood
    seat: int
    deals: int
    effective_deals: int  # how many unweighted deals would tell as much
    precision: float  # the widest half-width among the values in points
    warnings: list[str]


@dataclass(frozen=True, kw_only=True, eq=False)
class RulesSummary(Result):
    rules: Rules
    presets: list[str]
    keys: pd.DataFrame  # key, value, meaning, choices


@dataclass(frozen=True, kw_only=True, eq=False)
class PlayerSummary(Result):
    game: str
    players: pd.DataFrame  # name, kind, description, and the changes from the kind's defaults
    player: Player  # whose values the parameters show
    parameters: pd.DataFrame  # name, value, default, low, high, meaning


def _cells(name: str, value: Any) -> Iterable[tuple[str, Any]]:
    return zip((name + end for end in _ENDS), value, strict=True) if isinstance(value, Estimate) else [(name, value)]


def _plain(value: Any) -> Any:
    if isinstance(value, Rules | Player):
        return value.to_dict()
    if isinstance(value, Estimate):
        return None if isnan(value.value) else {end: n if isfinite(n) else None for end, n in value._asdict().items()}
    if isinstance(value, pd.DataFrame):
        return _plain(rows_of(value))
    if isinstance(value, Mapping):
        return {str(key): _plain(item) for key, item in value.items()}
    return [_plain(item) for item in value] if isinstance(value, list | tuple) else value
