"""A way to count a hand of Oh Hell at the table, in tenths of a trick.

The values are fitted by least squares to the tricks that hands take. The starting value is then moved to where the
bids score most, which is how the crib comes to suit the scoring. It is measured on deals that neither step saw.
"""

from collections.abc import Iterator
from functools import partial

import numpy as np

from ....sims.core.rules import Round
from ....sims.engine.compiler.jit import Ints
from ....sims.engine.draws import keys_of, random_choice, stream
from ....sims.errors import InputError
from ....sims.oh_hell.compiled.logs import Log
from ....sims.oh_hell.compiled.terms import stake
from ....sims.oh_hell.rules import OhHell, thousandths
from ....sims.oh_hell.scoring import THOUSANDTHS
from ....sims.oh_hell.seats import is_hooked
from ....sims.players.player import Player
from ....sims.running.runner import Runner
from ...stats.folds import Folds, tallied
from ...stats.frames import to_frame
from ...studies import losses
from ...studies.counts import START, whole_weights, worked
from ...studies.results import Crib
from ..query import OhHellQuery
from .counting import TRICK, Column, Decisions, by_trumps, columns_of, counted_rounds, features, situation
from .schedule import deals_of, schedules_for

_SHIFTS = np.arange(-6, 7)  # of the starting value


def study(rules: OhHell, people: tuple[Player, ...], hands: int, positions: int, runner: Runner) -> Crib:
    rounds = counted_rounds(rules)
    if not rounds:
        raise InputError("Every hand of these rules is played on the forehead, so there is no hand to count.")
    notes = []
    if len(rounds) < len(rules.rounds):
        notes.append("The crib leaves out the one-card hand, in which you cannot see your card.")
    if rules.turning == "after-bids":
        notes.append("The card is turned only after the bids, so the crib counts a hand without knowing trumps.")
    *steps, advising = runner.parts(2, 4, 2, 8)
    schedules = schedules_for(rules, hands)
    maker = _Maker(rules, people, runner.seed)
    maker.take_values(fitting := tallied(maker.fit, schedules, people, steps[0], games=True))
    maker.move_starts(shifting := tallied(maker.shift, schedules, people, steps[1], games=True, given=maker.values))
    against = tallied(maker.test, schedules, people, steps[2], games=True, given=maker.values)
    deals = (fitting.trials + shifting.trials + against.trials) * len(rounds)
    usual_stake = np.mean([stake(thousandths(rules, cards), rules.players) for cards, _ in rounds]) / THOUSANDTHS
    is_ever_hooked = any(is_hooked(rules, cards) for cards, _ in rules.rounds)
    return Crib(
        rules=rules,
        players=people,
        seed=runner.seed,
        notes=notes,
        steps=[
            "Find the column for the number of cards in your hand.",
            "Add up its values for everything that you hold or have heard.",
            f"Divide by {TRICK}, and bid the nearest whole number; a half goes up.",
            *(["If the hook bars that bid, take the next nearest."] if is_ever_hooked else []),
        ],
        example=maker.example(),
        values=to_frame(
            {"column": str(column), "fewest": column.sizes[0], "most": column.sizes[-1]}
            | {"trumps": bool(column.has_trumps), "feature": feature, "value": value}
            for column, each in maker.values.items()
            for feature, value in each.items()
        ),
        adjustments=to_frame([]),
        **losses.measured(
            maker.cases(positions), list(map(str, maker.values)), against, float(usual_stake), "bid", deals, advising
        ),
    )


