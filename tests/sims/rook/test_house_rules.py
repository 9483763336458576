"""Known answers for the rules that tables add."""

from itertools import combinations

import numpy as np
import pytest
from command import data, refusal

from tricklab import analysis, sims
from tricklab.sims.engine.bits import ALL_CARDS
from tricklab.sims.engine.draws import keys_of
from tricklab.sims.games import seated
from tricklab.sims.play.seating import set_table
from tricklab.sims.play.trials import GameBlock
from tricklab.sims.rook.compiled.exchanges import exchanges
from tricklab.sims.rook.compiled.hand import BIDDER, EXCHANGED, IS_MADE, IS_MOON, TAKEN, WINNING_BID
from tricklab.sims.rook.compiled.win_chances import win_chances_at
from tricklab.sims.rook.endings import HandEnd, settled
from tricklab.sims.rook.ideas import Idea
from tricklab.sims.rook.nest import check_discards
from tricklab.sims.rook.play import RookTricks
from tricklab.sims.rook.rules import points_of, ranks

CHEAP = {"table": "heuristic", "deals": 200}


def after(rules, trump, cards):
    tricks = RookTricks(rules, trump, 0)
    for card in cards.split():
        tricks.add(card)
    return tricks


def test_the_red_one_is_the_highest_trump():
    rules = sims.Rook("red-one")
    tricks = after(rules, "green", "Rook G14 R1 G5")
    assert (tricks.winners, points_of(rules, tricks.taken_by(2))) == ([2], 65)
    assert after(rules.replace(extra_trump_rank="below"), "green", "Rook G14 R1 G5").winners == [0]
    assert after(rules, "green", "R7").legal(["R1", "Y5"]) == ["R1", "Y5"]


@pytest.mark.parametrize(
    ("preset", "sizes"),
    [
        ("red-one", (42, 6, 150)),
        ("county-fair", (40, 4, 100)),
        ("invitational", (45, 5, 200)),
        ("western-new-york", (57, 5, 180)),
    ],
)
def test_the_presets_cards_nest_and_points(preset, sizes):
    rules = sims.Rook(preset)
    assert (len(rules.deck), rules.nest_size, rules.points_in_play) == sizes


def test_without_trumps_the_rook_is_the_only_one():
    rules = sims.Rook(no_trumps=True, rook="lowest")
    assert after(rules, "none", "Rook").legal(["G5", "R14"]) == ["G5", "R14"]
    assert after(rules, "none", "R14 Rook G14 R5").winners == [1]


@pytest.mark.parametrize("typed", ["12.5", 12.5, "12½", "12 1/2", "Twelve and a half"])
def test_the_rook_between_any_two_numbers(typed):
    assert ranks(sims.Rook(rook=typed))[-4:] == ["12", "Rook", "13", "14"]


def ending(rules, before, scores, is_made=True, is_last=False, is_moon=False):
    """The first side bid."""
    hand = HandEnd(np.array(scores), np.array([True, False]), is_made, is_moon)
    totals, winners = settled(rules, np.add(before, scores), hand, is_last)
    return totals.tolist(), np.flatnonzero(winners).tolist()


def test_endings():
    out = sims.Rook("one-high", going_out="bidders", ceiling=430)
    assert ending(out, [300, 420], [120, 60]) == ([420, 430], [])
    assert ending(out, [400, 430], [100, 80]) == ([500, 430], [0])
    assert ending(out, [0, 420], [-120, 100], is_made=False) == ([-120, 430], [])
    assert ending(out.replace(going_out="bidders-or-setters"), [0, 420], [-120, 100], is_made=False)[1] == [1]
    assert ending(out.replace(winning_lead=600), [-200, 420], [-120, 100], is_made=False) == ([-320, 520], [1])
    assert ending(out.replace(ceiling="none"), [400, 600], [100, 80])[1] == [0]
    counted = sims.Rook("invitational")
    assert [ending(counted, [0, 40], [120, 80], is_last=last)[1] for last in (False, True)] == [[], [0, 1]]
    assert ending(sims.Rook(moon="game"), [290, -900], [-300, 5], is_made=False, is_moon=True)[1] == [1]


def moon_hand(rules):
    """The bidder holds every trump."""
    own = [card for card in rules.deck if card[0] == "R" and card != "R6"][:10]
    rest = [card for card in rules.deck if card not in own]
    nest = [card for card in rest if card[0] == "R" or card == "Rook"]
    nest += [card for card in rest if card not in nest and card[1:] in "89"][: 5 - len(nest)]
    rest = [card for card in rest if card not in nest]
    hand = sims.RookHand(rules, [own, rest[0::3], rest[1::3], rest[2::3]])
    hand.call("moon")
    hand.exchange(nest, "red")
    return hand


