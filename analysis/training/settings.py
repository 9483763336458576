"""The tables at which a player is trained: those of the user's rules, or a spread of all that people play."""

from typing import Any, TypeVar

import numpy as np

from ...sims.oh_hell.cards import DECK, NO_TRUMPS
from ...sims.oh_hell.rules import TURN_UP, OhHell, Round
from ...sims.oh_hell.scoring import SCHEMES
from ...sims.rook.rules import Rook

Item = TypeVar("Item")
Rng = np.random.Generator


def pick(rng: Rng, odds: dict[Item, float]) -> Item:
    weights = np.array(list(odds.values()))
    return list(odds)[rng.choice(len(odds), p=weights / weights.sum())]


def oh_hell_hand(rules: OhHell | None, rng: Rng) -> tuple[OhHell, Round]:
    """A hand of the rules' schedule. Without rules, any hand, the usual ones most often."""
    if rules is not None:
        return rules, rules.rounds[rng.integers(len(rules.rounds))]
    players = pick(rng, {2: 4, 3: 17, 4: 40, 5: 17, 6: 9, 7: 9, 8: 4})
    usual, most = min(10, (len(DECK) - 1) // players), len(DECK) // players
    cards = pick(rng, {size: 1 + 2 * (size == usual) if size <= usual else 0.3 for size in range(1, most + 1)})
    trumps = pick(rng, {TURN_UP: 70 * (cards * players < len(DECK)), "spades": 10, NO_TRUMPS: 20})
    rules = OhHell.load(
        None,
        players=players,
        schedule=(cards,),
        trumps=trumps,
        hook=pick(rng, {True: 4, False: 1}),
        bidding=pick(rng, {"in-turn": 15, "simultaneous": 1}),
        first_lead=pick(rng, {"dealers-left": 14, "dealer": 1, "highest-bidder": 2}),
        leading_trumps=pick(rng, {"free": 9, "once-broken": 1}),
        scoring=_any_scoring(rng),
    )
    return rules, Round(cards, trumps)


def usual_oh_hell_hand(rules: OhHell | None, rng: Rng) -> tuple[OhHell, Round]:
    """As `oh_hell_hand`, but only from the common games. A few dozen parameters cannot suit the rare ones too."""
    if rules is None:
        players, scoring = (
            pick(rng, {3: 2, 4: 5, 5: 2, 6: 1, 7: 1}),
            pick(rng, {"exact": 4, "basic": 4, "penalty": 1}),
        )
        rules = OhHell.load(pick(rng, {"standard": 9, "no-trump": 1}), players=players, scoring=scoring)
    return oh_hell_hand(rules, rng)


def _any_scoring(rng: Rng) -> Any:
    """A named scheme, or one that a family might have made up."""
    if name := pick(rng, dict.fromkeys(SCHEMES, 1.0) | {"exact": 8, "basic": 8, "": 5}):
        return name
    misses = dict.fromkeys(("0", "t", "2t", "-d", "-3d", "-10d", "-d^2", "-5", "-10", "b - d", "-2t"), 1.0)
    return {
        "made": pick(rng, dict.fromkeys(("10", "10 + b", "5 + b", "20 + 10b", "5b", "5 + b^2", "3 + 2b"), 1.0)),
        "made_zero": pick(rng, dict.fromkeys(("0", "2", "5", "10", "20", "h", "10 + h", "10h"), 1.0)),
        "took_more": pick(rng, misses),
        "took_fewer": pick(rng, misses),
    }


def rook_rules(rules: Rook | None, rng: Rng) -> Rook:
    """The rules themselves. Without rules, a preset, often with a house rule changed or another price for the nest."""
    if rules is not None:
        return rules
    odds = dict.fromkeys(Rook.presets, 1.0) | {"tournament": 6, "kentucky": 6, "one-high": 3, "thirteens": 3}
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
