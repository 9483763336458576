"""A position of Rook, as advice values it."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from ...sims.engine.compiler.jit import Ints
from ...sims.engine.inference.weighting import Deals
from ...sims.play.sampler import Playouts
from ...sims.players.player import Player
from ...sims.rook.compiled.exchanges import plainest
from ...sims.rook.compiled.outcomes import Outcomes
from ...sims.rook.compiled.sampler import RookSampler
from ...sims.rook.compiled.win_chances import WinChances
from ...sims.rook.players import ROSTER
from ...sims.rook.position import RookPosition
from ...sims.rook.rules import SEATS, points_of, score_range
from ..advice.comparison import Measure
from ..advice.query import Counted, Query
from ..advice.verdict import Verdict
from . import reasons
from .calls import Calls
from .results import RookAdvice

_CERTAIN_WIN = 1 << 14
_EXCHANGES = 12  # that a recorded one is set against


class RookQuery(Query):
    position: RookPosition
    sampler: RookSampler

    @property
    def stake(self) -> float:
        return self.position.rules.points_in_play

    def measures(self, outcome: Ints, deals: Deals) -> dict[str, Measure]:
        """The score is the margin, and ties go to the points taken."""
        rules = self.position.rules
        fared = Outcomes(outcome, self.position.seat)
        least, most = score_range(rules)
        measures = {
            "score": Measure(fared.margin, (least - most, most - least)),
            "make": Measure(fared.fulfilled),
            "tie_break": Measure(fared.took, (0, rules.points_in_play)),
        }
        if self.win_chances:
            chances = self.win_chances.after(self.sampler.totals[:, None], fared.end)
            wins = np.rint(chances * _CERTAIN_WIN).astype(np.int64)
            measures["win"] = Measure(wins, (0, _CERTAIN_WIN), _CERTAIN_WIN, self.win_chances.sample)
        return measures

    def bid_advice(self) -> RookAdvice:
        return Calls(self, self.position, self.sampler).advice()

    def counted(self, played: Playouts, deals: Deals) -> Counted:
        return reasons.counted(self.position, played, deals)

    def candidates(self) -> list[int]:
        if self.position.phase == "nest":
            return liked_by(ROSTER.beside(self.people, "strong"), self.position)[:_EXCHANGES]
        return super().candidates()

    def _card_reasons(self, cards: list[str], verdict: Verdict) -> list[str]:
        return reasons.for_card(self.position, cards, verdict)

    def _dearness(self, card: str) -> tuple[int, ...]:
        return points_of(self.position.rules, [card]), *super()._dearness(card)

    def _contract(self) -> dict[str, Any]:
        position = self.position
        bidder = position.auction.bidder or 0
        if position.seat == bidder and len(position.discards) < position.rules.nest_size:
            self.notes.append("You are the bidder, so give your discards. Without them, the advice has to guess them.")
        taken = points_of(position.rules, position.tricks.taken_by(bidder) + position.tricks.taken_by(bidder ^ 2))
        return {"bidder": bidder, "bid": position.auction.bid, "taken": taken}

    @staticmethod
    def fit_win_chances(position: RookPosition, people: Sequence[Player], seed: int, played: int = 0) -> WinChances:
        return RookSampler(position, people).win_chances


def liked_by(player: Player, position: RookPosition) -> list[int]:
    """The exchanges that a learned player thinks of, best first."""
    moves = RookSampler(position, [player] * SEATS).valuations()[0]
    return [plainest(position.rules, position.hand, move) for move in moves.tolist()]
