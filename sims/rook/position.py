"""A moment in a hand of Rook, as the seat on turn knows it: read from a user, and checked against the rules."""

from collections.abc import Iterable
from contextlib import suppress
from copy import deepcopy
from dataclasses import dataclass
from typing import Any

from ..core.position import Position
from ..errors import IllegalMoveError, InputError, listing, plural
from ..inputs import typed
from ..inputs.cards import Cards
from .cards import read_cards
from .nest import Burial, burial_of, can_put_back, check_discards, counters_buried, not_kept, read_burial, read_face_up
from .play import Auction, Call, RookTricks
from .rules import MOST_HANDS, MOST_POINTS, SEATS, Rook, in_order, is_redealt, read_trump, trump_choices


@dataclass(frozen=True, kw_only=True)
class RookPosition(Position):
    rules: Rook
    auction: Auction
    discards: list[str]  # known only to the bidder
    face_up: str | None
    burial: Burial | None  # what everyone knows of the discards

    @property
    def shown(self) -> list[str]:
        """The cards that everyone saw put back."""
        return self.burial if isinstance(self.burial, list) else []

    def legal(self) -> list[Call] | list[str] | dict[str, list[str]]:
        """The calls, trumps or cards; for the exchange, the cards that may go, and the trumps that may be named."""
        trumps = [self.trump] if self.trump else trump_choices(self.rules)
        if self.phase == "trump":
            return trumps
        if self.phase == "nest":
            hand = self.hand
            free = [card for card in hand if any(can_put_back(self.rules, hand, [card], hand, each) for each in trumps)]
            return {"discards": free, "trump": trumps}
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
        if self.phase == "trump":
            return read_trump(self.rules, move)
        if len(given := typed.keyed(move, ("discards", "trump"), "key of the exchange")) < 2:
            raise InputError('The exchange is {"discards": [...], "trump": "red"}.')
        exchange: Any = {
            "discards": read_cards(given["discards"], "the discards"),
            "trump": read_trump(self.rules, given["trump"]),
        }
        if self.trump not in ("", exchange["trump"]):
            raise IllegalMoveError(f"Trumps were named before the nest was seen, and stay {self.trump}.")
        check_discards(self.rules, self.hand, **exchange)
        return exchange

    def seen(self) -> list[Any]:
        seen = [self.hand, self.auction.calls, self.discards, self.trump, self.plays]
        return seen if self.face_up is None and self.burial is None else [*seen, self.face_up, self.burial]


def read_position(rules: Rook, hand: Cards, **given: Any) -> RookPosition:
    """As `checked_position`, but a refusal names any other preset under which the same input would do."""
    given = {
        key: list(value) if isinstance(value, Iterable) and not isinstance(value, str | dict) else value
        for key, value in given.items()
    }
    held = read_cards(hand)
    try:
        return checked_position(rules, held, **given)
    except InputError as error:
        fitting = []
        for preset in Rook.presets:
            with suppress(InputError):
                fitting.append(checked_position(Rook.from_dict(preset), held, **given).rules.preset)
        unchanged = ", with nothing changed" if rules.preset in fitting else ""
        hint = f" It would fit `preset` {listing(fitting)}{unchanged}." if fitting else ""
        raise type(error)(f"{error}{hint}") from None


