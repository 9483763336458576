"""A way to count a hand of Rook at the table, and from the count a limit for each state of the auction.

The values are fitted by least squares to the points that random hands take as bidder. Each adjustment is then set
where raising and passing score most in real auctions. The crib is measured on deals that neither step saw.
"""

from collections.abc import Iterator
from functools import partial

import numpy as np

from ....sims.engine.compiler.jit import Ints
from ....sims.engine.draws import STUDIED, keys_of, random_choice, stream
from ....sims.players.player import Player
from ....sims.rook.cards import COLOURS
from ....sims.rook.compiled.hand import PASSES
from ....sims.rook.compiled.logs import Log
from ....sims.rook.compiled.outcomes import Outcomes
from ....sims.rook.compiled.terms import Layout
from ....sims.rook.play import PASS, call_at, height_of
from ....sims.rook.position import read_position
from ....sims.rook.rules import SEATS, Rook
from ....sims.running.runner import Runner
from ...stats.folds import THIN, Folds, tallied
from ...stats.frames import to_frame
from ...studies import losses
from ...studies.counts import START, whole_weights, worked
from ...studies.results import Crib
from ..query import RookQuery
from .hands import STATES, Contracts, Deck, colour, states_of

_STEPS = 40  # the adjustments tried, each way
_CALLS_A_DEAL = 4  # roughly


