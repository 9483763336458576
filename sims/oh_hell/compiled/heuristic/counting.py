"""How the `heuristic` player counts a hand: the tricks in every possible holding of one suit, worked out beforehand.

A card's chance of a trick depends on its rank, on how many of the holder's own cards stand over it, and on the
holding's length. All chances are then raised or lowered together until the average hand counts for its fair share
of the tricks, so the same parameters serve every table size and hand size.
"""

from collections.abc import Mapping
from functools import cache, lru_cache
from math import comb
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ....engine.compiler.jit import Ints
from ....engine.heuristics import ONE, whole
from ..terms import Terms

Floats = NDArray[np.float64]

RANKS = 13
KINDS = SIDE, TRUMP = range(2)
# An entry has five fields, so that adding the four suits' entries adds each field. The last has a sign.
FIELD = (1 << 13) - 1
WORTH, WORTH_ON_LEAD, DOUBT, SURE, SHORTNESS = range(0, 65, 13)

_PARAMETERS = (
    *("side_honours", "trump_honours", "small_trumps", "long_trumps", "long_suits", "short_suits"),
    *("guards", "ruff_fear", "lead_value"),
)
_RANK, _OWN_OVER, _LENGTH = np.indices((RANKS, RANKS, RANKS + 1))
_OUT_OVER = np.maximum(RANKS - 1 - _RANK - _OWN_OVER, 0)
_OWN_UNDER = _LENGTH - 1 - _OWN_OVER
_CHOOSE = np.array([[comb(n, k) for k in range(RANKS + 1)] for n in range(RANKS + 1)], np.float64)


class Deal(NamedTuple):
    """All of the terms that a count depends on."""

    players: int
    cards: int
    in_play: int
    ranks: int
    trumps: bool
    turned_late: bool


class Count(NamedTuple):
    holdings: Ints  # by kind and holding
    usual_doubt: float  # the variance of an average hand's tricks, if its cards won independently


def outranks(over: Any, depth: float, cards: int, unseen: int, players: int, ruffed: Any = 0) -> Floats:
    """The chance that no opponent beats a card with `over` higher ones out. Each of theirs is used only once."""
    reach = 1 + (cards - 1) * (1 - depth)
    pool = unseen - (players - 2) / 2  # it shrinks as each opponent is dealt
    return np.asarray(np.clip(1 - over * reach / pool - ruffed, 0, 1) ** (players - 1))


def count_holdings(terms: Terms, style: Mapping[str, float]) -> Count:
    """Counting takes some milliseconds, so tables and players that count alike share the result."""
    ranks = terms.deck.bit_count() // 4
    deal = Deal(terms.players, terms.cards, terms.in_play, ranks, bool(terms.trumps), terms.turned_late)
    if terms.must_trump or terms.must_beat:
        style = {**style, "ruff_fear": 1}
    return _count(deal, tuple(style[name] for name in _PARAMETERS))


@lru_cache(maxsize=384)
def _count(deal: Deal, values: tuple[float, ...]) -> Count:
    style = dict(zip(_PARAMETERS, values, strict=True))
    chances = np.stack([*_side_chances(deal, style), _trump_chances(deal, style)])
    sides = 3 if deal.trumps else 4
    side = _expected_cards(deal, deal.ranks)
    trump = _expected_cards(deal, deal.in_play - 3 * deal.ranks)
    held = np.stack([side * sides * (1 - 1 / deal.players), side * sides / deal.players, trump * (4 - sides)])
    # With one card the chances are all but exact already.
    chances = chances ** _fair_power(chances, held, deal.cards / deal.players) ** (1 - 1 / deal.cards)

    short = np.maximum(deal.cards / 4 + 0.5 - np.arange(RANKS + 1), 0)
    short -= short @ [_at_most(n, deal) - _at_most(n - 1, deal) for n in range(RANKS + 1)]
    short *= style["short_suits"] * (1 - 1 / deal.cards) ** 2

    holds, own_over, length = _holdings()
    cards = chances[:, np.arange(RANKS), own_over, length[:, None]] * holds
    if deal.turned_late:  # any suit may turn out to be trumps
        cards[:2] = (3 * cards[:2] + cards[2]) / 4
    worth = whole(ONE * cards.sum(axis=2))
    doubt = whole(ONE * (cards * (1 - cards)).sum(axis=2))
    entries = worth[[0, 2]] << WORTH | worth[[1, 2]] << WORTH_ON_LEAD | doubt[[0, 2]] << DOUBT
    # With m of its own over it and a of the others', a trump's holder is sure of m + 1 - a tricks.
    entries[TRUMP] |= ((2 * own_over + 1 - np.arange(RANKS)[::-1]) * holds).max(axis=1, initial=0) << SURE
    entries[SIDE] |= whole(ONE * short)[length] << SHORTNESS
    return Count(entries, float((held * chances * (1 - chances)).sum()))