def checked_position(
    rules: Rook,
    hand: list[str],
    *,
    auction: str | Iterable[Call] | None = None,
    trump: str | None = None,
    discards: Cards | None = None,
    plays: Cards | None = None,
    face_up: str | None = None,
    burial: Cards | bool | None = None,
    seat: int | str | None = None,
    scores: str | Iterable[float] | None = None,
    hands_left: object = None,  # only where the game stops after so many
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
    if rules.trumps_first and phase == "nest":
        phase = "trump"
    elif rules.trumps_first and phase == "play" and wanted != "play" and len(hand) > rules.hand_size and not played:
        phase = "nest"
    tricks = RookTricks(rules, "" if trump is None else read_trump(rules, trump), calls.leader)
    tricks.replay(played)
    turn = {"auction": calls.turn, "play": tricks.turn}.get(phase, calls.bidder or 0)
    if (stated := typed.seat(seat, SEATS)) not in (None, turn):
        raise InputError(f"In this position it is seat {turn}'s turn, not seat {stated}'s. Seats count from 0.")
    _check_size(rules, phase, len(hand), len(played) // SEATS)
    tricks.check_holding(turn, hand)
    if buried:
        if turn != calls.bidder:
            raise InputError(f"Only the bidder, seat {calls.bidder}, has seen the discards. Leave them out.")
        check_discards(rules, hand + tricks.played_by(turn) + buried, buried, tricks.trumps)
    shown = None
    if phase == "play":
        shown = burial_of(rules, buried, tricks.trumps) if buried else read_burial(rules, burial, tricks.trumps)
    elif burial is not None:
        raise InputError("Nothing has been put back yet, so leave `burial` out.")
    if buried and burial is not None and read_burial(rules, burial, tricks.trumps) != shown:
        raise InputError("What was shown of the burial does not fit the discards. Give only the discards.")
    position = RookPosition(
        rules=rules,
        face_up=read_face_up(rules, face_up),
        burial=shown,
        hands_left=_read_hands_left(rules, hands_left),
        phase=phase,
        seat=turn,
        hand=in_order(rules, hand),
        tricks=tricks,
        standings=_read_standings(scores),
        auction=calls,
        discards=buried,
    )
    _note_what_was_shown(position)
    return position


def _note_what_was_shown(position: RookPosition) -> None:
    """Refuse a position that it contradicts, and rule out the cards that it does."""
    rules = position.rules
    tricks = position.tricks
    bidder = position.auction.bidder or 0
    own = position.hand + tricks.played_by(position.seat) + position.discards
    has_nest = position.phase in ("nest", "play") and position.seat == bidder
    if not has_nest and is_redealt(rules, own, position.face_up):
        raise InputError(f"Under redeal={rules.redeal} this hand is dealt again, so there is nothing to decide.")
    if both := [card for card in position.shown if card in position.hand + position.plays]:
        raise InputError(f"{both[0]} was put back, so it cannot also be in the hand or among the plays.")
    if card := position.face_up:
        others = [played for seat, played in tricks.plays if seat != bidder] + ([] if has_nest else own)
        is_missing = has_nest and len(own) == rules.hand_size + rules.nest_size and card not in own
        if card in others or is_missing:
            raise InputError(f"The face-up card {card} is in the nest, and goes with it to the bidder.")
        tricks.only_with(bidder, card)
    gone = not_kept(rules, counters_buried(rules, position.burial), tricks.trumps)
    if kept := [card for card in tricks.played_by(bidder) + (position.hand if has_nest else []) if card in gone]:
        raise InputError(f"The bidder kept {kept[0]}, so these rules would not have let such counters be put back.")
    tricks.ruled_out[bidder].update(gone)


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
        raise InputError(f"Say which colour is trumps: `trump` {listing(trump_choices(calls.rules))}.")
    return "nest" if trump is None else "play"


def _check_size(rules: Rook, phase: str, held: int, tricks: int) -> None:
    dealt = rules.hand_size
    needed, why = {
        "auction": (dealt, "before the nest is taken"),
        "trump": (dealt, "when trumps are named, before the nest is seen"),
        "nest": (dealt + rules.nest_size, f"with the nest (or kitty) of {rules.nest_size}"),
        "play": (dealt - tricks, f"after {plural(tricks, 'trick')}"),
    }[phase]
    if needed <= 0:
        raise InputError("The hand is over: every trick has been played.")
    if held != needed:
        later = " With the nest, give the `trump` that was named." if phase == "trump" else ""
        raise InputError(f"Under these rules ({rules}) a hand has {plural(needed, 'card')} {why}, not {held}.{later}")


def _read_hands_left(rules: Rook, given: object) -> int | None:
    """By default, the hand is the game's first."""
    if rules.game_hands == "none":
        return None
    most = rules.game_hands - 1
    return most if given is None else typed.whole_number(given, "the hands left", 0, most)


def _read_standings(scores: object) -> list[int]:
    most = MOST_POINTS * MOST_HANDS
    given = [typed.whole_number(score, "a score", -most, most) for score in typed.items(scores, "the scores")] or [0, 0]
    if len(given) not in (2, SEATS) or given[:2] != given[-2:]:
        raise InputError("Give two scores: first that of the side that bids first, then that of the dealer's side.")
    return given[:2] * 2
