"""Put the review of a record together."""

from ...sims.records.reading import GameRecord
from ...sims.running.runner import Runner
from ..advice.query import Query
from ..advice.seating import Seating
from .accounts import accounts
from .decisions import Judge
from .results import Review
from .standings import Standings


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
        rules=record.rules, **seating._asdict(), seed=runner.seed, deals=judge.deals, notes=_reneges(record), **tables
    )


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