def _side_chances(deal: Deal, style: Mapping[str, float]) -> tuple[Floats, Floats]:
    """For a player without the first lead, and with it."""
    cards = deal.cards
    unseen = deal.in_play - deal.cards
    dealt = (deal.players - 1) * cards / unseen
    # Its round comes after its holder's higher cards, and perhaps after the others'.
    early = _runs_out(deal, _OWN_OVER)
    void = early + (_runs_out(deal, _OWN_OVER + 1) - early) * np.minimum(_OUT_OVER, 1) * dealt * (1 - 1 / cards)
    out = deal.ranks - 1
    has_trump = 1 - (1 - out / (unseen - out)) ** cards if deal.trumps and cards <= out and 2 * out < unseen else 1
    ruffed = void * has_trump * (style["ruff_fear"] + (1 - style["ruff_fear"]) / cards) * bool(deal.trumps)
    chance = outranks(_OUT_OVER, style["side_honours"], cards, unseen, deal.players, ruffed)
    chance = chance * (1 - style["guards"] * dealt * (1 - 1 / cards)) ** np.clip(_OUT_OVER - _OWN_UNDER, 0, 3)
    # Without trumps a long suit runs once the others' cards have gone, if its holder has the lead by then.
    runs = early ** (deal.players - 1) * (_OWN_OVER > 0) * (not deal.trumps)
    waiting = chance + (1 - chance) * runs * style["long_suits"]
    leading = chance + (1 - chance) * runs * style["long_suits"] ** dealt
    # Another player may never lead its suit. The leader can, and keeps the lead as long as its cards win.
    gets_led = 1 - 0.75**cards
    cashes = np.maximum(cards ** (style["lead_value"] - 1), leading)
    return waiting * gets_led, leading * (gets_led + (1 - gets_led) * cashes)


def _trump_chances(deal: Deal, style: Mapping[str, float]) -> Floats:
    chance = outranks(_OUT_OVER, style["trump_honours"], deal.cards, deal.in_play - deal.cards, deal.players)
    outlasts = _runs_out(deal, _OWN_OVER) ** (deal.players - 1) * (_OWN_OVER > 0)
    fails = (1 - style["small_trumps"] * (1 - 1 / deal.cards)) * (1 - style["long_trumps"] * outlasts)
    return np.asarray(1 - (1 - chance) * fails)


def _runs_out(deal: Deal, rounds: Ints) -> Floats:
    """The chance that one opponent holds no more than `rounds` cards of the suit."""
    return np.asarray(
        _lengths_table(deal.in_play - deal.cards, deal.cards)[rounds, np.maximum(deal.ranks - _LENGTH, 0)]
    )


def _at_most(length: int, deal: Deal) -> float:
    return float(_lengths_table(deal.in_play, deal.cards)[length, deal.ranks]) if length >= 0 else 0.0


@cache
def _lengths_table(pool: int, cards: int) -> Floats:
    """[k, s]: the chance that a hand from the pool has at most k of some s cards."""
    ways = [
        [
            comb(suit, k) * comb(pool - suit, cards - k) if k <= cards and suit <= pool else 0
            for suit in range(RANKS + 1)
        ]
        for k in range(RANKS + 1)
    ]
    return np.cumsum(np.array(ways, np.float64), axis=0) / comb(pool, cards)


def _expected_cards(deal: Deal, ranks: int) -> Floats:
    """How often a hand has each kind of card in one suit, of which the top `ranks` may be dealt."""
    under = _RANK - (RANKS - ranks)
    holdings = _CHOOSE[RANKS - 1 - _RANK, _OWN_OVER] * _CHOOSE[under, _OWN_UNDER] * (under >= 0) * (_OWN_UNDER >= 0)
    others = [comb(deal.in_play - ranks, deal.cards - n) if n <= deal.cards else 0 for n in range(RANKS + 1)]
    return np.asarray(holdings * np.array(others, np.float64) / comb(deal.in_play, deal.cards))


def _fair_power(chances: Floats, held: Floats, target: float) -> float:
    """The power of the chances at which they add up to the target. It leaves certainties certain."""
    common, often = chances[held > 0], held[held > 0]
    low = 0.2
    high = 5.0
    for _ in range(16):
        power = (low * high) ** 0.5
        low, high = (power, high) if (often * common**power).sum() > target else (low, power)
    return float(power)


@cache
def _holdings() -> tuple[Ints, Ints, Ints]:
    """For every holding: whether it has each rank, how many cards it has over each rank, and its length."""
    holds = np.arange(1 << RANKS)[:, None] >> np.arange(RANKS) & 1
    length = holds.sum(axis=1)
    return holds, length[:, None] - holds.cumsum(axis=1), length
