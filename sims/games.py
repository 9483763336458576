"""The interface that a game implements, and the registry of games."""

from collections.abc import Mapping, Sequence
from math import inf
from random import Random
from typing import Any, Generic, TypeVar

from numpy.typing import NDArray

from .core.live import LiveHand
from .core.position import Position
from .core.record import Line, RecordedHand, Section
from .core.rules import Round, Rules
from .core.scorecard import Scorecard
from .errors import InputError, listing, not_for, quote
from .inputs import typed
from .inputs.cards import Cards
from .players.player import Player, PlayerLike, TableLike
from .players.roster import Roster

R = TypeVar("R", bound=Rules)


class Game(Generic[R]):
    """All of a game that needs no compiler. The first four attributes are required; the rest add advice and records."""

    title: str
    rules: type[R]
    roster: Roster
    engine: str  # the module that holds its ENGINE, which is loaded on first use

    aliases: Sequence[str] = ()
    unit = 1  # the parts of a point in which scores are kept
    least_bid = "never bidding"  # what it is called to bid as little as the rules allow
    # The bidding first and "play" last, each with the arguments that describe a position in it.
    phases: Mapping[str, Sequence[str]] = {}
    card_arguments: Sequence[str] = ()  # those of them that name cards
    record_keys: Sequence[str] = ()
    scorings: Sequence[str] = ()  # the names that the key `scoring` takes, and its parts
    scoring_parts: Sequence[str] = ()

    def sides(self, rules: R) -> int:
        """Seat `s` plays for side `s % sides`."""
        return rules.players

    def dealer(self, rules: R) -> int:
        """The dealer's place in the bidding order, as an index: by default -1, the last."""
        return -1

    def sign(self, rules: R) -> int:
        """What to multiply scores by so that more is better."""
        return 1

    def payoffs(self, rules: R, points: NDArray[Any]) -> NDArray[Any]:
        """What each side plays for, from the signed points of each: by default, its own."""
        return points

    def head_starts(self, rules: R) -> float:
        """A total this far from zero, either way, might end a game before it began."""
        return inf

    def single_round(self, rules: R, cards: int | str | None, trump: str | None) -> Round | None:
        """Which hand is played on its own, where hands differ."""
        not_for(self.title, cards=cards, trump=trump)
        return None

    def read_position(self, rules: R, /, *args: Any, **given: Any) -> Position:
        """From the hand, a phase's arguments, `seat`, `scores`, `hands_left`, and the phase that is `wanted`."""
        raise self.lacks("positions")

    def read_cards(self, cards: Cards | None, what: str, *, small: bool = False) -> list[str]:
        """With `small`, an x may stand for a rank."""
        raise self.lacks("classes of hands")

    def small_cards(self, rules: R) -> Mapping[str, Sequence[str]]:
        """For the x of each suit, the cards that it can be, from low to high."""
        return {}

    def read_hand(
        self, rules: R, section: Section, lines: Sequence[Line | None], before: RecordedHand | None
    ) -> RecordedHand:
        """`lines` has each seat's cards, where the record gives them. `before` is the hand before, if it has that."""
        raise self.lacks("records")

    def scorecard(self, rules: R, first_dealer: int, /) -> Scorecard[Any]:
        raise self.lacks("scorecard")

    def deal(self, card: Any, chance: Random, /) -> LiveHand:
        """The next hand of a scorecard's game."""
        raise self.lacks("practice")

    def has_partners(self, rules: R) -> bool:
        return self.sides(rules) < rules.players

    def table_size(self, players: object) -> dict[str, object]:
        """The change to the rules that seats so many. Where the number is fixed, it is only checked."""
        if "players" in self.rules.model_fields:
            return {"players": players}
        if typed.whole_number(players, "the players") != self.rules.load().players:
            usual = self.rules.load().players
            raise InputError(f"{self.title} has {usual} players, not {players}. Any other number is not played.")
        return {}

    def lacks(self, what: str) -> InputError:
        return InputError(f"{self.title} has no {what}.")


GAMES: dict[str, Game[Any]] = {}


def register_game(game: Game[Any]) -> None:
    GAMES[game.rules.game] = game


def game_of(rules: R) -> Game[R]:
    if not isinstance(rules, Rules) or getattr(rules, "game", None) not in GAMES:
        kinds = listing(f"sims.{game.rules.__name__}(...)" for game in GAMES.values())
        raise InputError(f"Give the rules as {kinds}, not {quote(rules)}.")
    return GAMES[rules.game]


def game_named(name: object) -> Game[Any]:
    spelling = typed.slug(name) if isinstance(name, str) else None
    for key, game in GAMES.items():
        if spelling in game.aliases:
            return game
        if spelling in game.rules.presets:
            raise InputError(f'{quote(name)} is a preset, not a game. Write: {key} `preset="{spelling}"`.')
    return GAMES[typed.one_of(name, GAMES, "game")]


def seated(rules: Rules, table: TableLike) -> tuple[Player, ...]:
    """One player a seat, from one name for all or a name each."""
    return game_of(rules).roster.table(table, rules.players)


def player(game: str, source: PlayerLike = "heuristic", /, **parameters: float) -> Player:
    """A player of the game, from a name or a file, with any parameters changed: `player(game, optimism=0.5)`."""
    roster = game_named(game).roster
    return roster.changed(roster.player(source), parameters)
