"""Put the review of a record together."""

from ...sims.records.reading import GameRecord
from ...sims.running.runner import Runner
from ..advice.query import Query
from ..advice.seating import Seating
from ..stats.frames import to_frame
from .accounts import accounts
from .decisions import Judge
from .notes import notes_on
from .results import Review
from .standings import Standings, outcomes


def reviewed(
    record: GameRecord,
    standings: list[Standings],
    query: type[Query],
    seating: Seating,
    deals: int | None,
    runner: Runner,
) -> Review:
    judge = Judge(record, standings, query, seating, deals, runner.seed)
    tables = accounts(judge, runner)
    return Review(
        rules=record.rules,
        **seating._asdict(),
        seed=runner.seed,
        deals=judge.deals,
        games=to_frame(outcomes(record)),
        notes=list(notes_on(record)),
        **tables,
    )
