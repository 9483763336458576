"""Oh Hell's text and chapters, as shared code sees them."""

from typing import Any

from ...analysis.oh_hell import results
from ...sims.oh_hell.cards import NO_TRUMPS
from ...sims.oh_hell.rules import OhHell
from ..games import GameReport
from ..layout.phrases import low_wins
from . import chapters, one_card, text


class OhHellReport(GameReport):
    pages = {
        results.OhHellSummary: text.summary,
        results.OhHellHands: text.hands,
        results.OhHellGames: text.games,
        results.OhHellAdvice: text.advice,
    }
    chapters = {
        results.OhHellBids: chapters.bids,
        results.OhHellTrumps: chapters.trumps,
        results.OneCard: one_card.chapter,
    }
    stake = "the gap between making an ordinary bid and missing it by one"
    hand_text = staticmethod(text.hand_text)

    def rules_in_full(self, rules: OhHell, *, seated: bool) -> str:
        seats = f"{rules.players} players, " if seated else ""
        return f"{rules} ({seats}{rules.scoring} scoring{', lowest total wins' if low_wins(rules) else ''})"

    def position(self, advice: Any) -> str:
        if not isinstance(advice, results.OhHellAdvice):
            return super().position(advice)
        trumps = "no trumps" if advice.trump == NO_TRUMPS else f"{advice.trump} trumps"
        said = f", with {advice.turn_up} turned up" if advice.turn_up else f", with {trumps}"
        if advice.earlier_bids:
            said += f", after bids of {', '.join(map(str, advice.earlier_bids))}"
        return said if advice.barred is None else f"{said}; {advice.barred} is barred"
