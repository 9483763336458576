"""How high to go, and the reasons that are given in Rook."""

import re
from itertools import combinations, product

import numpy as np
import pytest
from command import run

from tricklab import analysis, sims
from tricklab.sims.engine.draws import keys_of
from tricklab.sims.engine.inference.weighting import Deals
from tricklab.sims.rook.compiled.hand import BIDDER, WINNING_BID
from tricklab.sims.rook.compiled.sampler import RookSampler
from tricklab.sims.rook.compiled.terms import Layout
from tricklab.sims.rook.play import Auction, RookTricks
from tricklab.sims.rook.players import ROSTER
from tricklab.sims.rook.position import read_position
from tricklab.sims.rook.rules import points_of

ONE_HIGH = sims.Rook("one-high")
MONSTERS = "Rook R1 14 13 12 10 Y1 14 G1 B1", "Rook G1 14 13 11 10 5 B1 14 Y1"


def step_by_step(rules, hands, earlier, limit):
    auction = Auction(rules)
    for call in earlier:
        auction.add(call)
    own = auction.turn
    while not auction.is_over:
        calls = [call for _, call in auction.calls]
        least = auction.legal()[-1 if auction.is_forced else 1]
        if auction.is_forced:
            auction.add(least)
        elif auction.turn == own:
            is_partners = auction.bidder == own ^ 2 and len(calls) > len(earlier)
            auction.add("pass" if is_partners or least == "moon" or least > limit else least)
        else:
            position = {"game": "rook", "rules": rules.to_dict(), "hand": hands[auction.turn], "auction": calls}
            auction.add(analysis.choose_move(position).action)
    return auction.high, auction.bidder or 0


@pytest.mark.parametrize(
    ("rules", "earlier"),
    [(sims.Rook("tournament"), []), (sims.Rook("tournament"), [70, "pass"]), (sims.Rook(all_pass="dealer-takes"), [])],
)
def test_plans_bid_as_they_would_step_by_step(rules, earlier):
    position = read_position(rules, "R14 13 12 7 Y14 6 B9 10 G5", auction=earlier)
    sampler = RookSampler(position, ROSTER.table("heuristic", 4))
    keys = keys_of(4, range(8))
    hands = sampler.evidence().deal(keys)
    limits = [0, *rules.bids[1::3]]
    outcome = sampler.after_plans(np.array(limits), Deals(keys, hands, hands[:0], keys))
    for (plan, limit), deal in product(enumerate(limits), range(len(keys))):
        held = [Layout(rules).cards(int(hand)) for hand in hands[:4, deal]]
        assert tuple(outcome[[WINNING_BID, BIDDER], plan, deal]) == step_by_step(rules, held, earlier, limit)


@pytest.mark.parametrize(
    ("preset", "hand"),
    [
        ("one-high", "R6 7 Y6 8 9 G7 11 B6 8 9"),
        ("one-high", "R13 8 Y12 11 7 G9 6 B12 8 7"),
        ("tournament", "R11 9 6 Y12 8 G7 6 B13 9"),
        ("kentucky", "R13 12 11 9 8 Y6 G7 B8 9"),
    ],
)
def test_a_hand_without_a_counter_is_not_told_to_jump(preset, hand):
    rules = sims.Rook(preset)
    assert analysis.advise_bid(rules, hand, deals=200).best in ("pass", rules.minimum_bid)


@pytest.mark.parametrize(
    ("preset", "hand"), [("tournament", "R13 9 6 Y11 9 G11 B13 8 7"), ("one-high", "R13 9 6 Y12 9 G12 6 B9 8 6")]
)
def test_a_poor_hand_is_given_no_limit_for_the_sake_of_a_push(preset, hand):
    advice = analysis.advise_bid(sims.Rook(preset), hand)
    assert (advice.best, advice.limit) == ("pass", None)


@pytest.mark.parametrize("hand", MONSTERS)
def test_a_great_hand_does_not_leap_over_its_partner(hand):
    advice = analysis.advise_bid(ONE_HIGH, hand, auction="pass,130,pass", deals=300)
    assert (advice.best, advice.limit) in (("pass", None), (135, 135))


