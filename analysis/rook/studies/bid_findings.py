"""What the study of Rook's bids finds."""

from math import isnan
from typing import Any

import numpy as np
import pandas as pd

from ....sims.rook.rules import Rook
from ...stats.folds import Folds, estimate, over, share
from ...stats.wording import percent, points
from ...studies.findings import RATE, SHARE, Finding, judged, listed
from .hands import Fared


def _on_bids(rules: Rook, folds: Folds) -> Finding | None:
    sums = folds["bid"]
    if not sums[:, 0, 0].any():
        return None
    usual = int(sums[:, 0, 0].argmax())
    common = Fared(rules, sums[usual])
    higher = Fared(rules, sums[usual + 1 :].sum(axis=0))
    rate, above = common.columns()["set"], higher.columns()["set"]
    contracts = folds["seat"][:, 0].sum(axis=0)
    of_higher = f" Higher ones, taken together, are set {percent(above)}." if higher.cases[0] else ""
    return Finding(
        "bid",
        f"The commonest contract, {rules.bids[usual]}, is set about {rate.value:.0%} of the time",
        f"It wins {percent(share(common.cases, contracts))} of auctions, and is set {percent(rate)} of "
        f"the time.{of_higher}",
        rate,
        RATE,
    )


def _on_seats(rules: Rook, folds: Folds) -> Finding | None:
    first, dealer = (Fared(rules, folds["seat"][seat]) for seat in (0, -1))
    dealt = folds["table"].sum(axis=(0, 1))
    return judged(
        "seat",
        estimate(over(dealer.cases - first.cases, dealt)),
        SHARE,
        f"The dealer wins the auction in {percent(share(dealer.cases, dealt))} of deals, and is set in "
        f"{percent(dealer.columns()['set'])} of those. The first seat wins it in {percent(share(first.cases, dealt))}, "
        f"and is set in {percent(first.columns()['set'])}.",
        up="The dealer wins more auctions than the first seat",
        down="The first seat wins more auctions than the dealer",
        level="Neither the first seat nor the dealer clearly wins more auctions",
    )


def _on_hands(rules: Rook, folds: Folds) -> Finding | None:
    held, bought = folds["held"], folds["hand"]
    kinds: tuple[Any, Any]
    if rules.rook == "none":
        usual = int(held[0, :, 0].argmax())
        kinds = np.s_[0, : usual + 1], np.s_[0, usual + 1 :]
        what = f"a colour of {usual + 1} or more"
    else:
        kinds = np.s_[0, :], np.s_[1, :]
        what = "the Rook"
    (poor, poor_hands), (good, good_hands) = (
        (Fared(rules, bought[kind].sum(axis=0)), held[kind].sum(axis=0)) for kind in kinds
    )
    return judged(
        "hand",
        estimate(poor.each(poor.sets) - good.each(good.sets)),
        SHARE,
        f"A hand dealt with {what} wins the auction {percent(share(good.cases, good_hands))} of the time, and is then "
        f"set {percent(good.columns()['set'])}. One without wins it {percent(share(poor.cases, poor_hands))}, and is "
        f"set {percent(poor.columns()['set'])}.",
        up=f"Bidders who were dealt {what} are set less often",
        down=f"Bidders who were dealt {what} are set more often",
        level=f"Being dealt {what} makes no clear difference to sets",
    )


def _on_throw_ins(rules: Rook, folds: Folds) -> Finding | None:
    if rules.all_pass != "throw-in":
        return None
    thrown, dealt = folds["thrown"].sum(axis=1), folds["table"].sum(axis=1)
    rate = share(thrown.sum(axis=0), dealt.sum(axis=0))
    hidden = share(thrown[1], dealt[1])
    in_nest = "" if isnan(hidden.value) else f", and {percent(hidden)} of those with the Rook in the nest"
    headline = (
        f"About {rate.value:.0%} of deals are thrown in" if rate.high >= 0.01 else "Hardly any deals are thrown in"
    )
    return Finding("thrown-in", headline, f"All four pass in {percent(rate)} of deals{in_nest}.", rate, RATE)


def _on_sets(whole: Fared) -> Finding | None:
    if not whole.cases[0]:
        return None
    found = whole.columns()
    bid = points(found["winning_bid"], 1)
    took = points(found["took"], 1)
    margin = points(found["margin"], 1, sign="+")
    return Finding(
        "took",
        f"Bidders take about {found['took'].value:,.0f} points, and are set {found['set'].value:.0%} of the time",
        f"The winning bid averages {bid}. The bidders take {took} points and are set {percent(found['set'])} of the "
        f"time, for a margin of {margin} over the defenders.",
        found["set"],
        RATE,
    )


def findings(rules: Rook, folds: Folds, whole: Fared) -> pd.DataFrame:
    return listed(
        _on_bids(rules, folds),
        _on_seats(rules, folds),
        _on_hands(rules, folds),
        _on_throw_ins(rules, folds),
        _on_sets(whole),
    )
