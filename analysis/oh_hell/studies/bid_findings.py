"""What the study of Oh Hell's bids finds."""

import numpy as np
import pandas as pd

from ....sims.errors import plural
from ....sims.oh_hell.rules import OhHell
from ....sims.oh_hell.seats import dealer_of
from ...stats.estimates import Estimate
from ...stats.folds import Folds, estimate, share
from ...stats.wording import percent, points
from ...studies.findings import SHARE, Finding, judged, listed
from .bid_counts import FAR, FEWER, MORE, Bids, Hook, Results
from .schedule import span


def findings(rules: OhHell, folds: Folds, tables: dict[int, Results], hook: Hook | None) -> pd.DataFrame:
    results = tables[rules.players]
    return listed(
        _on_sizes(results),
        _on_tables(tables),
        _on_seats(results, dealer_of(rules)),
        _on_bids(results),
        _on_misses(results),
        _on_totals(folds),
        _on_hook(hook, results.sizes) if hook else None,
    )


def _on_hook(hook: Hook, sizes: list[int]) -> Finding | None:
    whole = hook.columns(sizes)
    worst = max(sizes, key=lambda cards: hook.row(cards)["cost"].value)
    return judged(
        "hook",
        whole["cost"],
        "points a deal",
        f"It bars the bid that the {hook.bidder} wants in {percent(whole['barred'])} of hands. "
        f"The {hook.bidder} makes "
        f"{percent(whole['made_hooked'])} of bids with it and {percent(whole['made_free'])} without, and loses "
        f"{points(whole['cost'])} points a deal; with {plural(worst, 'card')}, {points(hook.row(worst)['cost'])}.",
        up=f"The {hook.name} costs the {hook.bidder} about {{}} points a deal",
        down=f"The {hook.name} gains the {hook.bidder} about {{}} points a deal",
        level=f"The {hook.name} has no clear cost for the {hook.bidder}",
    )


def _on_sizes(results: Results) -> Finding | None:
    if not (half := len(results.sizes) // 2):
        return None
    small = results.sizes[:half]
    large = results.sizes[-half:]
    few, many = results.pick(small), results.pick(large)
    return judged(
        "hand-size",
        estimate(few.rate() - many.rate()),
        SHARE,
        f"{results.pick().said()} of all bids are made: {few.said()} with {span(small)}, and {many.said()} with "
        f"{span(large)}.",
        up="Small hands are easier to bid than large ones",
        down="Large hands are easier to bid than small ones",
        level="Hand size makes no clear difference to bids made",
    )


def _on_tables(tables: dict[int, Results]) -> Finding | None:
    others = list(tables)
    fewest = others[0]
    most = others[-1]
    shared = sorted(set(tables[fewest].sizes) & set(tables[most].sizes))
    if fewest == most or not shared:
        return None
    small, large = tables[fewest].pick(shared), tables[most].pick(shared)
    # The two may have had different numbers of trials, so their folds cannot be paired.
    one, other = estimate(small.rate()), estimate(large.rate())
    gap = other.value - one.value
    reach = float(np.hypot(one.high - one.value, other.high - other.value))
    return judged(
        "table-size",
        Estimate(gap, gap - reach, gap + reach),
        SHARE,
        f"With {span(shared)}, {small.said()} of bids are made at a table of {fewest}, and {large.said()} at a table "
        f"of {most}.",
        up="Bids succeed more often at a larger table",
        down="Bids succeed less often at a larger table",
        level="Table size makes no clear difference to bids made",
    )


def _on_seats(results: Results, dealer: int) -> Finding | None:
    own = results.pick(seat=dealer)
    rest = results.pick(seat=slice(dealer) if dealer else slice(1, None))
    return judged(
        "seat",
        estimate(own.rate() - rest.rate()),
        SHARE,
        f"The dealer makes {own.said()} of bids, and the other seats {rest.said()}.",
        up="The dealer's bids succeed more often than the others'",
        down="The dealer's bids succeed less often than the others'",
        level="The dealer does not clearly differ from the other seats",
    )


def _on_bids(results: Results) -> Finding | None:
    zero = results.pick(bid=0)
    more = results.pick(bid=slice(1, None))
    return judged(
        "bid",
        estimate(zero.rate() - more.rate()),
        SHARE,
        f"{percent(share(zero.cases, zero.cases + more.cases))} of bids are zero. They are made {zero.said()} of the "
        f"time, and other bids {more.said()}.",
        up="Bids of zero succeed more often than others",
        down="Bids of zero succeed less often than others",
        level="Zero is not clearly safer or riskier than other bids",
    )


def _on_misses(results: Results) -> Finding | None:
    bids = results.pick(results.sizes[-1])
    return judged(
        "tricks",
        estimate(bids.rate(MORE) - bids.rate(FEWER)),
        SHARE,
        f"With {span(results.sizes[-1:])}, {bids.said(MORE)} of bidders take more tricks than they bid, and "
        f"{bids.said(FEWER)} take fewer.",
        up="More bids fail by too many tricks than by too few",
        down="More bids fail by too few tricks than by too many",
        level="Misses lean clearly neither to too many tricks nor to too few",
    )


def _on_totals(folds: Folds) -> Finding | None:
    gaps = np.arange(-FAR, FAR + 1)
    near, far, under, above = (
        Bids(folds["total"][part].sum(axis=0), folds["total points"][part].sum(axis=0))
        for part in (abs(gaps) <= 1, abs(gaps) > 1, gaps < 0, gaps > 0)
    )
    return judged(
        "total",
        estimate(near.rate() - far.rate()),
        SHARE,
        f"{near.said()} are made when they add up to within one of the tricks, and {far.said()} otherwise. When they "
        f"add up to too few, {under.said(MORE)} of players take more than they bid and {under.said(FEWER)} fewer. "
        f"When to too many, {above.said(MORE)} take more and {above.said(FEWER)} fewer.",
        up="Bids fail more often when their total is far from the tricks",
        down="Bids fail less often when their total is far from the tricks",
        level="How far the bids' total is from the tricks makes no clear difference",
    )
