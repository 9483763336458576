from contextlib import suppress
from dataclasses import replace
from itertools import combinations

import numpy as np
import pytest

from tricklab import analysis, reports, sims
from tricklab.sims.engine.draws import keys_of
from tricklab.sims.engine.inference.weighting import Deals, LikelyDeals
from tricklab.sims.play.seating import set_table
from tricklab.sims.rook.cards import COLOURS, read_cards
from tricklab.sims.rook.compiled.exchanges import exchanges, plainest
from tricklab.sims.rook.compiled.outcomes import Outcomes
from tricklab.sims.rook.compiled.sampler import RookSampler
from tricklab.sims.rook.compiled.terms import Layout, exchange_move, trump_of
from tricklab.sims.rook.nest import check_discards
from tricklab.sims.rook.players import ROSTER
from tricklab.sims.rook.position import read_position

TOURNAMENT = sims.Rook("tournament")
STRONG, FAIR, POOR = "R14 13 12 10 7 Y14 6 B9 Rook", "R14 13 12 7 Y14 6 B9 10 G5", "R6 7 Y6 8 G7 9 B6 8 9"
WITH_NEST = "R14 13 9 7 Y14 12 11 8 6 G10 5 B13 9 7"
WON = "90,pass,pass,pass"


def advise(hand, auction="", rules=TOURNAMENT, **options):
    return analysis.advise_bid(rules, hand, auction=auction, **{"deals": 6000, "table": "heuristic"} | options)


@pytest.mark.parametrize("table", ["heuristic", "strong"])
def test_a_hand_that_cannot_lose_a_trick(table):
    advice = advise("Rook R14 13 12 11 10 9 8 7", rules=sims.Rook(), table=table, deals=2000)
    assert (advice.best, advice.trump) == (100, "red")
    assert (set(advice.table["make"]), set(advice.table["margin"])) == ({1}, {120})


@pytest.mark.parametrize("table", ["heuristic", "strong"])
def test_better_hands_make_more(table):
    strong, fair, poor = (advise(hand, "70", table=table, deals=1000) for hand in (STRONG, FAIR, POOR))
    assert strong.limit > 75
    assert (fair.table["make"] < strong.table["make"]).all()
    assert strong.best != "pass"
    assert (poor.table["make"] < fair.table["make"]).all()
    assert advise(POOR, "100", sims.Rook(), table=table, deals=1000).best == "pass"


def test_the_limit_and_the_best_call_follow_from_the_table():
    advice = advise(FAIR, "70,pass,85")
    table = advice.table.set_index("bid")
    assert list(table.index) == list(range(90, 121, 5))
    assert table["make"].is_monotonic_decreasing
    assert table["up_to"][advice.limit] > max(table["up_to"].max() - 2, advice.passing.value)
    assert advice.best == 90
    assert table["played_out"][120] == table["margin"][120]  # the maximum ends the auction either way


def test_the_auction_so_far_counts():
    after_partners_bid, after_its_pass = (
        advise(FAIR, calls).table.set_index("bid")["make"][100] for calls in ("90,pass", "pass,90")
    )
    assert after_partners_bid > after_its_pass + 0.1


def test_nothing_is_inferred_from_the_supposed_passes():
    keen, shy = (advise(FAIR, table=["heuristic", *[f"heuristic:optimism={points}"] * 3]) for points in (30, -30))
    assert keen.table[["make", "margin"]].equals(shy.table[["make", "margin"]])
    assert keen.table["bought"][0] < 0.1 < 0.8 < shy.table["bought"][0]


def test_the_last_to_pass_throws_the_hand_in_unless_it_must_bid():
    assert advise(POOR, "pass,pass,pass", sims.Rook()).passing.value == 0
    forced = advise(POOR, "pass,pass,pass", sims.Rook("no-rook"))
    assert (forced.best, forced.limit, forced.passing, list(forced.table["bid"])) == (65, 65, None, [65])


def test_the_nest_is_unknown_while_bidding():
    sampler = RookSampler(read_position(TOURNAMENT, FAIR), ROSTER.table("heuristic", 4))
    piles = sampler.evidence().deal(keys_of(1, range(100_000)))
    assert (np.bitwise_count(piles).T == [9, 9, 9, 9, 5]).all()
    assert (piles[4] & Layout(TOURNAMENT).bits["Rook"] != 0).mean() == pytest.approx(5 / 32, abs=0.004)


