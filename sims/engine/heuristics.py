"""What the `heuristic` players of all games share: whole-number chances, and human error."""

import numpy as np

from .batch import copy
from .bits import choose, count
from .compiler.jit import Ints, PlayerStage, Record, inline, named_after, stage, vectorised
from .draws import any_of
from .lanes import in_use
from .people import BID_NOISE, CARD_NOISE, trait
from .seats import CERTAIN, roll

ONE = 256  # a certainty, or one trick
_STRAYS = CERTAIN // 2
_CARELESS_SLIPS = CERTAIN // 4  # those of a person whose card noise is 1

# When a bid is heard, the bidder's count of the hand is taken to be off by a Student's t with two degrees of freedom.
# Its heavy tails let even a wild bid say something. These are points on it, and the share of it nearest to each.
_POINTS = np.sinh(np.linspace(-5, 5, 21))
_EDGES = np.sinh(np.linspace(-4.75, 4.75, 20))
DEVIATIONS = len(_POINTS)
DEVIATION_SHARES = np.rint(CERTAIN * np.diff([0, *(0.5 + _EDGES / np.sqrt(8 + 4 * _EDGES**2)), 1])).astype(np.int64)


def deviations(scale: float) -> Ints:
    return whole(scale * _POINTS)


def whole(values: object) -> Ints:
    """Round to integers. The first rounding keeps a last-digit difference between maths libraries from mattering."""
    return np.asarray(np.rint(np.round(np.asarray(values, np.float64), 6)), np.int64)


@inline
def deviation(view: Record, i: int, weights: Record, point: int) -> int:
    """For weights with their own `deviations`, and those of a unit of a person's bid noise."""
    return int(weights.deviations[point] + trait(view, i, BID_NOISE, weights.noise_deviations[point]))


@inline
def _slips_of(view: Record, i: int, slips: int) -> int:
    return min(slips + trait(view, i, CARD_NOISE, _CARELESS_SLIPS), CERTAIN)


@stage
def _slip(view: Record, public: Record, slips: int) -> None:
    """Replace the chosen card by any legal one, `slips` times in CERTAIN."""
    if slips or public.has_people:
        for i in range(vectorised(in_use(view))):
            bits = roll(view, public, i)
            is_slip = bits & CERTAIN - 1 < _slips_of(view, i, slips)
            view.action[i] = choose(is_slip, any_of(view.legal[i], bits), view.action[i])


@inline
def _weigh_card(view: Record, heard: Ints, slips: int) -> None:
    """Turn the card that the player chose into the likelihood of the one heard. People stray from any rule."""
    for lane in range(view.count):
        strays = _STRAYS + _slips_of(view, lane, slips) * (CERTAIN - _STRAYS) // CERTAIN
        by_rule = choose(view.action[lane] == heard[lane], CERTAIN - strays, 0)
        view.action[lane] = by_rule + strays // max(count(view.legal[lane]), 1)


def card_stages(play: PlayerStage) -> tuple[PlayerStage, PlayerStage]:
    """To choose a card and to weigh one, for a player whose weights have a part `play`, with its `slips`."""

    @named_after(play, "choose")
    def choose_card(view: Record, public: Record, weights: Record) -> None:
        play(view, public, weights.play)
        _slip(view, public, weights.play.slips)

    @named_after(play, "weigh")
    def weigh_card(view: Record, public: Record, weights: Record) -> None:
        copy(view.action, view.notes[0], view.count)
        play(view, public, weights.play)
        _weigh_card(view, view.notes[0], weights.play.slips)

    return choose_card, weigh_card
