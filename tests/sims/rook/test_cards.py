import pytest
from hypothesis import given
from hypothesis import strategies as st

from tricklab.sims import InputError, Rook
from tricklab.sims.rook.cards import read_cards

DECK = Rook("full-deck-180").deck


@pytest.mark.parametrize(
    "text",
    [
        "R14 R13 R1 G10 B5 Rook",
        "r14, 13, 1, g10, k5, bird",
        "14R 13R 1R 10G 5B ROOK",
        "14R 13 1 10G 5K Rook",
        "14 13 1R 10G 5B Rook",
        "red 14 red 13 red 1 green 10 black 5 the Rook",
        "14 red, 13 red, 1 red, 10 green, 5 black, rook",
        "14, 13 and 1 of red, 10 of green, 5 of black and the bird",
        "Red14 Red13 Red1 Green10 Black5 Rook",
        "red-14 red-13 red-1 green-10 black-5 rook",
        "Red - 14, 13, 1\nGreen - 10\nBlack - 5\nRook",
        "Red: 14 13\n1\nYellow: -\nGreen: 10\nBlack: 5, Rook",
        "Red: 14 13 1, Yellow: -, Green: 10, Black: 5, Rook",
        "red 14 13 1, yellow: none, green 10, black 5, rook",
        "R 14 13 1 G 10 B 5 Rook",
        "R14R13R1G10B5Rook",
        "R14 13 1 10G black five rook",
        ["R14", "13 red", "red one", "g10", "K5", "Bird"],
    ],
)
def test_every_notation_gives_the_same_hand(text):
    assert read_cards(text) == ["R14", "R13", "R1", "G10", "B5", "Rook"]


def test_a_colour_carries_over_the_rook():
    assert read_cards("G14 Rook 13") == ["G14", "Rook", "G13"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("blue 5", '"Blue" is ambiguous'),
        ("5 of Blue", '"Blue" is ambiguous'),
        ("R14 13 R", "bare R is ambiguous"),
        ("G14 R 13", "bare R is ambiguous"),
        ("R G14", "bare R is ambiguous"),
        ("14R 13G R", "bare R is ambiguous"),
        ("R", "bare R is ambiguous"),
        ("14 13 R5", "14 has no colour"),
        ("R14 green", "green has no number"),
        ("14 red, 13, 12, 7 yellow", "13 could belong to either colour"),
        ("R15", "from 1 to 14"),
        ("R14 14", "R14 appears twice"),
        ("yelow 5", "Did you mean 'yellow'"),
        ("AS KH", "Cannot read"),
    ],
)
def test_a_bad_hand_names_its_cause(text, cause):
    with pytest.raises(InputError, match=cause):
        read_cards(text)


@given(st.lists(st.sampled_from(DECK), unique=True, max_size=18), st.sampled_from([" ", ", ", "\n"]), st.data())
def test_written_cards_read_back(cards, between, data):
    written = [card if card == "Rook" or data.draw(st.booleans()) else card[1:] + card[0] for card in cards]
    assert read_cards(between.join(written)) == cards


@given(st.lists(st.sampled_from(["r", "G", "red", "1", "4", "14", "rook", " ", " ", ",", "\n", "-", "of"]), max_size=9))
def test_any_text_gives_cards_or_a_refusal(pieces):
    try:
        cards = read_cards("".join(pieces))
    except InputError:
        return
    assert set(cards) <= set(DECK)
