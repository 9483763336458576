"""The `heuristic` player does what a club player would."""

import numpy as np
import pytest

from tricklab import analysis, sims
from tricklab.sims.oh_hell.players import ROSTER
from tricklab.sims.oh_hell.scoring import SCHEMES

BIDS_ITS_COUNT = "heuristic:ducking=0,streaks=0,optimism=0,no_trump_optimism=0"
SOUND = ["heuristic", "timid", "bold", "zero-hunter"]


def move(hand, bids, plays="", player="heuristic", turn_up="5S", **rules):
    position = {"game": "oh-hell", "rules": rules, "hand": hand, "bids": bids, "plays": plays, "turn_up": turn_up}
    return analysis.choose_move(position, player).action


def mean_bid(table="heuristic", cards=7, **rules):
    return analysis.simulate(sims.OhHell(**rules), hands=4000, cards=cards, table=table).seats["bid"][0]


@pytest.mark.parametrize("player", [*SOUND, "novice"])
@pytest.mark.parametrize("scoring", SCHEMES)
def test_the_dealer_with_the_top_trump_never_bids_zero(player, scoring):
    assert move("AS 3H 2C", [1, 1, 0], player=player, scoring=scoring) == 2
    assert move("KS 3H 2C", [0, 2, 0], player=player, scoring=scoring, turn_up="AS") == 2


@pytest.mark.parametrize("player", SOUND)
@pytest.mark.parametrize("others", [[0, 1], [1, 1, 0], [0, 0, 0, 2], [3, 0, 1, 0, 0, 1]])
def test_needing_every_trick_it_leads_a_high_trump(player, others):
    assert move("KS QS 4S", [3, *others], player=player, players=len(others) + 1) in ("KS", "QS")


@pytest.mark.parametrize("player", SOUND)
@pytest.mark.parametrize("loser", ["2C", "9D", "AD"])
@pytest.mark.parametrize(("bids", "plays"), [([0, 1, 0, 0], "9H"), ([1, 0, 1, 1], "9H KH"), ([2, 0, 0, 1], "9H 2H 3H")])
def test_with_the_top_trump_for_its_one_trick_it_discards_the_loser(player, loser, bids, plays):
    assert move(f"AS {loser}", bids, plays, player) == loser


@pytest.mark.parametrize(
    ("hand", "bids", "plays", "card"),
    [
        ("KH 9H 3H", [1, 0, 1, 0], "TH", "9H"),  # ducks with the highest card that loses
        ("KH QH 3C", [1, 0, 0, 0], "TH 2H 4H", "KH"),  # must win, so spends its highest
        ("AD 4D 3C", [1, 0, 1, 0], "TH", "AD"),  # throws a danger away
        ("9S 2S 3C", [0, 1, 1, 2], "TH 2H 4H", "2S"),  # ruffs as cheaply as it can
        ("KS 2S", [1, 1, 0, 1], "9H 2H 4H", "KS"),  # but spends the high one on the last trick that it needs
        ("AS 2S", [1, 1, 1, 0], "9H", "AS"),
        ("AH 9H 2C", [0, 2, 1, 1], "8H", "AH"),  # plays high in front of others who want the trick
        ("KH 8D 2C", [0, 1, 1, 0], "", "2C"),  # leads to lose
        ("AH 8D 2C", [1, 1, 1, 1], "", "AH"),  # cashes a winner
    ],
)
def test_it_wins_or_ducks_as_its_bid_requires(hand, bids, plays, card):
    assert move(hand, bids, plays) == card


def test_it_remembers_the_cards_that_are_gone():
    position = "9H TD 2C", [3, 1, 1, 1], "AH KH QH JH TH 2H 3H 4H"
    assert move(*position, trumps="none", turn_up=None, hook=False) == "9H"
    assert move(*position, "heuristic:memory=0", trumps="none", turn_up=None, hook=False) == "TD"


