"""Advice as a chart."""

from ...analysis.results import Advice, CardAdvice
from ...sims.errors import listing
from ..games import report_of
from ..layout.blocks import standings
from ..layout.charts import Cell, Dots, Scale
from ..layout.phrases import has_partners, low_wins


def chart(advice: Advice) -> Dots:
    game = report_of(advice.rules)
    choices = game.choices(advice)
    if advice.aim == "win":
        worth = Scale("Chance of winning the game", True)
    elif has_partners(advice.rules):
        worth = Scale("Margin", reference=0)
    else:
        worth = Scale("Points expected, fewer being better" if low_wins(advice.rules) else "Points expected")
    made = Scale("Chance that the bid is made" if isinstance(advice, CardAdvice) else "Chance of making it", True)
    aim = "".join(f". {each}" for each in standings(advice)).rstrip(".")
    return Dots(
        topic="advice",
        subject=" ".join(advice.hand) + game.position(advice) + aim,
        heading=game.heading(advice),
        labels=[each.label for each in choices],
        panels=[
            (worth, [Cell(each.worth) for each in choices]),
            (made, [Cell(each.make) if each.make else Cell() for each in choices]),
        ],
        marked=[place for place, each in enumerate(choices) if each.is_best],
    )


def title_of(advice: Advice) -> str:
    order = report_of(advice.rules).order(advice)
    rivals = getattr(advice, "too_close", [])
    return f"{order}, though {listing(rivals)} may be as good" if rivals else order
