"""How Rook's players are trained: at which tables, in whose company, and toward what result."""

from collections.abc import Mapping
from contextlib import suppress
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ...sims.engine.compiler.jit import Ints
from ...sims.engine.draws import keys_of
from ...sims.errors import InputError
from ...sims.learned.network import FOLLOW, LEAD
from ...sims.learned.options import SAMPLE_DEALS
from ...sims.play.seating import set_table
from ...sims.players.player import Player
from ...sims.rook.compiled import strong
from ...sims.rook.compiled.outcomes import hand_end
from ...sims.rook.compiled.terms import terms_of
from ...sims.rook.compiled.win_chances import quick_win_chances
from ...sims.rook.players import ROSTER
from ...sims.rook.rules import SEATS, Rook
from ..training.curriculum import (
    EVERY_OPTION,
    LIKELY_CARDS,
    Curriculum,
    by_role,
    company_for,
    copy_of,
    pick,
    rare_hands,
    some_of,
)
from ..training.samples import Objective, Rng, TrainingBatch
from .first_curriculum import FIRST, any_standings, some_calls

_COMPANY = {"club": 10.0, "strong-1": 8, "heuristic-1": 2, "novice-1": 0.3, "timid-1": 0.5, "bold-1": 0.3}
_PRESETS = {
    **{"tournament": 6.0, "kentucky": 6, "one-high": 4, "thirteens": 4, "full-deck-180": 2},
    **dict.fromkeys(("no-rook", "one-high-200", "rook-low", "rook-ten-and-a-half"), 0.7),
    **dict.fromkeys(("red-one", "county-fair", "invitational", "western-new-york"), 1.2),
}
_HOUSE_RULES: list[Mapping[str, Any]] = [
    *({"rook": "lowest"}, {"rook": "top", "rook_plays": "follows"}, {"extra_trump": "R1"}, {"face_up": True}),
    *({"nest_to": "bidder"}, {"nest_to": "nobody"}, {"bury_counters": False}, {"burial_limit": 1}),
    *({"burial_shown": "any-counter"}, {"trumps_first": True}, {"no_trumps": True}, {"first_lead": "bidder"}),
    *({"last_trick_bonus": 20}, {"most_tricks_bonus": 20}, {"target": 1000}, {"going_out": "bidders"}),
    *({"game_hands": 6, "target": "none"}, {"redeal": "no-counters"}),
]
# These matter with rare hands.
_PRIZES: list[Mapping[str, Any]] = [
    *({"all_points_score": 300}, {"all_points_score": 500}, {"all_points_score": 500, "all_points_to": "bidders"}),
    *({"moon": 300}, {"moon": 500}, {"moon": 500, "moon_takes": "tricks"}, {"moon": "game"}, {"no_trumps": True}),
]
_RULE_SETS = 200  # few enough for each one's chances of winning to be kept


def _batch(given: Rook | None, trainee: Player, watches: bool, rng: Rng) -> TrainingBatch:
    is_rare = not watches and rng.random() < 0.1
    rules = given or _rule_set(int(rng.integers(_RULE_SETS // 4 if is_rare else _RULE_SETS)), is_rare)
    people = [ROSTER.player("heuristic-1")] * SEATS if watches else _people(trainee, is_rare, rng)
    terms = terms_of(rules)
    exchange = terms.exchange_step
    hands_left = 0 if rules.game_hands == "none" else int(rng.integers(rules.game_hands))
    totals = any_standings(rules, SAMPLE_DEALS, rng)
    win_chances = quick_win_chances(rules, ROSTER.table("strong-1", SEATS), hands_left)
    first = rng.integers(SEATS, size=SAMPLE_DEALS)
    hands = None
    seat = int(rng.integers(SEATS))
    if is_rare:
        first[:] = -seat % SEATS
        hands = rare_hands(rng, terms.deck, [*[terms.cards] * SEATS, terms.nest], seat, SAMPLE_DEALS)

    def gain(outcome: Ints, seats: Ints, deals: Ints) -> NDArray[Any]:
        return win_chances.gains(totals[:, deals], hand_end(outcome)) * (1 - 2 * (seats % 2))

    def objectives(moves: Ints) -> dict[str, Objective]:
        calls = [seat, seat + SEATS] if is_rare else some_calls(moves[: terms.auction_steps], 4, rng)
        cards = range(exchange + 1, exchange + 1 + SEATS * (rules.hand_size - 1))
        plays = by_role(some_of(rng, cards, 24), cards.start, SEATS)
        return {
            "bid": Objective(calls, EVERY_OPTION if is_rare else 3, 0.15, gain),
            "nest": Objective(list(range(terms.auction_steps, exchange + 1)), 5, 0.04, gain),
            **{role: Objective(steps, LIKELY_CARDS, 0.05, gain) for role, steps in plays.items()},
        }

    return TrainingBatch(
        set_table(rules, people, hands_left=hands_left),
        set_table(rules, [trainee]).lineup.seats[0],
        keys_of(int(rng.integers(1 << 62)), range(SAMPLE_DEALS)),
        first,
        np.vstack([totals, totals]),
        exchange + SEATS * rules.hand_size,
        objectives,
        strong.table_of(terms),
        hands,
    )


def _people(trainee: Player, is_alone: bool, rng: Rng) -> list[Player]:
    """Where it is to be alone, no other seat is watched."""
    alike = copy_of(trainee) if is_alone else trainee
    company = company_for(trainee, rng, _COMPANY) if rng.random() < 0.45 else alike
    return [trainee, company, company if rng.random() < 0.2 else alike, company]


@cache
def _rule_set(number: int, has_prize: bool) -> Rook:
    """A preset, often with a house rule changed or another price for the nest."""
    rng = np.random.default_rng([number, has_prize])
    rules = Rook.load(pick(rng, _PRESETS))
    for changes, chance in ((_HOUSE_RULES, 0.2), (_PRIZES, 0.8 if has_prize else 0.08)):
        if rng.random() < chance:
            with suppress(InputError):  # the rule does not go with the others
                rules = rules.replace(**changes[rng.integers(len(changes))])
    if rng.random() < 0.25:  # whether a hand is worth opening turns on these two
        share = pick(rng, {rules.minimum_bid / rules.points_in_play: 8, 0.6: 1, 0.75: 1, 0.85: 1, 0.95: 1})
        rules = rules.replace(
            minimum_bid=5 * round(share * rules.points_in_play / 5),
            all_pass=pick(rng, {"dealer-takes": 2, "throw-in": 1}),
        )
    return rules


_LOSSES = {**FIRST.losses, **dict.fromkeys((LEAD, FOLLOW), FIRST.losses["play"])}
CURRICULUM = Curriculum(
    strong.SHAPES, _LOSSES, strong.TABLES, _batch, FIRST.tuning_contest, 400, version=2, first=FIRST
)
