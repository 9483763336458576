"""Reports, plots and saved results."""

import csv
import errno
import gzip
import json
import os
import re
import subprocess
import sys
from html import escape
from pathlib import Path
from xml.etree import ElementTree

import pandas as pd
import pytest
from command import data, refusal, run
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.text import Text

from tricklab import analysis, reports, sims
from tricklab.reports.chapters.contents import topics_of

NAMES = ["=1+1", '<script>alert("x")</script>', "$a_{$ é 名 & " + "long" * 12]
SAVED = Path(__file__).parents[1] / "formats/sweep-1.json"


class Lowest:
    def move(self, position):
        return position["legal"][0]


def contents(folder):
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.fixture(scope="module")
def compared():
    variants = {name: sims.OhHell(schedule=[3, 2], players=3 + n) for n, name in enumerate(NAMES)}
    return analysis.compare(variants, games=100, stronger="heuristic", weaker="novice")


@pytest.fixture(scope="module")
def swept():
    return analysis.load_study(SAVED)


@pytest.mark.slow
@pytest.mark.parametrize(
    "arguments",
    ["oh-hell --rules nomination-whist --set largest_hand=3 --players 3", "rook --rules no-rook --set target=150"],
)
def test_a_report_is_whole_and_needs_nothing_else(arguments, tmp_path):
    game, out = arguments.split()[0], tmp_path / "new" / "report"
    result = run(
        "report", *arguments.split(), "--quick", "--effort", 0.25, "--table", "heuristic", "--seed", 9, "--out", out
    )
    assert result.code == 0, result.err
    assert result.out.strip().endswith(str(out / "index.html"))
    files, saved = contents(out), analysis.load_study(out)
    page = files["index.html"].decode()
    assert page.index(">What to bid</h2>") < page.index(">The evidence</h2>") < page.index(">Method</h2>")
    for each in (page, files["crib.html"].decode()):
        assert not re.search(r"""<script|@import|url\(|(src|href)="(?!#|data:)""", each)
        assert not re.search(r"\bnan\b|\bNone\b", re.sub(r'src="[^"]*"', "", each))
        assert "Seed 9" in each
        assert game == "rook" or "3 players, basic scoring" in each
    assert all(f'id="{anchor}"' in page for anchor in re.findall('href="#([^"]*)"', page))
    figures = re.findall('<figure id="([^"]*)"', page)
    assert len(figures) >= 18
    assert {name for name in files if name.startswith("figures/")} == {
        f"figures/{each}.{kind}" for each in figures for kind in ("png", "svg")
    }
    assert (saved.rules.game, saved.seed, saved.versions["tricklab"]) == (game, 9, "0.1.0")
    for name, study in saved.studies.items():
        for key, table in study.tables.items():
            if len(table):
                written = pd.read_csv(out / "tables" / f"{name}-{key.replace('_', '-')}.csv")
                numbers = table.select_dtypes("number")
                pd.testing.assert_frame_equal(written[numbers.columns], numbers, check_dtype=False)
    for finding in saved.findings.query("study in ('bids', 'trumps')").itertuples():
        assert escape(finding.headline).replace("&#x27;", "&#39;") in page
    assert page.count("novice players") >= 5
    assert page.count("This changes with the players") == saved.findings["changes"].sum()


def test_a_report_is_rebuilt_the_same_without_the_engine(compared, tmp_path):
    first = reports.write_report(compared, tmp_path / "first", threads=1).parent
    command = [sys.executable, "-X", "importtime", Path(sys.executable).with_name("tricklab"), "report", "oh-hell"]
    done = subprocess.run(
        [*command, "--from", first, "--out", tmp_path / "again"], capture_output=True, text=True, check=True
    )
    assert "matplotlib" in done.stderr
    assert "tricklab.sims.engine" not in done.stderr
    assert contents(tmp_path / "again") == contents(first)


@pytest.mark.slow
def test_figures_drawn_in_other_processes_are_the_same(tmp_path):
    analysis.save_study(
        analysis.study_bids(sims.OhHell(schedule=[2, 1]), hands=300, table="heuristic"), saved := tmp_path / "saved"
    )
    command = [sys.executable, "-X", "importtime", Path(sys.executable).with_name("tricklab"), "report", "oh-hell"]
    command += ["--from", saved, "--threads", "2", "--out", tmp_path / "two"]
    done = subprocess.run(command, capture_output=True, text=True, check=True)
    assert sys.platform != "linux" or "multiprocessing.popen_fork" in done.stderr, "no other process was started"
    reports.write_report(analysis.load_study(saved), tmp_path / "one", threads=1)
    assert contents(tmp_path / "two") == contents(tmp_path / "one")


