"""Value one recorded decision, from what its seat knew.

Three moves are played on the same fresh deals: the one made, the best, and the one that the model player would make.
Every seat's result is kept, since one player's mistake is another's gain. The best may do worse on the fresh
deals. That is left so, since to round it up would add all the noise of close choices to a player's error.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from ...sims.engine.compiler.jit import Ints
from ...sims.engine.draws import keys_of, stream
from ...sims.engine.inference.weighting import Floats
from ...sims.oh_hell import position as oh_hell_position
from ...sims.oh_hell.compiled.runs import points_of
from ...sims.oh_hell.compiled.table import set_table as oh_hell_table
from ...sims.oh_hell.rules import OhHell, Round
from ...sims.oh_hell.scoring import THOUSANDTHS
from ...sims.players.player import Player
from ...sims.records.hands import Decision
from ...sims.rook import position as rook_position
from ...sims.rook.compiled.hand import SCORE
from ...sims.rook.compiled.table import set_table as rook_table
from ...sims.rook.players import ROSTER as ROOK_PLAYERS
from ...sims.rook.rules import Rook
from ...sims.running.runner import Runner
from ..advice.effort import Effort
from ..advice.query import Query
from ..advice.racing import race
from ..oh_hell.query import OhHellQuery
from ..rook.nest import liked_by
from ..rook.query import RookQuery

_EXCHANGES = 12  # that a recorded one is set against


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


def payoffs(rules: OhHell | Rook, cards: int, outcome: Ints) -> Floats:
    """What each seat plays for, more being better: its score, or in Rook its side's margin."""
    if isinstance(rules, Rook):
        return np.array([outcome[SCORE] - outcome[SCORE + 1], outcome[SCORE + 1] - outcome[SCORE]] * 2, np.float64)
    return rules.scoring.sign * points_of(rules, cards, outcome) / THOUSANDTHS


def par(rules: OhHell | Rook, cards: int, trumps: str, people: Sequence[Player], hands: int, seed: int) -> Mean:
    """What the model players average in each seat."""
    table = rook_table(rules, people) if isinstance(rules, Rook) else oh_hell_table(rules, Round(cards, trumps), people)
    outcome = table.play(keys_of(stream(seed, rules.game, "par", cards, trumps), range(hands))).outcome
    return Mean.of(payoffs(rules, cards, outcome), np.ones(hands))


def judge(
    rules: OhHell | Rook,
    cards: int,
    decision: Decision,
    people: tuple[Player, ...],
    deals: int,
    runner: Runner,
    ended_at: Floats | None = None,
) -> Judgement | None:
    """Nothing where there was no choice. A renege is not played out: `ended_at` has the payoffs that it brought."""
    position = (
        rook_position.read_position(rules, **decision.seen)
        if isinstance(rules, Rook)
        else oh_hell_position.read_position(rules, **decision.seen)
    )
    if decision.kind != "nest" and len(position.legal()) == 1 and ended_at is None:
        return None
    query, choices = _choices(position, people, Effort(deals, None), runner)
    model = query.sampler.move_for(query.sampler.choice(runner.seed))
    made = model if ended_at is not None else query.sampler.move_for(decision.made)
    moves = np.array(list(dict.fromkeys([made, model, *choices])))  # the earliest wins a tie

    def played(chosen: Sequence[int], block: range) -> tuple[Floats, Floats]:
        likely = query.likely.deal(block)
        outcome = query.sampler.after_each(moves[list(chosen)], likely)
        return payoffs(rules, cards, outcome), likely.weights.astype(np.float64)

    def own(chosen: Sequence[int], block: range) -> tuple[Floats, Floats]:
        values, weights = played(chosen, block)
        return values[decision.seat], weights

    rounds = [max(deals // 4, 16), max(deals * 3 // 4, 16)]
    best, modelled = race(own, len(moves), rounds), int(made != model)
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


def _choices(position: Any, people: tuple[Player, ...], effort: Effort, runner: Runner) -> tuple[Query, list[int]]:
    kind: Any = RookQuery if isinstance(position.rules, Rook) else OhHellQuery
    query = kind(position, people, effort, runner, to_win=False)
    if not isinstance(legal := position.legal(), dict):
        return query, [*map(query.sampler.move_for, legal)]
    return query, liked_by(ROOK_PLAYERS.player("strong"), position)[:_EXCHANGES]
