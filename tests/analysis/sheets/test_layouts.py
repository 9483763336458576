"""Every kind of sheet that groups keep is read to its right totals, or refused with its cause."""

import random
import zipfile
from io import BytesIO
from itertools import product
from pathlib import Path

import pytest
import score_sheets
from command import data, refusal, run

from tricklab import sims

CASES = Path(__file__).parent / "cases"
QUICK = "--model", "heuristic", "--hands", 10
USUAL = {"North": 21, "East": 10, "South": 31, "West": 21}
TOTALS = {
    "own-scores": {"North": 19, "East": 12, "South": 29, "West": 33},
    "ten-players": {
        "North": 20,
        "East": 10,
        "South": 10,
        "West": 0,
        "P5": 20,
        "P6": 21,
        "P7": 0,
        "P8": 10,
        "P9": 10,
        "P10": 0,
    },
    "two-decks": {"North": 11, "East": 11, "South": 10, "West": 11, "P5": 11, "P6": 0, "P7": 22},
    "rook-sweep": {"Us": 25, "Them": 390},
    "rook-moon": {"Us": 25, "Them": 1125},
    "rook-carried-in": {"Us": 520, "Them": -55},
}


def totals(sheet):
    return {row["name"]: row["total"] for row in sheet["players"]}


def made(sheet):
    return {row["name"]: (row["made"], row["bids"]) for row in sheet["players"]}


def said(sheet):
    return " ".join([*(flag["problem"] for flag in sheet["flags"]), *sheet["notes"]])


@pytest.mark.parametrize("name", sorted(path.stem for path in CASES.glob("*.csv")))
def test_each_case_has_its_totals(name, oh_hell, rook):
    columns = "bid=Ansage,tricks=Stiche" if name == "other-language" else None
    sheet = (rook if "rook" in name else oh_hell)((CASES / f"{name}.csv").read_bytes(), columns=columns)
    assert totals(sheet) == TOTALS.get(name, USUAL)
    assert all(flag["counted"] for flag in sheet["flags"])
    if "North" in totals(sheet) and len(sheet["players"]) == 4:
        assert made(sheet) == {"North": (2, 4), "East": (1, 4), "South": (3, 4), "West": (2, 4)}


@pytest.mark.parametrize(
    "kind", [*product(score_sheets.SHAPES, score_sheets.CONTENTS), *score_sheets.ROOK_KINDS], ids=str
)
def test_a_generated_sheet_is_read_back(kind, read_as):
    chance = random.Random(str(kind))
    kept = score_sheets.rook(chance, kind) if isinstance(kind, str) else score_sheets.oh_hell(chance, *kind)
    pages = score_sheets.dressed(chance, kept.pages)
    saved = score_sheets.as_workbook(pages) if chance.random() < 0.2 else score_sheets.as_text(chance, pages)
    sheet = read_as(kept.rules, saved, columns=kept.columns)
    games = {}
    for row in sheet["scorings"]:
        if row["scoring"] == sheet["scoring"]:
            games.setdefault(row["game"], {})[row["name"]] = row["total"]
    assert list(games.values()) == kept.totals
    assert all(flag["counted"] for flag in sheet["flags"])
    if kept.made is not None:
        assert {row["name"]: row["made"] for row in sheet["players"]} == {name: kept.made[name] for name in games["1"]}


