"""Advice as a chart."""

from ...analysis.oh_hell.results import OhHellAdvice
from ...analysis.results import Advice, CardAdvice
from ...analysis.rook.results import NestAdvice, RookAdvice
from ...sims.oh_hell.cards import NO_TRUMPS
from ...sims.oh_hell.rules import OhHell
from ..layout.blocks import standings
from ..layout.charts import Cell, Dots, Scale
from ..layout.choices import choices_of

_HEADINGS = {CardAdvice: "Card", NestAdvice: "Exchange"}


def chart(advice: Advice) -> Dots:
    choices = choices_of(advice)
    made = Scale("Chance that the bid is made" if isinstance(advice, CardAdvice) else "Chance of making it", True)
    return Dots(
        topic="advice",
        subject=" ".join(advice.hand)
        + _situation(advice)
        + "".join(f". {each}" for each in standings(advice)).rstrip("."),
        heading=_HEADINGS.get(type(advice), "Bid"),
        labels=[each.label for each in choices],
        panels=[
            (_worth(advice), [Cell(each.worth) for each in choices]),
            (made, [Cell(each.make) if each.make else Cell() for each in choices]),
        ],
        marked=[place for place, each in enumerate(choices) if each.is_best],
    )


def _worth(advice: Advice) -> Scale:
    if advice.aim == "win":
        return Scale("Chance of winning the game", True)
    if isinstance(advice.rules, OhHell):
        return Scale("Points expected" + ", fewer being better" * advice.rules.scoring.lowest_wins)
    return Scale("Margin" + ", as the auction goes on" * isinstance(advice, RookAdvice), reference=0)


def _situation(advice: Advice) -> str:
    if isinstance(advice, RookAdvice | NestAdvice):
        return f", after {', '.join(map(str, advice.auction))}" * bool(advice.auction)
    assert isinstance(advice, OhHellAdvice | CardAdvice)
    trumps = "no trumps" if advice.trump == NO_TRUMPS else f"{advice.trump} trumps"
    if isinstance(advice, CardAdvice):
        return f", with {trumps}, " + (f"after {' '.join(advice.trick)}" if advice.trick else "on lead")
    return (
        f", with {f'{advice.turn_up} turned up' if advice.turn_up else trumps}"
        + f", after bids of {', '.join(map(str, advice.earlier_bids))}" * bool(advice.earlier_bids)
        + f"; {advice.barred} is barred" * (advice.barred is not None)
    )
