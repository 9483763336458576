"""A crib, followed as it is printed, is as good as it says."""

from functools import partial

import pytest

from tricklab import analysis, sims
from tricklab.analysis.oh_hell.query import OhHellQuery
from tricklab.analysis.oh_hell.studies.counting import columns_of
from tricklab.analysis.studies.losses import Case, loss_in
from tricklab.sims.oh_hell.players import ROSTER
from tricklab.sims.oh_hell.position import read_position
from tricklab.sims.running.runner import Runner

RULES = sims.OhHell(schedule=[3])
TRUMPS = {"ace or king": "AK", "queen, jack or 10": "QJT", "9, 8 or 7": "987", "6 or lower": "65432"}
SIDES = {"ace": "A", "king": "K", "queen or jack": "QJ", "5 or lower": "5432"}


def by_the_crib(values, hand, trumps, bids, legal):
    held, sides = ([card[0] for card in hand if (card[1] == trumps) == wanted] for wanted in (True, False))
    count = values["Start with"] + len(bids) * values["Each player who has bid before you"]
    count += sum(bids) * values["Each trick bid before you"]
    count += sum(values[f"Each trump: {name}"] for name, ranks in TRUMPS.items() for rank in held if rank in ranks)
    count += sum(values[f"Each side {name}"] for name, ranks in SIDES.items() for rank in sides if rank in ranks)
    count += sum(values["If you lead: each side jack or higher"] for rank in sides if rank in "AKQJ" and not bids)
    return count, min(legal, key=lambda bid: (abs(10 * bid - count), -bid))


@pytest.fixture(scope="module")
def crib():
    return analysis.fit_crib(RULES, hands="20k", positions=60, table="heuristic", seed=1)


def test_a_reader_of_the_crib_gets_its_example_and_agrees_with_a_sound_player(crib):
    values, agreed = dict(zip(crib.values["feature"], crib.values["value"], strict=True)), 0
    assert values["Each trump: ace or king"] > values["Each trump: 6 or lower"] > values["Each side king"]
    for seed in range(40):
        hand, bids = sims.OhHellHand.deal(RULES, seed=seed), []
        while hand.phase == "bidding":
            position = {"game": "oh-hell", "hand": hand.hand(hand.turn), "turn_up": hand.turn_up, "bids": bids}
            own = analysis.choose_move(position, "heuristic").action
            agreed += own == by_the_crib(values, position["hand"], hand.turn_up[1], bids, hand.legal_moves())[1]
            hand.bid(own)
            bids.append(own)
    assert agreed > 0.75 * 160
    words = crib.example.split()
    heard = [
        int(word[0]) for word in crib.example.partition("after bids of ")[2].partition(".")[0].split(", and")[0].split()
    ]
    legal = [bid for bid in range(4) if f"bars {bid}" not in crib.example]
    count, bid = by_the_crib(values, words[2:5], words[6][0].upper(), heard, legal)
    assert crib.example.replace("−", "-").endswith(f"= {count}, so bid {bid}.")


def test_the_loss_is_small_and_has_its_interval(crib):
    assert crib.loss.low < crib.loss.value < crib.loss.high < 1
    assert crib.loss.high > 0
    assert abs(crib.player_loss.value) < 0.3
    assert list(crib.losses["positions"]) == [60, 60]


def test_a_planted_blunder_loses_what_the_adviser_says():
    hand, given = "AS KS 2H", {"turn_up": "5S", "bids": [0]}
    advice = analysis.advise_bid(RULES, hand, **given, table="heuristic", deals="40k")
    query = partial(OhHellQuery, read_position(RULES, hand, **given), ROSTER.table("heuristic", 4), to_win=False)
    found = [loss_in(Case(query, [0, 1, 2, 3], bid, 0), Runner(0, 1)) for bid in range(4)]
    assert [loss for loss, _ in found] == pytest.approx(list(advice.table["cost"]), abs=0.5)
    assert [agrees for _, agrees in found] == [bid == advice.best for bid in range(4)]


def test_the_crib_suits_the_scoring():
    def start(made, made_zero):
        rules = RULES.replace(scoring={"made": made, "made_zero": made_zero, "took_more": 0, "took_fewer": 0})
        return analysis.fit_crib(rules, hands=6000, positions=2, table="random").values["value"][0]

    assert start("10b", 1) >= start(1, 30) + 5  # random players do not adapt, so only the crib can


def test_the_largest_schedule_fits_a_page():
    rules = sims.OhHell(players=2, largest_hand=25, trumps="turn-up,none,spades")
    columns = columns_of(rules)
    assert set(columns) == set(rules.rounds)
    assert len(set(columns.values())) <= 20


def test_rooks_crib():
    crib = analysis.fit_crib(sims.Rook("tournament"), hands=8000, positions=4)
    values, adjustments = crib.values.set_index("feature")["value"], list(crib.adjustments["adjustment"])
    assert values["The Rook"] > values["More for its 14"] > values["More for its 12"]
    assert values["Each card of the trump colour"] > 0
    assert adjustments[4] < adjustments[0]  # it takes more to overbid partner than to open
    assert crib.player_loss.high < 3
    assert crib.losses["positions"][1:].sum() == 4
