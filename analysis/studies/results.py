"""The results of the studies. In a table, an estimate `x` has the columns `x`, `x_low` and `x_high`.

docs/studies.md says what each column means. `cases` is how many bids, hands or cards a row rests on, and `thin` marks
a row with too few to rely on. A table that the rules give nothing to is empty, and the notes say why.
"""

from __future__ import annotations

import platform
from collections.abc import Sequence
from dataclasses import field, fields
from functools import cache
from importlib.metadata import version
from typing import ClassVar

from ...sims.core.rules import Rules
from ...sims.players.player import Player
from ..results import Result
from ..stats import lazy_pandas as pd
from ..stats.estimates import Estimate
from ..stats.frames import is_frame
from .measures import SAID


@cache
def _versions() -> dict[str, str]:
    return {name: version(name) for name in ("tricklab", "numba", "numpy")} | {"python": platform.python_version()}


KINDS: dict[str, type[Study]] = {}


class Study(Result):
    kind: ClassVar[str]  # names the class in a saved file, where its fields go by their own names
    topics: ClassVar[Sequence[str]] = ()  # all that it can have, so that a wrong one is refused before it is run
    undrawn: ClassVar[Sequence[str]] = ()  # those of them that never have a figure

    rules: Rules
    players: tuple[Player, ...]  # none, and no seed, for an exact result
    seed: int | None
    basis: str  # how much was played, in words
    findings: pd.DataFrame  # topic, headline, detail, the estimate effect, and its unit
    notes: list[str] = field(default_factory=list)
    versions: dict[str, str] = field(default_factory=lambda: dict(_versions()))

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        if "kind" in vars(cls):
            KINDS[cls.kind] = cls

    @property
    def tables(self) -> dict[str, pd.DataFrame]:
        return {each.name: frame for each in fields(self) if is_frame(frame := getattr(self, each.name))}


class HandStudy(Study):
    """Each game adds its own tables."""

    hands: int


class Crib(Study):
    kind = "crib"
    topics = ("crib",)

    steps: list[str]  # how to use it
    example: str
    values: pd.DataFrame
    adjustments: pd.DataFrame  # for how an auction stands
    loss: Estimate  # points a decision, against full advice
    player_loss: Estimate  # and against the table's own choices
    agrees: Estimate
    positions: int
    losses: pd.DataFrame


class BidChart(Study):
    """The first of its `players` is the one whose bids it is fitted to and measured against."""

    kind = "chart"
    topics = "chart", "rule-of-thumb"

    steps: list[str]  # how to use it
    rule_of_thumb: str
    values: pd.DataFrame  # the points to count
    cells: pd.DataFrame
    examples: pd.DataFrame  # worked hands
    loss: Estimate  # points a hand
    thumb_loss: Estimate
    wins: Estimate | None  # of whole games, where that is how it is measured
    thumb_wins: Estimate | None
    losses: pd.DataFrame


class Habits(Study):
    kind = "habits"
    topics = ("habits",)

    habits: pd.DataFrame


class Mistakes(Study):
    kind = "mistakes"
    topics = ("mistakes",)

    mistakes: pd.DataFrame


class HeadStart(Study):
    """The first of its `players`, with any partner, gets the head start."""

    kind = "head-start"
    topics = ("head-start",)

    games: int
    par: float  # the share of the games that is an even chance
    head_start: float | None  # a round number of points; None if none that the rules allow is enough
    even_at: Estimate  # the points at which the chance is even
    wins_without: Estimate
    wins_with: Estimate  # on fresh deals
    tried: pd.DataFrame


class VariantComparison(Study):
    """Its `rules` are the first variant's, and its `players` the stronger and the weaker."""

    kind = "compare"
    topics = tuple(measure.replace("_", "-") for measure in ("skill", *SAID, "trade_off"))
    undrawn = "from-last", "settled", "ties", "spread", "length", "thrown-in", "at-minimum"

    games: int
    verdict: str
    best: str | None  # the variant that clearly rewards skill more than all others, if one does and no pair denies it
    variant_rules: dict[str, Rules]
    variants: pd.DataFrame
    differences: pd.DataFrame
    seats: pd.DataFrame
    pairs: pd.DataFrame | None = None  # in a result that the first release saved


class Varied(Study):
    """One `player` is varied, and takes each seat at the table of `players` in turn."""

    player: Player
    hands: int | None
    games: int | None
    cards: int | None


class Sweep(Varied):
    kind = "sweep"
    topics = "sweep", "made"

    parameters: list[str]
    best: dict[str, float]
    best_gain: Estimate  # over the player's own values, on fresh deals
    points: pd.DataFrame


class Ranking(Varied):
    kind = "parameters"
    topics = ("parameters",)

    parameters: pd.DataFrame


class Survey(Study):
    """Every study of a game. Its `findings` are theirs, each with its `study`, and how it `changes` among `others`."""

    kind = "survey"

    quick: bool
    studies: dict[str, Study]
    other_players: pd.DataFrame