def test_a_variants_name_stays_text(compared, tmp_path):
    page = reports.write_report(compared, tmp_path).read_text(encoding="utf-8")
    assert "<script" not in page
    assert "&lt;script&gt;" in page
    for path in (tmp_path / "tables").iterdir():
        cells = [cell for row in csv.reader(path.read_text(encoding="utf-8-sig").splitlines()) for cell in row]
        assert not [cell for cell in cells if re.match(r"[=+@]|-(?![\d.]|inf)", cell)]
    assert list(pd.read_csv(tmp_path / "tables/compare-variants.csv")["name"]) == ["'=1+1", *NAMES[1:]]
    drawn = "".join(ElementTree.parse(tmp_path / "figures/compare-skill.svg").getroot().itertext())
    assert all("".join(name.split()) in "".join(drawn.split()) for name in NAMES)


@pytest.mark.filterwarnings("ignore:Glyph")
def test_a_figures_words_are_inside_it_and_its_axes_are_labelled(compared, swept):
    advice = analysis.advise_bid(
        sims.Rook(), "R14 13 12 10 7 Y14 6 B9 Rook", auction=[100], table="heuristic", deals=500
    )
    for figure in (
        reports.plot(compared),
        reports.plot(compared, topic="comebacks"),
        reports.plot(swept),
        reports.plot(advice),
    ):
        FigureCanvasAgg(figure).draw()
        assert figure.get_suptitle()
        assert figure.axes[-1].get_xlabel()
        assert figure.axes[0].get_ylabel()
        for text in figure.findobj(lambda each: isinstance(each, Text) and each.get_visible() and each.get_text()):
            box = text.get_window_extent()
            assert figure.bbox.padded(1).fully_contains(*box.min), text
            assert figure.bbox.padded(1).fully_contains(*box.max), text
    assert figure.get_suptitle().removeprefix("Bid ").lower().startswith(str(advice.best))


def test_thin_cells_are_marked_and_not_joined_up():
    study = analysis.study_bids(sims.OhHell(schedule=[6]), hands=400, table="heuristic")
    table, figure = study.by_bid.query("cases > 0"), reports.plot(study, topic="bid")
    *_, hollow, joined = figure.axes[0].lines
    assert 0 < table["thin"].sum() < len(table)
    assert (hollow.get_markerfacecolor(), hollow.get_linestyle()) == ("white", "None")
    assert list(pd.notna(hollow.get_ydata())) == list(pd.isna(joined.get_ydata())) == list(table["thin"])
    assert any("fewer than 100 cases" in text.get_text().replace("\n", " ") for text in figure.texts)


@pytest.mark.parametrize(("kind", "start"), [("png", b"\x89PNG"), ("SVG", b"<?xml"), ("pdf", b"%PDF")])
def test_bid_writes_its_plot(kind, start, tmp_path):
    flags = "--turn-up", "5S", "--table", "heuristic", "--deals", 500
    assert data("bid", "oh-hell", "AS 2H", *flags, "--plot", tmp_path / f"bid.{kind}") == data(
        "bid", "oh-hell", "AS 2H", *flags
    )
    assert (tmp_path / f"bid.{kind}").read_bytes().startswith(start)


@pytest.fixture
def no_simulating(monkeypatch):
    def refuse(*_, **__):
        raise RuntimeError("a hand was played")

    monkeypatch.setattr("tricklab.sims.engine.table.Table.play", refuse)


@pytest.mark.usefixtures("no_simulating")
def test_a_wrong_topic_is_refused_before_simulating(tmp_path):
    assert "Did you mean 'hand'" in refusal("study", "rook", "bids", "--topic", "hands")
    assert "Unknown topic" in refusal("compare", "rook", "--vary", "target=200", "--topic", "hook")
    assert "Unknown topic" in refusal("sweep", "rook", "--vary", "push=0,1", "--topic", "hook")
    assert "no figure" in refusal(
        "compare", "rook", "--vary", "target=200", "--topic", "ties", "--plot", tmp_path / "a.png"
    )
    with pytest.raises(RuntimeError, match="was played"):
        run("study", "rook", "bids", "--topic", "seat")


