"""Advice on a call. Every bid is valued three ways: left with it, jumping to it, and going up to it by steps."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ...sims.engine.bits import ALL_CARDS
from ...sims.engine.compiler.jit import Ints
from ...sims.engine.inference.weighting import Deals, Floats
from ...sims.rook.compiled.hand import BIDDER, WINNING_BID
from ...sims.rook.compiled.outcomes import Outcomes
from ...sims.rook.compiled.sampler import RookSampler
from ...sims.rook.compiled.terms import exchange_move
from ...sims.rook.play import MOON, PASS, Call
from ...sims.rook.position import RookPosition
from ...sims.rook.rules import trump_choices
from ..advice.comparison import Comparison, Measure
from ..advice.query import Query
from ..advice.raced import Raced
from ..advice.racing import DROPPED
from ..advice.spending import Played, Task
from ..advice.spread import Spread
from ..advice.verdict import Verdict
from ..stats.estimates import Z
from ..stats.frames import deferred
from . import call_reasons
from .limit import best_plan, firm, firm_name
from .lines import play_lines
from .results import RookAdvice

_ENDINGS = "partner makes it", "partner is set", "they make it", "they are set", "it is thrown in"
_DEALS_WITHIN_LIMIT = 1000  # the least for each bid that you may come to
_AIMS = "score", "win"
_PRECISE = "score", "score alone"
# A jump must gain so many ties on bidding by steps, and be no bluff: either likely to be made, or sure to be left.
_JUMP_GAIN = 2.5
_LIKELY_MADE = 0.5
_SURELY_LEFT = 0.95
_JUMPS_TRIED = 3
_DEALS_FOR_JUMPS = 1000, 8000  # the fewest and the most


class Calls:
    """A **line** is a way to bid: first the plans, from a pass up, and then each bid made at once."""

    def __init__(self, query: Query, position: RookPosition, sampler: RookSampler) -> None:
        self._query = query
        self._position = position
        self._sampler = sampler
        self._calls = position.auction.legal()
        self._bids = [call for call in self._calls if call != PASS]
        self._passes = len(self._calls) - len(self._bids)  # none, for a dealer who must bid
        self._limits = np.array([0, *(bid for bid in self._bids if self._passes and bid != MOON)])
        self._least = len(self._limits)  # the line of the least bid
        self._lines = self._least + len(self._bids)
        self._colours = trump_choices(position.rules)

    def advice(self) -> RookAdvice:
        query = self._query
        task = Task(self._lines, self._play, self._read, _PRECISE, self._contenders)
        comparison = query.with_parts(self._read(query.spend(len(self._calls) + len(self._bids), task)), self._play)
        lines = comparison.part("lines")
        measure, tie = query.aim(lines)
        plan = self._best_plan(lines, measure, tie)
        jump = self._best_jump(comparison, plan, measure, tie)
        verdict = Verdict(lines, measure, tie, plan if jump is None else jump, lines.left)
        by_steps = plan or lines.spread(measure).leader(range(1, self._least) or [0])
        best = self._call_of(verdict.best)
        close = [line for line in verdict.too_close if line in (0, by_steps) or line >= self._least]
        trumps = dict(zip(self._colours, comparison.final["named"], strict=True))
        trump = max(trumps, key=lambda colour: trumps[colour].value)
        endings = dict(zip(_ENDINGS, comparison.final["endings"], strict=True)) if self._passes else {}
        return RookAdvice(
            **query.findings(lines, comparison.reached(*_PRECISE)) | _effort(comparison.final),
            reasons=call_reasons.reasons(
                self._position, verdict, self._limits.tolist(), by_steps, best, trump, endings
            ),
            by_table=verdict.by_table(self._call_of, [0, by_steps, verdict.best]),
            auction=[call for _, call in self._position.auction.calls],
            best=best,
            too_close=[call for call in self._calls if call != best and call in map(self._call_of, close)],
            limit=(int(self._limits[plan]) or None) if self._passes else self._position.rules.minimum_bid,
            trump=trump,
            passing=comparison["score"][0] if self._passes else None,
            pass_win=comparison["win"][0] if self._passes and "win" in comparison else None,
            table=deferred(self._rows(comparison, lines)),
            after_pass=deferred({"ending": name, "chance": share} for name, share in endings.items()),
            trumps=deferred({"trump": colour, "chance": share} for colour, share in trumps.items()),
        )

    def _call_of(self, line: int) -> Call:
        return self._calls[min(line, 1)] if line < self._least else self._bids[line - self._least]

    def _read(self, played: Played[Comparison]) -> Raced:
        at_once = range(self._least, self._lines)
        choices: dict[str, Sequence[int]] = dict.fromkeys(_AIMS, (*range(self._passes), *at_once))
        choices |= dict.fromkeys(["score alone", "make alone", "win alone", "bought"], at_once)
        return Raced(*played, choices)

    def _contenders(self, so_far: Raced) -> list[int]:
        """The plans share their hands, so all go on. So do the least bid, the limit, and any jump that may pay."""
        lines = so_far.part("lines")
        measure, tie = self._query.aim(lines)
        worth = lines.final.spread(measure)
        plan = worth.leader(range(self._least))
        at_limit = self._least + max(plan, 1) - 1
        wanted = range(self._least, at_limit + 1) if lines.deals(0) < _DEALS_WITHIN_LIMIT else (self._least, at_limit)

        def may_pay(line: int) -> bool:
            return worth.gap(line, plan) + DROPPED * worth.error(line, plan) > _JUMP_GAIN * tie

        return [line for line in lines.left if line < self._least or line in wanted or may_pay(line)]

    def _play(self, left: list[int], deals: Deals) -> Comparison:
        query = self._query
        seat = self._position.seat
        higher = [line - self._least for line in left if line > self._least]
        limits = self._limits if self._passes else None
        by_steps, jumps, alone, at_least = play_lines(self._sampler, limits, self._bids, higher, deals)
        outcomes = np.hstack([by_steps, jumps])
        aims = self._aims(outcomes, self._least, deals)
        played_out = [*range(self._passes), *range(self._least, self._lines)]
        kept = query.measures(alone, deals)
        named = Outcomes(at_least.outcome[:, 0], seat).exchange & ~ALL_CARDS
        measures = {name: each._replace(values=each.values[played_out]) for name, each in aims.items() if name in _AIMS}
        measures |= {f"{name} alone": kept[name] for name in ("score", "make", "win") if name in kept}
        measures |= {
            "bought": Measure(Outcomes(jumps, seat).bought),
            "named": Measure(np.array([named == exchange_move(0, colour) for colour in self._colours])),
            "endings": Measure(_endings(by_steps[:, 0], seat)),
        }
        counted = call_reasons.counted(self._position, outcomes, at_least, deals)
        return Comparison.of(deals.weights, measures, lines=query.tally(deals, aims, counted))

    def _aims(self, outcomes: Ints, plans: int, deals: Deals) -> dict[str, Measure]:
        """The margin and any chance of winning, with their firm gains for the first so many lines."""
        aims = {name: each for name, each in self._query.measures(outcomes, deals).items() if name in _AIMS}
        bought = Outcomes(outcomes[:, :plans], self._position.seat).bought
        return aims | {firm_name(name): firm(each, bought) for name, each in aims.items()}

    def _best_plan(self, lines: Raced, measure: str, tie: float) -> int:
        def fresh(plans: list[int], block: range) -> tuple[dict[str, Floats], Floats]:
            def play(deals: Deals) -> dict[str, Measure]:
                return self._aims(self._sampler.after_plans(self._limits[plans], deals), len(plans), deals)

            return self._query.fresh(play, block, "limit")

        return best_plan(lines, measure, tie, fresh)

    def _best_jump(self, comparison: Raced, plan: int, measure: str, tie: float) -> int | None:
        """The line of a bid that is clearly better, on fresh deals, than both the plan and the least bid."""
        least = self._least
        tried = self._hopeful_jumps(comparison, plan, measure, _JUMP_GAIN * tie)
        if not tried:
            return None
        lines = list(dict.fromkeys([plan, least, *tried]))

        def play(deals: Deals) -> dict[str, Measure]:
            jumps = [self._sampler.after_call(self._call_of(line), deals, others_pass=False) for line in lines[1:]]
            by_steps = self._sampler.after_plans(self._limits[[plan]], deals)
            return self._query.measures(np.hstack([by_steps, np.stack(jumps, axis=1)]), deals)

        count = np.clip(2 * comparison.deals(0), *_DEALS_FOR_JUMPS)
        values, weights = self._query.fresh(play, range(count), "jumps")
        fresh = Spread.of(values[measure], weights)

        def beats(one: int, other: int) -> bool:
            return fresh.gap(one, other) > max(_JUMP_GAIN * tie, Z * fresh.error(one, other))

        if clear := [place for place in range(2, len(lines)) if beats(place, 0) and beats(place, 1)]:
            return lines[fresh.level(clear, Z)[0]]
        if MOON in map(self._call_of, tried) and beats(moon := lines.index(max(tried)), 0) and not beats(1, moon):
            return lines[moon]  # a lower bid is worth as much only because the moon is called later
        return least if least in tried and beats(1, 0) else None

    def _hopeful_jumps(self, comparison: Raced, plan: int, measure: str, needed: float) -> list[int]:
        """The moon first, and then the lowest. The least bid is among them only where the plan is to pass."""
        least = self._least
        valued = comparison.part("lines").spread(measure)
        chances = zip(comparison["make alone"], comparison["bought"], strict=True)
        sound = [
            line
            for line, (make, bought) in enumerate(chances, least)
            if line in comparison.left and (make.value >= _LIKELY_MADE or bought.value >= _SURELY_LEFT)
        ]

        def may_beat(line: int, other: int) -> bool:
            return bool(valued.gap(line, other) + valued.error(line, other) > needed)

        hopeful = [line for line in sound if may_beat(line, plan)]
        moons = [line for line in hopeful if self._call_of(line) == MOON]
        jumps = [line for line in hopeful if line not in moons and may_beat(line, least)]
        likeliest = sorted(jumps, key=lambda line: -valued.means[line])[:_JUMPS_TRIED]
        return [*moons, *([least] if least in hopeful and not plan else []), *sorted(likeliest)]

    def _rows(self, comparison: Raced, lines: Raced) -> list[dict[str, Any]]:
        """There is no going up to the moon, or to a forced bid, so those are valued as they are played out."""
        plans = [each if each < self._least else self._least + each - 1 for each in range(1, len(self._bids) + 1)]
        columns: dict[str, list[Any]] = {
            "bid": self._bids,
            "make": comparison["make alone"],
            "margin": comparison["score alone"],
            "played_out": comparison["score"][self._passes :],
            "bought": comparison["bought"],
            "up_to": [*map(lines["score"].__getitem__, plans)],
        }
        if "win" in comparison:
            columns |= {"win": comparison["win alone"], "win_played_out": comparison["win"][self._passes :]}
            columns["win_up_to"] = [*map(lines["win"].__getitem__, plans)]
        columns["certain"] = [
            comparison.certain(place, make="make alone", margin="score alone", win="win alone")
            + comparison.certain(place + self._passes, played_out="score", win_played_out="win")
            + lines.certain(plan, up_to="score", win_up_to="win")
            for place, plan in enumerate(plans)
        ]
        columns["deals"] = [*map(comparison.deals, range(self._least, self._lines))]
        return [dict(zip(columns, row, strict=True)) for row in zip(*columns.values(), strict=True)]


def _effort(comparison: Comparison) -> dict[str, Any]:
    """The lines of a run that the first release began rest on fewer deals than its bids do."""
    return {"deals": comparison.moments.trials, "effective_deals": round(comparison.ratios.effective)}


def _endings(outcome: Ints, seat: int) -> NDArray[np.bool]:
    """A row for each of the _ENDINGS."""
    is_played = outcome[WINNING_BID] > 0
    is_made = Outcomes(outcome, seat).fulfilled
    is_ours = outcome[BIDDER] % 2 == seat % 2
    contracts = [is_played & side & result for side in (is_ours, ~is_ours) for result in (is_made, ~is_made)]
    return np.array([*contracts, ~is_played])
