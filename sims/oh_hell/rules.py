"""The rules of Oh Hell, as data.

Everyone is dealt the same number of cards, and the next card is turned up for trumps. Starting on the dealer's
left, each player bids the exact number of tricks they will take. The dealer may not make the bids add up to the
tricks there are: that is the hook. Players follow suit if they can; the highest trump wins the trick, or else the
highest card of the suit led. A game is a schedule of such hands, of changing size, and the deal moves clockwise.
"""

from collections.abc import Iterator, Mapping
from itertools import cycle
from typing import Annotated, Any, ClassVar, Literal

from pydantic import BeforeValidator, Field, PlainSerializer, PlainValidator

from ..core.rules import OrNone, Round, Rules, Tidied, house_rule, house_rules, or_none, tidy
from ..errors import InputError, listing, plural
from ..inputs import typed
from ..inputs.settings import toml_comment, toml_entry
from .cards import DECK, NO_TRUMPS, RANKS, SUITS, highest_cards, trump_name
from .formula import VARIABLES
from .presets import NOT_PLAYED, PRESETS
from .scoring import MOST_POINTS, OUTCOMES, SCHEMES, ScoreTable, Scoring, read_scoring, score_table, with_formulas

MOST_PLAYERS = 8
USUAL_TABLES = range(3, 8)
MOST_CARDS = 26
MOST_HANDS = 200
MOST_DEALS = 500  # a simulated game that lasts so long is left unfinished
TURN_UP = "turn-up"

Size = Annotated[int, Field(ge=1, le=len(DECK))]
Trumps = Literal["turn-up", "none", "spades", "hearts", "diamonds", "clubs"]
Repeats = Annotated[Literal["one-each"] | Annotated[int, Field(ge=1, le=20)], Tidied]
AS_LIST = Field(min_length=1, max_length=MOST_HANDS)


def _read_schedule(value: object) -> object:
    value = tidy(value)
    return (value,) if isinstance(value, int) else value


def _read_trumps(value: object) -> object:
    value = tidy(value)
    rules = [trump_name(item) or item for item in (value if isinstance(value, tuple) else (value,))]
    rules = [TURN_UP if rule == "turnup" else rule for rule in rules]
    return rules[0] if len(rules) == 1 else tuple(rules)


def _read_suit(value: object) -> object:
    return trump_name(tidy(value)) or or_none(value)


