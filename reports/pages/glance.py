"""Advice or a comparison at a glance, for a small screen: one sentence, and a bar for each choice."""

from functools import partial
from typing import Any

from ...analysis.results import Advice
from ...analysis.stats.estimates import Estimate
from ...analysis.stats.frames import rows_of
from ...analysis.stats.wording import percent, points
from ...analysis.studies.results import VariantComparison
from ...sims.errors import plural
from ..chapters.contents import source_of
from ..games import Choice, report_of
from ..layout.blocks import chance_in, remarks, too_close
from ..layout.phrases import has_partners, score_heading, source


def glance(result: Advice | VariantComparison) -> dict[str, Any]:
    if isinstance(result, VariantComparison):
        rows = rows_of(result.variants)
        return {
            "sentence": result.verdict,
            "reasons": [],
            "measure": "Games won by the stronger player",
            "bars": [
                _bar(row["name"], row["skill"], percent(row["skill"]), row["name"] == result.best) for row in rows
            ],
            "notes": [*result.notes, f"{source_of(result)} ± is a 95% interval."],
        }
    game = report_of(result.rules)
    sentence, choices = game.at_a_glance(result)
    is_margin = has_partners(result.rules)
    measure = "Your side's points less theirs" if is_margin else score_heading(result.rules)
    return {
        "sentence": sentence,
        "keys": game.keys(result),
        "reasons": remarks(result, partial(game.in_words, result)),
        "measure": "Chance of winning the game" if result.aim == "win" else measure,
        "bars": [_choice(each, result.aim, is_margin) for each in choices],
        "notes": [
            *map(str, too_close(game.rivals(result))),
            f"From {plural(result.deals, 'deal')}. {source(result)} ± is a 95% interval.",
        ],
    }


def _choice(choice: Choice, aim: str, is_margin: bool) -> dict[str, Any]:
    text = percent(choice.worth) if aim == "win" else points(choice.worth, 1, sign="+" if is_margin else "")
    made = f"made {chance_in(choice.row, 'make', 0)}" if choice.make else ""
    return _bar(choice.label, choice.worth, text, choice.is_best, made)


def _bar(label: object, estimate: Estimate, text: str, is_best: bool, detail: str = "") -> dict[str, Any]:
    return {"label": str(label), **estimate._asdict(), "text": text, "detail": detail, "best": is_best}
