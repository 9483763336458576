"""The rules of Kentucky Rook, as data.

Four play, as two partnerships. After the deal, an auction sets how many points the winner's side must take. The
winner picks up the nest, puts back as many cards, and names trumps. Players follow the colour led if they can, and the
Rook is a trump. Points are in the counters taken in tricks. Bidders who fall short lose the amount bid; otherwise each
side scores what it took. A game is played to a target.
"""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from math import comb
from typing import Annotated, Any, ClassVar, Literal

from pydantic import BeforeValidator, Field, PlainSerializer, PlainValidator

from ..core.rules import OrNone, Rules, Tidied, house_rule, or_none, tidy
from ..errors import IllegalMoveError, InputError, listing, plural
from ..inputs import typed
from .cards import COLOUR_NAMES, COLOURS, NO_TRUMPS, ROOK, colour_of, read_colour
from .keys import MOST_COUNTER, ROOK_RANKS, Counters, read_counters, read_extra_trump, read_numbers, read_rook
from .presets import NOT_PLAYED, PRESETS, USUAL_COUNTERS

SEATS = 4
MOST_NEST = 9
MOST_POINTS = 10_000
MOST_BIDS = 200
MOST_TRUMPS = 15
MOST_GAME_HANDS = 100
_LEAST_STANDING = 0.05  # of the deals, where the rest are dealt again
MOST_HANDS = 500  # a simulated game that lasts so long is left unfinished

Points = Annotated[int, Field(ge=1, le=MOST_POINTS)]
Switch = Annotated[bool, Tidied]
Total = Annotated[Literal["none"] | Annotated[int, Field(ge=1, le=100 * MOST_POINTS)], OrNone]
Bonus = Annotated[
    int, Field(ge=0, le=1000), BeforeValidator(lambda value: 0 if or_none(value) == "none" else tidy(value))
]


# Each key, when it is in use, cannot be played with the next at that value.
_CLASHES = (
    ("extra_trump", "rook", "none", "the extra trump ranks next to the Rook"),
    ("extra_trump", "no_trumps", True, "without trumps, the Rook is the only one"),
    ("face_up_saves", "face_up", False, "no card is face up"),
    ("face_up_saves", "redeal", "none", "there is no redeal to prevent"),
    ("burial_limit", "bury_counters", False, "each is a rule for putting counters back"),
    ("all_points_to", "all_points_score", "none", "there is no score for every point"),
    ("going_out", "target", "none", "there is no target to reach"),
    ("ceiling", "going_out", "anyone", "a ceiling holds down only those who cannot go out"),
    *((key, "nest", 0, "there is no nest") for key in ("face_up", "trumps_first", "burial_limit", "burial_shown")),
)


