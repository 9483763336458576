"""The review of a record."""

from collections.abc import Mapping

from ...sims.core.rules import Rules
from ...sims.inputs import typed
from ...sims.players.player import TableLike
from ...sims.records.reading import read_record
from ...sims.running.runner import Progress, Runner
from ...sims.storage.files import FilePath
from ..advice.seating import Seating
from ..games import analysis_of
from ..reviews.results import Review
from ..reviews.standings import standings_of

LEAST_DEALS = 50
MOST_DEALS = 50_000


def review(
    record: FilePath,
    *,
    rules: Rules | FilePath | None = None,
    changes: Mapping[str, object] | None = None,
    table: TableLike | None = None,
    opponents: TableLike | None = None,
    deals: int | str | None = None,
    seed: int | str = 0,
    threads: int | str | None = None,
    progress: Progress | None = None,
) -> Review:
    """Find the best choice at every turn of a recorded hand or game, and split each result into luck and error.

    `rules` takes the place of the record's own `rules` line, and `changes` has house rules that overrule both. Each
    choice is played out on so many `deals`, by `strong` among the `opponents` as in advice, or else by a `table` with a
    player for each person. By default a choice gets only the deals that it needs, up to 500. Where the hands make up
    a game, a choice is judged by the chance of winning it.
    """
    runner = Runner.checked(seed, threads, progress)
    count = None if deals is None else typed.count(deals, "the number of deals", LEAST_DEALS, MOST_DEALS)
    read = read_record(record, rules, changes)
    seating = Seating.checked(read.rules, table, opponents)
    from ..reviews.reviewing import reviewed

    return reviewed(read, standings_of(read), analysis_of(read.rules).query(), seating, count, runner)
