"""Advice on a hand. Each game's engine is loaded only once the input is known to be good."""

from collections.abc import Iterable
from typing import Any

from ..sims.cards import Cards
from ..sims.errors import InputError
from ..sims.games import GAMES
from ..sims.oh_hell import position as oh_hell_position
from ..sims.players import TableLike
from ..sims.rook import position as rook_position
from ..sims.rook.rules import Rook
from ..sims.rules import Rules
from ..sims.runner import Progress, Runner
from .arguments import known_rules, not_for
from .effort import Effort
from .rook.results import NestAdvice

OH_HELL_DEALS = 100_000
ROOK_DEALS = 40_000


def advise_bid(
    rules: Rules,
    hand: Cards,
    *,
    turn_up: str | None = None,
    trump: str | None = None,
    bids: str | Iterable[int] | None = None,
    auction: str | Iterable[int | str] | None = None,
    seat: int | str | None = None,
    scores: str | Iterable[float] | None = None,
    hands_left: int | str | None = None,
    table: TableLike = "heuristic",
    deals: int | str | None = None,
    precision: float | str | None = None,
    seed: int | str = 0,
    threads: int | str | None = None,
    progress: Progress | None = None,
) -> Any:
    """Value every legal bid for a hand, on deals that fit what has been bid so far.

    For Oh Hell give the `turn_up`, or the `trump` if no card was turned, and the earlier `bids`. For Rook give the
    `auction` so far. The effort is a fixed number of `deals`, or as many as bring every value within `precision`
    points. The simulated players are told any `scores` and `hands_left`, but the advice is for this hand's points.
    The result is an OhHellAdvice or a RookAdvice.
    """
    rules, runner = known_rules(rules), Runner.checked(seed, threads, progress)
    people = GAMES[rules.game].roster.table(table, rules.players)
    effort = Effort.checked(deals, precision, ROOK_DEALS if isinstance(rules, Rook) else OH_HELL_DEALS)
    if isinstance(rules, Rook):
        not_for("Rook, which takes --auction", turn_up=turn_up, trump=trump, bids=bids)
        not_for("Rook, which is played to a target", hands_left=hands_left)
        calling = rook_position.read_position(rules, hand, auction=auction, seat=seat, scores=scores, wanted="auction")
        from .rook import advice as rook

        return rook.advise(calling, people, effort, runner)
    not_for("Oh Hell, which takes --bids", auction=auction)
    bidding = oh_hell_position.read_position(
        rules,
        hand,
        turn_up=turn_up,
        trump=trump,
        bids=bids,
        seat=seat,
        scores=scores,
        hands_left=hands_left,
        to_bid=True,
    )
    from .oh_hell import advice as oh_hell

    return oh_hell.advise(bidding, people, effort, runner)


def advise_nest(
    rules: Rules,
    hand: Cards,
    *,
    auction: str | Iterable[int | str] | None = None,
    table: TableLike = "heuristic",
    deals: int | str | None = None,
    precision: float | str | None = None,
    seed: int | str = 0,
    threads: int | str | None = None,
    progress: Progress | None = None,
) -> NestAdvice:
    """Choose trumps and discards for the winner of a Rook `auction`, whose `hand` includes the nest.

    `deals` or `precision` is the effort spent on confirming the best few choices.
    """
    rules = known_rules(rules)
    if not isinstance(rules, Rook):
        raise InputError("Only Rook has a nest.")
    runner, people = Runner.checked(seed, threads, progress), GAMES[rules.game].roster.table(table, rules.players)
    effort = Effort.checked(deals, precision, ROOK_DEALS)
    position = rook_position.read_position(rules, hand, auction=auction, wanted="nest")
    from .rook import nest

    return nest.advise(position, people, effort, runner)
