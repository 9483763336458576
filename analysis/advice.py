"""Advice on a hand."""

from collections.abc import Iterable

from ..sims.cards import Cards
from ..sims.games import GAMES
from ..sims.oh_hell.position import read_position
from ..sims.players import TableLike
from ..sims.rules import Rules
from ..sims.runner import Progress, Runner
from .arguments import known_rules
from .effort import Effort
from .results import Advice

OH_HELL_DEALS = 100_000


def advise_bid(
    rules: Rules,
    hand: Cards,
    *,
    turn_up: str | None = None,
    trump: str | None = None,
    bids: str | Iterable[int] | None = None,
    seat: int | str | None = None,
    table: TableLike = "heuristic",
    deals: int | str | None = None,
    precision: float | str | None = None,
    seed: int | str = 0,
    threads: int | str | None = None,
    progress: Progress | None = None,
) -> Advice:
    """Value every legal bid for a hand, on deals that fit what has been bid so far.

    Give the `turn_up`, or the `trump` if no card was turned, and the earlier `bids`. The effort is a fixed number of
    `deals`, or as many as bring every value within `precision` points.
    """
    rules, runner = known_rules(rules), Runner.checked(seed, threads, progress)
    people = GAMES[rules.game].roster.table(table, rules.players)
    effort = Effort.checked(deals, precision, OH_HELL_DEALS)
    position = read_position(rules, hand, turn_up=turn_up, trump=trump, bids=bids, seat=seat, to_bid=True)
    from .oh_hell import advice  # the engine loads only once the input is known to be good

    return advice.advise(position, people, effort, runner)
