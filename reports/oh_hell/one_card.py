"""The exact one-card hand."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ...analysis.oh_hell.results import OneCard
from ...analysis.oh_hell.studies.one_card import MOST_ONES, in_words
from ...analysis.stats.estimates import Estimate
from ...analysis.stats.frames import rows_of
from ...sims.core.rules import expect
from ...sims.oh_hell.cards import NO_TRUMPS
from ...sims.oh_hell.rules import OhHell, ranks_in
from ...sims.oh_hell.seats import is_hooked, last_bidder
from ..layout.charts import Cell, Chapter, Heat, Numbers, Scale
from ..layout.phrases import seat_in_words

if TYPE_CHECKING:
    import pandas as pd

_KEY = {"Bid 1": 1.0, "Bid 0": 0.0, "By turn-up or who bid": 0.5}


def chapter(study: OneCard) -> Chapter:
    rules = study.rules
    assert isinstance(rules, OhHell)
    sizes = sorted(set(study.seats["players"]), key=lambda players: (players != rules.players, players))
    return Chapter(
        "The one-card hand, solved",
        "Every deal is counted, so these figures have no interval. Each seat takes the bid that scores it most, "
        "knowing its card, the turn-up and the earlier bids, and that the earlier seats did the same. A chart's row "
        "joins the positions with as many earlier bids of 1. Where the best bid then depends on the turn-up or on who "
        "bid, the shade is how often it is 1; the table named strategy has every position.",
        [_chart(study, study.chart[study.chart["players"] == players], players) for players in sizes],
        [_table(study, players) for players in sizes],
    )


def _ones(seat: int, ones: int) -> str:
    return f"{ones}+" if ones == MOST_ONES < seat else ("none", "one", "two", "three")[ones]


def _chart(study: OneCard, chart: pd.DataFrame, players: int) -> Heat:
    assert isinstance(study.rules, OhHell)
    ranks = ranks_in(study.rules, players)
    is_open = study.rules.bidding == "in-turn"
    roles = ["side"] if study.trumps == NO_TRUMPS else ["side", "trump"]
    found = {(row["seat"], row["ones"], row["role"], row["rank"]): row["bids_one"] for row in rows_of(chart)}
    rows = sorted(set(zip(chart["seat"], chart["ones"], strict=True)))
    hook = (
        f". After none or one, the hook forces the {last_bidder(study.rules)}'s bid"
        if is_hooked(study.rules, 1)
        else ""
    )
    return Heat(
        topic=f"one-card-{players}",
        subject=f"What to bid with one card and {players} players{hook}",
        down="Seat, and earlier bids of 1" if is_open else "Seat",
        across="Your card" if len(roles) == 1 else "Your card: side suits (left) and trumps (right)",
        rows=[
            seat_in_words(seat, study.rules, players) + (f", {_ones(seat, ones)}" if seat > 0 and is_open else "")
            for seat, ones in rows
        ],
        columns=[*ranks] * len(roles),
        scale=Scale("Bids one"),
        cells=[
            [
                Cell(Estimate(*[found[key]] * 3)) if (key := (*row, role, rank)) in found else Cell()
                for role in roles
                for rank in ranks
            ]
            for row in rows
        ],
        key=_KEY,
        divide=len(ranks) * (len(roles) - 1),
    )


def _table(study: OneCard, players: int) -> Numbers:
    rules = expect(OhHell, study.rules)
    is_forced = is_hooked(rules, 1)
    rows = [
        (
            seat_in_words(row["seat"], study.rules, players),
            _ones(row["seat"], row["ones"]),
            f"{row['chance']:.1%}",
            in_words(row, study.trumps != NO_TRUMPS, ranks_in(rules, players)[0])
            + (" (forced by the hook)" if is_forced and row["seat"] == players - 1 and row["ones"] < 2 else ""),
        )
        for row in rows_of(study.thresholds[study.thresholds["players"] == players])
    ]
    return Numbers(("Seat", "Earlier bids of 1", "Comes up", "Usually bid 1 with"), rows, f"{players} players")
