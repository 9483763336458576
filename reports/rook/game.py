"""Rook's text and chapters, as shared code sees them."""

from typing import Any

from ...analysis.results import CardAdvice, rows_in
from ...analysis.rook import results
from ...analysis.rook.results import NestAdvice, RookAdvice
from ...sims.rook.play import MOON, PASS
from ...sims.rook.rules import SEATS
from ..games import Choice, GameReport
from . import advice_text, chapters, text

_MOST_CALLS = 13  # on a small screen


class RookReport(GameReport):
    pages = {
        results.RookSummary: text.summary,
        results.RookHands: text.hands,
        results.RookGames: text.games,
        RookAdvice: advice_text.advice,
        NestAdvice: advice_text.nest,
    }
    chapters = {results.RookBids: chapters.bids, results.RookTrumps: chapters.trumps}
    stake = "the points in play"
    sheet_basis = "at the same bids"
    sheet_hands = ""
    trumps_verb = "is"
    settings_in_words = {
        "target": "a target of {}",
        "minimum_bid": "a least bid of {}",
        "rook=lowest": "the Rook as lowest trump",
        "rook=top": "the Rook as top trump",
        "all_pass=dealer-takes": "the dealer forced to bid",
        "all_pass=throw-in": "passed hands thrown in",
        "bury_counters=off": "no counters in the nest",
        "bury_counters=on": "counters allowed in the nest",
        "first_lead=bidder": "the bidder leading",
        "first_lead=dealers-left": "the dealer's left leading",
    }
    hand_text = staticmethod(advice_text.hand_text)

    def progress(self, advice: CardAdvice) -> str:
        side = ("You", "They", "Your partner", "They")[(advice.bidder - advice.seat) % SEATS]
        bid = "called the moon" if advice.bid == MOON else f"bid {advice.bid}"
        return f"{side} {bid}, and that side has {advice.taken} in tricks."

    def choices(self, advice: Any) -> list[Choice]:
        rows = rows_in(advice, "table")
        if isinstance(advice, NestAdvice):
            labels = [
                f"{advice_text.exchange_of(row)} (yours)" if row["own"] else advice_text.exchange_of(row)
                for row in rows
            ]
            worth = "win" if advice.aim == "win" else "margin"
            return [
                Choice(label, row[worth], row["make"], row is rows[0], row)
                for label, row in zip(labels, rows, strict=True)
            ]
        if isinstance(advice, CardAdvice):
            return super().choices(advice)
        worth = "win_up_to" if advice.aim == "win" else "up_to"
        marked = advice.limit if advice.best == rows[0]["bid"] and advice.limit else advice.best
        bids = [Choice(str(row["bid"]), row[worth], row["make"], row["bid"] == marked, row) for row in rows]
        passing = advice_text.passing(advice)
        return [Choice(PASS, passing, None, advice.best == PASS), *bids] if passing else bids

    def keys(self, advice: Any) -> list[str]:
        if not isinstance(advice, NestAdvice):
            return super().keys(advice)
        rows = rows_in(advice, "table")
        row = next((row for row in rows if row["own"]), rows[0])
        return [row["trump"], *row["discards"]]

    def order(self, advice: Any) -> str:
        if isinstance(advice, NestAdvice):
            return advice_text.exchange_order(advice)
        return advice_text.call_order(advice) if isinstance(advice, RookAdvice) else super().order(advice)

    def in_words(self, advice: Any, move: Any) -> str:
        if isinstance(advice, CardAdvice):
            return super().in_words(advice, move)
        return (
            advice_text.call_in_words(move) if isinstance(advice, RookAdvice) else advice_text.exchange_in_words(move)
        )

    def move_in_words(self, kind: str, move: Any) -> str:
        if kind in ("trump", "nest"):
            return advice_text.exchange_in_words(move)
        return {PASS: "passing", MOON: "calling the moon"}.get(move) or super().move_in_words(kind, move)

    def position(self, advice: Any) -> str:
        if isinstance(advice, CardAdvice):
            return super().position(advice)
        return f", after {', '.join(map(str, advice.auction))}" if advice.auction else ""

    def heading(self, advice: Any) -> str:
        if isinstance(advice, RookAdvice):
            return "Going up to"
        return "Exchange" if isinstance(advice, NestAdvice) else super().heading(advice)

    def rivals(self, advice: Any) -> list[Any]:
        if not isinstance(advice, RookAdvice):
            return super().rivals(advice)
        least = rows_in(advice, "table")[0]["bid"]
        charted = {least: "going up by steps", PASS: "passing", MOON: "calling the moon"}  # a jump has no bar
        return [charted[call] for call in advice.too_close if call in charted]

    def at_a_glance(self, advice: Any) -> tuple[str, list[Choice]]:
        if isinstance(advice, CardAdvice):
            return super().at_a_glance(advice)
        choices = self.choices(advice)
        if isinstance(advice, NestAdvice):
            return advice_text.exchange_in_short(advice), choices
        shown = [each for place, each in enumerate(choices) if place < _MOST_CALLS or each.is_best]
        return advice_text.verdict(advice), shown
