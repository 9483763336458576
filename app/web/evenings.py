"""An evening's score pad. The browser keeps the names and each hand's answers, and all else is worked out from them."""

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from ...sims.core.rules import Rules
from ...sims.core.scorecard import Scorecard
from ...sims.errors import InputError, plural, quote
from ...sims.games import game_of
from ...sims.inputs import typed
from .fields import Answers, Field, Filled, SheetHand, words_in
from .games import PAGES

MOST_HANDS = 500  # in an evening
_MOST_ANSWERS = 20


class Line(NamedTuple):
    """A hand that counts."""

    hand: SheetHand
    filled: Filled
    totals: list[float]  # after it


class Game(NamedTuple):
    lines: list[Line]
    card: Scorecard[Any]  # after them
    waiting: Filled | None  # the hand that is being entered, unless the game is over
    uncounted: int  # hands that follow, which a correction or a change of rules has left over


class Evening:
    def __init__(self, rules: Rules, names: list[str], dealer: int, games: object) -> None:
        """`dealer` deals the evening's first hand."""
        self.rules = rules
        self.names = names
        self.pad = PAGES[rules.game].pad
        self._dealer = dealer
        self.stored = [[*map(read_answers, _listed(game, "a game's hands"))] for game in _listed(games, "the games")]
        self.stored = self.stored or [[]]
        if sum(map(len, self.stored)) > MOST_HANDS:
            raise InputError(f"An evening may have {MOST_HANDS} hands. Save its sheet, and start another.")

    def games(self) -> Iterator[Game]:
        """The deal goes on round from one game to the next."""
        dealer = self._dealer
        for hands in self.stored:
            yield self._played(hands, dealer)
            dealer = (dealer + len(hands)) % self.rules.players

    def add(self, text: str) -> None:
        """The label of a key, or a line of several."""
        words = words_in(text)
        while words:
            number, answers, wanted = self._waiting()
            answer, words = wanted.first_answer(words)
            self.stored[-1][number : number + 1] = [answers | {wanted.key: answer}]

    def corrected(self, game: int, hand: int, answers: Answers | None) -> Filled:
        """How a hand would stand with these answers, or with its own."""
        played = [*self.games()][typed.whole_number(game, "the game", 0, len(self.stored) - 1)]
        if not 0 <= hand < len(played.lines):
            raise InputError(f"That game has {plural(len(played.lines), 'hand')} to correct.")
        round_, seating, own, _ = played.lines[hand].hand
        names = [self.names[person] for person in seating]
        return self.pad.filled(self.rules, round_, names, own if answers is None else answers)

    def _waiting(self) -> tuple[int, Answers, Field]:
        """The place of the hand in progress, its answers, and the field that comes next."""
        *_, game = self.games()
        if not (game.waiting and game.waiting.wanted):
            raise InputError("The game is over. Start the next one.")
        return len(game.lines), game.waiting.answers, game.waiting.wanted

    def _played(self, hands: list[Answers], dealer: int) -> Game:
        rules = self.rules
        card = game_of(rules).scorecard(rules, dealer)
        lines: list[Line] = []
        for answers in [*hands, {}]:
            if card.winners:
                break
            round_ = card.round
            seating = card.seating
            filled = self.pad.filled(rules, round_, [self.names[person] for person in seating], answers)
            if filled.wanted:
                return Game(lines, card, filled, max(len(hands) - len(lines) - 1, 0))
            scores = card.add(self.pad.result(rules, round_, filled.answers))
            lines.append(Line(SheetHand(round_, seating, filled.answers, scores), filled, list(card.totals)))
        return Game(lines, card, None, sum(map(bool, hands[len(lines) :])))


def read_answers(given: object) -> Answers:
    if not isinstance(given, Mapping) or len(given) > _MOST_ANSWERS or not all(map(_is_answer, given.values())):
        raise InputError(f'A hand on the pad is a few short answers, such as {{"bid 0": "2"}}, not {quote(given)}.')
    return dict(given)


def _is_answer(value: object) -> bool:
    return isinstance(value, str) and value.isascii() and value.isalnum() and len(value) < 10


def _listed(given: object, what: str) -> list[Any]:
    if not isinstance(given, list):
        raise InputError(f"Give {what} as a list, not {quote(given)}.")
    return typed.items(given, what)
