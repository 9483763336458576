"""The learned player: its strength, its arithmetic, and its weights file."""

import io
import json
import zipfile
from pathlib import Path

import numpy as np
import pytest
from command import data, refusal

from tricklab import analysis, sims
from tricklab.analysis.games import ANALYSES
from tricklab.analysis.training.descent import forward
from tricklab.analysis.training.samples import Samples
from tricklab.sims.engine.draws import keys_of
from tricklab.sims.games import GAMES, seated
from tricklab.sims.learned.layers import WEIGHT_BITS
from tricklab.sims.learned.network import FOLLOW, UNIT, network_name, read_network
from tricklab.sims.learned.samples import SampleBuffer
from tricklab.sims.oh_hell.compiled.strong import TABLES
from tricklab.sims.play.engine import engine_of
from tricklab.sims.play.seating import set_table
from tricklab.sims.players import weights

SHIPPED = {game: Path(weights.__file__).with_name("shipped") / f"{game}-2.npz" for game in GAMES}
LAYER = f"lead-{TABLES[0]}.0.npy"


@pytest.mark.parametrize(
    ("rules", "cards"),
    [
        (sims.OhHell(), 10),
        (sims.OhHell(players=2, scoring="penalty"), 13),
        (sims.OhHell("swedish-plump", players=3), 8),
        (sims.OhHell(players=7, scoring="negative"), 5),
        (sims.OhHell(scoring={"made": "7 + 3b", "took_more": "-2d", "took_fewer": "-6d"}), 7),
    ],
    ids=str,
)
def test_one_set_of_weights_beats_the_heuristic_at_any_table_of_oh_hell(rules, cards):
    assert analysis.arena(rules, "strong", "heuristic", hands=1500, cards=cards, seed=5).edge.low > 0


@pytest.mark.parametrize("preset", sims.Rook.presets)
def test_it_beats_the_heuristic_under_every_preset_of_rook(preset):
    assert analysis.arena(sims.Rook(preset), "strong", "heuristic", games=150, seed=5).wins.low > 0.55


def test_it_gains_on_the_first_strong():
    assert analysis.arena(sims.OhHell(), "strong", "strong-1", hands=10_000, cards=10, seed=5).edge.low > 0
    assert analysis.arena(sims.Rook("tournament"), "strong", "strong-1", games=1000, seed=5).wins.low > 0.5


def test_it_wins_more_games_of_oh_hell_by_reading_the_standings():
    """In the last hand, 12 points behind, only a bid of 3 or more can win."""
    rules = sims.OhHell(schedule=[6])
    keys = keys_of(5, range(20_000))
    standings = np.repeat([[100], [112], [40], [40]], len(keys), axis=1) * GAMES["oh-hell"].unit
    table = set_table(rules, seated(rules, "strong,heuristic,heuristic,heuristic"), rules.rounds[0], hands_left=0)

    def wins(shown):
        outcome = table.play(keys, standings=shown).outcome
        totals = standings + engine_of(rules).results(rules, rules.rounds[0], outcome).points
        return (totals[0] > totals[1]).astype(float)

    gains = wins(standings) - wins(None)
    assert gains.mean() > 4 * gains.std() / len(keys) ** 0.5


@pytest.mark.parametrize(
    ("hand", "turn_up", "bid"), [("AS KS QS 2H 3D", "5S", 3), ("AH KH 2C 2D", "9H", 2), ("AD KD QD JD 2S 3C", "4D", 4)]
)
def test_with_top_trumps_and_low_cards_it_makes_its_bid_as_surely_as_a_novice(hand, turn_up, bid):
    def make(player):
        table = [player, "strong", "strong", "strong"]
        return analysis.advise_bid(sims.OhHell(), hand, turn_up=turn_up, table=table, deals=3000).table["make"][bid]

    assert make("strong") > make("novice") - 0.01


@pytest.mark.parametrize(
    ("preset", "hand"),
    [("tournament", "Rook R14 13 12 11 10 Y14 13 G14"), ("one-high", "Rook R1 14 13 12 10 Y1 14 G1 B1")],
)
def test_it_takes_every_point_when_it_can_and_that_pays(preset, hand):
    advice = analysis.advise_bid(sims.Rook(preset, all_points_score=500), hand, table="strong", deals=1000)
    assert advice.table["make"].iloc[-1] > 0.993


@pytest.mark.parametrize("scoring", ["penalty", "ten-times"])
def test_it_gains_by_heeding_the_score_table(scoring):
    assert analysis.arena(sims.OhHell(scoring=scoring), "strong", "strong:heed_scoring=0", hands=8000).edge.low > 0


def test_the_size_and_sign_of_the_points_change_no_decision():
    def made(factor):
        scoring = {"made": f"{factor}(10 + 5t)", "took_more": f"{factor}(-5d)", "took_fewer": f"{factor}(-5d)"}
        rules = sims.OhHell(scoring=scoring | {"lowest_wins": factor < 0})
        return analysis.simulate(rules, hands=300, table="strong").seats[["made", "bid", "tricks"]]

    assert made(1).equals(made(10))
    assert made(1).equals(made(-3))


