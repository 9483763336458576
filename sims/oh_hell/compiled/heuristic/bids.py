"""How the `heuristic` player bids: count the hand, heed the earlier bids, and read the bid off a chart.

The chart is drawn up from the score table, so a scoring that punishes misses or pays well for zero shifts the bids.
"""

from collections.abc import Mapping
from math import comb
from typing import Any

import numpy as np

from ....engine.bits import (
    EACH_SEAT,
    MOST_SEATS,
    SUIT_BITS,
    SUITS,
    bottom,
    choose,
    count,
    exceeds,
    place_of,
    shift_down,
    times,
    total,
)
from ....engine.compiler.jit import Ints, Record, inline, stage, vectorised
from ....engine.heuristics import DEVIATION_SHARES, DEVIATIONS, ONE, deviation, deviations, whole
from ....engine.lanes import in_use, record
from ....engine.people import BOLDNESS, misjudge, trait
from ....engine.tricks import beating
from ...rules import MOST_CARDS
from ...scoring import ScoreTable
from ..forehead import chance_of_trick
from ..hand import card_shown
from ..terms import HIGHEST_BIDDER, NOBODY, Terms
from .counting import DOUBT, FIELD, KINDS, RANKS, SHORTNESS, SIDE, SURE, TRUMP, WORTH_ON_LEAD, count_holdings

_CHART_SHIFT = 3  # the chart has a line for every 32nd of a trick
_WORTH, _SURE = range(2)  # rows of the view's notes

WEIGHTS = record(
    ["optimism", "misjudgement", "each_other", "per_trick"],
    holdings=(np.int64, (len(KINDS), 1 << RANKS)),
    heed=(np.int64, MOST_SEATS),
    deviations=(np.int64, DEVIATIONS),
    noise_deviations=(np.int64, DEVIATIONS),
    chart=(np.int64, (MOST_CARDS * ONE >> _CHART_SHIFT) + 1),  # the best bid, and in the next byte the second best
)


def weights_for(terms: Terms, payoffs: ScoreTable, style: Mapping[str, float]) -> dict[str, Any]:
    holdings, doubt = count_holdings(terms, style)
    size = (terms.cards / 10) ** 0.5
    # Tricks that the earlier seats claim beyond their share come from this hand and from those yet to bid. An unseen
    # hand is about twice as uncertain as one's own, and one that has bid about half as much.
    heard = np.minimum(np.arange(MOST_SEATS), terms.players - 1)
    all_doubt = max(doubt, 0.05) * (1 + 2 * (terms.players - 1 - heard) + heard / 2)
    chart = _chart(np.array(payoffs, np.float64), bool(terms.trumps), style)
    return {
        "holdings": holdings,
        "optimism": whole(ONE * (style["optimism"] + style["no_trump_optimism"] * (not terms.trumps)) * size),
        "misjudgement": whole(ONE * style["misjudgement"] * size),
        "per_trick": whole(ONE * size),
        "noise_deviations": deviations(ONE * size * 0.5),
        "each_other": ONE // (terms.players - 1),
        "heed": whole(ONE * style["heed_bids"] / all_doubt) * (not terms.sealed),
        "deviations": deviations(ONE * size * np.hypot(0.18, 0.7 * style["misjudgement"])),
        "chart": np.pad(chart, (0, WEIGHTS["chart"].shape[0] - len(chart)), mode="edge"),
    }


def _chart(payoffs: Any, has_trumps: bool, style: Mapping[str, float]) -> Ints:
    """The best two bids for each count of the hand."""
    cards = len(payoffs) - 1
    tricks = np.arange(cards + 1)
    lines = (cards * ONE >> _CHART_SHIFT) + 1
    each = np.minimum((np.arange(lines) + 0.5) / (lines - 1), 0.999)[:, None]
    coin_tosses = [float(comb(cards, n)) for n in tricks] * each**tricks * (1 - each) ** (cards - tricks)
    # A hand of several cards is steadier than as many coin tosses, and its holder steers toward the bid.
    freedom = 1 - 1 / cards
    # Without trumps a trick is easier to avoid than to find, and whoever has the lead may run a suit to the end.
    ducking, streaks = (0, 0) if has_trumps else (style["ducking"], style["streaks"] * freedom * 2 / cards)
    misses = np.abs(tricks[:, None] - tricks) * (1 + ducking * (tricks > tricks[:, None]))
    steered = coin_tosses[:, None, :] ** (1 + freedom) * np.exp(-style["control"] * freedom * misses)
    all_or_none = each * payoffs[:, -1] + (1 - each) * payoffs[:, 0]
    expected = (1 - streaks) * (steered * payoffs).sum(axis=2) / steered.sum(axis=2) + streaks * all_or_none
    expected[:, 0] += style["zero_appeal"] * (payoffs[1, 1] - payoffs[1, 0])
    # Among bids that score alike, the nearest to the count comes first.
    order = np.lexsort((np.abs(tricks - each * cards), -whole(expected)))
    return np.asarray(order[:, 0] | order[:, 1] << 8, np.int64)


