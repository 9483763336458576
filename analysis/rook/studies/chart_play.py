"""Two ways to play a hand of a whole game of Rook: noting its calls, and with one side bidding by a chart."""

from collections.abc import Iterable, Sequence
from functools import partial

import numpy as np

from ....sims.engine.batch import HELD, TRY, TURNED, Batch
from ....sims.engine.compiler.jit import Ints
from ....sims.engine.table import Table
from ....sims.players.player import Player, plays_alike
from ....sims.rook.compiled.auctions import Auctions
from ....sims.rook.compiled.hand import PASSES
from ....sims.rook.compiled.terms import terms_of
from ....sims.rook.rules import SEATS, Rook
from .chart_fitting import Calls, Chart, Thumb
from .hands import states_of


def calls_at(auctions: Auctions, log: Ints, standings: Ints | None, made: Ints) -> Calls:
    """What the seat on turn knows in each auction: its own hand, the calls and the totals."""
    deals = np.arange(len(made))
    seats = auctions.seat
    totals = np.zeros((2, len(made)), np.int64) if standings is None else standings
    return Calls(
        log[HELD + seats, deals] | log[TURNED],
        states_of(seats, auctions.bidder, auctions.has_bid, auctions.passed),
        totals[seats % 2, deals],
        totals[1 - seats % 2, deals],
        auctions.price,
        (made != PASSES).astype(np.int64),
    )


class Listener:
    """Its method `play` notes the calls of the first player, and of any like it."""

    def __init__(self, rules: Rook, people: Sequence[Player]) -> None:
        self._terms = terms_of(rules)
        self._is_model = np.array([plays_alike(player, people[0]) for player in people])
        self.heard: list[Calls] = []

    def play(self, table: Table, keys: Ints, _: Iterable[int], first: Ints | None, standings: Ints | None) -> Batch:
        batch = table.play(keys, first=first, standings=standings, logged=True, answered=self._terms.auction_steps)
        auctions = Auctions(self._terms, len(keys))
        for made in batch.answers:
            calls = calls_at(auctions, batch.log, standings, made)
            self.heard.append(calls.where((calls.prices > 0) & self._is_model[_people(auctions, first)]))
            auctions.add(made)
            if not auctions.is_open.any():
                break
        return batch


def bidding_by(
    rules: Rook,
    bidder: Chart | Thumb,
    side: int,
    table: Table,
    keys: Ints,
    _: Iterable[int],
    first: Ints | None,
    standings: Ints | None,
) -> Batch:
    """The auction is held call by call outside the engine, which is asked only for the other side's."""
    auctions = Auctions(terms_of(rules), len(keys))
    made = np.zeros((0, len(keys)), np.int64)
    play = partial(table.play, keys, first=first, standings=standings)
    while auctions.is_open.any():
        step = len(made)
        asked = play(script={each: (TRY, each) for each in range(step)}, tries=made, last_step=step, logged=True)
        calls = calls_at(auctions, asked.log, standings, np.zeros_like(keys))
        by_chart = np.where(calls.prices <= bidder.limits(calls), calls.prices, PASSES)
        made = np.vstack([made, np.where(_people(auctions, first) % 2 == side, by_chart, asked.answers[step])])
        auctions.add(made[-1])
    return play(script={step: (TRY, step) for step in range(len(made))}, tries=made)


def _people(auctions: Auctions, first: Ints | None) -> Ints:
    return (auctions.seat + (0 if first is None else first)) % SEATS
