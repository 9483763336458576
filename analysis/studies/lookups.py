"""What all games' bid charts share: a grid to look a hand up in, the bids that it is fitted to, and worked hands."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from dataclasses import replace
from typing import Any, NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from ...sims.core.position import Position
from ...sims.engine.compiler.jit import Ints
from ...sims.players.player import Player
from ...sims.running.runner import Runner
from ..advice.effort import Effort
from ..advice.query import Query
from ..stats.estimates import Estimate, scaled
from ..stats.wording import points

Block = TypeVar("Block")

MOST_FITTED = 200_000  # deals, whose bids are all held in memory
_RARE = 0.002  # the share of hands that lie beyond each end of a grid, and are looked up at that end
_DEALS_AN_EXAMPLE = 1500


class Lookup(NamedTuple):
    """A row for each number of some cards held, and a column for each number of points."""

    held: range
    points: range
    bids: Ints

    def place(self, held: Ints, points: Ints) -> tuple[Ints, Ints]:
        return (
            (held - self.held.start).clip(0, len(self.held) - 1),
            (points - self.points.start).clip(0, len(self.points) - 1),
        )

    def at(self, held: Ints, points: Ints) -> Ints:
        return np.asarray(self.bids[self.place(held, points)])

    def cells(self) -> Iterator[dict[str, int]]:
        for (row, column), bid in np.ndenumerate(self.bids):
            yield {"held": self.held[row], "points": self.points[column], "bid": int(bid)}


def usual_range(numbers: Ints) -> range:
    least, most = np.quantile(numbers, [_RARE, 1 - _RARE], method="nearest") if numbers.size else (0, 0)
    return range(int(least), int(most) + 1)


def rising_bids(gains: NDArray[np.float64]) -> tuple[float, Ints]:
    """From what each bid gains at each strength: the most that can be gained by bids that never fall, and those."""
    best = np.zeros(gains.shape)  # up to this strength, with this bid there
    for strength, row in enumerate(gains):
        best[strength] = row + (np.maximum.accumulate(best[strength - 1]) if strength else 0)
    bids = np.zeros(len(gains), np.int64)
    ceiling = gains.shape[1] - 1
    for strength in reversed(range(len(gains))):
        ceiling = bids[strength] = int(best[strength, : ceiling + 1].argmax())
    return float(best[-1].max()), bids


def gathered(job: Callable[[range], Block], trials: int, block: int, runner: Runner) -> list[Block]:
    """The job's result for each block. It is quick, and is not kept in a checkpoint."""
    found = []
    with closing(runner.each(job, range(trials), block)) as results:
        for result in results:
            found.append(result)
            if runner.report(len(found) * block, trials):
                break
    return found


def advised(query: type[Query], position: Position, people: Sequence[Player], runner: Runner) -> Any:
    """Advice for a worked hand, with the first of the people in its seat and the second in the others."""
    own, other = people
    seated = tuple(own if seat == position.seat else other for seat in range(position.rules.players))
    alone = replace(runner, checkpoint=None, executor=None, progress=None)
    return query(position, seated, Effort(None, None), alone, deals=_DEALS_AN_EXAMPLE).bid_advice()


def loss_in_words(loss: Estimate) -> str:
    if loss.high < 0:
        return f"gains {points(scaled(loss, -1))} points a hand"
    return f"loses {points(loss)} points a hand" if loss.low > 0 else f"shows no clear loss ({points(loss)} a hand)"