def test_its_bid_heeds_the_seat_the_table_and_the_earlier_bids():
    assert (move("AH", [], players=3), move("AH", [0], players=3), move("AH", [], players=7)) == (1, 0, 0)
    hand = "JS 8S AH 9H KD 4D 7C"
    assert move(hand, [0, 0]) > move(hand, [4, 3])


@pytest.mark.parametrize(
    ("hand", "bids", "preset", "bid"),
    [
        ("AS AH AD AC", [], "no-trump", 4),
        ("AH KH QH JH TH", [], "no-trump", 5),
        ("KH 8H", [], "no-trump", 2),
        ("7S 3S 4H 2D", [2], "no-trump", 0),
        ("AH AD", [1], "swedish-plump", 2),  # the higher bid takes the lead
    ],
)
def test_without_trumps_the_lead_decides(hand, bids, preset, bid):
    assert move(hand, bids, turn_up=None, preset=preset) == bid


def test_one_card_on_lead_is_bid_as_the_closed_form_says():
    assert [move(card, []) for card in ("3S", "2S")] == [1, 0]  # they win 50.4% and 46.6% of the time
    assert [move(card, [], players=3) for card in ("JH", "TH")] == [1, 0]


def test_its_bids_follow_the_score_table():
    assert mean_bid(scoring="ten-times") > mean_bid(scoring="exact") > mean_bid(scoring="set-penalty")


def test_the_styles_bid_as_their_names_say():
    assert mean_bid("timid") + 0.3 < mean_bid() < mean_bid("bold") - 0.3
    shares = [
        analysis.simulate(sims.OhHell(), hands=4000, table=name).bids["share"][0]
        for name in ("heuristic", "zero-hunter")
    ]
    assert shares[1] > 1.5 * shares[0]


@pytest.mark.parametrize(("players", "cards"), [(2, 26), (3, 17), (4, 10), (5, 5), (8, 6)])
@pytest.mark.parametrize("trumps", ["turn-up", "none"])
def test_the_counts_add_up_to_about_the_tricks_at_any_table(players, cards, trumps):
    rules = sims.OhHell(players=players, trumps=trumps, hook=False)
    bids = analysis.simulate(rules, hands=4000, cards=cards, table=BIDS_ITS_COUNT).seats["bid"]
    assert bids.sum() == pytest.approx(cards, rel=0.25)


def test_without_trumps_it_gains_by_bidding_below_its_count():
    people = analysis.simulate(sims.OhHell("no-trump"), games=3000, table=["heuristic", BIDS_ITS_COUNT] * 2).people
    assert people["total_low"][0] > people["total_high"][1]


def test_it_is_within_reach_of_the_first_strong():
    assert analysis.arena(sims.OhHell(), "heuristic", "strong-1", hands=20_000, cards=10, seed=7).edge.high > -1.6


@pytest.mark.parametrize(
    "other", sorted(set(ROSTER.styles) - {"heuristic", "strong", "strong-1", "expert"} | {"heuristic-1"})
)
def test_it_beats_every_other_style(other):
    assert analysis.arena(sims.OhHell(), "heuristic", other, games=1500, seed=7).edge.low > 0


@pytest.mark.parametrize("parameter", ROSTER.parameters["heuristic"], ids=lambda each: each.name)
def test_every_parameter_changes_the_play(parameter):
    rules = sims.OhHell(schedule=[2, 9, 9], trumps=["turn-up", "turn-up", "none"])
    ends = [sims.player("oh-hell", **{parameter.name: end}) for end in (parameter.low, parameter.high)]
    low, high = (analysis.simulate(rules, games=300, table=player).seats["score"] for player in ends)
    assert not np.array_equal(low, high)


def test_the_size_and_sign_of_the_points_change_no_decision():
    def made(factor):
        scoring = {"made": f"{factor}(10 + 5t)", "took_more": f"{factor}(5 - 15d)", "took_fewer": f"{factor}(5 - 15d)"}
        rules = sims.OhHell(scoring=scoring | {"lowest_wins": factor < 0})
        return analysis.simulate(rules, games=500).people[["made", "wins"]]

    assert made(1).equals(made(10))
    assert made(1).equals(made(-3))
