"""Who deals, who leads, and what the hook bars the last bidder from."""

from typing import Any

from .rules import OhHell


def dealer_of(rules: OhHell) -> int:
    """Seats are in bidding order."""
    return 0 if rules.first_bid == "dealer" else rules.players - 1


def last_bidder(rules: OhHell) -> str:
    return "dealer" if dealer_of(rules) else "last bidder"


def first_leader(rules: OhHell) -> int | None:
    """The seat that leads to the first trick, unless the bids decide it."""
    after_dealer = {"dealer": 0, "dealers-left": 1, "second-left": 2}.get(rules.first_lead)
    return None if after_dealer is None else (dealer_of(rules) + after_dealer) % rules.players


def is_hooked(rules: OhHell, cards: int) -> bool:
    return rules.bidding == "in-turn" and rules.hook is not False and cards >= rules.hook


def is_barred(rules: OhHell, cards: int, claimed: Any, bid: Any) -> Any:
    """Whether a hook bars this last bid, when the others add up to `claimed`. They may be arrays."""
    return (claimed + bid <= cards) & (bid < cards) if rules.over_hook else claimed + bid == cards