def test_every_topic_is_declared_with_whether_it_has_a_figure(tmp_path):
    studies = [analysis.load_study(SAVED), analysis.study_bids(sims.OhHell(), hands=99, table="bold,timid,bold,timid")]
    for game in ("oh-hell", "rook"):
        (tmp_path / game).write_bytes(gzip.decompress(SAVED.with_name(f"{game}-report-1.json.gz").read_bytes()))
        studies += analysis.load_study(tmp_path / game).studies.values()
    for study in studies:
        topics = topics_of(study)
        assert set(topics) <= set(study.topics)
        assert {name for name in topics if not topics[name].chart} == set(study.undrawn) & set(topics)


@pytest.mark.usefixtures("no_simulating")
def test_a_bad_place_is_refused_before_simulating(tmp_path):
    (tmp_path / "file").touch()
    (tmp_path / "site").mkdir()
    (tmp_path / "site/index.html").write_text("mine")
    before = contents(tmp_path)
    for out, cause in [
        ("file", "not a folder"),
        ("file/below", "not a folder"),
        ("new/" + "n" * 300, "too long"),
        ("site", "force"),
    ]:
        assert cause in refusal("report", "rook", "--out", tmp_path / out)
    assert "Cannot write" in refusal("compare", "rook", "--vary", "target=200", "--plot", tmp_path / "none/plot.png")
    assert "seed must be a whole number" in refusal("report", "rook", "--out", tmp_path / "new", "--seed", "x")
    assert (contents(tmp_path), sorted(os.listdir(tmp_path))) == (before, ["file", "site"])
    with pytest.raises(RuntimeError, match="was played"):
        run("report", "rook", "--out", tmp_path / "new")


def test_a_failure_at_any_step_leaves_the_earlier_report_whole(swept, tmp_path, monkeypatch):
    picture = b"new", b"new", [1, 1]
    reports.write_report(swept, tmp_path)
    before, later = contents(tmp_path), analysis.solve_one_card(sims.OhHell(), table_sizes=2)
    monkeypatch.setattr("tricklab.reports.figures.pictures._picture", lambda _: picture)
    for name in ("fsync", "replace"):
        real, failures = getattr(os, name), 0
        while True:
            calls = iter(range(1000))

            def failing(*arguments, real=real, calls=calls, at=failures):
                if next(calls) == at:
                    raise OSError(errno.ENOSPC, "No space left on device")
                return real(*arguments)

            with monkeypatch.context() as patch:
                patch.setattr(os, name, failing)
                try:
                    reports.write_report(later, tmp_path, force=True)
                    break
                except sims.InputError as error:
                    cause = str(error)
            assert ("no space left" in cause, contents(tmp_path)) == (True, before)
            failures += 1
        assert failures > 6
        reports.write_report(swept, tmp_path, force=True)
        before = contents(tmp_path)


def test_a_new_report_clears_the_old_ones_files_and_no_others(swept, tmp_path):
    reports.write_report(swept, tmp_path)
    for name in ("notes.txt", "figures/mine.png"):
        (tmp_path / name).write_text("mine")
    assert "a report on oh-hell sweep" in refusal("study", "oh-hell", "one-card", "--out", tmp_path)
    assert "a report on oh-hell sweep" in refusal("sweep", "rook", "--vary", "push=0", "--out", tmp_path)
    reports.write_report(swept, tmp_path)
    reports.write_report(analysis.solve_one_card(sims.OhHell(), table_sizes=2), tmp_path, force=True)
    files = contents(tmp_path)
    assert not [name for name in files if "sweep" in name or name.startswith(".")]
    assert files["notes.txt"] == files["figures/mine.png"] == b"mine"


def test_a_saved_study_opens_whole(compared, tmp_path):
    guest = analysis.study_bids(sims.OhHell(schedule=[2], hook=False), hands=5, table=Lowest, seed=2**64 - 1)
    for study in (compared, guest):
        analysis.save_study(study, path := tmp_path / "study.json")
        # As another program would save it: indented, with sorted keys and plainer numbers, in UTF-16.
        plainer = json.loads(
            path.read_text(), parse_float=lambda text: int(n) if (n := float(text)).is_integer() else n
        )
        path.write_text(json.dumps(plainer, indent=2, sort_keys=True), encoding="utf-16")
        opened = analysis.load_study(path)
        assert (type(opened), opened.to_dict()) == (type(study), study.to_dict())
        for name, table in study.tables.items():
            pd.testing.assert_frame_equal(opened.tables[name], table)


