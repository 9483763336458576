"""Rook's training in the first format. A run that was begun then goes on with the same draws only if they stay."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from ...sims.core.rules import Trial
from ...sims.engine.compiler.jit import Ints
from ...sims.engine.draws import keys_of
from ...sims.play.seating import set_table
from ...sims.players.player import Player
from ...sims.rook.compiled import strong
from ...sims.rook.compiled.outcomes import hand_end
from ...sims.rook.compiled.terms import terms_of
from ...sims.rook.compiled.win_chances import win_chances_at
from ...sims.rook.players import ROSTER
from ...sims.rook.rules import SEATS, Rook, usual_target
from ..contests.duplicate import Contest
from ..training.curriculum import EVERY_OPTION, Curriculum, company_for, pick, some_of
from ..training.losses import value_loss
from ..training.samples import Objective, Rng, TrainingBatch

_DEALS = 512  # in a batch
_PRESETS = [name for name in Rook.presets if name not in ("red-one", "county-fair", "invitational", "western-new-york")]
_COMPANY = {"heuristic-1": 12.0, "0.1": 3, "0.25": 1, "novice-1": 1, "timid-1": 1, "bold-1": 1}


def _batch(given: Rook | None, trainee: Player, watches: bool, rng: Rng) -> TrainingBatch:
    rules = _any_rules(given, rng)
    people = [ROSTER.player("heuristic-1") if watches else trainee] * SEATS
    if not watches and rng.random() < 0.5:
        other = company_for(trainee, rng, _COMPANY)
        people[1:] = other, other if rng.random() < 0.2 else trainee, other
    exchange = terms_of(rules).exchange_step
    steps = terms_of(rules).auction_steps
    totals = any_standings(rules, _DEALS, rng)
    win_chances = win_chances_at(rules, ROSTER.table("heuristic-1", SEATS))

    def gain(outcome: Ints, seats: Ints, deals: Ints) -> NDArray[Any]:
        return win_chances.gains(totals[:, deals], hand_end(outcome)) * (1 - 2 * (seats % 2))

    def objectives(moves: Ints) -> dict[str, Objective]:
        calls = some_calls(moves[:steps], 3, rng)
        cards = range(exchange + 1, exchange + 1 + SEATS * (rules.hand_size - 1))
        return {
            "bid": Objective(calls, 3, 0.15, gain),
            "nest": Objective(list(range(steps, exchange + 1)), 5, 0.04, gain),
            "play": Objective(some_of(rng, cards, 12), EVERY_OPTION, 0.05, gain),
        }

    return TrainingBatch(
        set_table(rules, people),
        set_table(rules, [trainee]).lineup.seats[0],
        keys_of(int(rng.integers(1 << 62)), range(_DEALS)),
        rng.integers(SEATS, size=_DEALS),
        np.vstack([totals, totals]),
        exchange + SEATS * rules.hand_size,
        objectives,
    )


def some_calls(calls: Ints, most: int, rng: Rng) -> list[int]:
    """Steps of the auction, each as likely as it is reached. One goes on for up to three passes after its last bid."""
    steps = np.arange(len(calls))[:, None]
    going = (np.where(calls > 0, steps, 0).max(axis=0) + SEATS > steps).sum(axis=1)
    return [int(step) for step in rng.choice(len(calls), most, replace=False, p=going / going.sum())]


def any_standings(rules: Rook, deals: int, rng: Rng) -> Ints:
    """Both sides' totals in each deal: level at the start of a game, or anywhere later."""
    target = usual_target(rules)
    least = -target // 3 if rules.floor == "none" else max(rules.floor, -target // 2)
    totals = np.maximum(rng.integers(least, target, (2, deals)) // rules.bid_step * rules.bid_step, least)
    return np.asarray(totals * (rng.random(deals) < 0.8))


def _any_rules(rules: Rook | None, rng: Rng) -> Rook:
    """The rules themselves. Without rules, a preset, often with a house rule changed or another price for the nest."""
    if rules is not None:
        return rules
    odds = dict.fromkeys(_PRESETS, 1.0) | {"tournament": 6, "kentucky": 6, "one-high": 3, "thirteens": 3}
    changes: list[dict[str, Any]] = [
        {"rook": "lowest"},
        {"rook": "top", "rook_plays": "follows"},
        {"nest_to": "bidder"},
        {"nest_to": "nobody"},
        {"bury_counters": False},
        {"first_lead": "bidder"},
        {"last_trick_bonus": 20},
        {"most_tricks_bonus": 20},
        {"all_points_score": 300},
        {"target": 1000},
    ]
    rules = Rook.load(pick(rng, odds), **(changes[rng.integers(len(changes))] if rng.random() < 0.15 else {}))
    if rng.random() < 0.3:  # whether a hand is worth opening turns on these two
        share = pick(rng, {rules.minimum_bid / rules.points_in_play: 4, 0.6: 1, 0.75: 1, 0.85: 1, 0.95: 1})
        rules = rules.replace(
            minimum_bid=5 * round(share * rules.points_in_play / 5),
            all_pass=pick(rng, {"dealer-takes": 2, "throw-in": 1}),
        )
    return rules


def _tuning_contest(rules: Rook | None, rng: Rng) -> Contest:
    """Whole games, since the heuristic heeds the standings."""
    return Contest(_any_rules(rules, rng), Trial(is_game=True))


_LOSSES = {"play": value_loss(0.03), "bid": value_loss(0.1), "nest": value_loss(0.06)}
FIRST = Curriculum(strong.FIRST_SHAPES, _LOSSES, [""], _batch, _tuning_contest, rounds_from_nothing=160, version=1)
