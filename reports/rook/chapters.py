"""Rook's studies of bids and of trumps."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from ...analysis.rook.results import RookBids, RookTrumps
from ...analysis.stats.folds import THIN
from ...sims.rook.rules import SEATS, Rook
from ..layout.charts import Cell, Chapter, Chart, Curves, Dots, Scale, cells, cells_at, shares
from ..layout.phrases import seat_in_words

if TYPE_CHECKING:
    import pandas as pd

_SET = Scale("Bidders set", True)
_TOOK = Scale("Points the bidders take")


def bids(study: RookBids) -> Chapter:
    return Chapter(
        "Bid success",
        "Single hands are dealt with the dealer drawn by lot, and bid as if the game stood level. Players who are far "
        "behind bid more boldly, so whole games have more sets. The rates describe the contracts that these players "
        "chose to bid: a high bid comes with a good hand. The margin is the bidders' score less the defenders'.",
        list(_bid_charts(study)),
    )


def _split(frame: pd.DataFrame, key: str, names: dict[bool, str], column: str) -> dict[str, list[Cell]]:
    """A series for each side of a yes-or-no column, over the lengths of the longest colour."""
    lengths = sorted(set(frame["longest"]))
    kinds = [kind for kind in names if kind in set(frame[key])]
    return {
        names[kind] * (len(kinds) > 1): cells_at(frame[frame[key] == kind], column, "longest", lengths)
        for kind in kinds
    }


def _bid_charts(study: RookBids) -> Iterator[Chart]:
    assert isinstance(study.rules, Rook)
    if len(study.by_bid):
        yield Curves(
            topic="bid",
            subject="How often each winning bid is set, and how often it comes up",
            across="Winning bid",
            places=list(study.by_bid["bid"]),
            panels=[
                (_SET, {"": cells(study.by_bid, "set")}),
                (Scale("Share of contracts", True), {"": shares(study.by_bid, "share")}),
            ],
        )
    yield _places(
        "seat",
        "Each seat in bidding order",
        "Seat",
        [seat_in_words(seat, study.rules) for seat in range(SEATS)],
        study.by_seat,
    )
    if len(set(study.by_person["player"])) > 1:
        yield _places(
            "players",
            "Each player at the table, in every seat",
            "Player",
            list(study.by_person["player"]),
            study.by_person,
        )
    hands = study.by_hand
    rook = {True: "With the Rook", False: "Without"}
    yield Curves(
        topic="hand",
        subject="Results by the hand that was dealt, before the nest",
        across="Cards in its longest colour",
        places=sorted(set(hands["longest"])),
        panels=[
            (_SET, _split(hands, "rook", rook, "set")),
            (Scale("Wins the auction", True), _split(hands.assign(thin=hands["hands"] < THIN), "rook", rook, "buys")),
        ],
    )
    if study.rules.all_pass == "throw-in":
        where = {False: "Rook in a hand", True: "Rook in the nest"}
        yield Curves(
            topic="thrown-in",
            subject="Deals on which all four pass",
            across="The longest colour in any hand",
            places=sorted(set(study.throw_ins["longest"])),
            panels=[(Scale("Thrown in", True), _split(study.throw_ins, "rook_in_nest", where, "thrown_in"))],
        )
    if len(study.took):
        yield Curves(
            topic="took",
            subject="How many points the bidders take",
            across="At least so many points",
            places=list(study.took["at_least"]),
            panels=[(Scale("Share of contracts", True), {"": cells(study.took, "chance")})],
        )


def _places(topic: str, subject: str, heading: str, labels: list[str], frame: pd.DataFrame) -> Dots:
    panels = [(Scale("Wins the auction", True), shares(frame, "buys")), (_SET, cells(frame, "set"))]
    return Dots(topic=topic, subject=subject, heading=heading, labels=labels, panels=panels)


def trumps(study: RookTrumps) -> Chapter:
    return Chapter(
        "Trump effects",
        "What a card adds is its weight in a least-squares fit to the points that bidders took. The nest's worth comes "
        "from playing each contract again with the nest put back as it came, counters and all, and the longest colour "
        "as trumps. Where the bidder's longest colour is not its strongest (4, 3, 2 and 1 for the top cards), the "
        "contract is played with each as trumps and the heuristic player's discards.",
        list(_trump_charts(study)) if len(study.trump_length) else [],
    )


def _trump_charts(study: RookTrumps) -> Iterator[Chart]:
    lengths = study.trump_length
    rook = study.rook
    nest = study.nest
    colours = study.colours
    yield Curves(
        topic="trump-length",
        subject="Results by the bidder's trumps after the exchange",
        across="Trumps, with any card that is always one",
        places=list(lengths["trumps"]),
        panels=[(_TOOK, {"": cells(lengths, "took")}), (_SET, {"": cells(lengths, "set")})],
    )
    yield Dots(
        topic="worth",
        subject="What each thing adds to the bidder's hand, the rest being equal",
        heading="In the hand",
        labels=list(study.worth["feature"]),
        panels=[(Scale("Points more for the bidders", reference=0), cells(study.worth, "points"))],
    )
    if len(rook):
        yield Dots(
            topic="rook",
            subject="Contracts, by who holds the Rook",
            heading="Held by",
            labels=list(rook["holder"]),
            panels=[(_SET, cells(rook, "set")), (_TOOK, cells(rook, "took"))],
        )
    if len(nest):
        yield Dots(
            topic="nest",
            subject="Using the nest against putting it back as it came, by what it held for the longest colour",
            heading="Found",
            labels=list(nest["found"]),
            panels=[
                (Scale("Points that it adds", reference=0), cells(nest, "gain")),
                (Scale("How often", True), shares(nest, "share")),
            ],
        )
    if len(colours):
        yield Dots(
            topic="colours",
            subject="The longest colour as trumps against the strongest, on the same deals",
            heading="Longer by",
            labels=[("1 card", "2 cards", "3 or more")[each - 1] for each in colours["longer_by"]],
            panels=[(Scale("Margin gained by naming the longest", reference=0), cells(colours, "gain"))],
        )
