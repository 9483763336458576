"""Advice on a bid, as a chart with its title."""

from ...analysis.oh_hell.results import OhHellAdvice
from ...analysis.rook.results import RookAdvice
from ...sims.errors import listing
from ...sims.oh_hell.cards import NO_TRUMPS
from ...sims.oh_hell.rules import OhHell
from ...sims.rook.play import PASS
from ..charts import Cell, Dots, Scale, cells

_MADE, _WIN = Scale("Chance of making it", True), Scale("Chance of winning the game", True)


def title(advice: OhHellAdvice | RookAdvice) -> str:
    best = "Pass" if advice.best == PASS else f"Bid {advice.best}"
    return f"{best}, though {listing(advice.too_close)} may be as good" if advice.too_close else best


def chart(advice: OhHellAdvice | RookAdvice) -> Dots:
    table, hand, to_win = advice.table, " ".join(advice.hand), advice.aim == "win"
    calls, made = list(table["bid"]), cells(table, "make")
    if isinstance(advice, OhHellAdvice):
        trumps = (
            f"{advice.turn_up} turned up"
            if advice.turn_up
            else "no trumps"
            if advice.trump == NO_TRUMPS
            else f"{advice.trump} trumps"
        )
        subject = f"{hand}, with {trumps}" + f", after bids of {', '.join(map(str, advice.earlier_bids))}" * bool(
            advice.earlier_bids
        )
        subject += f"; {advice.barred} is barred" * (advice.barred is not None)
        assert isinstance(advice.rules, OhHell)
        points = "Points expected" + ", fewer being better" * advice.rules.scoring.lowest_wins
        scale, worth = (_WIN, cells(table, "win")) if to_win else (Scale(points), cells(table, "score"))
    else:
        subject = hand + f", after {', '.join(map(str, advice.auction))}" * bool(advice.auction)
        scale = _WIN if to_win else Scale("Margin, as the auction goes on", reference=0)
        worth, passing = cells(table, "win_played_out" if to_win else "played_out"), advice.pass_win or advice.passing
        if passing:
            calls, made, worth = [PASS, *calls], [Cell(), *made], [Cell(passing), *worth]
    return Dots(
        topic="advice",
        subject=subject,
        heading="Bid",
        labels=[*map(str, calls)],
        panels=[(scale, worth), (_MADE, made)],
        marked=[calls.index(advice.best)],
    )
