"""How high to bid and what to play in Rook: every legal move is played out on the same likely deals."""

import numpy as np
from numpy.typing import NDArray

from ...sims.engine.compiler.jit import Ints
from ...sims.engine.inference.weighting import Deals
from ...sims.rook.cards import COLOURS
from ...sims.rook.compiled.hand import BIDDER, WINNING_BID
from ...sims.rook.compiled.sampler import Outcomes
from ...sims.rook.compiled.terms import Layout, exchange_move
from ...sims.rook.play import PASS
from ...sims.rook.rules import points_of
from ..advice.comparison import Comparison, Measure, half_width
from ..results import CardAdvice
from ..stats.frames import to_frame
from .query import RookQuery
from .results import RookAdvice

_ENDINGS = "partner makes it", "partner is set", "they make it", "they are set", "it is thrown in"


def on_bid(query: RookQuery) -> RookAdvice:
    seat, calls, after = query.position.seat, query.position.auction.legal(), query.sampler.after_call
    bids = [call for call in calls if isinstance(call, int)]
    passes = len(calls) - len(bids)

    def play(deals: Deals) -> Comparison:
        contested = np.stack([after(call, deals, others_pass=False) for call in calls], axis=1)
        alone = contested[:, passes:].copy()
        for place, bid in enumerate(bids):  # where they all passed anyway, the deal need not be played again
            raised = np.flatnonzero(alone[WINNING_BID, place] != bid)
            alone[:, place, raised] = after(bid, deals.where(raised), others_pass=True)
        played_out, kept = query.measures(contested, deals), query.measures(alone, deals)
        named = [Outcomes(alone, seat).exchange[0] & exchange_move(0, colour) != 0 for colour in COLOURS]
        measures: dict[str, Measure] = {name: played_out[name] for name in ("score", "win") if name in played_out}
        measures |= {f"{name} alone": kept[name] for name in ("score", "make", "win") if name in kept}
        measures |= {"bought": Measure(Outcomes(contested, seat).bought[passes:]), "named": Measure(np.array(named))}
        measures["endings"] = Measure(_endings(contested[:, 0], seat))
        return Comparison.of(deals.weights, measures)

    def reached(so_far: Comparison) -> float:
        return half_width(so_far["score"] + so_far["score alone"])

    comparison = query.spend(len(calls) + len(bids), play, reached)
    verdict, passing = comparison.verdict("score"), comparison.payoffs("win", "score")[0]
    alone, trumps = comparison.payoffs("win alone", "score alone"), dict(zip(COLOURS, comparison["named"], strict=True))
    columns = {
        "bid": bids,
        "make": comparison["make alone"],
        "margin": comparison["score alone"],
        "played_out": comparison["score"][passes:],
        "bought": comparison["bought"],
    }
    if to_win := "win" in comparison.rows:
        columns |= {"win": comparison["win alone"], "win_played_out": comparison["win"][passes:]}
    return RookAdvice(
        **query.findings(comparison, reached(comparison)),
        auction=query.auction,
        best=calls[verdict.order[0]],
        too_close=[calls[choice] for choice in verdict.too_close],
        limit=max(
            (bid for bid, payoff in zip(bids, alone, strict=True) if not passes or payoff > passing), default=None
        ),
        trump=max(trumps, key=lambda colour: trumps[colour].value),
        passing=comparison["score"][0] if PASS in calls else None,
        pass_win=comparison["win"][0] if PASS in calls and to_win else None,
        table=to_frame(dict(zip(columns, row, strict=True)) for row in zip(*columns.values(), strict=True)),
        after_pass=to_frame(
            {"ending": name, "chance": share}
            for name, share in zip(_ENDINGS, comparison["endings"], strict=True)
            if passes
        ),
        trumps=to_frame({"trump": colour, "chance": share} for colour, share in trumps.items()),
    )


def _endings(outcome: Ints, seat: int) -> NDArray[np.bool]:
    """A row for each of the _ENDINGS."""
    is_played, is_made = outcome[WINNING_BID] > 0, Outcomes(outcome, seat).fulfilled
    is_ours = outcome[BIDDER] % 2 == seat % 2
    contracts = [is_played & side & result for side in (is_ours, ~is_ours) for result in (is_made, ~is_made)]
    return np.array([*contracts, ~is_played])


def on_card(query: RookQuery) -> CardAdvice:
    position, tricks, bidder = query.position, query.position.tricks, query.position.auction.bidder or 0
    if position.seat == bidder and len(position.discards) < position.rules.nest_size:
        query.notes.append("You are the bidder, so give your --discards. Without them, the advice has to guess them.")
    bits = Layout(position.rules, tricks.trumps).bits
    return query.card_advice(
        {card: bits[card] for card in tricks.legal(position.hand)},
        trump=tricks.trumps,
        plays=position.plays,
        trick=tricks.trick,
        bidder=bidder,
        bid=position.auction.high,
        taken=points_of(position.rules, tricks.taken_by(bidder) + tricks.taken_by(bidder ^ 2)),
    )
