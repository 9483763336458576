"""A moment in a hand of Oh Hell, as the seat on turn knows it: read from a user, and checked against the rules."""

from collections.abc import Iterable
from copy import deepcopy
from dataclasses import dataclass
from typing import Any

from ..core.position import Position
from ..errors import InputError, plural
from ..inputs import typed
from ..inputs.cards import Cards
from .cards import in_order, read_card, read_cards
from .play import Bidding, OhHellTricks
from .rules import MOST_HANDS, OhHell, deck_of, is_dealers_card
from .scoring import MOST_POINTS, THOUSANDTHS
from .seats import dealer_of
from .trumps import check_in_deck, read_trumps, read_trumps_for_bidding

_ALL_MOVES = "Seats count from 0, and every earlier bid and card must be given."


@dataclass(frozen=True, kw_only=True)
class OhHellPosition(Position):
    rules: OhHell
    cards: int
    turn_up: str | None
    bidding: Bidding
    hands_left: int  # after this one, in the schedule
    shown: dict[int, str]  # by seat: a card that it was seen to be dealt

    @property
    def unseen(self) -> list[str]:
        seen = {*self.hand, *self.plays, *self.shown.values(), self.turn_up}
        return [card for card in deck_of(self.rules) if card not in seen]

    def legal(self) -> list[int] | list[str]:
        return self.tricks.legal(self.hand) if self.bidding.is_over else self.bidding.legal()

    def checked(self, move: Any) -> int | str:
        if self.phase == "play":
            return self.tricks.checked(read_card(move, "the move"), self.hand)
        bidding = deepcopy(self.bidding)
        bidding.add(move)
        return bidding.bids[-1]

    def seen(self) -> list[Any]:
        seen = [self.hand, self.seat, self.turn_up, self.trump, self.bidding.bids, self.plays]
        return [*seen, list(self.shown.values())] if self.shown else seen


def read_position(
    rules: OhHell,
    hand: Cards | None = None,
    *,
    seen: Cards | None = None,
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

    In the forehead hand, `seen` has the others' cards instead, in bidding order.
    `wanted` is what the seat must be about to do: `bid` or `play`.
    """
    held = in_order(read_cards(hand))
    played = read_cards(plays, "the plays")
    foreheads = read_cards(seen, "the cards seen")
    earlier = typed.items(bids, "the bids")
    is_bidding = wanted == "bid" or (wanted is None and len(earlier) < rules.players and not played)
    _check_hand(rules, held, foreheads, is_bidding)
    check_in_deck(rules, held + played + foreheads)
    if both := set(held) & set(played):
        raise InputError(f"{in_order(both)[0]} is both in the hand and among the plays.")
    size = max(len(held), 1) + len(played) // rules.players
    if cards is not None and typed.whole_number(cards, "the hand size") != size:
        raise InputError(
            f"A hand of {plural(len(held), 'card')} after {plural(len(played), 'play')} means that {size} were "
            f"dealt to each of the {rules.players} players, not {cards}."
        )
    read = read_trumps_for_bidding if is_bidding else read_trumps
    turned, trumps = read(rules, size, turn_up, trump, held + played + foreheads)
    bidding = Bidding(rules, size)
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
    shown = dict(zip((other for other in range(rules.players) if other != turn), foreheads, strict=False))
    if turned and is_dealers_card(rules, size):
        _check_dealers_card(turned, dealer_of(rules), turn, held, tricks)
        shown[dealer_of(rules)] = turned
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
        hands_left=_read_hands_left(rules, size, hands_left),
        shown=shown,
    )


def _check_hand(rules: OhHell, held: list[str], foreheads: list[str], is_bidding: bool) -> None:
    how = f"give the other {plural(rules.players - 1, 'card')} in bidding order, with `seen`, and no hand"
    if foreheads and not (rules.forehead and is_bidding):
        raise InputError('`seen` is for a bid in the forehead hand, as under `preset="devils-bridge"`.')
    if rules.forehead and is_bidding and len(held) <= 1 and (held or len(foreheads) != rules.players - 1):
        raise InputError(f"In the one-card hand you see every card but your own: {how}.")
    if held and foreheads:
        raise InputError(f"Only the one-card hand is played on the forehead. For that, {how}.")
    if not held and not foreheads:
        raise InputError("The hand has no cards. Write them like AS KH 10d.")


def _check_dealers_card(card: str, dealer: int, turn: int, held: list[str], tricks: OhHellTricks) -> None:
    holder = turn if card in held else next((seat for seat, played in tricks.plays if played == card), None)
    if holder not in (dealer, None) or (holder is None and turn == dealer):
        raise InputError(f"The turn-up {card} is the dealer's own last card, so seat {dealer} holds it or played it.")
    if holder is None:
        tricks.check_holding(dealer, [card])


def _read_hands_left(rules: OhHell, cards: int, given: int | str | None) -> int:
    """In a game to a target, the hand is by default the schedule's first of its size."""
    if given is not None:
        return typed.whole_number(given, "the hands left", 0, max(MOST_HANDS, len(rules.rounds)))
    sizes = [each.cards for each in rules.rounds] if rules.target != "none" else []
    return len(sizes) - 1 - sizes.index(cards) if cards in sizes else 0


def _seat_on_turn(rules: OhHell, bidding: Bidding, tricks: OhHellTricks, seat: int | str | None) -> int:
    given = typed.seat(seat, rules.players, dealer_of(rules))
    if rules.bidding == "simultaneous" and not bidding.is_over:
        if bidding.bids:
            raise InputError("Bidding is simultaneous, so no bid is seen first. Leave the bids out and give the seat.")
        if given is None:
            raise InputError(f"Bidding is simultaneous, so give your seat: `seat` 0 to {rules.players - 1}, or dealer.")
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
