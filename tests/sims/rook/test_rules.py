from itertools import combinations
from math import comb

import pytest

from tricklab.sims import InputError, Rook
from tricklab.sims.rook.endings import is_won
from tricklab.sims.rook.rules import points_of, ranks


@pytest.mark.parametrize(
    ("preset", "cards", "hand", "nest", "points", "minimum", "target"),
    [
        ("kentucky", 41, 9, 5, 120, 100, 300),
        ("tournament", 41, 9, 5, 120, 70, 300),
        ("no-rook", 40, 9, 4, 100, 65, 300),
        ("one-high", 45, 10, 5, 180, 100, 500),
        ("one-high-200", 45, 10, 5, 200, 100, 500),
        ("rook-low", 45, 10, 5, 180, 100, 500),
        ("rook-ten-and-a-half", 45, 10, 5, 180, 100, 500),
        ("full-deck-180", 57, 13, 5, 180, 100, 500),
        ("thirteens", 40, 9, 4, 120, 65, 500),
    ],
)
def test_the_presets(preset, cards, hand, nest, points, minimum, target):
    rules = Rook(preset)
    assert (len(rules.deck), rules.hand_size, rules.nest_size, rules.target) == (cards, hand, nest, target)
    assert (rules.points_in_play, rules.bids) == (points, range(minimum, points + 1, 5))
    assert (rules.all_pass == "throw-in") == (preset in ("kentucky", "tournament"))


def test_kentucky_is_the_default():
    assert Rook() == Rook("Kentucky")


@pytest.mark.parametrize(
    ("preset", "order"),
    [
        ("one-high", "5 6 7 8 9 10 11 12 13 14 1 Rook"),
        ("rook-low", "Rook 5 6 7 8 9 10 11 12 13 14 1"),
        ("rook-ten-and-a-half", "5 6 7 8 9 10 Rook 11 12 13 14 1"),
        ("full-deck-180", "Rook 1 2 3 4 5 6 7 8 9 10 11 12 13 14"),
    ],
)
def test_the_order_of_the_trumps(preset, order):
    assert ranks(Rook(preset)) == order.split()


def test_the_closed_forms_of_41_cards():
    rules = Rook()
    blank = sum(points_of(rules, [card]) == 0 for card in rules.deck)
    assert points_of(rules, rules.deck) * 9 / 41 == pytest.approx(26.341, abs=5e-4)
    assert comb(blank, 9) / comb(41, 9) == pytest.approx(0.0197146, abs=5e-8)
    assert len(list(combinations(rules.deck[: rules.hand_size + rules.nest_size], rules.nest_size))) == 2002


@pytest.mark.parametrize(
    ("preset", "totals", "winner"),
    [
        ("tournament", (310, 305), 0),
        ("tournament", (305, 305), None),
        ("tournament", (295, -900), None),
        ("tournament", (0, 300), 1),
        ("thirteens", (-255, 0), 1),
        ("thirteens", (-250, 0), None),
        ("thirteens", (-260, -300), 0),
        ("thirteens", (-300, -300), None),
    ],
)
def test_the_end_of_the_game(preset, totals, winner):
    assert [bool(is_won(Rook(preset), *order)) for order in (totals, totals[::-1])] == [winner == 0, winner == 1]


@pytest.mark.parametrize("numbers", ["1,5-14", "5 to 14, 1", [1, "5-14"], [1, *range(5, 15)]])
@pytest.mark.parametrize("counters", ["1:15, 5:5, Rook=20", {1: 15, "5": "5", "ROOK": 20, 9: 0}])
def test_house_rules_as_people_write_them(numbers, counters):
    rules = Rook(numbers=numbers, counters=counters, floor=None, last_trick_bonus="off").replace(**{"counters.13": 10})
    assert (len(rules.deck), rules.points_in_play) == (45, 140)
    assert Rook.from_dict(rules.to_dict()) == rules


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"nest": 4}, "do not deal evenly. Set nest to 1, 5 or 9"),
        ({"numbers": [14]}, "too small"),
        ({"numbers": "5-15"}, "from 1 to 14"),
        ({"numbers": "5-14,5"}, "twice"),
        ({"counters": {}}, "No points"),
        ({"counters": {"15": 5}}, "Unknown counter"),
        ({"counters": "5:-5"}, "from 0 to 100"),
        ({"minimum_bid": 125}, "above the maximum of 120"),
        ({"bid_step": 1, "maximum_bid": 1000}, "limit is 200"),
        ({"rook": "lowst"}, "Did you mean 'lowest'"),
        ({"floor": 100}, "up to 0"),
    ],
)
def test_bad_rules_name_their_cause(settings, cause):
    with pytest.raises(InputError, match=cause):
        Rook(**settings)