@pytest.mark.parametrize("game", GAMES)
def test_the_engines_whole_numbers_agree_with_floating_point(game):
    curriculum, buffer = ANALYSES[game].curriculum(), SampleBuffer()
    rules = sims.OhHell(schedule=[10]) if game == "oh-hell" else sims.Rook("tournament")
    batch = curriculum.batch(rules, sims.player(game, "strong"), False, np.random.default_rng(1))
    step, shape = batch.last_step - 20, curriculum.shapes[FOLLOW]
    moves = batch.play(batch.table, slice(None), np.zeros((0, len(batch.keys)), np.int64), step).answers
    batch.play(buffer.watching(batch.table, batch.trainee), slice(None), moves[:step], step)
    valued = buffer.read()
    sizes = np.diff(valued.firsts, append=len(valued.moves))
    inputs = Samples(valued.positions[:, : shape.position], sizes, valued.options[:, : shape.option], sizes)
    stored = read_network(weights.shipped(game, 2), network_name(2, FOLLOW, batch.table_kind), shape)[1]
    layers = [layer / (1 << WEIGHT_BITS) for layer in stored]
    assert len(valued.values) > 100
    assert valued.values / UNIT == pytest.approx(forward(layers, inputs)[1][:, 0], abs=0.03)


def test_the_shipped_weights_are_small_and_hold_only_numbers():
    every = list(SHIPPED["rook"].parent.iterdir())
    assert sum(path.stat().st_size for path in every) < 4_000_000
    for path in every:
        with np.load(path, allow_pickle=False) as archive:
            assert {archive[name].dtype for name in archive if name != "header.json"} == {np.dtype("int16")}


@pytest.mark.parametrize("game", GAMES)
def test_a_weights_file_is_a_player_under_any_name(game, tmp_path):
    (path := tmp_path / "mine.bin").write_bytes(SHIPPED[game].read_bytes())
    result = data("arena", game, path, "strong", "--hands", 50)
    assert result["edge"]["value"] == 0
    assert result["players"][0]["weights"] == result["players"][1]["weights"]
    # Other weights than the shipped ones, on which a player that ignored its file would fall back.
    own = weights.Weights.of("", {name: -layer for name, layer in weights.shipped(game, 2).layers.items()})
    own.save(path, game)
    result = data("arena", game, path, "strong", "--hands", 50)
    assert own.digest == result["players"][0]["weights"] != result["players"][1]["weights"]
    assert result["edge"]["value"] < 0
    assert sims.player(game, f"expert:weights={path},effort=500").to_dict()["weights"] == own.digest
    (searcher := tmp_path / "searcher.toml").write_text('player = "expert"\nweights = "mine.bin"\n')
    assert sims.player(game, searcher).to_dict()["weights"] == own.digest


def rewritten(change):
    packed = io.BytesIO()
    with zipfile.ZipFile(SHIPPED["oh-hell"]) as source, zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as target:
        for name, contents in change({name: source.read(name) for name in source.namelist()}).items():
            target.writestr(name, contents)
    return packed.getvalue()


def header(**changes):
    return lambda parts: parts | {"header.json": json.dumps(json.loads(parts["header.json"]) | changes)}


def layer(array):
    np.save(stream := io.BytesIO(), array)
    return lambda parts: parts | {LAYER: stream.getvalue()}


GOOD = SHIPPED["oh-hell"].read_bytes()
FAULTS = {
    "empty": (b"", "damaged"),
    "text": (b"player = 'strong'", "damaged"),
    "cut short": (GOOD[:50_000], "damaged"),
    "one bit": (GOOD[:9000] + bytes([GOOD[9000] ^ 1]) + GOOD[9001:], "damaged"),
    "the other game": (SHIPPED["rook"].read_bytes(), "is for the game 'rook'"),
    "a later format": (rewritten(header(format=3)), "Upgrade tricklab"),
    "a checkpoint": (rewritten(header(kind="checkpoint")), "not a weights file"),
    "no header": (rewritten(lambda parts: {LAYER: parts[LAYER]}), "damaged"),
    "another layer": (rewritten(layer(np.zeros(3, np.int16))), "checksum"),
    "a pickle": (rewritten(layer(np.array([print], object))), "damaged"),
    "a bomb": (rewritten(lambda parts: parts | {"big.npy": bytes(33 << 20)}), "too large"),
}


@pytest.mark.parametrize("fault", FAULTS)
def test_a_bad_weights_file_is_named(fault, tmp_path):
    contents, cause = FAULTS[fault]
    (path := tmp_path / "mine.npz").write_bytes(contents)
    message = refusal("simulate", "oh-hell", "--table", path, "--hands", 10)
    assert (cause in message, "mine.npz" in message) == (True, True), message
