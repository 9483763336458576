"""A recorded hand of Oh Hell that stops part way."""

from collections.abc import Sequence
from typing import Any

from ..core.record import Line, RecordedHand, Section, at
from ..core.rules import Round
from ..errors import InputError
from ..records.hands import holdings_of, played_by_seat, plays_of
from ..records.unfinished import Decisions, Pile, check_dealt, place_in_bidding, place_in_play, with_the_rest
from .cards import in_order, read_cards
from .play import Bidding, OhHellTricks
from .position import read_position
from .record_lines import bidding_of, trumps_of
from .record_sizes import most_cards
from .rules import TURN_UP, OhHell, deck_of, is_dealers_card, is_forehead, thousandths
from .seats import dealer_of
from .trumps import check_in_deck, is_turned_late, read_trumps_for_bidding


def read_unfinished(
    rules: OhHell, section: Section, lines: Sequence[Line | None], cards: int, last_trumps: str | None
) -> RecordedHand:
    """`cards` is the size of the hand, or nothing if that is not known."""
    plays = plays_of(section, rules.players, read_cards)
    holdings = holdings_of(lines, lambda text: _holding(rules, text))
    check_dealt(lines, holdings, cards)
    decisions = Decisions()
    if not cards:
        return _of_unknown_size(rules, section, len(plays))
    with at(next((each.number for each in lines if each), section.line)):
        thousandths(rules, cards)  # which refuses a size that cannot be dealt
    bidding = bidding_of(rules, section, cards, must_be_over=bool(plays))
    if not bidding.bids:
        return decisions.hand(Round(cards, ""), _place(rules, bidding, 0))
    in_sight = [play.card for play in plays] + [card for held in holdings for card in held or ()]
    if rules.turning == "after-bids" and not (plays or section.get("turn-up").text or section.get("trump").text):
        with at(section.line):
            turn_up, trump = read_trumps_for_bidding(rules, cards, None, None, in_sight)
    else:
        turn_up, trump = trumps_of(rules, section, cards, in_sight, last_trumps)
    leader = bidding.leader if bidding.is_over else 0
    played = played_by_seat(OhHellTricks(rules, trump, leader), plays)
    holdings = _worked_out(rules, holdings, played, cards, turn_up)
    round_ = Round(cards, TURN_UP if turn_up else trump)
    trumps = {"turn_up": turn_up, "trump": trump} if turn_up else {"trump": trump}
    _add_bids(decisions, bidding, holdings, {} if is_turned_late(rules, round_.trumps) else trumps)
    tricks = OhHellTricks(rules, trump, leader)
    decisions.add_plays(tricks, plays, holdings, lambda seat: {"seat": seat, "bids": bidding.bids, **trumps})
    hand = decisions.hand(round_, _place(rules, bidding, len(plays)))
    with at(section.line):
        for decision in hand.decisions:
            read_position(rules, **decision.seen)
    return hand


def _holding(rules: OhHell, text: str) -> list[str]:
    held = read_cards(text)
    check_in_deck(rules, held)
    return in_order(held)


def _of_unknown_size(rules: OhHell, section: Section, plays: int) -> RecordedHand:
    """Nobody's cards are known, and neither is what the hook would bar."""
    unhooked = rules.replace(hook=False, over_hook=False)
    bidding = bidding_of(unhooked, section, most_cards(rules), must_be_over=bool(plays))
    decisions = Decisions()
    for seat, bid in enumerate(bidding.bids):
        decisions.add(seat, "bid", bid, None, {})
    return decisions.hand(Round(0, ""), _place(rules, bidding, plays))


def _worked_out(
    rules: OhHell, given: list[Pile], played: list[list[str]], cards: int, turn_up: str | None
) -> list[Pile]:
    """With the cards of those who have played all of theirs, and of a last player where the whole deck is in sight."""
    holdings = [held or (in_order(own) if len(own) == cards else None) for held, own in zip(given, played, strict=True)]
    is_dealt = turn_up is not None and is_dealers_card(rules, cards)
    dealers = holdings[dealer_of(rules)]
    if is_dealt and dealers and turn_up not in dealers:
        raise InputError(f"The turn-up {turn_up} is the dealer's own last card, so the dealer must hold it.")
    deck = [card for card in deck_of(rules) if card != turn_up or is_dealt]
    return with_the_rest(holdings, in_order(deck)) if len(deck) == cards * rules.players else holdings


def _add_bids(decisions: Decisions, bidding: Bidding, holdings: list[Pile], trumps: dict[str, Any]) -> None:
    rules = bidding.rules
    for seat, bid in enumerate(bidding.bids):
        heard = bidding.bids[:seat] if rules.bidding == "in-turn" else []
        seen = {"seat": seat, "bids": heard, "plays": [], **trumps}
        held = holdings[seat]
        if is_forehead(rules, bidding.cards):
            seen["seen"] = [cards[0] for other, cards in enumerate(holdings) if other != seat and cards]
            held = [] if len(seen["seen"]) == rules.players - 1 else None
        decisions.add(seat, "bid", bid, held, seen)


def _place(rules: OhHell, bidding: Bidding, plays: int) -> str:
    return place_in_play(plays, rules.players) if bidding.is_over else place_in_bidding(len(bidding.bids), "bid")
