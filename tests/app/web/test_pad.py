"""The score pad, against the step-by-step games and the reader of score sheets."""

import random

import pytest
from mixes import MIXES

from tricklab import analysis, sims
from tricklab.app.web.pad import chances, pad

NAMES = ["North", "=East", "Söuth, Jr", "<b>West</b>", "P5", "P6", "P7", "P8"]
SHORT = {"game": "oh-hell", "rules": {"players": 3, "schedule": "2,1"}, "names": NAMES[:3], "dealer": 2}


def play_out(hand, chance):
    while hand.phase != "over":
        if hand.phase == "nest":
            seen = {
                "hand": hand.hand(hand.bidder),
                "auction": hand.auction,
                "face_up": hand.face_up,
                "trump": hand.trump,
            }
            hand.exchange(**analysis.choose_move({"game": "rook", "rules": hand.rules.to_dict(), **seen}).action)
        else:
            method = {"bidding": "bid", "auction": "call", "trump": "name_trumps", "play": "play"}[hand.phase]
            getattr(hand, method)(chance.choice(hand.legal_moves()[:2]))


def answers_of(hand):
    """All that a scorer might be asked."""
    if hand.rules.game == "oh-hell":
        numbers = {
            f"{key} {seat}": n
            for key in ("bid", "tricks")
            for seat, n in enumerate(getattr(hand, key.rstrip("s") + "s"))
        }
        return numbers | {"trump": hand.trump}
    if hand.bidder is None:
        return {"bidder": "nobody"}
    side = hand.bidder % 2
    swept = "yes" if sum(hand.tricks[side::2]) == hand.rules.hand_size else "no"
    return {
        "bidder": hand.bidder,
        "bid": hand.bid,
        "took": hand.taken()[side],
        "defended": hand.taken()[1 - side],
        "swept": swept,
    }


def evening_of(rules, chance, most_hands):
    """A game of the referee's, and the same as it is tapped onto the pad."""
    game = (sims.OhHellGame if rules.game == "oh-hell" else sims.RookGame)(rules, first_dealer=1, seed=3)
    evening = {"game": rules.game, "rules": rules.to_dict(), "names": NAMES[: rules.players], "dealer": 1}
    shown = pad(evening)
    while not game.is_over and len(game.hands) < most_hands:
        play_out(hand := game.next_hand(), chance)
        assert shown["hand"]["seating"] == game.seating
        while shown["wanted"] and shown["hand"]["place"] == [0, len(game.hands) - 1]:
            labels = {choice["value"]: choice["label"] for choice in shown["wanted"]["choices"]}
            label = labels[str(answers_of(hand)[shown["wanted"]["key"]])]
            shown = pad(evening | {"games": shown["games"], "add": label})
    return game, evening | {"games": shown["games"]}, shown


def totals_in(shown):
    return [tile["total"] for tile in shown["board"]["tiles"]]


@pytest.mark.parametrize("name", MIXES)
@pytest.mark.parametrize("seed", range(12))
def test_the_pad_keeps_the_referees_score_under_any_rules(name, seed):
    game, _, shown = evening_of(MIXES[name](chance := random.Random(seed)), chance, 5)
    assert totals_in(shown)[: len(game.totals)] == game.totals
    assert (shown["wanted"] is None) == game.is_over
    assert all(shown["sides"][side] in shown["sentence"] for side in game.winners)


@pytest.mark.parametrize(
    "rules",
    [
        sims.OhHell(largest_hand=3),
        sims.OhHell(players=5, largest_hand=3, scoring="trick", doubled_suit="hearts"),
        sims.Rook(),
    ],
    ids=str,
)
def test_the_sheet_is_read_back_with_the_same_totals(rules, tmp_path):
    game, evening, shown = evening_of(rules, random.Random(1), 8)
    text = pad(evening | {"sheet": True})["sheet"]
    assert ",=East" not in text
    (path := tmp_path / "evening.csv").write_text(text, "utf-8-sig")
    sheet = analysis.read_sheet(rules, path, hands=20, model="heuristic")
    assert dict(zip(sheet.table["name"], sheet.table["total"], strict=True)) == dict(
        zip(shown["sides"], game.totals, strict=True)
    )
    assert sheet.flags.empty


