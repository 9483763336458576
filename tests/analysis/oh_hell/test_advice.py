import numpy as np
import pytest

from tricklab import analysis, sims
from tricklab.sims.engine.draws import keys_of
from tricklab.sims.oh_hell.cards import DECK
from tricklab.sims.oh_hell.compiled.sampler import OhHellSampler
from tricklab.sims.oh_hell.compiled.terms import mask
from tricklab.sims.oh_hell.players import ROSTER
from tricklab.sims.oh_hell.position import read_position

HAND = "JS 8S AH 9H KD 4D 7C"


def advise(hand=HAND, rules=None, **options):
    return analysis.advise_bid(rules or sims.OhHell(), hand, **{"turn_up": "5S", "deals": 4000} | options)


def sampled(hand, **position):
    sampler = OhHellSampler(read_position(sims.OhHell(), hand, **position), ROSTER.table("heuristic", 4))
    return sampler.evidence().deal(keys_of(1, range(5000)))


def test_with_the_ace_turned_up_the_king_is_the_top_trump():
    assert advise("KS", turn_up="AS").table["make"].tolist() == [0, 1]
    assert np.bitwise_or.reduce(sampled("KS 2H", turn_up="AS")[1:], axis=None) == mask(DECK) ^ mask(["AS", "KS", "2H"])


def test_a_player_who_failed_to_follow_is_never_dealt_that_suit():
    hands = sampled("2D 3D 4D", turn_up="5S", bids=[1, 1, 1, 0], plays="AH 2H 2C 3H")
    hearts = mask(card for card in DECK if card[1] == "H")
    assert not (hands[2] & hearts).any()
    assert (hands[1] & hearts != mask(["2H"])).any()
    assert (np.bitwise_count(hands) == 4).all()


@pytest.mark.parametrize("scoring", ["exact", "penalty", "negative"])
def test_the_dealer_with_the_trump_ace_is_never_told_to_bid_zero(scoring):
    advice = advise("AS 7H 2C", sims.OhHell(scoring=scoring), bids=[1, 1, 0])
    assert (advice.barred, advice.table["bid"].tolist(), advice.table["make"][0]) == (1, [0, 2, 3], 0)
    assert advice.best == 2


def test_earlier_bids_change_the_advice():
    assert advise(bids=[0, 0]).best > advise(bids=[3, 3]).best


def test_the_tables_agree_with_each_other():
    rules = sims.OhHell(scoring="negative")
    advice = advise(rules=rules, bids=[2])
    chances = advice.tricks.pivot(index="bid", columns="tricks", values="chance").to_numpy()
    assert advice.table["make"].to_numpy() == pytest.approx(chances.diagonal())
    assert advice.table["score"].to_numpy() == pytest.approx((chances * rules.scores(7)).sum(axis=1))
    scores = advice.table["score"]
    assert scores.idxmin() in (advice.best, *advice.too_close)
    assert advice.table["cost"].to_numpy() == pytest.approx(scores - scores[advice.best])


def test_bids_are_too_close_to_call_only_when_the_deals_cannot_tell():
    rules = sims.OhHell(players=4, scoring="binary")  # this card wins 50.4% of the time
    few, many = (advise("3S", rules, deals=deals, table="heuristic") for deals in (1000, "1M"))
    assert few.too_close == [1 - few.best]
    assert (many.best, many.too_close) == (1, [])


def test_unlikely_bids_get_an_answer_and_a_warning():
    assert advise(bids=[2, 1]).warnings == []
    advice = advise("AS KS QS JS TS 9S 2H", bids=[7, 0])
    assert advice.best == 6
    assert advice.warnings[0].startswith("The bid of 7 by the player opposite is very unlikely")


def test_a_random_players_bid_says_nothing():
    table = advise(
        "QH", sims.OhHell(players=3, first_lead="dealer", hook=False), bids=[1, 1], table="random", deals="200k"
    ).table
    assert table["make"][1] == pytest.approx(0.514286, abs=0.004)


def test_simultaneous_bidding_needs_the_seat():
    rules = sims.OhHell(bidding="simultaneous")
    with pytest.raises(sims.InputError, match="give your seat"):
        advise("AH", rules)
    on_lead, dealer = (advise("AH", rules, seat=seat, deals=10_000).table["make"][1] for seat in (0, "dealer"))
    assert on_lead == pytest.approx(0.430408, abs=0.015)
    assert dealer < on_lead / 3


def test_precision_sets_the_effort():
    rough, fine = (advise(deals=None, precision=points, table="heuristic") for points in (0.2, 0.05))
    assert (rough.precision <= 0.2, fine.precision <= 0.05) == (True, True)
    assert fine.deals > 8 * rough.deals


@pytest.mark.parametrize("effort", [{"deals": 5000}, {"deals": None, "precision": 0.2}])
def test_threads_change_nothing_and_the_seed_does(effort):
    one, two, other = (
        advise(bids=[2, 1], threads=n, seed=seed, **effort).to_dict() for n, seed in ((1, 0), (2, 0), (2, 1))
    )
    assert one == two
    assert one["bids"] != other["bids"]


@pytest.mark.parametrize(("score", "said"), [(0, ["No choice can win"]), (90, []), (200, ["Every choice wins"])])
def test_a_game_that_is_decided_is_said_to_be(score, said):
    given = {"trump": "S", "hands_left": 0, "table": "heuristic", "deals": 1000}
    advice = analysis.advise_bid(sims.OhHell(), "AS 2H", scores=[score, 100, 0, 0], **given)
    assert [warning[:17] for warning in advice.warnings] == said
