"""The bit tricks, against the same things said with lists."""

import numba
from hypothesis import given
from hypothesis import strategies as st

from tricklab.sims.engine import bits
from tricklab.sims.engine.tricks import beating, voids_of

PLACES = [place for place in range(64) if place % 16 < 15]
CARDS = st.sets(st.sampled_from(PLACES))
BYTES = st.lists(st.integers(0, 26), min_size=8, max_size=8)


def mask(places):
    return sum(1 << place for place in set(places))


def packed(numbers):
    return int.from_bytes(bytes(numbers), "little")


@numba.njit
def of_cards(cards):
    last_suit = cards & bits.SUIT << 48
    ends = bits.top(last_suit), bits.bottom(cards), bits.extreme(cards, True), bits.lowest(cards)
    return ends, (
        bits.tops(cards),
        bits.bottoms(cards),
        bits.over_all(cards),
        bits.under_all(cards),
        bits.suits_in(cards),
    )


@numba.njit
def either_way(cards):
    return bits.extreme(cards, False), bits.count_by_suit(cards)


@numba.njit
def of_numbers(numbers, others, cards, index, best, trumps):
    return (
        bits.exceeds(numbers, others),
        bits.total(bits.excess(numbers, others)),
        bits.nth(cards, index),
        beating(best, trumps),
    )


@numba.njit
def voids(shown, seats):
    return voids_of(shown, seats)


@given(CARDS)
def test_sets_of_cards(cards):
    suits = [[place for place in cards if place // 16 == suit] for suit in range(4)]
    ends, sets = of_cards(mask(cards))
    assert ends == (
        mask(sorted(suits[3])[-1:]),
        mask(sorted(cards)[:1]),
        mask(sorted(cards, key=lambda place: (-(place % 16), place))[:1]),
        mask(sorted(cards, key=lambda place: (place % 16, place))[:1]),
    )
    assert either_way(mask(cards)) == (ends[3], sum(len(suit) << 16 * place for place, suit in enumerate(suits)))
    assert sets == (
        mask(max(suit) for suit in suits if suit),
        mask(min(suit) for suit in suits if suit),
        mask(place for place in PLACES if all(place > card for card in suits[place // 16])),
        mask(place for place in PLACES if all(place < card for card in suits[place // 16])),
        mask(place for place in PLACES if suits[place // 16]),
    )


@given(BYTES, BYTES, CARDS.filter(bool), st.integers(0, 60), st.sampled_from(PLACES), st.integers(0, 4))
def test_numbers_and_ranking(numbers, others, cards, index, best, trump):
    index %= len(cards)
    trumps = [place for place in PLACES if place // 16 == trump]
    beaters = [p for p in PLACES if (p > best if p // 16 == best // 16 else p in trumps)]
    assert of_numbers(packed(numbers), packed(others), mask(cards), index, 1 << best, mask(trumps)) == (
        packed(a > b for a, b in zip(numbers, others, strict=True)),
        sum(max(a - b, 0) for a, b in zip(numbers, others, strict=True)),
        1 << sorted(cards)[index],
        mask(beaters),
    )


@given(st.lists(st.tuples(st.integers(0, 15), st.booleans()), min_size=8, max_size=8))
def test_voids_of_the_flagged_seats(seats):
    expected = [p for p in PLACES if any(flagged and shown >> p // 16 & 1 for shown, flagged in seats)]
    assert voids(*map(packed, zip(*seats, strict=True))) == mask(expected)
