"""The tutor. It is given only what the player's own seat knew, and plays to win the game."""

from functools import partial
from typing import Any, NamedTuple

import numpy as np

from ...sims.core.position import Position
from ...sims.core.rules import Rules
from ...sims.games import game_of
from ...sims.players.player import Player
from ...sims.running.runner import Runner
from ..advice.effort import Effort
from ..advice.seating import Seating
from ..advice.spread import Spread
from ..games import analysis_of
from ..results import Advice
from ..stats.estimates import Estimate, Z
from .game import Turn

# The work, in whole hands, for the advice and for the cost of another move.
_HANDS_FOR_ADVICE = 10_000
_HANDS_FOR_A_COST = 4000
_DEALS = 300, 2000  # the fewest and the most
_EXCHANGES = 20  # that are played out in the end, roughly
# The least that is worth a comment.
_COSTLY_IN_STAKES = 0.05
_COSTLY_IN_GAMES = 0.02


class Comment(NamedTuple):
    """On a move that was not the advice. The two are set side by side on fresh deals."""

    advice: Advice
    made: Any
    best: Any
    cost: Estimate  # in points
    win_cost: Estimate | None  # in the chance of winning the game, where that is still the aim
    makes: tuple[float, float]  # how often the bid is made, after the move and after the best
    deals: int
    is_costly: bool


class Tutor:
    def __init__(self, rules: Rules, opponents: Player, turn: Turn, runner: Runner) -> None:
        self._turn = turn
        self._analysis = analysis_of(rules)
        self._position: Position = game_of(rules).read_position(rules, **turn.decision.seen, **turn.standings)
        seating = Seating.checked(rules, None, [opponents])
        legal = self._position.legal()
        self.is_forced = isinstance(legal, list) and len(legal) == 1
        kind = self._analysis.query()
        people = seating.around(self._position.seat)
        self._query = kind(self._position, people, Effort(_DEALS[0], None), runner)
        choices = len(legal) if isinstance(legal, list) else _EXCHANGES
        self._query.effort = Effort(_DEALS[0] if self.is_forced else self._deals(_HANDS_FOR_ADVICE, choices), None)
        later = seating.players[-1:] * rules.players  # as in a review, so that the hands of a game share their samples
        self._query.win_chances = kind.fit_win_chances(self._position, later, runner.seed, turn.hand)

    def hint(self, begun: list[str]) -> Advice:
        """`begun` has the words so far of a move that takes several."""
        return self._analysis.advise(self._query, begun)

    def comment(self) -> Comment | None:
        """Nothing where the move was forced, or was the advice."""
        if self.is_forced:
            return None
        query = self._query
        advice = self.hint([])
        made = self._turn.decision.made
        best = self._analysis.move_advised(advice)
        moves = np.array([query.sampler.move_for(move) for move in (made, best)])
        if moves[0] == moves[1]:
            return None
        deals = self._deals(_HANDS_FOR_A_COST, len(moves))
        values, weights = query.fresh(partial(query.measures_after, moves), range(deals), "tutor")
        cost = _cost(Spread.of(values["score"], weights))
        win_cost = _cost(Spread.of(values["win"], weights)) if advice.aim == "win" else None
        is_costly = _is_clear(cost, _COSTLY_IN_STAKES * query.stake)
        if win_cost:
            is_costly = _is_clear(win_cost, _COSTLY_IN_GAMES) or (is_costly and win_cost.value > 0)
        after_made, after_best = np.average(values["make"], axis=1, weights=weights).tolist()
        return Comment(advice, made, best, cost, win_cost, (after_made, after_best), deals, is_costly)

    def _deals(self, hands: int, choices: int) -> int:
        """Late in a hand, most of the work is in finding deals that fit the play."""
        query = self._query
        affordable = hands / (query.sampler.cost(choices) + query.likely.cost)
        return int(np.clip(round(affordable, -2), *_DEALS))


def _cost(spread: Spread) -> Estimate:
    gap = spread.gap(1, 0)
    reach = Z * spread.error(1, 0)
    return Estimate(gap, gap - reach, gap + reach)


def _is_clear(cost: Estimate, least: float) -> bool:
    return cost.low > 0 and cost.value >= least
