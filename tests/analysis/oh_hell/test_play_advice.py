"""Advice on cards, and advice for winning the game."""

from itertools import permutations, product
from math import comb

import numpy as np
import pytest
from command import data, refusal, run

from tricklab import analysis, sims
from tricklab.analysis.advice.comparison import Comparison, Measure
from tricklab.sims.core.rules import Round
from tricklab.sims.engine.batch import MAKE, WEIGH
from tricklab.sims.engine.draws import keys_of
from tricklab.sims.engine.inference.weighting import LikelyDeals
from tricklab.sims.games import game_of
from tricklab.sims.oh_hell.cards import RANKS
from tricklab.sims.oh_hell.compiled.sampler import OhHellSampler
from tricklab.sims.oh_hell.compiled.terms import mask
from tricklab.sims.oh_hell.compiled.win_chances import CERTAIN_WIN, SAMPLE, WinChances
from tricklab.sims.oh_hell.players import ROSTER
from tricklab.sims.oh_hell.position import read_position
from tricklab.sims.play.seating import set_table


def advise(hand, bids, plays="", rules=None, **options):
    options = {"turn_up": "5S", "deals": 2000} | options
    return analysis.advise_play(rules or sims.OhHell(players=len(bids)), hand, bids=bids, plays=plays, **options)


@pytest.mark.parametrize("others", [[0, 1], [1, 1, 0], [0, 0, 1], [0, 0, 0, 2]])
@pytest.mark.parametrize("scoring", ["exact", "basic"])
def test_needing_every_trick_lead_a_high_trump(others, scoring):
    advice = advise("KS QS 4S", [3, *others], rules=sims.OhHell(players=len(others) + 1, scoring=scoring))
    makes = advice.table.set_index("card")["make"]
    assert makes["KS"] >= makes["4S"]
    assert advice.best != "4S" or makes.max() < 0.01, "only a bid that is lost already may be given up"


@pytest.mark.parametrize("loser", ["2C", "9D"])
@pytest.mark.parametrize(("bids", "plays"), [([0, 1, 0, 0], "9H"), ([1, 0, 1, 1], "9H KH"), ([2, 0, 0, 1], "9H 2H 3H")])
def test_with_the_top_trump_for_the_one_trick_needed_discard_the_loser(loser, bids, plays):
    advice = advise(f"AS {loser}", bids, plays)
    assert (advice.best, advice.table.set_index("card")["make"][loser]) == (loser, 1)


def test_a_lead_is_valued_as_the_closed_form_says():
    """Random players' bids say nothing. The ace takes the first trick, and no unseen trump can then beat the king."""
    assert advise("AS KS", [2, 0, 1], table="random").table["score"].tolist() == [12, 12]
    make = advise("QH", [1, 0, 1], table="random", deals="100k").table["make"][0]
    assert make == pytest.approx(comb(36, 2) / comb(50, 2), abs=0.005)


def test_only_legal_cards_are_valued():
    advice = advise("AH 2H 3S", [1, 1, 1, 0], "9D 2D 3D TD 5H")
    assert (list(advice.table["card"]), advice.seat, advice.trick, advice.taken) == (["AH", "2H"], 0, ["5H"], 0)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (("AH 2H", "--bids", "1,1"), "all 4 bids are needed"),
        (("AH 2H", "--bids", "1,1,0,0"), "hook"),
        (("AH 2H", "--bids", "1,1,1,1", "--plays", "AH"), "both in the hand and among the plays"),
        (("AH 2H", "--bids", "1,1,1,1", "--plays", "3H 3H"), "3H appears twice"),
        (("AH 2H", "--bids", "1,1,1,1", "--plays", "KH 2C 3H 4H 9D"), "seat 1 has AH"),
        (("2D", "--bids", "1,1,1,1", "--plays", "KH 2C 3H 4H 9H 8H"), "seat 1 has 8H"),
        (("AH 2H", "--bids", "1,1,1,1", "--plays", "3H", "4H"), "in quotation marks"),
        (("AH 2H", "--bids", "1,1,1,1", "--plays", "3H", "--seat", 2), "seat 1's turn"),
        (("AH 2H", "--bids", "1,1,1,1", "--scores", "1,2,3,4"), "--hands-left 0"),
        (("AH 2H", "--bids", "1,1,1,1", "--discards", "3H"), "does not apply"),
    ],
)
def test_an_impossible_position_is_refused(arguments, cause):
    assert cause in refusal("play", "oh-hell", *arguments, "--turn-up", "5S")


def test_the_command():
    arguments = "play", "oh-hell", "AS 9D", "--turn-up", "5S", "--bids", "1,0,1,1", "--plays", "9H KH", "--deals", 500
    result = data(*arguments)
    assert (result["best"], result["aim"], [row["card"] for row in result["cards"]]) == ("9D", "points", ["AS", "9D"])
    assert result["cards"][1]["score"]["value"] == 11
    assert "Play 9D." in run(*arguments).out
    assert "Game won" in run(*arguments, "--scores", "0,0,0,0", "--hands-left", 1).out


