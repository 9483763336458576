"""What a crib's choices lose beside the adviser's, over a sample of real positions.

The adviser plays every choice on likely deals, and goes on with those that may yet be best. Its choice is then valued
on fresh deals, so the luck that picked it does not count against the crib.
"""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...sims.engine.draws import stream
from ...sims.errors import plural
from ...sims.running.runner import MOST_SEED, Runner
from ..advice.effort import Effort
from ..advice.query import Query
from ..advice.racing import race
from ..stats.estimates import Estimate, scaled
from ..stats.folds import Folds, counted, mean, share
from ..stats.frames import to_frame
from ..stats.wording import percent, points
from .findings import Finding, listed

ROUNDS = range(128), range(128, 512), range(512, 1536), range(1536, 4096)  # of deals
_FRESH = 1024
_PILOT = Effort(250, None)


class Case(NamedTuple):
    """A position, with the legal moves and the place among them of the crib's."""

    query: Callable[[Effort, Runner], Query]
    moves: list[int]
    chosen: int
    group: int  # its row in the table of losses


def loss_in(case: Case, runner: Runner) -> tuple[float, bool]:
    """In points, and whether the adviser agrees."""
    query = case.query(_PILOT, runner)
    moves = np.array(case.moves)

    def values(choices: Any, block: range) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
        deals = query.likely.deal(block)
        score = query.measures(query.sampler.after_each(moves[choices], deals), deals)["score"]
        return score.values / score.unit, deals.weights.astype(np.float64)

    if (best := race(values, len(moves), ROUNDS)[0]) == case.chosen:
        return 0.0, True
    fresh, weights = values([best, case.chosen], range(ROUNDS[-1].stop, ROUNDS[-1].stop + _FRESH))
    return float((fresh[0] - fresh[1]) @ weights / weights.sum()), False


def _measure(cases: Sequence[Case], seed: int, block: range) -> list[tuple[float, bool]]:
    return [loss_in(cases[block.start], Runner(stream(seed, "crib", block.start) & MOST_SEED, 1))]


def measured(
    cases: Sequence[Case], groups: Sequence[str], against: Folds, stake: float, noun: str, deals: int, runner: Runner
) -> dict[str, Any]:
    """The fields of a crib that say how good it is. `stake` is what usually hangs on a decision.

    `against` has, by group, the `decisions` of real deals and what the crib `lost` in them beside the table's players.
    """

    given = [(case.group, case.chosen) for case in cases]
    losses, agreed = np.transpose(runner.total(partial(_measure, cases, runner.seed), len(cases), 1, given=given))
    folds = Folds(range(len(losses)))
    cell = [case.group for case in cases[: len(losses)]], len(groups)
    for name, weights in (("cases", None), ("lost", losses), ("agreed", agreed)):
        folds.count(name, cell, weights=weights)
    most = max(stake / 4, np.abs(losses).max())  # a mistake of this size may be too rare to have come up

    def columns(part: Any) -> dict[str, Any]:
        cases, lost, agreed = (folds[name][part].sum(axis=0) for name in ("cases", "lost", "agreed"))
        decisions, conceded = (against[name][part].sum(axis=0) for name in ("decisions", "lost"))
        reach = max(2 * stake, abs(conceded[0]) / max(decisions[0], 1))
        return {
            **counted(cases, "positions"),
            "loss": mean(lost, cases, (-most, most)),
            "agrees": share(agreed, cases),
            "decisions": round(decisions[0]),
            "player_loss": mean(conceded, decisions, (-reach, reach)),
        }

    whole = columns(slice(None))
    return {
        **{name: whole[name] for name in ("positions", "loss", "agrees", "player_loss")},
        "basis": f"{plural(deals, 'deal')}, and advice on {plural(len(losses), 'position')}",
        "losses": to_frame(
            [{"when": "Always", **whole}, *({"when": name, **columns([place])} for place, name in enumerate(groups))]
        ),
        "findings": listed(_finding(whole["loss"], whole["agrees"], whole["player_loss"], noun)),
    }


def _finding(loss: Estimate, agrees: Estimate, player_loss: Estimate, noun: str) -> Finding:
    size = points(loss) if loss.low > 0 else f"at most {max(loss.high, 0):.2g}"
    verb, sign = ("gains", -1) if player_loss.high < 0 else ("loses", 1)
    against = f"it {verb} {points(scaled(player_loss, sign))} points a {noun}"
    if player_loss.low <= 0 <= player_loss.high:
        against = f"it shows no clear loss ({points(player_loss)} points a {noun})"
    return Finding(
        "crib",
        f"Counting by the crib loses {size} points a {noun} against full advice",
        f"It agrees with the adviser in {percent(agrees, 0)} of positions. Against the table's own players {against}.",
        loss,
        "points",
    )