def test_an_unlikely_call_gets_an_answer_and_a_warning():
    assert advise(FAIR, "70,75").warnings == []
    assert advise(STRONG, "115").warnings[0].startswith("The bid of 115 by the player on your right is very unlikely")


@pytest.mark.parametrize("calls", [[100, "pass"], ["pass", 100], ["pass"] * 3])
def test_stated_chances_come_true_at_the_table(calls):
    """Deal at random, keep the deals whose auction begins as told, and see how often the contract is made."""
    rules, people, keys = sims.Rook(), ROSTER.table("heuristic", 4), keys_of(9, range(200_000))
    sampler = RookSampler(read_position(rules, FAIR, auction=calls), people)
    hands = sampler.evidence().deal(keys)
    answers = set_table(rules, people).play(keys, hands=hands, last_step=len(calls) - 1).answers.T
    fits = (answers == [0 if call == "pass" else call for call in calls]).all(axis=1)
    deals = Deals(keys, hands, hands[:0], keys).where(fits)
    real = Outcomes(sampler.after_call(105, deals, others_pass=True), len(calls)).fulfilled.mean()
    assert advise(FAIR, calls, rules, deals=40_000).table.set_index("bid")["make"][105] == pytest.approx(real, abs=0.02)


@pytest.mark.parametrize(
    ("rules", "hand"),
    [(TOURNAMENT, WITH_NEST), (sims.Rook("no-rook"), "R14 10 5 Y14 10 5 G14 10 5 B14 10 7 6")],
)
def test_every_legal_exchange_is_screened_or_equals_one_that_is(rules, hand):
    hand, layout, legal = read_cards(hand), Layout(rules), set()
    for trump, discards in ((trump, cards) for trump in COLOURS for cards in combinations(hand, rules.nest_size)):
        with suppress(sims.IllegalMoveError):
            check_discards(rules, hand, discards, trump)
            legal.add(exchange_move(layout.mask(discards), trump))
    found = exchanges(rules, hand)
    assert found.legal == len(legal) == (4 * 2002 if rules.bury_counters else 3 + 3 + 3 + 1)
    assert set(found.moves.tolist()) <= legal

    def kind(move):
        """Runs of neighbouring plain cards are told apart only by how many go."""
        alike = {"Y12": "Y11", "B7": "B6" if "B6" in hand else "B7"}
        return trump_of(move), *sorted(alike.get(card, card) for card in layout.cards(move))

    assert all(kind(plainest(rules, hand, move)) == kind(move) for move in sorted(legal)[::40])
    assert {plainest(rules, hand, move) for move in sorted(legal)[::40]} <= set(found.moves.tolist())
    assert sorted(map(kind, found.moves.tolist())) == sorted(set(map(kind, legal)))


@pytest.mark.parametrize("table", ["heuristic", "strong"])
def test_nest_advice_chooses_trumps_and_discards_together(table):
    advice = analysis.advise_nest(TOURNAMENT, WITH_NEST, auction=WON, deals=4000, table=table)
    assert (advice.trump, advice.screened, advice.bid) == ("yellow", 8008, 90)
    assert sorted(advice.table["trump"]) == ["black", "green", "red", *["yellow"] * 5]
    assert not any(card[0] == "Y" or card == "R14" for card in advice.discards)
    assert advice.table["margin"].is_monotonic_decreasing
    own = analysis.choose_move({"game": "rook", "rules": "tournament", "hand": WITH_NEST, "auction": WON}, table).action
    sampler = RookSampler(read_position(TOURNAMENT, WITH_NEST, auction=WON), advice.players)
    moves = [
        exchange_move(Layout(TOURNAMENT).mask(cards), trump)
        for cards, trump in ((advice.discards, advice.trump), own.values())
    ]
    deals = LikelyDeals(sampler.evidence(), 77, 500, 3).deal(range(15_000))
    advised, usual = np.average(Outcomes(sampler.after_each(np.array(moves), deals), 0).margin, 1, deals.weights)
    assert advised >= usual - 0.5
    assert advised == pytest.approx(advice.margin.value, abs=2 * advice.precision)


