"""What Rook's bid advice and nest advice both start from, and both report."""

from typing import Any

from ...sims.engine.chance import stream
from ...sims.engine.likely import LikelyDeals
from ...sims.players import Player
from ...sims.rook.play import PASS
from ...sims.rook.position import Position
from ...sims.rook.rules import score_range
from ...sims.rook.situation import Situation
from ...sims.runner import Runner
from ..effort import Effort
from ..estimates import Ratios

WEIGHT = -1  # the last row of a tally


class Inquiry:
    def __init__(self, position: Position, people: tuple[Player, ...], runner: Runner) -> None:
        self._position, self._people, self._seed = position, people, runner.seed
        self.situation = Situation(position, people)
        self.likely = LikelyDeals(self.situation.propose, stream(runner.seed, position.rules.game, "advice"))
        least, most = score_range(position.rules)
        self.margins = least - most, most - least

    def findings(self, ratios: Ratios, effort: Effort, precision: float) -> dict[str, Any]:
        """The fields that every piece of advice has."""
        position, calls = self._position, self._position.auction.calls
        heard = [calls[step] for step in self.situation.heard]
        said = [f"Seat {seat}'s {PASS if call == PASS else f'bid of {call}'}" for seat, call in heard]
        return {
            "rules": position.rules,
            "players": self._people,
            "seed": self._seed,
            "hand": position.hand,
            "seat": position.seat,
            "auction": [call for _, call in calls],
            "deals": ratios.trials,
            "effective_deals": round(ratios.effective),
            "precision": precision,
            "warnings": effort.warnings(
                precision, ratios.effective, zip(said, self.likely.chances, strict=True), position.standings
            ),
        }
