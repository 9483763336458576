"""The exact one-card hand, against known values, plain enumeration and the engine."""

from itertools import product
from math import comb

import numpy as np
import pytest
from command import data, refusal, run

from tricklab import analysis, sims
from tricklab.analysis.oh_hell.studies.one_card_solver import ways
from tricklab.sims.core.rules import Round
from tricklab.sims.engine.batch import TRY
from tricklab.sims.engine.bits import each_seat
from tricklab.sims.engine.draws import keys_of
from tricklab.sims.oh_hell.cards import RANKS
from tricklab.sims.oh_hell.compiled.hand import TRICKS
from tricklab.sims.oh_hell.compiled.logs import Log
from tricklab.sims.oh_hell.players import ROSTER
from tricklab.sims.play.seating import set_table

DEALS = 150_000


@pytest.mark.parametrize(("hook", "known"), [(True, [7.0337, 9.1905, 4.4643]), (False, [7.0337, 9.1905, 9.3210])])
def test_the_known_values_for_three(hook, known):
    seats = analysis.solve_one_card(sims.OhHell(scoring="basic", hook=hook), table_sizes=3).seats
    assert list(seats["score"]) == pytest.approx(known, abs=5e-5)


def test_the_leaders_chances_have_their_closed_form():
    chart = analysis.solve_one_card(sims.OhHell()).chart.query("seat == 0").set_index(["players", "role", "rank"])
    assert chart["wins"][3, "side", "Q"] == pytest.approx(0.514286, abs=1e-6)
    for players, (place, rank) in product(range(3, 8), enumerate(RANKS)):
        beaten_by = [
            comb(50 - k, players - 1) / comb(50, players - 1) for k in (24 - place, 12 - place, max(11 - place, 0))
        ]
        assert chart["wins"][players, "side", rank] == pytest.approx(beaten_by[0])
        # Of the 12 cards that may be turned, `place` are below this trump.
        assert chart["wins"][players, "trump", rank] == pytest.approx(
            (place * beaten_by[1] + (12 - place) * beaten_by[2]) / 12
        )


@pytest.mark.parametrize("seats", range(1, 7))
def test_counting_the_ways_to_deal(seats):
    sets = np.random.default_rng(seats).integers(1, 1 << 8, seats) | 0b1001
    choices = [[card for card in range(8) if each >> card & 1] for each in sets]
    assert ways(list(sets)) == sum(len(set(deal)) == seats for deal in product(*choices))


def played_by_the_table(solved, rules, changed=None):
    """Each seat's scores when the engine plays the published strategy. `changed` may alter one seat's bids."""
    people, round_, keys = ROSTER.table("random", rules.players), Round(1, solved.trumps), keys_of(7, range(DEALS))
    log = Log(rules, round_, people, keys)
    ranks, turned = np.bitwise_count(log.hands - 1) % 16, np.bitwise_count(log.turned - 1) % 16 * (log.turned != 0)
    is_trump, bids = (log.hands & log.trumps != 0).astype(int), np.zeros_like(log.hands)
    ones = np.zeros((rules.players, 1 << rules.players, 13, 2, 13), np.int64)
    for row in solved.strategy.itertuples():
        heard = sum(int(bid) << seat for seat, bid in enumerate(row.earlier_bids.split()))
        for role, cards in enumerate((row.sides, row.trumps)):
            ones[row.seat, heard, RANKS.index(row.turn_up), role, [*map(RANKS.index, cards.split())]] = 1
    for seat in range(rules.players):
        heard = (bids << np.arange(rules.players)[:, None]).sum(axis=0) * (rules.bidding == "in-turn")
        bids[seat] = ones[seat, heard, turned, is_trump[seat], ranks[seat]]
        if changed and changed[0] == seat:
            bids[seat] ^= ranks[seat] == changed[1]
    script = {seat: (TRY, seat) for seat in range(rules.players)}
    outcome = set_table(rules, people, round_).play(keys, script=script, tries=bids).outcome
    return np.array(rules.scores(1))[bids, each_seat(outcome[TRICKS], rules.players)]


@pytest.mark.parametrize(
    "rules",
    [
        *(sims.OhHell(players=players) for players in range(2, 8)),
        sims.OhHell("swedish-plump", players=5),
        sims.OhHell("kachuful", hook=False, scoring="negative"),
        sims.OhHell(first_lead="dealer", scoring="penalty"),
        sims.OhHell(players=3, first_lead="highest-bidder", bidding="simultaneous"),
    ],
    ids=str,
)
def test_simulation_agrees(rules):
    solved = analysis.solve_one_card(rules, table_sizes=rules.players)
    scores = played_by_the_table(solved, rules)
    assert (abs(scores.mean(axis=1) - solved.seats["score"]) < 3.5 * scores.std(axis=1) / DEALS**0.5).all()
    assert list(solved.strategy.groupby("seat")["chance"].sum()) == pytest.approx([1] * rules.players)
    assert bool(solved.notes) == solved.seats["regret"].any()


def test_where_a_bid_wins_the_lead_the_first_seat_gains_nothing_by_changing():
    rules = sims.OhHell("swedish-plump", players=3, scoring="exact")
    solved = analysis.solve_one_card(rules, table_sizes=3)
    usual = played_by_the_table(solved, rules)[0]
    for rank in range(0, 13, 2):
        gains = played_by_the_table(solved, rules, (0, rank))[0] - usual
        assert gains.any()
        assert gains.mean() < 3 * gains.std() / DEALS**0.5 + solved.seats["regret"][0]


def test_the_command():
    assert {row["players"] for row in data("study", "oh-hell", "one-card")["seats"]} == {3, 4, 5, 6, 7}
    shown = run("study", "oh-hell", "one-card", "--players", 3, "--scoring", "basic").out
    assert "any trump or a side card from the queen up" in shown
    assert "7.03, 9.19 and 4.46" in shown
    assert "Only Oh Hell" in refusal("study", "rook", "one-card")
    assert "--hands does not apply" in refusal("study", "oh-hell", "one-card", "--hands", 1)
    rows = data("study", "oh-hell", "one-card", "--players", 6, "--seed", 1, "--threads", 1)["thresholds"]
    assert [(row["seat"], row["ones"]) for row in rows if not row["lowest_trump"]] == [(5, 0)]  # only the hook
    assert "no hand of 1 card" in refusal(
        "study", "oh-hell", "one-card", "--scoring", "variable-bonus", "--set", "schedule=5,3"
    )
