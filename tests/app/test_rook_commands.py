import pytest
from command import bot, data, refusal, run

HAND = "R14 13 12 10 7 Y14 6 B9 Rook"
WITH_NEST = HAND + " G5 10 Y9 B14 13"
POSITION = {"game": "rook", "rules": {"preset": "tournament"}, "seat": 1, "auction": [70, "pass", "pass", "pass"]}
POSITION |= {"hand": ["R6", "G14", "G13", "G9", "Y5", "Y6", "B7", "B8", "B9"], "trump": "red", "plays": ["Rook"]}


def test_rules():
    rules = data("rules", "rook", "--rules", "one-high", "--set", "counters.rook=25", "--set", "nest-to=Bidder")
    assert (rules["points"], rules["bids"][-1], rules["rules"]["nest_to"]) == (185, 185, "bidder")
    text = run("rules", "rook").out
    assert all(key["key"] in text for key in rules["keys"])


def test_simulate():
    result = data("simulate", "rook", "--hands", "5k")
    assert (result["hands"], result["rules"]["preset"]) == (5000, "kentucky")
    assert all(
        result[key]["low"] < result[key]["value"] < result[key]["high"] for key in ("thrown_in", "winning_bid", "set")
    )
    assert f"{result['played']:,} played" in run("simulate", "rook", "--hands", "5k").out
    assert "Unfinished after 500 deals: 2 games" in run("simulate", "rook", "--games", 2, "--table", "timid:base=0").out
    assert "A finished game took" in run("simulate", "rook", "--games", 1).out


def test_bid():
    arguments = "bid", "rook", HAND, "--auction", "100,pass", "--deals", "3k"
    advice, text = data(*arguments), run(*arguments).out
    assert advice["hand"] == ["R14", "R13", "R12", "R10", "R7", "Y14", "Y6", "B9", "Rook"]
    assert (advice["trump"], [row["bid"] for row in advice["bids"]]) == ("red", [105, 110, 115, 120])
    assert (
        set(advice["pass"])
        == set(advice["bids"][0]["make"])
        == set(advice["bids"][0]["margin"])
        == {"value", "low", "high"}
    )
    assert f"Bid {advice['best']}. Your limit is {advice['limit']}" in text
    assert "Rules: kentucky" in text


def test_a_push_is_within_the_limit_and_says_what_it_gains():
    table = "--rules", "tournament", "--table", "untuned"
    arguments = "bid", "rook", "R10 7 Y11 8 G14 12 5 B14 6", "--auction", "70,75", "--deals", "5k", *table
    advice = data(*arguments)
    assert advice["best"] == 80 <= advice["limit"]
    assert "a pass costs" in advice["reasons"][0]


def test_the_standings_reach_the_players_and_change_the_aim():
    arguments = "bid", "rook", "R14 13 12 7 Y14 6 B9 10 G5", "--deals", "2k"
    level, ahead = data(*arguments), data(*arguments, "--scores", "280,0")
    assert level["pass"] != ahead["pass"]
    assert (level["aim"], level["pass_win"], ahead["aim"]) == ("points", None, "win")
    assert ahead["pass_win"]["low"] > 0.8


def test_nest():
    arguments = "nest", "rook", WITH_NEST, "--auction", "120,pass", "--deals", "2k"
    advice = data(*arguments)
    assert (advice["trump"], len(advice["discards"])) == ("red", 5)
    assert advice["make"]["low"] > 0.5
    assert f"Name red, and put back {' '.join(advice['discards'])}:" in run(*arguments).out


@pytest.mark.parametrize(
    ("arguments", "causes"),
    [
        (
            ("bid", "rook", "R1 14 13 12 10 7 Y14 6 B9 Rook"),
            ["R1 is not in this deck", "--rules one-high, one-high-200"],
        ),
        (
            ("bid", "rook", HAND, "--rules", "no-rook"),
            ["Rook is not in this deck", "--rules kentucky, tournament or red-one"],
        ),
        (("bid", "rook", HAND + " B5 6 7 8"), ["9 cards", "not 13", "--rules full-deck-180"]),
        (("bid", "rook", HAND, "--auction", "70"), ["too low", "--rules tournament"]),
        (("bid", "rook", HAND, "--set", "numbers=1,5-14"), ["(kentucky with numbers=", "with nothing changed"]),
        (("bid", "rook", HAND, "--auction", "100", "pass"), ["one list with commas"]),
        (("bid", "rook", HAND, "--auction", "102"), ["off the step"]),
        (("bid", "rook", HAND, "--auction", "105,105"), ["not a raise"]),
        (("bid", "rook", HAND, "--auction", "125"), ["maximum bid is 120"]),
        (("bid", "rook", HAND, "--auction", "100,pass,pass,pass,105"), ["after the auction is over"]),
        (("bid", "rook", HAND, "--auction", "100,pass,pass,pass"), ["auction is over", "tricklab nest"]),
        (("bid", "rook", HAND, "--auction", "pass,pass,pass,pass"), ["thrown in"]),
        (("bid", "rook", HAND, "--auction", "fold"), ["number or pass"]),
        (("bid", "rook", HAND.replace("B9", "blue 9")), ["ambiguous"]),
        (("bid", "rook", HAND, "--bids", "100"), ["--auction"]),
        (("bid", "rook", HAND, "--seat", 2), ["seat 0's turn"]),
        (("nest", "rook", HAND, "--auction", "100,pass,pass,pass"), ["14 cards with the nest"]),
        (("nest", "rook", WITH_NEST, "--auction", "100,pass"), ["not over: seat 2"]),
        (("nest", "oh-hell", "AS"), ["Only Rook"]),
        (("simulate", "rook", "--players", 5), ["Rook has 4 players"]),
        (("simulate", "rook", "--scoring", "basic"), ["does not apply to Rook"]),
        (("simulate", "rook", "--table", "zero-hunter"), ["Unknown rook player"]),
    ],
)
def test_bad_input_exits_with_2_and_names_the_cause(arguments, causes):
    message = refusal(*arguments)
    assert [cause for cause in causes if cause not in message] == []


def test_the_bot_calls_exchanges_and_plays():
    calling = {"game": "rook", "hand": HAND, "auction": ["pass"]}
    forced = {"game": "rook", "rules": {"all_pass": "dealer-takes"}, "hand": POSITION["hand"], "auction": ["pass"] * 3}
    exchanging = {"game": "rook", "hand": WITH_NEST, "auction": ["pass", "pass", "pass", 100]}
    call, must, exchange, card = bot(calling, forced, exchanging, POSITION)
    assert call == {"action": 100, "legal": ["pass", 100, 105, 110, 115, 120]}
    assert must == {"action": 100, "legal": [100]}
    assert exchange["action"] == {"discards": ["Y9", "Y6", "G10", "G5", "B9"], "trump": "red"}
    assert card == {"action": "R6", "legal": ["R6"]}


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"trump": None}, "which colour is trumps"),
        ({"trump": "blue"}, "ambiguous"),
        ({"plays": ["R6"]}, "R6 appears twice"),
        ({"discards": ["B5", "B6", "G5", "G6", "G7"]}, "Only the bidder"),
        ({"turn_up": "5S"}, "Unknown rook key"),
        ({"scores": [1, 2, 3]}, "two scores"),
        ({"auction": 70}, "as a list"),
        ({"hand": POSITION["hand"][:8], "plays": ["Rook", "B9", "R7", "R8", "R14"]}, "impossible"),
    ],
)
def test_a_bad_position_gets_an_error(changes, cause):
    assert cause in bot(POSITION | changes)[0]["error"]
