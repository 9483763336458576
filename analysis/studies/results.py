"""The results of the studies. In a table, an estimate `x` has the columns `x`, `x_low` and `x_high`.

docs/studies.md says what each column means. `cases` is how many bids, hands or cards a row rests on, and `thin` marks
a row with too few to rely on. A table that the rules give nothing to is empty, and the notes say why.
"""

import platform
from dataclasses import dataclass, field, fields
from functools import cache
from importlib.metadata import version
from typing import ClassVar

import pandas as pd

from ...sims.core.rules import Rules
from ...sims.players.player import Player
from ..results import Result
from ..stats.estimates import Estimate


@cache
def _versions() -> dict[str, str]:
    return {name: version(name) for name in ("tricklab", "numba", "numpy")} | {"python": platform.python_version()}


@dataclass(frozen=True, kw_only=True, eq=False)
class Study(Result):
    kind: ClassVar[str]  # names the class in a saved file

    rules: Rules
    players: tuple[Player, ...]  # none, and no seed, for an exact result
    seed: int | None
    basis: str  # how much was played, in words
    findings: pd.DataFrame  # topic, headline, detail, the estimate effect, and its unit
    notes: list[str] = field(default_factory=list)
    versions: dict[str, str] = field(default_factory=lambda: dict(_versions()))

    @property
    def tables(self) -> dict[str, pd.DataFrame]:
        return {
            each.name: frame for each in fields(self) if isinstance(frame := getattr(self, each.name), pd.DataFrame)
        }


@dataclass(frozen=True, kw_only=True, eq=False)
class OhHellBids(Study):
    kind = "oh-hell-bids"

    hands: int
    made: Estimate
    by_table: pd.DataFrame
    by_table_and_cards: pd.DataFrame
    by_cards: pd.DataFrame
    by_seat: pd.DataFrame
    by_person: pd.DataFrame
    by_bid: pd.DataFrame
    by_cards_and_bid: pd.DataFrame
    by_cards_seat_and_bid: pd.DataFrame
    bids_and_tricks: pd.DataFrame
    by_total: pd.DataFrame
    hook: pd.DataFrame


@dataclass(frozen=True, kw_only=True, eq=False)
class OhHellTrumps(Study):
    kind = "oh-hell-trumps"

    hands: int
    card_wins: pd.DataFrame
    trump_length: pd.DataFrame
    voids: pd.DataFrame
    worth: pd.DataFrame
    turn_up: pd.DataFrame
    no_trumps: pd.DataFrame


@dataclass(frozen=True, kw_only=True, eq=False)
class OneCard(Study):
    kind = "one-card"

    trumps: str
    seats: pd.DataFrame
    chart: pd.DataFrame
    thresholds: pd.DataFrame
    strategy: pd.DataFrame


@dataclass(frozen=True, kw_only=True, eq=False)
class RookBids(Study):
    kind = "rook-bids"

    hands: int
    thrown_in: Estimate
    set: Estimate
    winning_bid: Estimate
    by_bid: pd.DataFrame
    by_seat: pd.DataFrame
    by_person: pd.DataFrame
    by_hand: pd.DataFrame
    throw_ins: pd.DataFrame
    took: pd.DataFrame


@dataclass(frozen=True, kw_only=True, eq=False)
class RookTrumps(Study):
    kind = "rook-trumps"

    hands: int
    trump_length: pd.DataFrame
    top_trumps: pd.DataFrame
    rook: pd.DataFrame
    worth: pd.DataFrame
    nest: pd.DataFrame
    colours: pd.DataFrame


@dataclass(frozen=True, kw_only=True, eq=False)
class Crib(Study):
    kind = "crib"

    steps: list[str]  # how to use it
    example: str
    values: pd.DataFrame
    adjustments: pd.DataFrame  # Rook's, for how the auction stands
    loss: Estimate  # points a decision, against full advice
    player_loss: Estimate  # and against the table's own choices
    agrees: Estimate
    positions: int
    losses: pd.DataFrame


@dataclass(frozen=True, kw_only=True, eq=False)
class VariantComparison(Study):
    """Its `rules` are the first variant's, and its `players` the stronger and the weaker."""

    kind = "compare"

    games: int
    verdict: str
    best: str | None  # the variant that clearly rewards skill more than all others, if one does
    variant_rules: dict[str, Rules]
    variants: pd.DataFrame
    differences: pd.DataFrame
    seats: pd.DataFrame


@dataclass(frozen=True, kw_only=True, eq=False)
class Varied(Study):
    """One `player` is varied, and takes each seat at the table of `players` in turn."""

    player: Player
    hands: int | None
    games: int | None
    cards: int | None


@dataclass(frozen=True, kw_only=True, eq=False)
class Sweep(Varied):
    kind = "sweep"

    parameters: list[str]
    best: dict[str, float]
    best_gain: Estimate  # over the player's own values, on fresh deals
    points: pd.DataFrame


@dataclass(frozen=True, kw_only=True, eq=False)
class Ranking(Varied):
    kind = "parameters"

    parameters: pd.DataFrame


@dataclass(frozen=True, kw_only=True, eq=False)
class Survey(Study):
    """Every study of a game. Its `findings` are theirs, each with its `study`, and how it `changes` among `others`."""

    kind = "survey"

    quick: bool
    studies: dict[str, Study]
    other_players: pd.DataFrame
