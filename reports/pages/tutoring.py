"""What the tutor says, for a small screen."""

from typing import Any

from ...analysis.practice.tutor import Comment
from ...analysis.results import Advice
from ...analysis.reviews.decision_rows import gravity
from ...analysis.reviews.results import Review
from ...analysis.stats.estimates import Estimate, scaled
from ...analysis.stats.frames import rows_of
from ...analysis.stats.wording import opening, percent, points
from ...sims.core.record import Decision
from ...sims.errors import plural
from ..games import report_of
from ..layout.phrases import has_partners, source
from ..text import reviews
from .blocks import as_plain_data
from .glance import glance


def hint(advice: Advice) -> dict[str, Any]:
    return {"glance": glance(advice)}


def comment(decision: Decision, found: Comment | None) -> dict[str, Any]:
    """The answer, then the reason, then the figures."""
    if found is None:
        return {"is_costly": False, "sentence": "That is the tutor's choice too.", "glance": None}
    game = report_of(found.advice.rules)
    made, best = (game.move_in_words(decision.kind, move) for move in (found.made, found.best))
    made = "your exchange" if isinstance(found.made, dict) else made
    costs = [f"{points(found.cost, 1)} points"] if found.cost.low > 0 else []
    if found.win_cost and found.win_cost.low > 0:
        costs.append(f"{percent(found.win_cost, sign='-')} of a game")
    if found.is_costly:
        sentence = f"{opening(best)} was better. {opening(made)} cost {', or '.join(costs)}."
    else:
        sentence = f"{opening(made)} is fine: it costs little or nothing beside {best}."
    shown = glance(found.advice)
    reasons = [*_contrast(decision, found, made, best), *shown["reasons"]]
    notes = [f"The cost is from {found.deals:,} fresh deals.", *shown["notes"]]
    return {
        "is_costly": found.is_costly,
        "sentence": sentence,
        "gravity": (found.win_cost.value if found.win_cost else 0, found.cost.value),
        "glance": shown | {"reasons": reasons, "notes": notes},
    }


def _contrast(decision: Decision, found: Comment, made: str, best: str) -> list[str]:
    """Where that is why the best is better. After a call in an auction, the bid that is played for may be anyone's."""
    rules = found.advice.rules
    whose = report_of(rules).whose_bid(found.advice)
    before, after = (round(100 * share) for share in found.makes)
    gain = after - before if whose == "your" else before - after
    if gain <= 0 or (decision.kind == "bid" and has_partners(rules)):
        return []
    return [f"After {made}, {whose} bid is made {before}% of the time. After {best}, it is {after}%."]


def mistake(row: dict[str, Any]) -> dict[str, Any]:
    """From a row of a review's decisions."""
    where = f"trick {row['trick']}" if row["kind"] == "card" else f"the {row['kind']}"
    made, best = (row[key].replace(": ", " with the discards ") for key in ("made", "best"))
    is_to_win = row["aim"] == "win"
    cost = f"{percent(row['win_cost'])} of a game" if is_to_win else f"{points(row['cost'], 1)} points"
    return {
        "sentence": f"Hand {row['hand']}, {where}: you chose {made}, and {best} was better by {cost}.",
        "gravity": gravity(row),
    }


def account(review: Review) -> dict[str, Any]:
    """That of the first person, with the whole review after it."""
    own = rows_of(review.people)[0]
    hands = len(review.hands) // len(review.people)
    # Playing to win gives up points at times, so a mistake can gain some. That is no credit against other games.
    error = Estimate(*(max(end, 0.0) for end in own["error"]))
    rate = scaled(error, 1 / hands)
    luck = f"Luck {'gave' if own['luck'].value >= 0 else 'cost'} you"
    luck += f" {points(scaled(own['luck'], 1 if own['luck'].value >= 0 else -1), 1)} points"
    errors = f"your errors cost {points(error, 1) if error.value else 'none'}"
    mistakes = f"{own['mistakes']} of your {plural(own['choices'], 'choice')}"
    return {
        "sentence": f"{luck}, and {errors}. Clear mistakes: {mistakes}.",
        "rate": {**rate._asdict(), "text": points(rate, 1), "source": source(review)},
        "hands": hands,
        "choices": own["choices"],
        "mistakes": own["mistakes"],
        "blocks": as_plain_data(reviews.page(review, for_more="save the record and review it")),
    }