class Rook(Rules):
    """The rules of a game of Rook: `Rook("tournament", target=500)`.

    `analysis.describe_rules` lists the presets, and every key with its choices.
    """

    game: ClassVar[str] = "rook"
    players: ClassVar[int] = SEATS
    presets: ClassVar[Mapping[str, Mapping[str, Any]]] = PRESETS
    _not_played: ClassVar[Mapping[str, str]] = NOT_PLAYED

    numbers: Annotated[tuple[int, ...], BeforeValidator(read_numbers)] = house_rule(
        tuple(range(5, 15)), "The numbers in each colour.", "any of 1 to 14, as a list or with ranges: 1,5-14"
    )
    ones: Annotated[Literal["high", "low"], Tidied] = house_rule(
        "high", "Where the 1s rank, if in the deck.", "high, low"
    )
    rook: Annotated[str, BeforeValidator(read_rook)] = house_rule(
        "top",
        "The Rook's rank among the trumps.",
        "top, lowest, between two numbers (ten-and-a-half, 12.5), none (not in the deck)",
    )
    rook_plays: Annotated[Literal["any-time", "follows"], Tidied] = house_rule(
        "any-time", "When the Rook may be played.", "any-time, follows (like any other trump)"
    )
    extra_trump: Annotated[str, BeforeValidator(read_extra_trump)] = house_rule(
        "none",
        "A card that is always a trump, and is played as the Rook is.",
        "none, or a card such as R1, which is added if the deck lacks it",
    )
    extra_trump_rank: Annotated[Literal["above", "below"], Tidied] = house_rule(
        "above", "Where that card ranks, next to the Rook.", "above, below"
    )
    extra_trump_value: Annotated[int, Field(ge=0, le=MOST_COUNTER), Tidied] = house_rule(
        0, "What that card is worth when taken.", f"0 to {MOST_COUNTER}"
    )
    nest: Annotated[Literal["even"] | Annotated[int, Field(ge=0, le=MOST_NEST)], Tidied] = house_rule(
        "even", "The cards in the nest.", f"even (4 to 6, whichever deals evenly), or 0 to {MOST_NEST}"
    )
    counters: Annotated[Counters, PlainValidator(read_counters), PlainSerializer(dict)] = house_rule(
        read_counters(USUAL_COUNTERS),
        "What each number, and the Rook, is worth when taken.",
        f"0 to {MOST_COUNTER} for each, listing them all: 5:5,10:10,rook:20. counters.13=10 changes one",
    )
    face_up: Switch = house_rule(False, "Whether one card of the nest shows throughout the auction.", "on, off")
    redeal: Annotated[Literal["none", "no-counters", "six-to-nine"], OrNone] = house_rule(
        "none", "The same dealer deals again when any hand has this.", "none, no-counters, six-to-nine (only 6s to 9s)"
    )
    face_up_saves: Switch = house_rule(False, "Whether a face-up counter prevents a redeal.", "on, off")
    minimum_bid: Annotated[Points, Tidied] = house_rule(100, "The lowest bid.", f"1 to {MOST_POINTS}")
    maximum_bid: Annotated[Literal["points"] | Points, Tidied] = house_rule(
        "points",
        "The highest bid, which ends the auction unless there is a moon.",
        "points (all that are in play), or a number",
    )
    bid_step: Annotated[Points, Tidied] = house_rule(5, "Bids go up from the minimum in steps of this.", "1 or more")
    moon: Annotated[Literal["none", "game"] | Points, OrNone] = house_rule(
        "none", "What the call of moon, above the highest bid, wins or loses.", "none, a number of points, or game"
    )
    moon_takes: Annotated[Literal["points", "tricks"], Tidied] = house_rule(
        "points", "A moon promises all of these.", "points, tricks"
    )
    all_pass: Annotated[Literal["throw-in", "dealer-takes"], Tidied] = house_rule(
        "throw-in", "What happens when nobody bids.", "throw-in, dealer-takes (at the minimum)"
    )
    trumps_first: Switch = house_rule(False, "Whether trumps are named before the nest is seen.", "on, off")
    no_trumps: Switch = house_rule(
        False, "Whether the bidder may name none, leaving the Rook the only trump.", "on, off"
    )
    nest_to: Annotated[Literal["last-trick", "bidder", "nobody"], Tidied] = house_rule(
        "last-trick", "Who gets the counters in the nest.", "last-trick, bidder, nobody"
    )
    bury_counters: Switch = house_rule(True, "Whether counters may be put back while other cards are held.", "on, off")
    burial_limit: Annotated[Literal["none", "last-resort"] | Annotated[int, Field(ge=0, le=MOST_NEST)], OrNone] = (
        house_rule(
            "none",
            "How many counters may be put back while other cards are held.",
            "none, a number, or last-resort (only once no other card outside trumps is left)",
        )
    )
    burial_shown: Annotated[Literal["none", "counters", "trumps", "any-counter"], OrNone] = house_rule(
        "none",
        "What the bidder shows of the cards put back.",
        "none, counters, trumps, any-counter (says whether there is one)",
    )
    first_lead: Annotated[Literal["dealers-left", "dealer", "bidder", "bidders-left"], Tidied] = house_rule(
        "dealers-left", "Who leads to the first trick.", "dealers-left, dealer, bidder, bidders-left"
    )
    last_trick_bonus: Bonus = house_rule(0, "Points for the last trick.", "0 to 1000")
    most_tricks_bonus: Bonus = house_rule(0, "Points for the most tricks. A tie earns none.", "0 to 1000")
    all_points_score: Annotated[Literal["none"] | Points, OrNone] = house_rule(
        "none", "What bidders score instead, if they take every point.", "none, or a number"
    )
    all_points_to: Annotated[Literal["bidders", "either-side"], Tidied] = house_rule(
        "bidders", "Who can earn that score.", "bidders, either-side"
    )
    target: Total = house_rule(300, "The total that ends the game.", f"1 to {100 * MOST_POINTS}, or none")
    going_out: Annotated[Literal["anyone", "bidders", "bidders-or-setters"], Tidied] = house_rule(
        "anyone",
        "Who wins by reaching the target.",
        "anyone, bidders (who just made their bid), bidders-or-setters (or defenders who just set them)",
    )
    ceiling: Total = house_rule("none", "The most that a side can have without going out.", "none, or a number")
    winning_lead: Total = house_rule("none", "A side that is so far ahead wins.", "none, or a number")
    game_hands: Annotated[Literal["none"] | Annotated[int, Field(ge=1, le=MOST_GAME_HANDS)], OrNone] = house_rule(
        "none", "The game stops after so many played hands, and a tie stands.", f"none, or 1 to {MOST_GAME_HANDS}"
    )
    floor: Annotated[Literal["none"] | Annotated[int, Field(ge=-100 * MOST_POINTS, le=0)], OrNone] = house_rule(
        "none", "A side whose total falls below this loses.", "none, or a number up to 0"
    )

    @property
    def deck(self) -> tuple[str, ...]:
        """The cards in use: each colour from its highest down, then the cards that are always trumps."""
        return _deck(self)

    @property
    def nest_size(self) -> int:
        return SEATS + len(self.deck) % SEATS if self.nest == "even" else self.nest

    @property
    def hand_size(self) -> int:
        return (len(self.deck) - self.nest_size) // SEATS

    @property
    def points_in_play(self) -> int:
        return _points_in_deck(self) + self.last_trick_bonus + self.most_tricks_bonus

    @property
    def bids(self) -> range:
        """Every bid of points, lowest first."""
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
        self._check_together()

    def _check_together(self) -> None:
        values = self.to_dict()
        usual = type(self).model_fields
        for key, other, barred, reason in _CLASHES:
            if values[key] != usual[key].default and values[other] == barred:
                raise self._clash(key, other, reason)
        if len(ranks(self)) > MOST_TRUMPS:
            raise self._clash("extra_trump", "numbers", f"tricklab plays with {MOST_TRUMPS} trumps at most")
        if (self.target, self.winning_lead, self.game_hands, self.floor) == ("none",) * 4:
            raise self._clash("target", "game_hands", "nothing would end the game")
        if self.redeal != "none" and _share_standing(self) < _LEAST_STANDING:
            other = "counters" if self.redeal == "no-counters" else "numbers"
            raise self._clash("redeal", other, "almost every deal would be dealt again")

    def _with_parts(self, key: str, whole: Any, parts: Mapping[str, Any]) -> Any:
        if key != "counters":
            return super()._with_parts(key, whole, parts)
        return dict(read_counters(whole)) | {typed.slug(part): value for part, value in parts.items()}


