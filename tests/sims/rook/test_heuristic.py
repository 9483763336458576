"""The `heuristic` player does what a sound partner would."""

import pytest

from tricklab import analysis, sims
from tricklab.sims.rook.players import ROSTER

WON = [70, "pass", "pass", "pass"]
FAIR = "R13 12 9 7 Y11 6 G8 7 B9"


def move(hand, auction=WON, plays=None, player="heuristic", rules="tournament", **more):
    position = {"game": "rook", "rules": rules, "hand": hand, "auction": auction, "plays": plays} | more
    return analysis.choose_move(position | {"trump": None if plays is None else "red"}, player).action


def limit(hand, partner=None, rules="tournament", **more):
    """The highest bid that it makes as dealer, to the nearest point, over an opponent."""
    rules = {"preset": rules, "bid_step": 1, "minimum_bid": 1}
    most = sims.Rook.from_dict(rules).bids[-1]
    opening = [1, partner] if partner else ["pass", "pass"]
    return max(
        bid for bid in range(4, most + 1) if bid == 4 or move(hand, [*opening, bid - 1], rules=rules, **more) == bid
    )


@pytest.mark.parametrize(
    "better",
    [
        "R13 12 9 7 6 Y11 6 G8 B9",  # a fifth trump
        "R13 12 14 7 Y11 6 G8 7 B9",  # a higher one
        "R13 12 9 Rook Y11 6 G8 7 B9",
        "R13 12 9 7 Y14 6 G14 7 B14",  # side winners
        "R13 12 9 7 Y11 6 G8 7 6",  # a void
    ],
)
def test_a_better_hand_has_a_higher_limit(better):
    assert limit(better) > limit(FAIR)


def test_it_heeds_its_partner_the_nest_and_the_score():
    usual = limit(FAIR)
    assert limit(FAIR, partner=2) > usual
    assert limit(FAIR, scores=[290, 0]) > usual > limit(FAIR, scores=[0, 290], player="heuristic:nearly_home=5")
    assert limit(FAIR, player="heuristic:nest_help=0") < usual


def test_it_leaves_the_bid_with_its_partner():
    rules = {"preset": "tournament", "bid_step": 1}
    assert move(FAIR, [87, "pass"], rules=rules) == "pass"
    assert move(FAIR, ["pass", 87], rules=rules) == 88


def test_near_a_target_that_only_a_bid_can_reach_it_stretches():
    def limit_at(ours):
        rules = {"preset": "tournament", "going_out": "bidders", "bid_step": 1}
        bids = range(72, 120)
        return max(bid for bid in bids if move(FAIR, ["pass", "pass", bid - 1], rules=rules, scores=[0, ours]) == bid)

    assert limit_at(230) > limit_at(100) == limit_at(0)


def test_it_passes_a_worthless_hand_at_any_price():
    assert move("R6 7 Y6 8 G7 9 B6 8 9", []) == "pass"


def test_it_names_its_long_colour_keeps_its_winners_and_makes_voids():
    exchange = move("G13 12 11 9 7 6 R14 13 6 Y10 8 B7 5 Rook")
    assert exchange == {"discards": ["R6", "Y10", "Y8", "B7", "B5"], "trump": "green"}


def test_it_prefers_whole_voids_to_trimming_a_colour_with_a_winner():
    assert move("R14 13 12 10 7 Y14 8 6 G10 7 5 B10 9 Rook")["discards"] == ["G10", "G7", "G5", "B10", "B9"]


def test_it_adapts_to_the_deck():
    hand = "R1 14 13 12 9 8 7 Y1 9 8 G9 8 B9 8 7"
    assert "Y1" not in move(hand, [100, *WON[1:]], rules="one-high")["discards"]
    assert "Y1" in move(hand, [100, *WON[1:]], rules={"preset": "one-high", "ones": "low"})["discards"]


@pytest.mark.parametrize(
    ("hand", "plays", "card"),
    [
        ("Rook R14 12 9 7 Y14 G6 7 8", "", ("Rook", "R14")),  # the bidder draws trumps
        ("R10 7 Y6 7 8 G6 7 8 9", "Rook R6", ("R10",)),  # feeds a counter to a partner who has the trick
        ("Y10 5 6 7 8 G6 7 8 9", "Rook R6", ("Y10",)),
        ("G10 5 6 Y7 8 B6 7 8 9", "G14 G7 G8", ("G6",)),  # starves the opponents
        ("R10 7 Y6 7 8 G6 7 8 9", "Rook", ("R7",)),
        ("G10 12 6 Y7 8 B6 7 8 9", "G7 G8 G9", ("G10",)),  # banks a counter when playing last
        ("R6 Y7 8 9 11 B6 7 8 9", "G14 G7 G10", ("R6",)),  # ruffs a rich trick
        ("Rook G6 Y7 8 9 B6 7 8 9", "G14 G7 G10", ("Rook",)),
        ("Rook G6 Y7 8 9 B6 7 8 9", "G13 G7 G8", ("G6",)),  # but keeps the Rook off an empty one
    ],
)
def test_its_card_play(hand, plays, card):
    assert move(hand, plays=plays) in card


def test_it_saves_its_last_trump_for_the_last_trick_when_that_pays():
    rules = {"preset": "tournament", "numbers": "12-14", "minimum_bid": 20}
    position = "Rook Y12", [20, *WON[1:]], ""
    assert move(*position, rules=rules) == "Y12"
    assert move(*position, rules=rules | {"nest_to": "bidder"}) == "Rook"


@pytest.mark.parametrize(("preset", "share"), [("kentucky", 0.95), ("tournament", 0.92)])
def test_it_wins_nearly_every_game_against_its_own_bids_with_random_cards(preset, share):
    """Low contracts are often made by random cards too."""
    result = analysis.simulate(sims.Rook(preset), games=40_000, table=["heuristic", "heuristic:slips=1"] * 2, seed=31)
    assert result.people["wins_low"][0] >= share


def test_it_is_set_about_as_often_as_people_are():
    assert 0.38 < analysis.simulate(sims.Rook("full-deck-180"), games=3000, seed=7).set.value < 0.48


def test_it_wins_a_third_of_its_games_against_the_first_strong():
    assert analysis.arena(sims.Rook(), "heuristic", "strong-1", games=2000, seed=7).wins.high > 0.35


@pytest.mark.parametrize(
    "other", sorted(set(ROSTER.styles) - {"heuristic", "strong", "strong-1", "expert"} | {"heuristic-1"})
)
def test_it_beats_every_other_style(other):
    assert analysis.arena(sims.Rook("tournament"), "heuristic", other, games=3000, seed=7).wins.low > 0.5


@pytest.mark.parametrize("parameter", ROSTER.parameters["heuristic"], ids=lambda each: each.name)
def test_every_parameter_changes_the_play(parameter):
    high = 1 if parameter.name == "ruff_length" else parameter.high
    ends = [sims.player("rook", **{parameter.name: end}) for end in (parameter.low, high)]
    special = {"no_top_rook": {"rook": "lowest"}, "long_hands": {"numbers": "1-14"}}
    rules = sims.Rook("tournament", target=200, minimum_bid=90, **special.get(parameter.name, {}))
    low, high = (analysis.simulate(rules, games=500, table=player) for player in ends)
    assert low.took != high.took
