"""The rules of Kentucky Rook, as data.

Four play, as two partnerships. After the deal, an auction sets how many points the winner's side must take. The
winner picks up the nest, puts back as many cards, and names trumps. Players follow the colour led if they can, and the
Rook is a trump. Points are in the counters taken in tricks. Bidders who fall short lose the amount bid; otherwise each
side scores what it took. A game is played to a target.
"""

import re
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import Annotated, Any, ClassVar, Literal

from pydantic import BeforeValidator, Field, PlainSerializer, PlainValidator

from ..core.rules import Rules, Tidied, house_rule, tidy
from ..errors import InputError, listing, plural, quote
from ..inputs import typed
from .cards import COLOUR_NAMES, NUMBERS, ROOK

SEATS = 4
MOST_NEST = 9
MOST_COUNTER = 100
MOST_POINTS = 10_000
MOST_BIDS = 200
MOST_HANDS = 500  # a simulated game that lasts so long is left unfinished

Counters = tuple[tuple[str, int], ...]
Points = Annotated[int, Field(ge=1, le=MOST_POINTS)]
Bonus = Annotated[
    int, Field(ge=0, le=1000), BeforeValidator(lambda value: 0 if _or_none(value) == "none" else tidy(value))
]


def _or_none(value: object) -> object:
    return "none" if value is None or tidy(value) is False else tidy(value)


def _read_numbers(value: object) -> tuple[int, ...]:
    numbers: list[int] = []
    if isinstance(value, str):
        value = re.sub(r"\s*(-|to|\.\.)\s*", "-", typed.plain_text(value, "the numbers"))
    for item in typed.items(value, "the numbers"):
        ends = item.split("-", 1) if isinstance(item, str) else [item]
        low, high = sorted(typed.whole_number(ends[end], "each of the numbers", 1, 14) for end in (0, -1))
        numbers += range(low, high + 1)
    if len(set(numbers)) < len(numbers):
        raise InputError(f"A number is in the deck twice: {quote(value)}.")
    return tuple(sorted(numbers))


def _read_counters(value: object) -> Counters:
    if isinstance(value, str):
        pairs = [
            typed.assignment(pair)
            for pair in typed.items(re.sub(r"\s*[:=]\s*", "=", value.strip("{} ")), "the counters")
        ]
        if len(value := dict(pairs)) < len(pairs):
            raise InputError("A counter is given twice. Keep one.")
    if isinstance(value, Mapping):
        value = {str(key) if isinstance(key, int) else key: points for key, points in value.items()}
    names = [*map(str, NUMBERS), "rook"]
    given = typed.keyed(value, names, "counter")
    values = {name: typed.whole_number(given.get(name, 0), f"the counter {name}", 0, MOST_COUNTER) for name in names}
    return tuple((name, points) for name, points in values.items() if points)


_USUAL_COUNTERS = {"5": 5, "10": 10, "14": 10, "rook": 20}
_ONE_HIGH = {
    "numbers": (1, *range(5, 15)),
    "counters": {"1": 15} | _USUAL_COUNTERS,
    "all_pass": "dealer-takes",
    "first_lead": "bidders-left",
    "target": 500,
}


