"""The review of a record, as people read it."""

from collections.abc import Iterator
from itertools import groupby
from typing import Any

from ...analysis.reviews.results import Review
from ...analysis.reviews.standings import OVER, UNFINISHED
from ...analysis.stats.frames import rows_of
from ...analysis.stats.wording import percent, points
from ...sims.errors import listing, plural
from ...sims.games import game_of
from ..layout.blocks import Block, grid, line, provenance
from ..layout.phrases import has_partners, low_wins

_PARTS = {"par": "Par", "luck": "Luck", "error": "Error", "others": "Others' errors"}
_CAUSES = {"luck": "bad luck", "error": "own mistakes", "others": "others' mistakes"}


def page(review: Review, *, every_hand: bool = False, for_more: str = "use `export`") -> Iterator[Block]:
    """A record of more than one hand shows its hands only if asked, or if one is unfinished."""
    hands = [(key, list(rows)) for key, rows in groupby(rows_of(review.hands), _hand_of)]
    several = len({game for (game, _), _ in hands}) > 1
    yield line(f"{game_of(review.rules).title}: a review of {plural(len(hands), 'hand')}", "bold")
    yield from _games(review)
    yield from (line(note, "yellow") for note in review.notes)
    yield line()
    if any(_is_finished(rows) for _, rows in hands):
        yield from _people(review)
    yield from _losses(review, several)
    if mistakes := rows_of(review.mistakes):
        yield line("The worst mistakes", "bold")
        yield _decisions(mistakes, several, where=True)
    else:
        yield line("No choice was clearly a mistake." if len(review.decisions) else "No choice was judged.", "bold")
    decisions = {key: list(rows) for key, rows in groupby(rows_of(review.decisions), _hand_of)}
    shows_all = every_hand or len(hands) == 1
    for (game, number), rows in hands:
        is_finished = _is_finished(rows)
        if shows_all if is_finished else (game, number) in decisions:
            title = f"{f'Game {game}, hand' if several else 'Hand'} {number}"
            yield from (line(), line(title if is_finished else f"{title}, unfinished", "bold"))
            if not is_finished:
                yield from (_errors(rows), line())
            elif len(hands) > 1:
                yield from (_accounts(review, rows, {}), line())
            if (game, number) in decisions:
                yield _decisions(decisions[game, number], several, where=False)
    if not shows_all:
        yield from (line(), line(f"For every bid and card, {for_more}."))
    yield line()
    aim = "for the points of that hand alone"
    if "win" in set(review.decisions["aim"]):
        aim = "for the chance of winning the game where that was open, and otherwise for the hand's points"
    yield line(
        f"Each choice was valued on up to {plural(review.deals, 'deal')} that fit what its player knew, {aim}.", "dim"
    )
    yield from provenance(review)


def _games(review: Review) -> Iterator[Block]:
    games = [list(sides) for _, sides in groupby(rows_of(review.games), lambda row: row["game"])]
    for sides in games:
        name = f"game {sides[0]['game']}" if len(games) > 1 else "the game"
        if sides[0]["hands"]:
            ranked = sorted(sides, key=lambda side: side["total"], reverse=not low_wins(review.rules))
            totals = "; ".join(f"{side['name']} {side['total']:.10g}" for side in ranked)
            yield line(f"{_outcome(review, sides, name)} Totals: {totals}.")
        elif len(games) > 1:
            yield line(f"No hand of {name} was finished.")


def _outcome(review: Review, sides: list[dict[str, Any]], game: str) -> str:
    first = [side["name"] for side in sides if side["is_first"]]
    who = listing(first, "and")
    is_level = len(first) == len(sides)
    if sides[0]["state"] == OVER:
        return f"{game.capitalize()} was a tie." if is_level else f"{who} {'shared' if first[1:] else 'won'} {game}."
    verb = "share the lead" if first[1:] else "lead" if has_partners(review.rules) else "leads"
    lead = "the scores are level" if is_level else f"{who} {verb}"
    hands = plural(sides[0]["hands"], "hand")
    if sides[0]["state"] == UNFINISHED:
        return f"{game.capitalize()} is unfinished: after {hands}, {lead}."
    whose = "The record" if game == "the game" else game.capitalize()
    return f"{whose} is not a whole game under these rules: over {hands}, {lead}."


def _people(review: Review) -> Iterator[Block]:
    people = rows_of(review.people)
    yield _accounts(review, people, {"Mistakes": [f"{row['mistakes']} of {row['choices']}" for row in people]})
    yield line()
    if low_wins(review.rules):
        yield line("Score = par - luck + error - others' errors, since a low score wins.")
    else:
        yield line(f"{_result(review)} = par + luck - error + others' errors.")
    yield line("Par is what faultless play expects in those seats. Error is what the player's own choices cost.")
    yield line()


def _is_finished(rows: list[dict[str, Any]]) -> bool:
    return rows[0]["score"] is not None


def _errors(rows: list[dict[str, Any]]) -> Block:
    return grid(("Player", "Error so far"), [(row["name"], points(row["error"], 1)) for row in rows], ("Player",))


def _losses(review: Review, several: bool) -> Iterator[Block]:
    if rows := rows_of(review.losses):
        is_over = _are_losers(review, rows)
        first = "Winner" if is_over else "Leader"
        other = "Loser" if is_over else "Player"
        ahead = f"the {first.lower()}" if several else rows[0]["winner"]
        yield line(f"Why each {'finished' if is_over else 'is'} behind {ahead}", "bold")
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
            (*(("Game", first) if several else ()), other, "Behind", *parts, "Mostly"),
            cells,
            (first, other, "Mostly"),
        )
        yield line()
        yield line(
            f"The three add up to the gap. Luck is beside the {first.lower()}'s, and a part below zero helped the "
            f"{other.lower()}."
        )
        yield line()


def _are_losers(review: Review, behind: list[dict[str, Any]]) -> bool:
    """Some rules let a side win from behind."""
    lost = {(row["game"], row["name"]) for row in rows_of(review.games) if row["state"] == OVER and not row["is_first"]}
    return all((row["game"], row["name"]) in lost for row in behind)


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
