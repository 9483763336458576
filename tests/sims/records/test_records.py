"""Records: what the engine writes is read back whole, and what people type is understood or refused by line."""

from pathlib import Path

import pytest
from command import data, refusal

from tricklab import analysis, sims
from tricklab.sims.records.reading import parse_record, read_record

SAMPLES = Path(__file__).parents[3] / "samples"
OH_HELL, ROOK = ((SAMPLES / f"{game}-record.txt").read_text() for game in ("oh-hell", "rook"))
OWN_SCORING = {"name": "ours", "made": "3 + b/2", "took_more": "-d", "took_fewer": "0"}


@pytest.mark.parametrize(
    "rules",
    [
        sims.OhHell(largest_hand=4, scoring=OWN_SCORING),
        sims.OhHell("kachuful", players=8, bidding="simultaneous"),
        sims.OhHell("swedish-plump", players=3, schedule=[17, 1], hook=3),
        sims.Rook(),
        sims.Rook("full-deck-180"),
        sims.Rook("thirteens", nest=0, counters={"5": 5, "13": 20}),
    ],
    ids=str,
)
def test_simulated_games_come_back_with_their_rules_and_totals(rules, tmp_path):
    table = ["heuristic", "random", "bold", "novice"] * 2
    result = analysis.simulate(rules, games=3, table=table[: rules.players], seed=5, record=tmp_path / "games.txt")
    record = read_record(tmp_path / "games.txt")
    assert (record.rules, len(record.entries), record.entries[-1].game) == (rules, result.hands, 3)
    for person, total in enumerate(result.people["total"]):
        assert sum(e.hand.scores[e.seating.index(person)] for e in record.entries) == pytest.approx(3 * total)


def test_single_hands_are_recorded_and_nothing_is_overwritten(tmp_path):
    command = "simulate", "oh-hell", "--cards", 2, "--trump", "none", "--record", (path := tmp_path / "hands.txt")
    score = data(*command, "--hands", 4)["seats"][3]["score"]["value"]
    assert sum(entry.hand.scores[3] for entry in read_record(path).entries) == pytest.approx(4 * score)
    assert "exists already" in refusal(*command)
    assert "at most 2,000" in refusal(*command, "--hands", "1M", "--force")
    assert len(read_record(path).entries) == 4


def test_the_samples():
    """They are also format 1 as it was released."""
    assert [(e.seating, e.hand.scores) for e in parse_record(OH_HELL).entries] == [
        ([0, 1, 2, 3], [11, 10, 12, 0]),
        ([1, 2, 3, 0], [2, 10, 0, 10]),
    ]
    assert parse_record(ROOK).entries[0].hand.scores == [100, 20, 100, 20]


def test_rooks_hands_follow_from_the_nest_and_the_plays():
    short = "\n".join(line for line in ROOK.splitlines() if not line.startswith(("North", "East", "South", "West")))
    assert parse_record(f"{short}\nkitty: R12 R8 R7 B6 B5") == parse_record(ROOK)


@pytest.mark.parametrize("text", [OH_HELL, ROOK])
@pytest.mark.parametrize(
    "resave",
    [
        lambda text: text.encode("utf-8-sig"),
        lambda text: text.replace("\n", "\r\n").encode("utf-16"),
        lambda text: text.upper().encode(),
        lambda text: ("Round 1\n" + text.replace("scoring:", "Scoring").replace("turn-up", "trump")).encode(),
        lambda text: text.replace("hand 1\ndealer: West", "Game #1\ndealer: West\nHand #1 (the first)").encode(),
        lambda text: ("Friday night\n\n" + text.replace("\n", " \n\n\t").replace(": ", " = ")).encode(),
        lambda text: (text.replace(", ", "; ").replace("West", "Vést") + "Totals: 1, 2\n").encode("cp1252"),
    ],
)
def test_a_record_as_people_save_it(text, resave, tmp_path):
    (path := tmp_path / "record").write_bytes(resave(text))
    found, clean = read_record(path), parse_record(text)
    assert (found.rules, found.entries) == (clean.rules, clean.entries)


