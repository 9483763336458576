"""What a game adds to the shared text, figures and pages, and the registry of those."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, NamedTuple

from ..analysis.results import Advice, BidAdvice, CardAdvice, rows_in
from ..analysis.stats.estimates import Estimate
from ..sims.core.rules import Rules
from ..sims.errors import plural
from .layout.blocks import Block, made_how_often
from .layout.charts import Chapter


class Choice(NamedTuple):
    label: str
    worth: Estimate  # points or, where that is the aim, the chance of winning the game
    make: Estimate | None
    is_best: bool
    row: Mapping[str, Any] = {}  # of the advice's table; a pass has none


class GameReport:
    """As it stands it lays out any game's shared results."""

    pages: Mapping[type, Callable[[Any], Iterable[Block]]] = {}  # for the game's own results
    chapters: Mapping[type, Callable[[Any], Chapter]] = {}  # and its own studies
    stake = "the points that usually hang on a hand"
    sheet_basis = "in the same seats and hand sizes"  # on which a model player is set beside a sheet's
    sheet_hands = " of each size"
    trumps_verb = "are"
    settings_in_words: Mapping[str, str] = {}  # to follow "with": for a setting, or for a key with {} as its value

    def rules_in_full(self, rules: Any, *, seated: bool) -> str:
        """With what a preset's name leaves unsaid."""
        return str(rules)

    def hand_text(self, cards: list[str]) -> str:
        return " ".join(cards)

    def progress(self, advice: CardAdvice) -> str:
        return f"You bid {advice.bid}, and have {plural(advice.taken, 'trick')}."

    def whose_bid(self, advice: Advice) -> str:
        return "their" if isinstance(advice, CardAdvice) and (advice.bidder - advice.seat) % 2 else "your"

    def in_words(self, advice: Any, move: Any) -> str:
        """A choice, within a sentence."""
        return f"a bid of {move}" if isinstance(advice, BidAdvice) else str(move)

    def move_in_words(self, kind: str, move: Any) -> str:
        """A move of a record's decision, as the subject of a sentence."""
        return f"bidding {move}" if kind == "bid" else f"playing {move}"

    def choices(self, advice: Any) -> list[Choice]:
        key = "card" if isinstance(advice, CardAdvice) else "bid"
        worth = "win" if advice.aim == "win" else "score"
        return [
            Choice(str(row[key]), row[worth], row["make"], row[key] == advice.best, row)
            for row in rows_in(advice, "table")
        ]

    def keys(self, advice: Any) -> list[str]:
        """What to tap on the page, to follow the advice."""
        return [str(advice.best)]

    def order(self, advice: Any) -> str:
        """What to do, with no stop after it."""
        if isinstance(advice, BidAdvice):
            return f"Bid {advice.best}"
        return (
            f"Play {advice.best}, the only legal card" if len(rows_in(advice, "table")) == 1 else f"Play {advice.best}"
        )

    def position(self, advice: Any) -> str:
        """What follows the hand in a figure's subject."""
        trumps = "no trumps" if advice.trump == "none" else f"{advice.trump} trumps"
        return f", with {trumps}, " + (f"after {' '.join(advice.trick)}" if advice.trick else "on lead")

    def heading(self, advice: Any) -> str:
        """A figure's heading for the choices."""
        return "Card" if isinstance(advice, CardAdvice) else "Bid"

    def rivals(self, advice: Any) -> list[Any]:
        """The choices on a small screen that may be as good as the best."""
        return list(getattr(advice, "too_close", []))

    def at_a_glance(self, advice: Any) -> tuple[str, list[Choice]]:
        """One sentence, and the choices for a small screen."""
        bid = f"{self.whose_bid(advice)} bid" if isinstance(advice, CardAdvice) else "it"
        choices = self.choices(advice)
        best = next(each.row for each in choices if each.is_best)
        return f"{self.order(advice)}: {bid} is {made_how_often(best)}.", choices


REPORTS: dict[str, GameReport] = {}


def report_of(rules: Rules) -> GameReport:
    return REPORTS.get(rules.game) or GameReport()
