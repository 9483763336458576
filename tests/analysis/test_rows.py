"""Raw rows: they add up to the totals, say what the record says, and are written whole or not at all."""

import errno
import json

import pandas as pd
import pytest
from command import refusal, run
from pyarrow import parquet

from tricklab import analysis, sims
from tricklab.analysis import rows
from tricklab.sims.records.reading import read_record
from tricklab.sims.running.runner import Enough

SHORT = sims.OhHell(players=3, schedule=[3, 2], scoring="penalty")
ROOK = sims.Rook(target=150)
MIXED = "heuristic,bold,timid"


@pytest.mark.parametrize(("rules", "hands"), [(SHORT, 140_000), (ROOK, 25_000)])
def test_hands_add_up_to_the_totals_on_any_number_of_threads(rules, hands):
    frame = analysis.simulate_rows(rules, hands=hands, seed=3, threads=1)
    assert frame.equals(analysis.simulate_rows(rules, hands=hands, seed=3, threads=3))
    totals = analysis.simulate(rules, hands=hands, seed=3)
    assert list(frame.groupby("seat")["score"].sum() / hands) == list(totals.seats["score"])
    assert list(frame["deal"]) == [deal for deal in range(hands) for _ in range(rules.players)]
    bids = frame[frame["bidder"]] if rules is ROOK else frame
    assert list(bids.groupby("seat")["made"].mean()) == list(totals.seats["made"])
    assert list(bids.groupby(["bid"] if rules is ROOK else ["seat", "bid"]).size()) == list(totals.bids["hands"])


@pytest.mark.parametrize(("rules", "table"), [(SHORT, MIXED), (ROOK, MIXED + ",club")])
def test_games_add_up_to_each_persons_total(rules, table):
    frame = analysis.simulate_rows(rules, games=5200, table=table, threads=2)
    totals = analysis.simulate(rules, games=5200, table=table, threads=1)
    assert len(frame) == totals.hands * rules.players
    assert list(frame.groupby("person")["score"].sum() / 5200) == list(totals.people["total"])
    assert list(frame.groupby("person")["player"].first()) == table.split(",")
    assert frame.equals(frame.sort_values(["game", "round", "seat"]))
    assert (frame.groupby("game")["round"].max() + 1).sum() == totals.hands


@pytest.mark.parametrize("rules", [sims.OhHell(), sims.OhHell("pocha"), sims.Rook(), sims.Rook("red-one")], ids=str)
def test_the_rows_are_the_hands_that_the_referee_reads_from_the_record(rules, tmp_path):
    analysis.simulate(rules, games=2, record=tmp_path / "record.txt", rows=tmp_path / "rows.csv")
    frame = pd.read_csv(tmp_path / "rows.csv")
    hands = [entry.hand for entry in read_record(tmp_path / "record.txt").entries]
    text = (tmp_path / "record.txt").read_text().split("\nhand ")[1:]
    for hand, lines, (_, seats) in zip(hands, text, frame.groupby("deal"), strict=True):
        assert list(seats["score"]) == list(hand.scores)
        assert all(f"P{row.person}: {row.hand}\n" in lines for row in seats.itertuples())
        if rules.game == "oh-hell":
            assert f"bids: {' '.join(map(str, seats['bid']))}\n" in lines
            suit = seats["trump"].iloc[0][0].upper()
            assert list(seats["trumps_held"]) == [each.count(suit) for each in seats["hand"]]
        elif seats["bidder"].any():
            first = seats.iloc[0]
            assert f"discards: {first.discards}\ntrump: {first.trump}\n" in lines
            calls = lines.split("auction: ")[1].split("\n")[0].split()
            assert {str(bid) for bid in seats["bid"] if bid} <= set(calls)
            assert seats["bid"].max() == first.winning_bid
            always = {"Rook", rules.extra_trump}
            held = [
                [card for card in each.split() if card in always or card[0] == first.trump[0].upper()]
                for each in seats["hand"]
            ]
            assert list(seats["trumps_held"]) == [*map(len, held)]


@pytest.mark.parametrize("rules", [SHORT, ROOK], ids=str)
def test_both_files_hold_the_frame(rules, tmp_path):
    frame = analysis.simulate_rows(rules, games=300, seed=5)
    for name, read in (("rows.parquet", pd.read_parquet), ("ROWS.CSV", pd.read_csv)):
        analysis.simulate(rules, games=300, seed=5, rows=tmp_path / name)
        assert read(tmp_path / name).to_csv() == frame.to_csv()
    assert json.loads(parquet.read_schema(tmp_path / "rows.parquet").metadata[b"tricklab"]) == frame.attrs
    assert frame.attrs["seed"] == 5


def test_a_run_cut_short_has_the_rows_that_it_counted(tmp_path):
    def stop(done, _):
        if done:
            raise Enough

    result = analysis.simulate(ROOK, hands="1M", rows=tmp_path / "rows.parquet", progress=stop, threads=3)
    assert len(pd.read_parquet(tmp_path / "rows.parquet")) == 4 * result.hands < 100_000


def test_a_name_stays_text_in_a_csv(tmp_path):
    class First:
        name = "=Zoë()"

        def move(self, position):
            return position["legal"][0]

    analysis.simulate(SHORT, hands=2, table=[First, "bold", "bold"], rows=tmp_path / "rows.csv")
    assert pd.read_csv(tmp_path / "rows.csv")["player"][0] == "'=Zoë()"
    assert (tmp_path / "rows.csv").read_bytes().startswith(b"\xef\xbb\xbfdeal,")


@pytest.mark.parametrize("name", ["rows.csv", "rows.parquet"])
def test_a_full_disk_leaves_the_old_file_and_no_other(name, tmp_path):
    resource = pytest.importorskip("resource")
    (path := tmp_path / name).write_text("old")
    analysis.simulate_rows(SHORT, hands=1)
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (50_000, limits[1]))
    try:
        with pytest.raises(sims.InputError, match=r"Cannot write .*: file too large") as caught:
            analysis.simulate(SHORT, hands=20_000, rows=path)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert caught.value.__context__.errno == errno.EFBIG
    assert [each.read_text() for each in tmp_path.iterdir()] == ["old"]


def test_refusals(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    simulate = "simulate", "rook", "--hands", "5", "--rows"
    assert "must end in .csv or .parquet" in refusal(*simulate, "rows.xlsx")
    assert "Cannot write" in refusal(*simulate, "nowhere/rows.csv")
    assert "name the same file" in refusal(*simulate, "rows.csv", "--record", "rows.csv")
    monkeypatch.setattr(rows, "find_spec", lambda name: None)
    assert "tricklab[parquet]" in refusal(*simulate, "rows.parquet")
    assert list(tmp_path.iterdir()) == []
    assert run(*simulate, "rows.csv").code == 0
    assert "exists already" in refusal(*simulate, "rows.csv")
    with pytest.raises(sims.InputError, match="the limit for a frame"):
        analysis.simulate_rows(ROOK, hands="6M")