class _Maker:
    def __init__(self, rules: OhHell, people: tuple[Player, ...], seed: int) -> None:
        self._rules = rules
        self._people = people
        self._seed = seed
        self._columns = columns_of(rules)
        self.values: dict[Column, dict[str, int]] = {column: {} for column in self._columns.values()}

    def _logs(self, trials: range, purpose: str) -> Iterator[tuple[Log, Column, Ints]]:
        for round_, keys in deals_of(self._rules, self._seed, trials, f"crib {purpose}"):
            if round_ in self._columns:
                yield from self._by_column(round_, keys)

    def _by_column(self, round_: Round, keys: Ints) -> Iterator[tuple[Log, Column, Ints]]:
        """The deals of each column, with their places among the keys."""
        for log, kind, deals in by_trumps(Log(self._rules, round_, self._people, keys)):
            yield log, self._columns[kind], deals

    def fit(self, folds: Folds, trials: range) -> None:
        for log, column, deals in self._logs(trials, "values"):
            folds.cross(column, [*features(log, column).values(), log.tricks], deals)

    def take_values(self, folds: Folds) -> None:
        for log, column, _ in self._logs(range(0), "values"):
            names = START, *features(log, column)
            self.values[column] = dict(zip(names, whole_weights(folds[column], TRICK), strict=True))

    def shift(self, folds: Folds, trials: range) -> None:
        for log, column, deals in self._logs(trials, "start"):
            decisions = Decisions(log, column, self.values[column])
            bids = np.array([decisions.bids(shift) for shift in _SHIFTS.tolist()])
            payoffs = np.zeros(bids.shape, np.int64)
            for tried in bids[[0, len(bids) // 2, -1]]:  # between them, these are all the bids that come up
                payoffs = np.where(bids == tried, decisions.payoffs(tried), payoffs)
            folds.total(column, payoffs - payoffs[len(bids) // 2], deals)

    def move_starts(self, folds: Folds) -> None:
        """To the top of a curve through the scores, which is steadier than the best of them."""
        for column, values in self.values.items():
            curve = np.polynomial.Polynomial.fit(_SHIFTS, folds[column][:, 0], 3)(_SHIFTS)
            values[START] += int(max(zip(curve, -abs(_SHIFTS), _SHIFTS, strict=True))[-1])

    def test(self, folds: Folds, trials: range) -> None:
        for log, column, deals in self._logs(trials, "test"):
            decisions = Decisions(log, column, self.values[column])
            lost = decisions.payoffs(decisions.own_bids) - decisions.payoffs(decisions.bids())
            cell = list(self.values).index(column), len(self.values)
            folds.count("decisions", cell, of=deals)
            folds.count("lost", cell, weights=lost / THOUSANDTHS, of=deals)

    def cases(self, positions: int) -> list[losses.Case]:
        """Each position's hand is drawn by lot from the schedule. So any first few are a fair sample."""
        keys, hand_keys = (keys_of(stream(self._seed, "crib", each), range(positions)) for each in ("deals", "hands"))
        rounds = counted_rounds(self._rules)
        found: dict[int, losses.Case] = {}
        drawn = random_choice(hand_keys, len(rounds))
        for round_ in set(rounds):
            places = np.flatnonzero([rounds[each] == round_ for each in drawn])
            for log, column, deals in self._by_column(round_, keys[places]):
                found |= zip(places[deals].tolist(), self._cases_in(log, column), strict=True)
        return [found[place] for place in range(positions)]

    def _cases_in(self, log: Log, column: Column) -> Iterator[losses.Case]:
        decisions = Decisions(log, column, self.values[column])
        for deal, bid in enumerate(decisions.bids().tolist()):
            position = decisions.position(deal)
            seated = tuple(self._people[each] for each in log.people[:, deal])
            legal = position.bidding.legal()
            query = partial(OhHellQuery, position, seated)
            yield losses.Case(query, legal, legal.index(bid), list(self.values).index(column))

    def example(self) -> str:
        round_ = min(self._columns, key=lambda each: abs(each.cards - 5))
        keys = keys_of(stream(self._seed, "crib example"), range(1))
        log, column = next((log, column) for log, column, deals in self._by_column(round_, keys) if len(deals))
        values = self.values[column]
        decisions = Decisions(log, column, values)
        position = decisions.position(0)
        counted = {name: int(each[0]) for name, each in decisions.counted.items()}
        return (
            f"You hold {' '.join(position.hand)} and {situation(position)}. The count is {worked(values, counted)}, so "
            f"bid {decisions.bids()[0]}."
        )
