"""Oh Hell's studies of bids and of trumps."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ...analysis.oh_hell.results import OhHellBids, OhHellTrumps
from ...sims.core.rules import expect
from ...sims.errors import plural
from ...sims.oh_hell.rules import OhHell, ranks_in
from ...sims.oh_hell.seats import last_bidder
from ..layout.charts import Chapter, Chart, Curves, Dots, Scale, cells, heat, shares
from ..layout.phrases import seat_in_words

if TYPE_CHECKING:
    import pandas as pd

_MADE = Scale("Bids made", True)
_CARDS = "Cards in each hand"


def bids(study: OhHellBids) -> Chapter:
    sizes = list(study.by_cards["cards"])
    seats = study.by_seat["seat"]
    by_bid = study.by_bid[study.by_bid["cases"] > 0]
    largest = _largest(study.bids_and_tricks)
    totals = [f"{each:+d}".replace("+0", "0") for each in study.by_total["bids_over_tricks"]]
    endings = {"Made": "made", "Took more": "took_more", "Took fewer": "took_fewer"}
    charts: list[Chart] = [
        Curves(
            topic="hand-size",
            subject="Bids made, by the size of the hand",
            across=_CARDS,
            places=sizes,
            panels=[(_MADE, {"": cells(study.by_cards, "made")})],
        ),
        heat(
            study.by_table_and_cards,
            ("players", "cards"),
            "made",
            topic="table-size",
            subject="Bids made, by the size of the table and of the hand",
            down="Players",
            across=_CARDS,
            scale=_MADE,
        ),
        Dots(
            topic="seat",
            subject="Each seat in bidding order, over all the hands of the schedule",
            heading="Seat",
            labels=[seat_in_words(seat, study.rules) for seat in seats],
            panels=[(_MADE, cells(study.by_seat, "made")), (Scale("Points a hand"), cells(study.by_seat, "score"))],
        ),
        Curves(
            topic="bid",
            subject="How often each bid is made, and how often it is chosen",
            across="Bid",
            places=list(by_bid["bid"]),
            panels=[
                (_MADE, {"": cells(by_bid, "made")}),
                (Scale("Share of all bids", True), {"": shares(by_bid, "share")}),
            ],
        ),
        heat(
            largest,
            ("bid", "tricks"),
            "chance",
            topic="tricks",
            subject=f"Tricks taken after each bid, with {plural(sizes[-1], 'card')}",
            down="Bid",
            across="Tricks taken",
            scale=Scale("The chance of so many tricks", True),
        ),
        Curves(
            topic="total",
            subject="How bids end, by what they all add up to",
            across="All the bids, less the tricks",
            places=[f"≤{totals[0]}", *totals[1:-1], f"≥{totals[-1]}"],
            panels=[
                (Scale("Share of bids", True), {name: cells(study.by_total, key) for name, key in endings.items()})
            ],
        ),
    ]
    if len(study.hook):
        bidder = last_bidder(expect(OhHell, study.rules))
        made = {"With the hook": cells(study.hook, "made_hooked"), "Without": cells(study.hook, "made_free")}
        charts.append(
            Curves(
                topic="hook",
                subject=f"The {bidder} on the same deals, with the hook and without",
                across=_CARDS,
                places=sizes,
                panels=[
                    (Scale(f"{bidder.capitalize()}'s bids made", True), made),
                    (Scale("Points it costs", reference=0), {"": cells(study.hook, "cost")}),
                ],
            )
        )
    if len(set(study.by_person["player"])) > 1:
        people = study.by_person
        charts.append(
            Dots(
                topic="players",
                subject="Each player at the table, in every seat",
                heading="Player",
                labels=list(people["player"]),
                panels=[(_MADE, cells(people, "made")), (Scale("Points a hand"), cells(people, "score"))],
            )
        )
    return Chapter(
        "Bid success",
        "Every hand of the schedule is dealt equally often, with the dealer drawn by lot. Other table "
        "sizes get a sixth as many deals. The hook's cost comes from playing each deal twice, with it and without; the "
        "players know which, and bid accordingly.",
        charts,
    )


def trumps(study: OhHellTrumps) -> Chapter:
    wins, lengths, worth = map(_largest, (study.card_wins, study.trump_length, study.worth))
    size = plural(wins["cards"].max(), "card")
    ranks = [rank.replace("T", "10") for rank in ranks_in(expect(OhHell, study.rules))]
    both = study.no_trumps
    roles = {"A trump": "trump", "A side card": "side", "No trumps": "no trumps"}
    charts: list[Chart] = [
        Curves(
            topic="cards",
            subject=f"Each card's chance of winning a trick, with {size}",
            across="Rank",
            places=ranks,
            panels=[
                (
                    Scale("Wins a trick", True),
                    {name: cells(wins[wins["role"] == role], "wins") for name, role in roles.items()},
                )
            ],
        ),
        Curves(
            topic="trump-length",
            subject=f"Results by the trumps held, with {size}",
            across="Trumps in the hand",
            places=list(lengths["trumps"]),
            panels=[(Scale("Tricks taken"), {"": cells(lengths, "tricks")}), (_MADE, {"": cells(lengths, "made")})],
        ),
        Dots(
            topic="worth",
            subject=f"What each thing adds to a hand of {size}, the rest being equal",
            heading="In the hand",
            labels=list(worth["feature"]),
            panels=[
                (Scale("Tricks", reference=0), cells(worth, "tricks")),
                (Scale("Points", reference=0), cells(worth, "score")),
            ],
        ),
        Curves(
            topic="no-trumps",
            subject="Bids made on the same deals, with trumps and without",
            across=_CARDS,
            places=list(both["cards"]),
            panels=[(_MADE, {"With trumps": cells(both, "made_with"), "Without": cells(both, "made_without")})],
        ),
    ]
    if len(study.turn_up):
        queen = Scale("The queen of trumps wins a trick", True), {"": cells(study.turn_up, "queen_wins")}
        charts.insert(
            -1,
            Curves(
                topic="turn-up",
                subject="Results by the card turned up, over all the hands of the schedule",
                across="Rank of the turn-up",
                places=ranks,
                panels=[queen, (_MADE, {"": cells(study.turn_up, "made")})],
            ),
        )
    return Chapter(
        "Trump effects",
        "Each deal is played twice, with trumps and without. A card's chance is how often it did win a trick, with its "
        "holder playing to a bid, and so sometimes trying to lose. What a thing adds is its weight in a least-squares "
        "fit over all the things listed. It describes the hands that hold it, not the effect of swapping a card.",
        charts,
    )


def _largest(frame: pd.DataFrame) -> pd.DataFrame:
    return frame.query("cards == cards.max()")
