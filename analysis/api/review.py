"""The review of a record."""

from ...sims.core.rules import Rules
from ...sims.games import seated
from ...sims.inputs import typed
from ...sims.players.player import TableLike, stand_in
from ...sims.records.reading import GameRecord, read_record
from ...sims.running.runner import Progress, Runner
from ...sims.storage.files import FilePath
from ..games import analysis_of
from ..reviews.results import Review

USUAL_DEALS = 500
LEAST_DEALS = 50
MOST_DEALS = 50_000


def review(
    record: FilePath,
    *,
    rules: Rules | FilePath | None = None,
    table: TableLike = "strong",
    deals: int | str | None = None,
    seed: int | str = 0,
    threads: int | str | None = None,
    progress: Progress | None = None,
) -> Review:
    """Find the best choice at every turn of a recorded hand or game, and split each result into luck and error.

    `rules` takes the place of the record's own `rules` line. `table` plays each choice out, on so many `deals`.
    """
    runner = Runner.checked(seed, threads, progress)
    count = typed.count(USUAL_DEALS if deals is None else deals, "the number of deals", LEAST_DEALS, MOST_DEALS)
    read = read_record(record, rules)
    people = tuple(map(stand_in, seated(read.rules, table)))
    from ..reviews.accounts import accounts

    tables = accounts(read, analysis_of(read.rules).query(), people, count, runner)
    return Review(rules=read.rules, players=people, seed=runner.seed, deals=count, notes=_reneges(read), **tables)


def _reneges(record: GameRecord) -> list[str]:
    notes = []
    for game, number, seating, hand in record.entries:
        if hand.renege:
            seat, _, trick, card, _ = hand.decisions[-1]
            notes.append(
                f"{f'Game {game}, hand' if record.entries[-1].game > 1 else 'Hand'} {number}: "
                f"{record.names[seating[seat]]} reneged with {card} at trick {trick}. That side loses the bid, "
                f"{-hand.scores[seat]:g}, and the other scores the {hand.scores[seat - 1]:g} that it had taken."
            )
    return notes
