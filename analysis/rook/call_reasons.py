"""Why a call is advised, from what was counted in the deals that valued it."""

from collections.abc import Mapping

import numpy as np

from ...sims.engine.compiler.jit import Ints
from ...sims.engine.inference.weighting import Deals
from ...sims.errors import listing
from ...sims.play.sampler import Playouts
from ...sims.play.seat_names import other_in_words
from ...sims.rook.cards import NO_TRUMPS, ROOK
from ...sims.rook.compiled.outcomes import Outcomes
from ...sims.rook.compiled.terms import NEST, Layout
from ...sims.rook.play import MOON, PASS, Call
from ...sims.rook.position import RookPosition
from ..advice.phrases import does, loss, often, share
from ..advice.query import Counted
from ..advice.verdict import Verdict
from ..stats.estimates import Estimate
from ..stats.wording import opening

_TELLING = 0.15  # how far a call must move the chance of holding the Rook, to be worth a sentence
_LIKELY_ENDING = 0.1
_SELDOM = 0.02


def counted(position: RookPosition, lines: Ints, at_least: Playouts, deals: Deals) -> Counted:
    """`lines` has the outcomes of each way to bid, and `at_least` is of being left with the least bid."""
    seat = position.seat
    fared = Outcomes(lines, seat)
    is_theirs = fared.end.bidders[1]
    return {
        "bought": fared.bought,  # [line]
        "made": fared.bought & fared.fulfilled,
        "theirs": is_theirs,
        "they are set": is_theirs & ~fared.fulfilled,
        "took": Outcomes(at_least.outcome[:, 0], seat).took,
        "tricks": np.bitwise_count(at_least.won[0] & deals.hands[[seat, NEST, seat ^ 2]]),
        "rook": deals.hands & Layout(position.rules).bits.get(ROOK, 0) != 0,  # [seat]
    }


def reasons(
    position: RookPosition,
    verdict: Verdict,
    limits: list[int],
    by_steps: int,
    best: Call,
    trump: str,
    endings: Mapping[str, Estimate],
) -> list[str]:
    """`by_steps` is the best plan that bids, among those that go up to the `limits`."""
    strength = _as_bidder(position, verdict, trump)
    heard = _what_the_calls_say(position, verdict)
    if not endings:
        sentences = [strength, f"You make the bid {often(verdict.seen['made'][0])}.", heard]
    elif best == PASS:
        sentences = [_why_pass(verdict, limits, by_steps), _after_a_pass(endings), heard or strength]
    elif verdict.best < len(limits):
        sentences = [_why_bid(verdict, limits), _why_stop(position, verdict, limits) or heard, strength]
    else:
        sentences = [_why_jump(verdict, limits, by_steps, best), strength, heard]
    return [each for each in sentences if each]


def _as_bidder(position: RookPosition, verdict: Verdict, trump: str) -> str:
    own, nest, partner = verdict.seen["tricks"]
    named = "no trumps" if trump == NO_TRUMPS else trump
    from_nest = f", the nest's {nest:.1f}" if position.rules.nest_size else ""
    return (
        f"As the bidder, most often with {named}, your side takes {verdict.seen['took']:.0f} of the "
        f"{position.rules.points_in_play} points on average: your own cards win {own:.1f} tricks{from_nest} and your "
        f"partner's {partner:.1f}."
    )


def _what_the_calls_say(position: RookPosition, verdict: Verdict) -> str:
    rules = position.rules
    heard = sorted({seat for seat, _ in position.auction.calls} - {position.seat})
    if not heard or rules.rook != "top" or ROOK in (*position.hand, position.face_up):
        return ""
    fair = rules.hand_size / (len(rules.deck) - rules.hand_size - bool(position.face_up))
    holds = verdict.seen["rook"]
    seat = max(heard, key=lambda each: holds[each] - fair)
    if holds[seat] - fair < _TELLING:
        return ""
    who = other_in_words(rules, position.seat, seat)
    return f"By the bidding, {who} holds the Rook {often(holds[seat])}, where a fair deal gives {share(fair)}."


def _left_with_it(verdict: Verdict, line: int) -> str:
    seen = verdict.comparison.seen(line)
    bought = float(seen["bought"][line])
    if not bought:
        return "you are never left with the contract"
    made = float(seen["made"][line]) / bought
    fate = {0.0: "never make it", 1.0: "always make it"}.get(made) or f"make {share(made)} of those"
    return f"you get the contract {often(bought)} and {fate}"


def _why_pass(verdict: Verdict, limits: list[int], by_steps: int) -> str:
    if not by_steps:
        return f"If you call the moon, {_left_with_it(verdict, 1)}, which {loss(verdict, 1, 0)}."
    if verdict.costs[by_steps].value < -verdict.tie:
        cost = "gains a little, but only while the opponents overbid"
    else:
        cost = "gains nothing to speak of" if verdict.costs[by_steps].low <= 0 else loss(verdict, by_steps, 0)
    plan = f"The best way to bid, going up to {limits[by_steps]}," if by_steps > 1 else f"Bidding {limits[by_steps]}"
    return f"{plan} {cost}: {_left_with_it(verdict, by_steps)}."


def _after_a_pass(endings: Mapping[str, Estimate]) -> str:
    likely = sorted((each for each in endings if endings[each].value >= _LIKELY_ENDING), key=endings.__getitem__)[::-1]
    named = [f"{each} {(share if place else often)(endings[each].value)}" for place, each in enumerate(likely)]
    return f"If you pass, {listing(named, 'and')}."


def _why_bid(verdict: Verdict, limits: list[int]) -> str:
    plan = verdict.best
    going = f"Going up to {limits[plan]}" if plan > 1 else f"By bidding {limits[plan]}"
    passing = loss(verdict, 0, 0) if verdict.costs[0].low > 0 else "does a little worse"
    ours, usual = verdict.seen["they are set"][[plan, 0]]
    pushed = f", and lets them off: they are set in {share(usual)} of hands instead of {share(ours)}"
    return f"{going}, {_left_with_it(verdict, plan)}; a pass {passing}{pushed if ours - usual > _SELDOM else ''}."


def _why_stop(position: RookPosition, verdict: Verdict, limits: list[int]) -> str:
    plan = verdict.best
    if plan + 1 == len(limits):
        return ""
    if {position.seat ^ 1, position.seat ^ 3} <= position.auction.passed:
        return "Both opponents have passed, so the least bid is enough."
    theirs = float(verdict.seen["theirs"][plan])
    if theirs < _SELDOM:
        return f"The opponents {does('go past that', theirs)}; if they do, ask again."
    are_set = float(verdict.seen["they are set"][plan]) / theirs
    worse = next((each for each in range(plan + 1, len(limits)) if verdict.costs[each].low > 0), None)
    more = f"going on to {limits[worse]} {loss(verdict, worse, 1)}" if worse else "going on gains nothing"
    return f"Above that, let them have it: they are then set {often(are_set)}, and {more}."


def _why_jump(verdict: Verdict, limits: list[int], by_steps: int, best: Call) -> str:
    other = min((0, by_steps), key=verdict.costs.__getitem__)
    plainer = f"going up to {limits[other]} by steps" if other else "a pass"
    is_jump = verdict.best > len(limits)
    call = "with the moon" if best == MOON else f"by going straight to {best}" if is_jump else f"by bidding {best}"
    return opening(f"{call}, {_left_with_it(verdict, verdict.best)}; {plainer} {loss(verdict, other, 0)}.")
