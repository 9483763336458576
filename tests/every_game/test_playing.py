"""What every game gets from its rules, its players and its engine."""

import numpy as np
import pytest
import third_game
from command import data, run
from spy import spied

from tricklab import analysis, sims
from tricklab.sims.engine.batch import HELD
from tricklab.sims.engine.draws import keys_of
from tricklab.sims.engine.seats import PLAY
from tricklab.sims.games import GAMES, seated
from tricklab.sims.play.engine import engine_of
from tricklab.sims.play.seating import set_table
from tricklab.sims.play.trials import GameBlock
from tricklab.sims.running.runner import Enough

SIZES = [{"hands": 600}, {"games": 60}]


def table_of(game, rules, player):
    return set_table(rules, seated(rules, player), game.single_round(rules, None, None))


def test_every_preset_and_player_is_written_and_read_back(game, tmp_path):
    name = game.rules.game
    for preset in game.rules.presets:
        written = data("rules", name, "--rules", preset, "--write", tmp_path / f"{preset}.toml")
        assert data("rules", name, "--rules", tmp_path / f"{preset}.toml") == written
    for style in game.roster.styles:
        written = data("players", name, style, "--write", tmp_path / f"{style}.toml")
        assert data("players", name, tmp_path / f"{style}.toml")["parameters"] == written["parameters"]


def test_every_compiled_player_plays_legal_cards_from_its_own_hand(game, rules):
    for player in engine_of(rules).compiled.kinds:
        table, seen = spied(table_of(game, rules, player))
        table.play(keys_of(1, range(40)))
        cards = [view for views in seen.values() for view in views if view.task == PLAY]
        assert len(cards) > 200
        for view in cards:
            assert view.action.bit_count() == 1
            assert view.action & view.legal & view.hand
            assert not view.hand & view.played


def test_no_first_move_depends_on_a_hidden_card(game, rules):
    keys = keys_of(2, range(300))
    for player in engine_of(rules).compiled.kinds:
        table = table_of(game, rules, player)
        hands = table.play(keys, logged=True).log[HELD:]
        swapped = np.vstack([hands[:1], np.roll(hands[1:], 1, axis=0)])
        first, second = (table.play(keys, hands=each, last_step=0).answers[0] for each in (hands, swapped))
        assert len(set(first)) > 1
        assert (first == second).all()


def test_a_game_is_the_sum_of_its_hands_and_its_winners_lead(game, rules):
    games = GameBlock(rules, seated(rules, "heuristic"), 3, range(50))
    sides = game.sides(rules)
    by_person = np.zeros((sides, 50), np.int64)
    for hand in games:
        for side, points in enumerate(hand.results.points):
            by_person[(hand.first + side) % sides, hand.going] += points
    assert (games.by_person(games.totals) == by_person).all()
    assert (games.winners == (games.totals == games.totals.max(axis=0))).all()
    assert (games.wins.sum(axis=0) == engine_of(rules).whole_win).all()


def test_a_side_is_paid_more_for_more_points(game, rules):
    level = np.zeros((game.sides(rules), 1))
    ahead = level + (np.arange(len(level)) == 0)[:, None]
    gains = (game.payoffs(rules, ahead) - game.payoffs(rules, level)).ravel()
    assert gains[0] > 0 >= gains[1:].max()


@pytest.mark.parametrize("size", [{"hands": 70_000}, {"games": 5100}], ids=str)
def test_a_simulation_follows_its_seed_on_any_threads(rules, size):
    heard = set()
    one, two, other = (
        analysis.simulate(rules, **size, seed=seed, threads=threads, progress=lambda done, _: heard.add(done))
        for seed, threads in ((1, 1), (1, 2), (2, 2))
    )
    assert len(heard - {0}) > 1, "a run of one block starts no thread"
    assert one.to_dict() == two.to_dict()
    assert not one.seats.equals(other.seats)
    assert len(one.seats) == rules.players


def test_partners_score_alike(game, rules):
    scores = analysis.simulate(rules, hands=300).seats["score"].tolist()
    assert scores == scores[: game.sides(rules)] * (rules.players // game.sides(rules))


@pytest.mark.parametrize("size", SIZES, ids=str)
@pytest.mark.parametrize("field", [False, True])
def test_thought_beats_chance_and_a_player_ties_with_itself(rules, size, field):
    assert analysis.arena(rules, "heuristic", "random", **size, field=field).edge.value > 0
    assert analysis.arena(rules, "random", "random", **size, field=field).edge == (0, 0, 0)


def test_an_edge_is_the_same_from_either_side(rules):
    ahead, behind = (
        analysis.arena(rules, *pair, hands=2000) for pair in (("heuristic", "random"), ("random", "heuristic"))
    )
    assert ahead.leader == behind.leader == "heuristic"
    assert behind.edge.value == pytest.approx(-ahead.edge.value)


def test_a_stopped_run_goes_on_to_the_same_end(rules, tmp_path):
    def stop(done, total):
        if done:
            raise Enough

    kept = {"hands": 20_000, "checkpoint": tmp_path / "run"}
    so_far, heard = analysis.arena(rules, "heuristic", "random", **kept, progress=stop).hands, []
    resumed = analysis.arena(rules, "heuristic", "random", **kept, progress=lambda done, _: heard.append(done))
    assert 0 < so_far == heard[0] < 20_000
    assert resumed.to_dict() == analysis.arena(rules, "heuristic", "random", hands=20_000).to_dict()


@pytest.mark.parametrize(
    "command", ["simulate {} --hands 200", "simulate {} --games 9", "arena {} heuristic random --games 9"]
)
def test_the_commands(game, command):
    words = command.format(game.rules.game).split()
    assert run(*words).out.startswith(f"{game.title}: ")
    assert data(*words)["game"] == game.rules.game


def test_the_third_games_tricks_add_up(monkeypatch):
    monkeypatch.setitem(GAMES, "pairs", third_game.GAME)
    result = analysis.simulate(third_game.Pairs("long"), games=100)
    assert result.hands == 600
    assert result.seats["score"][:3].sum() == pytest.approx(4)
    assert result.seats["wins"][:3].sum() == pytest.approx(1)
    with pytest.raises(sims.InputError, match="Pairs has no advice"):
        analysis.advise_bid(third_game.Pairs(), "AS", table="random")
