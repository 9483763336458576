"""How a hand of Oh Hell is counted with a crib, which bid the count gives, and what comes of bidding it."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ....sims.core.rules import Round
from ....sims.engine.compiler.jit import Ints
from ....sims.engine.draws import STUDIED, random_choice
from ....sims.errors import listing
from ....sims.oh_hell.cards import DECK, NO_TRUMPS, RANKS
from ....sims.oh_hell.compiled.logs import Log
from ....sims.oh_hell.compiled.terms import mask, trumps_named
from ....sims.oh_hell.position import OhHellPosition, read_position
from ....sims.oh_hell.rules import TURN_UP, OhHell, is_forehead, ranks_in, thousandths
from ....sims.oh_hell.seats import first_leader, is_barred, is_hooked
from ....sims.oh_hell.trumps import is_sometimes_plain, is_turned_late
from ...studies.cards import how_many, ranks, suits_like
from ...studies.counts import START
from .schedule import span

TRICK = 10
_MOST_COLUMNS = 10  # with trumps, and as many without
_TRUMPS = ("ace or king", "AK"), ("queen, jack or 10", "QJT"), ("9, 8 or 7", "987"), ("6 or lower", "65432")
_SIDES = ("ace", "A"), ("king", "K"), ("queen or jack", "QJ"), ("5 or lower", "5432")


class Column(NamedTuple):
    """The hands that share a set of values."""

    sizes: tuple[int, ...]
    has_trumps: bool | None  # None where they are turned only after the bids

    @property
    def stored_as(self) -> str:
        return f"Column(sizes={self.sizes}, has_trumps={self.has_trumps})"

    def __str__(self) -> str:
        return span(self.sizes) + (", no trumps" if self.has_trumps is False else "")


def counted_rounds(rules: OhHell) -> list[Round]:
    """All but the forehead hands, in which there is nothing to count."""
    return [each for each in rules.rounds if not is_forehead(rules, each.cards)]


def columns_of(rules: OhHell) -> dict[Round, Column]:
    """Where there are too many sizes for a page, the largest share columns."""
    found: dict[Round, Column] = {}
    every = set(counted_rounds(rules))
    if is_sometimes_plain(rules):
        every |= {each._replace(trumps=NO_TRUMPS) for each in every if each.trumps == TURN_UP}
    early = {each for each in every if is_turned_late(rules, each.trumps)}
    plain = {each for each in every if each.trumps == NO_TRUMPS}
    for kind, has_trumps in ((every - early - plain, True), (early, None), (plain, False)):
        rounds = sorted(kind)
        sizes = sorted({each.cards for each in rounds})
        alone = len(sizes) if len(sizes) <= _MOST_COLUMNS else _MOST_COLUMNS // 2
        shared = np.array_split(sizes[alone:], _MOST_COLUMNS - alone) if sizes[alone:] else []
        for band in [*([size] for size in sizes[:alone]), *(each.tolist() for each in shared)]:
            found |= {each: Column(tuple(band), has_trumps) for each in rounds if each.cards in band}
    return found


def features(log: Log, column: Column) -> dict[str, Ints]:
    """What each seat can count, from its own cards and the bids that it has heard."""
    rules = log.rules
    hands = log.hands
    trumps = log.trumps if column.has_trumps else 0
    seats = np.arange(rules.players)[:, None]
    sides = hands & ~trumps
    side = "side " if column.has_trumps else ""

    def held(cards: Ints, names: str) -> Ints:
        return how_many(cards & ranks(*map(RANKS.index, names)))

    def in_deck(groups: Sequence[tuple[str, str]]) -> list[tuple[str, str]]:
        return [(label, names) for label, names in groups if names[0] in ranks_in(rules)]

    found = {}
    if column.has_trumps:
        for label, names in in_deck(_TRUMPS):
            found[f"Each trump: {label}"] = held(hands & trumps, names)
    for label, names in in_deck(_SIDES):
        found[f"Each {side}{label}"] = held(sides, names)
    if not column.has_trumps:
        found["Each card past the third in a suit"] = np.maximum(how_many(hands & suits_like(hands)) - 3, 0).sum(axis=0)
    if len(column.sizes) > 1:
        found["Each card in your hand"] = how_many(hands)
    earlier = (log.bids.cumsum(axis=0) - log.bids) * (rules.bidding == "in-turn")
    if first_leader(rules) is not None:
        leads = seats == first_leader(rules)
        found[f"If you lead: each {side}jack or higher"] = leads * held(sides, "AKQJ")
    elif rules.bidding == "in-turn":
        found[f"If nobody has bid more than 0: each {side}jack or higher"] = (earlier == 0) * held(sides, "AKQJ")
    if rules.bidding == "in-turn":
        found |= {"Each player who has bid before you": seats + 0 * hands, "Each trick bid before you": earlier}
    return found


class Decisions:
    """One seat of each deal, drawn by lot, with its count."""

    def __init__(self, log: Log, column: Column, values: dict[str, int]) -> None:
        self.log = log
        self.seats = random_choice(log.keys, log.rules.players, STUDIED)
        own = self.seats, np.arange(len(self.seats))
        self.counted = {START: np.ones_like(self.seats)} | {
            name: each[own] for name, each in features(log, column).items()
        }
        self.count = np.sum([values[name] * each for name, each in self.counted.items()], axis=0)
        self.own_bids = log.bids[own]
        self._barred = barred_bids(log, self.seats)

    def bids(self, shift: int = 0) -> Ints:
        """The legal bid nearest to the count, and of two the higher."""
        bids = np.arange(self.log.round.cards + 1)[:, None]
        distances = np.abs(4 * (TRICK * bids - self.count - shift) - 1)
        return np.asarray(np.where(self._barred, np.inf, distances).argmin(axis=0))

    def payoffs(self, bids: Ints) -> Ints:
        return payoffs_after(self.log, self.seats, bids)

    def position(self, deal: int) -> OhHellPosition:
        return position_at(self.log, int(self.seats[deal]), deal)


def barred_bids(log: Log, seats: Ints) -> NDArray[np.bool]:
    """As [bid, deal], for one seat of each deal."""
    cards = log.round.cards
    is_last = (seats == log.rules.players - 1) & is_hooked(log.rules, cards)
    return np.asarray(is_last & is_barred(log.rules, cards, log.bids[:-1].sum(axis=0), np.arange(cards + 1)[:, None]))


def payoffs_after(log: Log, seats: Ints, bids: Ints) -> Ints:
    """In thousandths, if one seat of each deal bids this instead."""
    lookup = log.rules.scoring.sign * np.array(thousandths(log.rules, log.round.cards))
    return np.asarray(lookup[bids, log.tricks_after(seats, bids)] * log.multiples)


def by_trumps(log: Log) -> Iterator[tuple[Log, Round, Ints]]:
    """Where the turn-up can mean no trumps, the deals of each kind, with the round that they are and their places."""
    if log.round.trumps != TURN_UP or not is_sometimes_plain(log.rules):
        yield log, log.round, np.arange(len(log.keys))
        return
    for trumps, deals in ((TURN_UP, np.flatnonzero(log.trumps)), (NO_TRUMPS, np.flatnonzero(log.trumps == 0))):
        yield log.where(deals), log.round._replace(trumps=trumps), deals


def position_at(log: Log, seat: int, deal: int) -> OhHellPosition:
    hand, turned = (
        [card for card in DECK if mask([card]) & bits] for bits in (log.hands[seat, deal], log.turned[deal])
    )
    is_known = not is_turned_late(log.rules, log.round.trumps)
    return read_position(
        log.rules,
        hand,
        turn_up=turned[0] if turned and is_known else None,
        trump=trumps_named(log.trumps[deal]) if is_known else None,
        bids=log.bids[: seat * (log.rules.bidding == "in-turn"), deal].tolist(),
        seat=seat,
    )


def situation(position: OhHellPosition) -> str:
    """The trumps, the bids heard and the hook, within a sentence."""
    unnamed = {NO_TRUMPS: "there are no trumps", TURN_UP: "trumps are still to be turned"}
    trumps = unnamed.get(position.trump, f"{position.trump} are trumps")
    heard = f", after bids of {', '.join(map(str, position.bidding.bids))}" if position.bidding.bids else ""
    barred = [bid for bid in range(position.cards + 1) if bid not in position.bidding.legal()]
    return trumps + heard + (f", and the hook bars {listing(barred, 'and')}" if barred else "")
