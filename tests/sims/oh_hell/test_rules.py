import pytest

from tricklab.sims import InputError, OhHell, OhHellHand
from tricklab.sims.oh_hell.scoring import SCHEMES

SUITS = ["spades", "diamonds", "clubs", "hearts"]


def sizes(rules):
    return [round_.cards for round_ in rules.rounds]


@pytest.mark.parametrize(("players", "first"), [(2, 10), (3, 10), (4, 10), (5, 10), (6, 8), (7, 7), (8, 6)])
def test_the_standard_schedule(players, first):
    assert sizes(OhHell(players=players)) == [*range(first, 0, -1), *range(2, first + 1)]


@pytest.mark.parametrize(
    ("rules", "expected"),
    [
        (OhHell(schedule="up-down", largest_hand=3), [1, 2, 3, 2, 1]),
        (OhHell(schedule="down", largest_hand=3), [3, 2, 1]),
        (OhHell(schedule="up", players=3, largest_hand="most"), list(range(1, 18))),
        (OhHell(schedule="26, 1, 26", players=2), [26, 1, 26]),
        (OhHell("swedish-plump", players=3), [*range(10, 1, -1), 1, 1, 1, *range(2, 11)]),
        (OhHell("nomination-whist", players=7), [7, 6, 5, 4, 3, 2, 1]),
        (OhHell("kachuful"), [*range(1, 9), *range(7, 0, -1)]),
        (OhHell("kachuful", players=8), [*range(1, 7), *range(5, 0, -1)]),
        (OhHell("boerenbridge", players=5), [*range(1, 11), *range(10, 0, -1)]),
    ],
)
def test_other_schedules(rules, expected):
    assert sizes(rules) == expected


@pytest.mark.parametrize(
    ("rules", "expected"),
    [
        (OhHell("plump"), ["turn-up"] * 19),
        (OhHell("no-trump"), ["none"] * 19),
        (OhHell("nomination-whist"), ["hearts", "diamonds", "clubs", "spades", "none"] * 2),
        (OhHell("kachuful"), (SUITS * 4)[:15]),
        (OhHell("boerenbridge", players=5), ["turn-up"] * 9 + ["none"] * 2 + ["turn-up"] * 9),
        (OhHell(schedule=[13, 12]), ["none", "turn-up"]),
        (OhHell(schedule=[3, 2, 1], trumps="H, turn-up, NT"), ["hearts", "turn-up", "none"]),
    ],
)
def test_trumps_through_a_game(rules, expected):
    assert [round_.trumps for round_ in rules.rounds] == expected


# With 5 cards of a schedule that reaches 10: made 3, made zero, bid 1 and took 4, bid 4 and took 2.
SCORES = {
    "exact": (13, 10, 0, 0),
    "basic": (13, 10, 4, 2),
    "penalty": (25, 10, -40, -25),
    "five-a-trick": (25, 10, 0, 0),
    "variable-bonus": (9, 6, 4, 2),
    "plump": (13, 5, 0, 0),
    "reduced-zero": (13, 5, 0, 0),
    "adjusted-zero": (13, 10, 4, 2),
    "progressive": (19, 10, 4, 2),
    "squares": (19, 10, -9, -4),
    "minus-difference": (13, 10, -3, -2),
    "doubles": (16, 10, -6, -4),
    "triples": (19, 10, -9, -6),
    "set-penalty": (13, 10, 4, -10),
    "ten-times": (30, 5, 0, 0),
    "binary": (10, 10, 0, 0),
    "trick": (3, 0.5, -3, -2),
    "romanian": (8, 5, -3, -2),
    "pocha": (25, 10, -15, -10),
    "negative": (0, 0, 6, 3),
}


@pytest.mark.parametrize("name", SCHEMES)
def test_every_scoring_scheme(name):
    rules = OhHell(scoring=name)
    table = rules.scores(5)
    assert (table[3][3], table[0][0], table[1][4], table[4][2]) == SCORES[name]
    assert rules.scoring.lowest_wins == (name == "negative")


