import csv
import io
import zipfile
from pathlib import Path

import openpyxl
import pandas as pd
import pytest
from command import data, refusal, run

from tricklab import analysis, sims

SAMPLES = Path(__file__).parents[3] / "samples"
LONG, WIDE, BARE, ROOK = (
    (SAMPLES / f"{name}.csv").read_text()
    for name in ("oh-hell-by-player", "oh-hell-by-hand", "oh-hell-made-or-missed", "rook")
)


@pytest.fixture
def read(tmp_path):
    def read(contents, rules=None, **given):
        rules = rules or (sims.Rook() if given.pop("rook", contents == ROOK) else sims.OhHell())
        (path := tmp_path / "sheet").write_bytes(contents if isinstance(contents, bytes) else contents.encode())
        return analysis.read_sheet(rules, path, **{"model": "heuristic", "hands": 100, "threads": 1} | given).to_dict()

    return read


def brief(sheet):
    return {row["name"]: (row["bids"], row["made"], row["total"]) for row in sheet["players"]}


def cells(text):
    return [line.split(",") for line in text.splitlines()]


def joined(rows, separator=","):
    return "".join(separator.join(row) + "\n" for row in rows)


def workbook(*pages):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for rows in pages:
        page = book.create_sheet()
        for row in rows:
            page.append([int(cell) if cell.lstrip("-").isdigit() else cell or None for cell in row])
    book.save(file := io.BytesIO())
    return file.getvalue()


def test_the_sums_are_those_worked_by_pandas(read):
    rows = pd.read_csv(io.StringIO(LONG)).assign(made=lambda t: t.bid == t.tricks)
    by = rows.assign(exact=lambda t: t.made * (10 + t.bid), basic=lambda t: 10 * t.made + t.tricks).groupby("player")
    sheet = read(LONG)
    assert brief(sheet) == {name: (len(own), own.made.sum(), own.exact.sum()) for name, own in by}
    basic = {(row["name"], row["game"]): row["total"] for row in sheet["scorings"] if row["scoring"] == "basic"}
    assert basic == {(name, str(game)): each.basic.sum() for name, own in by for game, each in own.groupby("game")}
    assert (sheet["games"], sheet["hands"], sheet["flags"], sheet["notes"]) == (2, 18, [], [])
    assert read(WIDE) == sheet


def test_the_model_sits_in_the_same_seats(read):
    sheet = read("hand,cards,player,bid,tricks\n1,1,A,0,0\n1,1,B,0,1\n", hands=20_000)
    seats = analysis.simulate(sims.OhHell(players=2), cards=1, hands=100_000, seed=9).seats["made"]
    assert [row["model_rate"]["value"] for row in sheet["players"]] == pytest.approx(seats.tolist(), abs=0.012)


def test_rook(read):
    sheet, rows = read(ROOK), pd.read_csv(io.StringIO(ROOK))
    assert brief(sheet) == {
        side: ((rows.bidder == side).sum(), ((rows.bidder == side) & (rows[side] > 0)).sum(), rows[side].sum())
        for side in ("Us", "Them")
    }
    taken, running = rows.assign(Them=120 - rows.Us), rows.assign(**rows.groupby("game")[["Us", "Them"]].cumsum())
    named = rows.assign(bidder=rows.bidder.map({"Us": "we", "Them": "THEY"}))
    for same in (taken, running, named, rows.drop(columns="game"), rows.rename(columns={"Us": "Us score"})):
        assert read(same.to_csv(index=False), rook=True) | {"notes": []} == sheet
    bare = rows.assign(result=(rows.Them >= 0).map({True: "made", False: "set"})).drop(columns=["Us", "Them"])
    for row in read(bare.to_csv(index=False), rook=True)["players"]:
        assert (row["made"], row["total"]) == (brief(sheet)[row["name"]][1], None)
        assert row["least"] < brief(sheet)[row["name"]][2] < row["most"]


