"""The lines of a recorded hand of Oh Hell that give its trumps and its bids."""

from collections.abc import Collection

from ..core.record import Section, at
from ..errors import InputError
from ..inputs import typed
from .cards import trump_name
from .play import Bidding
from .rules import TURN_UP, OhHell
from .trumps import read_trumps


def trumps_of(
    rules: OhHell, section: Section, cards: int, dealt: Collection[str], last_trumps: str | None
) -> tuple[str | None, str]:
    turned = section.get("turn-up")
    named = section.get("trump")
    if named.text and not turned.text and not trump_name(named.text):  # people give the card as the trump
        turned, named = named, turned
    with at(max(turned.number, named.number)):
        if not turned.text and not named.text and any(each.trumps == TURN_UP for each in rules.rounds):
            raise InputError("Say what is trumps, with a line such as `turn-up: 5S` or `trump: none`.")
        return read_trumps(rules, cards, turned.text or None, named.text or None, dealt, last_trumps)


def bidding_of(rules: OhHell, section: Section, cards: int, *, must_be_over: bool) -> Bidding:
    bidding = Bidding(rules, cards)
    line = section.need("bids", "1 0 2 1") if must_be_over else section.get("bids")
    with at(line.number):
        for bid in typed.items(line.text, "the bids"):
            bidding.add(bid)
        if must_be_over and not bidding.is_over:
            raise InputError(f"Give all {rules.players} bids, in the order made, not {len(bidding.bids)}.")
    return bidding
