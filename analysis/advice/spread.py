"""What some choices are worth on the same deals, and which of them those deals cannot tell from the leader."""

from collections.abc import Sequence
from math import inf
from typing import NamedTuple, Self

import numpy as np

from ...sims.engine.compiler.jit import Ints
from ...sims.engine.inference.weighting import Floats

RULED_OUT = 2.5  # standard errors behind the leader
_ROUNDING = 1e-7  # in points or in chance; a smaller gap is none


class Spread(NamedTuple):
    """More is better."""

    means: Floats
    covariance: Floats  # of the means

    @classmethod
    def of(cls, values: Floats, weights: Floats) -> Self:
        """From a row for each choice."""
        shares = weights / weights.sum()
        means = np.einsum("cd,d->c", values, shares)
        apart = (values - means[:, None]) * shares
        return cls(means, np.einsum("cd,ed->ce", apart, apart))

    def gap(self, one: int, other: int) -> float:
        gap = float(self.means[one] - self.means[other])
        return gap if abs(gap) > _ROUNDING else 0.0

    def error(self, one: int, other: int) -> float:
        """The standard error of their gap."""
        variance = self.covariance[one, one] + self.covariance[other, other] - 2 * self.covariance[one, other]
        return float(np.sqrt(max(variance, 0)))

    def leader(self, choices: Sequence[int]) -> int:
        return max(choices, key=self.means.__getitem__)

    def ranked(self) -> list[int]:
        """Best first, and the earlier of equals."""
        return [*map(int, np.argsort(-np.rint(self.means / _ROUNDING), kind="stable"))]

    def level(self, choices: Sequence[int], errors: float, most: float = inf) -> list[int]:
        """Those that are behind their leader by no more than so many standard errors, and no more than `most`."""
        leader = self.leader(choices)
        return [each for each in choices if self.gap(leader, each) <= min(errors * self.error(leader, each), most)]

    def near(self, choices: Sequence[int], errors: float, slack: float) -> list[int]:
        """Those that are behind their leader by no more than the slack and so many standard errors together."""
        leader = self.leader(choices)
        return [each for each in choices if self.gap(leader, each) <= errors * self.error(leader, each) + slack]

    def first(self, count: int) -> "Spread":
        return Spread(self.means[:count], self.covariance[:count, :count])

    def joined(self, early: "Spread", dropped: Ints, kept: Ints, widening: float) -> "Spread":
        """With the rows `dropped` from the early deals, each by its regression on the likest of the rows `kept`."""
        variances = early.covariance.diagonal()[kept]
        shared = early.covariance[np.ix_(dropped, kept)]
        every_slope = np.divide(shared, variances, np.zeros_like(shared), where=variances > _ROUNDING**2)
        likest = (every_slope * shared).argmax(axis=1)
        slopes = every_slope[range(len(dropped)), likest]
        guides = kept[likest]
        means = self.means.copy()
        means[dropped] = early.means[dropped] + slopes * (self.means - early.means)[guides]
        own = np.eye(len(means))[dropped] - slopes[:, None] * np.eye(len(means))[guides]
        unexplained = np.einsum("ai,ij,bj->ab", own, early.covariance, own)
        covariance = self.covariance.copy()
        covariance[dropped] = slopes[:, None] * covariance[guides]
        covariance[:, dropped] = slopes * covariance[:, guides]
        covariance[np.ix_(dropped, dropped)] += widening**2 * unexplained
        return Spread(means, covariance)

    def resampled(self, times: int) -> Floats:
        """Rows of means as other deals might have given them."""
        sizes, axes = np.linalg.eigh(self.covariance)
        root = axes * np.sqrt(sizes.clip(0)) @ axes.T  # this root is the same whichever signs the axes are given
        noise = np.random.default_rng(0).standard_normal((times, len(self.means)))
        return np.asarray(self.means + noise @ root)

    def are_same(self, choices: Sequence[int]) -> bool:
        """Whether no deal has shown a difference between them."""
        return not any(self.gap(choices[0], each) for each in choices)