@pytest.mark.parametrize("sign", [1, -1])
def test_far_behind_in_the_last_hand_only_the_bid_that_can_win_is_advised(sign):
    scoring = {"made": f"{sign}(10 + 20b)", "took_more": "0", "took_fewer": "0", "lowest_wins": sign < 0}
    rules, options = sims.OhHell(players=3, scoring=scoring), {"turn_up": "5S", "deals": 20_000, "table": "heuristic"}
    usual = analysis.advise_bid(rules, "2H 3D", **options)
    desperate = analysis.advise_bid(rules, "2H 3D", scores=[0, 14 * sign, -90 * sign], hands_left=0, **options)
    assert (usual.best, usual.aim, desperate.best, desperate.aim) == (0, "points", 1, "win")
    assert desperate.table["win"][0] == 0 < desperate.table["win"][1] <= desperate.table["make"][1]
    assert usual.table["score"].equals(desperate.table["score"])


def test_in_a_game_that_is_decided_the_points_break_the_tie():
    advice = advise("AS 9D", [1, 0, 1, 1], "9H KH", scores=[0, 0, 500, 0], hands_left=2)
    assert (advice.best, advice.table["win"].tolist()) == ("9D", [1, 1])


def test_the_win_chances_are_those_of_whole_games():
    """Seat 1 of the present hand is the first to bid in the next."""
    rules, people = sims.OhHell(players=3, schedule=[9, 1, 2]), ROSTER.table("bold,heuristic,novice", 3)
    position = game_of(rules).read_position(rules, "AS", trump="S", hands_left=2)
    win_chances, level = WinChances(position, people, 0), np.zeros((3, 1, SAMPLE), np.int64)
    chances = [win_chances.wins(level, seat, np.arange(SAMPLE)).mean() / CERTAIN_WIN for seat in range(3)]
    assert sum(chances) == pytest.approx(1)
    alike = WinChances(position, people[1:2] * 3, 0)
    real = analysis.simulate(rules.replace(schedule=[1, 2]), games="50k").starts["wins"]
    chances = [alike.wins(level, seat, np.arange(SAMPLE)).mean() / CERTAIN_WIN for seat in (1, 2, 0)]
    assert chances == pytest.approx(list(real), abs=0.02)
    assert real.max() - real.min() > 0.1


def test_deals_fit_the_bids_and_the_cards_played_as_enumeration_says():
    """Each of the others has one card left, so every pair can be weighed."""
    position = read_position(sims.OhHell(players=3), "7D", turn_up="5S", bids=[1, 1, 1], plays="AH 9H 3C")
    sampler, bits = OhHellSampler(position, ROSTER.table("strong", 3)), [mask([card]) for card in position.unseen]
    pairs = np.array([pair for pair in permutations(bits, 2) if not pair[1] & mask(rank + "H" for rank in RANKS)]).T
    hands = np.vstack([np.full(pairs.shape[1], mask(["7D"])), pairs]) | [[mask([card])] for card in position.plays]
    script = dict(enumerate([(MAKE, 1), (WEIGH, 1), (WEIGH, 1), (MAKE, mask(["AH"]))]))
    script |= {4: (WEIGH, mask(["9H"])), 5: (WEIGH, mask(["3C"]))}
    table = set_table(position.rules, ROSTER.table("strong", 3), Round(2, "spades"), "5S")
    answers = table.play(keys_of(0, range(hands.shape[1])), hands=hands, script=script, last_step=5).answers
    weights = answers[[1, 2, 4, 5]].astype(float).prod(axis=0)
    deals = LikelyDeals(sampler.evidence(), 1, 500, 1).deal(range(20_000))
    for seat, cards in product((1, 2), (mask(rank + "S" for rank in RANKS), mask(["AS", "KS", "AD", "AC", "KH"]))):
        exact = np.average(hands[seat] & cards != 0, weights=weights)
        assert np.average(deals.hands[seat] & cards != 0, weights=deals.weights) == pytest.approx(exact, abs=0.015)
    assert np.average(hands[2] & mask(rank + "S" for rank in RANKS) != 0, weights=weights) < 0.15  # it did not ruff


def test_a_chance_is_no_surer_than_its_effective_deals_allow():
    comparison = Comparison.of(np.array([10_000] * 3 + [1] * 300), {"make": Measure(np.arange(303)[None] < 200)})
    assert comparison["make"][0].low < 0.5


def test_a_choice_that_cannot_change_the_winner_is_judged_by_its_points():
    advice = analysis.advise_bid(
        sims.OhHell(), "AS KS 7H", turn_up="5S", bids=[1], scores=[0, 200, 0, 0], hands_left=0, deals=1000
    )
    assert (advice.best, advice.too_close) == (2, [])
