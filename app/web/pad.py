"""The score pad's routes: an evening as the page shows it, its sheet, and each side's chance of winning."""

import csv
import io
from typing import Any

from ...analysis.stats.wording import percent
from ...sims.errors import InputError, plural
from ...sims.games import game_of
from ...sims.inputs import typed
from ...sims.running.runner import Progress, Runner
from ...sims.storage.text import as_cell
from .boards import board, scores_in_words
from .evenings import Evening, Game, read_answers
from .fields import Field
from .forms import label
from .names import of_sides, read_names, verdict
from .requests import Request, Work, quick_player, read
from .standings import STANDINGS, joined, standings_of
from .steps import Scene

_EVENING = "names", "dealer", "games"


def pad(request: object) -> Request:
    rules, given = read(request, *_EVENING, "add", "correct", "sheet")
    dealer = typed.whole_number(given.get("dealer", 0), "the first dealer", 0, rules.players - 1)
    evening = Evening(rules, read_names(rules, given.get("names")), dealer, given.get("games", []))
    if typed.switch(given.get("sheet", False), "sheet"):
        return {"sheet": _sheet(evening)}
    if "correct" in given:
        return _correction(evening, given["correct"])
    if "add" in given:
        evening.add(typed.plain_text(given["add"], "an answer"))
    games = [*evening.games()]
    return {
        "games": evening.stored,
        "names": evening.names,
        "label": label(rules),
        "room": evening.pad.most_choices(rules),
        "sides": of_sides(rules, evening.names),
        "history": [_history(evening, game, is_last=game is games[-1]) for game in games],
        **_present(evening, games[-1], len(games)),
    }


def chances(request: object) -> Work:
    rules, given = read(request, *STANDINGS, "table")
    card = joined(rules, given)
    player = game_of(rules).roster.player(quick_player(rules, given.get("table", "club")))

    def work(threads: int | None, progress: Progress) -> Request:
        from ...analysis.contests.chances import games_for_chances, win_chances

        runner = Runner.checked(0, threads, None)
        games = games_for_chances(card)
        found = win_chances(card, player, games, runner)
        basis = f"Chances of winning are from {games:,} games played on from here by {player.name}."
        return {
            "chances": [{**each._asdict(), "text": percent(each, 0)} for each in found],
            "note": f"{basis} Seed {runner.seed}. ± is a 95% interval.",
            "rules": rules.to_dict(),
        }

    return work


def _present(evening: Evening, game: Game, number: int) -> Request:
    """The hand that is being entered, or else the end of the game."""
    rules = evening.rules
    card = game.card
    names = [evening.names[person] for person in card.seating]
    scene = Scene(rules, 0, None, names)
    last = scores_in_words(of_sides(rules, evening.names), game.lines[-1].hand.scores) if game.lines else ""
    shown: Request = {"sentence": last and f"Last hand: {last}.", "wanted": None, "hand": None}
    if game.waiting and game.waiting.wanted:
        answers = game.waiting.answers
        scene.turn = game.waiting.wanted.seat
        known = {each.key: answers[each.key] for each in game.waiting.fields[:-1]}
        scene.said = evening.pad.said(rules, known)
        place = f"Game {number}, hand" if number > 1 else "Hand"
        scene.facts = [f"{place} {len(game.lines) + 1}.", *evening.pad.facts(rules, card.round, known)]
        shown["wanted"] = _field(game.waiting.wanted)
        shown["hand"] = {
            "place": [number - 1, len(game.lines)],
            "seating": card.seating,
            "names": names,
            "bids": evening.pad.bids(rules, known),
            **standings_of(card),
        }
    else:
        shown["sentence"] = verdict(rules, evening.names, card.totals, card.winners)
    totals = [card.totals[side] for side in card.sides_by_seat]
    return shown | {"board": board(scene, names, totals, card.seating.index(0))}


def _field(field: Field) -> Request:
    choices = [
        {"value": value, "label": label, "is_open": value in field.open} for value, label in field.choices.items()
    ]
    return {"key": field.key, "label": field.label, "prompt": field.prompt, "choices": choices}


def _history(evening: Evening, game: Game, *, is_last: bool) -> Request:
    rules = evening.rules
    sides = len(game.card.totals)
    rows = []
    for (round_, seating, answers, scores), filled, totals in game.lines:
        said = {seating[seat] % sides: text for seat, text in evening.pad.said(rules, answers).items()}
        cells = [{"said": said.get(side, ""), "score": scores[side], "total": totals[side]} for side in range(sides)]
        rows.append({"cards": round_ and round_.cards, "cells": cells, "problem": filled.problem})
    ending = "" if is_last else "As it now stands, nobody won it."
    if game.card.winners:
        ending = verdict(rules, evening.names, game.card.totals, game.card.winners)
    left_over = f"The {plural(game.uncounted, 'hand')} entered after this point will count only if the game goes on."
    return {"rows": rows, "verdict": ending, "note": left_over if game.uncounted else ""}


def _correction(evening: Evening, given: object) -> Request:
    """A hand's fields under some new answers. Nothing is changed: the browser keeps them once they are right."""
    asked = typed.keyed(given, ("game", "hand", "answers"), "key of a correction")
    game, hand = (typed.whole_number(asked.get(key), f"the {key}") for key in ("game", "hand"))
    answers = read_answers(asked["answers"]) if asked.get("answers") else None
    filled = evening.corrected(game, hand, answers)
    problem = filled.problem or (filled.wanted.prompt if filled.wanted else "")
    return {"fields": [*map(_field, filled.fields)], "answers": filled.answers, "problem": problem}


def _sheet(evening: Evening) -> str:
    rows: list[dict[str, Any]] = [
        {"game": game_number, "hand": hand_number, **row}
        for game_number, game in enumerate(evening.games(), 1)
        for hand_number, line in enumerate(game.lines, 1)
        for row in evening.pad.sheet_rows(evening.rules, evening.names, line.hand)
    ]
    if not rows:
        raise InputError("No hand is on the pad yet, so there is no sheet to save.")
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    for cells in (rows[0], *(row.values() for row in rows)):
        writer.writerow(f"{cell:z.10g}" if isinstance(cell, float) else as_cell(cell) for cell in cells)
    return text.getvalue()
