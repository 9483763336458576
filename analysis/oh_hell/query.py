"""What to bid and what to play in Oh Hell: every legal move is played out on the same likely deals."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ...sims.engine.bits import each_seat
from ...sims.engine.compiler.jit import Ints
from ...sims.engine.inference.weighting import Deals
from ...sims.oh_hell.compiled.hand import TRICKS
from ...sims.oh_hell.compiled.runs import results_of
from ...sims.oh_hell.compiled.terms import score_bounds, stake
from ...sims.oh_hell.compiled.win_chances import CERTAIN_WIN, WinChances
from ...sims.oh_hell.position import OhHellPosition
from ...sims.oh_hell.rules import thousandths
from ...sims.oh_hell.scoring import THOUSANDTHS
from ...sims.play.sampler import Playouts
from ...sims.players.player import Player
from ...sims.storage.tallies import storable
from ..advice.comparison import Comparison, Measure
from ..advice.query import Counted, Query
from ..advice.raced import Raced
from ..advice.spending import Played, Task
from ..advice.verdict import Verdict
from ..stats.estimates import Estimate, chance
from ..stats.frames import deferred
from . import reasons
from .results import OhHellAdvice


@storable("oh-hell bids", "comparison", "tricks")
@dataclass(frozen=True)
class _Tally:
    comparison: Comparison
    tricks: NDArray[np.float64]  # the weight of the deals, by bid and tricks taken

    def __add__(self, other: "_Tally") -> "_Tally":
        return _Tally(self.comparison + other.comparison, self.tricks + other.tricks)


def _read(tallies: Played[_Tally]) -> Raced:
    return Raced([tally.comparison for tally in tallies.totals], tallies.lasted)


def _tricks(tallies: Played[_Tally], choice: int, bid: int, make: Estimate) -> list[Estimate]:
    """The chance of each number of tricks. A dropped bid's are brought in line with its chance of being made."""
    tally = tallies.totals[tallies.lasted[choice]]
    weights = tally.tricks[choice].tolist()
    shares = [weight / sum(weights) for weight in weights]
    if tally is not tallies.totals[-1] and shares[bid] < 1:
        scale = (1 - make.value) / (1 - shares[bid])
        shares = [make.value if taken == bid else min(share * scale, 1) for taken, share in enumerate(shares)]
    return [chance(share, tally.comparison.ratios.effective) for share in shares]


class OhHellQuery(Query):
    position: OhHellPosition

    @property
    def stake(self) -> float:
        rules = self.position.rules
        return stake(thousandths(rules, self.position.cards), rules.players) / THOUSANDTHS

    def measures(self, outcome: Ints, deals: Deals) -> dict[str, Measure]:
        rules = self.position.rules
        seat = self.position.seat
        cards = self.position.cards
        sign = rules.scoring.sign
        results = results_of(rules, cards, outcome)
        points = sign * results.points
        measures = {
            "score": Measure(points[seat], score_bounds(rules, cards), sign * THOUSANDTHS),
            "make": Measure(results.made[seat]),
            "tie_break": Measure(points.sum(axis=0) - points[seat], unit=-sign * THOUSANDTHS),  # the others' points
        }
        if self.win_chances:
            totals = sign * (points + np.array(self.position.standings)[:, None, None])
            wins = self.win_chances.wins(totals, seat, deals.keys)
            measures["win"] = Measure(wins, (0, CERTAIN_WIN), CERTAIN_WIN, self.win_chances.sample)
        return measures

    def bid_advice(self) -> OhHellAdvice:
        position = self.position
        legal = position.bidding.legal()
        moves = np.array(legal)

        def play(left: list[int], deals: Deals) -> _Tally:
            played = self.playouts(moves, left, deals)
            tricks = each_seat(played.outcome[TRICKS], position.rules.players)[position.seat]
            counts = [np.bincount(taken, deals.weights, position.cards + 1) for taken in tricks]
            measures = self.measures(played.outcome, deals)
            return _Tally(self.tally(deals, measures, self.counted(played, deals)), np.array(counts))

        tallies = self.spend(len(legal), Task(len(legal), play, _read, ["score"], self.contenders))
        comparison = self.with_parts(_read(tallies), lambda left, deals: play(left, deals).comparison)
        verdict = self.verdict(comparison, moves, range(len(legal)))
        columns = verdict.columns(make="make", score="score")
        scores = comparison["score"]
        makes = comparison["make"]
        return OhHellAdvice(
            **self.findings(comparison, comparison.reached("score")),
            reasons=reasons.for_bid(position, legal, verdict),
            by_table=verdict.by_table(legal.__getitem__),
            turn_up=position.turn_up,
            trump=position.trump,
            seen=[] if position.hand else list(position.shown.values()),
            earlier_bids=position.bidding.bids,
            barred=position.bidding.barred,
            best=legal[verdict.best],
            too_close=[legal[choice] for choice in verdict.too_close],
            table=deferred(
                {"bid": bid, "make": make, "score": score, **rest}
                for bid, make, score, rest in zip(legal, makes, scores, columns, strict=True)
            ),
            tricks=deferred(
                {"bid": bid, "tricks": taken, "chance": each}
                for choice, bid in enumerate(legal)
                for taken, each in enumerate(_tricks(tallies, choice, bid, makes[choice]))
            ),
        )

    def findings(self, comparison: Raced, precision: float) -> dict[str, Any]:
        found = super().findings(comparison, precision)
        return found if self.position.rules.target == "none" else found | {"hands_left": None}

    def counted(self, played: Playouts, deals: Deals) -> Counted:
        return reasons.counted(self.position, played, deals)

    def _card_reasons(self, cards: list[str], verdict: Verdict) -> list[str]:
        return reasons.for_card(self.position, cards, verdict)

    def _dearness(self, card: str) -> tuple[int, ...]:
        """With the bid reached, a high card is one to be rid of."""
        contract = self._contract()
        return tuple(-part if contract["taken"] == contract["bid"] else part for part in super()._dearness(card))

    def _contract(self) -> dict[str, Any]:
        seat = self.position.seat
        taken = self.position.tricks.winners.count(seat)
        return {"bidder": seat, "bid": self.position.bidding.bids[seat], "taken": taken}

    @staticmethod
    def fit_win_chances(position: OhHellPosition, people: Sequence[Player], seed: int, played: int = 0) -> WinChances:
        return WinChances(position, people, seed, played)
