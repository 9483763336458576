"""A recorded hand that stops part way. Some cards may be unknown, so no referee can play it through."""

from collections.abc import Callable, Sequence
from typing import Any

from ..core.record import Decision, Line, RecordedHand, Stop, at
from ..core.rules import Round
from ..core.tricks import Tricks
from ..errors import InputError, plural
from .hands import RecordedPlay

Pile = list[str] | None  # None where the cards are not known


class Decisions:
    """Those of an unfinished hand: the ones that can be judged, and who made the others."""

    def __init__(self) -> None:
        self._judged: list[Decision] = []
        self._unjudged: list[tuple[int, str]] = []

    def add(self, seat: int, kind: str, made: Any, held: Pile, seen: dict[str, Any], trick: int = 0) -> None:
        if held is None:
            self._unjudged.append((seat, kind))
        else:
            self._judged.append(Decision(seat, kind, trick, made, {"hand": held, **seen}))

    def add_plays(
        self,
        tricks: Tricks,
        plays: Sequence[RecordedPlay],
        holdings: Sequence[Pile],
        seen_by: Callable[[int], dict[str, Any]],
    ) -> None:
        """From the cards that each seat had when the play began. What could not have happened is refused."""
        for line, card in plays:
            seat = tricks.turn
            earlier = [each for _, each in tricks.plays]
            holding = holdings[seat]
            held = None if holding is None else [each for each in holding if each not in earlier]
            self.add(seat, "card", card, held, {**seen_by(seat), "plays": earlier}, len(tricks.winners) + 1)
            with at(line):
                if held is not None:
                    tricks.checked(card, held)
                if holders := [
                    other for other, cards in enumerate(holdings) if other != seat and card in (cards or ())
                ]:
                    raise InputError(f"Seat {seat} cannot play {card}: seat {holders[0]} has it.")
                tricks.replay([card])

    def hand(self, round_: Round, place: str) -> RecordedHand:
        return RecordedHand(round_, self._judged, [], stop=Stop(place, self._unjudged))


def check_dealt(lines: Sequence[Line | None], holdings: Sequence[Pile], cards: int) -> None:
    holders: dict[str, int] = {}
    for seat, (line, held) in enumerate(zip(lines, holdings, strict=True)):
        if line and held:
            if len(held) != cards:
                raise InputError(
                    f"Line {line.number}: each player is dealt {plural(cards, 'card')}, but seat {seat} has "
                    f"{len(held)}. Give the cards as they were dealt, with those that have been played."
                )
            if twice := [card for card in held if card in holders]:
                raise InputError(f"Line {line.number}: {twice[0]} was dealt to seat {holders[twice[0]]} already.")
            holders |= dict.fromkeys(held, seat)


def with_the_rest(piles: Sequence[Pile], deck: Sequence[str]) -> list[Pile]:
    """Of piles that make up the deck, a lone one that is not known has the cards that the others lack."""
    if piles.count(None) != 1:
        return list(piles)
    known = {card for pile in piles for card in pile or ()}
    return [[card for card in deck if card not in known] if pile is None else pile for pile in piles]


def place_in_bidding(made: int, noun: str) -> str:
    return f"in the bidding, after {plural(made, noun)}" if made else "before the bidding"


def place_in_play(plays: int, seats: int) -> str:
    tricks, cards = divmod(plays, seats)
    if cards:
        return f"in trick {tricks + 1}, after {plural(cards, 'card')}"
    return f"after trick {tricks}" if tricks else "before the first lead"