def study(rules: Rook, people: tuple[Player, ...], hands: int, positions: int, runner: Runner) -> Crib:
    *steps, advising = runner.parts(1, 3, 1, 8)
    maker = _Maker(rules, people, runner.seed)
    auctions = -(-hands // _CALLS_A_DEAL)
    maker.take_values(fitting := tallied(maker.fit, hands, people, steps[0]))
    calls = maker.take_adjustments(adjusting := tallied(maker.adjust, auctions, people, steps[1], given=maker.values))
    against = tallied(maker.test, auctions, people, steps[2], given=(maker.values, maker.adjustments.tolist()))
    deals = fitting.trials + adjusting.trials + against.trials
    return Crib(
        rules=rules,
        players=people,
        seed=runner.seed,
        notes=["The crib is for a level game, and for your hand before you see the nest."],
        steps=[
            *(["Count the nest's face-up card as one of yours."] if rules.face_up else []),
            "Take your longest colour as trumps; of equals, the one with the better top cards.",
            "Add up the values for what you hold. That is about what your side would take.",
            "Add the adjustment for how the auction stands. That is your limit.",
            "Make the lowest bid that you may, if it is within your limit. Otherwise pass.",
        ],
        example=maker.example(),
        values=to_frame({"feature": feature, "value": value} for feature, value in maker.values.items()),
        adjustments=to_frame(
            {"when": state, "adjustment": int(adjustment), "cases": count, "thin": count < THIN}
            for state, adjustment, count in zip(STATES, maker.adjustments, calls, strict=True)
        ),
        **losses.measured(maker.cases(positions), STATES, against, rules.points_in_play, "call", deals, advising),
    )


class _Calls:
    """The calls at one step of some auctions. A forced bid is none."""

    def __init__(self, log: Log, step: int, turn: tuple[Ints, ...], counts: Ints) -> None:
        self.log = log
        self.step = step
        self.deals = np.flatnonzero(turn[1])
        self.seats, self.prices, bidder, has_bid, passed = (row[self.deals] for row in turn)
        self.states = states_of(self.seats, bidder, has_bid, passed)
        self.counts = counts[self.seats, self.deals]
        self.own = log.calls[step, self.deals]

    def by_crib(self, adjustments: Ints) -> Ints:
        return np.where(self.counts + adjustments[self.states] >= self.prices, self.prices, PASSES)

    def gains(self, calls: Ints, others: Ints) -> Ints:
        """How much better each seat's margin is after one call than after the other."""
        gains = np.zeros_like(calls)
        differ = np.flatnonzero(calls != others)
        for sign, made in ((1, calls), (-1, others)):
            outcome = self.log.outcome_after(self.deals[differ], self.step, made[differ])
            gains[differ] += sign * Outcomes(outcome, 0).margin * (1 - self.seats[differ] % 2 * 2)
        return gains


class _Maker:
    def __init__(self, rules: Rook, people: tuple[Player, ...], seed: int) -> None:
        self._rules = rules
        self._people = people
        self._seed = seed
        self._deck = Deck(rules)
        step = 5 * -(-rules.points_in_play // (5 * _STEPS)) if rules.points_in_play > _STEPS else 1  # easy to add
        self._tried = step * np.arange(-_STEPS, _STEPS + 1)
        self.values: dict[str, int] = {}
        self.adjustments = np.zeros(len(STATES), np.int64)

    def _log(self, trials: range, purpose: str) -> Log:
        return Log(self._rules, self._people, keys_of(stream(self._seed, self._rules.game, "crib", purpose), trials))

    def _features(self, hands: Ints) -> dict[str, Ints]:
        return {START: np.ones_like(hands)} | self._deck.features(hands, colour(self._deck.longest(hands)))

    def _calls(self, log: Log) -> Iterator[_Calls]:
        counts = np.sum(
            [self.values[name] * each for name, each in self._features(log.hands | log.face_up).items()], axis=0
        )
        for step, turn in enumerate(zip(*log.turns(), strict=True)):
            yield _Calls(log, step, turn, counts)

    def fit(self, folds: Folds, trials: range) -> None:
        log = self._log(trials, "values")
        deals = np.arange(len(trials))
        seats = random_choice(log.keys, SEATS, STUDIED)
        calls = [np.where(seats == seat, self._rules.bids[0], PASSES) for seat in range(SEATS)]
        took = Contracts(log.outcome_after(deals, 0, *calls)).took
        folds.cross("took", [*list(self._features(log.hands[seats, deals] | log.face_up).values())[1:], took])

    def take_values(self, folds: Folds) -> None:
        self.values = dict(zip(self._features(np.zeros(0, np.int64)), whole_weights(folds["took"], 1), strict=True))

    def adjust(self, folds: Folds, trials: range) -> None:
        """Tally what raising gains over passing, by the least adjustment at which the crib would raise."""
        for calls in self._calls(self._log(trials, "adjustments")):
            needed = np.searchsorted(self._tried, calls.prices - calls.counts)
            cells = (calls.states, len(STATES)), (needed, len(self._tried) + 1)
            folds.count("calls", *cells, of=calls.deals)
            folds.count("gains", *cells, weights=calls.gains(calls.prices, 0 * calls.prices), of=calls.deals)

    def take_adjustments(self, folds: Folds) -> list[int]:
        """Returns the number of calls behind each. A state that hardly came up is joined with the one before it."""
        gains = folds["gains"][:, :-1, 0].cumsum(axis=1)
        calls = folds["calls"][..., 0].sum(axis=1)
        for state in range(len(STATES)):
            gains[state] += gains[state - 1] * (state > 0 and calls[state] < THIN)
            self.adjustments[state] = max(zip(gains[state], -abs(self._tried), self._tried, strict=True))[-1]
        return [round(each) for each in calls]

    def test(self, folds: Folds, trials: range) -> None:
        for calls in self._calls(self._log(trials, "test")):
            cell = calls.states, len(STATES)
            lost = calls.gains(calls.own, calls.by_crib(self.adjustments))
            folds.count("decisions", cell, of=calls.deals)
            folds.count("lost", cell, weights=lost, of=calls.deals)

    def cases(self, positions: int) -> list[losses.Case]:
        """Drawn from the calls of ten times as many deals, so that few share one."""
        log = self._log(range(10 * positions), "advice")
        found = []
        every = [(calls, place) for calls in self._calls(log) for place in range(len(calls.deals))]
        for pick in random_choice(keys_of(stream(self._seed, "crib calls"), range(positions)), len(every)):
            calls, place = every[pick]
            deal = calls.deals[place]
            hand = int(log.hands[calls.seats[place], calls.deals[place]])
            auction = [call_at(self._rules, call) for call in log.calls[: calls.step, deal].tolist()]
            layout = Layout(self._rules)
            face_up = layout.names.get(int(log.face_up[deal]))
            position = read_position(self._rules, layout.cards(hand), auction=auction, face_up=face_up)
            moves = [height_of(self._rules, call) for call in position.auction.legal()]
            query = partial(RookQuery, position, tuple(self._people[each] for each in log.people[:, deal]))
            chosen = moves.index(calls.by_crib(self.adjustments)[place])
            found.append(losses.Case(query, moves, chosen, int(calls.states[place])))
        return found

    def example(self) -> str:
        """The best of a few hands, since most are not worth a bid."""
        log = self._log(range(3), "example")
        hands = (log.hands | log.face_up).ravel()
        counted = self._features(hands)
        counts = np.sum([self.values[name] * each for name, each in counted.items()], axis=0)
        best = int(counts.argmax())
        lowest = self._rules.bids[0]
        limit = counts[best] + self.adjustments[0]
        trumps = list(COLOURS)[self._deck.longest(hands)[best]]
        layout = Layout(self._rules)
        held = " ".join(layout.cards(int(log.hands.ravel()[best])))
        if self._rules.face_up:
            held += f", and {layout.names[int(log.face_up[best % len(log.keys)])]} is face up"
        return (
            f"You speak first, with {held}. With {trumps} as trumps "
            f"the count is {worked(self.values, {name: int(each[best]) for name, each in counted.items()})}. Your "
            f"limit is {limit}, so {f'bid {lowest}, and go no higher than that limit' if limit >= lowest else PASS}."
        )
