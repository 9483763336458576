"""The comparison of variants: its controls, its measures and its command."""

import io
import re

import numpy as np
import pytest
from command import data, refusal, run
from scipy import stats

from tricklab import analysis, reports, sims
from tricklab.analysis.stats.folds import FOLDS
from tricklab.analysis.studies.measures import MEASURES, course
from tricklab.analysis.studies.verdicts import Judge
from tricklab.app.flags.variants import variants_from
from tricklab.sims.games import seated
from tricklab.sims.play.trials import GameBlock
from tricklab.sims.players.player import never_bidding

SHORT = sims.OhHell(schedule=[4, 3, 2, 3])
CHEAP = {"stronger": "heuristic", "weaker": "novice"}


def scoring(times):
    return {
        "made": f"{times}(10 + b)",
        "made_zero": f"{times} * 10",
        "took_more": f"-{times}d",
        "took_fewer": f"-{times}d",
    }


@pytest.mark.parametrize(
    "variants",
    [
        [SHORT, SHORT],
        [SHORT.replace(scoring=scoring(1)), SHORT.replace(scoring=scoring(10))],
        [SHORT.replace(scoring=scoring(1)), SHORT.replace(scoring=scoring("(-10)") | {"lowest_wins": True})],
        [sims.Rook(), sims.Rook()],
    ],
    ids=["itself", "ten times", "ten times, and lowest wins", "rook"],
)
def test_a_variant_shows_no_difference_from_itself(variants):
    result = analysis.compare(variants, games=200)
    assert not result.differences[["difference", "difference_low", "difference_high", "clear"]].to_numpy().any()
    assert result.verdict.startswith("There is no clear difference between these variants")
    assert result.best is None
    assert result.variants["name"].is_unique


@pytest.mark.parametrize(("rules", "par"), [(SHORT, 1 / 4), (SHORT.replace(players=3), 1 / 3), (sims.Rook(), 1 / 2)])
def test_identical_players_win_equally_often(rules, par):
    result = analysis.compare([rules, rules], games=300, stronger="novice", weaker="novice")
    assert list(result.variants["skill"]) == list(result.variants["par"]) == pytest.approx([par, par])
    assert result.variants["games_to_tell"][0] == np.inf
    # A second player who differs only in a parameter that is never used is not known to be the same.
    idle = "novice:long_suits=0.5" if rules.game == "oh-hell" else "novice:rook_price=8.001"
    row = analysis.compare([rules, rules], games=300, stronger=idle, weaker="novice").variants.iloc[0]
    assert row["skill_low"] < par < row["skill_high"]
    assert row["skill"] == pytest.approx(par, abs=0.01)


def test_planted_effects_are_found():
    variants = {
        "usual": SHORT,
        "one hand": SHORT.replace(schedule=[1]),
        "long": SHORT.replace(schedule=[8] * 12),
        "zero pays": SHORT.replace(scoring={"made": 1, "made_zero": 50, "took_more": 0, "took_fewer": 0}),
        "no hook": SHORT.replace(hook=False),
    }
    result = analysis.compare(variants, games=1500, **CHEAP)
    found, table = (
        result.differences.query("clear").set_index(["variant", "measure"])["difference"],
        result.variants.set_index("name"),
    )
    assert result.best == "long"
    assert result.verdict.startswith("Skill counts most under long.")
    assert found["one hand", "skill"] < 0 < found["one hand", "ties"]
    assert found["zero pays", "never_bidding"] > 0.1
    assert found["zero pays", "zero_bids"] > 0.2  # the players adapt
    assert found["no hook", "dealer_edge"] > 0
    assert "more deals a game, which favours skill: 12.00" in result.verdict
    assert "Always bidding zero wins more games under zero pays" in result.verdict
    assert table.loc["one hand", ["comebacks", "lead_changes"]].tolist() == [0, 0]
    assert table["games_to_tell"]["long"] < table["games_to_tell"]["usual"]


@pytest.mark.parametrize("rules", [SHORT, sims.Rook("tournament")], ids=str)
def test_the_measures_are_the_arenas_and_simulates(rules):
    result = analysis.compare([rules, rules], games=600, seed=3, **CHEAP)
    row, plain = result.variants.iloc[0], analysis.simulate(rules, games=600, seed=3)
    match = analysis.arena(rules, "heuristic", "novice", games=600, seed=3, field=rules.game == "oh-hell")
    assert row["skill"] == pytest.approx(match.wins.value)
    if rules.game == "rook":
        assert (row["made"], row["length"]) == pytest.approx((1 - plain.set.value, plain.length.value))
        assert row["dealer_edge"] * 120 == pytest.approx(plain.seats["score"][3] - plain.seats["score"][0])
    else:
        assert list(result.seats["wins"][:4]) == pytest.approx(list(plain.starts["wins"]))
        assert list(result.seats["made"][:4]) == pytest.approx(list(plain.seats["made"]))
    games = int(np.ceil(row["games_to_tell"]))
    assert stats.binom.sf(stats.binom.isf(0.05, games, row["par"]), games, row["skill"]) == pytest.approx(
        0.78, abs=0.08
    )


