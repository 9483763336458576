"""How the end of a hand of Oh Hell is valued, for advice on bids and on cards."""

import numpy as np

from ...sims.engine.bits import each_seat
from ...sims.engine.compiler.jit import Ints
from ...sims.engine.inference.weighting import Deals
from ...sims.oh_hell.compiled.hand import BIDS, TRICKS
from ...sims.oh_hell.compiled.runs import points_of
from ...sims.oh_hell.compiled.sampler import OhHellSampler
from ...sims.oh_hell.compiled.win_chances import CERTAIN_WIN, WinChances
from ...sims.oh_hell.position import Position
from ...sims.oh_hell.rules import thousandths
from ...sims.oh_hell.scoring import THOUSANDTHS
from ...sims.players.player import Player
from ...sims.running.runner import Runner
from ..advice.comparison import Measure
from ..advice.effort import Effort
from ..advice.query import Query


class OhHellQuery(Query):
    def __init__(
        self, position: Position, people: tuple[Player, ...], effort: Effort, runner: Runner, *, to_win: bool
    ) -> None:
        self.position = position
        self._win_chances = WinChances(position.rules, people, position.hands_left, runner.seed) if to_win else None
        asked = {
            "rules": position.rules,
            "players": people,
            "hand": position.hand,
            "seat": position.seat,
            "scores": [points / THOUSANDTHS for points in position.standings] if to_win else None,
            "hands_left": position.hands_left if to_win else None,
        }
        super().__init__(OhHellSampler(position, people), asked, effort, runner)

    def measures(self, outcome: Ints, deals: Deals) -> dict[str, Measure]:
        rules, seat, cards = self.position.rules, self.position.seat, self.position.cards
        points, lookup, sign = points_of(rules, cards, outcome), np.array(thousandths(rules, cards)), rules.scoring.sign
        bids, tricks = (each_seat(outcome[row], rules.players)[seat] for row in (BIDS, TRICKS))
        measures = {
            "score": Measure(points[seat], (int(lookup.min()), int(lookup.max())), sign * THOUSANDTHS),
            "make": Measure(bids == tricks),
            "tie_break": Measure(points.sum(axis=0), unit=-sign),  # the less the others score, the better
        }
        if self._win_chances:
            totals = sign * (points + np.array(self.position.standings)[:, None, None])
            wins = self._win_chances.wins(totals, seat, deals.keys)
            measures["win"] = Measure(wins, (0, CERTAIN_WIN), CERTAIN_WIN, self._win_chances.sample)
        return measures
