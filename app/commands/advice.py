"""The commands that advise on a hand."""

from collections.abc import Callable
from typing import Annotated, Any

from typer import Option

from ..flags import options
from ..flags.groups import Advising, LongWork, RuleFlags
from ..flags.outputs import Shown

_OWN = "An idea of your own, to value beside the best"


def bid(
    game: options.Game,
    hand: options.AnyHand = None,
    *,
    turn_up: options.TurnUp = None,
    trump: options.Trump = None,
    bids: options.EarlierBids = None,
    seen: options.Seen = None,
    auction: options.Auction = None,
    face_up: options.FaceUp = None,
    seat: Annotated[str | None, Option(metavar="N", help="Your seat, from 0, where the bids cannot tell it.")] = None,
    rules: RuleFlags,
    advising: Advising,
    work: LongWork,
    shown: Shown,
) -> None:
    """Advise on a bid: the chance of making each one, and what it is worth."""
    from ...analysis import advise_bid

    position = {"turn_up": turn_up, "trump": trump, "bids": bids, "auction": auction, "seat": seat}
    position |= {"seen": seen, "face_up": face_up}
    _advise(advise_bid, rules.of(game), hand or [], position | advising.given(), work, shown)


def nest(
    game: options.Game,
    hand: options.Hand,
    *,
    auction: options.Auction = None,
    face_up: options.FaceUp = None,
    trump: Annotated[str | None, Option(metavar="COLOUR", help="Trumps to name.", rich_help_panel=_OWN)] = None,
    discards: Annotated[
        str | None, Option(metavar="CARDS", help="Some or all of the cards to put back.", rich_help_panel=_OWN)
    ] = None,
    keep: Annotated[str | None, Option(metavar="CARDS", help="Cards not to put back.", rich_help_panel=_OWN)] = None,
    rules: RuleFlags,
    advising: Advising,
    work: LongWork,
    shown: Shown,
) -> None:
    """Advise the auction's winner on trumps and discards. Give the hand with the nest (the kitty, or widow) in it.

    Where trumps are named first, give the hand without the nest to choose them, and then with it and --trump.
    """
    from ...analysis import advise_nest

    position = {"auction": auction, "face_up": face_up, "trump": trump, "discards": discards, "keep": keep}
    _advise(advise_nest, rules.of(game), hand, position | advising.given(), work, shown)


def play(
    game: options.Game,
    hand: options.Hand,
    *,
    plays: Annotated[str | None, Option(metavar="CARDS", help='Every card played so far, in order: "5H 3H".')] = None,
    turn_up: options.TurnUp = None,
    trump: options.Trump = None,
    bids: options.AllBids = None,
    auction: options.Auction = None,
    discards: options.Discards = None,
    face_up: options.FaceUp = None,
    burial: options.Burial = None,
    seat: Annotated[str | None, Option(metavar="N", help="Your seat, from 0, as a check on the plays.")] = None,
    rules: RuleFlags,
    advising: Advising,
    work: LongWork,
    shown: Shown,
) -> None:
    """Advise on a card: what each legal one is worth. Give the cards that you still hold."""
    from ...analysis import advise_play

    position = {"turn_up": turn_up, "trump": trump, "bids": bids, "auction": auction, "seat": seat}
    position |= {"plays": plays, "discards": discards, "face_up": face_up, "burial": burial}
    _advise(advise_play, rules.of(game), hand, position | advising.given(), work, shown)


def _advise(
    function: Callable[..., Any], rules: object, hand: list[str], asked: dict[str, Any], work: LongWork, shown: Shown
) -> None:
    shown.check()
    with work.watched("deals") as how:
        advice = function(rules, " ".join(hand), **asked, **how)
    shown.deliver(advice)
