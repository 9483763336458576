"""Who won each game of a record, and the review of one that stops part way."""

from pathlib import Path

import pytest
from command import data, run

from tricklab import analysis, reports

SAMPLES = Path(__file__).parents[3] / "samples"
OH_HELL, ROOK = ((SAMPLES / f"{game}-record.txt").read_text() for game in ("oh-hell", "rook"))
FLAGS = "--table", "heuristic", "--deals", 50
TOTALS = "Totals: South 22; North 21; East 12; West 0."


def scheduled(sizes, *more):
    return OH_HELL.replace("players:", "".join(f"set: {each}\n" for each in (f"schedule={sizes}", *more)) + "players:")


def saved(tmp_path, text):
    (path := tmp_path / "record.txt").write_text(text)
    return path


def printed(path):
    return " ".join(run("review", path, *FLAGS).out.split())


@pytest.mark.parametrize(
    ("text", "state", "words"),
    [
        (scheduled("3,2"), "over", f"South won the game. {TOTALS}"),
        (scheduled("3,2,1"), "unfinished", f"The game is unfinished: after 2 hands, South leads. {TOTALS}"),
        (OH_HELL, "no-game", f"The record is not a whole game under these rules: over 2 hands, South leads. {TOTALS}"),
        (scheduled("3,2", "scoring.lowest_wins=true"), "over", "West won the game. Totals: West 0; East 12;"),
        (scheduled("3,2", "scoring.made=10"), "over", "North and South shared the game."),
        (scheduled("3,2", "scoring.made=10", "play_off=on"), "unfinished", "North and South share the lead."),
        (ROOK, "unfinished", "after 1 hand, North and South lead. Totals: North and South 100; East and West 20."),
        (ROOK.replace("players:", "set: target=100\nplayers:"), "over", "North and South won the game."),
        ("game: rook\nplayers: A B C D\nbids: pass pass pass pass", "unfinished", "the scores are level."),
    ],
    ids=range(9),
)
def test_a_review_says_who_won_or_who_leads(text, state, words, tmp_path):
    path = saved(tmp_path, text)
    assert {row["state"] for row in data("review", path, *FLAGS)["games"]} == {state}
    assert words in printed(path)


def test_each_game_has_its_winner_in_the_data_and_on_the_page(tmp_path):
    first_hand = OH_HELL[OH_HELL.index("hand 1") : OH_HELL.index("hand 2")].replace("West", "North")
    review = analysis.review(saved(tmp_path, scheduled("3,2") + first_hand), table="heuristic", deals=50)
    assert review.games.query("is_first").to_numpy().tolist() == [
        [1, 2, "over", "South", 22, True],
        [2, 1, "unfinished", "West", 12, True],
    ]
    reports.export(review, tmp_path / "review.html")
    page = (tmp_path / "review.html").read_text()
    assert f"South won game 1. {TOTALS}" in page
    assert "Game 2 is unfinished: after 1 hand, West leads." in page


@pytest.mark.parametrize(
    ("text", "end", "count"), [(scheduled("3,2"), " 8C", 21), (ROOK, " Y5 R5", 11)], ids=["oh-hell", "rook"]
)
def test_choices_before_the_stop_are_judged_as_in_the_whole_record(text, end, count, tmp_path):
    whole = data("review", saved(tmp_path, text), *FLAGS)
    cut = data("review", saved(tmp_path, text[: text.index(end)]), *FLAGS)
    words = [
        [(row["hand"], row["name"], row["made"], row["aim"]) for row in each["decisions"]] for each in (cut, whole)
    ]
    assert words[0] == [each for each in words[1] if each in words[0]]
    assert cut["decisions"][:11] == whole["decisions"][:11]
    assert len(cut["decisions"]) >= count
    assert {row[key] for row in cut["hands"][-4:] for key in ("score", "result", "par", "luck", "others")} == {None}
    assert cut["hands"][:-4] == whole["hands"][:-4]


def test_an_unfinished_hand_adds_to_no_total_and_says_what_was_not_judged(tmp_path):
    text = scheduled("3,2")
    path = saved(tmp_path, text[: text.index("  AS 9C")])
    review = data("review", path, *FLAGS)
    assert [row["score"] for row in review["people"]] == [11, 10, 12, 0]
    assert [row["error"] is not None for row in review["hands"][4:]] == [True, False, False, False]
    assert review["notes"] == [
        "Hand 2 stops after trick 1, so it has no score and no luck. The choices of South, West and North cannot be "
        "judged without the cards that were dealt."
    ]
    assert "The game is unfinished: after 1 hand, South leads." in printed(path)
    assert "Hand 2, unfinished" in printed(path)


def test_a_bidder_without_the_nest_is_judged_only_on_the_bid(tmp_path):
    lines = [line for line in ROOK.splitlines()[:17] if not line.startswith(("South", "West"))]
    review = data("review", saved(tmp_path, "\n".join(lines)), *FLAGS)
    assert "North's nest and play cannot be judged" in review["notes"][0]
    assert [row["choices"] for row in review["people"]] == [1, 3, 0, 0]


def test_a_record_with_nothing_to_judge_still_has_a_review(tmp_path):
    path = saved(tmp_path, "game: oh-hell\nplayers: A B C\ntrump: S\nbids: 2 0")
    assert "Hand 1 stops in the bidding, after 2 bids" in printed(path)
    assert "No choice was judged." in printed(path)
    for name in ("review.html", "review.csv"):
        assert run("review", path, *FLAGS, "--out", tmp_path / name).code == 0
