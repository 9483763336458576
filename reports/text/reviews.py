"""The review of a record, as people read it."""

from collections.abc import Iterator
from itertools import groupby
from typing import Any

from ...analysis.reviews.results import Review
from ...analysis.stats.frames import rows_of
from ...analysis.stats.wording import percent, points
from ...sims.errors import plural
from ...sims.games import game_of
from ..layout.blocks import Block, grid, line, provenance
from ..layout.phrases import has_partners, low_wins

_PARTS = {"par": "Par", "luck": "Luck", "error": "Error", "others": "Others' errors"}
_CAUSES = {"luck": "bad luck", "error": "own mistakes", "others": "others' mistakes"}


def page(review: Review, *, every_hand: bool = False, for_more: str = "use `export`") -> Iterator[Block]:
    """A record of more than one hand shows its hands only if asked."""
    hands = [(key, list(rows)) for key, rows in groupby(rows_of(review.hands), _hand_of)]
    yield line(f"{game_of(review.rules).title}: a review of {plural(len(hands), 'hand')}", "bold")
    yield from (line(note, "yellow") for note in review.notes)
    yield line()
    people = rows_of(review.people)
    yield _accounts(review, people, {"Mistakes": [f"{row['mistakes']} of {row['choices']}" for row in people]})
    yield line()
    if low_wins(review.rules):
        yield line("Score = par - luck + error - others' errors, since a low score wins.")
    else:
        yield line(f"{_result(review)} = par + luck - error + others' errors.")
    yield line("Par is what faultless play expects in those seats. Error is what the player's own choices cost.")
    yield line()
    several = len({game for (game, _), _ in hands}) > 1
    yield from _losses(review, several)
    if mistakes := rows_of(review.mistakes):
        yield line("The worst mistakes", "bold")
        yield _decisions(mistakes, several, where=True)
    else:
        yield line("No choice was clearly a mistake.", "bold")
    if every_hand or len(hands) == 1:
        decisions = {key: list(rows) for key, rows in groupby(rows_of(review.decisions), _hand_of)}
        for (game, number), rows in hands:
            yield from (line(), line(f"{f'Game {game}, hand' if several else 'Hand'} {number}", "bold"))
            if len(hands) > 1:
                yield from (_accounts(review, rows, {}), line())
            if (game, number) in decisions:
                yield _decisions(decisions[game, number], several, where=False)
    else:
        yield from (line(), line(f"For every bid and card, {for_more}."))
    yield line()
    aim = "for the points of that hand alone"
    if "win" in set(review.decisions["aim"]):
        aim = "for the chance of winning the game where that was open, and otherwise for the hand's points"
    yield line(
        f"Each choice was valued on up to {plural(review.deals, 'deal')} that fit what its player knew, {aim}.", "dim"
    )
    yield from provenance(review)


def _losses(review: Review, several: bool) -> Iterator[Block]:
    if rows := rows_of(review.losses):
        yield line(f"Why each finished behind {'the winner' if several else rows[0]['winner']}", "bold")
        cells = [
            (
                *((row["game"], row["winner"]) if several else ()),
                row["name"],
                f"{row['behind']:.10g}",
                *(points(row[part], 1) for part in _CAUSES),
                _CAUSES.get(row["cause"], "too close to call"),
            )
            for row in rows
        ]
        parts = (f"By {cause}" for cause in _CAUSES.values())
        yield grid(
            (*(("Game", "Winner") if several else ()), "Loser", "Behind", *parts, "Mostly"),
            cells,
            ("Winner", "Loser", "Mostly"),
        )
        yield line()
        yield line("The three add up to the gap. Luck is beside the winner's, and a part below zero helped the loser.")
        yield line()


def _hand_of(row: dict[str, Any]) -> tuple[int, int]:
    return row["game"], row["hand"]


def _result(review: Review) -> str:
    return "Margin" if has_partners(review.rules) else "Score"


def _accounts(review: Review, rows: list[dict[str, Any]], more: dict[str, list[str]]) -> Block:
    cells = [
        (
            row["name"],
            f"{row['result']:.10g}",
            *(points(row[part], 1, sign="+" if part in ("luck", "others") else "") for part in _PARTS),
            *(column[place] for column in more.values()),
        )
        for place, row in enumerate(rows)
    ]
    return grid(("Player", _result(review), *_PARTS.values(), *more), cells, ("Player",))


def _decisions(rows: list[dict[str, Any]], several: bool, *, where: bool) -> Block:
    to_win = any(row["aim"] == "win" for row in rows)
    costs = ("Chance lost", "Points lost") if to_win else ("Cost",)
    headings = (("Hand",) if where else ()) + ("Player", "Turn", "Chose", "Best", *costs, "After", "Trumps", "Holding")
    cells = [
        (
            *([f"{row['game']}.{row['hand']}" if several else row["hand"]] if where else []),
            row["name"],
            f"trick {row['trick']}" if row["kind"] == "card" else row["kind"],
            row["made"],
            "forced" if row["forced"] else row["best"] if _is_worse(row) else "same",
            *([percent(row["win_cost"]) if _is_worse(row) else ""] if to_win else []),
            points(row["cost"], 1) if _is_worse(row) else "",
            " ".join(map(str, row["on_table"] if row["trick"] else row["bids"])) or "-",
            row["trump"] or "-",
            " ".join(row["held"]),
        )
        for row in rows
    ]
    return grid(headings, cells, [each for each in headings if each not in costs])


def _is_worse(row: dict[str, Any]) -> bool:
    return bool(row["win_cost" if row["aim"] == "win" else "cost"].value > 0)
