"""Oh Hell's text and chapters, as shared code sees them."""

from typing import Any

from ...analysis.oh_hell import results
from ...sims.errors import listing
from ...sims.oh_hell.cards import NO_TRUMPS
from ...sims.oh_hell.rules import TURN_UP, OhHell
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
    settings_in_words = {
        "players": "{} players",
        "scoring": "{} scoring",
        "schedule": "the schedule {}",
        "hook=off": "no hook",
        "hook=on": "the hook",
        "bidding=simultaneous": "sealed bids",
        "bidding=in-turn": "bidding in turn",
        "trumps=none": "no trumps",
        "trumps=turn-up": "trumps turned up",
    }
    hand_text = staticmethod(text.hand_text)

    def rules_in_full(self, rules: OhHell, *, seated: bool) -> str:
        seats = f"{rules.players} players, " if seated else ""
        return f"{rules} ({seats}{rules.scoring} scoring{', lowest total wins' if low_wins(rules) else ''})"

    def position(self, advice: Any) -> str:
        if not isinstance(advice, results.OhHellAdvice):
            return super().position(advice)
        unnamed = {NO_TRUMPS: "no trumps", TURN_UP: "trumps still to be turned"}
        trumps = unnamed.get(advice.trump, f"{advice.trump} trumps")
        said = f", with {advice.turn_up} turned up" if advice.turn_up else f", with {trumps}"
        if advice.seen:
            said = f"a card that you cannot see, against {' '.join(advice.seen)}{said}"
        if advice.earlier_bids:
            said += f", after bids of {', '.join(map(str, advice.earlier_bids))}"
        barred = text.barred_bids(advice)
        return f"{said}; {listing(barred, 'and')} {'are' if barred[1:] else 'is'} barred" if barred else said
