"""The first few of the inputs that `make fuzz` tries, and a case of each kind of slip that could be misread."""

from collections import Counter

import pytest
from fuzz.trials import PARSERS, attempt

from tricklab import sims
from tricklab.sims.inputs import typed
from tricklab.sims.oh_hell import cards, formula
from tricklab.sims.records.reading import parse_record
from tricklab.sims.rook.cards import read_cards


@pytest.mark.parametrize("name", PARSERS)
def test_generated_input_is_read_rightly_or_refused(name):
    outcomes = Counter(attempt(name, number) for number in range(400))
    assert min(outcomes["read"], outcomes["refused"]) > 10


@pytest.mark.parametrize(
    ("read", "cause"),
    [
        (lambda: typed.count("10⁶", "the count"), "must be a count"),
        (lambda: read_cards("R1²"), "Cannot read"),
        (lambda: sims.player("rook", "bold:push=1_0"), "must be a number"),
        (lambda: formula.parse("0b10"), "not arithmetic"),
        (lambda: formula.parse("1/2b"), "ambiguous"),
        (lambda: formula.parse("2^2b"), "ambiguous"),
        (lambda: parse_record("scorng: basic\ngame: oh-hell"), "Line 1.*`scoring: basic`"),
        (lambda: parse_record("game: oh-hell\nscore: basic"), "Line 2.*`scoring: basic`"),
        (lambda: parse_record("hook: off\ngame: oh-hell"), "Line 1.*`set: hook=off`"),
        (lambda: parse_record("Made zero: 5\ngame: oh-hell"), "Line 1.*`set: scoring.made_zero=5`"),
        (lambda: parse_record("sat: hook=off\ngame: oh-hell"), "Line 1.*`set:`"),
    ],
)
def test_what_could_be_misread_is_refused(read, cause):
    with pytest.raises(sims.InputError, match=cause):
        read()


def test_a_refusal_does_not_repeat_a_long_text():
    with pytest.raises(sims.InputError, match=r": 5{13} has no suit") as refused:
        cards.read_cards("5" * 900)
    assert len(str(refused.value)) < 200


@pytest.mark.parametrize(
    ("text", "value"), [("2⁴", 16), ("b¹⁰", 1024), ("b²b", 8), ("(1/2)b", 1), ("0b", 0), ("5max(b, 1)", 10)]
)
def test_powers_and_products(text, value):
    assert formula.parse(text)({"b": 2}) == value
