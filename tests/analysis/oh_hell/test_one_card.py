"""The one-card hand can be enumerated, so here the engine and the adviser meet exact answers."""

from itertools import permutations, product
from math import comb

import numpy as np
import pytest

from tricklab import analysis, sims
from tricklab.sims.core.rules import Round
from tricklab.sims.engine.batch import MAKE, TRY, WEIGH
from tricklab.sims.engine.draws import keys_of
from tricklab.sims.oh_hell.cards import DECK, RANKS
from tricklab.sims.oh_hell.compiled.hand import BIDS, TRICKS
from tricklab.sims.oh_hell.compiled.terms import mask
from tricklab.sims.oh_hell.play import Bidding
from tricklab.sims.oh_hell.players import ROSTER
from tricklab.sims.play.seating import set_table

DEALS = np.array(list(permutations(range(51), 3))).T


def every_deal(rules, turn_up, deals=DEALS, player="heuristic", **orders):
    """Play all deals of three cards. `deals` gives each card's place in the deck without the turn-up."""
    hands = np.array([mask([card]) for card in DECK if card != turn_up])[deals]
    table = set_table(rules, ROSTER.table(player, 3), Round(1, "spades"), turn_up)
    return table.play(keys_of(0, range(deals.shape[1])), hands=hands, **orders)


def seat_of(row, seat):
    return row >> 8 * seat & 255


@pytest.mark.parametrize(("hook", "expected"), [(True, [7.0337, 9.1905, 4.4643]), (False, [7.0337, 9.1905, 9.3210])])
def test_three_players_who_each_take_their_best_bid(hook, expected):
    rules = sims.OhHell(players=3, scoring="basic", hook=hook)
    scores, totals = np.array(rules.scores(1)), np.zeros(3)
    for rank in RANKS:
        tricks, bids = every_deal(rules, rank + "S").outcome[TRICKS], np.zeros_like(DEALS)
        for earlier in [(), (0,), (1,), *product((0, 1), repeat=2)]:
            seat, bidding = len(earlier), Bidding(rules, 1)
            bidding.bids = list(earlier)
            fits = (bids[:seat] == np.reshape(earlier, (-1, 1))).all(axis=0)
            cards, taken = DEALS[seat, fits], seat_of(tricks[fits], seat)
            worth = np.array([np.bincount(cards, scores[bid, taken], 51) for bid in bidding.legal()])
            bids[seat, fits] = np.array(bidding.legal())[worth.argmax(axis=0)][cards]
            totals[seat] += worth.max(axis=0).sum()
    assert totals / (13 * DEALS.shape[1]) == pytest.approx(expected, abs=5e-5)


@pytest.mark.parametrize(
    ("card", "players", "beaten_by", "known"),
    [("QH", 3, 14, 0.514286), ("3S", 4, 10, 0.504082), ("AD", 7, 12, 0.173729), ("AS", 5, 0, 1)],
)
def test_the_adviser_on_lead(card, players, beaten_by, known):
    assert comb(50 - beaten_by, players - 1) / comb(50, players - 1) == pytest.approx(known, abs=1e-6)
    table = analysis.advise_bid(
        sims.OhHell(players=players), card, turn_up="5S", deals="400k", seed=1, table="heuristic"
    ).table
    assert list(table["make"]) == pytest.approx([1 - known, known], abs=0.003)
    assert list(table["score"]) == pytest.approx([10 * (1 - known), 11 * known], abs=0.03)


def covers(table, row, name, exact):
    return table[f"{name}_low"][row] <= exact <= table[f"{name}_high"][row]


def test_simulated_intervals_cover_the_exact_values_95_times_in_100():
    rules = sims.OhHell(players=3, scoring="penalty")
    outcome = np.concatenate([every_deal(rules, rank + "S").outcome for rank in RANKS], axis=1)
    bids, tricks = seat_of(outcome[BIDS], 2), seat_of(outcome[TRICKS], 2)
    made, score = (bids == tricks).mean(), np.array(rules.scores(1))[bids, tricks].mean()
    runs = [analysis.simulate(rules, hands=500, cards=1, seed=seed).seats for seed in range(1000)]
    for name, exact in (("made", made), ("score", score)):
        assert 0.93 <= np.mean([covers(seats, 2, name, exact) for seats in runs]) <= 0.97


@pytest.mark.slow
@pytest.mark.parametrize(
    "cost", [0.0001, 100]
)  # where weighing is costly, the deals that are kept carry uneven weights
def test_advice_after_two_bids_covers_the_exact_values_95_times_in_100(cost, monkeypatch):
    monkeypatch.setattr("tricklab.sims.play.sampler._BID", cost)
    rules = sims.OhHell(players=3, hook=False)
    deals = DEALS[:, DEALS[2] == DECK.index("8S")]
    batch = every_deal(rules, "2S", deals, script={0: (WEIGH, 1), 1: (WEIGH, 1), 2: (MAKE, 1)}, last_step=5)
    wins = np.average(seat_of(batch.outcome[TRICKS], 2), weights=batch.answers[0] * batch.answers[1])
    assert wins < 0.6 * comb(44, 2) / comb(50, 2)  # the bids matter: without them the eight of trumps usually wins
    runs = [
        analysis.advise_bid(rules, "8S", turn_up="2S", bids=[1, 1], deals=1500, seed=seed, table="heuristic")
        for seed in range(400)
    ]
    assert (runs[0].effective_deals < 1000) == (cost > 1)
    for name, exact in (("make", wins), ("score", 11 * wins)):
        assert 0.92 <= np.mean([covers(advice.table, 1, name, exact) for advice in runs]) <= 0.98


def test_strong_loses_next_to_nothing_among_exact_players():
    rules, lost = sims.OhHell(players=3, scoring="basic"), np.zeros(3)
    scores, ranks = np.array(rules.scores(1)), "258JA"
    for rank in ranks:
        tricks, bids = every_deal(rules, rank + "S").outcome[TRICKS], np.zeros_like(DEALS)
        for seat in range(3):
            script, taken = {step: (TRY, step) for step in range(seat)}, seat_of(tricks, seat)
            chosen = every_deal(rules, rank + "S", player="strong", script=script, tries=bids, last_step=seat).answers
            known = 4 * DEALS[seat] + 2 * bids[0] + bids[1]
            bids[seat] = (np.bincount(known, scores[1, taken] - scores[0, taken]) > 0)[known]
            if seat == 2:
                bids[2] = np.where(bids[0] + bids[1] == 2, bids[2], bids[0] + bids[1])  # the hook
            lost[seat] += (scores[bids[seat], taken] - scores[chosen[seat], taken]).mean() / len(ranks)
    assert ((lost >= 0) & (lost <= 0.05)).all()
