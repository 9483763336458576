"""How the end of a hand of Rook is valued, for advice on bids, the nest and cards."""

import numpy as np

from ...sims.engine.compiler.jit import Ints
from ...sims.engine.inference.weighting import Deals
from ...sims.players.player import Player
from ...sims.rook.compiled.sampler import Outcomes, RookSampler
from ...sims.rook.compiled.win_chances import SAMPLE
from ...sims.rook.position import Position
from ...sims.rook.rules import score_range
from ...sims.running.runner import Runner
from ..advice.comparison import Measure
from ..advice.effort import Effort
from ..advice.query import Query

_CERTAIN_WIN = 1 << 14


class RookQuery(Query):
    sampler: RookSampler

    def __init__(
        self, position: Position, people: tuple[Player, ...], effort: Effort, runner: Runner, *, to_win: bool
    ) -> None:
        self.position, self.auction = position, [call for _, call in position.auction.calls]
        sampler = RookSampler(position, people)
        self._win_chances = sampler.win_chances if to_win else None
        asked = {
            "rules": position.rules,
            "players": people,
            "hand": position.hand,
            "seat": position.seat,
            "scores": position.standings[:2] if to_win else None,
            "hands_left": None,
        }
        super().__init__(sampler, asked, effort, runner)

    def measures(self, outcome: Ints, deals: Deals) -> dict[str, Measure]:
        """The score is the margin, and ties go to the points taken."""
        rules, fared = self.position.rules, Outcomes(outcome, self.position.seat)
        least, most = score_range(rules)
        measures = {
            "score": Measure(fared.margin, (least - most, most - least)),
            "make": Measure(fared.fulfilled),
            "tie_break": Measure(fared.took, (0, rules.points_in_play)),
        }
        if self._win_chances:
            chances = self._win_chances.chance(*self.sampler.totals[:, None] + fared.scores)
            wins = np.rint(chances * _CERTAIN_WIN).astype(np.int64)
            measures["win"] = Measure(wins, (0, _CERTAIN_WIN), _CERTAIN_WIN, SAMPLE)
        return measures