def test_a_player_who_never_bids_bids_only_what_it_must():
    bids = analysis.simulate(SHORT, hands=3000, table=never_bidding(sims.player("oh-hell", "strong"))).bids
    assert bids[["seat", "bid"]].to_numpy().tolist() == [[seat, 0] for seat in range(4)]
    table = ["heuristic"] * 3 + [never_bidding(sims.player("oh-hell"))]
    assert set(analysis.simulate(SHORT, hands=3000, table=table).bids.query("seat == 3")["bid"]) == {0, 1}
    assert analysis.simulate(sims.Rook(), hands=500, table=never_bidding(sims.player("rook", "bold"))).played == 0


def test_the_course_of_games_worked_by_hand():
    games = [
        [(9, 1, 0), (9, 2, 0), (9, 3, 0), (9, 4, 0)],  # from the front
        [(5, 1, 0), (5, 6, 0), (6, 6, 6), (6, 6, 12)],  # from last, in the last hand
        [(5, 1, 0), (5, 1, 0), (5, 7, 0), (7, 7, 1)],  # a tie
        [(1, 0, 0), (1, 3, 0), (1, 3, 0), (1, 3, 0)],  # over after two hands
    ]
    totals = np.transpose(games, (1, 2, 0))
    winners = totals[-1] == totals[-1].max(axis=0)
    found = {name: top for name, (top, _) in course(totals, winners, np.array([4, 4, 4, 2]), 3).items()}
    assert found["start_wins"].T.tolist() == [[1, 0, 0], [0, 0, 1], [0.5, 0.5, 0], [0, 1, 0]]
    assert list(found["comebacks"]) == [0, 1, 0.5, 1]
    assert list(found["from_last"]) == [0, 1, 0, 1]
    assert list(found["lead_changes"]) == [0, 2, 1, 1]
    assert list(found["settled"]) == [0.25, 1, 1, 1]
    assert list(found["spread"]) == [3, 2, 2, 1]


def test_among_equal_variants_anything_is_called_clear_at_most_one_time_in_twenty():
    random, alarms, names = np.random.default_rng(5), 0, list(MEASURES)[:8]
    for _ in range(300):
        folds = random.normal(size=(4, len(names), FOLDS))
        whole = folds.sum(axis=-1, keepdims=True)
        samples = np.concatenate([whole / FOLDS, (whole - folds) / (FOLDS - 1)], axis=-1)
        judge = Judge(
            {name: dict(zip(names, each, strict=True)) for name, each in zip("abcd", samples, strict=True)},
            {},
            None,
            None,
        )
        alarms += any(
            judge.is_clear(name, *pair) for name in names[1:] for pair in ("ab", "ac", "ad", "bc", "bd", "cd")
        )
    assert 3 <= alarms <= 22


@pytest.mark.parametrize(
    ("game", "flags", "names"),
    [
        ("oh-hell", ([], ["exact, Basic,exact"], []), ["exact", "basic", "exact #2"]),
        ("oh-hell", ([], [], ["hook=on,off"]), ["hook=on", "hook=off"]),
        ("oh-hell", ([], [], ["hook=off"]), ["these rules", "hook=off"]),
        ("oh-hell", ([], [], ["hook=on,off", "trumps=turn-up,none"]), ["hook=on", "hook=off", "trumps=none"]),
        ("oh-hell", ([], [], ["schedule=3,2,1;5,5"]), ["schedule=3,2,1", "schedule=5,5"]),
        (
            "oh-hell",
            (["kachuful"], ["exact,basic"], ["players=3,5"]),
            [f"{a}, players={b}" for a in ("exact", "basic") for b in (3, 5)],
        ),
        ("oh-hell", ([], [], ["schedule=3,2,1;"]), ["these rules", "schedule=3,2,1"]),
        ("rook", (["kentucky,tournament", "no-rook"], [], []), ["kentucky", "tournament", "no-rook"]),
    ],
)
def test_the_flags_name_the_variants(game, flags, names):
    variants = variants_from(game, *flags, [], None)
    assert list(variants) == names
    assert len(set(variants.values())) == len({name.removesuffix(" #2") for name in names})