class Rook(Rules):
    """The rules of a game of Rook: `Rook("tournament", target=500)`.

    `analysis.describe_rules` lists the presets, and every key with its choices.
    """

    game: ClassVar[str] = "rook"
    players: ClassVar[int] = SEATS
    presets: ClassVar[Mapping[str, Mapping[str, Any]]] = {
        "kentucky": {},
        "tournament": {"minimum_bid": 70},
        "no-rook": {
            "rook": "none",
            "minimum_bid": 65,
            "all_pass": "dealer-takes",
            "bury_counters": False,
            "first_lead": "bidders-left",
        },
        "one-high": _ONE_HIGH,
        "one-high-200": _ONE_HIGH | {"last_trick_bonus": 20},
        "rook-low": _ONE_HIGH | {"rook": "lowest", "rook_plays": "follows"},
        "rook-ten-and-a-half": _ONE_HIGH | {"rook": "ten-and-a-half", "rook_plays": "follows"},
        "full-deck-180": _ONE_HIGH
        | {
            "numbers": tuple(NUMBERS),
            "ones": "low",
            "rook": "lowest",
            "rook_plays": "follows",
            "bury_counters": False,
            "nest_to": "bidder",
            "first_lead": "bidder",
            "all_points_score": 360,
        },
        "thirteens": {
            "rook": "none",
            "counters": {"5": 5, "10": 10, "13": 10},
            "most_tricks_bonus": 20,
            "minimum_bid": 65,
            "all_pass": "dealer-takes",
            "target": 500,
            "floor": -250,
        },
    }

    numbers: Annotated[tuple[int, ...], BeforeValidator(_read_numbers)] = house_rule(
        tuple(range(5, 15)), "The numbers in each colour.", "any of 1 to 14, as a list or with ranges: 1,5-14"
    )
    ones: Annotated[Literal["high", "low"], Tidied] = house_rule(
        "high", "Where the 1s rank, if in the deck.", "high, low"
    )
    rook: Annotated[Literal["top", "lowest", "ten-and-a-half", "none"], BeforeValidator(_or_none)] = house_rule(
        "top", "The Rook's rank among the trumps.", "top, lowest, ten-and-a-half, none (not in the deck)"
    )
    rook_plays: Annotated[Literal["any-time", "follows"], Tidied] = house_rule(
        "any-time", "When the Rook may be played.", "any-time, follows (like any other trump)"
    )
    nest: Annotated[Literal["even"] | Annotated[int, Field(ge=0, le=MOST_NEST)], Tidied] = house_rule(
        "even", "The cards in the nest.", f"even (5, or 4 without the Rook), or 0 to {MOST_NEST}"
    )
    counters: Annotated[Counters, PlainValidator(_read_counters), PlainSerializer(dict)] = house_rule(
        _read_counters(_USUAL_COUNTERS),
        "What each number, and the Rook, is worth when taken.",
        f"0 to {MOST_COUNTER} for each, listing them all: 5:5,10:10,rook:20. counters.13=10 changes one",
    )
    minimum_bid: Annotated[Points, Tidied] = house_rule(100, "The lowest bid.", f"1 to {MOST_POINTS}")
    maximum_bid: Annotated[Literal["points"] | Points, Tidied] = house_rule(
        "points", "The highest bid, which ends the auction.", "points (all that are in play), or a number"
    )
    bid_step: Annotated[Points, Tidied] = house_rule(5, "Bids go up from the minimum in steps of this.", "1 or more")
    all_pass: Annotated[Literal["throw-in", "dealer-takes"], Tidied] = house_rule(
        "throw-in", "What happens when nobody bids.", "throw-in, dealer-takes (at the minimum)"
    )
    nest_to: Annotated[Literal["last-trick", "bidder", "nobody"], Tidied] = house_rule(
        "last-trick", "Who gets the counters in the nest.", "last-trick, bidder, nobody"
    )
    bury_counters: Annotated[bool, Tidied] = house_rule(
        True, "Whether counters may be put back while other cards are held.", "on, off"
    )
    first_lead: Annotated[Literal["dealers-left", "bidder", "bidders-left"], Tidied] = house_rule(
        "dealers-left", "Who leads to the first trick.", "dealers-left, bidder, bidders-left"
    )
    last_trick_bonus: Bonus = house_rule(0, "Points for the last trick.", "0 to 1000")
    most_tricks_bonus: Bonus = house_rule(0, "Points for the most tricks. A tie earns none.", "0 to 1000")
    all_points_score: Annotated[Literal["none"] | Points, BeforeValidator(_or_none)] = house_rule(
        "none", "What bidders score instead, if they take every point.", "none, or a number"
    )
    target: Annotated[int, Field(ge=1, le=100 * MOST_POINTS), Tidied] = house_rule(
        300, "The total that ends the game.", f"1 to {100 * MOST_POINTS}"
    )
    floor: Annotated[
        Literal["none"] | Annotated[int, Field(ge=-100 * MOST_POINTS, le=0)], BeforeValidator(_or_none)
    ] = house_rule("none", "A side whose total falls below this loses.", "none, or a number up to 0")

    @property
    def deck(self) -> tuple[str, ...]:
        """The cards in use: each colour from its highest down, then the Rook."""
        return _deck(self)

    @property
    def nest_size(self) -> int:
        return SEATS + (self.rook != "none") if self.nest == "even" else self.nest

    @property
    def hand_size(self) -> int:
        return (len(self.deck) - self.nest_size) // SEATS

    @property
    def points_in_play(self) -> int:
        return _points_in_deck(self) + self.last_trick_bonus + self.most_tricks_bonus

    @property
    def bids(self) -> range:
        """Every bid, lowest first."""
        most = self.points_in_play if self.maximum_bid == "points" else self.maximum_bid
        return range(self.minimum_bid, most + 1, self.bid_step)

    def _check(self) -> None:
        cards = len(self.deck)
        if (cards - self.nest_size) % SEATS:
            fitting = listing(range(cards % SEATS, MOST_NEST + 1, SEATS))
            raise InputError(f"{cards} cards with a nest of {self.nest} do not deal evenly. Set nest to {fitting}.")
        if self.hand_size < 1:
            raise InputError(
                f"A deck of {plural(cards, 'card')} is too small to deal. Add numbers, or shrink the nest."
            )
        if not self.points_in_play:
            raise InputError("No points are in play. Give some card in the deck a value under counters.")
        if not self.bids and self.maximum_bid == "points":
            counters = listing((f"{name}:{points}" for name, points in self.counters), "and") or "none"
            raise InputError(
                f"The minimum bid of {self.minimum_bid} is above the maximum of {self.points_in_play}, the points in "
                f"play when the counters are {counters}. Lower minimum_bid, or list every counter under counters."
            )
        if not self.bids:
            raise InputError(
                f"The minimum bid of {self.minimum_bid} is above the maximum of {self.bids.stop - 1}. "
                "Lower minimum_bid, or raise maximum_bid."
            )
        if len(self.bids) > MOST_BIDS:
            raise InputError(f"These rules have {len(self.bids):,} bids: the limit is {MOST_BIDS}. Raise bid_step.")

    def _with_parts(self, key: str, whole: Any, parts: Mapping[str, Any]) -> Any:
        if key != "counters":
            return super()._with_parts(key, whole, parts)
        return dict(_read_counters(whole)) | {typed.slug(part): value for part, value in parts.items()}


