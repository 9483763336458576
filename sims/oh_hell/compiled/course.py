"""The course of whole games of Oh Hell: which hand comes next, and when a game is over.

A game's place is the number of its hand in the schedule, with one past the last for a play-off, and the trumps of the
hand before where they may not repeat.
"""

from functools import lru_cache

import numpy as np

from ...core.rules import Round
from ...engine.compiler.jit import Ints
from ...play.engine import Setting, Settled
from ..cards import NO_TRUMPS, SUITS
from ..rules import MOST_DEALS, OhHell, is_open_ended, play_off_round
from ..scorecard import OhHellScorecard
from ..scoring import THOUSANDTHS
from .hand import TRUMPS
from .terms import TRUMP_MASKS

_LAST_TRUMPS = NO_TRUMPS, *SUITS


def most_hands(rules: OhHell) -> int:
    return MOST_DEALS if is_open_ended(rules) else len(rules.rounds)


@lru_cache(maxsize=256)
def _rounds_of(rules: OhHell) -> tuple[Round, ...]:
    return rules.rounds


def setting(rules: OhHell, place: int) -> Setting:
    number, last = divmod(place, len(_LAST_TRUMPS))
    rounds = _rounds_of(rules)
    if number == len(rounds):
        return Setting(play_off_round(rules), 0, _LAST_TRUMPS[last])
    return Setting(rounds[number], len(rounds) - number - 1, _LAST_TRUMPS[last])


def place_of(rules: OhHell, card: OhHellScorecard) -> int:
    hands = len(_rounds_of(rules))
    number = hands if card.is_played_out else card.hands % hands
    return number * len(_LAST_TRUMPS) + _LAST_TRUMPS.index(card.last_trumps or NO_TRUMPS)


def settle(rules: OhHell, place: int, totals: Ints, outcome: Ints) -> Settled:
    number = place // len(_LAST_TRUMPS)
    hands = len(_rounds_of(rules))
    if rules.target == "none":
        is_played_out = np.array([number + 1 >= hands])
    else:
        is_played_out = ((rules.scoring.sign * totals).max(axis=0) >= rules.target * THOUSANDTHS) | (number == hands)
    winners = np.zeros(totals.shape, bool)
    if is_played_out.any():
        winners = (totals == totals.max(axis=0)) & is_played_out
        if rules.play_off:
            winners &= winners.sum(axis=0) == 1
    places = len(_LAST_TRUMPS) * np.where(is_played_out, hands, (number + 1) % hands)
    if rules.turning == "no-repeats":
        places = places + np.argmax([outcome[TRUMPS] == TRUMP_MASKS[name] for name in _LAST_TRUMPS], axis=0)
    return Settled(totals, winners, places)
