"""Value one recorded decision, from what its seat knew.

Three moves are played on the same fresh deals: the one made, the best, and the one that the model player would make.
Every seat's result is kept, since one player's mistake is another's gain. The best may do worse on the fresh
deals. That is left so, since to round it up would add all the noise of close choices to a player's error.
"""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numpy as np

from ...sims.core.position import Position
from ...sims.core.record import Decision
from ...sims.core.rules import Round, Rules
from ...sims.engine.compiler.jit import Ints
from ...sims.engine.draws import keys_of, stream
from ...sims.engine.inference.weighting import Floats
from ...sims.games import game_of
from ...sims.play.engine import engine_of
from ...sims.play.seating import set_table
from ...sims.players.player import Player
from ..advice.query import Query
from ..advice.racing import race


class Mean(NamedTuple):
    """For each seat, with the variance that the sample leaves in it."""

    value: Floats
    variance: Floats

    @classmethod
    def of(cls, values: Floats, weights: Floats) -> "Mean":
        value = values @ weights / weights.sum()
        return cls(value, (((values - value[:, None]) * weights) ** 2).sum(axis=1) / weights.sum() ** 2)


class Judgement(NamedTuple):
    best: Any
    deals: float  # how many unweighted deals would tell as much; 0 if the three moves were one
    made_over_best: Mean
    best_over_model: Mean
    made_over_model: Mean


def payoffs(rules: Rules, round_: Round, outcome: Ints) -> Floats:
    """What each seat plays for, in points, more being better."""
    game = game_of(rules)
    by_side = game.payoffs(rules, engine_of(rules).results(rules, round_, outcome).points)
    return np.asarray(by_side[np.arange(rules.players) % len(by_side)] / game.unit)


def par(rules: Rules, round_: Round, people: Sequence[Player], hands: int, seed: int) -> Mean:
    """What the model players average in each seat."""
    outcome = (
        set_table(rules, people, round_).play(keys_of(stream(seed, rules.game, "par", *round_), range(hands))).outcome
    )
    return Mean.of(payoffs(rules, round_, outcome), np.ones(hands))


def judge(
    query_for: Callable[[Position], Query],
    rules: Rules,
    round_: Round,
    decision: Decision,
    deals: int,
    ended_at: Floats | None = None,
) -> Judgement | None:
    """Nothing where there was no choice. A renege is not played out: `ended_at` has the payoffs that it brought."""
    position = game_of(rules).read_position(rules, **decision.seen)
    legal = position.legal()
    if isinstance(legal, list) and len(legal) == 1 and ended_at is None:
        return None
    query = query_for(position)
    model = query.sampler.move_for(query.sampler.choice(query.runner.seed))
    made = model if ended_at is not None else query.sampler.move_for(decision.made)
    moves = np.array(list(dict.fromkeys([made, model, *query.candidates()])))  # the earliest wins a tie

    def played(chosen: Sequence[int], block: range) -> tuple[Floats, Floats]:
        likely = query.likely.deal(block)
        outcome = query.sampler.after_each(moves[list(chosen)], likely)
        return payoffs(rules, round_, outcome), likely.weights.astype(np.float64)

    def own(chosen: Sequence[int], block: range) -> tuple[Floats, Floats]:
        values, weights = played(chosen, block)
        return values[decision.seat], weights

    rounds = [max(deals // 4, 16), max(deals * 3 // 4, 16)]
    best = race(own, len(moves), rounds)
    modelled = int(made != model)
    if not best and not modelled and ended_at is None:
        nothing = Mean(*np.zeros((2, rules.players)))
        return Judgement(decision.made, 0, nothing, nothing, nothing)
    tried = sorted({0, modelled, best})
    values, weights = played(tried, range(sum(rounds), sum(rounds) + deals))
    of_made, of_model, of_best = (values[:, tried.index(each)] for each in (0, modelled, best))
    if ended_at is not None:
        of_made = np.broadcast_to(ended_at[:, None], of_made.shape)
    return Judgement(
        decision.made if not best and ended_at is None else query.sampler.spelled(int(moves[best])),
        float(weights.sum() ** 2 / (weights @ weights)),
        *(Mean.of(gap, weights) for gap in (of_made - of_best, of_best - of_model, of_made - of_model)),
    )
