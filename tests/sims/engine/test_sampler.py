"""Dealing and sampling, against enumeration and closed forms."""

from collections import Counter
from itertools import combinations

import numpy as np
import pytest
from scipy import stats

from tricklab.sims import InputError
from tricklab.sims.engine.draws import keys_of
from tricklab.sims.engine.inference.dealing import DealSampler

A, B, C = 0b111, 0b101 << 16, 0b1001 << 52  # seven cards in three suits
DECK = sum(0x1FFF << 16 * suit for suit in range(4))


def every_deal(unseen, room, ruled_out):
    if not room:
        return [()]
    allowed = [1 << place for place in range(64) if (unseen & ~ruled_out[0]) >> place & 1]
    hands = map(sum, combinations(allowed, room[0]))
    return [(hand, *rest) for hand in hands for rest in every_deal(unseen ^ hand, room[1:], ruled_out[1:])]


@pytest.mark.parametrize(
    ("room", "ruled_out"),
    [
        ([2, 2, 2], [0, 0, 0]),
        ([2, 0, 2, 1], [0, 0, A, B]),  # two cards stay in the stock
        ([2, 2, 3], [A, B, C]),  # every card is dealt
        ([1, 2, 2], [A | B, C, 1]),
        ([2, 2], [A | B, A | C]),  # only one deal fits
    ],
)
def test_every_deal_that_fits_is_equally_likely(room, ruled_out):
    possible = every_deal(A | B | C, room, ruled_out)
    hands = DealSampler(A | B | C, [0] * len(room), room, ruled_out).deal(keys_of(1, range(200_000)))
    counts = Counter(map(tuple, hands.T.tolist()))
    assert set(counts) == set(possible)
    assert len(possible) == 1 or stats.chisquare(list(counts.values())).pvalue > 0.001


def test_voids_that_no_deal_fits_are_refused():
    with pytest.raises(InputError, match="no deal"):
        DealSampler(A | B | C, [0, 0], [2, 2], [A | B, A | B])


def test_known_cards_stay_and_a_deal_depends_on_its_key_alone():
    sampler = DealSampler(A | B | C, [1 << 40, 1 << 41], [2, 3], [A, 0])
    whole = sampler.deal(keys_of(2, range(1000)))
    assert (whole >> 40 & 3 == [[1], [2]]).all()
    assert (sampler.deal(keys_of(2, range(777, 1000))) == whole[:, 777:]).all()


@pytest.mark.parametrize(("seats", "cards"), [(4, 13), (8, 6), (2, 26), (3, 1)])
def test_a_full_deck_is_dealt_evenly(seats, cards):
    deals = 200_000
    hands = DealSampler(DECK, [0] * seats, [cards] * seats, [0] * seats).deal(keys_of(3, range(deals)))
    assert (np.bitwise_count(hands) == cards).all()
    assert (np.bitwise_count(np.bitwise_or.reduce(hands)) == seats * cards).all()
    held = np.array([(hands >> place & 1).sum(axis=1) for place in range(64) if DECK >> place & 1])
    chance = cards / 52
    assert np.abs(held - deals * chance).max() < 4.5 * (deals * chance * (1 - chance)) ** 0.5
    for suit in (0, 3):  # neighbouring cards come from one random number, so their joint spread matters
        lengths = np.bincount(np.bitwise_count(hands[-1] >> 16 * suit & 0x1FFF), minlength=14)
        expected = deals * stats.hypergeom(52, 13, cards).pmf(range(14))
        assert (np.abs(lengths - expected) <= 4.5 * expected**0.5 + 1).all()
