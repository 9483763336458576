"""The `expert` player: it plays out `strong`'s likeliest options on deals that fit all that it has seen and heard.

The options race. Each round doubles the deals, and drops those that are clearly behind. `strong`'s own values count as
evidence too, so a few lucky rollouts do not overrule it.
"""

from typing import Any

import numpy as np

from ..engine.draws import stream
from ..engine.inference.weighting import Floats, LikelyDeals
from .sampler import PositionSampler

# In stakes:
_TRUST = 0.1  # the usual error in the gap that strong sees between two options
_HOPELESS = 0.4  # an option so far behind is not tried
_NEGLIGIBLE = 0.003

_MOST_OPTIONS = 8
_LEAST_EFFORT = 100
_PILOT = 0.04  # the share of the effort for each clue
_FIRST_ROUND = 0.1  # and the most for the first rollouts
_FEWEST_DEALS = 16  # in a round


def search(alone: PositionSampler, sampler: PositionSampler, effort: float, seed: int) -> Any:
    """The best move that about `effort` hands of work can find.

    Both samplers are of one position: the first has `strong` in every seat, and the second the company to expect.
    """
    moves, values = (each[:_MOST_OPTIONS] for each in alone.valuations())
    near = values > values.max(initial=-np.inf) - _HOPELESS
    if near.sum() < 2 or effort < _LEAST_EFFORT:
        return alone.choice(seed)
    moves = moves[near]
    values = values[near]
    play = sampler.cost(near.sum())
    likely = LikelyDeals(sampler.evidence(), stream(seed, "expert", moves.tolist()), _PILOT * effort, play)
    deals = likely.pilot.where(slice(max(int(_FIRST_ROUND * effort / play), _FEWEST_DEALS)))
    gains = np.zeros((len(moves), 0))
    weights = np.zeros(0)
    effort = effort - likely.pilot_cost - len(deals.keys) * play
    while True:
        gains = np.hstack([gains, sampler.gains(sampler.after_each(moves, deals))])
        weights = np.append(weights, deals.weights)
        beliefs, doubts = _beliefs(values, gains, weights)
        behind = beliefs.max() - beliefs
        alive = (behind == 0) | (2 * doubts - behind > _NEGLIGIBLE)
        cost = sampler.cost(alive.sum()) + likely.cost
        more = min(len(weights) + 64, int(effort / cost))
        if alive.sum() == 1 or more < _FEWEST_DEALS:
            return sampler.spelled(int(moves[beliefs.argmax()]))
        moves = moves[alive]
        values = values[alive]
        gains = gains[alive]
        effort -= more * cost
        deals = likely.deal(range(len(weights), len(weights) + more))


def _beliefs(values: Floats, gains: Floats, weights: Floats) -> tuple[Floats, Floats]:
    """Each option's worth beside the first, and the standard error of its gap to the best."""
    shares = weights / weights.sum()

    def gaps_to(option: int) -> tuple[Floats, Floats]:
        gaps = gains - gains[option]
        means = (gaps * shares).sum(axis=1)
        # The second term stands for an outcome too rare to have come up yet.
        return means, np.square((gaps - means[:, None]) * shares).sum(axis=1) + np.square(shares).sum() ** 2

    means, variances = gaps_to(0)
    beliefs = (means * _TRUST**2 + (values - values[0]) * variances) / (_TRUST**2 + variances)
    return beliefs, (1 / gaps_to(int(beliefs.argmax()))[1] + 1 / _TRUST**2) ** -0.5