def test_the_command():
    quick = "--games", 100, "--stronger", "heuristic", "--weaker", "random", "--set", "largest_hand=3"
    result = data("compare", "oh-hell", "--scoring", "exact,basic", *quick)
    assert [(each["name"], each["skill"]["low"] > each["par"]) for each in result["variants"]] == [
        ("exact", True),
        ("basic", True),
    ]
    assert (result["seed"], [each["name"] for each in result["players"]]) == (0, ["heuristic", "random"])
    assert result["variant_rules"]["basic"]["scoring"] == "basic"
    assert run("compare", "oh-hell", "--scoring", "exact,basic", *quick).out.strip().endswith(result["verdict"])


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("oh-hell", "at least two"),
        ("oh-hell --scoring exact", "at least two"),
        ("oh-hell --scoring exact,,basic", "empty entry"),
        ("oh-hell --scoring exact,basik", "Did you mean 'basic'"),
        ("oh-hell --vary hook", "KEY=VALUE"),
        ("oh-hell --vary schedule=5,4,3", "semicolon"),
        ("oh-hell --vary hook=on,off --set hook=on", "set twice"),
        ("oh-hell --vary hook=on,off --games 0", "number of games"),
        ("oh-hell --vary hook=on,off --plot x.jpg", ".png, .svg or .pdf"),
        ("rook --scoring exact,basic", "does not apply to Rook"),
        (f"rook --vary target={','.join(map(str, range(100, 140)))}", "32 variants"),
    ],
)
def test_refusals(arguments, cause):
    assert cause in refusal("compare", *arguments.split())


@pytest.mark.parametrize(
    ("variants", "cause"),
    [
        (SHORT, "as a list of rules"),
        ([SHORT], "variants, not 1"),
        ([SHORT, sims.Rook()], "of one game"),
        (["exact", "basic"], "Give the rules as"),
        ({"": SHORT, "a": SHORT}, "printable characters, not ''"),
        ({"a": SHORT, "a\nb": SHORT}, "printable characters, not 'a"),
    ],
)
def test_what_cannot_be_compared(variants, cause):
    with pytest.raises(sims.InputError, match=cause):
        analysis.compare(variants)


def test_the_verdict_says_when_it_cannot_judge():
    variants = [SHORT, SHORT.replace(scoring="ten-times")]
    assert "Play at least 64" in analysis.compare(variants, games=63, **CHEAP).verdict
    swapped = analysis.compare(variants, games=100, stronger="random", weaker="heuristic")
    assert "random is not the stronger player" in swapped.verdict


def test_the_verdict_keeps_a_variants_name_as_it_is():
    assert (
        "under never bidding" in analysis.compare({"usual": SHORT, "never bidding": SHORT}, games=64, **CHEAP).verdict
    )


def test_the_underdog_is_one_weaker_player_among_the_stronger():
    rules = sims.OhHell(largest_hand=4)
    found = analysis.compare([rules, rules.replace(hook=False)], games=500, stronger="heuristic", weaker="random")
    alone = analysis.simulate(rules, games=500, table="random,heuristic,heuristic,heuristic").people
    assert found.variants["underdog"][0] == pytest.approx(alone["wins"][0])
    assert found.variants["underdog_behind"][0] * 11 >= 0.9 * (alone["total"].max() - alone["total"][0])
    games = GameBlock(rules, seated(rules, "random,heuristic,heuristic,heuristic"), 0, range(500))
    list(games)
    totals = games.by_person(games.totals) / 1000
    stake = (totals.max(axis=0) - totals[0]).mean() / found.variants["underdog_behind"][0]
    assert 10 <= stake <= 11  # a made bid is worth 10 and its tricks, which here average under 1


def test_rooks_auction_is_measured_and_rules_that_throw_most_deals_in_are_named():
    rules = sims.Rook(target=150)
    found = analysis.compare([rules, rules.replace(rook="none")], games=100, stronger="heuristic", weaker="novice")
    alone = analysis.simulate(rules, games=100)
    assert list(found.variants["winning_bid"]) == pytest.approx([alone.winning_bid.value, 100])
    assert list(found.variants["at_minimum"]) == pytest.approx([alone.bids["share"][0], 1])
    found = analysis.compare([rules, rules.replace(minimum_bid=120)], games=100, stronger="timid", weaker="novice")
    assert any("minimum_bid=120, most deals are thrown in" in note for note in found.notes)
    assert "see the note" in found.verdict


def test_games_that_never_finish_are_named_and_no_share_passes_100():
    variants = {"low": sims.Rook("tournament", target=50), "high": sims.Rook(minimum_bid=120, target=50)}
    result = analysis.compare(variants, games=4, stronger="timid", weaker="timid:optimism=-21")
    assert result.verdict.startswith("Under high most games never finish")
    (note,) = (each for each in result.notes if "unfinished" in each)
    assert ("100% under high" in note, "low" in note) == (True, False)
    reports.show(result, text := io.StringIO())
    assert re.search(r"never finish +0% \(0 to \d+\) +100% \(\d+ to 100\)", text.getvalue())
