"""What a game supplies to have its players trained, and the random draws that it is made with."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple, TypeVar

import numpy as np

from ...sims.engine.bits import SUIT_BITS, SUITS
from ...sims.engine.compiler.jit import Ints
from ...sims.games import GAMES
from ...sims.learned.network import FOLLOW, LEAD, Shape
from ...sims.players.player import Player, with_members
from ..contests.duplicate import Contest
from .losses import Loss
from .samples import Rng, TrainingBatch

Item = TypeVar("Item")

EVERY_OPTION = 6
LIKELY_CARDS = 4
# How lopsided a rare hand is, as logarithms of a card's odds: by suit, and from the lowest rank to the highest.
_SUIT_SPREAD = 1.0
_RANK_SLOPE = 4.0
_RANK_SPREAD = 5.0


class Curriculum(NamedTuple):
    """Its functions take the rules, or None for a spread of all that people play."""

    shapes: Mapping[str, Shape]  # by role
    losses: Mapping[str, Loss]
    tables: Sequence[str]  # the kinds that have their own networks
    batch: Callable[[Any, Player, bool, Rng], TrainingBatch]  # for a trainee, which may only be watching
    tuning_contest: Callable[[Any, Rng], Contest]
    rounds_from_nothing: int
    version: int  # of the weights that it makes, and of the players that it seats
    first: "Curriculum | None" = None  # for a run that was begun in the first format

    def as_of(self, version: int) -> "Curriculum":
        return self.first if self.first and version < self.version else self


def by_role(steps: Sequence[int], first_card: int, seats: int) -> dict[str, list[int]]:
    """The steps at which a card is led, and the others."""
    leads = [step for step in steps if (step - first_card) % seats == 0]
    return {LEAD: leads, FOLLOW: [step for step in steps if step not in leads]}


def pick(rng: Rng, odds: dict[Item, float]) -> Item:
    weights = np.array(list(odds.values()))
    return list(odds)[rng.choice(len(odds), p=weights / weights.sum())]


def some_of(rng: Rng, steps: range, most: int) -> list[int]:
    return [steps[place] for place in rng.permutation(len(steps))[:most]]


def company_for(trainee: Player, rng: Rng, odds: dict[str, float]) -> Player:
    """Self-play alone makes a player that knows only itself. A number is a copy that misjudges by so much.

    The people who are `strong` underneath have the trainee's weights, so that the shipped ones play no part.
    """
    roster = GAMES[trainee.game].roster
    name = pick(rng, odds)
    if name[0].isdigit():
        return roster.changed(trainee, {"misjudgement": name})
    return with_members(roster.player(name), lambda member: copy_of(trainee) if member.name == "strong" else member)


def copy_of(trainee: Player) -> Player:
    """It plays alike, but is not watched."""
    return replace(trainee, name="copy")


def rare_hands(rng: Rng, deck: int, sizes: Sequence[int], seat: int, deals: int) -> Ints:
    """A row for each hand. The seat's own is lopsided in rank and suit, and the rest are dealt fairly.

    So what that seat can infer about the others stays true, while it meets hands that a fair deal seldom brings.
    """
    places = np.array([place for place in range(deck.bit_length()) if deck >> place & 1])
    suits = places // SUIT_BITS
    heights = places % SUIT_BITS / np.ptp(places % SUIT_BITS)
    lengths = rng.normal(0, _SUIT_SPREAD, (deals, SUITS))
    slopes = rng.normal(_RANK_SLOPE, _RANK_SPREAD, (deals, 1)) + rng.normal(0, _RANK_SPREAD, (deals, SUITS))
    appeal = lengths[:, suits] + slopes[:, suits] * heights - np.maximum(slopes, 0)[:, suits]
    own = np.argsort(-appeal - rng.gumbel(size=appeal.shape), axis=1)[:, : sizes[seat]]
    lots = rng.random(appeal.shape)
    np.put_along_axis(lots, own, -1, axis=1)
    cards = 1 << places[np.argsort(lots, axis=1)]
    others = [other for other in range(len(sizes)) if other != seat]
    *dealt, _ = np.split(cards, np.cumsum([sizes[each] for each in (seat, *others)]), axis=1)
    return np.array([hand.sum(axis=1) for hand in dealt])[np.argsort([seat, *others])]
