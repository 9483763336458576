import pytest
from hypothesis import given
from hypothesis import strategies as st

from tricklab.sims import InputError
from tricklab.sims.oh_hell.cards import DECK, read_cards


@pytest.mark.parametrize(
    "text",
    [
        "AS KS 10h 4c 2c",
        "As Ks Th 4c 2c",
        "A♠ K♠ 10♥️ 4♣ 2♣",
        "SA SK H10 C4 C2",
        "ASKS10H4C2C",
        "SASKHTC4C2",
        "AS,KS, TH;4C,2C",
        "ace of spades, king of spades, ten of hearts, 4 of clubs and the two of clubs",
        "♠AK ♥10 ♣42",
        "♠AK ♥T ♦- ♣42",
        "♠AK ♥T ♣42 ♦—",
        "S: A K  H: 10  C: 4 2",
        "AK.T..42",
        "AK.10.-.42",
        "AS SK 10H C4 2C",
        ["AS", "ks", "10♥", "c4", "two of clubs"],
    ],
)
def test_every_notation_gives_the_same_hand(text):
    assert read_cards(text) == ["AS", "KS", "TH", "4C", "2C"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("AS as", "AS appears twice"),
        ("AS K", "K has no suit"),
        ("AS H", "hearts has no rank"),
        ("1S", "Cannot read '1S'"),
        ("ace of spaeds", "Did you mean 'spades'"),
        ("AK.7.42", "three dots"),
        ("AS " * 1000, "too long"),
        ([5], "as text"),
    ],
)
def test_a_bad_hand_names_its_cause(text, cause):
    with pytest.raises(InputError, match=cause):
        read_cards(text)


def test_a_void_may_be_marked_with_a_dash():
    assert read_cards("♠AK ♥— ♦7") == ["AS", "KS", "7D"]


@given(st.lists(st.sampled_from(DECK), unique=True, max_size=26), st.sampled_from(["", " ", ", ", "\n"]), st.booleans())
def test_written_cards_read_back(cards, between, suit_first):
    assert read_cards(between.join(card[::-1] if suit_first else card for card in cards)) == cards


@given(st.text("AKQT10295shdc♠♥ .,-of", max_size=12))
def test_any_text_gives_cards_or_a_refusal(text):
    try:
        cards = read_cards(text)
    except InputError:
        return
    assert set(cards) <= set(DECK)
