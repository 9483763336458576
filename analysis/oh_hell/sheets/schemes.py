"""A scoring scheme read both ways: the points that a result may have scored, and the results behind a score."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import groupby, product
from typing import NamedTuple

from ....sims.errors import InputError
from ....sims.oh_hell import formula
from ....sims.oh_hell.rules import OhHell
from ....sims.oh_hell.scoring import OUTCOMES, SCHEMES, THOUSANDTHS, Scoring, score_table
from .checks import Hand
from .entries import Entry

_UNKNOWN_SIZE = 13  # taken for a hand whose cards are not known, unless more are bid or taken

Result = tuple[int, int]  # the bid and the tricks


class Sizes(NamedTuple):
    cards: int
    players: int
    largest: int  # of the game's hands


class Known(NamedTuple):
    """All that decides what one entry scores."""

    sizes: Sizes
    multiples: tuple[int, ...]
    bid: int | None
    tricks: int | None
    is_made: bool | None
    spare: int  # tricks of the hand that are not accounted for


def schemes_for(hands: list[Hand], rules: OhHell) -> list[Scoring]:
    """The rules' own, and then the others, but for those that need hand sizes which the sheet lacks."""
    is_sized = all(hand.cards for hand in hands)
    others = [each for each in SCHEMES.values() if is_sized or not (_uses(each, "h") or _uses(each, "H"))]
    return list(dict.fromkeys([rules.scoring, *others]))


def known_in(hands: list[Hand]) -> Iterator[tuple[Hand, Entry, Known]]:
    for _, each in groupby(hands, lambda hand: hand.game):
        game = [(hand, _cards(hand)) for hand in each]
        largest = max(cards for _, cards in game)
        for hand, cards in game:
            sizes = Sizes(cards, hand.players, largest)
            spare = max(cards - sum(entry.tricks or 0 for entry in hand.entries), 0)
            for entry in hand.entries:
                unseen = spare if entry.tricks is None else 0
                yield hand, entry, Known(sizes, hand.multiples, entry.bid, entry.tricks, entry.is_made, unseen)


def _cards(hand: Hand) -> int:
    return hand.cards or max([_UNKNOWN_SIZE, *(max(entry.bid or 0, entry.tricks or 0) for entry in hand.entries)])


def thousandths(points: float) -> int:
    return round(points * THOUSANDTHS)


def points_for(scoring: Scoring, known: Known) -> tuple[int, int]:
    """The least and the most, in thousandths, that fit what is known."""
    scores = score_table(scoring, *_needed(scoring, known.sizes))
    every = range(known.sizes.cards + 1)
    bids = every if known.bid is None else [known.bid]
    for counts in (range(known.spare + 1), every):
        results = product(bids, counts if known.tricks is None else [known.tricks])
        if possible := [scores[bid][tricks] for bid, tricks in results if known.is_made in (None, bid == tricks)]:
            ends = [times * end for times in known.multiples for end in (min(possible), max(possible))]
            return min(ends), max(ends)
    raise InputError("A result on the sheet is impossible.")


def results_behind(scoring: Scoring, known: Known, score: float) -> list[Result]:
    by_score = _by_score(scoring, _needed(scoring, known.sizes))
    return [
        (bid, tricks)
        for times in known.multiples
        for bid, tricks in by_score.get(thousandths(score / times), ())
        if known.bid in (None, bid) and known.tricks in (None, tricks) and known.is_made in (None, bid == tricks)
    ]


@lru_cache(maxsize=2048)
def _by_score(scoring: Scoring, sizes: Sizes) -> dict[int, list[Result]]:
    results = defaultdict(list)
    for bid, scores in enumerate(score_table(scoring, *sizes)):
        for tricks, score in enumerate(scores):
            results[score].append((bid, tricks))
    return dict(results)


def _needed(scoring: Scoring, sizes: Sizes) -> Sizes:
    """Without those that the scheme does not use, so that one score table serves every game."""
    cards, players, largest = sizes
    return Sizes(cards, players if _uses(scoring, "n") else 0, largest if _uses(scoring, "H") else 0)


@cache
def _uses(scoring: Scoring, variable: str) -> bool:
    return any(formula.mentions(getattr(scoring, outcome), variable) for outcome in OUTCOMES)
