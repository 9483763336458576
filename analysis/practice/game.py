"""A practice game, set up afresh from its seed and the moves so far. The player is person 0.

A move that the player must not see yet, such as another's discards, is handed out sealed until its hand is over.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from hashlib import shake_256
from random import Random
from typing import Any, NamedTuple

from ...sims.core.live import LiveHand
from ...sims.core.record import Decision
from ...sims.core.rules import Rules
from ...sims.errors import InputError, quote
from ...sims.games import game_of
from ...sims.play.python_players import move_in
from ...sims.players.player import Player, one_person
from ...sims.records.writing import hand_lines, record_text

_SEALED = "#"
_SEALED_BYTES = 4  # the longest word that is ever secret


class Turn(NamedTuple):
    """One of the player's own decisions."""

    hand: int  # from 0
    place: int  # the words of that hand before it
    decision: Decision
    standings: dict[str, Any]


@dataclass
class PracticeHand:
    live: LiveHand
    seating: list[int]
    standings: dict[str, Any]  # before it
    cards: int | None  # where hands differ in size
    words: list[str] = field(default_factory=list)
    own: list[int] = field(default_factory=list)  # the places of the words that the player chose
    secrets: list[int] = field(default_factory=list)  # and of those that are hidden from the player
    scores: list[float] | None = None  # by side, once it is over

    @property
    def seat(self) -> int:
        return self.seating.index(0)


class Practice:
    def __init__(self, rules: Rules, opponents: Player, seed: int, hands: Sequence[Sequence[str]]) -> None:
        """The others then move, until it is the player's turn or the last of the hands is over."""
        self.rules = rules
        self.opponents = opponents
        self.seed = seed
        self._game = game_of(rules)
        chance = self._chance("table")
        self.card = self._game.scorecard(rules, chance.randrange(rules.players))
        self._people = [one_person(opponents, chance) for _ in range(rules.players)]
        self.hands: list[PracticeHand] = []
        self.turns: list[Turn] = []  # those that are made
        self.turn: Turn | None = None  # and the one that is faced now
        for words in hands or [[]]:
            self._deal()
            for word in words:
                self._add(self._unsealed(word))
        self._let_others_move()

    def play(self, word: str) -> None:
        self._add(word)
        self._let_others_move()

    def moves(self) -> list[list[str]]:
        """What the player may keep, to set the game up again."""
        *earlier, last = self.hands
        hidden = last.secrets if last.scores is None else []
        words = [self._sealed(word, place) if place in hidden else word for place, word in enumerate(last.words)]
        return [*(hand.words for hand in earlier), words]

    def moves_before(self, hand: int, place: int) -> list[list[str]]:
        *earlier, last = self.moves()[: hand + 1]
        return [*earlier, last[:place]]

    def taken_back(self) -> "Practice":
        """As it stood before the player's last word."""
        own = [(number, place) for number, hand in enumerate(self.hands) for place in hand.own]
        return Practice(self.rules, self.opponents, self.seed, self.moves_before(*own[-1])) if own else self

    def record(self, names: Sequence[str]) -> str:
        """Of the hands that are over."""
        finished = [hand for hand in self.hands if hand.scores is not None]
        if not finished:
            raise InputError("No hand is finished yet, so there is nothing to record.")
        lines = [
            hand_lines(self.rules, [names[person] for person in hand.seating], hand.live.written()) for hand in finished
        ]
        return record_text(self.rules, names, f"A practice game against {self.opponents.name}.", [lines])

    def _deal(self) -> None:
        if self.hands and self.hands[-1].scores is None:
            raise InputError("The present hand must be finished before the next is dealt.")
        if self.card.winners:
            raise InputError("No hand can be dealt: the game is over.")
        live = self._game.deal(self.card, self._chance("deal", len(self.hands)))
        cards = self.card.round.cards if self.card.round else None
        self.hands.append(PracticeHand(live, self.card.seating, self.card.standings(), cards))
        self._note_turn()

    def _add(self, word: str) -> None:
        hand = self.hands[-1]
        if hand.scores is not None:
            raise InputError("The hand is over.")
        is_own = hand.live.turn == hand.seat
        is_secret = hand.live.is_secret and not is_own
        made = hand.live.add(word)
        if self.turn:
            hand.own.append(len(hand.words))
        if is_secret:
            hand.secrets.append(len(hand.words))
        hand.words.append(word)
        if made is None:
            return
        if self.turn:
            self.turns.append(self.turn._replace(decision=self.turn.decision._replace(made=made)))
        if hand.live.turn is None:
            hand.scores = self.card.add(hand.live.result())
        self._note_turn()

    def _note_turn(self) -> None:
        hand = self.hands[-1]
        self.turn = None
        if hand.live.turn == hand.seat and not hand.live.is_blind:
            self.turn = Turn(len(self.hands) - 1, len(hand.words), hand.live.decision(), hand.standings)

    def _let_others_move(self) -> None:
        hand = self.hands[-1]
        while hand.scores is None and self.turn is None:
            decision = hand.live.decision()
            position = self._game.read_position(self.rules, **decision.seen, **hand.standings)
            seed = self._chance("move", len(self.hands), len(hand.words)).getrandbits(48)
            for word in hand.live.words(move_in(position, self._people[hand.seating[decision.seat]], seed)):
                self._add(word)

    def _chance(self, *purpose: object) -> Random:
        return Random(f"{self.seed} {purpose}")

    def _sealed(self, word: str, place: int) -> str:
        return _SEALED + self._masked(word.encode().ljust(_SEALED_BYTES), place).hex()

    def _unsealed(self, word: str) -> str:
        if not word.startswith(_SEALED):
            return word
        try:
            return self._masked(bytes.fromhex(word[1:]), len(self.hands[-1].words)).decode().strip()
        except ValueError:
            raise InputError(f"The move {quote(word)} is not one of this game's.") from None

    def _masked(self, data: bytes, place: int) -> bytes:
        mask = shake_256(f"{self.seed} {len(self.hands)} {place}".encode()).digest(len(data))
        return bytes(one ^ other for one, other in zip(data, mask, strict=True))
