"""Each game's batches: the table, the company, which decisions are studied, and what counts as a good result."""

from collections.abc import Callable, Mapping
from functools import cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...sims.engine.compiler.jit import Ints
from ...sims.engine.draws import keys_of
from ...sims.games import GAMES
from ...sims.learned.network import Shape
from ...sims.oh_hell.compiled import strong as oh_hell_strong
from ...sims.oh_hell.compiled import table as oh_hell_table
from ...sims.oh_hell.compiled.hand import BIDS, TRICKS
from ...sims.oh_hell.compiled.sampler import edges
from ...sims.oh_hell.compiled.strong.bids import terms_of_odds
from ...sims.oh_hell.compiled.terms import payoffs
from ...sims.oh_hell.rules import MOST_CARDS, OhHell
from ...sims.players.player import Player
from ...sims.rook.compiled import strong as rook_strong
from ...sims.rook.compiled import table as rook_table
from ...sims.rook.compiled.hand import SCORE
from ...sims.rook.compiled.terms import terms_of
from ...sims.rook.compiled.win_chances import win_chances_at
from ...sims.rook.rules import SEATS, Rook
from . import settings
from .losses import Loss, forecast_loss, value_loss
from .samples import DEALS, Objective, TrainingBatch
from .settings import Rng, pick

_EVERY_OPTION = 6


class Curriculum(NamedTuple):
    shapes: Mapping[str, Shape]
    losses: Mapping[str, Loss]
    batch: Callable[
        [Any, Player, bool, Rng], TrainingBatch
    ]  # from the rules or None, the trainee, and whether it only watches


def _strangers(trainee: Player, rng: Rng, odds: dict[str, float]) -> Player:
    """Self-play alone makes a player that knows only itself. A number is a copy that misjudges by so much."""
    roster, name = GAMES[trainee.game].roster, pick(rng, odds)
    return roster.changed(trainee, {"misjudgement": name}) if name[0].isdigit() else roster.player(name)


def _oh_hell_batch(given: OhHell | None, trainee: Player, watches: bool, rng: Rng) -> TrainingBatch:
    rules, round_ = settings.oh_hell_hand(given, rng)
    players, cards = rules.players, round_.cards
    people = [GAMES[rules.game].roster.player("heuristic") if watches else trainee] * players
    if not watches and rng.random() < (0.25 if cards == 1 else 0.55):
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
        stranger = _strangers(trainee, rng, odds)
        people[1:] = [stranger if rng.random() < 0.67 else trainee for _ in people[1:]]

    def tricks_taken(outcome: Ints, seats: Ints, deals: Ints) -> Ints:
        bid, tricks = (outcome[row] >> 8 * seats & 0xFF for row in (BIDS, TRICKS))
        return np.column_stack([np.full_like(bid, cards), bid, tricks])

    def edge(outcome: Ints, seats: Ints, deals: Ints) -> NDArray[Any]:
        return np.asarray(edges(payoffs(rules, cards), players, outcome)[seats, np.arange(len(seats))])

    objectives = {
        "bid": Objective(_some(rng, range(players), 2 if cards > 2 else 4), 3, 0.25, tricks_taken),
        "play": Objective(_some(rng, range(players, players * cards), cards + 1), _EVERY_OPTION, 0.1, edge),
    }
    return TrainingBatch(
        oh_hell_table.set_table(rules, round_, people),
        oh_hell_table.set_table(rules, round_, [trainee]).lineup.seats[0],
        keys_of(int(rng.integers(1 << 62)), range(DEALS)),
        rng.integers(players, size=DEALS),
        np.zeros((players, DEALS), np.int64),
        players * (cards + 1) - 1,
        lambda moves: objectives,
    )


def _rook_batch(given: Rook | None, trainee: Player, watches: bool, rng: Rng) -> TrainingBatch:
    rules = settings.rook_rules(given, rng)
    people = [GAMES[rules.game].roster.player("heuristic") if watches else trainee] * SEATS
    if not watches and rng.random() < 0.5:
        stranger = _strangers(
            trainee, rng, {"heuristic": 12.0, "0.1": 3, "0.25": 1, "novice": 1, "timid": 1, "bold": 1}
        )
        people[1:] = stranger, stranger if rng.random() < 0.2 else trainee, stranger
    exchange, totals = terms_of(rules).exchange_step, _standings(rules, rng)
    win_chances = win_chances_at(rules, GAMES[rules.game].roster.table("heuristic", SEATS))

    def gain(outcome: Ints, seats: Ints, deals: Ints) -> NDArray[Any]:
        return win_chances.gains(totals[:, deals], outcome[SCORE : SCORE + 2]) * (1 - 2 * (seats % 2))

    def objectives(moves: Ints) -> dict[str, Objective]:
        # An auction goes on for up to three passes after its last bid.
        ends = np.where(moves[:exchange] > 0, np.arange(exchange)[:, None], 0).max(axis=0) + SEATS
        going = (ends > np.arange(exchange)[:, None]).sum(axis=1)
        calls = rng.choice(exchange, 3, replace=False, p=going / going.sum())
        cards = range(exchange + 1, exchange + 1 + SEATS * (rules.hand_size - 1))
        return {
            "bid": Objective(calls.tolist(), 3, 0.15, gain),
            "nest": Objective([exchange], 5, 0.04, gain),
            "play": Objective(_some(rng, cards, 12), _EVERY_OPTION, 0.05, gain),
        }

    return TrainingBatch(
        rook_table.set_table(rules, people),
        rook_table.set_table(rules, [trainee]).lineup.seats[0],
        keys_of(int(rng.integers(1 << 62)), range(DEALS)),
        rng.integers(SEATS, size=DEALS),
        np.vstack([totals, totals]),
        exchange + SEATS * rules.hand_size,
        objectives,
    )


def _standings(rules: Rook, rng: Rng) -> Ints:
    """Both sides' totals in each deal: level at the start of a game, or anywhere later."""
    least = -rules.target // 3 if rules.floor == "none" else max(rules.floor, -rules.target // 2)
    totals = np.maximum(rng.integers(least, rules.target, (2, DEALS)) // rules.bid_step * rules.bid_step, least)
    return np.asarray(totals * (rng.random(DEALS) < 0.8))


def _some(rng: Rng, steps: range, most: int) -> list[int]:
    return [steps[place] for place in rng.permutation(len(steps))[:most]]


@cache
def _odds_terms() -> NDArray[np.float32]:
    """[cards, bid, tricks, output], for every hand size."""
    padded = [np.pad(terms_of_odds(n), [(0, MOST_CARDS - n)] * 2 + [(0, 0)]) for n in range(MOST_CARDS + 1)]
    return np.array(padded, np.float32)


CURRICULA = {
    OhHell.game: Curriculum(
        oh_hell_strong.SHAPES, {"play": value_loss(0.06), "bid": forecast_loss(_odds_terms())}, _oh_hell_batch
    ),
    Rook.game: Curriculum(
        rook_strong.SHAPES, {"play": value_loss(0.03), "bid": value_loss(0.1), "nest": value_loss(0.06)}, _rook_batch
    ),
}
