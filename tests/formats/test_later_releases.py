"""A later release, with a new rule and a new idea for `heuristic`, takes up what this one's predecessor stored."""

import gzip
import shutil
from dataclasses import dataclass, replace
from pathlib import Path

import pytest
from tuning_axes import use_the_released_axes

from tricklab import analysis, sims
from tricklab.sims.core.rules import house_rule, stored_rules
from tricklab.sims.games import GAMES
from tricklab.sims.players.parameter import Parameter
from tricklab.sims.players.weights import shipped
from tricklab.sims.storage import tallies

HERE = Path(__file__).parent


class LaterOhHell(sims.OhHell):
    presets = sims.OhHell.presets | {"standard": {}, "doubled": {"doubling": True}}

    doubling: bool = house_rule(False, "", "on, off")


SHORT = LaterOhHell(schedule=[3, 2])


@pytest.fixture(autouse=True)
def later_release(monkeypatch):
    game = GAMES["oh-hell"]
    known = game.roster.parameters
    idea = Parameter("daring", 0.5, 0, 1, "", since=3)
    monkeypatch.setattr(game, "rules", LaterOhHell)
    monkeypatch.setattr(
        game, "roster", replace(game.roster, parameters={**known, "heuristic": (idea, *known["heuristic"])})
    )


def stored(name, folder):
    (folder / "run").write_bytes(gzip.decompress((HERE / f"{name}-checkpoint-1.txt.gz").read_bytes()))
    return folder / "run"


def test_a_run_goes_on_with_the_players_that_it_began_with(tmp_path):
    path = stored("oh-hell-hands", tmp_path)
    for hands, kept in ((140_000, 65_536), (200_000, 131_072)):
        heard = []
        result = analysis.simulate(
            SHORT, hands=hands, checkpoint=path, progress=lambda done, _, heard=heard: heard.append(done)
        )
        assert heard[0] == kept
        assert [(each.name, each.parameters["daring"]) for each in result.players] == [("heuristic-1", 0)] * 4


def test_variants_gain_the_rule_too(tmp_path):
    variants = [SHORT, SHORT.replace(players=3)]
    pair = {"stronger": "heuristic", "weaker": "novice"}
    assert analysis.compare(variants, games=1100, **pair, checkpoint=stored("compare", tmp_path)).games == 1100


@pytest.mark.parametrize(
    ("rules", "table", "cause"),
    [(SHORT.replace(doubling=True), "heuristic", "rules"), (SHORT, "heuristic:daring=0.5", "players")],
)
def test_asking_for_what_is_new_is_another_run(rules, table, cause, tmp_path):
    with pytest.raises(sims.InputError, match=f"another setting of {cause}"):
        analysis.simulate(rules, hands=140_000, table=table, checkpoint=stored("oh-hell-hands", tmp_path))


def test_a_new_run_has_the_new_idea(tmp_path):
    for _ in range(2):
        assert analysis.simulate(SHORT, hands=10, checkpoint=tmp_path / "run").players[0].parameters["daring"] == 0.5


def test_a_player_file_plays_as_it_did(tmp_path):
    assert sims.player("oh-hell", HERE / "player-1.toml").parameters["daring"] == 0
    sims.player("oh-hell").save(tmp_path / "new.toml")
    assert "format = 3" in (tmp_path / "new.toml").read_text()
    assert sims.player("oh-hell", tmp_path / "new.toml").parameters["daring"] == 0.5


def test_a_population_keeps_the_players_that_it_was_written_with(monkeypatch):
    monkeypatch.setattr("tricklab.sims.players.player.shipped", lambda game, version: shipped(game, min(version, 2)))
    people = sims.player("oh-hell", HERE / "population-2.toml").to_dict()["people"]
    assert people[1]["player"]["parameters"]["daring"] == 0
    assert people[1]["player"]["parameters"]["shed_middles"] > 0


def test_a_tuning_goes_on_with_the_parameters_that_it_began_with(tmp_path, monkeypatch):
    use_the_released_axes(monkeypatch)
    kept = shutil.copy(HERE / "training-checkpoint-1.npz", tmp_path)
    rules = LaterOhHell(schedule=[1])
    result = analysis.train(rules, "heuristic", out=tmp_path / "mine.toml", rounds=2, games=10, checkpoint=kept)
    assert result.player.parameters == sims.player("oh-hell", HERE / "tuned-further-1.toml").parameters


def test_stored_rules_lack_a_rule_that_their_preset_has_gained():
    earlier = sims.OhHell().to_dict() | {"preset": "doubled"}
    assert stored_rules(LaterOhHell, earlier).doubling is False


def test_a_tally_may_gain_a_part_but_not_leave_one_out(monkeypatch):
    monkeypatch.setattr(tallies, "_KINDS", {})

    @dataclass
    class Counts:
        hands: int
        redeals: int = 0

    with pytest.raises(TypeError, match=r"without \{'redeals'\}"):
        tallies.storable("counts", "hands")(Counts)
    tallies.storable("counts", "hands", "redeals")(Counts)
    assert tallies.from_text('{"counts":[7]}') == Counts(7, 0)


def test_no_class_name_can_get_into_a_digest():
    with pytest.raises(AttributeError, match="stored_as"):
        tallies.digest([Parameter("daring", 0, 0, 1, "")])