@pytest.mark.parametrize(
    ("text", "old", "new", "cause"),
    [
        (OH_HELL, "3H 9H KH\ntrick: 2C 7C", "7C 9H KH\ntrick: 2C 3H", "Line 11: East cannot play 7C: AH was led"),
        (OH_HELL, "1 0 2 1", "1 0 2 0", "Line 10: The dealer cannot bid 0"),
        (OH_HELL, "1 0 2 1", "1 0 2", "Line 10: Give all 4 bids"),
        (OH_HELL, "6D 3S", "6D", "Line 13: it has 11 plays, but 12"),
        (OH_HELL, "6D 3S", "6D AH", "Line 13: AH was played already, on line 11"),
        (OH_HELL, "turn-up: 5S\n", "", "Say what is trumps"),
        (OH_HELL, "East: AS KS", "Eats: AS KS", "Line 16: 'Eats' is no key"),
        (OH_HELL, "East: AS KS", "East: JS KS", "Line 19: East cannot play AS: it is not in the hand"),
        (OH_HELL, "hand 2\n", "", "`turn-up:` was given already"),
        (OH_HELL, "trick: AH", "trick 2: AH", "Line 11: trick 2 stands where trick 1"),
        (OH_HELL, "9H KH\ntrick: 2C", "9H\ntrick: KH 2C", "Line 11: a trick has 4 cards, not 3"),
        (OH_HELL, "hand 1", "hand 3", "hand 2 comes after hand 3"),
        (OH_HELL, "format: 1", "format: 2", "reads format 1"),
        (OH_HELL, "scoring: basic", "rules: ours.toml", "goes in `rules`"),
        (OH_HELL, "South, West", "South, south", "Two players"),
        (OH_HELL, "hand 2\n", "hand\n" * 2001, "limit is 2,000"),
        (ROOK, "100 pass pass pass", "100 pass", "Line 13: The auction is not over: South"),
        (ROOK, "trick: R7 B10 Y13 G12\n", "hand 2", "stops after 32 plays"),
    ],
    ids=lambda value: value[:20],
)
def test_what_is_wrong_is_named_with_its_line(text, old, new, cause):
    assert old in text
    with pytest.raises(sims.InputError) as refused:
        parse_record(text.replace(old, new))
    assert cause in str(refused.value)


def test_a_renege_is_scored_by_the_rule(tmp_path):
    start = ROOK[: ROOK.index("trick")] + "trick: Rook G9 R10 B7\ntrick: R14 B9 Y5 R5\n"
    (path := tmp_path / "renege.txt").write_text(start)
    review = analysis.review(path, table="heuristic", deals=100)
    assert review.people["score"].tolist() == [50, -100, 50, -100]
    assert review.mistakes.iloc[0][["name", "kind", "made"]].tolist() == ["West", "renege", "B7"]
    assert "West reneged with B7 at trick 1" in review.notes[0]
    with pytest.raises(sims.IllegalMoveError, match=r"Line 16: West cannot play B7.*corrected"):
        parse_record(start.removesuffix(" R5\n"))


def test_the_hands_numbers_move_the_deal_and_begin_games():
    later, again = (parse_record(OH_HELL.replace("hand 2", f"hand {number}")).entries[1] for number in (6, 1))
    assert (later[:3], again[:3]) == ((1, 6, [1, 2, 3, 0]), (2, 1, [1, 2, 3, 0]))


@pytest.mark.parametrize(
    "title",
    [
        *(
            "Played on Friday",
            "Trump night",
            "=== Friday ===",
            "Rules of the house",
            "Rules night",
            "Players night out",
        ),
        *(
            "Scoring night",
            "Set in stone",
            "Friday night rules!",
            "Date: 3 May",
            "Scores: 10 20",
            "Friday: the big game",
        ),
    ],
)
def test_a_title_is_passed_over(title):
    assert parse_record(f"{title}\n{OH_HELL}") == parse_record(OH_HELL)


@pytest.mark.parametrize(
    ("line", "meant"),
    [
        ("sethook=false", "set:"),
        ("set4 hook=off", "set:"),
        ("scoring| basic", "scoring:"),
        (": Basic", "scoring: basic"),
        ("Rook: tournament", "rules: tournament"),
    ],
)
def test_a_garbled_rule_is_no_title(line, meant):
    with pytest.raises(sims.InputError, match=f"Line 1: .* Did you mean `{meant}`"):
        parse_record(f"{line}\n{OH_HELL}")


def test_a_heading_has_a_limit_that_blank_lines_do_not_count_against():
    assert parse_record("Players night out\n" + "\n" * 100_000 + OH_HELL).names == parse_record(OH_HELL).names
    with pytest.raises(sims.InputError, match="200 lines at most"):
        parse_record("A title\n" * 100_000 + OH_HELL)


def test_a_first_key_may_do_without_its_colon():
    assert parse_record(f"scoring basic\n{OH_HELL.replace('scoring: basic', '')}") == parse_record(OH_HELL)
