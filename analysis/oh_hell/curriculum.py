"""How Oh Hell's players are trained: at which tables, in whose company, and toward what result."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ...sims.core.rules import Round
from ...sims.engine.compiler.jit import Ints
from ...sims.engine.draws import keys_of
from ...sims.errors import InputError
from ...sims.learned.network import FOLLOW, LEAD
from ...sims.learned.options import SAMPLE_DEALS
from ...sims.oh_hell.compiled import strong
from ...sims.oh_hell.compiled.hand import BIDS, TRICKS
from ...sims.oh_hell.compiled.sampler import in_stakes
from ...sims.oh_hell.compiled.standings import Horizon, gains, horizon_of
from ...sims.oh_hell.compiled.strong.bids import BESIDES
from ...sims.oh_hell.compiled.terms import payoffs, terms_of
from ...sims.oh_hell.players import ROSTER
from ...sims.oh_hell.rules import OhHell
from ...sims.play.seating import set_table
from ...sims.players.player import Player
from ..training.curriculum import LIKELY_CARDS, Curriculum, by_role, company_for, copy_of, pick, rare_hands, some_of
from ..training.losses import with_remainder
from ..training.samples import Objective, Rng, TrainingBatch
from .first_curriculum import FIRST, any_hand

_COMPANY = {
    **{"club": 10.0, "strong-1": 6, "heuristic-1": 2, "random": 0.1},
    **dict.fromkeys(("novice-1", "timid-1", "bold-1", "zero-hunter-1"), 0.3),
}
_PRESETS = {"standard": 6, "romanian-whist": 2, "pocha": 2, "swedish-plump": 0.5, "boerenbridge": 0.5}
_HOUSE_RULES: list[Mapping[str, Any]] = [
    *({"must_trump": True}, {"must_beat": True}, {"deck_size": 32}, {"deck_size": 40}, {"over_hook": True}),
    *({"turning": "after-bids"}, {"dealers_card": "always"}, {"first_bid": "dealer"}),
    *({"first_lead": "second-left"}, {"leading_trumps": "not-first"}),
]
_HANDS_LEFT = {0: 8.0, 1: 4, 2: 3, 3: 2, 5: 2, 8: 2, 12: 1, 17: 1}
_SPREAD = 0.5  # of a seat's score for a hand, in stakes


def _batch(given: OhHell | None, trainee: Player, watches: bool, rng: Rng) -> TrainingBatch:
    rules, round_ = _any_hand(given, rng)
    players = rules.players
    cards = round_.cards
    is_rare = not watches and cards > 2 and rng.random() < 0.1
    people = [ROSTER.player("heuristic-1")] * players if watches else _people(trainee, players, is_rare, rng)
    hands_left = pick(rng, _HANDS_LEFT)
    horizon = horizon_of(rules, cards, hands_left)
    standings = _standings(horizon, players, hands_left, rng) * (rng.random() < 0.5)
    table = set_table(rules, people, round_, hands_left=hands_left)
    first = rng.integers(players, size=SAMPLE_DEALS)
    hands = None
    bidders = some_of(rng, range(players), 2 if cards > 2 else 4)
    if is_rare:
        bidders = bidders[:1]
        first[:] = -bidders[0] % players
        hands = rare_hands(rng, table.terms["deck"], [cards] * players, bidders[0], SAMPLE_DEALS)

    def gain(outcome: Ints, seats: Ints, deals: Ints) -> NDArray[Any]:
        points = in_stakes(payoffs(rules, cards), players, outcome)
        return np.asarray(gains(horizon, standings[:, deals], points)[seats, np.arange(len(seats))])

    def tricks_taken(outcome: Ints, seats: Ints, deals: Ints) -> NDArray[Any]:
        bid, tricks = (outcome[row] >> 8 * seats & 0xFF for row in (BIDS, TRICKS))
        own = in_stakes(payoffs(rules, cards), players, outcome)[seats, np.arange(len(seats))]
        return np.column_stack([np.full_like(bid, cards), bid, tricks, gain(outcome, seats, deals) - own])

    plays = some_of(rng, range(players, players * cards), (3 if is_rare else 2) * cards)
    objectives = {"bid": Objective(bidders, 3, 0.25, tricks_taken)}
    for role, steps in by_role(plays, players, players).items():
        objectives[role] = Objective(steps, LIKELY_CARDS, 0.1, gain)
    return TrainingBatch(
        table,
        set_table(rules, [trainee], round_).lineup.seats[0],
        keys_of(int(rng.integers(1 << 62)), range(SAMPLE_DEALS)),
        first,
        standings,
        players * (cards + 1) - 1,
        lambda moves: objectives,
        strong.table_of(terms_of(rules, round_)),
        hands,
    )


def _people(trainee: Player, players: int, is_alone: bool, rng: Rng) -> list[Player]:
    """Where it is to be alone, no other seat is watched."""
    alike = copy_of(trainee) if is_alone else trainee
    company = company_for(trainee, rng, _COMPANY) if rng.random() < 0.45 else alike
    return [trainee, *(company if rng.random() < 0.6 else alike for _ in range(players - 1))]


def _standings(horizon: Horizon, players: int, hands_left: int, rng: Rng) -> Ints:
    """As they might be after some hands, with a spread like that of a whole game or a short one."""
    played = rng.integers(1, max(19 - hands_left, 2), SAMPLE_DEALS, endpoint=True)
    totals = horizon.stake * _SPREAD * np.sqrt(played) * rng.normal(size=(players, SAMPLE_DEALS))
    if horizon.target:
        nearest = horizon.target * rng.random(SAMPLE_DEALS)
        totals = horizon.sign * (totals - totals.max(axis=0) + nearest)
    return np.asarray(totals, np.int64)


def _any_hand(rules: OhHell | None, rng: Rng) -> tuple[OhHell, Round]:
    """A hand of the rules' schedule. Without rules: a preset's, or any hand, now and then with a house rule."""
    if rules is None and rng.random() < 0.3:
        rules = OhHell.load(pick(rng, _PRESETS), players=pick(rng, {3: 1, 4: 6, 5: 1}))
    if rules is not None:
        sizes = {round_: round_.cards**0.5 for round_ in rules.rounds}
        return rules, pick(rng, sizes)
    rules = any_hand(None, rng)[0]
    if rng.random() < 0.15:
        with suppress(InputError):  # the rule does not go with the others
            rules = rules.replace(**_HOUSE_RULES[rng.integers(len(_HOUSE_RULES))])
    return rules, rules.rounds[0]


_LOSSES = {**dict.fromkeys((LEAD, FOLLOW), FIRST.losses["play"]), "bid": with_remainder(FIRST.losses["bid"], BESIDES)}
CURRICULUM = Curriculum(
    strong.SHAPES, _LOSSES, strong.TABLES, _batch, FIRST.tuning_contest, 400, version=2, first=FIRST
)
