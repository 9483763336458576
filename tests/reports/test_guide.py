"""The report as a guide, and results in a notebook."""

import re
from html import unescape
from importlib.metadata import version

import pytest

import tricklab
from tricklab import analysis, reports, sims
from tricklab.reports.chapters.plain_words import for_players, is_rough


@pytest.fixture(scope="module")
def guide(tmp_path_factory):
    survey = analysis.survey(sims.OhHell(schedule=[4, 3], hook=False), table="heuristic", quick=True, effort=1)
    return survey, reports.write_report(survey, tmp_path_factory.mktemp("guide")).read_text(encoding="utf-8")


@pytest.mark.slow
def test_it_opens_with_a_picture_and_what_wins_and_ends_with_the_method(guide):
    survey, page = guide
    headings = re.findall(r"<h2[^>]*>(.*?)</h2>", page)
    assert headings == ["What wins most", "What to bid", "Worked hands", "Common mistakes", "The evidence", "Method"]
    assert page.index("<img") < page.index("<h2")
    best = survey.studies["habits"].habits.iloc[0]
    assert re.search(rf"<li><strong>{best.habit}.</strong> <span>Worth {int(best.worth)}\.", page)


@pytest.mark.slow
def test_it_has_no_key_no_seat_number_and_no_rough_figure(guide):
    text = unescape(re.sub(r"(?s)<style.*</style>|<[^>]+>", " ", guide[1]))
    assert "with the hook" in text
    assert re.findall(r"\w+=\w+|[Ss]eat \d", text) == []
    reaches = [float(each) for each in re.findall(r"% ±(\d+(?:\.\d+)?)", text)]
    assert len(reaches) > 100
    assert max(reaches) <= 10


@pytest.mark.parametrize(
    ("text", "rough"),
    [
        ("92% ±33", True),
        ("60% (20 to 90)", True),
        ("4.0 ±?", True),
        ("3 ±12", True),
        ("92.1% ±3.3", False),
        ("0.01 ±0.05", False),
        ("-120 ±30", False),
    ],
)
def test_what_is_rough(text, rough):
    assert is_rough(text) == rough


def test_a_rough_figure_takes_only_its_sentence_with_it():
    text = "Under hook=off it is 50.1% ±2.0. Of sevens it is 92% ±33. 61.5% ±1.0 are made."
    assert for_players(sims.OhHell(), text) == "With no hook it is 50.1% ±2.0. 61.5% ±1.0 are made."


def test_the_trade_off_has_a_named_point_for_each_scoring():
    scorings = "exact", "basic", "penalty"
    variants = [sims.OhHell(schedule=[3, 2, 1], scoring=each) for each in scorings]
    found = analysis.compare(variants, games=100, stronger="heuristic", weaker="novice", other_pairs=False)
    (axes,) = reports.plot(found, topic="trade-off").axes
    points = {each.get_text(): each.xy for each in axes.texts}
    assert points == {row.name: (100 * row.skill, 100 * row.settled) for row in found.variants.itertuples()}


def test_a_result_shows_as_tables_in_which_names_stay_text():
    class Odd:
        name = "<b>odd</b>"

        def move(self, position):
            return position["legal"][0]

    shown = analysis.simulate(sims.OhHell(schedule=[2]), hands=5, table=Odd)._repr_html_()
    assert "<table>" in shown
    assert "&lt;b&gt;odd" in shown
    assert "<b>" not in shown


def test_the_version_and_the_help():
    assert tricklab.__version__ == version("tricklab")
    public = [getattr(package, name) for package in (sims, analysis, reports) for name in package.__all__]
    assert [each for each in public if len(each.__doc__ or "") < 20] == []
