"""Which rules a Rook sheet's bids and points could have come from."""

from collections import Counter
from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

from ....sims.errors import listing
from ....sims.rook.play import MOON, Call
from ....sims.rook.rules import Rook

_HOUSE_RULE = 0.6
_LEAST_FIT = 0.8  # the share of the hands that a preset must fit to be named


class Figures(NamedTuple):
    """A hand's bid, and the lower and the higher of the two sides' points."""

    bid: Call | None
    low: float | None
    high: float | None


@cache
def _presets() -> list[Rook]:
    return [Rook.load(name) for name in Rook.presets]


def plausibility(rules: Rook, bid: Call | None, low: float, high: float) -> float:
    """1 for points that these rules or a preset can give; less where bidders score only their bid, or 0 for a set."""
    if bid == MOON:  # won, with nothing for the defenders; or lost
        return float((low == 0 and high >= rules.points_in_play) or (low <= -rules.points_in_play and high >= 0))
    if any(_do_points_fit(each, Figures(bid, low, high)) for each in (rules, *_presets())):
        return 1
    is_house_rule = 0 <= low < high <= rules.points_in_play and (high == bid or not low)
    return _HOUSE_RULE if is_house_rule else 0


def _do_points_fit(rules: Rook, hand: Figures) -> bool:
    bid, low, high = hand
    every = rules.points_in_play
    if low is None or high is None or bid == MOON:
        return True
    if high > every and high != rules.all_points_score:
        return False
    if low < 0:
        return high >= 0 and bid in (None, -low)
    short = every - min(high, every) - low
    return short in (0, rules.most_tricks_bonus) or (short > 0 and rules.nest_to == "nobody")


def _misfits(rules: Rook, hands: Counter[Figures]) -> int:
    return sum(
        times
        for hand, times in hands.items()
        if not _do_points_fit(rules, hand) or (isinstance(hand.bid, int) and hand.bid not in rules.bids)
    )


def better_presets(rules: Rook, figures: Iterable[Figures]) -> list[str]:
    """A note, if the sheet fits some preset much better than it fits the rules."""
    hands = Counter(figures)
    if not (own := _misfits(rules, hands)):
        return []
    misfits = {each.preset: _misfits(each, hands) for each in _presets()}
    fewest = min(misfits.values())
    if 2 * fewest >= own or fewest > (1 - _LEAST_FIT) * hands.total():
        return []
    best = [name for name, count in misfits.items() if count == fewest]
    share = "They all fit" if not fewest else f"All but {fewest:,} fit"
    return [
        f"The bids or the points of {own:,} of the {hands.total():,} hands do not fit the rules {rules}. {share} the "
        f"preset {listing(best)}. Name yours as the rules."
    ]
