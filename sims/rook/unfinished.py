"""A recorded hand of Rook that stops part way."""

from collections.abc import Sequence
from typing import Any

from ..core.record import Line, RecordedHand, Section, at
from ..core.rules import Round
from ..errors import InputError
from ..records.hands import holdings_of, played_by_seat, plays_of
from ..records.unfinished import Decisions, Pile, check_dealt, place_in_bidding, place_in_play, with_the_rest
from .cards import read_cards
from .nest import burial_of, check_discards
from .play import Auction, RookTricks
from .position import checked_position
from .record_lines import face_up_of, nests_worth, trump_of
from .rules import SEATS, Rook, in_order


def read_unfinished(rules: Rook, section: Section, lines: Sequence[Line | None], auction: Auction) -> RecordedHand:
    hand = _Unfinished(rules, section, lines, auction).read()
    with at(section.line):
        for decision in hand.decisions:
            checked_position(rules, **decision.seen)
    return hand


class _Unfinished:
    def __init__(self, rules: Rook, section: Section, lines: Sequence[Line | None], auction: Auction) -> None:
        self._rules = rules
        self._section = section
        self._auction = auction
        self._bidder = auction.bidder or 0
        self._plays = plays_of(section, SEATS, read_cards)
        self._decisions = Decisions()
        self._dealt = holdings_of(lines, lambda text: in_order(rules, read_cards(text)))
        check_dealt(lines, self._dealt, rules.hand_size)
        self._nest = self._read_nest()
        self._trump = trump_of(rules, section) if self._plays or section.get("trump").text else None
        self._discards = self._read_discards()
        if not auction.is_over and (self._trump or self._discards):
            raise InputError(
                f"Line {section.get('bids').number}: the auction is not over: seat {auction.turn} has still to call."
            )
        self._kept: Pile = None  # the bidder's cards after the exchange
        self._work_out_cards()
        face_up = face_up_of(rules, section, is_needed=bool(auction.calls) and any(self._dealt))
        self._heard = {"auction": [call for _, call in auction.calls], "face_up": face_up}

    def read(self) -> RecordedHand:
        place = self._add_auction() or self._add_exchange() or self._add_plays()
        return self._decisions.hand(Round(self._rules.hand_size, ""), place)

    def _read_nest(self) -> Pile:
        line = self._section.get("nest")
        if not line.text and self._rules.nest_size:
            return None
        nest = nests_worth(self._rules, self._section, "nest")
        if strays := [card for card in nest if any(card in (held or ()) for held in self._dealt)]:
            raise InputError(f"Line {line.number}: {strays[0]} was dealt, so it was not in the nest.")
        return nest

    def _read_discards(self) -> Pile:
        """A defender's record may lack them, unless the rules show something of them."""
        rules = self._rules
        line = self._section.get("discards")
        with at(line.number):
            given = read_cards(line.text, "the discards")
        may_lack = not self._plays or (not given and rules.burial_shown == "none")
        return None if may_lack and len(given) < rules.nest_size else nests_worth(rules, self._section, "discards")

    def _work_out_cards(self) -> None:
        rules = self._rules
        bidder = self._bidder
        played = played_by_seat(RookTricks(rules, self._trump or "", self._auction.leader), self._plays)
        for seat, own in enumerate(played):
            if len(own) == rules.hand_size and seat == bidder:
                self._kept = in_order(rules, own)
            elif len(own) == rules.hand_size and not self._dealt[seat]:
                self._dealt[seat] = in_order(rules, own)
        had = played[bidder] + (self._discards or [])
        if self._nest is None and (dealt := self._dealt[bidder]):
            taken = [card for card in had if card not in dealt]
            self._nest = taken if len(taken) == rules.nest_size else None
        elif self._nest is not None and not self._dealt[bidder]:
            own = [card for card in had if card not in self._nest]
            self._dealt[bidder] = in_order(rules, own) if len(own) == rules.hand_size else None
        *self._dealt, self._nest = with_the_rest([*self._dealt, self._nest], in_order(rules, rules.deck))

    def _with_nest(self) -> Pile:
        """The bidder's cards before the exchange."""
        dealt = self._dealt[self._bidder]
        if dealt and self._nest is not None:
            return in_order(self._rules, dealt + self._nest)
        if self._kept and self._discards is not None:
            return in_order(self._rules, self._kept + self._discards)
        return None

    def _add_auction(self) -> str | None:
        """Each of these steps returns the place where the record stops, if that is within it."""
        calls = self._auction.calls
        for place, (seat, call) in enumerate(calls):
            seen = {**self._heard, "auction": [each for _, each in calls[:place]], "trump": None}
            self._decisions.add(seat, "bid", call, self._dealt[seat], seen)
        return None if self._auction.is_over else place_in_bidding(len(calls), "call")

    def _add_exchange(self) -> str | None:
        rules = self._rules
        bidder = self._bidder
        trump = self._trump
        if trump and rules.trumps_first:
            self._decisions.add(bidder, "trump", trump, self._dealt[bidder], {**self._heard, "trump": None})
        if not trump or (self._discards is None and not self._plays):
            return "at the nest"
        held = None if self._discards is None else self._with_nest()
        if held and self._discards is not None:
            with at(self._section.get("discards").number):
                check_discards(rules, held, self._discards, trump)
            self._kept = [card for card in held if card not in self._discards]
        seen = {**self._heard, "trump": trump if rules.trumps_first else None}
        self._decisions.add(bidder, "nest", {"discards": self._discards, "trump": trump}, held, seen)
        return None

    def _add_plays(self) -> str:
        rules = self._rules
        trump = self._trump or ""
        discards = self._discards or []
        holdings = [self._kept if seat == self._bidder else held for seat, held in enumerate(self._dealt)]
        tricks = RookTricks(rules, trump, self._auction.leader)
        self._check_owners(played_by_seat(RookTricks(rules, trump, self._auction.leader), self._plays))

        def seen_by(seat: int) -> dict[str, Any]:
            own = self._discards if seat == self._bidder else None
            return {**self._heard, "trump": trump, "burial": burial_of(rules, discards, trump), "discards": own}

        self._decisions.add_plays(tricks, self._plays, holdings, seen_by)
        return place_in_play(len(self._plays), SEATS)

    def _check_owners(self, played: list[list[str]]) -> None:
        """Where the bidder's cards are known only in part."""
        bidders = (self._dealt[self._bidder] or []) + (self._nest or [])
        discards = self._discards or []
        others = [card for seat, held in enumerate(self._dealt) if seat != self._bidder for card in held or ()]
        if strays := [card for card in discards if card in others]:
            raise InputError(f"Line {self._section.get('discards').number}: {strays[0]} was not the bidder's card.")
        for line, card in self._plays:
            if card in discards:
                raise InputError(f"Line {line}: {card} was put back, so it cannot have been played.")
            if card in bidders and card not in played[self._bidder]:
                raise InputError(f"Line {line}: {card} was the bidder's, so nobody else can have played it.")
