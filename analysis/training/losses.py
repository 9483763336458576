"""What a network should get right. A loss turns its outputs, and the results, into the gradient of its error."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ...sims.learned.network import STAKE, UNIT
from .samples import Samples

Floats = NDArray[np.float32]
Loss = Callable[[Floats, Samples], Floats]

_STAKE = STAKE // UNIT
_EVEN_SHARE = 0.1
_WILDEST = 3 * _STAKE
_TRUSTED = 0.7  # of the remainder, since a noisy estimate serves best when it is shrunk
_REMAINDER_WEIGHT = 0.1  # it is noisy, and must not drown what the shared layers learn from the rest


def value_loss(focus: float) -> Loss:
    """Least squares on the differences between a decision's options.

    Options within about `focus` stakes of the best count most, since only among those does an error change the choice.
    """

    def gradient(outputs: Floats, samples: Samples) -> Floats:
        sizes = samples.sizes
        values = outputs[:, 0]
        firsts = np.cumsum(sizes) - sizes

        def over_decision(combine: np.ufunc, numbers: NDArray[Any]) -> NDArray[Any]:
            return np.repeat(combine.reduceat(numbers, firsts), sizes)

        odds = np.exp((values - over_decision(np.maximum, values)) / (focus * _STAKE))
        shares = (1 - _EVEN_SHARE) * odds / over_decision(np.add, odds) + _EVEN_SHARE / np.repeat(sizes, sizes)
        errors = values - _STAKE * samples.results
        errors = (errors - over_decision(np.add, shares * errors)).clip(-_WILDEST, _WILDEST) * shares
        slopes = np.zeros_like(outputs)
        slopes[:, 0] = errors - shares * over_decision(np.add, errors)
        return slopes

    return gradient


def forecast_loss(terms: Floats) -> Loss:
    """The surprise at the tricks taken. A result starts (cards, bid, tricks), and `terms` turns outputs into odds."""

    def gradient(outputs: Floats, samples: Samples) -> Floats:
        cards, bids, tricks = samples.results[:, :3].T.astype(np.int64)
        slopes = np.empty_like(outputs)
        for size in np.unique(cards):
            rows = np.flatnonzero(cards == size)
            counted = terms[size, bids[rows], : size + 1]
            powers = np.einsum("rto,ro->rt", counted, outputs[rows])
            odds = np.exp2(powers - powers.max(axis=1, keepdims=True))
            errors = odds / odds.sum(axis=1, keepdims=True)
            errors[np.arange(len(rows)), tricks[rows]] -= 1
            slopes[rows] = np.einsum("rt,rto->ro", errors, counted)
        return slopes

    return gradient


def with_remainder(loss: Loss, output: int) -> Loss:
    """One more output learns the differences in the last column of the results, between a decision's options."""

    def gradient(outputs: Floats, samples: Samples) -> Floats:
        sizes = samples.sizes
        errors = outputs[:, output] - _TRUSTED * _STAKE * samples.results[:, -1]
        means = np.add.reduceat(errors, np.cumsum(sizes) - sizes) / sizes
        slopes = loss(outputs, samples)
        slopes[:, output] = _REMAINDER_WEIGHT * (errors - np.repeat(means, sizes))
        return slopes

    return gradient