@pytest.mark.parametrize("text", [LONG, WIDE, BARE, ROOK], ids=["long", "wide", "bare", "rook"])
@pytest.mark.parametrize(
    "resave",
    [
        lambda text: ("sep=;\r\n" + text.replace(",", ";").replace("\n", "\r\n")).encode("utf-8-sig"),
        lambda text: text.replace(",", "\t").encode("utf-16"),
        lambda text: f"Café night, 2 games\n\n{text}\nTotal,,,9,9,9\n".replace("\n", "\n,,,\n").encode("cp1252"),
        lambda text: joined([[f' "{cell} "' for cell in ("", *row)] for row in cells(text)]),
        lambda text: text.replace("game,hand", "Game #,ROUND No.", 1).replace("tricks", "Tricks Won"),
        lambda text: joined([[f"{cell},0" if cell.isdigit() else cell for cell in row] for row in cells(text)], ";"),
        lambda text: joined(row[::-1] for row in cells(text)),
        lambda text: workbook([["Our games"], [], *cells(text)]),
        lambda text: workbook(*([row[1:] for row in cells(text) if row[0] in ("game", game)] for game in "12")),
    ],
)
def test_a_sheet_as_people_save_it(read, text, resave):
    found, clean = read(resave(text), rook=text == ROOK), read(text)
    assert (brief(found), found["scorings"], found["flags"]) == (brief(clean), clean["scorings"], [])


def test_other_ways_to_lay_out_oh_hell(read):
    clean, (head, *wide), (first, *long) = brief(read(LONG)), cells(WIDE), cells(LONG)
    names = ["", "", "", "", *(cell for name in head[4::2] for cell in (name.split()[0], ""))]
    merged = [row if not place % 4 else ["", "", "", *row[3:]] for place, row in enumerate(long)]
    for text in (
        joined([names, head[:4] + ["Bid", "Won"] * 4, *wide]),
        joined([[*head[:4], *("_".join(cell.split()[::-1]) for cell in head[4:])], *wide]),
        joined([["game", "round", *head[3:]], *([row[0], *row[2:]] for row in wide)]),  # named by their size
        joined(row[2:] for row in [head, *wide]),
        joined([first, *merged]),
        joined([first, *sorted(long, key=lambda row: row[3])]),
        joined(row[2:] for row in [first, *long]),
        joined(row[1:2] + row[3:] for row in [first, *long]),
        LONG.replace("tricks", "made"),
        LONG.replace("2,1,5,North", "2,1,5,  NORTH"),
    ):
        assert (brief(found := read(text)), found["flags"]) == (clean, []), text


def test_made_or_missed_gives_what_can_be_known(read):
    for text in (BARE, BARE.replace(",made", ",1").replace(",missed", ",0").replace("result", "made")):
        assert brief(read(text)) == brief(read(LONG))
    whole, bare = (read(text)["scorings"] for text in (LONG, BARE))
    for known, row in zip(whole, bare, strict=True):
        assert row["least"] <= known["total"] <= row["most"]
        assert row["wins"] in (None, known["wins"])
    assert any(row["total"] is None for row in bare)