@pytest.mark.parametrize("seed", range(2))
def test_nest_advice_puts_back_no_trump_on_a_tie(seed):
    hand = "R14 13 12 Y11 10 9 8 7 6 G14 B13 9 7 Rook"
    advice = analysis.advise_nest(sims.Rook(), hand, auction="100,pass,pass,pass", deals=2000, seed=seed)
    level = advice.table[(advice.table["cost_low"] <= 0) & (advice.table["cost"] < 1)]
    buried = [sum(card[0] == "Y" for card in cards) for cards in level["discards"]]
    assert (advice.trump, buried[0]) == ("yellow", min(buried))


def test_nest_advice_buries_no_counter_where_that_is_barred():
    advice = analysis.advise_nest(sims.Rook("no-rook"), WITH_NEST[:-2], auction="pass,pass,pass,65", deals=1000)
    assert advice.seat == 3
    assert not {card[1:] for cards in advice.table["discards"] for card in cards} & {"5", "10", "14"}


@pytest.mark.parametrize(
    "idea",
    [{"trump": "black", "discards": "Y14"}, {"discards": "R14 13 9 7 G5"}, {"keep": "G10 5 B13 9 7"}, {"trump": "Y"}],
)
def test_an_idea_of_ones_own_is_valued_beside_the_best(idea):
    advice = analysis.advise_nest(TOURNAMENT, WITH_NEST, auction=WON, deals=1000, table="heuristic", **idea)
    (own,) = advice.table[advice.table["own"]].to_dict("records")
    assert own["trump"][0] == idea.get("trump", own["trump"])[0].lower()
    assert set(read_cards(idea.get("discards"))) <= set(own["discards"])
    assert not set(read_cards(idea.get("keep"))) & set(own["discards"])
    assert (own["cost"] == 0) == (idea == {"trump": "Y"})


@pytest.mark.parametrize(
    ("idea", "cause"),
    [
        ({"discards": "B5"}, "not in the hand"),
        ({"discards": "R14", "keep": "R14"}, "both"),
        ({"discards": "R14 13 9 7 G10 5"}, "5 cards at most"),
        ({"keep": "R14 13 9 7 Y14 12 11 8 6 G10"}, "9 cards at most"),
        ({"discards": "G10"}, "bury no counter"),
    ],
)
def test_an_impossible_idea_is_refused(idea, cause):
    with pytest.raises(sims.InputError, match=cause):
        analysis.advise_nest(TOURNAMENT.replace(bury_counters=False), WITH_NEST, auction=WON, **idea)


def test_what_a_pass_leads_to():
    """Two have passed and the third has bid, so it is theirs; and nobody makes 115 against the Rook."""
    hand = "R14 13 12 10 7 Y14 6 B9 Rook"
    advice = analysis.advise_bid(TOURNAMENT, hand, auction="pass,pass,115", deals=500, table="heuristic")
    assert advice.after_pass.set_index("ending")["chance"].to_dict() == {
        **{"partner makes it": 0, "partner is set": 0, "they make it": 0, "they are set": 1, "it is thrown in": 0}
    }


@pytest.mark.parametrize(
    ("best", "limit", "said"),
    [
        ("pass", None, "Pass."),
        (70, 70, "Bid 70. Your limit is 70: go no higher."),
        (70, 90, "Bid 70. Your limit is 90: outbid the opponents by the least step, up to that."),
        (120, 90, "Bid 120 at once."),
    ],
)
def test_the_verdict_comes_first_and_is_one_that_a_player_could_act_on(best, limit, said, capsys):
    advice = analysis.advise_bid(TOURNAMENT, FAIR, deals=100, table="heuristic")
    reports.show(replace(advice, best=best, limit=limit))
    assert capsys.readouterr().out.splitlines()[0] == said


def test_threads_change_nothing():
    for ask, hand, auction in ((analysis.advise_bid, FAIR, "70"), (analysis.advise_nest, WITH_NEST, WON)):
        one, two = (
            ask(TOURNAMENT, hand, auction=auction, deals=5000, threads=n, table="heuristic").to_dict() for n in (1, 2)
        )
        assert one == two