def test_format_1_still_opens(swept):
    assert (str(swept.rules), swept.player.name, swept.seed, swept.hands) == ("standard", "heuristic", 0, 1000)
    assert list(swept.points["optimism"]) == [-1, 0, 1]
    assert swept.points["edge_high"][2] < 0


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda text: text[:500], "cut short"),
        (lambda text: "", "not a saved study"),
        (lambda text: "[" * 100_000, "not a saved study"),
        (lambda text: '{"format": 1, "game": "oh-hell"}', "not a saved study"),
        (lambda text: text.replace('"hands":1000', '"hands":9000'), "edited or damaged"),
        (lambda text: text.replace('"format":1', '"format":2'), "Upgrade"),
    ],
)
def test_a_spoilt_file_is_refused(spoil, cause, tmp_path):
    (path := tmp_path / "results.json").write_text(spoil(SAVED.read_text()))
    assert cause in refusal("report", "oh-hell", "--from", path, "--out", tmp_path / "out")


def test_saved_results_keep_their_own_settings(tmp_path):
    assert "are for oh-hell" in refusal("report", "rook", "--from", SAVED, "--out", tmp_path)
    assert "--seed does not apply" in refusal("report", "oh-hell", "--from", SAVED, "--out", tmp_path, "--seed", 1)


def test_results_are_rebuilt_where_they_lie_but_not_overwritten(tmp_path):
    (tmp_path / "results.json").write_bytes(SAVED.read_bytes())
    assert "results.json" in refusal("sweep", "oh-hell", "--vary", "slips=0", "--out", tmp_path)
    assert run("report", "oh-hell", "--from", tmp_path, "--out", tmp_path).code == 0


def test_a_plot_may_go_into_the_new_folder(tmp_path):
    places = "--out", tmp_path / "new", "--plot", tmp_path / "new/chart.svg"
    assert run("study", "oh-hell", "one-card", "--players", 2, *places).code == 0
    assert (tmp_path / "new/chart.svg").read_bytes() == (tmp_path / "new/figures/one-card-one-card-2.svg").read_bytes()


def test_whole_numbers_may_be_resaved_with_a_point(swept, tmp_path):
    (path := tmp_path / "results.json").write_text(json.dumps(json.loads(SAVED.read_text(), parse_int=float)))
    assert repr(analysis.load_study(path).to_dict()) == repr(swept.to_dict())


def test_a_topic_is_shown_alone_and_an_empty_one_loses_nothing(tmp_path):
    command = "study", "rook", "bids", "--hands", 500, "--table", "heuristic"
    whole, one = run(*command).out, run(*command, "--topic", "HAND", "--plot", tmp_path / "hand.svg").out
    assert "--topic bid, seat, hand" in whole
    assert "dealt the Rook" in one
    assert "thrown in" not in one
    assert "dealt the Rook" in (tmp_path / "hand.svg").read_text(encoding="utf-8")
    all_alike = "study", "oh-hell", "bids", "--hands", 99, "--table", "heuristic"
    empty = run(*all_alike, "--topic", "players")
    assert (empty.code, empty.out, "nothing on players" in empty.err) == (2, run(*all_alike).out, True)
    assert "Usually bid 1" in run("study", "oh-hell", "one-card", "--players", 3, "--topic", "one-card-3").out


def test_no_two_columns_of_a_table_have_one_heading():
    for rules in (sims.OhHell(schedule=[3, 2]), sims.Rook()):
        for study in (analysis.study_bids, analysis.study_trumps):
            for _, _, chart in topics_of(study(rules, hands=300, table="heuristic")).values():
                assert len(set(headings := chart.numbers().headings)) == len(headings)


@pytest.mark.parametrize(
    ("arguments", "title"),
    [
        (("play", "oh-hell", "AS 2H", "--trump", "S", "--bids", "2,0,0,1"), "Play AS"),
        (("nest", "rook", "R14 13 12 11 10 9 8 7 Rook Y6 7 G6 7 B6", "--auction", "120"), "Name red"),
    ],
)
def test_all_advice_can_be_drawn(arguments, title, tmp_path):
    assert run(*arguments, "--table", "heuristic", "--deals", 300, "--plot", tmp_path / "advice.svg").code == 0
    assert title in (tmp_path / "advice.svg").read_text(encoding="utf-8")
