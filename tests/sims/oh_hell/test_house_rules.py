"""Known answers for the rules that tables add."""

from itertools import permutations

import numpy as np
import pytest
from command import bot, data, refusal, run

from tricklab import analysis, sims
from tricklab.sims.engine.draws import keys_of
from tricklab.sims.engine.inference import dealing
from tricklab.sims.oh_hell.cards import DECK, RANKS


def legal(rules, hand, plays, **given):
    bids = [0] * (rules.players - 1) + [1]
    line = {"game": "oh-hell", "rules": rules.to_dict(), "hand": hand, "plays": plays, "trump": "S", "bids": bids}
    return analysis.choose_move(line | given).legal


@pytest.mark.parametrize(
    ("rule", "hand", "plays", "cards"),
    [
        ({"must_beat": True}, "KH 4H 2S", "9H", ["KH"]),
        ({"must_trump": True}, "2S 5C", "9H QS", ["2S"]),
        ({"must_beat": True}, "2S 5C", "9H QS", ["2S", "5C"]),
        ({"must_beat": True}, "2S 5C", "9H", ["2S"]),
        ({"must_beat": True}, "KH 4H", "9H QS", ["KH", "4H"]),
        ({"must_beat": True, "must_trump": True}, "KS 2S 5C", "9H QS", ["KS"]),
        ({"leading_trumps": "not-first"}, "AS 5C", "", ["5C"]),
        ({"leading_trumps": "not-first"}, "AS 5S", "", ["AS", "5S"]),
        ({"leading_trumps": "not-first"}, "AS 5C", "AH 2H 3H 4H", ["AS", "5C"]),
    ],
)
def test_the_cards_that_may_be_played(rule, hand, plays, cards):
    assert legal(sims.OhHell(**rule), hand, plays) == cards


@pytest.mark.parametrize(
    ("bids", "allowed"), [([1, 1, 1], [3, 4, 5]), ([0, 0, 0], [5]), ([2, 2, 2], [0, 1, 2, 3, 4, 5])]
)
def test_the_over_hook(bids, allowed):
    assert legal(sims.OhHell(over_hook=True), "AS KS 5H 4D 2C", "", bids=bids) == allowed


def test_scores_double_when_the_suit_is_trumps():
    scores = []
    for turn_up in ("5S", "5C"):
        hand = sims.OhHellHand(sims.OhHell(players=2, doubled_suit="S"), ["AH KH", "2H 3H"], turn_up=turn_up)
        for bid in (2, 1):
            hand.bid(bid)
        for card in ("AH", "2H", "KH", "3H"):
            hand.play(card)
        scores.append(hand.scores())
    assert scores == [[24, 0], [12, 0]]
    plain, doubled = (
        analysis.simulate(sims.OhHell(trumps="S", doubled_suit=suit), hands=500) for suit in ("none", "S")
    )
    assert doubled.seats["score"].tolist() == pytest.approx((2 * plain.seats["score"]).tolist())


def test_the_presets_schedules_and_decks():
    romanian = analysis.describe_rules(sims.OhHell("romanian-whist"))
    assert romanian.schedule == [1] * 4 + [2, 3, 4, 5, 6, 7] + [8] * 4 + [7, 6, 5, 4, 3, 2] + [1] * 4
    assert {card[0] for card in romanian.deck} == set("789TJQKA")
    assert [cards for cards, trumps in romanian.rules.rounds if trumps == "none"] == [8] * 4
    pochas = [analysis.describe_rules(sims.OhHell("pocha", players=players)) for players in (3, 4, 5)]
    assert [(len(each.deck), max(each.schedule), set(each.trumps)) for each in pochas] == [
        (36, 12, {"turn-up"}),
        (40, 10, {"turn-up"}),
        (40, 8, {"turn-up"}),
    ]
    assert pochas[1].scores[3][2] == [-10, -5, 20, -5]


def test_the_dealer_bids_first_and_the_hook_falls_on_the_last():
    rules = sims.OhHell(first_bid="dealer")
    game = sims.OhHellGame(rules, first_dealer=2)
    hand = game.next_hand()
    for bid in (3, 3, 3):
        hand.bid(bid)
    with pytest.raises(sims.IllegalMoveError, match="last bidder cannot bid 1"):
        hand.bid(1)
    hand.bid(0)
    assert (game.seating, hand.turn) == ([2, 3, 0, 1], 1)
    assert (
        "you are the dealer"
        in run("bid", "oh-hell", "AS", "--trump", "S", "--set", "first_bid=dealer", "--deals", 9).out
    )


