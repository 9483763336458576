"""A moment in a hand of Oh Hell, as the seat on turn knows it: read from a user, and checked against the rules."""

from collections.abc import Collection, Iterable
from copy import deepcopy
from dataclasses import dataclass
from typing import Any

from ..core.position import Position
from ..errors import InputError, plural
from ..inputs import typed
from ..inputs.cards import Cards
from .cards import DECK, in_order, read_card, read_cards, read_trump, suit_of, trump_name
from .play import Bidding, OhHellTricks
from .rules import MOST_HANDS, TURN_UP, OhHell, single_round
from .scoring import MOST_POINTS, THOUSANDTHS

_ALL_MOVES = "Seats count from 0, and every earlier bid and card must be given."


@dataclass(frozen=True, kw_only=True)
class OhHellPosition(Position):
    rules: OhHell
    cards: int
    turn_up: str | None
    bidding: Bidding
    hands_left: int  # after this one

    @property
    def unseen(self) -> list[str]:
        seen = {*self.hand, *self.plays, self.turn_up}
        return [card for card in DECK if card not in seen]

    def legal(self) -> list[int] | list[str]:
        return self.tricks.legal(self.hand) if self.bidding.is_over else self.bidding.legal()

    def checked(self, move: Any) -> int | str:
        if self.phase == "play":
            return self.tricks.checked(read_card(move, "the move"), self.hand)
        bidding = deepcopy(self.bidding)
        bidding.add(move)
        return bidding.bids[-1]

    def seen(self) -> list[Any]:
        return [self.hand, self.seat, self.turn_up, self.trump, self.bidding.bids, self.plays]


def read_trumps(
    rules: OhHell, cards: int, turn_up: object, trump: object, dealt: Collection[str]
) -> tuple[str | None, str]:
    """The card turned up, if there is one, and the name of the trump suit or `none`."""
    if turn_up is not None and trump_name(turn_up):
        raise InputError(
            f'The turn-up is a card, such as 5S. To name only the suit, use `trump="{trump_name(turn_up)}"`.'
        )
    named = None if trump is None else read_trump(trump)
    if turn_up is None:
        rule = single_round(rules, cards, named).trumps
        if rule == TURN_UP:
            raise InputError(
                'Say what is trumps: give the turn-up (`turn_up="5S"`), or else `trump="S"` or `trump="none"`.'
            )
        return None, rule
    card = read_card(turn_up, "the turn-up")
    single_round(rules, cards, TURN_UP)
    if card in dealt:
        raise InputError(f"{card} is the turn-up, so it cannot also be in a hand or among the plays.")
    if named not in (None, suit_of(card)):
        raise InputError(f"The turn-up {card} makes {suit_of(card)} trumps, not {named}. Give only one of the two.")
    return card, suit_of(card)


def read_position(
    rules: OhHell,
    hand: Cards,
    *,
    turn_up: str | None = None,
    trump: str | None = None,
    bids: str | Iterable[int] | None = None,
    plays: Cards | None = None,
    seat: int | str | None = None,
    cards: int | None = None,
    scores: str | Iterable[float] | None = None,
    hands_left: int | str | None = None,
    wanted: str | None = None,
) -> OhHellPosition:
    """Check that the position can arise and that it is this seat's turn. `hand` is the cards still held.

    `wanted` is what the seat must be about to do: `bid` or `play`.
    """
    held = in_order(read_cards(hand))
    played = read_cards(plays, "the plays")
    if not held:
        raise InputError("The hand has no cards. Write them like AS KH 10d.")
    if both := set(held) & set(played):
        raise InputError(f"{in_order(both)[0]} is both in the hand and among the plays.")
    size = len(held) + len(played) // rules.players
    if cards is not None and typed.whole_number(cards, "the hand size") != size:
        raise InputError(
            f"A hand of {plural(len(held), 'card')} after {plural(len(played), 'play')} means that {size} were "
            f"dealt to each of the {rules.players} players, not {cards}."
        )
    turned, trumps = read_trumps(rules, size, turn_up, trump, held + played)
    bidding = Bidding(rules, size)
    earlier = typed.items(bids, "the bids")
    if wanted == "bid" and len(earlier) >= rules.players:
        raise InputError(
            f"Too many bids: with {rules.players} players, at most {rules.players - 1} can come before yours, "
            f"not {len(earlier)}. Give only the earlier bids, or the table size with `players`."
        )
    for bid in earlier:
        bidding.add(bid)
    if (played or wanted == "play") and not bidding.is_over:
        raise InputError(
            f"Cards are played after the bidding, so all {rules.players} bids are needed, not {len(bidding.bids)}. "
            "Give them in order, yours too, or the table size with `players`."
        )
    tricks = OhHellTricks(rules, trumps, bidding.leader if bidding.is_over else 0)
    tricks.replay(played)
    turn = _seat_on_turn(rules, bidding, tricks, seat)
    tricks.check_holding(turn, held)
    left = 0 if hands_left is None else typed.whole_number(hands_left, "the hands left", 0, MOST_HANDS)
    return OhHellPosition(
        rules=rules,
        phase="play" if bidding.is_over else "bid",
        seat=turn,
        hand=held,
        tricks=tricks,
        standings=_read_standings(rules, scores),
        cards=size,
        turn_up=turned,
        bidding=bidding,
        hands_left=left,
    )


def _seat_on_turn(rules: OhHell, bidding: Bidding, tricks: OhHellTricks, seat: int | str | None) -> int:
    given = typed.seat(seat, rules.players)
    if rules.bidding == "simultaneous" and not bidding.is_over:
        if bidding.bids:
            raise InputError("Bidding is simultaneous, so no bid is seen first. Leave the bids out and give the seat.")
        if given is None:
            raise InputError(f"Bidding is simultaneous, so give your seat: `seat` 0 to {rules.players - 1} (dealer).")
        return given
    turn = tricks.turn if bidding.is_over else len(bidding.bids)
    if given not in (None, turn):
        so_far = plural(len(tricks.plays), "play") if bidding.is_over else plural(turn, "bid")
        raise InputError(f"After {so_far} it is seat {turn}'s turn, not seat {given}'s. {_ALL_MOVES}")
    return turn


def _read_standings(rules: OhHell, scores: object) -> list[int]:
    given = typed.items(scores, "the scores") or [0] * rules.players
    most = MOST_POINTS * MOST_HANDS
    if len(given) != rules.players:
        raise InputError(f"Give one score for each of the {rules.players} seats, not {len(given)}.")
    return [round(typed.real_number(score, "a score", -most, most) * THOUSANDTHS) for score in given]
