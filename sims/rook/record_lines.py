"""The lines of a recorded hand of Rook that come between the deal and the play."""

from ..core.record import Section, at
from ..errors import InputError, plural
from ..inputs import typed
from .cards import read_cards
from .nest import read_face_up
from .play import Auction
from .rules import Rook, in_order, read_trump


def face_up_of(rules: Rook, section: Section, *, is_needed: bool) -> str | None:
    line = section.need("face-up", "R5") if rules.face_up and is_needed else section.get("face-up")
    with at(line.number):
        return read_face_up(rules, line.text) if line.text else None


def auction_of(rules: Rook, section: Section, *, must_be_over: bool) -> Auction:
    auction = Auction(rules)
    line = section.need("bids", "100 pass pass pass") if must_be_over else section.get("bids")
    with at(line.number):
        for call in typed.items(line.text, "the auction"):
            auction.add(call)
        if auction.is_forced:
            auction.add(rules.minimum_bid)
        if must_be_over and not auction.is_over:
            raise InputError(f"The auction is not over: seat {auction.turn} has still to call.")
    return auction


def trump_of(rules: Rook, section: Section) -> str:
    line = section.need("trump", "red")
    with at(line.number):
        return read_trump(rules, line.text)


def nests_worth(rules: Rook, section: Section, key: str) -> list[str]:
    line = section.need(key, "G5 G7 Y8 B6 B9") if rules.nest_size else section.get(key)
    with at(line.number):
        cards = in_order(rules, read_cards(line.text, f"the {key}"))
        if len(cards) != rules.nest_size:
            raise InputError(f"The {key} must be {plural(rules.nest_size, 'card')}, not {len(cards)}.")
    return cards
