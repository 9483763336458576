"""The ways in which a group of people may differ from `club`, and the population that differs by so much in each."""

from collections.abc import Mapping
from math import exp

import numpy as np

from ...sims.players.player import LEARNED, Group, Player, Trait, groups_of, with_groups

BOLDNESS = "boldness"
SPREAD = "spread"  # how far its people differ in boldness
BY_THE_BOOK = "by_the_book"  # the share of them who are no learned player underneath
# How much groups differ in ways that have no units: in the logarithms of the spread and of the odds.
SHARED_DEVIATIONS = {SPREAD: 0.4, BY_THE_BOOK: 0.6}
_DECIMALS = 3


def changed(club: Player, changes: Mapping[str, float]) -> Player:
    """A trait's change is added to all its ranges."""
    middle = measured(club, BOLDNESS)

    def moved(trait: Trait) -> Trait:
        limits = trait.parameter
        ends = np.array([trait.least, trait.most])
        if limits.name == BOLDNESS:
            ends = middle + (ends - middle) * exp(changes.get(SPREAD, 0))
        ends = np.clip(ends + changes.get(limits.name, 0), limits.low, limits.high)
        return Trait(limits, *ends.round(_DECIMALS).tolist())

    def share(group: Group) -> float:
        return group.share if _is_learned(group) else round(group.share * exp(changes.get(BY_THE_BOOK, 0)), _DECIMALS)

    return with_groups(club, (Group(each.player, share(each), (*map(moved, each.traits),)) for each in groups_of(club)))


def measured(population: Player, way: str) -> float:
    """A trait's mean, the deviation of boldness, or the share who go by the book."""
    groups = groups_of(population)
    shares = [group.share for group in groups]
    if way == BY_THE_BOOK:
        return float(np.average([not _is_learned(group) for group in groups], weights=shares))
    name = BOLDNESS if way == SPREAD else way
    least, most = np.array([each[1:] for group in groups for each in group.traits if each.parameter.name == name]).T
    middles = (least + most) / 2
    mean = np.average(middles, weights=shares)
    variance = np.average((middles - mean) ** 2 + (most - least) ** 2 / 12, weights=shares)
    return float(np.sqrt(variance) if way == SPREAD else mean)


def _is_learned(group: Group) -> bool:
    return group.player.kind in LEARNED