def ranks(rules: Rook) -> list[str]:
    """The ranks of the trump colour, lowest first. The other colours have the same without the Rook."""
    standing = {str(number): 15.0 if number == 1 and rules.ones == "high" else number for number in rules.numbers}
    if rules.rook != "none":
        standing[ROOK] = {"top": 16, "lowest": 0, "ten-and-a-half": 10.5}[rules.rook]
    return sorted(standing, key=standing.__getitem__)


@lru_cache(maxsize=256)
def _deck(rules: Rook) -> tuple[str, ...]:
    numbered = (f"{letter}{rank}" for letter in COLOUR_NAMES for rank in reversed(ranks(rules)) if rank != ROOK)
    return (*numbered, *([ROOK] if rules.rook != "none" else []))


@lru_cache(maxsize=256)
def _points_in_deck(rules: Rook) -> int:
    return points_of(rules, rules.deck)


def rank_of(card: str) -> str:
    return ROOK if card == ROOK else card[1:]


def points_of(rules: Rook, cards: Iterable[str]) -> int:
    values = dict(rules.counters)
    return sum(values.get(rank_of(card).lower(), 0) for card in cards)


def in_order(rules: Rook, cards: Iterable[str]) -> list[str]:
    """The cards as they are shown. One that these rules leave out is refused."""
    deck = rules.deck
    listed = list(cards)
    if strangers := [card for card in listed if card not in deck]:
        has = f"the numbers {listing(rules.numbers, 'and')}" if strangers[0] != ROOK else "no Rook"
        raise InputError(f"{strangers[0]} is not in this deck: these rules ({rules}) have {has}.")
    return sorted(listed, key=deck.index)


def score_range(rules: Rook) -> tuple[int, int]:
    """The least and the most that a side can score in a hand."""
    return -rules.bids[-1], max(rules.points_in_play, 0 if rules.all_points_score == "none" else rules.all_points_score)


def is_won(rules: Rook, ours: Any, theirs: Any) -> Any:
    """Whether these totals win the game for our side. They may be arrays."""
    return (ours > theirs) & ((ours >= rules.target) | (rules.floor != "none" and theirs < rules.floor))
