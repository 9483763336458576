"""Advice or a comparison at a glance, for a small screen: one sentence, and a bar for each choice."""

from typing import Any

from ..analysis.estimates import Estimate
from ..analysis.oh_hell.results import OhHellAdvice
from ..analysis.results import Advice, CardAdvice, rows_of
from ..analysis.rook.results import NestAdvice, RookAdvice
from ..analysis.studies.results import VariantComparison
from ..analysis.wording import percent, points
from ..sims.errors import plural
from ..sims.rook.rules import Rook
from . import rook
from .contents import source_of
from .layout import source, too_close
from .oh_hell import score_heading

_MOST_BIDS = 12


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
    is_rook, choices = isinstance(result.rules, Rook), _choices(result)
    measure = "Your side's points less theirs" if is_rook else score_heading(result)
    return {
        "sentence": _sentence(result, next(row for row in choices if row["is_best"])),
        "measure": "Chance of winning the game" if result.aim == "win" else measure,
        "bars": [_choice(row, result.aim, is_rook) for row in choices],
        "notes": [
            *map(str, too_close(getattr(result, "too_close", []))),
            *(warning.replace("--table", "the setting for the others") for warning in result.warnings),
            f"From {plural(result.deals, 'deal')}. {source(result)} ± is a 95% interval.",
        ],
    }


def _choices(advice: Advice) -> list[dict[str, Any]]:
    """Each with its label, score, win, make and is_best."""
    if isinstance(advice, NestAdvice):
        return [
            row
            | {"label": f"{row['trump']}: {' '.join(row['discards'])}", "score": row["margin"], "is_best": not place}
            for place, row in enumerate(rows_of(advice.table))
        ]
    if isinstance(advice, RookAdvice):
        passing = [{"label": "pass", "score": advice.passing, "win": advice.pass_win}] * (advice.passing is not None)
        bids = [
            row | {"label": row["bid"], "score": row["played_out"], "win": row.get("win_played_out")}
            for place, row in enumerate(rows_of(advice.table))
            if place < _MOST_BIDS or row["bid"] == advice.best
        ]
        return [row | {"is_best": row["label"] == advice.best} for row in [*passing, *bids]]
    assert isinstance(advice, OhHellAdvice | CardAdvice)
    key = "bid" if isinstance(advice, OhHellAdvice) else "card"
    return [row | {"label": row[key], "is_best": row[key] == advice.best} for row in rows_of(advice.table)]


def _sentence(advice: Advice, best: dict[str, Any]) -> str:
    if isinstance(advice, RookAdvice):
        return " ".join(str(line) for line in rook.verdict(advice))
    made = f"{percent(best['make'], 0)} of the time"
    if isinstance(advice, NestAdvice):
        return f"Name {advice.trump} and put back {' '.join(advice.discards) or 'nothing'}: you then make it {made}."
    if isinstance(advice, CardAdvice):
        whose = "your" if (advice.bidder - advice.seat) % 2 == 0 else "their"
        return (
            f"Play {advice.best}{', the only legal card' * (len(advice.table) == 1)}: {whose} bid is then made {made}."
        )
    return f"Bid {best['label']}: it is made {made}."


def _choice(row: dict[str, Any], aim: str, is_rook: bool) -> dict[str, Any]:
    text = percent(row["win"]) if aim == "win" else points(row["score"], 1, sign="+" * is_rook)
    made = f"made {percent(row['make'], 0)}" if "make" in row else ""
    return _bar(row["label"], row["win" if aim == "win" else "score"], text, row["is_best"], made)


def _bar(label: object, estimate: Estimate, text: str, is_best: bool, detail: str = "") -> dict[str, Any]:
    return {"label": str(label), **estimate._asdict(), "text": text, "detail": detail, "best": is_best}
