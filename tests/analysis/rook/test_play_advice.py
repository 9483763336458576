"""Advice on cards, and advice for winning the game."""

import numpy as np
import pytest
from command import data, refusal, run

from tricklab import analysis, sims
from tricklab.sims.engine.draws import keys_of
from tricklab.sims.engine.inference.weighting import LikelyDeals
from tricklab.sims.play.seating import set_table
from tricklab.sims.rook.compiled.hand import SCORE
from tricklab.sims.rook.compiled.sampler import RookSampler
from tricklab.sims.rook.compiled.terms import Layout, exchange_move
from tricklab.sims.rook.compiled.win_chances import win_chances_at
from tricklab.sims.rook.endings import is_won
from tricklab.sims.rook.players import ROSTER
from tricklab.sims.rook.position import read_position

TOURNAMENT, WON = sims.Rook("tournament"), "70,pass,pass,pass"
PLAY = "play", "rook", "--rules", "tournament", "--auction", WON


def advise(hand, plays, **options):
    options = {"auction": WON, "trump": "red", "deals": 500} | options
    return analysis.advise_play(TOURNAMENT, hand, plays=plays, **options)


@pytest.mark.parametrize(
    ("hand", "plays", "legal"),
    [
        ("R6 G14 13 12 11 Y6 7 8 9", "Rook", ["R6"]),
        ("Rook G7 13 12 11 Y6 7 8 9", "R9", ["Rook"]),
        ("G6 Rook Y9 8 7 B6 7 8 9", "G14", ["G6", "Rook"]),
    ],
)
def test_only_legal_cards_are_valued(hand, plays, legal):
    assert list(advise(hand, plays).table["card"]) == legal


def test_counters_go_to_partners_tricks_and_not_to_the_opponents():
    assert advise("R10 7 Y6 7 8 G6 7 8 9", "Rook R6").best == "R10"
    assert advise("R10 7 Y6 7 8 G6 7 8 9", "Rook").best == "R7"


def test_the_bidder_is_asked_for_its_discards():
    hand = "Rook R14 13 12 11 10 9 Y14 13"
    told, untold = advise(hand, "", discards="G5 6 7 B10 6"), advise(hand, "")
    assert ["your discards" in "".join(each.warnings) for each in (told, untold)] == [False, True]
    assert told.table["make"].max() == 1


def test_a_defender_meets_bidders_who_chose_these_trumps_and_kept_what_they_played():
    plays, layout = "G14 G6 R5 G8 B14", Layout(TOURNAMENT)
    position = read_position(TOURNAMENT, "R6 Y14 12 11 B5 6 7 8", auction=WON, trump="red", plays=plays)
    deals = LikelyDeals(RookSampler(position, ROSTER.table("heuristic", 4)).evidence(), 1, 500, 3).deal(range(1000))
    discards = deals.moves[0] ^ exchange_move(0, "red")
    kept = (deals.hands[0] | deals.hands[4]) & ~discards
    red, green = (layout.mask(card for card in TOURNAMENT.deck if card[0] == c and card != "Rook") for c in "RG")
    assert (set(np.bitwise_count(discards)), set(np.bitwise_count(kept))) == ({5}, {9})
    assert (kept & layout.bits["G14"]).all()
    assert not (deals.hands[2] & green).any()
    assert np.average(np.bitwise_count(kept & red), weights=deals.weights) > 3.8  # by chance, about 2.7


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (("R6 G14 13 12 11 Y6 7 8 9",), "--trump red"),
        (("R6 G14 13 12 11 Y6 7 8", "--trump", "red", "--plays", "R14 Y9 R7 R8 R13"), "seat 1 has R6"),
        (
            ("R6 G14 13 12 11 Y6 7 8 9", "--trump", "red", "--plays", "R14", "--discards", "B5 6 7 8 9"),
            "Only the bidder",
        ),
        (("R6 G14 13 12 11 Y6 7 8 9", "--trump", "red", "--scores", "310,100"), "the game is over"),
    ],
)
def test_an_impossible_position_is_refused(arguments, cause):
    assert cause in refusal(*PLAY, *arguments)


def test_the_command():
    arguments = *PLAY, "R10 7 Y6 7 8 G6 7 8 9", "--trump", "red", "--plays", "Rook R6", "--deals", 500
    result = data(*arguments, "--scores", "200,100")
    assert (result["best"], result["aim"], result["scores"]) == ("R10", "win", [200, 100])
    assert result["cards"][0]["win"]["value"] > 0.5
    assert "Your partner bid 70" in run(*arguments).out


def test_when_the_others_are_about_to_win_the_limit_rises():
    def limit(scores):
        hand = "R14 13 12 7 Y14 6 B9 10 G5"
        return analysis.advise_bid(TOURNAMENT, hand, auction="75", scores=scores, deals=3000, table="heuristic").limit

    assert limit([260, 150]) > (limit([150, 290]) or 0)


def test_the_nest_can_be_chosen_to_win():
    arguments = "nest", "rook", "R14 13 9 7 Y14 12 11 8 6 G10 5 B13 9 7", "--auction", "100,pass,pass,pass"
    choices = data(*arguments, "--scores", "250,250", "--table", "heuristic", "--deals", 2000)["choices"]
    wins = [choice["win"]["value"] for choice in choices]
    assert wins == sorted(wins, reverse=True)
    assert wins[0] == pytest.approx(choices[0]["make"]["value"], abs=0.1)  # making it wins, and being set all but loses


@pytest.mark.parametrize("totals", [(0, 0), (240, 210), (-150, 100), (295, 0)])
def test_the_win_chances_are_those_of_games_played_on_with_the_same_kind_of_hands(totals):
    people, rng = ROSTER.table("heuristic", 4), np.random.default_rng(1)
    scores = set_table(TOURNAMENT, people).play(keys_of(3, range(30_000))).outcome[SCORE : SCORE + 2]
    scores, games = np.hstack([scores, scores[::-1]]), np.repeat(np.array(totals)[:, None], 20_000, axis=1)
    while (going := ~is_won(TOURNAMENT, games, games[::-1]).any(axis=0)).any():
        games[:, going] += scores[:, rng.integers(scores.shape[1], size=going.sum())]
    stated = win_chances_at(TOURNAMENT, people, min(totals)).chance(*np.array(totals)[:, None])
    assert stated == pytest.approx((games[0] > games[1]).mean(), abs=0.015)


@pytest.mark.parametrize(("auction", "is_ours"), [("", 1), ("pass", 0)])
def test_the_chance_of_winning_heeds_who_is_at_the_table(auction, is_ours):
    options = {"scores": [0, 0], "table": ["heuristic", "random"] * 2, "deals": 500, "hands_left": 3}
    advice = analysis.advise_bid(TOURNAMENT, "R5 6 Y7 8 G9 11 B6 7 12", auction=auction, **options)
    assert advice.pass_win.value == pytest.approx(is_ours, abs=0.1)
    assert any("hands left are ignored" in each for each in advice.warnings)
