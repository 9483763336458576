"""Each game's lessons: the table, the company, which decisions are studied, and what counts as a good result."""

from collections.abc import Callable, Mapping
from functools import cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...sims.engine.chance import keys_of
from ...sims.engine.jit import Ints
from ...sims.games import GAMES
from ...sims.learned.network import Shape
from ...sims.oh_hell import table as oh_hell_table
from ...sims.oh_hell.kernels import strong as oh_hell_strong
from ...sims.oh_hell.kernels.hand import BIDS, TRICKS
from ...sims.oh_hell.kernels.strong_bids import terms_of_odds
from ...sims.oh_hell.kernels.terms import merits
from ...sims.oh_hell.rules import MOST_CARDS, OhHell
from ...sims.oh_hell.situation import edges
from ...sims.players import Player
from ...sims.rook import table as rook_table
from ...sims.rook.kernels import strong as rook_strong
from ...sims.rook.kernels.hand import SCORE
from ...sims.rook.kernels.terms import terms_of
from ...sims.rook.prospects import prospects_at
from ...sims.rook.rules import SEATS, Rook
from . import settings
from .exercises import DEALS, Lesson, Topic
from .losses import Loss, forecast_loss, value_loss
from .settings import Lots, pick

_EVERY_OPTION = 6


class Course(NamedTuple):
    shapes: Mapping[str, Shape]
    losses: Mapping[str, Loss]
    lesson: Callable[
        [Any, Player, bool, Lots], Lesson
    ]  # from the rules or None, the pupil, and whether it only watches


def _strangers(pupil: Player, lots: Lots, odds: dict[str, float]) -> Player:
    """Self-play alone makes a player that knows only itself. A number is a copy that misjudges by so much."""
    roster, name = GAMES[pupil.game].roster, pick(lots, odds)
    return roster.changed(pupil, {"misjudgement": name}) if name[0].isdigit() else roster.player(name)


def _oh_hell_lesson(given: OhHell | None, pupil: Player, watches: bool, lots: Lots) -> Lesson:
    rules, round_ = settings.oh_hell_hand(given, lots)
    players, cards = rules.players, round_.cards
    people = [GAMES[rules.game].roster.player("heuristic") if watches else pupil] * players
    if not watches and lots.random() < (0.25 if cards == 1 else 0.55):
        odds = {
            "heuristic": 8.0,
            "0.15": 4,
            "0.4": 3,
            "novice": 2,
            "timid": 1,
            "bold": 1,
            "zero-hunter": 1,
            "random": 0.4,
        }
        stranger = _strangers(pupil, lots, odds)
        people[1:] = [stranger if lots.random() < 0.67 else pupil for _ in people[1:]]

    def tricks_taken(outcome: Ints, seats: Ints, deals: Ints) -> Ints:
        bid, tricks = (outcome[row] >> 8 * seats & 0xFF for row in (BIDS, TRICKS))
        return np.column_stack([np.full_like(bid, cards), bid, tricks])

    def edge(outcome: Ints, seats: Ints, deals: Ints) -> NDArray[Any]:
        return np.asarray(edges(merits(rules, cards), players, outcome)[seats, np.arange(len(seats))])

    topics = {
        "bid": Topic(_some(lots, range(players), 2 if cards > 2 else 4), 3, 0.25, tricks_taken),
        "play": Topic(_some(lots, range(players, players * cards), cards + 1), _EVERY_OPTION, 0.1, edge),
    }
    return Lesson(
        oh_hell_table.set_table(rules, round_, people),
        oh_hell_table.set_table(rules, round_, [pupil]).lineup.seats[0],
        keys_of(int(lots.integers(1 << 62)), range(DEALS)),
        lots.integers(players, size=DEALS),
        np.zeros((players, DEALS), np.int64),
        players * (cards + 1) - 1,
        lambda moves: topics,
    )


def _rook_lesson(given: Rook | None, pupil: Player, watches: bool, lots: Lots) -> Lesson:
    rules = settings.rook_rules(given, lots)
    people = [GAMES[rules.game].roster.player("heuristic") if watches else pupil] * SEATS
    if not watches and lots.random() < 0.5:
        stranger = _strangers(pupil, lots, {"heuristic": 12.0, "0.1": 3, "0.25": 1, "novice": 1, "timid": 1, "bold": 1})
        people[1:] = stranger, stranger if lots.random() < 0.2 else pupil, stranger
    exchange, totals = terms_of(rules).exchange_step, _standings(rules, lots)
    prospects = prospects_at(rules, GAMES[rules.game].roster.table("heuristic", SEATS))

    def gain(outcome: Ints, seats: Ints, deals: Ints) -> NDArray[Any]:
        return prospects.gains(totals[:, deals], outcome[SCORE : SCORE + 2]) * (1 - 2 * (seats % 2))

    def topics(moves: Ints) -> dict[str, Topic]:
        # An auction goes on for up to three passes after its last bid.
        ends = np.where(moves[:exchange] > 0, np.arange(exchange)[:, None], 0).max(axis=0) + SEATS
        going = (ends > np.arange(exchange)[:, None]).sum(axis=1)
        calls = lots.choice(exchange, 3, replace=False, p=going / going.sum())
        cards = range(exchange + 1, exchange + 1 + SEATS * (rules.hand_size - 1))
        return {
            "bid": Topic(calls.tolist(), 3, 0.15, gain),
            "nest": Topic([exchange], 5, 0.04, gain),
            "play": Topic(_some(lots, cards, 12), _EVERY_OPTION, 0.05, gain),
        }

    return Lesson(
        rook_table.set_table(rules, people),
        rook_table.set_table(rules, [pupil]).lineup.seats[0],
        keys_of(int(lots.integers(1 << 62)), range(DEALS)),
        lots.integers(SEATS, size=DEALS),
        np.vstack([totals, totals]),
        exchange + SEATS * rules.hand_size,
        topics,
    )


def _standings(rules: Rook, lots: Lots) -> Ints:
    """Both sides' totals in each deal: level at the start of a game, or anywhere later."""
    least = -rules.target // 3 if rules.floor == "none" else max(rules.floor, -rules.target // 2)
    totals = np.maximum(lots.integers(least, rules.target, (2, DEALS)) // rules.bid_step * rules.bid_step, least)
    return np.asarray(totals * (lots.random(DEALS) < 0.8))


def _some(lots: Lots, steps: range, most: int) -> list[int]:
    return [steps[place] for place in lots.permutation(len(steps))[:most]]


@cache
def _odds_terms() -> NDArray[np.float32]:
    """[cards, bid, tricks, output], for every hand size."""
    padded = [np.pad(terms_of_odds(n), [(0, MOST_CARDS - n)] * 2 + [(0, 0)]) for n in range(MOST_CARDS + 1)]
    return np.array(padded, np.float32)


COURSES = {
    OhHell.game: Course(
        oh_hell_strong.SHAPES, {"play": value_loss(0.06), "bid": forecast_loss(_odds_terms())}, _oh_hell_lesson
    ),
    Rook.game: Course(
        rook_strong.SHAPES, {"play": value_loss(0.03), "bid": value_loss(0.1), "nest": value_loss(0.06)}, _rook_lesson
    ),
}
