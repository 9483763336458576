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

from ..core.rules import Round, Rules, Tidied, house_rule, house_rules, tidy
from ..errors import InputError, listing, plural
from ..inputs import typed
from ..inputs.settings import toml_comment, toml_entry
from .cards import DECK, NO_TRUMPS, trump_name
from .formula import VARIABLES
from .scoring import OUTCOMES, SCHEMES, ScoreTable, Scoring, read_scoring, score_table, with_formulas

MOST_PLAYERS = 8
USUAL_TABLES = range(3, 8)
MOST_CARDS = 26
MOST_HANDS = 200
TURN_UP = "turn-up"

Size = Annotated[int, Field(ge=1, le=len(DECK))]
Trumps = Literal["turn-up", "none", "spades", "hearts", "diamonds", "clubs"]
AS_LIST = Field(min_length=1, max_length=MOST_HANDS)


def _read_schedule(value: object) -> object:
    value = tidy(value)
    return (value,) if isinstance(value, int) else value


def _read_trumps(value: object) -> object:
    value = tidy(value)
    rules = [trump_name(item) or item for item in (value if isinstance(value, tuple) else (value,))]
    rules = [TURN_UP if rule == "turnup" else rule for rule in rules]
    return rules[0] if len(rules) == 1 else tuple(rules)


class OhHell(Rules):
    """The rules of a game of Oh Hell: `OhHell("kachuful", players=5, hook="off")`.

    `analysis.describe_rules` lists the presets, and every key with its choices.
    """

    game: ClassVar[str] = "oh-hell"
    presets: ClassVar[Mapping[str, Mapping[str, Any]]] = {
        "standard": {},
        "plump": {},
        "no-trump": {"trumps": "none"},
        "swedish-plump": {
            "trumps": "none",
            "first_lead": "highest-bidder",
            "middle_hands": "one-each",
            "scoring": SCHEMES["plump"],
        },
        "nomination-whist": {
            "schedule": "down",
            "trumps": ("hearts", "diamonds", "clubs", "spades", "none"),
            "scoring": SCHEMES["basic"],
        },
        "kachuful": {
            "schedule": "up-down",
            "largest_hand": "up-to-8",
            "trumps": ("spades", "diamonds", "clubs", "hearts"),
        },
        "boerenbridge": {
            "schedule": "up-down",
            "largest_hand": "most",
            "middle_hands": 2,
            "largest_hand_trumps": False,
            "scoring": SCHEMES["doubles"],
        },
    }

    players: Annotated[int, Field(ge=2, le=MOST_PLAYERS), Tidied] = house_rule(4, "The size of the table.", "2 to 8")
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
    middle_hands: Annotated[Literal["one-each"] | Annotated[int, Field(ge=1, le=20)], Tidied] = house_rule(
        1, "How often down-up and up-down play the hand at which they turn.", "1 to 20, or one-each (once a player)"
    )
    trumps: Annotated[Trumps | Annotated[tuple[Trumps, ...], AS_LIST], BeforeValidator(_read_trumps)] = house_rule(
        TURN_UP,
        "What is trumps. With all 52 cards dealt, turn-up means none.",
        "turn-up, none, spades, hearts, diamonds, clubs, or a list of these that repeats through the schedule",
    )
    largest_hand_trumps: Annotated[bool, Tidied] = house_rule(
        True, "Whether the largest hands of the schedule have trumps like the rest.", "on, off"
    )
    hook: Annotated[bool | Size, Tidied] = house_rule(
        True,
        "Whether the dealer is barred from making the bids add up to the tricks.",
        "on, off, or the smallest hand size at which it applies",
    )
    bidding: Annotated[Literal["in-turn", "simultaneous"], Tidied] = house_rule(
        "in-turn", "How bids are made. Simultaneous bids have no hook.", "in-turn, simultaneous"
    )
    first_lead: Annotated[Literal["dealers-left", "dealer", "highest-bidder"], Tidied] = house_rule(
        "dealers-left", "Who leads to the first trick.", "dealers-left, dealer, highest-bidder (the earliest, if tied)"
    )
    leading_trumps: Annotated[Literal["free", "once-broken"], Tidied] = house_rule(
        "free", "When a trump may be led.", "free, once-broken (after one is played, or from a hand of only trumps)"
    )
    scoring: Annotated[Scoring, PlainValidator(read_scoring), PlainSerializer(Scoring.as_data)] = house_rule(
        SCHEMES["exact"], "The points for a hand.", ", ".join(SCHEMES) + ", or a table of formulas"
    )

    @property
    def rounds(self) -> tuple[Round, ...]:
        """The hands of a whole game, in order."""
        sizes = self._sizes()
        trumps = cycle([self.trumps] if isinstance(self.trumps, str) else self.trumps)
        return tuple(Round(cards, self._trumps_at(cards, next(trumps))) for cards in sizes)

    def scores(self, cards: int) -> list[list[float]]:
        """The points for a hand of this size, as `scores[bid][tricks]`."""
        return [[points / 1000 for points in row] for row in thousandths(self, cards)]

    def _sizes(self) -> tuple[int, ...]:
        if not isinstance(self.schedule, str):
            return self.schedule
        up = tuple(range(1, self._largest_hand() + 1))
        way = up if self.schedule.startswith("up") else up[::-1]
        if self.schedule in ("up", "down"):
            return way
        middle = self.players if self.middle_hands == "one-each" else self.middle_hands
        return way[:-1] + way[-1:] * middle + way[:-1][::-1]

    def _largest_hand(self) -> int:
        if isinstance(self.largest_hand, int):
            return self.largest_hand
        if self.largest_hand == "usual":
            return min(10, (len(DECK) - 1) // self.players)
        most = len(DECK) // self.players
        return most if self.largest_hand == "most" else min(most, int(self.largest_hand.removeprefix("up-to-")))

    def _trumps_at(self, cards: int, rule: str) -> str:
        nothing_to_turn = rule == TURN_UP and cards * self.players == len(DECK)
        return NO_TRUMPS if nothing_to_turn or (not self.largest_hand_trumps and cards == max(self._sizes())) else rule

    def _check(self) -> None:
        for cards in sorted(set(self._sizes()), reverse=True):
            thousandths(self, cards)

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
    most = len(DECK) // rules.players
    if (cards := typed.whole_number(cards, "the hand size")) > most:
        raise InputError(
            f"Too many cards for the table: {rules.players} players can have at most {most} each, not {cards}. "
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


def is_hooked(rules: OhHell, cards: int) -> bool:
    return rules.bidding == "in-turn" and rules.hook is not False and cards >= rules.hook


def single_round(rules: OhHell, cards: int | str | None = None, trumps: str | None = None) -> Round:
    """One hand played on its own. `trumps` says what is trumps where the user knows; it must suit the rules."""
    cards = max(rules._sizes()) if cards is None else typed.whole_number(cards, "the hand size")
    thousandths(rules, cards)
    rotation = [rules.trumps] if isinstance(rules.trumps, str) else rules.trumps
    possible = list(dict.fromkeys(rules._trumps_at(cards, rule) for rule in rotation))
    if trumps is None:
        if len(possible) > 1:
            raise InputError(
                f"Trumps rotate through the schedule ({', '.join(rotation)}), so a single hand needs the trumps "
                f"setting: give `trump` {listing(possible)}."
            )
        return Round(cards, possible[0])
    if trumps == TURN_UP and cards * rules.players == len(DECK):
        raise InputError("All 52 cards are dealt, so none is left to turn up. Leave the turn-up out.")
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
