"""Bid success in Rook: by bid, seat and kind of hand, with the sets and the hands thrown in."""

from functools import partial
from math import isnan
from typing import Any

import numpy as np

from ....sims.engine.chance import keys_of, stream
from ....sims.errors import plural
from ....sims.players import Player
from ....sims.rook.kernels.hand import WINNING_BID
from ....sims.rook.logs import Log
from ....sims.rook.rules import SEATS, Rook
from ....sims.runner import Runner
from ...studies.findings import RATE, SHARE, Finding, judged, listed
from ...studies.folds import Folds, counted, estimate, over, share, tallied
from ...studies.results import RookBids
from ...tables import frame
from ...wording import percent, points
from .hands import Contracts, Deck, Fared

_TOOK_BANDS = 12


def study(rules: Rook, people: tuple[Player, ...], hands: int, runner: Runner) -> RookBids:
    folds = tallied(partial(_play, rules, people, runner.seed), hands, people, runner)
    dealt, whole = folds["table"].sum(axis=(0, 1)), Fared(rules, folds["seat"].sum(axis=0))
    overall, width = whole.columns(), _band_width(rules)

    def places(name: str, labels: list[dict[str, object]]) -> list[dict[str, object]]:
        fared = [Fared(rules, sums) for sums in folds[name]]
        return [
            {**label, "buys": share(each.cases, dealt), **each.columns()}
            for label, each in zip(labels, fared, strict=True)
        ]

    return RookBids(
        rules=rules,
        players=people,
        seed=runner.seed,
        hands=folds.trials,
        basis=plural(folds.trials, "deal"),
        notes=["Each hand is played as if the game stood level."],
        thrown_in=share(dealt - whole.cases, dealt),
        set=overall["set"],
        winning_bid=overall["winning_bid"],
        findings=listed(
            _on_bids(rules, folds),
            _on_seats(rules, folds),
            _on_hands(rules, folds),
            _on_throw_ins(rules, folds),
            _on_sets(whole),
        ),
        by_bid=frame(
            {"bid": bid, "share": share(fared.cases, whole.cases), **fared.columns()}
            for bid, sums in zip(rules.bids, folds["bid"], strict=True)
            if (fared := Fared(rules, sums)).cases[0]
        ),
        by_seat=frame(places("seat", [{"seat": seat} for seat in range(SEATS)])),
        by_person=frame(places("person", [{"person": n, "player": each.name} for n, each in enumerate(people)])),
        by_hand=frame(
            {
                "rook": bool(rook),
                "longest": int(length),
                "hands": round(held[0]),
                "share": share(held, SEATS * dealt),
                "buys": share(fared.cases, held),
                **fared.columns(),
            }
            for rook, length in np.argwhere(folds["held"][..., 0])
            for held, fared in [(folds["held"][rook, length], Fared(rules, folds["hand"][rook, length]))]
        ),
        throw_ins=frame(
            {
                "rook_in_nest": bool(hidden),
                "longest": int(length),
                **counted(cases),
                "thrown_in": share(folds["thrown"][hidden, length], cases),
            }
            for hidden, length in np.argwhere(folds["table"][..., 0])
            for cases in [folds["table"][hidden, length]]
        ),
        took=frame(
            {
                "at_least": band * width,
                **counted(whole.cases),
                "chance": share(folds["took"][band:].sum(axis=0), whole.cases),
            }
            for band in range(len(folds["took"]))
            if whole.cases[0]
        ),
    )


def _band_width(rules: Rook) -> int:
    return max(rules.points_in_play // _TOOK_BANDS // 5 * 5, 1)


def _play(rules: Rook, people: tuple[Player, ...], seed: int, folds: Folds, trials: range) -> None:
    log, deck = Log(rules, people, keys_of(stream(seed, rules.game, "hands"), trials)), Deck(rules)
    outcome, lengths = log.outcome(np.arange(len(trials))), rules.hand_size + 1
    longest, has_rook = deck.lengths(log.hands).max(axis=0), log.hands & deck.rook != 0
    folds.count("held", (has_rook, 2), (longest, lengths))
    kinds = (log.nest & deck.rook != 0, 2), (longest.max(axis=0), lengths)
    folds.count("table", *kinds)
    folds.count("thrown", *kinds, weights=outcome[WINNING_BID] == 0)
    deals = np.flatnonzero(outcome[WINNING_BID])
    played, width = Contracts(outcome[:, deals]), _band_width(rules)
    played.count(folds, "bid", deals, ((played.bid - rules.bids[0]) // rules.bid_step, len(rules.bids)))
    played.count(folds, "seat", deals, (played.bidder, SEATS))
    played.count(folds, "person", deals, (log.people[played.bidder, deals], SEATS))
    played.count(folds, "hand", deals, (has_rook[played.bidder, deals], 2), (longest[played.bidder, deals], lengths))
    folds.count("took", (played.took // width, rules.points_in_play // width + 1), of=deals)


def _on_bids(rules: Rook, folds: Folds) -> Finding | None:
    sums = folds["bid"]
    if not sums[:, 0, 0].any():
        return None
    usual = int(sums[:, 0, 0].argmax())
    common, higher = Fared(rules, sums[usual]), Fared(rules, sums[usual + 1 :].sum(axis=0))
    rate, above = common.columns()["set"], higher.columns()["set"]
    return Finding(
        "bid",
        f"The commonest contract, {rules.bids[usual]}, is set about {rate.value:.0%} of the time",
        f"It wins {percent(share(common.cases, sums[:, 0].sum(axis=0)))} of auctions, and is set {percent(rate)} of "
        f"the time.{f' Higher ones, taken together, are set {percent(above)}.' * bool(higher.cases[0])}",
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
        kinds, what = (np.s_[0, : usual + 1], np.s_[0, usual + 1 :]), f"a colour of {usual + 1} or more"
    else:
        kinds, what = (np.s_[0, :], np.s_[1, :]), "the Rook"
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
    rate, hidden = share(thrown.sum(axis=0), dealt.sum(axis=0)), share(thrown[1], dealt[1])
    in_nest = "" if isnan(hidden.value) else f", and {percent(hidden)} of those with the Rook in the nest"
    headline = (
        f"About {rate.value:.0%} of deals are thrown in" if rate.high >= 0.01 else "Hardly any deals are thrown in"
    )
    return Finding("thrown-in", headline, f"All four pass in {percent(rate)} of deals{in_nest}.", rate, RATE)


def _on_sets(whole: Fared) -> Finding | None:
    if not whole.cases[0]:
        return None
    found = whole.columns()
    bid, took, margin = points(found["winning_bid"], 1), points(found["took"], 1), points(found["margin"], 1, sign="+")
    return Finding(
        "took",
        f"Bidders take about {found['took'].value:,.0f} points, and are set {found['set'].value:.0%} of the time",
        f"The winning bid averages {bid}. The bidders take {took} points and are set {percent(found['set'])} of the "
        f"time, for a margin of {margin} over the defenders.",
        found["set"],
        RATE,
    )