def test_the_dealer_the_size_and_the_hook_move_on():
    shown = pad(SHORT | {"add": "1 0"})
    assert shown["wanted"]["prompt"] == "What did Söuth, Jr bid? Not 1."
    with pytest.raises(sims.InputError, match="The hook bars Söuth, Jr from bidding 1"):
        pad(SHORT | {"games": shown["games"], "add": "1"})
    shown = pad(SHORT | {"games": shown["games"], "add": "2 1 0 1"})
    assert totals_in(shown) == [11, 10, 0]
    assert shown["hand"]["standings"] == {"cards": 1, "scores": [10, 0, 11], "hands_left": 0}
    assert [tile["deals"] for tile in shown["board"]["tiles"]] == [True, False, False]
    shown = pad(SHORT | {"games": shown["games"], "add": "0 0 0 0 0 1"})
    assert shown["sentence"] == "=East won the game, with 20."
    assert pad(SHORT | {"games": [*shown["games"], []]})["hand"]["names"][-1] == "=East"


def test_a_correction_is_checked_and_loses_no_later_hand():
    evening = {"game": "rook", "names": NAMES[:4], "dealer": 3, "rules": {"target": 200}}
    games = pad(evening | {"add": "North 100 100 söuth jr 100 95 North 100 100"})["games"]
    assert pad(evening | {"games": games})["wanted"]
    games[0][1] |= pad(
        evening | {"games": games, "correct": {"game": 0, "hand": 1, "answers": games[0][1] | {"took": "120"}}}
    )["answers"]
    shown = pad(evening | {"games": games})
    assert (totals_in(shown), len(shown["games"][0])) == ([220, 20, 220, 20], 3)
    assert shown["history"][0]["note"].startswith("The 1 hand entered after")
    games = pad(SHORT | {"add": "1 0 2 1 0 1"})["games"]
    wrong = games[0][0] | {"tricks 0": "2", "tricks 1": "1"}
    problem = pad(SHORT | {"games": games, "correct": {"game": 0, "hand": 0, "answers": wrong}})["problem"]
    assert problem == "The tricks must add up to 2."


def chances_at(request):
    return [each["value"] for each in chances(request)(1, None)["chances"]]


def test_chances_follow_the_totals():
    last_hand = {"game": "oh-hell", "rules": {"players": 3, "schedule": "2,1"}, "hands_left": 0, "cards": 1}
    assert chances_at(last_hand | {"scores": [0, 12, 0]}) == [0, 1, 0]  # one card scores 11 at most
    assert 0.5 < chances_at(last_hand | {"scores": [0, 12, 0], "hands_left": 1, "cards": 2})[1] < 0.9
    assert chances_at(last_hand | {"scores": [2, 0, 2], "rules": {**last_hand["rules"], "scoring": "negative"}}) == [
        0,
        1,
        0,
    ]
    ahead, behind = chances_at({"game": "rook", "scores": [290, 0]})
    assert (ahead > 0.9, ahead + behind) == (True, pytest.approx(1))


def test_a_bidder_is_typed_by_name_and_never_by_a_number():
    evening = {"game": "rook", "names": ["Player", "Player 1", "South", "West"], "dealer": 3}
    assert totals_in(pad(evening | {"add": "player 1, 100, 110"})) == [10, 110, 10, 110]
    with pytest.raises(sims.InputError, match="Choose Player, Player 1, South, West or All passed"):
        pad(evening | {"add": "1"})


def test_an_earlier_game_that_a_correction_leaves_open_says_so():
    evening = {"game": "rook", "names": NAMES[:4], "games": [[{"bidder": "0", "bid": "100", "took": "90"}], []]}
    assert [game["verdict"] for game in pad(evening)["history"]] == ["As it now stands, nobody won it.", ""]
