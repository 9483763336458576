import pytest
from command import bot, data, refusal, run

BID = "bid", "oh-hell", "AS KS 7H 4D 2C"
POSITION = {"game": "oh-hell", "rules": {"scoring": "basic"}, "players": 4, "cards": 3, "seat": 3, "turn_up": "5S"}
POSITION |= {"hand": ["AS", "7H", "2C"], "bids": [1, 1, 0], "plays": []}


def test_rules():
    rules = data("rules", "oh-hell", "--players", 6, "--scoring", "penalty")
    assert rules["schedule"] == [8, 7, 6, 5, 4, 3, 2, 1, 2, 3, 4, 5, 6, 7, 8]
    assert rules["scores"]["5"][2] == [-25, -10, 20, -10, -25, -40]
    text = run("rules", "oh-hell").out
    assert all(key["key"] in text for key in rules["keys"])


def test_one_formula_can_be_changed():
    rules = data("rules", "oh-hell", "--scoring", "basic", "--set", "scoring.made_zero=5")
    assert (rules["scores"]["1"], rules["rules"]["scoring"]["name"]) == ([[5, 1], [0, 11]], "custom")


def test_players():
    listed = data("players", "oh-hell", "bold:control=2")
    assert {each["name"] for each in listed["players"]} == {
        "random",
        "heuristic",
        "novice",
        "timid",
        "bold",
        "zero-hunter",
        "untuned",
        "strong",
        "strong-1",
        "club",
        "expert",
    }
    values = {each["name"]: each["value"] for each in listed["parameters"]}
    assert (values["optimism"], values["control"]) == (0.6, 2)
    assert "optimism" in run("players", "oh-hell").out
    assert "no parameters" in run("players", "oh-hell", "random").out
    assert "card_noise" in run("players", "oh-hell", "club").out


@pytest.mark.parametrize("count", ["2000", "2,000", "2e3", "2k", "0.002M"])
def test_simulate_carries_its_rules_players_and_seed(count):
    result = data(
        "simulate",
        "oh-hell",
        "--cards",
        5,
        "--hands",
        count,
        "--players",
        3,
        "--table",
        "timid,bold:control=2,slips=0.5,random",
        "--seed",
        9,
    )
    assert (result["hands"], result["seed"], result["rules"]["players"]) == (2000, 9, 3)
    assert [player["parameters"].get("slips") for player in result["players"]] == [0, 0.5, None]
    assert all(
        seat[key]["low"] < seat[key]["value"] < seat[key]["high"]
        for seat in result["seats"]
        for key in ("made", "score")
    )


def test_the_text_shows_the_same_numbers():
    for amount, rows, decimals in (("--hands", "seats", 1), ("--games", "people", 2)):
        arguments = "simulate", "oh-hell", amount, 300
        made = data(*arguments)[rows][3]["made"]["value"]
        assert f"{made:.{decimals}%} ±" in run(*arguments).out
    arguments = *BID, "--turn-up", "5S", "--bids", "1,2,0", "--deals", "5k"
    advice, text = data(*arguments), run(*arguments).out
    assert (advice["hand"], [row["bid"] for row in advice["bids"]]) == (["AS", "KS", "7H", "4D", "2C"], [0, 1, 3, 4, 5])
    assert f"Bid {advice['best']}: it is made {advice['bids'][2]['make']['value']:.0%}" in text
    assert "barred by the hook" in text


