"""A moment in a hand of Rook, as the seat on turn knows it: read from a user, and checked against the rules."""

from collections.abc import Iterable
from contextlib import suppress
from copy import deepcopy
from dataclasses import dataclass
from typing import Any

from ..core.position import Position
from ..errors import InputError, listing, plural
from ..inputs import typed
from ..inputs.cards import Cards
from .cards import COLOURS, read_cards, read_colour
from .play import Auction, Call, RookTricks, check_discards, discard_choices
from .rules import MOST_HANDS, MOST_POINTS, SEATS, Rook, in_order


@dataclass(frozen=True, kw_only=True)
class RookPosition(Position):
    rules: Rook
    auction: Auction
    discards: list[str]  # known only to the bidder

    def legal(self) -> list[Call] | list[str] | dict[str, list[str]]:
        """The calls or the cards; for the exchange, the cards that some choice of trumps lets go, and the colours."""
        if self.phase == "nest":
            choices = [cards for trump in COLOURS for cards in discard_choices(self.rules, self.hand, trump)]
            return {"discards": [c for c in self.hand if any(c in cards for cards in choices)], "trump": list(COLOURS)}
        return self.tricks.legal(self.hand) if self.phase == "play" else self.auction.legal()

    def checked(self, move: Any) -> Any:
        if self.phase == "play":
            if len(cards := read_cards(move, "the move")) != 1:
                raise InputError("The move is one card.")
            return self.tricks.checked(cards[0], self.hand)
        if self.phase == "auction":
            auction = deepcopy(self.auction)
            auction.add(move)
            return auction.calls[-1][1]
        if len(given := typed.keyed(move, ("discards", "trump"), "key of the exchange")) < 2:
            raise InputError('The exchange is {"discards": [...], "trump": "red"}.')
        exchange: Any = {
            "discards": read_cards(given["discards"], "the discards"),
            "trump": read_colour(given["trump"]),
        }
        check_discards(self.rules, self.hand, **exchange)
        return exchange

    def seen(self) -> list[Any]:
        return [self.hand, self.auction.calls, self.discards, self.trump, self.plays]


def read_position(rules: Rook, hand: Cards, **given: Any) -> RookPosition:
    """As `_read`, but a refusal names any other preset under which the same input would do."""
    given = {
        key: list(value) if isinstance(value, Iterable) and not isinstance(value, str | dict) else value
        for key, value in given.items()
    }
    held = read_cards(hand)
    try:
        return _read(rules, held, **given)
    except InputError as error:
        fitting = []
        for preset in Rook.presets:
            with suppress(InputError):
                fitting.append(_read(Rook.from_dict(preset), held, **given).rules.preset)
        unchanged = ", with nothing changed" if rules.preset in fitting else ""
        hint = f" It would fit `preset` {listing(fitting)}{unchanged}." if fitting else ""
        raise type(error)(f"{error}{hint}") from None


def _read(
    rules: Rook,
    hand: list[str],
    *,
    auction: str | Iterable[Call] | None = None,
    trump: str | None = None,
    discards: Cards | None = None,
    plays: Cards | None = None,
    seat: int | str | None = None,
    scores: str | Iterable[float] | None = None,
    hands_left: object = None,  # a game runs to its target, however many hands that takes
    wanted: str | None = None,
) -> RookPosition:
    """Check that the position can arise and that it is this seat's turn. `wanted` is the phase that it must be in."""
    played = read_cards(plays, "the plays")
    buried = read_cards(discards, "the discards")
    in_order(rules, read_cards(hand + played + buried, "the hand, the plays and the discards together"))
    calls = Auction(rules)
    for call in typed.items(auction, "the auction"):
        calls.add(call)
    phase = _phase(calls, trump, played + buried, wanted)
    tricks = RookTricks(rules, read_colour(trump) if phase == "play" else "", calls.leader)
    tricks.replay(played)
    turn = {"auction": calls.turn, "nest": calls.bidder or 0, "play": tricks.turn}[phase]
    if (stated := typed.seat(seat, SEATS)) not in (None, turn):
        raise InputError(f"In this position it is seat {turn}'s turn, not seat {stated}'s. Seats count from 0.")
    _check_size(rules, phase, len(hand), len(played) // SEATS)
    tricks.check_holding(turn, hand)
    if buried:
        if turn != calls.bidder:
            raise InputError(f"Only the bidder, seat {calls.bidder}, has seen the discards. Leave them out.")
        check_discards(rules, hand + tricks.played_by(turn) + buried, buried, tricks.trumps)
    return RookPosition(
        rules=rules,
        phase=phase,
        seat=turn,
        hand=in_order(rules, hand),
        tricks=tricks,
        standings=_read_standings(scores),
        auction=calls,
        discards=buried,
    )


def _phase(calls: Auction, trump: object, later_cards: list[str], wanted: str | None) -> str:
    if not calls.is_over:
        if wanted in ("nest", "play") or trump is not None or later_cards:
            raise InputError(
                f"The auction is not over: seat {calls.turn} has still to call. Give every call: 100,pass,pass,pass."
            )
        return "auction"
    if calls.bidder is None:
        raise InputError("The auction is over: all four passed, so the hand is thrown in.")
    if wanted == "auction":
        raise InputError(f"The auction is over: {calls.outcome()}. For the discards and trumps, use `advise_nest`.")
    if trump is None and (later_cards or wanted == "play"):
        raise InputError(f"Say which colour is trumps: `trump` {listing(COLOURS)}.")
    return "nest" if trump is None else "play"


def _check_size(rules: Rook, phase: str, held: int, tricks: int) -> None:
    dealt = rules.hand_size
    needed, why = {
        "auction": (dealt, "before the nest is taken"),
        "nest": (dealt + rules.nest_size, f"with the nest (or kitty) of {rules.nest_size}"),
        "play": (dealt - tricks, f"after {plural(tricks, 'trick')}"),
    }[phase]
    if needed <= 0:
        raise InputError("The hand is over: every trick has been played.")
    if held != needed:
        raise InputError(f"Under these rules ({rules}) a hand has {plural(needed, 'card')} {why}, not {held}.")


def _read_standings(scores: object) -> list[int]:
    most = MOST_POINTS * MOST_HANDS
    given = [typed.whole_number(score, "a score", -most, most) for score in typed.items(scores, "the scores")] or [0, 0]
    if len(given) not in (2, SEATS) or given[:2] != given[-2:]:
        raise InputError("Give two scores: first that of seats 0 and 2, then that of seats 1 and 3.")
    return given[:2] * 2
