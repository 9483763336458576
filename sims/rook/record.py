"""A recorded hand of Rook. One with a renege stops where that was found."""

from collections.abc import Sequence

from ..core.record import Decision, Line, RecordedHand, Section, at
from ..core.rules import Round
from ..errors import IllegalMoveError, InputError, plural
from ..inputs import typed
from ..records.hands import RecordedPlay, holdings_of, played_by_seat, plays_of
from .cards import read_cards
from .live import decision_in
from .nest import read_face_up
from .play import Auction, RookTricks
from .referee import RookHand
from .rules import SEATS, Rook, in_order, read_trump


def read_hand(rules: Rook, section: Section, lines: Sequence[Line | None], before: RecordedHand | None) -> RecordedHand:
    """`lines` has each seat's cards as dealt, where they are given. Otherwise they follow from the nest and plays."""
    auction = _auction(rules, section)
    plays = plays_of(section, SEATS, read_cards)
    holdings = holdings_of(lines, lambda text: in_order(rules, read_cards(text)))
    face_up = _face_up(rules, section, is_needed=auction.bidder is not None or any(holdings))
    if auction.bidder is None:
        return _thrown_in(rules, section, holdings, plays, face_up)
    with at((line := section.need("trump", "red")).number):
        trump = read_trump(rules, line.text)
    discards = _nests_worth(rules, section, "discards")
    dealt = played_by_seat(RookTricks(rules, trump, auction.leader), plays)
    if not all(holdings) and len(plays) != SEATS * rules.hand_size:
        raise InputError(
            f"Line {plays[-1].line if plays else section.line}: the hand has {plural(len(plays), 'play')}, not "
            f"{SEATS * rules.hand_size}. If it ended at a renege, give each player's cards."
        )
    nest = _nests_worth(rules, section, "nest") if not holdings[auction.bidder] or section.get("nest").text else None
    dealt[auction.bidder] = [card for card in dealt[auction.bidder] + discards if card not in (nest or ())]
    with at(section.get("nest").number):
        if nest and (strays := [card for card in nest if any(card in each for each in dealt)]):
            raise InputError(f"{strays[0]} was in the nest, so only the bidder can have played it.")
    with at(next((each.number for each in lines if each), section.get("discards").number)):
        hand = RookHand(rules, [held or own for held, own in zip(holdings, dealt, strict=True)], face_up=face_up)
    decisions: list[Decision] = []
    for _, call in auction.calls:
        decisions.append(decision_in(hand, call))
        hand.call(call)
    if rules.trumps_first:
        decisions.append(decision_in(hand, trump))
        hand.name_trumps(trump)
    if strays := [card for card in nest or () if card not in hand.hand(auction.bidder)]:
        raise InputError(f"Line {section.get('nest').number}: {strays[0]} was dealt, so it was not in the nest.")
    decisions.append(decision_in(hand, {"discards": in_order(rules, discards), "trump": trump}))
    with at(section.get("discards").number):
        hand.exchange(discards, trump)
    renege = _play(hand, plays, discards, decisions, section.line)
    return RecordedHand(Round(rules.hand_size, ""), decisions, [*hand.scores()] * 2, renege)


def _face_up(rules: Rook, section: Section, *, is_needed: bool) -> str | None:
    line = section.need("face-up", "R5") if rules.face_up and is_needed else section.get("face-up")
    with at(line.number):
        return read_face_up(rules, line.text) if line.text else None


def _auction(rules: Rook, section: Section) -> Auction:
    auction = Auction(rules)
    with at((line := section.need("bids", "100 pass pass pass")).number):
        for call in typed.items(line.text, "the auction"):
            auction.add(call)
        if auction.is_forced:
            auction.add(rules.minimum_bid)
        if not auction.is_over:
            raise InputError(f"The auction is not over: seat {auction.turn} has still to call.")
    return auction


def _thrown_in(
    rules: Rook, section: Section, holdings: list[list[str] | None], plays: list[RecordedPlay], face_up: str | None
) -> RecordedHand:
    if plays:
        raise InputError(f"Line {plays[0].line}: all four passed, so the hand was thrown in and no card played.")
    with at(section.line):
        known = read_cards([card for held in holdings for card in held or ()], "the deal")
        if len(known) != rules.hand_size * sum(held is not None for held in holdings):
            raise InputError(f"Each player is dealt {plural(rules.hand_size, 'card')}.")
    seen = [
        (seat, {"hand": held, "auction": ["pass"] * seat, "face_up": face_up})
        for seat, held in enumerate(holdings)
        if held
    ]
    return RecordedHand(
        Round(rules.hand_size, ""), [Decision(seat, "bid", 0, "pass", each) for seat, each in seen], [0] * SEATS
    )


def _nests_worth(rules: Rook, section: Section, key: str) -> list[str]:
    with at((line := section.need(key, "G5 G7 Y8 B6 B9") if rules.nest_size else section.get(key)).number):
        if len(cards := in_order(rules, read_cards(line.text, f"the {key}"))) != rules.nest_size:
            raise InputError(f"The {key} must be {plural(rules.nest_size, 'card')}, not {len(cards)}.")
    return cards


def _play(
    hand: RookHand, plays: list[RecordedPlay], discards: list[str], decisions: list[Decision], first_line: int
) -> bool:
    """Adds the decisions up to any renege, and returns whether there was one."""
    renege = ""
    for number, card in plays:
        with at(number):
            if not renege:
                decisions.append(decision_in(hand, card, discards))
            try:
                hand.play(card)
            except IllegalMoveError as error:
                hand.play(card, allow_renege=True)
                renege = renege or f"Line {number}: {error}"
    if renege and hand.call_renege() == "corrected":
        raise IllegalMoveError(
            f"{renege} Until the next trick is complete a renege is corrected, so record the play as it then went."
        )
    if hand.phase != "over":
        raise InputError(
            f"Line {plays[-1].line if plays else first_line}: the hand stops after {plural(len(plays), 'play')} of "
            f"{SEATS * hand.rules.hand_size}, with no renege to end it."
        )
    return bool(renege)