@pytest.mark.parametrize(
    ("text", "old", "new", "row", "cause", "counted"),
    [
        (WIDE, "East,1,1,0,0", "East,1,1,0,1", 2, "add up to 6, not 5", True),
        (WIDE, "East,1,1,0,0", "East,9,1,0,0", 2, "North cannot bid 9", False),
        (WIDE, "East,1,1,0,0", "East,2,1,0,0", 2, "the hook", True),
        (WIDE, "East,1,1,0,0", "Eats,1,1,0,0", 2, "not among its players", True),
        (LONG, "1,1,5,West,1,1", "1,1,5,West,1,l", 3, "'l', which is no number", False),
        (LONG, "1,1,5,West,1,1", "1,1,5,West,1.5,1", 3, "no whole number", False),
        (LONG, "1,1,5,West,1,1", "1,1,4,West,1,1", 3, "row 2 of the same hand has 5", False),
        (LONG, "1,1,5,West,1,1", "1,1,5,West,1,1\n1,1,5,West,1,1", 4, "repeated", False),
        (LONG, "1,1,5,West", "1,1,5,Wets", 2, "lacks West", True),
        (ROOK, "100,20,100", "100,30,100", 3, "add up to 130, not 120", True),
        (ROOK, "105,40,-105", "105,40,-100", 6, "lose the bid", True),
        (ROOK, "105,40,-105", "105,10,-105", 6, "others took only 10", True),
        (ROOK, "1,2,Them,100", "1,2,Them,98", 3, "steps of 5", True),
        (ROOK, "1,2,Them,100", "1,2,,", 3, "no bidder", True),
        (ROOK, "1,3,Us", "1,2,Us", 4, "hand 2 comes after hand 2", True),
        (ROOK, "1,2,Them", "1,2,Who", 3, "not clearly Us or Them", True),
    ],
    ids=lambda value: str(value)[:20],
)
def test_what_cannot_be_right_is_flagged_by_row(read, text, old, new, row, cause, counted):
    assert old in text
    (flag,) = read(text.replace(old, new, 1), rook=text == ROOK)["flags"]
    assert (flag["row"], cause in flag["problem"], flag["counted"]) == (row, True, counted), flag


def test_the_sheets_own_scores_point_to_its_scoring(read):
    rows = pd.read_csv(io.StringIO(LONG)).assign(score=lambda t: 10 * (t.bid == t.tricks) + t.tricks)
    assert "fit basic scoring, as in the preset nomination-whist" in read(rows.to_csv(index=False))["notes"][1]
    assert not read(rows.to_csv(index=False), sims.OhHell(scoring="basic"))["notes"]