@stage
def bid(view: Record, public: Record, weights: Record) -> None:
    _count_hands(view, public, weights)
    misjudge(view, public, _WORTH, weights.misjudgement, weights.per_trick)
    for i in range(vectorised(in_use(view))):
        view.action[i] = _bid_for(view, public, weights, i, 0)


@stage
def weigh(view: Record, public: Record, weights: Record) -> None:
    _count_hands(view, public, weights)
    heard = view.notes[-1]
    for i in range(vectorised(in_use(view))):
        heard[i] = view.action[i]
        view.action[i] = 1
    for point in range(DEVIATIONS):
        for i in range(vectorised(in_use(view))):
            fits = _bid_for(view, public, weights, i, deviation(view, i, weights, point)) == heard[i]
            view.action[i] += choose(fits, DEVIATION_SHARES[point], 0)


@stage
def _count_hands(view: Record, public: Record, weights: Record) -> None:
    seat = view.seat[0]  # the same seat bids in every lane
    for i in range(vectorised(in_use(view))):
        hand = view.hand[i]
        trumps = view.trumps[i]
        claimed = total(view.bids[i])
        promoted = hand & trumps & max(view.aside[i] - 1, 0)  # each trump below the turn-up gains a rank
        entry = 0
        for suit in range(SUITS):
            kind = choose(trumps >> suit * SUIT_BITS & 1 != 0, TRUMP, SIDE)
            entry += weights.holdings[kind, shift_down(hand + promoted, suit * SUIT_BITS) & (1 << RANKS) - 1]
        on_lead = entry >> WORTH_ON_LEAD & FIELD
        outbids = exceeds(view.bids[i] + EACH_SEAT, (on_lead + ONE // 2 >> 8) * EACH_SEAT) == 0
        leads = (seat == public.first_lead) | (public.first_lead == HIGHEST_BIDDER) & (outbids | (claimed == 0))
        worth = choose(leads, on_lead, entry & FIELD)
        worth += times(entry >> SHORTNESS, min(count(hand & trumps), 2)) >> 1
        excess = claimed * ONE - (times(public.cards * ONE - worth, times(seat, weights.each_other)) >> 8)
        heed = times(entry >> DOUBT & FIELD, weights.heed[seat]) >> 8
        optimism = weights.optimism + trait(view, i, BOLDNESS, weights.per_trick)
        view.notes[_WORTH, i] = worth + optimism - (times(excess, heed) >> 8)
        view.notes[_SURE, i] = entry >> SURE & FIELD
    if public.cards == 1 and (public.forehead or public.keeper != NOBODY):
        _heed_cards_shown(view, public, weights)


@stage
def _heed_cards_shown(view: Record, public: Record, weights: Record) -> None:
    """With one card each, they say more than any count."""
    for lane in range(view.count):
        if public.forehead:
            view.notes[_WORTH, lane] = chance_of_trick(view, public, lane, weights.heed[0] > 0) + weights.optimism
        elif view.seat[lane] != public.keeper:
            dealers = card_shown(view.shown[lane], public.keeper)
            is_beaten = dealers & beating(view.hand[lane], view.trumps[lane]) != 0
            view.notes[_WORTH, lane] = choose(is_beaten, -ONE, view.notes[_WORTH, lane])


@inline
def _bid_for(view: Record, public: Record, weights: Record, i: int, error: int) -> int:
    worth = view.notes[_WORTH, i] + error
    sure = view.notes[_SURE, i]
    legal = view.legal[i]
    choices = weights.chart[min(max(worth, 0), public.cards * ONE) >> _CHART_SHIFT]
    best = max(choices & 0xFF, sure)
    second = shift_down(choices, 8)
    # If the hook bars the best bid, the next is the chart's second, but still never fewer than the sure tricks.
    second = choose((second < sure) | (second == best), choose(best < public.cards, best + 1, best - 1), second)
    second = choose(public.over_hook != 0, place_of(bottom(legal)), second)
    return choose(shift_down(legal, best) & 1 != 0, best, second)
