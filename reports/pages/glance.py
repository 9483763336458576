"""Advice or a comparison at a glance, for a small screen: one sentence, and a bar for each choice."""

from typing import Any

from ...analysis.results import Advice, CardAdvice
from ...analysis.rook.results import NestAdvice, RookAdvice
from ...analysis.stats.estimates import Estimate
from ...analysis.stats.frames import rows_of
from ...analysis.stats.wording import percent, points
from ...analysis.studies.results import VariantComparison
from ...sims.errors import plural
from ...sims.rook.rules import Rook
from ..chapters.contents import source_of
from ..layout.blocks import too_close
from ..layout.choices import Choice, choices_of, order_of
from ..layout.phrases import source
from ..oh_hell.text import score_heading
from ..rook import text as rook

_MOST_CALLS = 13


def glance(result: Advice | VariantComparison) -> dict[str, Any]:
    if isinstance(result, VariantComparison):
        rows = rows_of(result.variants)
        return {
            "sentence": result.verdict,
            "measure": "Games won by the stronger player",
            "bars": [
                _bar(row["name"], row["skill"], percent(row["skill"]), row["name"] == result.best) for row in rows
            ],
            "notes": [*result.notes, f"{source_of(result)} ± is a 95% interval."],
        }
    is_rook, choices = isinstance(result.rules, Rook), choices_of(result)
    measure = "Your side's points less theirs" if is_rook else score_heading(result)
    if isinstance(result, RookAdvice):
        choices = [each for place, each in enumerate(choices) if place < _MOST_CALLS or each.is_best]
    return {
        "sentence": _sentence(result, next(each for each in choices if each.is_best)),
        "measure": "Chance of winning the game" if result.aim == "win" else measure,
        "bars": [_choice(each, result.aim, is_rook) for each in choices],
        "notes": [
            *map(str, too_close(getattr(result, "too_close", []))),
            *(warning.replace("--table", "the setting for the others") for warning in result.warnings),
            f"From {plural(result.deals, 'deal')}. {source(result)} ± is a 95% interval.",
        ],
    }


def _sentence(advice: Advice, best: Choice) -> str:
    if isinstance(advice, RookAdvice):
        return " ".join(str(line) for line in rook.verdict(advice))
    assert best.make
    made = "you then make it" if isinstance(advice, NestAdvice) else "it is made"
    if isinstance(advice, CardAdvice):
        made = f"{'their' if (advice.bidder - advice.seat) % 2 else 'your'} bid is then made"
    return f"{order_of(advice)}: {made} {percent(best.make, 0)} of the time."


def _choice(choice: Choice, aim: str, is_rook: bool) -> dict[str, Any]:
    text = percent(choice.worth) if aim == "win" else points(choice.worth, 1, sign="+" * is_rook)
    return _bar(
        choice.label, choice.worth, text, choice.is_best, f"made {percent(choice.make, 0)}" if choice.make else ""
    )


def _bar(label: object, estimate: Estimate, text: str, is_best: bool, detail: str = "") -> dict[str, Any]:
    return {"label": str(label), **estimate._asdict(), "text": text, "detail": detail, "best": is_best}
