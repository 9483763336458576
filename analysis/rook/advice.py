"""How high to bid in Rook: every call is played out on the same likely deals."""

import numpy as np

from ...sims.engine.tally import Moments
from ...sims.players import Player
from ...sims.rook.cards import COLOURS
from ...sims.rook.kernels.terms import exchange_move
from ...sims.rook.play import PASS
from ...sims.rook.position import Position
from ...sims.runner import Runner
from ..effort import Effort, costs, half_width
from ..estimates import Estimate, Ratios
from ..results import frame
from .inquiry import WEIGHT, Inquiry
from .results import RookAdvice


def advise(position: Position, people: tuple[Player, ...], effort: Effort, runner: Runner) -> RookAdvice:
    inquiry, calls = Inquiry(position, people, runner), position.auction.legal()
    bids = [call for call in calls if isinstance(call, int)]
    # The tally's rows: each call played out, then for each bid three more, then the trumps named.
    margins, makes, boughts, named = (len(calls) + part * len(bids) for part in range(4))

    def play_block(block: range) -> Moments:
        deals = inquiry.likely.deal(block)
        contested = [inquiry.situation.after_call(call, deals, others_pass=False) for call in calls]
        alone = [inquiry.situation.after_call(bid, deals, others_pass=True) for bid in bids]
        rows = [
            *(each.margin for each in contested + alone),
            *(each.made for each in alone),
            *(each.bought for each in contested[-len(bids) :]),
            *(alone[0].exchange & exchange_move(0, colour) != 0 for colour in COLOURS),
            np.ones_like(deals.weights),
        ]
        return Moments.of(np.array(rows, np.int64) * deals.weights)

    def values(moments: Moments) -> list[Estimate]:
        return [Ratios(moments, WEIGHT).mean(row, inquiry.margins) for row in range(makes)]

    moments = effort.spend(runner, play_block, lambda moments: half_width(values(moments)))
    ratios, value = Ratios(moments, WEIGHT), values(moments)
    best = max(range(len(calls)), key=lambda row: value[row].value)
    cost = costs(ratios, range(len(calls)), best, 2 * inquiry.margins[1])
    passing = value[0] if PASS in calls else None
    trumps = {colour: ratios.chance(named + row) for row, colour in enumerate(COLOURS)}
    return RookAdvice(
        **inquiry.findings(ratios, effort, half_width(value)),
        best=calls[best],
        too_close=[call for row, call in enumerate(calls) if row != best and cost[row].low <= 0],
        limit=max(
            (bid for row, bid in enumerate(bids) if passing is None or value[margins + row].value > passing.value),
            default=None,
        ),
        trump=max(trumps, key=lambda colour: trumps[colour].value),
        passing=passing,
        table=frame(
            {
                "bid": bid,
                "make": ratios.chance(makes + row),
                "margin": value[margins + row],
                "played_out": value[calls.index(bid)],
                "bought": ratios.chance(boughts + row),
            }
            for row, bid in enumerate(bids)
        ),
        trumps=frame({"trump": colour, "chance": share} for colour, share in trumps.items()),
    )