def test_what_cannot_be_read_is_refused(read):
    with zipfile.ZipFile(bomb := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/worksheets/sheet1.xml", bytes(33 << 20))
    for contents, cause in (
        ("", "No header"),
        (ROOK.encode(), "Row 1 is not a whole header"),
        (LONG.splitlines()[0], "No hand can be counted"),
        (LONG.replace("cards", "won"), "'won' and 'tricks' mean the same"),
        (LONG + "1,1\n" * 20_000, "20,000"),
        (bytes(5 << 20), "too large"),
        (bomb.getvalue(), "32 MiB"),
        (workbook(cells(LONG))[:900], "damaged"),
        (b"\xd0\xcf\x11\xe0", "old Excel"),
    ):
        with pytest.raises(sims.InputError, match=cause):
            read(contents)


def test_each_games_winner_is_shown(tmp_path):
    rows = "1,1,1,A,1,1", "1,1,1,B,1,0", "2,1,1,A,1,0", "2,1,1,B,1,1"
    (path := tmp_path / "ours.csv").write_text("\n".join(["game,hand,cards,player,bid,tricks", *rows]))
    shown = run("sheet", "oh-hell", path, "--scoring", "exact", "--model", "heuristic", "--hands", 100).out
    lines = [" ".join(each.split()) for each in shown.splitlines()]
    assert {"1 A A 11, B 0", "2 B B 11, A 0"} <= set(lines)


def test_the_command_keeps_names_as_text_and_the_sheet_safe(tmp_path):
    (path := tmp_path / "ours.csv").write_text(text := LONG.replace("North", "=1+1").replace("West", "[red]Å"))
    command = "sheet", "oh-hell", path, "--model", "heuristic", "--hands", 100
    assert data(*command)["players"][0]["name"] == "=1+1"
    shown = run(*command, "--out", tmp_path / "out.csv").out
    assert ("[red]Å" in shown, "would have bid differently" in shown) == (True, True)
    with open(tmp_path / "out.csv", encoding="utf-8-sig") as table:
        assert [row["name"] for row in csv.DictReader(table)] == ["'=1+1", "South", "East", "[red]Å"]
    assert "itself" in refusal(*command, "--out", path, "--force")
    assert path.read_text() == text


@pytest.mark.parametrize(
    ("text", "games", "totals"),
    [
        (
            "hand,cards,player,bid,tricks,notes/1,1,A,1,1/1,1,B,1,0,just missed/2,1,A,0,0,last trick/2,1,B,0,1",
            1,
            [21, 0],
        ),
        (
            "hand,cards,A bid,a result,B bid,B result/1,3,2,made,0,missed/A won the last trick/2,1,1,missed,1,made",
            1,
            [12, 11],
        ),
        ("hand,cards,A bid,A made,B bid,B made/1,2,0,1,1,1/2,1,0,0,0,1", 1, [10, 11]),
        ("hand,cards,A bid,A made,B bid,B made/1,3,2,✓,0,/2,1,1,,1,✓", 1, [12, 11]),
        ("hand,cards,A bid,A missed,B bid,B missed/1,3,2,,0,x/2,1,1,X,1,", 1, [12, 11]),
        ("round,cards,ABid,ATricks,AnnBid,AnnTricks,BoBid,BoTricks/1,1,,,1,1,1,0/Final,1,,,0,0,0,1", 1, [21, 0]),
        (",,,A,,,B/hand,cards,B,T,S,B,T,S/1,1,1,1,11,1,0,0", 1, [11, 0]),
        ("hand,cards,A bid,A tricks,B bid,B tricks,Tricks check/1,1,1,1,1,0,1", 1, [11, 0]),
        ("hand,cards,player,bid,tricks/1,1,Mean A,1,1/1,1,Nan,1,0", 1, [11, 0]),
        ("hand,cards,player,bid,tricks/1,1,A,1,1/1,1,B,1,0/2,1,A,1,1/2,1,B,1,0/1,1,A,0,1/1,1,C,0,0", 2, [22, 0, 10]),
        ("game,hand,cards,A bid,A won,B bid,B won/1,1,1,1,1,1,0/1,2,1,1,1,1,0/1,1,1,0,1,0,0", 2, [22, 10]),
        ("hand,cards,A bid,A won,B bid,B won/1,1,1,1,1,0/hand,cards,A bid,A won,B bid,B won/2,1,1,1,1,0", 1, [22, 0]),
        ("cards,A bid,A won,B bid,B won/1,1,1,1,0/Game two,8 May/1,1,1,1,0/Total,2,2,2,0/1,1,1,1,0", 3, [33, 0]),
        ("round,A bid,A won,B bid,B won" + "/3,3,3,1,0/2,2,2,1,0/1,1,1,1,0" * 2, 2, [72, 0]),
        ("hand,bidder,bid,Mean Girls,Winners/1,Mean Girls,100,110,10/2,Winners,100,20,100", 1, [130, 110]),
        ("hand,bidder,bid,A,B/1,A,100,110,10/2,A,100,110,10/1,pass/2,B,100,20,100", 2, [240, 120]),
        (",,,A,,B/hand,bidder,bid,Score,Total,Score,Total/1,A,100,110,110,10,10/2,B,100,20,130,100,110", 1, [130, 110]),
        ("bidder,team,bid,A & C,B & D/X,C and A,100,110,10/Y,D,100,30,set", 1, [140, -90]),
        ("game,cards,player,result/Game 1,1,A,missed/Game 1,1,B,missed", 1, [0, 0]),
        ("A bid,B bid,A,B/100,,110,10/,105,30,-105", 1, [140, -95]),
        ("bidder,bid,made/A,100,110/B,105,90", 1, [140, -95]),
    ],
)
def test_sheets_as_groups_keep_them(read, text, games, totals):
    sheet = read(text.replace("/", "\n"), rook=bool({"bidder", "100"} & set(text.replace("/", ",").split(","))))
    by_name = [total for _, (_, _, total) in sorted(brief(sheet).items())]
    assert (sheet["games"], by_name, [flag["problem"] for flag in sheet["flags"] if "hook" not in flag["problem"]]) == (
        games,
        totals,
        [],
    )


def test_worksheets_that_each_count_from_one_and_a_summary(read):
    sheet = read(workbook(cells(WIDE), cells(WIDE), cells("Player,Bids,Made\nNorth,9,5\nEast,9,4")))
    assert (sheet["games"], sheet["hands"], [flag["counted"] for flag in sheet["flags"]]) == (4, 36, [False])
