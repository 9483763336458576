"""What to bid and what to play in Oh Hell: every legal move is played out on the same likely deals."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ...sims.engine.bits import each_seat
from ...sims.engine.inference.weighting import Deals
from ...sims.oh_hell.compiled.hand import TRICKS
from ...sims.oh_hell.compiled.terms import mask
from ...sims.storage.tallies import storable
from ..advice.comparison import Comparison, half_width
from ..results import CardAdvice
from ..stats.estimates import chance
from ..stats.frames import to_frame
from .query import OhHellQuery
from .results import OhHellAdvice


@storable("oh-hell bids", "comparison", "tricks")
@dataclass(frozen=True)
class _Tally:
    comparison: Comparison
    tricks: NDArray[np.float64]  # the weight of the deals, by bid and tricks taken

    def __add__(self, other: "_Tally") -> "_Tally":
        return _Tally(self.comparison + other.comparison, self.tricks + other.tricks)


def on_bid(query: OhHellQuery) -> OhHellAdvice:
    position, legal = query.position, query.position.bidding.legal()

    def play(deals: Deals) -> _Tally:
        outcome = query.sampler.after_each(np.array(legal), deals)
        tricks = each_seat(outcome[TRICKS], position.rules.players)[position.seat]
        counts = [np.bincount(taken, deals.weights, position.cards + 1) for taken in tricks]
        return _Tally(Comparison.of(deals.weights, query.measures(outcome, deals)), np.array(counts))

    tally = query.spend(len(legal), play, lambda so_far: half_width(so_far.comparison["score"]))
    comparison = tally.comparison
    verdict, scores = comparison.verdict("score", "make"), comparison["score"]
    return OhHellAdvice(
        **query.findings(comparison, half_width(scores)),
        turn_up=position.turn_up,
        trump=position.trump,
        earlier_bids=position.bidding.bids,
        barred=position.bidding.barred,
        best=legal[verdict.order[0]],
        too_close=[legal[choice] for choice in verdict.too_close],
        table=to_frame(
            {"bid": bid, "make": make, "score": score, **rest}
            for bid, make, score, rest in zip(legal, comparison["make"], scores, verdict.columns, strict=True)
        ),
        tricks=to_frame(
            {"bid": bid, "tricks": taken, "chance": chance(weight / sum(weights), comparison.ratios.effective)}
            for bid, weights in zip(legal, tally.tricks.tolist(), strict=True)
            for taken, weight in enumerate(weights)
        ),
    )


def on_card(query: OhHellQuery) -> CardAdvice:
    position, tricks = query.position, query.position.tricks
    return query.card_advice(
        {card: mask([card]) for card in tricks.legal(position.hand)},
        trump=position.trump,
        plays=position.plays,
        trick=tricks.trick,
        bidder=position.seat,
        bid=position.bidding.bids[position.seat],
        taken=tricks.winners.count(position.seat),
    )
