"""Sort deals by the people that they drew for the other seats: cautious or bold, and weak or strong."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from ...sims.engine.bits import SUIT
from ...sims.engine.compiler.jit import Ints
from ...sims.engine.draws import keys_of, stream
from ...sims.engine.inference.weighting import Floats
from ...sims.engine.people import Crowd
from ...sims.play.seating import lineup_of
from ...sims.players.player import Player, shipped_part
from .comparison import Comparison

TABLES = ("cautious", "bold"), ("weak", "strong")
FEWEST_DEALS = 30  # in one kind of company, for it to change the choice
_SAMPLE = 4096
# Weakness is counted in units of card noise.
_WEAKNESS = {"strong": 0, "heuristic": 0.5, "random": 3}
_ALL_FORGOTTEN = 0.3
_ALIKE = 1e-9


class Company:
    """Each kind of company is a third of the tables that these people make, before anything is heard."""

    def __init__(self, crowd: Crowd, people: Sequence[Player], seat: int) -> None:
        lineup = [*map(shipped_part, lineup_of(people))]
        self._crowd = crowd
        self._others = [other for other in range(len(people)) if other != seat]
        self._weakness = np.array([_WEAKNESS[each.kind] + each.parameters.get("slips", 0) for each in lineup])
        self._optimism = np.array([each.parameters.get("optimism", 0) for each in lineup], np.float64)
        keys = keys_of(stream(0, "company"), range(_SAMPLE))
        self._centre_kinds(np.array([each.kind for each in lineup]), keys)
        self._bounds = [_thirds(scale) for scale in self._scales(keys)]

    def of(self, keys: Ints) -> dict[str, NDArray[np.bool]]:
        """Which deals have each kind of company. Kinds in which the people do not differ are left out."""
        tables: dict[str, NDArray[np.bool]] = {}
        for (low, high), scale, bounds in zip(TABLES, self._scales(keys), self._bounds, strict=True):
            if bounds:
                tables |= {low: scale <= bounds[0], high: scale >= bounds[1]}
        return tables

    def _scales(self, keys: Ints) -> tuple[Floats, Floats]:
        """How bold the others are on average, and how strong."""
        drawn = self._crowd.drawn(keys)
        boldness = drawn.boldness + self._optimism[drawn.members]
        forgetting = _ALL_FORGOTTEN * drawn.forgotten / SUIT.bit_length()
        weakness = self._weakness[drawn.members] + drawn.card_noise + forgetting
        return boldness[self._others].mean(axis=0), -weakness[self._others].mean(axis=0)

    def _centre_kinds(self, kinds: NDArray[np.str_], keys: Ints) -> None:
        """Kinds of player count a hand differently, so a person is bold only beside others of its kind."""
        drawn = self._crowd.drawn(keys)
        members = drawn.members[self._others]
        boldness = drawn.boldness[self._others] + self._optimism[members]
        for kind in np.unique(kinds[members]):
            self._optimism[kinds == kind] -= boldness[kinds[members] == kind].mean()


def kinds_in(comparison: Comparison) -> dict[str, Comparison]:
    """Its part for each kind of company."""
    return {name: comparison.part(name) for pair in TABLES for name in pair if name in (comparison.parts or ())}


def _thirds(scale: Floats) -> tuple[float, float] | None:
    low, high = np.quantile(scale, [1 / 3, 2 / 3])
    if high - low > _ALIKE:
        return low, high
    return (scale.mean() - _ALIKE, scale.mean() + _ALIKE) if np.ptp(scale) > _ALIKE else None
