"""What the `heuristic` players of all games share: whole-number chances, and human error."""

import numpy as np

from .batch import copy
from .bits import choose, count, times
from .compiler.jit import Ints, PlayerStage, Record, inline, named_after, stage, vectorised
from .draws import any_of, draw
from .lanes import in_use
from .seats import CERTAIN, roll

ONE = 256  # a certainty, or one trick
_STRAYS = CERTAIN // 2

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


@stage
def misjudge(view: Record, note: int, error: int) -> None:
    """Add to a row of the notes a random amount of deviation `error`, the same for a seat all through a hand."""
    if error:
        for i in range(vectorised(in_use(view))):
            bits = draw(view.dice[i], view.seat[i])  # no decision is numbered 0, so `roll` never draws these
            centred = (bits & 255) + (bits >> 8 & 255) + (bits >> 16 & 255) + (bits >> 24 & 255) - 510  # deviation 148
            view.notes[note, i] += times(centred * 443 >> 8, error) >> 8


@stage
def _slip(view: Record, public: Record, slips: int) -> None:
    """Replace the chosen card by any legal one, `slips` times in CERTAIN."""
    if slips:
        for i in range(vectorised(in_use(view))):
            bits = roll(view, public, i)
            view.action[i] = choose(bits & CERTAIN - 1 < slips, any_of(view.legal[i], bits), view.action[i])


@inline
def _weigh_card(view: Record, heard: Ints, slips: int) -> None:
    """Turn the card that the player chose into the likelihood of the one heard. People stray from any rule."""
    strays = _STRAYS + slips * (CERTAIN - _STRAYS) // CERTAIN
    for lane in range(view.count):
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
