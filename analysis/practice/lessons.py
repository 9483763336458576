"""What a practice game has to teach: its review, and the player's worst positions."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from ...sims.records.reading import parse_record
from ...sims.running.runner import Runner
from ..advice.seating import Seating
from ..games import analysis_of
from ..reviews.decision_rows import worst_of
from ..reviews.results import Review
from ..reviews.reviewing import reviewed
from ..stats.frames import rows_of
from .game import Practice, Turn

_MOST_MISTAKES = 5


class Lessons(NamedTuple):
    review: Review
    mistakes: list[tuple[Turn, dict[str, Any]]]  # the worst first, each with its row of the review's decisions


def lessons_of(practice: Practice, names: Sequence[str], runner: Runner) -> Lessons:
    rules = practice.rules
    record = parse_record(practice.record(names))
    standings = [hand.standings for hand in practice.hands[: len(record.entries)]]
    seating = Seating.checked(rules, None, [practice.opponents])
    review = reviewed(record, standings, analysis_of(rules).query(), seating, None, runner)
    turns = {_moment(turn): turn for turn in practice.turns}
    own = [row for row in rows_of(review.decisions) if row["name"] == names[0]]
    worst = worst_of(own, _MOST_MISTAKES)
    return Lessons(review, [(turns[row["hand"], row["kind"], row["trick"], len(row["bids"])], row) for row in worst])


def _moment(turn: Turn) -> tuple[int, str, int, int]:
    """What tells a decision from the player's others, as a review's rows have it."""
    _, kind, trick, _, seen = turn.decision
    return turn.hand + 1, kind, trick, len(seen["bids" if "bids" in seen else "auction"])