def ranks(rules: Rook) -> list[str]:
    """The ranks of the trump colour, lowest first. The other colours have only the numbers."""
    values = rank_values(rules)
    return sorted(values, key=values.__getitem__)


def rank_values(rules: Rook) -> dict[str, float]:
    standing = {str(number): 15.0 if number == 1 and rules.ones == "high" else number for number in rules.numbers}
    if rules.rook != "none":
        standing[ROOK] = ROOK_RANKS[rules.rook]
    if rules.extra_trump != "none":
        standing[rules.extra_trump] = standing.get(ROOK, 0) + (0.1 if rules.extra_trump_rank == "above" else -0.1)
    return standing


@lru_cache(maxsize=256)
def _deck(rules: Rook) -> tuple[str, ...]:
    numbered = (f"{letter}{rank}" for letter in COLOUR_NAMES for rank in reversed(ranks(rules)) if rank.isdigit())
    always = [rank for rank in reversed(ranks(rules)) if not rank.isdigit()]
    return (*(card for card in numbered if card not in always), *always)


@lru_cache(maxsize=256)
def _points_in_deck(rules: Rook) -> int:
    return points_of(rules, rules.deck)


def rank_of(rules: Rook, card: str) -> str:
    return card if card in (ROOK, rules.extra_trump) else card[1:]


