"""The review of a record. The engine is loaded only once the record is known to be good."""

from dataclasses import dataclass

import pandas as pd

from ...sims.core.rules import Rules
from ...sims.errors import InputError
from ...sims.games import GAMES
from ...sims.inputs import typed
from ...sims.players.player import IN_PYTHON, TableLike, stand_in
from ...sims.records.reading import GameRecord, read_record
from ...sims.running.runner import Progress, Runner
from ...sims.storage.files import FilePath
from ..results import Simulated

USUAL_DEALS, LEAST_DEALS, MOST_DEALS = 500, 50, 50_000


@dataclass(frozen=True, kw_only=True, eq=False)
class Review(Simulated):
    """Its `players` are those who stand for the people when a move is played out."""

    deals: int  # for each decision
    # name, score, result (in Rook the margin), choices, mistakes, and the estimates par, luck, error, others and
    # luck_a_hand
    people: pd.DataFrame
    # game, name (in Rook, a side's), winner, behind, the estimates luck, error and others that add up to it, and the
    # cause that is clearly largest
    losses: pd.DataFrame
    hands: pd.DataFrame  # game, hand, name, seat, score, result, and the estimates par, luck, error and others
    # game, hand, name, kind, trick, held, trump, bids, on_table, made, best, forced, and the estimate cost
    decisions: pd.DataFrame
    mistakes: pd.DataFrame  # the worst decisions whose cost is clear
    notes: list[str]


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
    people = tuple(map(stand_in, GAMES[read.rules.game].roster.table(table, read.rules.players)))
    if any(player.kind in IN_PYTHON for player in people):
        raise InputError("A review cannot be played out by a player written in Python. Name one of tricklab's own.")
    from ..reviews.accounts import accounts

    tables = accounts(read, people, count, runner)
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
