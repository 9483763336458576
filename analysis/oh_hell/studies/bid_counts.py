"""The tallies of the study of bids, read back as any group of bids and how they ended."""

from typing import Any

import numpy as np

from ....sims.oh_hell.compiled.terms import score_bounds
from ....sims.oh_hell.rules import OhHell
from ....sims.oh_hell.scoring import THOUSANDTHS
from ....sims.oh_hell.seats import is_hooked, last_bidder
from ...stats.folds import Folds, Sample, counted, mean, over, share
from ...stats.wording import percent
from .schedule import sizes_of

FAR = 3  # totals further than this from the tricks are counted with it
FEWER, MADE, MORE = range(3)


class Bids:
    """Some bids, as samples of how many ended each way and of their points."""

    def __init__(self, endings: Sample, points: Sample) -> None:
        self.endings = endings
        self.points = points
        self.cases = endings.sum(axis=0)

    def rate(self, ending: int = MADE) -> Sample:
        return over(self.endings[ending], self.cases)

    def said(self, ending: int = MADE) -> str:
        return percent(share(self.endings[ending], self.cases))

    def columns(self, bounds: tuple[float, float]) -> dict[str, Any]:
        named = {"made": MADE, "took_more": MORE, "took_fewer": FEWER}
        shares = {name: share(self.endings[ending], self.cases) for name, ending in named.items()}
        return {**counted(self.cases), **shares, "score": mean(self.points, self.cases, bounds)}


class Results:
    """The hands at one table, from which any of their bids can be picked."""

    def __init__(self, rules: OhHell, folds: Folds, name: str = "results") -> None:
        self.sizes = sizes_of(rules)
        self.counts = {cards: folds[name, cards] for cards in self.sizes}  # [seat, bid, tricks]
        tables = {cards: np.array(rules.scores(cards)) for cards in self.sizes}
        bounds = np.array([score_bounds(rules, cards) for cards in self.sizes]) / THOUSANDTHS
        self.bounds = bounds.min(), bounds.max()
        self._sums = np.zeros(
            (4, self.sizes[-1] + 1, rules.players, self.sizes[-1] + 1, self.counts[self.sizes[0]].shape[-1])
        )
        for cards, counts in self.counts.items():
            bids, tricks = np.indices((cards + 1, cards + 1))
            weights = [tricks < bids, tricks == bids, tricks > bids, tables[cards]]
            self._sums[:, cards, :, : cards + 1] = np.einsum("wbt,sbtf->wsbf", weights, counts)
            if (name, cards, "doubled") in folds:
                doubled = folds[name, cards, "doubled"]
                self._sums[3, cards, :, : cards + 1] += np.einsum("bt,sbtf->sbf", tables[cards], doubled)

    def pick(self, cards: Any = slice(None), seat: Any = slice(None), bid: Any = slice(None)) -> Bids:
        sums = self._sums[:, cards, seat, bid]
        sums = sums.reshape(4, -1, sums.shape[-1]).sum(axis=1)
        return Bids(sums[:3], sums[3])

    def row(self, **keys: int) -> dict[str, Any]:
        return {**keys, **self.pick(**keys).columns(self.bounds)}


class Hook:
    """The last bidder's results on the same deals, with the hook and without."""

    def __init__(self, rules: OhHell, folds: Folds, results: Results) -> None:
        self.bidder = last_bidder(rules)
        self.name = "over-hook" if rules.over_hook else "hook"
        self._sign = rules.scoring.sign
        self._bounds = results.bounds
        flipped = Results(rules, folds, "flipped")
        self._even = {cards: folds["even", cards] for cards in results.sizes}
        self._pairs = {
            cards: [each.pick(cards, rules.players - 1) for each in (results, flipped)][
                :: 1 if is_hooked(rules, cards) else -1
            ]
            for cards in results.sizes
        }

    def row(self, cards: int) -> dict[str, Any]:
        return {"cards": cards, **self.columns([cards])}

    def columns(self, sizes: list[int]) -> dict[str, Any]:
        hooked, free = (
            Bids(np.sum([each.endings for each in side], axis=0), np.sum([each.points for each in side], axis=0))
            for side in zip(*(self._pairs[cards] for cards in sizes), strict=True)
        )
        most = self._bounds[1] - self._bounds[0]
        return {
            **counted(free.cases),
            "barred": share(np.sum([self._even[cards] for cards in sizes], axis=0), free.cases),
            "made_hooked": share(hooked.endings[MADE], free.cases),
            "made_free": share(free.endings[MADE], free.cases),
            "cost": mean(self._sign * (free.points - hooked.points), free.cases, (-most, most)),
        }