def test_a_moon_is_won_or_lost_whole():
    rules = sims.Rook("one-high", moon=500, first_lead="bidder", nest_to="bidder")
    hand = moon_hand(rules)
    while hand.phase == "play":
        hand.play(hand.legal_moves()[0])
    assert hand.scores() == [500, 0]
    rest = [card for card in rules.deck if card[0] in "GB"]
    hands = [
        "Y6 Rook R1 R14 R13 R12 R11 R10 R9 R8",
        ["Y7", *rest[:9]],
        ["Y5", "Y1", "Y14", "Y13", "Y12", "Y11", "Y10", "Y9", "Y8", rest[9]],
        [rest[19], *rest[10:19]],
    ]
    hand = sims.RookHand(rules, hands)
    hand.call("shoot the moon")
    hand.exchange([card for card in hand.hand(0) if card not in hands[0].split()], "red")
    for card in ("Y6", "Y7", "Y5", "B7"):
        hand.play(card)
    while hand.phase == "play":
        hand.play(hand.legal_moves()[0])
    assert (hand.taken(), hand.scores()) == ([175, 5], [-500, 5])


def test_with_a_moon_the_highest_bid_does_not_end_the_auction():
    hand = sims.RookHand.deal(sims.Rook(moon=500))
    hand.call(120)
    assert hand.legal_moves() == ["pass", "moon"]
    hand.call("moon")
    assert (hand.phase, hand.bid, hand.bidder) == ("nest", "moon", 1)
    assert "have no moon" in refusal("bid", "rook", "R14 13 12 10 7 Y14 6 B9 Rook", "--auction", "moon")


def test_the_moon_is_called_only_with_a_hand_for_it():
    rules = sims.Rook("tournament", moon=500)
    outcome = set_table(rules, seated(rules, "heuristic")).play(keys_of(1, range(400_000))).outcome
    moons = outcome[IS_MADE][outcome[IS_MOON] != 0]
    assert len(moons) > 10
    assert moons.mean() > 0.65
    hands = "Rook R14 13 12 11 10 9 Y14 G14", "R14 12 10 7 Y14 6 B9 G8 Rook"
    assert [analysis.advise_bid(rules, hand, **CHEAP).best == "moon" for hand in hands] == [True, False]


@pytest.mark.parametrize(
    ("limit", "trump"), [(0, "red"), (1, "red"), (2, "green"), ("last-resort", "red"), ("last-resort", "black")]
)
def test_the_burials_within_a_limit_agree_with_enumeration(limit, trump):
    rules = sims.Rook(burial_limit=limit)
    hand = ["R14", "R13", "R10", "R9", "R7", "R6", "Y14", "Y10", "Y5", "G5", "G10", "G8", "B9", "Rook"]
    counters = {card for card in hand if points_of(rules, [card])}
    idle = {card for card in hand if card not in counters and card[0] != trump[0].upper()}
    lawful = 0
    for discards in map(set, combinations(hand, 5)):
        is_lawful = (
            not discards & counters or idle <= discards if limit == "last-resort" else len(discards & counters) <= limit
        )
        lawful += is_lawful
        try:
            check_discards(rules, hand, [*discards], trump)
        except sims.IllegalMoveError:
            assert not is_lawful
        else:
            assert is_lawful
    assert exchanges(rules, hand, Idea(trump)).legal == lawful


def test_trumps_first_are_advised_on_without_the_nest_and_then_kept():
    rules = sims.Rook("county-fair")
    hand = "G14 13 12 10 7 Y14 6 B9 B6"
    first = analysis.advise_nest(rules, hand, auction="65,pass,pass,pass", **CHEAP)
    assert (first.trump, first.discards, len(first.table)) == ("green", [], 4)
    then = analysis.advise_nest(rules, f"{hand} B14 13 12 11", auction="65,pass,pass,pass", trump="green", **CHEAP)
    assert (set(then.table["trump"]), len(then.discards)) == ({"green"}, 4)
    with pytest.raises(sims.InputError, match="give the `trump` that was named"):
        analysis.advise_nest(rules, f"{hand} B14 13 12 11", auction="65,pass,pass,pass")