def test_what_the_turn_up_means():
    given = "bid", "oh-hell", "AS 2C", "--deals", 10, "--table", "heuristic", "--set"
    assert data(*given, "turning=no-court-cards", "--turn-up", "QH")["trump"] == "none"
    assert data(*given, "turning=no-court-cards", "--turn-up", "AH")["trump"] == "hearts"
    assert data(*given, "turning=no-repeats", "--turn-up", "AH", "--trump", "none")["trump"] == "none"
    assert data(*given, "turning=after-bids")["trump"] == "turn-up"
    assert "only after the bids" in refusal(*given, "turning=after-bids", "--turn-up", "AH")
    assert "dealer's own last card" in refusal(*given, "dealers_card=always", "--turn-up", "AS")


def test_a_lone_trump_under_the_dealers_card_is_a_sure_zero():
    advice = analysis.advise_bid(sims.OhHell(dealers_card="always"), "KS", turn_up="AS", deals=500)
    assert advice.table["make"].tolist() == [1, 0]
    line = {"game": "oh-hell", "rules": {"dealers_card": "always"}, "hand": "KS", "turn_up": "AS"}
    assert [each["action"] for each in bot(line, line | {"turn_up": "2S"})] == [0, 1]


def test_seeing_the_ace_of_trumps_makes_zero_certain():
    advice = data("bid", "oh-hell", "--rules", "devils-bridge", "--seen", "AS 3H 9D", "--turn-up", "5S", "--deals", 500)
    assert (advice["best"], advice["bids"][0]["make"]["value"], advice["hand"]) == (0, 1, [])
    assert "every card but your own" in refusal("bid", "oh-hell", "AS", "--rules", "devils-bridge", "--turn-up", "5S")


def winning_cards(seen, seat, turn_up):
    def wins(own):
        trick = [*seen[:seat], own, *seen[seat:]]
        return own == max(trick, key=lambda card: (card[1] == turn_up[1], card[1] == trick[0][1], RANKS.index(card[0])))

    return {card: wins(card) for card in DECK if card not in (*seen, turn_up)}


@pytest.mark.parametrize(("seen", "seat"), [("9H 3H 9D", 0), ("4S 3H 9D", 0), ("7H KH 9D", 2), ("2C 3H 9D", 3)])
def test_the_forehead_hand_agrees_with_enumeration(seen, seat):
    """No bid is heard, so every unseen card is as likely."""
    rules = sims.OhHell("devils-bridge", bidding="simultaneous")
    exact = np.mean([*winning_cards(seen.split(), seat, "5S").values()])
    one = analysis.advise_bid(rules, seen=seen, seat=seat, turn_up="5S", deals=40_000).table.iloc[1]
    assert one["make"] == pytest.approx(exact, abs=2 * (one["make_high"] - one["make"]))
    line = {"game": "oh-hell", "rules": rules.to_dict(), "seen": seen, "seat": seat, "turn_up": "5S"}
    assert [analysis.choose_move(line, name).action for name in ("heuristic", "strong")] == [exact > 10 / 21] * 2


def test_an_earlier_bid_tells_of_the_card_on_ones_forehead():
    """The leader sees two low side cards. Only a trump on this forehead could keep it from bidding one."""
    rules = sims.OhHell("devils-bridge", players=3, hook=False)
    line = {"game": "oh-hell", "rules": rules.to_dict(), "turn_up": "5S"}
    chances = winning_cards(["8H", "2D"], 1, "5S")
    said = {own: analysis.choose_move(line | {"seen": [own, "2D"]}, "strong").action for own in chances}
    for bid in (0, 1):
        exact = np.mean([wins for own, wins in chances.items() if said[own] == bid])
        advice = analysis.advise_bid(rules, seen="8H 2D", bids=[bid], turn_up="5S", table="strong", deals=20_000)
        assert advice.table["make"][1] == pytest.approx(exact, abs=0.03)
        assert advice.best == analysis.choose_move(line | {"seen": "8H 2D", "bids": [bid]}).action == 1 - bid