def test_scores_that_depend_on_the_hand_size():
    assert [OhHell(scoring="plump").scores(10)[bid][bid] for bid in (9, 10)] == [19, 110]
    assert OhHell(scoring="adjusted-zero").scores(8)[0][0] == 13
    assert [OhHell("kachuful", scoring="variable-bonus").scores(h)[0][0] for h in (1, 2, 8)] == [8, 7, 1]


def with_formula(text):
    return OhHell(scoring={"made": text, "took_more": 0, "took_fewer": 0})


@pytest.mark.parametrize(
    ("text", "points"),
    [
        ("10 + b²", 19),
        ("2b(h - n)", 6),
        ("b / 7", 0.429),
        ("max(b, H) % 4", 2),
        ("5 if 1 < b <= 3 else 0", 5),
        (2.5, 2.5),
    ],
)
def test_a_familys_formula(text, points):
    assert with_formula(text).scores(5)[3][3] == points


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("__import__('os').getcwd()", "not arithmetic"),
        ("b.real", "not arithmetic"),
        ("x + 1", "'x' is not a known number"),
        ("10 +", "not arithmetic"),
        ("9^9^9", "power"),
        ("((9^60)^60)^60", "too large"),
        ("1e999", "too large"),
        ("10^7", "limit"),
        ("1 / (b - 1)", "divides by zero when b=1"),
        ("1+" * 200 + "1", "too long"),
        ("-" * 100 + "1", "nested"),
    ],
)
def test_a_formula_that_is_not_modest_arithmetic_is_refused(text, cause):
    with pytest.raises(InputError, match=cause):
        with_formula(text)


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"preset": "kachufull"}, "Did you mean 'kachuful'"),
        ({"hok": False}, "Did you mean 'hook'"),
        ({"scoring": "penality"}, "Did you mean 'penalty'"),
        ({"first_lead": "deeler"}, "Did you mean 'dealer'"),
        ({"players": 9}, "2 to 8"),
        ({"players": True}, "2 to 8"),
        ({"schedule": [14]}, "at most 13"),
        ({"schedule": []}, "schedule cannot be"),
        ({"scoring": {"made": 1}}, "took_more"),
    ],
)
def test_bad_rules_name_their_cause(settings, cause):
    with pytest.raises(InputError, match=cause):
        OhHell(**settings)


def test_a_single_hand_says_which_setting_only_a_schedule_gives():
    with pytest.raises(InputError, match="needs the trumps setting"):
        OhHellHand.deal(OhHell("kachuful"), 5)
    with pytest.raises(InputError, match="largest_hand or schedule"):
        OhHellHand.deal(OhHell(scoring="variable-bonus"), 12)


def test_rules_say_how_they_differ_from_their_preset():
    assert str(OhHell("kachuful")) == "kachuful"
    assert str(OhHell("kachuful", hook="OFF", players=5)) == "kachuful with players=5; hook=off"


@pytest.mark.parametrize(
    ("scheme", "changes", "zero", "is_said"),
    [
        ("exact", {"made": "7 + 2b"}, 7, False),
        ("basic", {"made": "7 + 2t"}, 7, False),
        ("variable-bonus", {"made": "b + 3"}, 3, False),
        ("exact", {"made_zero": "10", "made": "7 + 2b"}, 10, False),
        ("exact", {"made": "7 + 2b", "made_zero": "4"}, 4, False),
        ("reduced-zero", {"made": "7 + 2b"}, 5, True),
        ("adjusted-zero", {"made": "7 + 2b"}, 10, True),
    ],
)
def test_a_made_zero_follows_a_new_formula_or_says_that_it_does_not(scheme, changes, zero, is_said, caplog):
    rules = OhHell(scoring=scheme).replace(**{f"scoring.{part}": text for part, text in changes.items()})
    assert (rules.scores(5)[0][0], "made zero still scores" in caplog.text) == (zero, is_said)