@pytest.mark.parametrize("hand", MONSTERS)
def test_no_bid_stands_out_from_its_neighbours(hand):
    table = analysis.advise_bid(ONE_HIGH, hand, auction="100,105,110", deals=400).table
    for column in ("up_to", "played_out", "margin"):
        values = table[column].to_numpy()
        assert (values[1:-1] - np.maximum(values[:-2], values[2:])).max() < 5
        assert (np.minimum(values[:-2], values[2:]) - values[1:-1]).max() < 5


def test_the_limit_is_the_headline_and_holds_from_seed_to_seed():
    asked = "bid", "rook", "R14 13 12 11 5 Y14 11 9 B11", "--rules", "tournament", "--deals", 600
    firsts = [run(*asked, "--seed", seed).out.splitlines()[0] for seed in range(3)]
    limits = [int(re.fullmatch(r"Bid \d+\. Your limit is (\d+): .*", first)[1]) for first in firsts]
    assert max(limits) - min(limits) <= 5


def test_a_jump_is_advised_where_it_shuts_the_opponents_out():
    """They raise whatever they may, and so low a bid is easily made. Only the top bid keeps the hand."""
    rules = sims.Rook(minimum_bid=25, maximum_bid=30)
    keen = "heuristic:optimism=40,least_values=0"
    table = ["heuristic", keen, "heuristic:optimism=-40,least_values=100", keen]
    advice = analysis.advise_bid(rules, "R14 13 12 11 9 Y12 6 B9 8", table=table, deals=1000)
    assert advice.best == 30
    assert advice.reasons[0].startswith("By going straight to 30")


def test_a_defender_is_told_whose_bid_and_whose_scores():
    position = "R14 13 12 10 7 Y14 6 B9 G5", "--auction", "pass,100,pass,pass", "--trump", "green"
    text = run("play", "rook", *position, "--scores", "20,60", "--table", "heuristic", "--deals", 200).out
    assert "Their bid made" in text
    assert "20 for your side, which bids first, and 60 for theirs, which deals" in text
    text = run("bid", "rook", position[0], "--auction", "pass", "--scores", "20,60", "--deals", 50).out
    assert "20 for their side, which bids first, and 60 for yours, which deals" in text


def test_a_tricks_fate_agrees_with_enumeration():
    """Three cards each, and the others play any legal one."""
    rules, hand = sims.Rook(numbers="12-14", nest=1, minimum_bid=40), ["R13", "Y13", "G13"]
    unseen = {*rules.deck} - {*hand, "B12"}
    given = {"auction": [40, "pass", "pass", "pass"], "trump": "red", "discards": "B12", "table": "random"}
    advice = analysis.advise_play(rules, hand, **given, deals=30_000)
    tricks = RookTricks(rules, "red", 0)
    tricks.add(advice.best)
    ours, points = [], []
    for left in combinations(sorted(unseen), 3):
        for across in combinations(sorted(unseen - {*left}), 3):
            played = list(product(*(tricks.legal(each) for each in (left, across, unseen - {*left, *across}))))
            ours.append(np.mean([tricks.best_of([advice.best, *each]) in (advice.best, each[1]) for each in played]))
            points.append(np.mean([points_of(rules, each) for each in played]))
    share, worth = map(int, re.search(r"(\d+)% of the time, with about (\d+) points", advice.reasons[0]).groups())
    assert share / 100 == pytest.approx(np.mean(ours), abs=0.012)
    assert worth == pytest.approx(np.mean(points), abs=0.6)


@pytest.mark.parametrize("rules", [sims.Rook(), sims.Rook("red-one")])
def test_the_tricks_of_a_hand_that_cannot_lose_one_are_all_counted(rules):
    """The Rook, and an extra trump, count as the hand's own whichever colour is named."""
    best = [card for card in rules.deck if card[0] == "G" or card in ("Rook", rules.extra_trump)]
    tricks = RookTricks(rules, "green", 0)
    hand = sorted(best, key=tricks.rank, reverse=True)[: rules.hand_size]
    reasons = " ".join(analysis.advise_bid(rules, hand, table="heuristic", deals=300).reasons)
    counts = re.search(r"own cards win (\S+) tricks, the nest's (\S+) and your partner's (\d\.\d)", reasons).groups()
    assert sum(map(float, counts)) == pytest.approx(rules.hand_size, abs=0.15)
