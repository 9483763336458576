"""Random numbers as pure functions of what they are for, so that no order of work can change them.

stream   names a run of deals: the seed, the game, the purpose, and the hand's number in a whole game
key      names one deal in a stream
draw     64 bits from a key and a slot: a step of the shuffle, the turn-up, or one seat's decision
"""

import hashlib

import numpy as np
from numpy.typing import NDArray

from .bits import add_bits, count, multiply_bits, nth, shift_down, times
from .compiler.jit import Ints, inline, kernel, vectorised

# Slots of a deal's key. The shuffle takes one for each card, and the sampler one for each seat.
SHUFFLE, SHARES, TURN_UP, DICE, CHOICE, SIEVES, NEST_CARDS, PICKS, REDEALS = 0, 64, 80, 81, 83, 84, 96, 112, 128
SMALL_CARDS = 72  # and on, one for each suit in which a class of hands has an x
LAST_TRUMPS = 77  # those of the hand before, for a hand that is played alone
NEW_DEAL = 78  # the key of the deal that takes the place of one that cannot stand
STUDIED = 79  # which of a deal's decisions a study looks at
PEOPLE = 256  # and on, one for each person who is drawn from a population

# The constants of the SplitMix64 generator, as signed numbers.
_STRIDE = 0x9E3779B97F4A7C15 - (1 << 64)
_FIRST_MIXER = 0xBF58476D1CE4E5B9 - (1 << 64)
_SECOND_MIXER = 0x94D049BB133111EB - (1 << 64)


def stream(seed: int, *names: object) -> int:
    digest = hashlib.blake2b(repr((seed, *names)).encode(), digest_size=8).digest()
    return int.from_bytes(digest, "little", signed=True)


def keys_of(stream: int, deals: range) -> Ints:
    return drawn(np.array([stream], np.int64), deals).ravel()


def fractions(keys: Ints, slot: int) -> NDArray[np.float64]:
    """For each key, a number from 0 up to 1."""
    return (drawn(keys, range(slot, slot + 1))[:, 0] & (1 << 53) - 1) / (1 << 53)


def random_choice(keys: Ints, choices: int | Ints, slot: int = CHOICE) -> Ints:
    return (fractions(keys, slot) * choices).astype(np.int64)


def drawn(keys: Ints, slots: range) -> Ints:
    """For each key, a row of draws."""
    draws = np.empty((len(keys), len(slots)), np.int64)
    _draw_all(keys, slots.start, draws)
    return draws


@kernel
def _draw_all(keys: Ints, first_slot: int, drawn: Ints) -> None:
    for row in range(len(keys)):
        for slot in range(vectorised(drawn.shape[1])):
            drawn[row, slot] = draw(keys[row], first_slot + slot)


@inline
def draw(key: int, slot: int) -> int:
    bits = add_bits(key, multiply_bits(slot + 1, _STRIDE))
    bits = multiply_bits(bits ^ shift_down(bits, 30), _FIRST_MIXER)
    bits = multiply_bits(bits ^ shift_down(bits, 27), _SECOND_MIXER)
    return bits ^ shift_down(bits, 31)


@inline
def dice_for(key: int) -> int:
    """What players draw from. A single draw can be undone, which would give away the key and so the deal."""
    return draw(key, DICE) ^ draw(key, DICE + 1)


@inline
def below(bits: int, limit: int) -> int:
    """A number from 0 up to `limit`, from the high half of a draw."""
    return times(shift_down(bits, 33), limit) >> 31


@inline
def any_of(options: int, bits: int) -> int:
    """One of the set bits, each as likely as another."""
    return nth(options, below(bits, count(options)))
