"""The results that the games share, with their provenance and their form as JSON."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from math import isfinite, isnan
from typing import TYPE_CHECKING, Any, ClassVar, dataclass_transform

from ..sims.core.rules import Rules
from ..sims.players.player import Player
from .stats import lazy_pandas as pd
from .stats.estimates import Estimate
from .stats.frames import Rows, is_frame, rows_of, to_frame

FORMAT = 1
_DEFERRED = "_rows_of_"


@dataclass_transform(frozen_default=True, kw_only_default=True, eq_default=False, field_specifiers=(field,))
class Result:
    """Every subclass is a frozen dataclass, whose fields are its JSON keys."""

    __dataclass_fields__: ClassVar[dict[str, Any]]

    def __init_subclass__(cls) -> None:
        dataclass(frozen=True, kw_only=True, eq=False)(cls)

    def __post_init__(self) -> None:
        for name in [name for name, value in vars(self).items() if isinstance(value, Rows)]:
            vars(self)[_DEFERRED + name] = vars(self).pop(name)

    if not TYPE_CHECKING:  # which would then let any name pass

        def __getattr__(self, name: str) -> Any:
            if _DEFERRED + name not in vars(self):
                raise AttributeError(f"{type(self).__name__!r} object has no attribute {name!r}")
            return vars(self).setdefault(name, to_frame(vars(self)[_DEFERRED + name]))

    def __dir__(self) -> list[str]:
        return sorted({name.removeprefix(_DEFERRED) for name in super().__dir__()})

    def _repr_html_(self) -> str | None:
        """For a notebook. Laying out is the work of `reports`, which offers it as an entry point."""
        from importlib.metadata import entry_points

        return next((str(each.load()(self)) for each in entry_points(group="tricklab.notebook", name="html")), None)

    def to_dict(self) -> dict[str, Any]:
        """The result as plain data: what the command prints as JSON."""
        named = {each.metadata.get("json", each.name): _plain(held_in(self, each.name)) for each in fields(self)}
        game = {"game": self.rules.game} if hasattr(self, "rules") else {}
        return {"format": FORMAT, **game, **named}


class Simulated(Result):
    """A result that holds only for these rules and players, and that this seed repeats."""

    rules: Rules
    players: tuple[Player, ...]
    seed: int


class Simulation(Simulated):
    """Many hands or whole games. A game may add fields and columns of its own."""

    hands: int  # dealt
    seats: pd.DataFrame  # seat, and the estimate score


class Advice(Simulated):
    hand: list[str]  # as it was understood
    seat: int
    aim: str  # "points" for this hand's or, given the standings of a game that is still open, "win"
    scores: list[float] | None  # the standings
    hands_left: int | None
    deals: int
    effective_deals: int  # how many unweighted deals would tell as much
    precision: float  # the widest half-width among the values in points, but for the choices that were dropped
    warnings: list[str]
    reasons: list[str]  # sentences
    # table (cautious, bold, weak or strong), the best choice there, and the estimate of its gain on the advice
    by_table: pd.DataFrame
    # A row for each choice. `deals` is fewer for one that was dropped in a race, and `certain` lists its columns that
    # were the same in every deal.
    table: pd.DataFrame


class BidAdvice(Advice):
    """Each game adds fields and columns of its own."""

    best: int | str  # the call to make now
    too_close: list[int | str]  # calls that these deals cannot tell from the best
    table: pd.DataFrame = field(metadata={"json": "bids"})  # bid, the estimate make, and what it is worth


class CardAdvice(Advice):
    trump: str
    plays: list[str]
    trick: list[str]  # the cards now on the table
    bidder: int  # whose bid `make` is about
    bid: int | str
    taken: int  # toward that bid so far: in tricks, or in the side's points
    best: str
    too_close: list[str]  # cards that these deals cannot tell from the best
    # card, and the estimates make, score (the payoff) and cost; where the aim is to win, also win and win_cost
    table: pd.DataFrame = field(metadata={"json": "cards"})


class ArenaResult(Simulated):
    """`edge`, `wins` and `leader` are of the first player against the second."""

    hands: int | None  # dealt, in a contest of single hands
    games: int | None  # or else the games
    cards: int | None  # in a single hand, where hands differ
    trumps: str | None
    rotations: int  # how often each deal was played in each match
    field: bool
    sequential: bool  # whether the intervals allow for stopping at any time
    stopped_early: bool
    unfinished: int  # the games, in any rotation, that never ended; each counts as shared
    edge: Estimate  # points a hand; positive is better for the first
    wins: Estimate | None  # its share of the games
    par: float | None  # the share that an equal would win
    leader: str | None  # None where the interval does not tell
    matches: pd.DataFrame  # first, second, the estimates edge and (for games) wins, and leader
    standings: pd.DataFrame  # player, and the estimate of its mean edge, or for games wins; best first


class Training(Simulated):
    """Its `players` are those of the final match."""

    all_rules: bool
    start: Player | None  # None for a player taught from nothing
    player: Player
    out: str
    rounds: int
    resumed_at: int  # the round of the checkpoint that it went on from, or 0
    match: ArenaResult  # on deals that training never saw


class RulesSummary(Result):
    rules: Rules
    presets: list[str]
    keys: pd.DataFrame  # key, value, meaning, choices


class PlayerSummary(Result):
    game: str
    players: pd.DataFrame  # name, kind, description, and the changes from the kind's defaults
    player: Player  # whose values the parameters show
    parameters: pd.DataFrame  # name, value, default, low, high, meaning


def rows_in(result: Result, table: str) -> list[dict[str, Any]]:
    """The rows of one of its tables, without making a frame for them."""
    held = held_in(result, table)
    return held if isinstance(held, Rows) else rows_of(held)


def held_in(result: Result, name: str) -> Any:
    """A field, which may be rows that have not been made a frame yet."""
    return vars(result)[name if name in vars(result) else _DEFERRED + name]


def _plain(value: Any) -> Any:
    if isinstance(value, Estimate):
        return None if isnan(value.value) else _plain(value._asdict())
    if isinstance(value, float):
        return value if isfinite(value) else None
    if is_frame(value):
        return _plain(rows_of(value))
    if hasattr(value, "to_dict"):
        return value.to_dict()
    if isinstance(value, Mapping):
        return {str(key): _plain(item) for key, item in value.items()}
    return [_plain(item) for item in value] if isinstance(value, list | tuple) else value
