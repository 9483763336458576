"""The commands that advise on a hand."""

from typing import Annotated

from typer import Option

from . import options


def bid(
    game: options.Game,
    hand: options.Hand,
    turn_up: options.TurnUp = None,
    trump: Annotated[
        str | None, Option(metavar="SUIT|none", help="Oh Hell: the trumps, if no card was turned.")
    ] = None,
    bids: Annotated[str | None, Option(metavar="N,...", help="Oh Hell: the bids before yours, in order.")] = None,
    auction: options.Auction = None,
    seat: Annotated[str | None, Option(metavar="N", help="Your seat, from 0, where the bids cannot tell it.")] = None,
    scores: options.Scores = None,
    hands_left: options.HandsLeft = None,
    rules: options.Rules = None,
    changes: options.Set = None,
    scoring: options.Scoring = None,
    players: options.Players = None,
    table: options.Table = "strong",
    deals: options.Deals = None,
    precision: options.Precision = None,
    seed: options.Seed = "0",
    threads: options.Threads = None,
    device: options.Device = "cpu",
    checkpoint: options.Checkpoint = None,
    plot: options.Plot = None,
    as_json: options.Json = False,
) -> None:
    """Advise on a bid: the chance of making each one, and what it is worth."""
    from ..analysis import advise_bid
    from .console import progress
    from .outputs import Outputs
    from .settings import rules_from

    chosen, outputs = rules_from(game, rules, changes, scoring, players), Outputs(as_json, plot)
    with progress("deals") as update:
        advice = advise_bid(
            chosen,
            " ".join(hand),
            turn_up=turn_up,
            trump=trump,
            bids=bids,
            auction=auction,
            seat=seat,
            scores=scores,
            hands_left=hands_left,
            table=table,
            deals=deals,
            precision=precision,
            seed=seed,
            threads=threads,
            device=device,
            progress=update,
            checkpoint=checkpoint,
        )
    outputs.deliver(advice)


def nest(
    game: options.Game,
    hand: options.Hand,
    auction: options.Auction = None,
    scores: options.Scores = None,
    hands_left: options.HandsLeft = None,
    rules: options.Rules = None,
    changes: options.Set = None,
    table: options.Table = "strong",
    deals: options.Deals = None,
    precision: options.Precision = None,
    seed: options.Seed = "0",
    threads: options.Threads = None,
    device: options.Device = "cpu",
    checkpoint: options.Checkpoint = None,
    as_json: options.Json = False,
) -> None:
    """Advise Rook's bidder on trumps and discards. Give the hand with the nest (the kitty, or widow) in it."""
    from ..analysis import advise_nest
    from .console import progress, report
    from .settings import rules_from

    chosen = rules_from(game, rules, changes)
    with progress("deals") as update:
        advice = advise_nest(
            chosen,
            " ".join(hand),
            auction=auction,
            scores=scores,
            hands_left=hands_left,
            table=table,
            deals=deals,
            precision=precision,
            seed=seed,
            threads=threads,
            device=device,
            progress=update,
            checkpoint=checkpoint,
        )
    report(advice, as_json)


def play(
    game: options.Game,
    hand: options.Hand,
    plays: Annotated[str | None, Option(metavar="CARDS", help='Every card played so far, in order: "5H 3H".')] = None,
    turn_up: options.TurnUp = None,
    trump: Annotated[
        str | None, Option(metavar="SUIT|none", help="The trumps; in Oh Hell, only if no card was turned.")
    ] = None,
    bids: Annotated[str | None, Option(metavar="N,...", help="Oh Hell: all the bids, in order.")] = None,
    auction: options.Auction = None,
    discards: Annotated[
        str | None, Option(metavar="CARDS", help="Rook: what you put back, if you are the bidder.")
    ] = None,
    seat: Annotated[str | None, Option(metavar="N", help="Your seat, from 0, as a check on the plays.")] = None,
    scores: options.Scores = None,
    hands_left: options.HandsLeft = None,
    rules: options.Rules = None,
    changes: options.Set = None,
    scoring: options.Scoring = None,
    players: options.Players = None,
    table: options.Table = "strong",
    deals: options.Deals = None,
    precision: options.Precision = None,
    seed: options.Seed = "0",
    threads: options.Threads = None,
    device: options.Device = "cpu",
    checkpoint: options.Checkpoint = None,
    as_json: options.Json = False,
) -> None:
    """Advise on a card: what each legal one is worth. Give the cards that you still hold."""
    from ..analysis import advise_play
    from .console import progress, report
    from .settings import rules_from

    chosen = rules_from(game, rules, changes, scoring, players)
    with progress("deals") as update:
        advice = advise_play(
            chosen,
            " ".join(hand),
            plays=plays,
            turn_up=turn_up,
            trump=trump,
            bids=bids,
            auction=auction,
            discards=discards,
            seat=seat,
            scores=scores,
            hands_left=hands_left,
            table=table,
            deals=deals,
            precision=precision,
            seed=seed,
            threads=threads,
            device=device,
            progress=update,
            checkpoint=checkpoint,
        )
    report(advice, as_json)
