"""What to bid in Oh Hell: every legal bid is played out on the same likely deals."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ...sims.engine.chance import stream
from ...sims.engine.likely import LikelyDeals
from ...sims.engine.tally import Moments
from ...sims.oh_hell.position import Position
from ...sims.oh_hell.rules import thousandths
from ...sims.oh_hell.scoring import THOUSANDTHS
from ...sims.oh_hell.situation import Situation
from ...sims.players import Player
from ...sims.runner import Runner
from ..effort import Effort, costs, half_width
from ..estimates import Estimate, Ratios, chance
from ..results import frame
from .results import OhHellAdvice

_WEIGHT = -1  # the tally's last row; before it come each bid's score, then whether each was made


@dataclass(frozen=True)
class _Tally:
    moments: Moments
    tricks: NDArray[np.float64]  # the weight of the deals, by candidate and tricks taken

    def __add__(self, other: "_Tally") -> "_Tally":
        return _Tally(self.moments + other.moments, self.tricks + other.tricks)


def advise(position: Position, people: tuple[Player, ...], effort: Effort, runner: Runner) -> OhHellAdvice:
    rules, legal = position.rules, position.bidding.legal()
    situation = Situation(position, people)
    likely = LikelyDeals(situation.propose, stream(runner.seed, rules.game, "advice"))
    points = np.array(thousandths(rules, position.cards))[legal]

    def play_block(block: range) -> _Tally:
        deals = likely.deal(block)
        tricks = np.array([situation.tricks_after(bid, deals) for bid in legal])
        rows = [
            np.take_along_axis(points, tricks, axis=1),
            tricks == np.array(legal)[:, None],
            [np.ones_like(tricks[0])],
        ]
        counts = [np.bincount(taken, deals.weights, position.cards + 1) for taken in tricks]
        return _Tally(Moments.of(np.concatenate(rows) * deals.weights), np.array(counts))

    def scores(tally: _Tally) -> list[Estimate]:
        ratios = Ratios(tally.moments, _WEIGHT)
        return [ratios.mean(row, (min(each), max(each)), THOUSANDTHS) for row, each in enumerate(points.tolist())]

    tally = effort.spend(runner, play_block, lambda tally: half_width(scores(tally)))
    ratios, score, sign = Ratios(tally.moments, _WEIGHT), scores(tally), rules.scoring.sign
    make = [ratios.chance(len(legal) + row) for row in range(len(legal))]
    best = max(range(len(legal)), key=lambda row: (sign * score[row].value, make[row].value))
    cost = costs(ratios, range(len(legal)), best, int(np.ptp(points)), sign * THOUSANDTHS)
    heard = [f"Seat {seat}'s bid of {position.bidding.bids[seat]}" for seat in situation.heard]
    return OhHellAdvice(
        rules=rules,
        players=people,
        seed=runner.seed,
        hand=position.hand,
        turn_up=position.turn_up,
        trump=position.trump,
        seat=position.seat,
        earlier_bids=position.bidding.bids,
        barred=position.bidding.barred,
        best=legal[best],
        too_close=[bid for row, bid in enumerate(legal) if row != best and cost[row].low <= 0],
        table=frame(
            {"bid": bid, "make": make[row], "score": score[row], "cost": cost[row]} for row, bid in enumerate(legal)
        ),
        tricks=frame(
            {"bid": bid, "tricks": taken, "chance": chance(weight / sum(weights), ratios.effective)}
            for bid, weights in zip(legal, tally.tricks.tolist(), strict=True)
            for taken, weight in enumerate(weights)
        ),
        deals=tally.moments.trials,
        effective_deals=round(ratios.effective),
        precision=half_width(score),
        warnings=effort.warnings(
            half_width(score), ratios.effective, zip(heard, likely.chances, strict=True), position.standings
        ),
    )