def colour_in(rules: Rook, card: str) -> str | None:
    """None for a card that is always a trump."""
    return None if card == rules.extra_trump else colour_of(card)


def small_cards(rules: Rook, colour: str) -> list[str]:
    """Those that are no counters and are below 11, from low to high. A high 1 is none."""
    lowest = 2 if rules.ones == "high" else 1
    plain = (card for card in reversed(rules.deck) if colour_in(rules, card) == colour and not points_of(rules, [card]))
    return [card for card in plain if lowest <= int(rank_of(rules, card)) < 11]


def trump_choices(rules: Rook) -> list[str]:
    return [*COLOURS, NO_TRUMPS] if rules.no_trumps else [*COLOURS]


def read_trump(rules: Rook, value: object) -> str:
    if not isinstance(value, str) or typed.slug(value) not in (NO_TRUMPS, "nt", "no-trump", "no-trumps"):
        return read_colour(value)
    if not rules.no_trumps:
        raise IllegalMoveError("These rules need a colour as trumps. To allow none: `rules.replace(no_trumps=True)`.")
    return NO_TRUMPS


@lru_cache(maxsize=256)
def saving_cards(rules: Rook) -> list[str]:
    """A hand with none of these is dealt again."""
    if rules.redeal == "six-to-nine":
        return [card for card in rules.deck if rank_of(rules, card) not in ("6", "7", "8", "9")]
    return [card for card in rules.deck if rules.redeal == "none" or points_of(rules, [card])]


def is_redealt(rules: Rook, hand: Iterable[str], face_up: str | None) -> bool:
    if rules.redeal == "none" or (rules.face_up_saves and face_up and points_of(rules, [face_up])):
        return False
    return set(hand).isdisjoint(saving_cards(rules))


def _share_standing(rules: Rook) -> float:
    """Of the deals, those in which every hand has a saving card: by inclusion and exclusion."""
    cards = len(rules.deck)
    saving = len(saving_cards(rules))
    ways = (
        (-1) ** bare * comb(SEATS, bare) * comb(cards - bare * rules.hand_size, saving) for bare in range(SEATS + 1)
    )
    return float(sum(ways) / comb(cards, saving))


def points_of(rules: Rook, cards: Iterable[str]) -> int:
    return sum(map(_values(rules).__getitem__, cards))


@lru_cache(maxsize=256)
def _values(rules: Rook) -> Mapping[str, int]:
    by_rank = dict(rules.counters) | {rules.extra_trump.lower(): rules.extra_trump_value}
    return {card: by_rank.get(rank_of(rules, card).lower(), 0) for card in rules.deck}


def in_order(rules: Rook, cards: Iterable[str]) -> list[str]:
    """The cards as they are shown. One that these rules leave out is refused."""
    deck = rules.deck
    listed = list(cards)
    if strangers := [card for card in listed if card not in deck]:
        has = f"the numbers {listing(rules.numbers, 'and')}" if strangers[0] != ROOK else "no Rook"
        raise InputError(f"{strangers[0]} is not in this deck: these rules ({rules}) have {has}.")
    return sorted(listed, key=deck.index)


def moon_points(rules: Rook) -> int:
    """What a moon adds to the bidders' total, or takes from it. One for the game is written down as a game's worth."""
    if rules.moon == "game":
        return rules.points_in_play if rules.target == "none" else rules.target
    return 0 if rules.moon == "none" else rules.moon


def score_range(rules: Rook) -> tuple[int, int]:
    """The least and the most that a side can score in a hand."""
    sweep = 0 if rules.all_points_score == "none" else rules.all_points_score
    return -max(rules.bids[-1], moon_points(rules)), max(rules.points_in_play, sweep, moon_points(rules))


def usual_target(rules: Rook) -> int:
    """The target, or else a total that a game might come to."""
    return 3 * rules.points_in_play if rules.target == "none" else rules.target
