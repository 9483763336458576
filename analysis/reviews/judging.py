"""Value one recorded decision, from what its seat knew.

Three moves are played on the same fresh deals: the one made, the best, and the one that the model player would make.
Every seat's result is kept, since one player's mistake is another's gain. The best may do worse on the fresh
deals. That is left so, since to round it up would add all the noise of close choices to a player's error.
"""

from collections.abc import Sequence
from functools import cache
from typing import Any, NamedTuple

import numpy as np

from ...sims.core.record import Decision
from ...sims.core.rules import Round, Rules
from ...sims.engine.compiler.jit import Ints
from ...sims.engine.draws import keys_of, stream
from ...sims.engine.inference.weighting import Floats
from ...sims.games import game_of
from ...sims.play.engine import engine_of
from ...sims.play.seating import set_table
from ...sims.players.player import Player
from ..advice.query import HOPELESS, Query
from ..advice.racing import STAKES_A_GAME, race
from ..advice.spread import Spread

# At the usual effort:
_FEWEST_DEALS = 48  # in the first round, and for valuing
_LATER_DEALS = 128
_ERROR_IN_STAKES = 0.05  # a standard error that will do
_ERROR_IN_GAPS = 0.25  # and another, for a large gap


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
    wins_over_best: Mean | None  # the seat's own chance of winning the game, where the move was judged by it


class Setting(NamedTuple):
    """What par depends on."""

    round: Round
    people: tuple[Player, ...]
    standings: tuple[int, ...]
    hands_left: int


class _Played(NamedTuple):
    points: Floats  # [seat, move, deal]
    wins: Floats  # [move, deal]
    weights: Floats


def payoffs(rules: Rules, round_: Round, outcome: Ints) -> Floats:
    """What each seat plays for, in points, more being better."""
    game = game_of(rules)
    by_side = game.payoffs(rules, engine_of(rules).results(rules, round_, outcome).points)
    return np.asarray(by_side[np.arange(rules.players) % len(by_side)] / game.unit)


def par(rules: Rules, setting: Setting, hands: int, seed: int) -> Mean:
    """What the model players average in each seat."""
    round_, people, standings, hands_left = setting
    keys = keys_of(stream(seed, rules.game, "par", *round_), range(hands))
    signed = game_of(rules).sign(rules) * np.array(standings)[:, None]
    outcome = set_table(rules, people, round_, hands_left=hands_left).play(keys, standings=signed).outcome
    return Mean.of(payoffs(rules, round_, outcome), np.ones(hands))


def judge(query: Query, round_: Round, decision: Decision, most: int, ended_at: Floats | None = None) -> Judgement:
    """By the chance of winning, if the query knows it. A renege is not played out: `ended_at` has its payoffs."""
    rules = query.position.rules
    model = query.sampler.move_for(query.sampler.choice(query.runner.seed))
    made = model if ended_at is not None else query.sampler.move_for(decision.made)
    moves = np.array(list(dict.fromkeys([made, model, *query.candidates()])))  # the earliest wins a tie
    blocks = _blocks(query, most)

    @cache
    def played(chosen: tuple[int, ...], block: range) -> _Played:
        is_pilot = query.effort.races and block.stop <= len(query.likely.pilot.keys) and not block.start
        likely = query.likely.pilot.where(slice(block.stop)) if is_pilot else query.likely.deal(block)
        outcome = query.sampler.after_each(moves[list(chosen)], likely)
        win = query.measures(outcome, likely)["win"] if query.win_chances else None
        wins = win.values / win.unit if win else np.zeros(outcome.shape[1:])
        return _Played(payoffs(rules, round_, outcome), wins, likely.weights.astype(np.float64))

    first = played(tuple(range(len(moves))), blocks[0])
    is_open = (first.wins @ first.weights).max() / first.weights.sum() >= HOPELESS and np.ptp(first.wins, axis=0).any()

    def own(chosen: Sequence[int], block: range) -> tuple[Floats, Floats]:
        points, wins, weights = played(tuple(chosen), block)
        return points[decision.seat] + (wins * STAKES_A_GAME * query.stake if is_open else 0), weights

    best = race(own, len(moves), blocks, ends_if_same=query.effort.races)[0]
    modelled = int(made != model)
    if not best and not modelled and ended_at is None:
        nothing = Mean(*np.zeros((2, rules.players)))
        return Judgement(decision.made, 0, nothing, nothing, nothing, Mean(*np.zeros((2, 1))) if is_open else None)
    tried = sorted({0, modelled, best})
    is_fixed = not query.effort.races or ended_at is not None
    deals = most if is_fixed else min(_needed(first, decision.seat, tried, query.stake), most)
    values, wins, weights = played(tuple(tried), range(blocks[-1].stop, blocks[-1].stop + deals))
    of_made, of_model, of_best = (values[:, tried.index(each)] for each in (0, modelled, best))
    if ended_at is not None:
        of_made = np.broadcast_to(ended_at[:, None], of_made.shape)
    return Judgement(
        decision.made if not best and ended_at is None else query.sampler.spelled(int(moves[best])),
        float(weights.sum() ** 2 / (weights @ weights)),
        Mean.of(of_made - of_best, weights),
        Mean.of(of_best - of_model, weights),
        Mean.of(of_made - of_model, weights),
        Mean.of(wins[:1] - wins[tried.index(best)], weights) if is_open else None,
    )


def _blocks(query: Query, most: int) -> list[range]:
    """The rounds that find the best move. At the usual effort the first has the pilot's deals, which cost nothing."""
    if not query.effort.races:
        early = max(most // 4, 16)
        return [range(early), range(early, early + max(most * 3 // 4, 16))]
    early = int(np.clip(len(query.likely.pilot.keys), _FEWEST_DEALS, most))
    return [range(early), range(early, early + _LATER_DEALS)]


def _needed(early: _Played, seat: int, tried: list[int], stake: float) -> int:
    """The fresh deals that will value these moves well enough, as earlier deals tell. So stopping biases nothing."""
    spread = Spread.of(early.points[seat][tried], early.weights)
    errors = [
        spread.error(0, each) / max(_ERROR_IN_STAKES * stake, _ERROR_IN_GAPS * abs(spread.gap(0, each)))
        for each in range(len(tried))
    ]
    return max(round(len(early.weights) * max(errors) ** 2), _FEWEST_DEALS)