def test_a_short_decks_one_card_hand_agrees_with_enumeration():
    rules = sims.OhHell(players=3, deck_size=12, schedule=[1], trumps="S", bidding="simultaneous")
    chart = analysis.solve_one_card(rules, table_sizes=3).chart.query("seat == 0 and role == 'side'")
    for rank, wins in zip(chart["rank"], chart["wins"], strict=True):
        rest = [card for card in DECK if card[0] in "QKA" and card != f"{rank}H"]
        losers = [
            card for card in rest if card[1] in "DC" or (card[1] == "H" and RANKS.index(card[0]) < RANKS.index(rank))
        ]
        assert wins == pytest.approx(len(losers) * (len(losers) - 1) / (11 * 10))
    assert len(chart) == 3


def test_dealing_card_by_card_makes_every_fitting_deal_as_likely(monkeypatch):
    monkeypatch.setattr(dealing, "_MOST_GROUPS", 0)
    barred = [0b000011, 0b010110, 0b100001]
    fitting = {
        (1 << a | 1 << b, 1 << c, 1 << d)
        for a, b, c, d in permutations(range(6), 4)
        if not ((1 << a | 1 << b) & barred[0] or 1 << c & barred[1] or 1 << d & barred[2])
    }
    hands = dealing.DealSampler(0b111111, [0] * 3, [2, 1, 1], barred).deal(keys_of(0, range(60_000)))
    deals, counts = np.unique(hands, axis=1, return_counts=True)
    assert set(map(tuple, deals.T.tolist())) == fitting
    assert counts / 60_000 == pytest.approx(1 / len(fitting), abs=0.004)


def test_advice_plays_for_a_target_and_for_a_play_off():
    given = {"turn_up": "5S", "table": "heuristic", "deals": 300}
    near = analysis.advise_bid(sims.OhHell(target=100), "AS KS", scores=[95, 0, 0, 0], **given)
    assert (near.best, near.table["win"][2], near.hands_left) == (2, 1, None)
    with pytest.raises(sims.InputError, match="the game is over"):
        analysis.advise_bid(sims.OhHell(target=100), "AS KS", scores=[100, 0, 0, 0], **given)
    rules = sims.OhHell(schedule=[1], scoring="binary", play_off=True)
    assert analysis.simulate(rules, games=200).hands > 400
    assert analysis.compare([rules, rules.replace(play_off=False)], games=70, stronger="bold").variants["ties"][0] == 0


def test_a_sheet_doubles_by_its_trumps_and_checks_the_over_hook(tmp_path):
    rows = [
        "hand,cards,trumps,A bid,A tricks,B bid,B tricks",
        "1,2,spades,2,2,1,0",
        "2,1,hearts,0,0,0,1",
        "3,1,,1,1,1,0",
    ]
    (tmp_path / "sheet.csv").write_text("\n".join(rows))
    sheet = data(
        "sheet", "oh-hell", tmp_path / "sheet.csv", "--set", "doubled_suit=S", "--set", "over_hook=on", "--hands", 20
    )
    assert [(row["least"], row["most"]) for row in sheet["players"]] == [(45, 56), (0, 0)]
    assert [flag["row"] for flag in sheet["flags"]] == [3]
    assert any("trumps of 1 hand" in note for note in sheet["notes"])


@pytest.mark.parametrize(
    "rules",
    [
        {"over_hook": True, "hook": False},
        {"over_hook": True, "bidding": "simultaneous"},
        {"turning": "after-bids", "dealers_card": "always"},
        {"turning": "no-repeats", "trumps": "none"},
        {"forehead": True, "dealers_card": "always"},
        {"doubled_suit": "spades", "trumps": "hearts"},
        {"deck_size": "eight-each", "players": 7},
    ],
)
def test_rules_that_contradict_each_other_are_both_named(rules):
    with pytest.raises(sims.InputError, match="{}=.* cannot be played with {}=".format(*rules)):
        sims.OhHell(**rules)


@pytest.mark.parametrize(
    ("setting", "name"),
    [
        ("decks=2", "two decks"),
        ("deck_size=104", "two decks"),
        ("teams=on", "teams"),
        ("trumps=highest-bidder", "named by a bidder"),
        ("bidding=blind", "blind bids"),
    ],
)
def test_a_rule_that_is_not_played_is_named_as_such(setting, name):
    assert f"{name}, but that is not played" in " ".join(refusal("rules", "oh-hell", "--set", setting).split())
