"""Answers that a player would give, and reasons whose numbers are true."""

import re
from itertools import permutations
from math import comb

import pytest
from command import run

from tricklab import analysis, reports, sims
from tricklab.sims.oh_hell.cards import DECK, RANKS


def shares(sentence):
    return [int(each) / 100 for each in re.findall(r"(\d+)%", sentence)]


def winner(trick, trump="S"):
    return max(trick, key=lambda card: (card[1] == trump, card[1] == trick[0][1], RANKS.index(card[0])))


def test_a_bids_reasons_agree_with_the_closed_form():
    advice = analysis.advise_bid(sims.OhHell(players=3), "QH", turn_up="5S", table="random", deals=40_000)
    wins = comb(36, 2) / comb(50, 2)
    assert advice.best == 1
    assert [shares(each) for each in advice.reasons] == [
        pytest.approx([chance], abs=0.012) for chance in (wins, 1 - wins)
    ]


def test_who_is_set_agrees_with_enumeration():
    """After KH the last trick is led with 2H. A random player with a second club or heart might have played that."""
    plays = ["AC", "3C", "4C", "5C", "9H", "3H", "4H"]
    unseen = [card for card in DECK if card not in (*plays, "KH", "2H", "5S")]
    is_set = every = 0
    for last in permutations(unseen, 3):
        weight = 0.5 ** sum(card[1] in "CH" for card in last[1:])
        every += weight
        is_set += weight * (winner(["2H", *last]) == last[0])
    given = {"turn_up": "5S", "bids": [1, 0, 0, 3], "plays": plays, "table": "random", "deals": 20_000}
    advice = analysis.advise_play(sims.OhHell(), "KH 2H", **given)
    (reason,) = (each for each in advice.reasons if " sets " in each)
    assert advice.best == "2H"
    assert shares(reason) == pytest.approx([is_set / every], abs=0.012)


def test_what_a_bid_says_of_trumps_agrees_with_enumeration():
    """With two cards, `heuristic` bids 2 only on some hands, and those can all be listed."""
    rules, hand = sims.OhHell(players=2, hook=False), ["7H", "8H"]
    position = {"game": "oh-hell", "rules": {"hook": False}, "players": 2, "turn_up": "5S"}
    unseen = [card for card in DECK if card not in (*hand, "5S") and (card[1] == "S" or card[0] in "AKQJT")]
    holdings = {frozenset(pair) for pair in permutations(unseen, 2)}
    bidding = [each for each in holdings if analysis.choose_move(position | {"hand": list(each)}).action == 2]
    trumps = sum(card[1] == "S" for each in bidding for card in each) / len(bidding)
    reason = analysis.advise_bid(rules, hand, turn_up="5S", bids=[2], table="heuristic", deals=4000).reasons[1]
    assert [float(each) for each in re.findall(r"\d\.\d", reason)] == pytest.approx([trumps, 2 * 12 / 49], abs=0.2)


@pytest.mark.parametrize(
    ("hand", "plays", "best"),
    [
        ("KH 2H", "AC 3C 4C 5C 9H 3H 4H", "2H"),
        ("AD 6D", "KH 3H 4H 5H JD 3D 4D", "6D"),
        ("QC 8C", "AD 2D 4D 7D TC 2C 3C", "8C"),
    ],
)
def test_with_nothing_to_gain_play_the_card_that_sets_the_leader(hand, plays, best):
    advice = analysis.advise_play(sims.OhHell(), hand, turn_up="5S", bids=[1, 0, 0, 3], plays=plays, deals=600)
    assert (advice.best, advice.too_close) == (best, [])
    assert f"Your own score is the same either way, and {best} sets the leader" in advice.reasons[1]


@pytest.mark.parametrize("seed", range(3))
def test_wanting_no_more_tricks_throw_the_higher_of_two_cards_that_do_alike(seed):
    given = {"turn_up": "4S", "bids": [0, 0, 1, 1, 0], "plays": "6C 4H KS 4C 5S 8D KH 5D 8H", "deals": 500}
    assert analysis.advise_play(sims.OhHell(players=5), "7D 3D", **given, seed=seed).best == "7D"


def test_the_card_that_hurts_may_be_the_high_one():
    """The leader needs this trick, and you have no more to lose."""
    given = {"turn_up": "5S", "bids": [3, 0, 0, 3], "plays": "AC 3C 4C 5C 9H 3H 4H", "deals": 600}
    assert analysis.advise_play(sims.OhHell(), "KH 2H", **given).best == "KH"


@pytest.mark.parametrize(("hand", "turn_up"), [("KD 5D", "9D"), ("KC 4C", "8C"), ("KH 6H", "TH")])
def test_needing_both_tricks_among_people_lead_the_high_trump(hand, turn_up):
    advice = analysis.advise_play(sims.OhHell(), hand, turn_up=turn_up, bids=[2, 0, 1, 0], deals=1500)
    assert advice.best == hand[:2]


@pytest.mark.parametrize(
    ("hand", "scores", "best"),
    [("6S 2D", "110,60,60,105", "6S"), ("7S 3C", "140,60,60,105", "7S"), ("2S 8D", "60,190,60,0", "2S")],
)
def test_a_game_that_is_lost_is_played_for_points(hand, scores, best):
    position = "--turn-up", "5S", "--bids", "0,1,1,1", "--plays", "9H 3H 4H", "--scores", scores, "--hands-left", 0
    first, second, *rest = run("play", "oh-hell", hand, *position, "--deals", 3000).out.splitlines()
    assert first == f"Play {best}."
    assert "the game cannot be won" in second
    assert not any("Game won" in line for line in rest)


def test_a_certainty_has_no_error_bar(capsys):
    for deals, is_certain in ((1000, True), (20, False)):
        reports.show(analysis.advise_bid(sims.OhHell(), "AS KS", turn_up="5S", deals=deals))
        first = capsys.readouterr().out.splitlines()[0]
        assert (first == "Bid 2: it is always made, for 12 points.") == is_certain


@pytest.mark.parametrize("seed", range(4))
def test_between_bids_that_are_worth_the_same_the_lower_is_advised(seed):
    """Under this scoring, every bid scores the tricks taken."""
    rules = sims.OhHell(scoring={"made": "t", "made_zero": "t", "took_more": "t", "took_fewer": "t"})
    advice = analysis.advise_bid(rules, "QS 9H 4D", turn_up="5S", table="random", deals=300, seed=seed)
    assert advice.best == 0