class OhHell(Rules):
    """The rules of a game of Oh Hell: `OhHell("kachuful", players=5, hook="off")`.

    `analysis.describe_rules` lists the presets, and every key with its choices.
    """

    game: ClassVar[str] = "oh-hell"
    presets: ClassVar[Mapping[str, Mapping[str, Any]]] = PRESETS
    _not_played: ClassVar[Mapping[str, str]] = NOT_PLAYED

    players: Annotated[int, Field(ge=2, le=MOST_PLAYERS), Tidied] = house_rule(4, "The size of the table.", "2 to 8")
    deck_size: Annotated[
        Literal["eight-each", "spanish"] | Annotated[int, Field(ge=8, le=len(DECK), multiple_of=4)], Tidied
    ] = house_rule(
        len(DECK),
        "How many cards are used, from the aces down.",
        "8 to 52 in fours, eight-each (for each player), or spanish (40, or 36 for three players)",
    )
    schedule: Annotated[
        Literal["down-up", "up-down", "down", "up"] | Annotated[tuple[Size, ...], AS_LIST],
        BeforeValidator(_read_schedule),
    ] = house_rule(
        "down-up", "The hand sizes of a game.", f"down-up, up-down, down, up, or a list of at most {MOST_HANDS} sizes"
    )
    largest_hand: Annotated[
        Literal["usual", "most"] | Size | Annotated[str, Field(pattern=r"^up-to-[1-9][0-9]?$")], Tidied
    ] = house_rule(
        "usual",
        "The largest hand, unless the schedule is a list.",
        "usual (10, or fewer to leave a turn-up), most (as many as go round), a number, or up-to-N (N at most)",
    )
    middle_hands: Repeats = house_rule(
        1, "How often down-up and up-down play the hand at which they turn.", "1 to 20, or one-each (once a player)"
    )
    end_hands: Repeats = house_rule(
        1,
        "How often the first and last hands are played, unless the schedule is a list.",
        "1 to 20, or one-each (once a player)",
    )
    target: Annotated[Literal["none"] | Annotated[int, Field(ge=1, le=MOST_POINTS)], OrNone] = house_rule(
        "none",
        "The schedule repeats until a hand leaves someone on this total or more.",
        f"none, or 1 to {MOST_POINTS}",
    )
    play_off: Annotated[bool, Tidied] = house_rule(
        False, "Whether, while the leaders are tied, all play another of the largest hands.", "on, off"
    )
    trumps: Annotated[Trumps | Annotated[tuple[Trumps, ...], AS_LIST], BeforeValidator(_read_trumps)] = house_rule(
        TURN_UP,
        "What is trumps. With every card dealt, turn-up means none.",
        "turn-up, none, spades, hearts, diamonds, clubs, or a list of these that repeats through the schedule",
    )
    largest_hand_trumps: Annotated[bool, Tidied] = house_rule(
        True, "Whether the largest hands of the schedule have trumps like the rest.", "on, off"
    )
    turning: Annotated[Literal["usual", "no-court-cards", "no-repeats", "after-bids"], Tidied] = house_rule(
        "usual",
        "How the turn-up fixes trumps.",
        "usual, no-court-cards (a jack, queen or king means no trumps), no-repeats (so does the suit of the last "
        "hand's trumps), after-bids (it is turned only then)",
    )
    dealers_card: Annotated[Literal["never", "always", "when-none-left"], Tidied] = house_rule(
        "never", "When the turn-up is the dealer's last card, which the dealer keeps.", "never, always, when-none-left"
    )
    hook: Annotated[bool | Size, Tidied] = house_rule(
        True,
        "Whether the last to bid is barred from making the bids add up to the tricks.",
        "on, off, or the smallest hand size at which it applies",
    )
    over_hook: Annotated[bool, Tidied] = house_rule(
        False, "Whether the hook makes the last bid take the total above the tricks, or else be all of them.", "on, off"
    )
    first_bid: Annotated[Literal["dealers-left", "dealer"], Tidied] = house_rule(
        "dealers-left", "Who bids first.", "dealers-left, dealer"
    )
    forehead: Annotated[bool, Tidied] = house_rule(
        False, "Whether in one-card hands each player sees every card but their own.", "on, off"
    )
    bidding: Annotated[Literal["in-turn", "simultaneous"], Tidied] = house_rule(
        "in-turn", "How bids are made. Simultaneous bids have no hook.", "in-turn, simultaneous"
    )
    first_lead: Annotated[Literal["dealers-left", "second-left", "dealer", "highest-bidder"], Tidied] = house_rule(
        "dealers-left",
        "Who leads to the first trick.",
        "dealers-left, second-left (the seat after that), dealer, highest-bidder (the earliest, if tied)",
    )
    leading_trumps: Annotated[Literal["free", "once-broken", "not-first"], Tidied] = house_rule(
        "free",
        "When a trump may be led.",
        "free, once-broken (after one is played), not-first (not to the first trick); a hand of only trumps always may",
    )
    must_trump: Annotated[bool, Tidied] = house_rule(
        False, "Whether a player who cannot follow must play a trump, even under a higher one.", "on, off"
    )
    must_beat: Annotated[bool, Tidied] = house_rule(
        False, "Whether, of the cards that are otherwise legal, one that heads the trick must be played.", "on, off"
    )
    doubled_suit: Annotated[Literal["none", "spades", "hearts", "diamonds", "clubs"], BeforeValidator(_read_suit)] = (
        house_rule(
            "none", "All scores of a hand double when this suit is trumps.", "none, spades, hearts, diamonds, clubs"
        )
    )
    scoring: Annotated[Scoring, PlainValidator(read_scoring), PlainSerializer(Scoring.as_data)] = house_rule(
        SCHEMES["exact"], "The points for a hand.", ", ".join(SCHEMES) + ", or a table of formulas"
    )

    @property
    def rounds(self) -> tuple[Round, ...]:
        """The hands of the schedule, in order."""
        sizes = self._sizes()
        trumps = cycle(rotation_of(self))
        return tuple(Round(cards, self._trumps_at(cards, next(trumps))) for cards in sizes)

    def scores(self, cards: int) -> list[list[float]]:
        """The points for a hand of this size, before any doubling, as `scores[bid][tricks]`."""
        return [[points / 1000 for points in row] for row in thousandths(self, cards)]

    def _sizes(self) -> tuple[int, ...]:
        if not isinstance(self.schedule, str):
            return self.schedule
        up = tuple(range(1, self._largest_hand() + 1))
        way = up if self.schedule.startswith("up") else up[::-1]
        middle, ends = (
            self.players if each == "one-each" else int(each) for each in (self.middle_hands, self.end_hands)
        )
        if self.schedule not in ("up", "down"):
            way = way[:-1] + way[-1:] * middle + way[:-1][::-1]
        if len(up) == 1:
            return up * max(len(way), ends)
        return way[:1] * ends + way[1:-1] + way[-1:] * ends

    def _largest_hand(self) -> int:
        if isinstance(self.largest_hand, int):
            return self.largest_hand
        if self.largest_hand == "usual":
            return max(min(10, (len(deck_of(self)) - 1) // self.players), 1)
        most = len(deck_of(self)) // self.players
        return most if self.largest_hand == "most" else min(most, int(self.largest_hand.removeprefix("up-to-")))

    def _trumps_at(self, cards: int, rule: str) -> str:
        nothing_to_turn = rule == TURN_UP and not has_turn_up(self, cards)
        return NO_TRUMPS if nothing_to_turn or (not self.largest_hand_trumps and cards == max(self._sizes())) else rule

    def _check(self) -> None:
        if self.deck_size == "eight-each" and 8 * self.players > len(DECK):
            raise self._clash("deck_size", "players", "one deck has eight cards each for six at most")
        if self.over_hook and self.hook is False:
            raise self._clash("over_hook", "hook", "the over-hook is a kind of hook")
        if self.over_hook and self.bidding == "simultaneous":
            raise self._clash("over_hook", "bidding", "nobody bids last")
        self._check_trumps()
        for cards in sorted(set(self._sizes()), reverse=True):
            thousandths(self, cards)

    def _check_trumps(self) -> None:
        rotation = rotation_of(self)
        for key, usual in (("turning", "usual"), ("dealers_card", "never")):
            if getattr(self, key) != usual and TURN_UP not in rotation:
                raise self._clash(key, "trumps", "no card is turned up")
        if self.doubled_suit != "none" and not {TURN_UP, self.doubled_suit} & set(rotation):
            raise self._clash("doubled_suit", "trumps", "that suit is never trumps")
        if self.turning == "after-bids" and self.dealers_card != "never":
            raise self._clash("turning", "dealers_card", "the dealer would know trumps before the others")
        if self.forehead and is_dealers_card(self, 1):
            raise self._clash("forehead", "dealers_card", "trumps would give the dealer's own card away")

    def _with_parts(self, key: str, whole: Any, parts: Mapping[str, Any]) -> Any:
        return with_formulas(read_scoring(whole), parts) if key == "scoring" else super()._with_parts(key, whole, parts)

    def _toml_entries(self) -> Iterator[str]:
        yield from (
            entry
            for rule, entry in zip(house_rules(self), super()._toml_entries(), strict=True)
            if rule.key != "scoring"
        )
        yield "[scoring]"
        letters = "; ".join(f"{letter} is {meaning}" for letter, meaning in VARIABLES.items())
        yield toml_comment(f'For a named scheme, put only name = "penalty" here. In the formulas, {letters}.')
        if self.scoring.name not in SCHEMES:
            yield toml_entry("name", self.scoring.name, "A label for results.")
        for outcome, meaning in OUTCOMES.items():
            yield toml_entry(outcome, getattr(self.scoring, outcome), meaning)
        yield toml_entry("lowest_wins", self.scoring.lowest_wins, "Whether the lowest total wins the game.")


def thousandths(rules: OhHell, cards: int) -> ScoreTable:
    """The score table for a hand size, which must be one that can be dealt and scored."""
    most = len(deck_of(rules)) // rules.players
    if (cards := typed.whole_number(cards, "the hand size")) > most:
        short = "" if rules.deck_size == len(DECK) else f"with deck_size={rules.deck_size}, "
        raise InputError(
            f"Too many cards for the table: {short}{rules.players} players can have at most {most} each, not {cards}. "
            "Use fewer cards or fewer players."
        )
    if cards < 1:
        raise InputError(f"A hand needs at least one card, not {cards}.")
    sizes = rules._sizes()
    if rules.scoring.needs_schedule and cards not in sizes:
        raise InputError(
            f"The {rules.scoring} scoring depends on the schedule, which has no hand of {plural(cards, 'card')}. "
            "Set largest_hand or schedule so that it has one."
        )
    return score_table(rules.scoring, cards, rules.players, max(sizes))


def deck_of(rules: OhHell, players: int | None = None) -> tuple[str, ...]:
    """At the rules' own table, or at one of so many players."""
    players = players or rules.players
    named: dict[object, int] = {"eight-each": 8 * players, "spanish": 36 if players == 3 else 40}
    return highest_cards(named.get(rules.deck_size) or int(rules.deck_size))


def ranks_in(rules: OhHell, players: int | None = None) -> str:
    """Lowest first."""
    return RANKS[-len(deck_of(rules, players)) // len(SUITS) :]


def rotation_of(rules: OhHell) -> tuple[str, ...]:
    return (rules.trumps,) if isinstance(rules.trumps, str) else rules.trumps


def is_dealers_card(rules: OhHell, cards: int) -> bool:
    """Whether a turn-up in a hand of this size is the dealer's own."""
    none_left = cards * rules.players == len(deck_of(rules))
    return rules.dealers_card == "always" or (rules.dealers_card == "when-none-left" and none_left)


def has_turn_up(rules: OhHell, cards: int) -> bool:
    """Whether there is a card to turn."""
    return cards * rules.players < len(deck_of(rules)) or is_dealers_card(rules, cards)


def is_forehead(rules: OhHell, cards: int) -> bool:
    return rules.forehead and cards == 1


def is_open_ended(rules: OhHell) -> bool:
    """Whether games differ in length."""
    return rules.target != "none" or rules.play_off


def play_off_round(rules: OhHell) -> Round:
    return max(rules.rounds, key=lambda each: each.cards)


def multiple(rules: OhHell, trump: str) -> int:
    """Of the score table."""
    return 2 if trump == rules.doubled_suit != NO_TRUMPS else 1


def single_round(rules: OhHell, cards: int | str | None = None, trumps: str | None = None) -> Round:
    """One hand played on its own. `trumps` says what is trumps where the user knows; it must suit the rules."""
    cards = max(rules._sizes()) if cards is None else typed.whole_number(cards, "the hand size")
    thousandths(rules, cards)
    rotation = rotation_of(rules)
    possible = list(dict.fromkeys(rules._trumps_at(cards, rule) for rule in rotation))
    if trumps is None:
        if len(possible) > 1:
            raise InputError(
                f"Trumps rotate through the schedule ({', '.join(rotation)}), so a single hand needs the trumps "
                f"setting: give `trump` {listing(possible)}."
            )
        return Round(cards, possible[0])
    if trumps == TURN_UP and not has_turn_up(rules, cards):
        raise InputError(
            f"All {len(deck_of(rules))} cards are dealt, so none is left to turn up. Leave the turn-up out."
        )
    # Where a card would be turned, naming the trumps instead only leaves out which card it was.
    if not rules.largest_hand_trumps and cards == max(rules._sizes()) and trumps != NO_TRUMPS:
        raise InputError("These rules play their largest hand without trumps. Leave the trumps out.")
    if trumps == TURN_UP and TURN_UP not in rotation and NO_TRUMPS not in possible[:1]:
        raise InputError(f"These rules turn no card up. Name the trumps instead: `trump` {listing(possible)}.")
    if trumps not in possible and TURN_UP not in rotation:
        raise InputError(
            f'These rules have trumps={listing(possible)}, not {trumps}. Change it: `rules.replace(trumps="{trumps}")`.'
        )
    return Round(cards, trumps)