def test_a_face_up_card_is_asked_for_and_counts():
    rules = sims.Rook("tournament", face_up=True)
    hand = "R14 13 12 10 7 Y14 6 B9 B6"
    good, poor = (analysis.advise_bid(rules, hand, face_up=card, **CHEAP).table["make"][6] for card in ("Rook", "G6"))
    assert good > poor + 0.15
    assert "--face-up R5" in refusal("bid", "rook", hand, "--set", "face_up=on")
    assert "goes with it to the bidder" in refusal("bid", "rook", hand, "--set", "face_up=on", "--face-up", "R7")


def test_a_hand_that_is_dealt_again_gets_no_advice():
    given = "bid", "rook", "R6 7 8 9 Y6 7 8 G11 12 13", "--rules", "invitational", "--deals", 20, "--face-up"
    assert "dealt again" in refusal(*given, "B6")
    assert data(*given, "B5")["bids"][-1]["make"]["value"] < 0.2


@pytest.mark.parametrize(
    "rule", [{"game_hands": 3, "target": "none"}, {"going_out": "bidders", "ceiling": 230}, {"winning_lead": 200}]
)
def test_win_chances_under_other_endings_are_those_of_whole_games(rule):
    rules = sims.Rook("tournament", **rule)
    people = seated(rules, "heuristic-1,bold-1,heuristic-1,bold-1")  # these hardly change their ways with the score
    games = GameBlock(rules, people, 3, range(20_000))
    assert list(games)
    level = np.zeros(1, np.int64)
    chance = win_chances_at(rules, people, 0, 3).chance(level, level)[0]
    assert chance == pytest.approx(games.by_person(games.wins)[0].mean() / 2, abs=0.035)


def test_a_sheet_with_a_moon_and_a_ceiling(tmp_path):
    rows = ["hand,bidder,bid,We,They", "1,We,moon,-500,5", "2,They,100,0,120", "3,We,100,-100,110"]
    (tmp_path / "sheet.csv").write_text("\n".join(rows))
    given = "sheet", "rook", tmp_path / "sheet.csv", "--hands", 50, "--table", "heuristic"
    sheet = data(*given, "--set", "moon=500", "--set", "going_out=bidders", "--set", "ceiling=200")
    assert ({row["name"]: row["total"] for row in sheet["players"]}, sheet["flags"]) == ({"We": -600, "They": 200}, [])
    assert "these rules do not have" in data(*given)["flags"][0]["problem"]


@pytest.mark.parametrize(
    "rules",
    [
        {"extra_trump": "R1", "no_trumps": True},
        {"extra_trump": "R1", "rook": "none"},
        {"extra_trump": "R1", "numbers": "1-14"},
        {"burial_limit": 2, "bury_counters": False},
        {"face_up_saves": True, "face_up": False},
        {"going_out": "bidders", "target": "none"},
        {"ceiling": 200, "going_out": "anyone"},
        {"target": "none", "game_hands": "none"},
        {"redeal": "no-counters", "counters": "rook:100"},
        {"all_points_to": "either-side", "all_points_score": "none"},
    ],
)
def test_rules_that_contradict_each_other_are_both_named(rules):
    with pytest.raises(sims.InputError, match="{}=.* cannot be played with {}=".format(*rules)):
        sims.Rook(**rules)


@pytest.mark.parametrize(
    ("line", "name"),
    [
        ("call_partner = true", "a called partner"),
        ("players = 5", "other than four"),
        ("hold_bid = true", "may be held"),
    ],
)
def test_a_rule_that_is_not_played_is_named_as_such(line, name, tmp_path):
    (tmp_path / "rules.toml").write_text(line)
    (tmp_path / "game.txt").write_text(f"game: rook\nplayers: A B C D\nset: {line}\nhand 1\nbids: pass pass pass pass")
    for message in (
        refusal("rules", "rook", "--rules", tmp_path / "rules.toml"),
        refusal("review", tmp_path / "game.txt"),
    ):
        assert name in message
        assert "not played" in message


def test_the_heuristic_names_no_trumps_only_where_that_does_about_as_well():
    rules = sims.Rook("tournament", no_trumps=True)
    keys = keys_of(1, range(400_000))
    free, bound = (
        set_table(each, seated(each, "heuristic")).play(keys).outcome
        for each in (rules, rules.replace(no_trumps=False))
    )
    named = (free[WINNING_BID] > 0) & (free[EXCHANGED] & ~ALL_CARDS == 0)
    took = [np.where(each[BIDDER] % 2, each[TAKEN + 1], each[TAKEN])[named].mean() for each in (free, bound)]
    assert named.sum() > 100
    assert took[0] > took[1] - 8
