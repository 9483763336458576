"""Any advice as a list of its choices, and as one sentence."""

from typing import Any, NamedTuple

from ...analysis.oh_hell.results import OhHellAdvice
from ...analysis.results import Advice, CardAdvice
from ...analysis.rook.results import NestAdvice, RookAdvice
from ...analysis.stats.estimates import Estimate
from ...analysis.stats.frames import rows_of
from ...sims.errors import listing
from ...sims.rook.play import PASS


class Choice(NamedTuple):
    label: str
    worth: Estimate  # points or, where that is the aim, the chance of winning the game
    make: Estimate | None
    is_best: bool


def choices_of(advice: Advice) -> list[Choice]:
    assert isinstance(advice, OhHellAdvice | RookAdvice | NestAdvice | CardAdvice)
    rows, to_win = rows_of(advice.table), advice.aim == "win"
    if isinstance(advice, NestAdvice):
        return [
            Choice(
                exchange_of(row) + " (yours)" * row["own"],
                row["win" if to_win else "margin"],
                row["make"],
                not place,
            )
            for place, row in enumerate(rows)
        ]
    found, key, worth = [], "card" if isinstance(advice, CardAdvice) else "bid", "win" if to_win else "score"
    if isinstance(advice, RookAdvice):
        worth = "win_played_out" if to_win else "played_out"
        if passing := advice.pass_win or advice.passing:
            found.append(Choice(PASS, passing, None, advice.best == PASS))
    return found + [Choice(str(row[key]), row[worth], row["make"], row[key] == advice.best) for row in rows]


def exchange_of(row: dict[str, Any]) -> str:
    return f"{row['trump']}: {' '.join(row['discards'])}".rstrip(": ")


def order_of(advice: Advice) -> str:
    """What to do, with no stop after it."""
    if isinstance(advice, NestAdvice):
        return f"Name {advice.trump}" + f", and put back {' '.join(advice.discards)}" * bool(advice.discards)
    if isinstance(advice, CardAdvice):
        return f"Play {advice.best}{', the only legal card' * (len(advice.table) == 1)}"
    assert isinstance(advice, OhHellAdvice | RookAdvice)
    return "Pass" if advice.best == PASS else f"Bid {advice.best}"


def title_of(advice: Advice) -> str:
    rivals = getattr(advice, "too_close", [])
    return order_of(advice) + f", though {listing(rivals)} may be as good" * bool(rivals)
