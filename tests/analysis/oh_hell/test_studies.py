"""Oh Hell's studies, against the step-by-step game, closed forms and `simulate`."""

from math import comb

import numpy as np
import pytest

from tricklab import analysis, sims
from tricklab.sims.core.rules import Round
from tricklab.sims.engine.draws import keys_of
from tricklab.sims.oh_hell.cards import DECK, RANKS
from tricklab.sims.oh_hell.compiled.logs import Log
from tricklab.sims.oh_hell.compiled.terms import mask
from tricklab.sims.oh_hell.players import ROSTER

SHORT = sims.OhHell(schedule=[5, 2, 1])


def agree(table, row, column, value):
    """Within about 3.5 standard errors."""
    found, low, high = (table[column + end].iloc[row] for end in ("", "_low", "_high"))
    return abs(found - value) <= 0.9 * (high - low)


def test_a_log_has_the_cards_that_the_plain_game_sees_win():
    rules = sims.OhHell(players=3)
    log = Log(rules, Round(4, "turn-up"), ROSTER.table("heuristic", 3), keys_of(1, range(25)))
    for deal in range(25):
        *hands, (turned,), won = (
            [card for card in DECK if mask([card]) & bits]
            for bits in (*log.hands[:, deal], log.turned[deal], log.won[deal])
        )
        hand = sims.OhHellHand(rules, hands, turn_up=turned)
        for bid in log.bids[:, deal].tolist():
            hand.bid(bid)
        plays, winners = [], []
        while hand.phase == "play":
            position = {"game": "oh-hell", "players": 3, "cards": 4, "turn_up": turned, "hand": hand.hand(hand.turn)}
            plays.append(
                analysis.choose_move(
                    position | {"bids": log.bids[:, deal].tolist(), "plays": plays}, "heuristic"
                ).action
            )
            hand.play(plays[-1])
            if len(plays) % 3 == 0:
                led = plays[-3][1]
                winners.append(
                    max(plays[-3:], key=lambda card: (card[1] == turned[1], card[1] == led, RANKS.index(card[0])))
                )
        assert sorted(winners) == sorted(won)
        assert log.trumps[deal] == mask(rank + turned[1] for rank in RANKS) | log.trumps[deal] & ~mask(DECK)


@pytest.fixture(scope="module")
def bids():
    return analysis.study_bids(SHORT, hands="60k", table="heuristic", seed=1)


@pytest.mark.parametrize(("players", "cards"), [(4, 5), (4, 1), (7, 2), (3, 5)])
def test_bid_success_agrees_with_simulate(bids, players, cards):
    other = analysis.simulate(SHORT.replace(players=players), cards=cards, hands="200k", seed=2)
    assert agree(bids.by_table_and_cards.query("players == @players and cards == @cards"), 0, "made", other.made.value)


def test_the_tables_add_up(bids):
    for table in (bids.by_cards, bids.by_seat, bids.by_person, bids.by_bid, bids.by_cards_seat_and_bid, bids.by_total):
        assert table["cases"].sum() == 4 * bids.hands
        assert (table["made"] * table["cases"]).sum() == pytest.approx(4 * bids.hands * bids.made.value)
    assert list(bids.by_seat[["made", "took_more", "took_fewer"]].sum(axis=1)) == pytest.approx([1] * 4)
    made = bids.bids_and_tricks.query("bid == tricks").merge(bids.by_cards_and_bid, on=["cards", "bid"])
    assert list(made["chance"]) == pytest.approx(list(made["made"]))
    assert list(made["score"]) == pytest.approx(list(made["made"] * (10 + made["bid"])))
    totals = bids.by_total.set_index("bids_over_tricks")
    assert totals["cases"][0] == 0  # the hook
    assert totals["took_more"][-1] > totals["took_fewer"][-1]
    assert totals["took_more"][1] < totals["took_fewer"][1]


