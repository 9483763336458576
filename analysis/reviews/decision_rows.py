"""A judged decision as a row of a review's tables."""

from __future__ import annotations

from math import sqrt
from typing import TYPE_CHECKING, Any

from ...sims.core.record import Decision
from ...sims.records.reading import Entry, GameRecord
from ..stats.estimates import UNKNOWN, Estimate, student
from ..stats.frames import to_frame
from .judging import Judgement, Mean

if TYPE_CHECKING:
    import pandas as pd

_WORDS = "game", "hand", "name", "kind", "trick", "held", "trump", "bids", "on_table", "made", "best", "forced", "aim"
_BLANK = {**dict.fromkeys(_WORDS), "cost": UNKNOWN, "win_cost": UNKNOWN}


def decision_frame(rows: list[dict[str, Any]]) -> pd.DataFrame:
    """With its columns, even where there are no rows."""
    return to_frame(rows) if rows else to_frame([_BLANK]).head(0)


def worst_of(decisions: list[dict[str, Any]], most: int) -> list[dict[str, Any]]:
    """Of those whose cost is clear."""
    return sorted(filter(is_mistake, decisions), key=gravity, reverse=True)[:most]


def is_mistake(row: dict[str, Any]) -> bool:
    return bool(row["win_cost" if row["aim"] == "win" else "cost"].low > 0)


def gravity(row: dict[str, Any]) -> tuple[float, float]:
    return row["win_cost"].value if row["aim"] == "win" else 0, row["cost"].value


def _cost(gain: Mean, seat: int, deals: float) -> Estimate:
    value, variance = (float(each[seat]) for each in gain)
    reach = student(max(deals - 1, 1)) * sqrt(variance)
    return Estimate(0.0 - value, 0.0 - value - reach, reach - value)


def decision_row(record: GameRecord, entry: Entry, decision: Decision, judgement: Judgement | None) -> dict[str, Any]:
    cost = _cost(judgement.made_over_best, decision.seat, judgement.deals) if judgement else Estimate(0.0, 0.0, 0.0)
    win_cost = UNKNOWN
    if judgement and judgement.wins_over_best:
        win_cost = _cost(judgement.wins_over_best, 0, judgement.deals)
    is_renege = entry.hand.renege and decision is entry.hand.decisions[-1]
    plays = decision.seen.get("plays", [])
    trump = decision.seen.get("trump")
    return {
        **{"game": entry.game, "hand": entry.number, "name": record.names[entry.seating[decision.seat]]},
        **{"kind": "renege" if is_renege else decision.kind, "trick": decision.trick},
        "held": decision.seen["hand"],
        "trump": trump if trump == "none" else decision.seen.get("turn_up") or trump,
        "bids": decision.seen.get("bids", decision.seen.get("auction")),
        "on_table": plays[len(plays) - len(plays) % record.rules.players :],
        "made": _in_words(decision.made),
        "best": _in_words(judgement.best if judgement else decision.made),
        "forced": judgement is None,
        "aim": "points" if win_cost is UNKNOWN else "win",
        "cost": cost,
        "win_cost": win_cost,
    }


def _in_words(move: Any) -> str:
    return f"{move['trump']}: {' '.join(move['discards'])}" if isinstance(move, dict) else str(move)
