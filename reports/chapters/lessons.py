"""What habits are worth, and what mistakes cost."""

from ...analysis.studies.results import Habits, Mistakes
from ..layout.charts import Chapter, Dots, Scale, cells

MOST_MISTAKES = 8


def habits(study: Habits) -> Chapter:
    chart = Dots(
        topic="habits",
        title="What each habit is worth",
        subject="Points a hand, compared with doing without it",
        heading="Habit",
        labels=list(study.habits["habit"]),
        panels=[(Scale("Points a hand", reference=0), cells(study.habits, "worth"))],
    )
    return Chapter(
        "Habits",
        f"{study.players[0]} is a sound player whose ideas can be switched off one at a time. It plays the same deals "
        "with a habit and without, among others like it, and the worth is the change in its points over theirs. That "
        "depends on how badly the habit is lacking, which each one states. Only these habits were tried.",
        [chart],
    )


def mistakes(study: Mistakes) -> Chapter:
    dearest = study.mistakes[:MOST_MISTAKES]
    chart = Dots(
        topic="mistakes",
        title="Where ordinary players lose their points",
        subject="What each kind of mistake costs a player, over all hands",
        heading="Mistake",
        labels=list(dearest["mistake"]),
        panels=[(Scale("Points a hand", reference=0), cells(dearest, "cost"))],
    )
    return Chapter(
        "Common mistakes",
        f"{study.players[0]} is a population of simulated people, who make their bids about as often as real tables "
        "do. At every choice, strong is asked what it would do. Where it differs, the deal is played again with that "
        "one move changed, and the change in points is put down to that kind of difference.",
        [chart] if len(dearest) else [],
    )