@pytest.mark.parametrize("changes", [{}, {"hook": False}, {"scoring": "negative"}])
def test_the_hooks_cost_is_the_dealers_loss_in_simulate(changes):
    rules = sims.OhHell(schedule=[2], **changes)
    hook = analysis.study_bids(rules, hands="20k", table="heuristic").hook
    on, off = (analysis.simulate(rules.replace(hook=each), hands="300k").seats["score"][3] for each in (True, False))
    assert agree(hook, 0, "cost", rules.scoring.sign * (off - on))
    assert hook["cost_low"][0] > 0


def test_random_bidders_have_closed_forms():
    study = analysis.study_bids(sims.OhHell(schedule=[1], hook=False), hands="20k", table="random")
    assert agree(study.hook, 0, "barred", 4 / 16)
    assert agree(study.by_bid, 0, "made", 3 / 4)
    assert agree(study.by_bid, 1, "share", 1 / 2)


@pytest.mark.parametrize("weak", [1, 3])
def test_a_weak_player_is_found_wherever_it_is_listed_and_no_seat_is_blamed(weak):
    table = ["random" if person == weak else "heuristic" for person in range(4)]
    study = analysis.study_bids(SHORT.replace(bidding="simultaneous"), hands="15k", table=table)
    assert study.by_person["made_high"][weak] < study.by_person["made_low"].drop(weak).min() - 0.2
    assert np.ptp(study.by_seat["made"][1:]) < 0.04
    assert study.hook.empty
    assert "no hook" in study.notes[0]


def test_threads_change_nothing():
    one, two = (analysis.study_trumps(SHORT, hands=2000, table="novice", threads=n).to_dict() for n in (1, 2))
    assert one == two


def test_trump_effects_have_closed_forms():
    study = analysis.study_trumps(SHORT, hands="90k", table="heuristic", seed=3)
    wins = study.card_wins.query("cards == 1")
    # A lone trump wins if no higher one is dealt. A side ace needs no trump dealt, and its own suit led.
    assert agree(wins.query("role == 'trump' and rank == 'K'"), 0, "wins", 1 - 11 / 12 * 3 / 50)
    assert agree(
        wins.query("role == 'side' and rank == 'A'"), 0, "wins", comb(38, 3) / comb(50, 3) * (1 / 4 + 3 / 4 * 12 / 38)
    )
    assert agree(wins.query("role == 'no trumps' and rank == 'A'"), 0, "wins", 1 / 4 + 3 / 4 * 12 / 51)
    assert set(study.card_wins.query("role == 'trump' and rank == 'A'")["wins"]) == {1}
    lengths = study.trump_length.query("cards == 5")
    for held in range(4):
        assert agree(lengths, held, "share", comb(12, held) * comb(39, 5 - held) / comb(51, 5))
    assert (lengths["tricks"] * lengths["share"]).sum() == pytest.approx(5 / 4)
    no_void = comb(39, 5) - 3 * comb(26, 5) + 3 * comb(13, 5)
    assert agree(study.voids.query("cards == 5 and trumps == 0 and voids == 0"), 0, "share", no_void / comb(51, 5))
    assert study.turn_up.set_index("rank")["cases"].between(6500, 7300).all()
    plain = analysis.simulate(SHORT.replace(trumps="none"), cards=5, hands="200k").made.value
    assert agree(study.no_trumps.query("cards == 5"), 0, "made_without", plain)
    found = study.findings.set_index("topic")
    assert found["effect_low"]["trump-length"] > 0
    assert "promotes" in found["headline"]["turn-up"]


@pytest.mark.parametrize(
    "rules",
    [sims.OhHell("no-trump", players=2, schedule=[26, 3]), sims.OhHell("kachuful", players=8, largest_hand=2)],
    ids=str,
)
def test_rules_without_a_turn_up_say_what_was_measured(rules):
    study = analysis.study_trumps(rules, hands=300, table="heuristic")
    assert study.notes
    assert study.turn_up.empty == (rules.trumps != "none")
    assert study.card_wins.query("role == 'trump'")["cases"].sum() > 0
