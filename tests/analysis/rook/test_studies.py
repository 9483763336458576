"""Rook's studies, against the step-by-step game, closed forms and `simulate`."""

from math import comb

import numpy as np
import pytest

from tricklab import analysis, sims
from tricklab.analysis.rook.studies.hands import Deck, colour
from tricklab.sims.engine.draws import keys_of
from tricklab.sims.rook.cards import COLOURS
from tricklab.sims.rook.compiled.hand import WINNING_BID
from tricklab.sims.rook.compiled.logs import Log, usual_exchanges
from tricklab.sims.rook.compiled.terms import Layout, trump_of
from tricklab.sims.rook.nest import check_discards
from tricklab.sims.rook.play import Auction
from tricklab.sims.rook.players import ROSTER

PRESETS = "kentucky", "no-rook", "full-deck-180"


@pytest.mark.parametrize("preset", PRESETS)
def test_a_logs_auctions_are_the_plain_games(preset):
    rules = sims.Rook(preset)
    log = Log(rules, ROSTER.table("timid,random,timid,heuristic", 4), keys_of(1, range(200)))
    turns, outcome = log.turns(), log.outcome(np.arange(200))
    for deal in range(200):
        auction, seen = Auction(rules), []
        while len(auction.legal()) > 1:
            passed = sum(1 << seat for seat in auction.passed)
            seen.append((auction.turn, auction.legal()[1], -1 if auction.bidder is None else auction.bidder, passed))
            auction.add(int(log.calls[len(auction.calls), deal]) or "pass")
        logged = zip(*(each[:, deal] for each in (turns.seat, turns.price, turns.bidder, turns.passed)), strict=True)
        assert [turn for turn in logged if turn[1]] == seen
        assert outcome[WINNING_BID, deal] == (rules.bids[0] if auction.is_forced else auction.high)


@pytest.mark.parametrize("preset", PRESETS)
def test_the_usual_exchange_is_legal_with_any_trumps(preset):
    rules = sims.Rook(preset)
    log, layout = Log(rules, ROSTER.table("random", 4), keys_of(2, range(80))), Layout(rules)
    hands, numbers = log.hands[0] | log.nest, np.arange(80) % 4
    for hand, number, move in zip(
        hands.tolist(), numbers, usual_exchanges(rules, hands, colour(numbers)).tolist(), strict=True
    ):
        assert trump_of(move) == list(COLOURS)[number]
        check_discards(rules, layout.cards(hand), layout.cards(move), trump_of(move))


def test_a_hand_is_read_as_a_player_would():
    rules = sims.Rook("one-high")
    hand, deck = np.array([Layout(rules).mask(["R9", "R8", "R13", "R5", "G1", "G14", "G6", "Y1", "Rook"])]), Deck(rules)
    assert list(COLOURS)[deck.longest(hand)[0]] == "red"
    assert sorted(deck.strengths(hand)[:, 0]) == [0, 2, 4, 7]
    assert {name: each[0] for name, each in deck.features(hand, colour(deck.longest(hand))).items() if each[0]} == {
        "Each card of the trump colour": 4,
        "More for its 13": 1,
        "The Rook": 1,
        "Each side 1": 2,
        "Each side 14": 1,
        "Each side colour that is missing": 1,
    }


@pytest.mark.parametrize("preset", PRESETS)
def test_bid_success_is_simulates_on_the_same_deals(preset):
    given = {"hands": 9000, "table": "heuristic", "seed": 4}
    study, plain = analysis.study_bids(sims.Rook(preset), **given), analysis.simulate(sims.Rook(preset), **given)
    for name in ("set", "thrown_in", "winning_bid"):
        assert getattr(study, name).value == pytest.approx(getattr(plain, name).value)
    assert study.set.high - study.set.low == pytest.approx(plain.set.high - plain.set.low, rel=0.3)
    assert list(study.by_bid["set"]) == pytest.approx(list(plain.bids["set"]))
    assert list(study.by_seat["buys"]) == pytest.approx(list(plain.seats["bidder"]))
    assert study.by_hand["cases"].sum() == plain.played
    assert (study.throw_ins["thrown_in"] * study.throw_ins["cases"]).sum() == pytest.approx(9000 - plain.played)


def test_kinds_of_hand_come_up_as_often_as_they_should():
    study = analysis.study_bids(sims.Rook(), hands="40k", table="heuristic")
    assert study.by_hand.query("rook")["share"].sum() == pytest.approx(9 / 41, abs=0.002)
    assert study.throw_ins.query("rook_in_nest")["cases"].sum() / 40_000 == pytest.approx(5 / 41, abs=0.005)
    six = study.by_hand.query("not rook and longest == 6")["share"].iloc[0]
    assert six == pytest.approx(4 * comb(10, 6) * comb(30, 3) / comb(41, 9), rel=0.08)


def test_trump_effects():
    study = analysis.study_trumps(sims.Rook("tournament"), hands="20k", table="heuristic")
    rook, nest = study.rook.set_index("holder"), study.nest.set_index("found")
    assert rook["set_low"]["a defender"] > rook["set_high"]["bidder"]
    assert study.trump_length.query("not thin")["took"].is_monotonic_increasing
    assert nest["cases"]["any nest"] == nest["cases"].iloc[1:].sum() == study.top_trumps["cases"].sum()
    assert nest["gain_low"]["the Rook"] > nest["gain_high"]["no trump"] > 0
    assert study.colours["gain"].is_monotonic_increasing
    assert study.worth.set_index("feature")["points"].idxmax() == "The Rook"


def test_without_a_rook_or_a_nest_there_is_nothing_to_say_of_them():
    study = analysis.study_trumps(sims.Rook("no-rook", nest=0), hands=2000, table="heuristic")
    assert study.rook.empty
    assert study.nest.empty
    assert not {"rook", "nest"} & set(study.findings["topic"])
