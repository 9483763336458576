"""The exact one-card hand as tables: what each seat expects, a chart of what to bid, and the whole strategy."""

from collections.abc import Iterator
from itertools import groupby
from typing import Any

import numpy as np

from ....sims.errors import listing
from ....sims.oh_hell.rules import OhHell, ranks_in
from ...stats.frames import to_frame
from ...studies.findings import Finding, listed
from ..results import OneCard
from .one_card_solver import Bids, Solver

MOST_ONES = 3  # the chart's last row for a seat is for this many earlier bids of one, or more
_NAMES = {"T": "10", "J": "jack", "Q": "queen", "K": "king", "A": "ace"}


def study(rules: OhHell, tables: list[OhHell], trumps: str) -> OneCard:
    solvers = {each.players: Solver(each, trumps) for each in tables}
    rows = {
        name: [{"players": players, **row} for players, solver in solvers.items() for row in make(solver)]
        for name, make in {"seats": _seats, "chart": _chart, "strategy": _strategy}.items()
    }
    thresholds = [
        _threshold(dict(zip(("players", "seat", "ones"), key, strict=True)), list(cells))
        for key, cells in groupby(rows["chart"], lambda row: (row["players"], row["seat"], row["ones"]))
    ]
    notes = []
    if unsettled := [row for row in rows["seats"] if row["regret"] > 0]:
        notes.append(
            f"With {listing(sorted({row['players'] for row in unsettled}), 'and')} players, where a bid can win the "
            "lead, no fixed bids were found that are best for all seats at once. With those shown, no seat could "
            f"gain more than {max(row['regret'] for row in unsettled):.3f} points by changing."
        )
    return OneCard(
        rules=rules,
        players=(),
        seed=None,
        basis="every deal, counted exactly",
        notes=notes,
        trumps=trumps,
        findings=listed(*_findings(rules, rows["seats"], thresholds)),
        thresholds=to_frame(thresholds),
        seats=to_frame(rows["seats"]),
        chart=to_frame(rows["chart"]),
        strategy=to_frame(rows["strategy"]),
    )


def _seats(solver: Solver) -> Iterator[dict[str, Any]]:
    scores = solver.mean_multiple * np.array(solver.rules.scores(1))
    for seat in range(solver.rules.players):
        sums = dict.fromkeys(("score", "made", "bids_one", "regret"), 0.0)
        for chance, wins, one, regret in (choice for bids, choice in solver.choices.items() if len(bids) == seat):
            won = np.where(one, wins[1], wins[0])
            bid = one.astype(int)
            values: tuple[Any, ...] = (
                won * scores[bid, 1] + (1 - won) * scores[bid, 0],
                np.where(one, won, 1 - won),
                one,
                regret,
            )
            for name, value in zip(sums, values, strict=True):
                sums[name] += float((chance * value).sum())
        yield {"seat": seat, **sums}


def _chart(solver: Solver) -> Iterator[dict[str, Any]]:
    def place(bids: Bids) -> tuple[int, int]:
        return len(bids), min(sum(bids), MOST_ONES)

    for (seat, ones), alike in groupby(sorted(solver.choices, key=place), place):
        choices = [solver.choices[bids] for bids in alike]
        chances = np.array([each.chance for each in choices])
        # A card that such bidders must hold themselves is shown too, weighted as the positions are without it.
        weights = np.where(chances.any(axis=(0, 1)), chances, chances.sum(axis=2, keepdims=True) * solver.is_dealt)
        ones_and_wins = [[each.bids_one for each in choices], [each.wins[1] for each in choices]]
        one, wins = (weights * ones_and_wins).sum(axis=(1, 2))
        whole = weights.sum(axis=(0, 1))
        for card in np.flatnonzero(whole):
            role, rank = solver.cards[card]
            shares = {
                "chance": chances[..., card].sum(),
                "bids_one": one[card] / whole[card],
                "wins": wins[card] / whole[card],
            }
            yield {"seat": seat, "ones": ones, "role": role, "rank": rank, **shares}


def _strategy(solver: Solver) -> Iterator[dict[str, Any]]:
    for bids in sorted(solver.choices, key=lambda bids: (len(bids), bids)):
        choice = solver.choices[bids]
        heard = bids if solver.rules.bidding == "in-turn" else ()
        for turn_up, chances, ones in zip(solver.turn_ups, choice.chance, choice.bids_one, strict=True):
            held = [card for card, one in zip(solver.cards, ones, strict=True) if one and card != ("trump", turn_up)]
            yield {
                "seat": len(bids),
                "earlier_bids": " ".join(map(str, heard)),
                "turn_up": turn_up,
                "chance": float(chances.sum()),
                **{f"{role}s": " ".join(rank for kind, rank in held if kind == role) for role in ("trump", "side")},
            }


def _threshold(keys: dict[str, int], cells: list[dict[str, Any]]) -> dict[str, Any]:
    """The lowest card of each role from which a bid of one is usually best."""
    found = {
        f"lowest_{role}": next((each["rank"] for each in cells if each["role"] == role and each["bids_one"] > 0.5), "")
        for role in ("trump", "side")
    }
    return {**keys, "chance": sum(cell["chance"] for cell in cells), **found}


def in_words(row: dict[str, Any], has_trumps: bool, lowest: str) -> str:
    """The cards with which a row of the thresholds bids one."""
    parts = [
        f"any {noun}" if rank == lowest else f"a {noun} from the {_NAMES.get(rank, rank)} up" if rank != "A" else ace
        for rank, noun, ace in (
            (row["lowest_trump"], "trump", "the ace of trumps"),
            (row["lowest_side"], "side card" if has_trumps else "card", "a side ace" if has_trumps else "an ace"),
        )
        if rank
    ]
    return "any card" if row["lowest_side"] == row["lowest_trump"] == lowest else " or ".join(parts) or "no card"


def _findings(rules: OhHell, seats: list[dict[str, Any]], thresholds: list[dict[str, Any]]) -> Iterator[Finding]:
    has_trumps = any(row["lowest_trump"] for row in thresholds)
    first = {
        row["players"]: in_words(row, has_trumps, ranks_in(rules, row["players"])[0])
        for row in thresholds
        if row["seat"] == 0
    }
    for players, cards in first.items():
        scores = [f"{row['score']:.2f}" for row in seats if row["players"] == players]
        yield Finding(
            f"one-card-{players}",
            f"With {players} players, the first bidder {'bids 0' if cards == 'no card' else f'bids 1 with {cards}'}",
            f"In bidding order, the seats expect {listing(scores, 'and')} points.",
        )
