"""A recorded hand of Rook. One with a renege stops where that was found."""

from collections.abc import Sequence

from ..core.record import Decision, Line, RecordedHand, Section, at
from ..core.rules import Round
from ..errors import IllegalMoveError, InputError, plural
from ..records.hands import ONLY_THE_LAST, RecordedPlay, holdings_of, played_by_seat, plays_of
from .cards import read_cards
from .live import decision_in
from .play import RookTricks
from .record_lines import auction_of, face_up_of, nests_worth, trump_of
from .referee import RookHand, ending_of
from .rules import SEATS, Rook, in_order
from .scorecard import THROWN_IN
from .unfinished import read_unfinished

_ONE_TRICK_SHORT = "It is one trick short. If a line is missing, add it, as that can look like a renege."


def read_hand(rules: Rook, section: Section, lines: Sequence[Line | None], before: RecordedHand | None) -> RecordedHand:
    """`lines` has each seat's cards as dealt, where they are given. Otherwise they follow from the nest and plays."""
    plays = plays_of(section, SEATS, read_cards)
    auction = auction_of(rules, section, must_be_over=bool(plays) or not section.is_last)
    holdings = holdings_of(lines, lambda text: in_order(rules, read_cards(text)))
    is_thrown_in = auction.is_over and auction.bidder is None
    if section.is_last and not is_thrown_in and len(plays) < SEATS * rules.hand_size:
        try:
            return read_unfinished(rules, section, lines, auction)
        except IllegalMoveError as error:  # it may be a renege, which ends a hand
            if not all(holdings):
                raise IllegalMoveError(f"{error} If the hand ended at a renege, give each player's cards.") from None
            if not plays or not section.get("discards").text:
                raise
    face_up = face_up_of(rules, section, is_needed=auction.bidder is not None or any(holdings))
    if auction.bidder is None:
        return _thrown_in(rules, section, holdings, plays, face_up)
    trump = trump_of(rules, section)
    discards = nests_worth(rules, section, "discards")
    dealt = played_by_seat(RookTricks(rules, trump, auction.leader), plays)
    if not all(holdings) and len(plays) != SEATS * rules.hand_size:
        raise InputError(
            f"Line {plays[-1].line if plays else section.line}: the hand has {plural(len(plays), 'play')}, not "
            f"{SEATS * rules.hand_size}. If it ended at a renege, give each player's cards. {ONLY_THE_LAST}"
        )
    nest = nests_worth(rules, section, "nest") if not holdings[auction.bidder] or section.get("nest").text else None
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
    doubt = _ONE_TRICK_SHORT if len(plays) == SEATS * (rules.hand_size - 1) else ""
    scores: list[float] = [*hand.scores()] * 2
    return RecordedHand(Round(rules.hand_size, ""), decisions, scores, renege, result=ending_of(hand), doubt=doubt)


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
    decisions = [Decision(seat, "bid", 0, "pass", each) for seat, each in seen]
    return RecordedHand(Round(rules.hand_size, ""), decisions, [0] * SEATS, result=THROWN_IN)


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
            f"{SEATS * hand.rules.hand_size}, with no renege to end it. {ONLY_THE_LAST}"
        )
    return bool(renege)