@pytest.mark.parametrize(("flag", "trump"), [("S", "spades"), ("none", "none"), ("♥", "hearts")])
def test_bid_without_a_turn_up(flag, trump):
    advice = data("bid", "oh-hell", "2c", "as", "--trump", flag, "--deals", 1000)
    assert (advice["hand"], advice["trump"], advice["turn_up"]) == (["AS", "2C"], trump, None)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (("bid", "oh-hell", "AS AS", "--trump", "S"), "AS appears twice"),
        ((*BID, "--turn-up", "KS"), "KS is the turn-up"),
        (("bid", "oh-hell", "AKQJ.AKQJ..", "--trump", "S", "--players", 7), "at most 7 each"),
        ((*BID, "--trump", "S", "--bids", "6"), "bids run from 0 to 5"),
        ((*BID, "--trump", "S", "--bids", "-1"), "bids run from 0 to 5"),
        ((*BID, "--trump", "S", "--bids", "1,1,1,1"), "Too many bids"),
        ((*BID, "--trump", "S", "--bids", "1,,1"), "empty entry"),
        ((*BID, "--trump", "S", "--bids", "1", "--seat", 3), "seat 1's turn"),
        ((*BID, "--trump", "H", "--turn-up", "5S"), "only one of the two"),
        ((*BID, "--trump", "S", "--deals", 10, "--precision", 1), "not both"),
        (("bid", "oh-hell", "♠AK ♥7", "--trump", "S", "--bids", "1", "2"), "one list with commas"),
        (("bid", "oh-hell", "AK.7..4", "--trump", "S", "--bids=1,", "2"), "one list with commas"),
        ((*BID, "--trump", "S", "--bids", "1", "--bids", "0"), "Give --bids once"),
        ((*BID, "--trump", "5S"), "goes in --turn-up"),
        ((*BID, "--turn-up", "S"), "use --trump spades"),
        ((*BID, "--turn-up", "5S", "--rules", "kachuful"), "turn no card up"),
        (("simulate", "oh-hell", "--rules", "boerenbridge", "--trump", "S"), "largest hand without trumps"),
        (("rules", "kachuful"), "oh-hell --rules kachuful"),
        (BID, "Say what is trumps"),
        (("rules", "oh-hel"), "Did you mean 'oh-hell'"),
        (("rules", "oh-hell", "--rules", "standrad"), "Did you mean 'standard'"),
        (("rules", "oh-hell", "--set", "hok=off"), "Did you mean 'hook'"),
        (("rules", "oh-hell", "--set", "hook"), "KEY=VALUE"),
        (("rules", "oh-hell", "--players", 3, "--set", "players=5"), "set twice"),
        (("rules", "oh-hell", "--rules", "missing.toml"), "no such file"),
        (("simulate", "oh-hell", "--table", "heuristc"), "Did you mean 'heuristic'"),
        (("simulate", "oh-hell", "--table", "bold:optimisn=1"), "Did you mean 'optimism'"),
        (("simulate", "oh-hell", "--table", "bold:optimism=nan"), "from -3 to 3"),
        (("simulate", "oh-hell", "--table", "bold,timid"), "2 players for 4 seats"),
        (("simulate", "oh-hell", "--hands", "lots"), "must be a count"),
        (("simulate", "oh-hell", "--hands", "0"), "must be from 1"),
        (("simulate", "oh-hell", "--hands", 5, "--games", 5), "not both"),
        (("simulate", "oh-hell", "--games", 5, "--cards", 5), "Leave out --cards"),
        (("simulate", "oh-hell", "--threads", 0), "threads must be from 1"),
        (("simulate", "oh-hell", "--seed", "x"), "seed must be a whole number"),
        (("bot", "--player", "nobody"), "Unknown oh-hell player"),
    ],
)
def test_bad_input_exits_with_2_and_names_the_cause(arguments, cause):
    assert cause in refusal(*arguments)


def test_the_bot_answers_bids_and_cards():
    playing = POSITION | {"bids": [1, 1, 0, 2], "plays": ["9H", "KH", "2H"]}
    assert bot(POSITION, playing) == [{"action": 2, "legal": [0, 2, 3]}, {"action": "7H", "legal": ["7H"]}]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        (b"{oops", "not valid JSON"),
        (b"\xff\xfe", "not valid JSON"),
        (b"[1]", "A position is an object"),
        (b"[" * 5000, "nested"),
        (b" " * 200_000 + b"1", "too long"),
        (b'{"game": "oh-hell", "game": "rook"}', "twice"),
        ({"game": "oh-hell"}, "needs the key 'hand'"),
        (POSITION | {"hnad": []}, "Did you mean 'hand'"),
        (POSITION | {"turn_up": None}, "(turn_up 5S)"),
        (POSITION | {"seat": 1}, "seat 3's turn"),
        (POSITION | {"cards": 4}, "not 4"),
        (POSITION | {"bids": [1, True, 0]}, "whole number"),
        (POSITION | {"bids": [1, 1, 0, 1]}, "hook"),
        (POSITION | {"rules": {"players": 5}}, "its rules have 5"),
        (POSITION | {"rules": 7}, "rules key"),
        (POSITION | {"scores": [1, 2]}, "one score for each"),
        (POSITION | {"hand": ["AS", "7H"], "bids": [1, 1, 0, 2], "plays": ["9H", "KH", "2H", "3S"]}, "impossible"),
    ],
)
def test_a_bad_line_gets_an_error_and_the_next_is_served(line, cause):
    first, second = bot(line, POSITION)
    assert cause in first["error"]
    assert second["action"] == 2


def test_the_bot_keeps_nothing_between_lines():
    others = [POSITION | {"hand": ["AS", "7H", rank + "C"]} for rank in "23456789"]
    forward, backward = bot(*others, player="random"), bot(*others[::-1], player="random")
    assert forward == backward[::-1]
    assert len({answer["action"] for answer in forward}) > 1