@pytest.mark.parametrize(
    "text",
    [
        "cards,A,B | 3,2-2,2-1 | 2,0-0,1-2",
        "cards,A,B | 3,2/2,1/2 | 2,0/0,2/1",
        "cards,A,B | 3,2 (12),2 (0) | 2,0 (10),1 (0)",
        "cards,A,B | 3,2✓,2x | 2,0✓,1x",
        "cards,A,,B, | 3,2,12,2,0 | 2,0,22,1,0",
        "cards,A,Bid,B,Bid | 3,12,2,0,2 | 2,10,0,0,1",
        "cards,A,B | 3,12,X | 2,10,",
        "cards,A bid,A total,B bid,B total | 3,2,12,2,0 | 2,0,22,1,0 | 1,,22,,0",
        "cards,A bid,A won,B bid,B won,,Player,Total | 3,2,2,2,1,,A,22 | 2,0,0,1,2,,B,0",
        "Player,,1,2 | A,Bid,2,0 | ,Total,12,22 | B,Bid,2,1 | ,Total,0,0",
        "hand,cards,A,B,Snack | 1,3,12,0,tea | 2,2,10,0,cake | 3,1 | ,,22,0",
        ",Bids,,Tricks | cards,A,B,A,B | 3,2,2,2,1 | 2,0,1,0,2",
        "Name,R1 bid,R1 tricks,R2 bid,R2 tricks | A,2,2,0,0 | B,2,1,1,2",
        "Round,1,2 | A | Bid,2,0 | Won,2,0 | B | Bid,2,1 | Won,1,2",
        "Round,1,2 | Bids | A,2,0 | B,2,1 | Tricks | A,2,0 | B,1,2",
        "round,handSize,player,bid,gotSet | 1,3,A,2,false | 1,3,B,2,true | 2,2,A,0,false | 2,2,B,1,true",
    ],
)
def test_other_ways_to_write_the_same_two_hands(text, oh_hell):
    sheet = oh_hell(text)
    assert (totals(sheet), made(sheet), sheet["flags"]) == ({"A": 22, "B": 0}, {"A": (2, 2), "B": (0, 2)}, [])


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Ronda,Cartas,Jugador,Apuesta,Bazas | 1,1,A,1,1 | 1,1,B,1,0", "'Jugador', 'Apuesta' and 'Bazas'.*`columns="),
        ("Ronda,A,B | 1,13,0 | 2,0,12 | 3,11,0", "'Ronda' looks like the hands' numbers"),
        ("hand,A Ansage,A Stiche,B Ansage,B Stiche | 1,2,2,2,1", "not known which is which"),
        ("hand,,A,B | 1,bid,2,2 | ,won,2,1", "several rows"),
        ("Hand 1,Hand 2, | 12,10,A | 0,0,B", "names go to the left"),
        ("cards,A,B | 3,02-Feb,02-Jan | 2,0/0,01-Feb", "makes a date of 2/1"),
        ("cards,A,B | 3,2,1 | 2,0,2 | 4,3,1", "look like bids or tricks"),
        ("hand,A,B | 1,38,27 | 2,74,66 | 3,62,76 | 4,89,61 | 5,88,27", "scores or running totals"),
    ],
)
def test_what_is_ambiguous_is_refused_with_its_cause(text, cause, oh_hell):
    with pytest.raises(sims.InputError, match=cause):
        oh_hell(text)


def test_columns_say_what_is_under_bare_names(oh_hell):
    text = "hand,A,B | 1,38,27 | 2,74,66 | 3,62,76 | 4,89,61 | 5,88,27"
    assert totals(oh_hell(text, columns="score=NAME")) == {"A": 351, "B": 257}
    assert totals(oh_hell(text, columns={"total": "NAME"})) == {"A": 88, "B": 27}


def test_the_refusal_lists_the_headings_and_suggests_the_flag():
    command = "sheet", "oh-hell", CASES / "other-language.csv", *QUICK
    assert "'Ansage' and 'Stiche'" in (message := " ".join(refusal(*command).split()))
    assert "--columns" in message
    assert "No column is headed 'Ansgae'" in refusal(*command, "--columns", "bid=Ansgae")
    assert "Did you mean 'tricks'" in refusal(*command, "--columns", "trikcs=Stiche")
    assert totals(data(*command, "--columns", "bid=ansage", "--columns", "Stiche=tricks")) == USUAL


def test_own_scores_stand_unless_a_scoring_is_given(read_as):
    command = "sheet", "oh-hell", CASES / "own-scores.csv", *QUICK
    own = data(*command)
    assert (own["scoring"], own["players"][0]["name"]) == ("sheet", "West")
    assert "9 of the sheet's 16 scores are not those of exact scoring, in rows 2, 3, 4 and 5" in said(own)
    assert totals(data(*command, "--scoring", "exact")) == USUAL
    assert totals(data(*command, "--rules", "boerenbridge")) == TOTALS["own-scores"]
    assert read_as(sims.OhHell(scoring="basic"), command[2].read_bytes())["scoring"] == "basic"
    sweep = "sheet", "rook", CASES / "rook-sweep.csv", "--rules", "full-deck-180", *QUICK
    assert totals(data(*sweep, "--scoring", "usual")) == {"Us": 25, "Them": 210}
    shown = run(*command).out
    assert (shown.count("Winner: West"), shown.count(" 33 ")) == (1, 1)


def test_what_scores_cannot_tell_is_left_out_and_named(oh_hell):
    sheet = oh_hell("round,A,B,C | 1,3,7,2 | 2,9,1,4 | 3,2,8,17 | 4,6,3,1")
    assert (totals(sheet), set(made(sheet).values())) == ({"A": 20, "B": 19, "C": 24}, {(0, 0)})
    assert {row["scoring"] for row in sheet["scorings"]} == {"sheet"}
    assert "does not tell whether 12 of 12 bids were made" in said(sheet)
    scores = oh_hell((CASES / "score-only.csv").read_bytes())
    assert not any(row["bids"] for row in scores["rates"] if row["when"].startswith("bid"))


@pytest.mark.parametrize(
    ("text", "total", "remark"),
    [
        ("hand,cards,A,B | 1,3,12,0 | 2,2,10,0 | Total,,25,0", 22, "A 25 for 22 (row 4)"),
        ("hand,cards,A,B | 1,3,12,0 | 2,2 | 3,1,11,0", 23, "hand in row 3"),
        ("hand,cards,A bid,A score,B bid,B score | 1,3,9,12,2,0", 12, "A cannot bid 9"),
        ("hand,cards,player,bid,tricks,Tax | 1,1,A,1,1,5 | 1,1,B,1,0,0", 11, "under 'Tax'"),
        ("hand,cards,A,B | start,,50,40 | 1,3,62,40 | 2,2,72,40", 72, "A 50 and B 40"),
        ("cards,A,Total,B,Total | 3,12,12,0,0 | 2,10,25,0,0 | 1,11,36,0,0", 36, "moves by 13, beside a score of 10"),
    ],
)
def test_nothing_is_passed_over_in_silence(text, total, remark, oh_hell):
    sheet = oh_hell(text)
    assert totals(sheet)["A"] == total
    assert remark in said(sheet)


def test_totals_may_run_on_from_game_to_game(oh_hell):
    scores = [(11, 10), (0, 12), (10, 10), (12, 0)] * 3
    rows = [
        f"{at // 4 + 1},{at % 4 + 1},{sum(a for a, _ in scores[: at + 1])},{sum(b for _, b in scores[: at + 1])}"
        for at in range(len(scores))
    ]
    assert totals(oh_hell(" | ".join(["game,hand,A,B", *rows]))) == {"A": 99, "B": 96}


def test_every_game_is_shown_and_only_the_model_is_left_out_at_large_tables(tmp_path):
    rows = [f"{game},1,P{seat},0,{int(seat == game % 9)}" for game in range(1, 31) for seat in range(9)]
    (path := tmp_path / "ours.csv").write_text("\n".join(["game,cards,player,bid,tricks", *rows]))
    players = data("sheet", "oh-hell", path, *QUICK)["players"]
    assert {(row["bids"], row["model_rate"]) for row in players} == {(30, None)}
    shown = run("sheet", "oh-hell", path, *QUICK).out
    assert ("\n30 " in shown, "leaves out 30 hands" in shown, "more," in shown) == (True, True, False)


@pytest.mark.parametrize(
    "text",
    [
        "hand,bidder,partner,bid,A,B,C,D | 1,A,B,125,150,150,30,30 | 2,C,A,125,-125,90,-125,90 | "
        "3,D,B,100,60,120,60,120",
        "hand,bidder,bid,A,B,C,D | 1,A,125,150,150,30,30 | 2,C,125,25,240,-95,120 | 3,D,100,85,360,-35,240",
        "hand,bidder,partner,bid,bidder points,defenders | 1,A,B,125,150,30 | 2,C,A,125,-125,90 | 3,D,B,100,120,60",
        "hand,bidders,bid,points | 1,A & B,125,150 | 2,C & A,125,90 | 3,D & B,100,120",
    ],
)
def test_with_a_called_partner_each_player_has_a_total(text, rook):
    sheet = rook(text)
    assert totals(sheet) == {"A": 85, "B": 360, "C": -35, "D": 240}
    assert made(sheet) == {"A": (1, 1), "B": (0, 0), "C": (0, 1), "D": (1, 1)}
    assert {row["model_rate"] for row in sheet["players"]} == {None}


@pytest.mark.parametrize(
    "text",
    [
        "hand,bidder,partner,bid,Us,Them | 1,A,B,125,150,30 | 2,C,A,125,-125,90",
        "hand,bidder,bid,Makers,Rest | 1,A,125,150,30 | 2,B,125,-125,90 | 3,C,100,120,60",
        "hand,bidder,called card,bid,points | 1,A,R14,125,150 | 2,B,G1,125,90",
    ],
)
def test_a_called_partner_is_never_read_as_fixed_sides(text, rook):
    with pytest.raises(sims.InputError, match="called partner"):
        rook(text)


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        ("hand,bidder,bid,A,B,C,D | 1,A,125,150,30,150,30 | 2,B,125,90,-125,90,-125", {"A & C": 240, "B & D": -95}),
        ("hand,bidder,bid,Us,Them | 1,A,125,150,30 | 2,B,125,90,-125", {"Us": 240, "Them": -95}),
        ("bid,Us,Them | Us 125,150,30 | Them 125,90,-125 | ,240,-95", {"Us": 240, "Them": -95}),
        ("hand,bidder,bid,Us,Them | 1,Us,125,430,70 | 2,Them,125,520,-55", {"Us": 520, "Them": -55}),
        ("bidder,bid,Us,Them | Us,125,125,30 | Them,125,90,0 | Us,130,130,20", {"Us": 345, "Them": 50}),
        ("bidder,bid,Us,Them | Us,125,150,30 | Them,moon,0,1.000 | Them,moon,0,1.000", {"Us": 150, "Them": 2030}),
        ("hand,bidder,bid,Us,Them | 1,Us,125,150,30 | ,penalty,,-180,0", {"Us": -30, "Them": 30}),
        ("hand,bidder,bid,Us,Them | 1,Us,125,150.000,30.000 | 2,Us,125,130.000,50.000", {"Us": 280, "Them": 80}),
        (
            "game,hand,bidder,bid,'=A & C points,B & D points | 1,1,pass,,0,0 | 1,2,'=A & C,moon,1.000,0",
            {"=A & C": 1000, "B & D": 0},
        ),
    ],
)
def test_other_ways_to_keep_rook(text, wanted, rook):
    assert totals(rook(text)) == wanted


@pytest.mark.parametrize(
    ("rows", "preset"),
    [("Us,125,150,30 | Us,140,360,0", "full-deck-180"), ("Us,75,100,20 | Them,85,50,-85", "tournament")],
)
def test_a_preset_that_fits_is_named(rows, preset, read_as):
    text = f"bidder,bid,Us,Them | {rows}"
    sheet = read_as(sims.Rook(), text)
    assert f"fit the preset {preset}" in said(sheet)
    right = read_as(sims.Rook(preset), text)
    assert (totals(right), said(right)) == (totals(sheet), "")


def test_formulas_without_saved_values(oh_hell):
    def workbook(*rows):
        return score_sheets.as_workbook([rows], has_formulas=True)

    totalled = workbook(
        ["cards", "A bid", "A total", "B bid", "B total"], [3, 2, "=12", 2, "=0"], [2, 0, "=C2+10", 1, 0]
    )
    with zipfile.ZipFile(BytesIO(totalled)) as unsaved, zipfile.ZipFile(zeros := BytesIO(), "w") as copy:
        for name in unsaved.namelist():
            copy.writestr(name, unsaved.read(name).replace(b"<v></v>", b"<v>0</v>").replace(b"<v />", b"<v>0</v>"))
    for contents in (totalled, zeros.getvalue()):
        with pytest.raises(sims.InputError, match="3 formulas with no saved value, in C2, E2 and C3"):
            oh_hell(contents)
    head = ["cards", "player", "bid", "tricks", "score"]
    sheet = oh_hell(workbook(head, [1, "A", 1, 1, "=10+C2"], [1, "B", 1, 0, "=0"]))
    assert (totals(sheet), "no saved value" in said(sheet)) == ({"A": 11, "B": 0}, True)


def test_a_workbook_past_the_limit_is_refused_unparsed(oh_hell):
    with zipfile.ZipFile(file := BytesIO(), "w") as archive:  # which is no whole workbook
        archive.writestr("xl/worksheets/sheet1.xml", "<row><c><v>1</v></c></row>" * 20_001)
    with pytest.raises(sims.InputError, match="20,000"):
        oh_hell(file.getvalue())
