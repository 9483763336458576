"""A hand that is typed from a note is read, or refused with the form to use."""

import pytest
from command import data

from tricklab.sims import InputError
from tricklab.sims.oh_hell import cards as oh_hell
from tricklab.sims.rook import cards as rook

LINE_BREAKS = pytest.mark.parametrize("line_break", ["\n", "\r\n", " ", ""], ids=["kept", "crlf", "spaces", "lost"])


@LINE_BREAKS
@pytest.mark.parametrize(
    "lines",
    [
        ["Red: 14 13", "Green: 10", "Black: none", "Yellow: -", "Rook: yes"],
        ["My hand:", "Red - 14, 13", "Yellow - none", "Green - 10", "Rook - yes"],
        ["My Rook hand", "• Red 14 13", "• Green 10", "• Black void", "• the bird"],
        ["- Red – 14, 13", "- Green – 10", "- Black – n/a", "- Bird – Yes!"],
        ["Hand 3:", "1. Red 14 13", "2. Green 10", "3. No black", "4. Rook"],
        ["Red (2): 14 13", "Green (1): 10", "Black (0): 0", "Rook: 1"],
        ["R: 14 13", "Y: nothing", "G: 10", "Rook? Y"],
        ["Red: R14 R13", "Green: 10G", "Rook ✓"],
    ],
    ids=lambda lines: lines[0],
)
def test_a_note_of_rook(lines, line_break):
    assert rook.read_cards(line_break.join(lines)) == ["R14", "R13", "G10", "Rook"]


@LINE_BREAKS
@pytest.mark.parametrize("last", ["Rook - no", "Rook: none", "Bird: -", "Rook: 0", "Rook: n", "No Rook", "Rook ✗"])
@pytest.mark.parametrize("first", ["Red - 14, 13", "R14 R13"])
def test_a_hand_without_the_rook(first, last, line_break):
    assert rook.read_cards(line_break.join([first, last])) == ["R14", "R13"]


@LINE_BREAKS
@pytest.mark.parametrize(
    "lines",
    [
        ["Spades A K 5", "Hearts: -", "Clubs 10"],
        ["♠ AK5", "♥ void", "♦ —", "♣ T"],
        ["My hand:", "* Spades: A, K, 5", "* Hearts: none", "* Clubs: 10"],
        ["Here's my hand", "♠ Spades - ace, king, five", "Void in hearts", "Clubs ♣ - ten"],
        ["S: AK5", "H: -", "D: void", "C: 10"],
        ["1) Spades (3) = AS KS 5S", "2) Clubs (1) = 10C"],
    ],
    ids=lambda lines: lines[0],
)
def test_a_note_of_oh_hell(lines, line_break):
    assert oh_hell.read_cards(line_break.join(lines)) == ["AS", "KS", "5S", "TC"]


def test_a_suit_alone_on_its_line_is_empty_or_heads_the_lines_below():
    assert rook.read_cards("Red\n14\n13\nYellow\nGreen\n10\nBlack") == ["R14", "R13", "G10"]


def test_a_title_may_stand_before_a_plain_row():
    assert oh_hell.read_cards("My cards: AS 5H") == ["AS", "5H"]


@pytest.mark.parametrize("bullet", ["- ", "-"])
def test_on_the_command_line_a_dash_for_a_bullet_is_no_flag(bullet):
    note = f"{bullet}Spades: A K\n{bullet}Hearts: 5"
    advice = data("bid", "oh-hell", note, "--trump", "S", "--table", "heuristic", "--deals", 50)
    assert advice["hand"] == ["AS", "KS", "5H"]


def test_a_suit_after_its_ranks_is_no_heading():
    assert rook.read_cards("Red 14\n13 green 10") == ["R14", "G13", "G10"]
    assert oh_hell.read_cards("♠A K♥ 5H") == ["AS", "KH", "5H"]


@pytest.mark.parametrize(
    ("game", "text", "cause"),
    [
        (rook, "Red: 14\nGren: 10", "Did you mean 'green'.*give each colour a line"),
        (rook, "Tuesday\nRed: 14", "'tuesday'.*give each colour a line"),
        (rook, "Red: 14\nTrump: red", "'trump'"),
        (rook, "Red: 14\nRook: maybe", 'Write "Rook: yes" or "Rook: no"'),
        (rook, "Red - 14\nRook -", "whether the hand has the Rook"),
        (rook, "Rook:\nRed: 14", "whether the hand has the Rook"),
        (rook, "Red: 14\n[ ] Rook", "whether the hand has the Rook"),
        (rook, "Red - 14 Green - no Rook", "whether the hand has the Rook"),
        (rook, "Red 14 Rook no green", "whether the hand has the Rook"),
        (rook, "Red - 14 Green - no black", '"no" goes with green or with black'),
        (rook, "Red 14 13YellowGreen 10Black 5", "whether 'yellow' is empty"),
        (rook, "Red (3): 14 13", "counts 3 under red, but lists 2 cards"),
        (rook, "Red: none 14", "give each colour a line"),
        (rook, "1. Red: 14\n3. Green: 10", "Number the lines from 1"),
        (rook, "red 14 green 5 red 0", "red both with cards and without"),
        (rook, "Hand 3 Red 14", "'hand'"),
        (oh_hell, "Hearts: none\nClbs: 5", "Did you mean 'clubs'.*give each suit a line"),
        (oh_hell, "Spades: A\nHearts: yes", "give each suit a line"),
    ],
)
def test_what_could_be_misread_is_refused_with_the_form_to_use(game, text, cause):
    with pytest.raises(InputError, match=cause):
        game.read_cards(text)
