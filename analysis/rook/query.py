"""How high to bid and what to play in Rook: every legal move is played out on the same likely deals."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from ...sims.engine.bits import ALL_CARDS
from ...sims.engine.compiler.jit import Ints
from ...sims.engine.inference.weighting import Deals
from ...sims.players.player import Player
from ...sims.rook.compiled.exchanges import plainest
from ...sims.rook.compiled.hand import BIDDER, IS_MOON, WINNING_BID
from ...sims.rook.compiled.outcomes import Outcomes
from ...sims.rook.compiled.sampler import RookSampler
from ...sims.rook.compiled.terms import exchange_move
from ...sims.rook.compiled.win_chances import WinChances
from ...sims.rook.play import MOON, PASS, Call
from ...sims.rook.players import ROSTER
from ...sims.rook.position import RookPosition
from ...sims.rook.rules import SEATS, points_of, score_range, trump_choices
from ..advice.comparison import Comparison, Measure, half_width
from ..advice.query import Query
from ..stats.frames import to_frame
from .results import RookAdvice

_CERTAIN_WIN = 1 << 14
_EXCHANGES = 12  # that a recorded one is set against
_ENDINGS = "partner makes it", "partner is set", "they make it", "they are set", "it is thrown in"


class RookQuery(Query):
    position: RookPosition
    sampler: RookSampler

    @property
    def auction(self) -> list[Call]:
        return [call for _, call in self.position.auction.calls]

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
        seat = self.position.seat
        calls = self.position.auction.legal()
        after = self.sampler.after_call
        bids = [call for call in calls if call != PASS]
        colours = trump_choices(self.position.rules)
        passes = len(calls) - len(bids)

        def play(deals: Deals) -> Comparison:
            contested = np.stack([after(call, deals, others_pass=False) for call in calls], axis=1)
            alone = contested[:, passes:].copy()
            for place, bid in enumerate(bids):  # where they all passed anyway, the deal need not be played again
                raised = np.flatnonzero(
                    (bid != MOON) & ((alone[WINNING_BID, place] != bid) | (alone[IS_MOON, place] != 0))
                )
                alone[:, place, raised] = after(bid, deals.where(raised), others_pass=True)
            played_out, kept = self.measures(contested, deals), self.measures(alone, deals)
            named = [Outcomes(alone, seat).exchange[0] & ~ALL_CARDS == exchange_move(0, colour) for colour in colours]
            measures: dict[str, Measure] = {name: played_out[name] for name in ("score", "win") if name in played_out}
            measures |= {f"{name} alone": kept[name] for name in ("score", "make", "win") if name in kept}
            measures |= {
                "bought": Measure(Outcomes(contested, seat).bought[passes:]),
                "named": Measure(np.array(named)),
            }
            measures["endings"] = Measure(_endings(contested[:, 0], seat))
            return Comparison.of(deals.weights, measures)

        def reached(so_far: Comparison) -> float:
            return half_width(so_far["score"] + so_far["score alone"])

        comparison = self.spend(len(calls) + len(bids), play, reached)
        verdict = comparison.verdict("score")
        passing = comparison.payoffs("win", "score")[0]
        alone = comparison.payoffs("win alone", "score alone")
        trumps = dict(zip(colours, comparison["named"], strict=True))
        worth_holding = [bid for bid, payoff in zip(bids, alone, strict=True) if not passes or payoff > passing]
        columns = {
            "bid": bids,
            "make": comparison["make alone"],
            "margin": comparison["score alone"],
            "played_out": comparison["score"][passes:],
            "bought": comparison["bought"],
        }
        if to_win := "win" in comparison.rows:
            columns |= {"win": comparison["win alone"], "win_played_out": comparison["win"][passes:]}
        rivals = [calls[choice] for choice in verdict.too_close]
        best = calls[verdict.order[0]]
        if MOON in rivals and comparison["score"][verdict.order[0]].low > self.position.rules.points_in_play:
            # A lower bid is worth so much only because the moon is called later.
            rivals = [call for call in rivals if call != MOON] + [best]
            best = MOON
        return RookAdvice(
            **self.findings(comparison, reached(comparison)),
            auction=self.auction,
            best=best,
            too_close=rivals,
            limit=max((bid for bid in worth_holding if isinstance(bid, int)), default=None),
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

    def candidates(self) -> list[int]:
        if self.position.phase == "nest":
            return liked_by(ROSTER.beside(self.people, "strong"), self.position)[:_EXCHANGES]
        return super().candidates()

    def _contract(self) -> dict[str, Any]:
        position = self.position
        bidder = position.auction.bidder or 0
        if position.seat == bidder and len(position.discards) < position.rules.nest_size:
            self.notes.append("You are the bidder, so give your discards. Without them, the advice has to guess them.")
        taken = points_of(position.rules, position.tricks.taken_by(bidder) + position.tricks.taken_by(bidder ^ 2))
        return {"bidder": bidder, "bid": position.auction.bid, "taken": taken}

    def _win_chances(self) -> WinChances:
        return self.sampler.win_chances


def liked_by(player: Player, position: RookPosition) -> list[int]:
    """The exchanges that a learned player thinks of, best first."""
    moves = RookSampler(position, [player] * SEATS).valuations()[0]
    return [plainest(position.rules, position.hand, move) for move in moves.tolist()]


def _endings(outcome: Ints, seat: int) -> NDArray[np.bool]:
    """A row for each of the _ENDINGS."""
    is_played = outcome[WINNING_BID] > 0
    is_made = Outcomes(outcome, seat).fulfilled
    is_ours = outcome[BIDDER] % 2 == seat % 2
    contracts = [is_played & side & result for side in (is_ours, ~is_ours) for result in (is_made, ~is_made)]
    return np.array([*contracts, ~is_played])
