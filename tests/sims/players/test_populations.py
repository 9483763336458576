"""People who are drawn afresh for each deal or game, and the files that describe them."""

import shlex
from collections import Counter

import numpy as np
import pytest
from command import bot, data, refusal
from spy import spied

from tricklab import analysis, sims
from tricklab.sims.engine.draws import keys_of
from tricklab.sims.games import GAMES, seated
from tricklab.sims.play.seating import set_table
from tricklab.sims.play.trials import GameBlock
from tricklab.sims.players.player import plays_alike

RULES = {"oh-hell": sims.OhHell(schedule=[7, 7, 7]), "rook": sims.Rook("tournament")}
BOLD = {"oh-hell": 1, "rook": 12}
every_game = pytest.mark.parametrize("game", GAMES)
either_kind = pytest.mark.parametrize("kind", ["strong", "heuristic"])


@pytest.fixture
def people(tmp_path):
    def written(*groups):
        path = tmp_path / f"people-{len(list(tmp_path.iterdir()))}.toml"
        path.write_text("".join(f"[[people]]\n{group}\n" for group in groups))
        return str(path)

    return written


@every_game
@pytest.mark.parametrize("kind", ["strong", "heuristic", "strong-1", "random"])
def test_people_without_traits_are_the_player_underneath(game, kind, people):
    crowd, plain = (
        analysis.simulate(RULES[game], games=60, table=each) for each in (people(f'player = "{kind}"'), kind)
    )
    assert crowd.seats.equals(plain.seats)


@every_game
@either_kind
def test_the_bolder_bid_more(game, kind, people):
    def bids(boldness):
        table = [people(f'player = "{kind}"\nboldness = {boldness}'), kind, kind, kind]
        seat = analysis.simulate(RULES[game], hands=3000, table=table).seats.iloc[0]
        column = "bid" if game == "oh-hell" else "bidder"
        return seat[f"{column}_low"], seat[f"{column}_high"]

    ends = [end for way in (-1, 0, 1) for end in bids(way * BOLD[game])]
    assert ends == sorted(ends)


@every_game
@either_kind
@pytest.mark.parametrize("flaw", ["bid_noise", "card_noise", "memory"])
def test_each_flaw_costs_points(game, kind, flaw, people):
    value = {"bid_noise": 1.5 * BOLD[game], "card_noise": 0.8, "memory": 0}[flaw]
    flawed = people(f'player = "{kind}"\n{flaw} = {value}')
    assert analysis.arena(RULES[game], flawed, kind, hands=12_000).edge.high < 0


def test_groups_come_up_by_their_shares_and_traits_fill_their_ranges(people):
    rules = RULES["oh-hell"]
    crowd = people(
        'player = "heuristic"\nshare = 3\nboldness = [-1, 1]', 'player = "random"', 'player = "bold"\nshare = 0'
    )
    seating, traits = set_table(rules, seated(rules, crowd), rules.rounds[0]).lineup.crowd.seated(
        keys_of(1, range(20_000)), None
    )
    first, second = seating & 0xFF, seating >> 8 & 0xFF
    pairs = Counter(zip(first.tolist(), second.tolist(), strict=True))
    assert {pair: count / 20_000 for pair, count in pairs.items()} == pytest.approx(
        {(0, 0): 9 / 16, (0, 1): 3 / 16, (1, 0): 3 / 16, (1, 1): 1 / 16}, abs=0.012
    )
    boldness = (traits[0, first == 0] >> 16).astype(np.int16) / 256
    assert np.quantile(boldness, [0, 0.25, 0.5, 0.75, 1]) == pytest.approx([-1, -0.5, 0, 0.5, 1], abs=0.03)
    assert not traits[0, first == 1].any()


@every_game
def test_a_person_stays_the_same_for_a_whole_game_as_the_deal_moves(game):
    rules = RULES[game]
    met = {}
    hands = []

    def play(table, keys, trials, first, standings):
        watched, seen = spied(table)
        batch = watched.play(keys, first=first, standings=standings)
        hands.append(len(keys))
        for lane, views in seen.items():
            for view in views:
                met.setdefault((trials[lane], (view.seat + first[lane]) % 4), set()).add((view.player, view.traits))
        return batch

    for _ in GameBlock(rules, seated(rules, "club"), 1, range(10), play):
        pass
    assert len(hands) >= 3
    assert {len(each) for each in met.values()} == {1}
    assert len(set.union(*met.values())) == 40


def test_the_club_makes_as_many_bids_of_oh_hell_as_real_tables():
    rules = sims.OhHell(players=5, scoring="progressive")
    made = analysis.simulate(rules, hands=5000, cards=9, table="club", seed=11).seats["made"].mean()
    assert 0.58 < made < 0.66


def test_the_club_bids_rook_as_high_as_real_tables_and_is_set_as_often():
    result = analysis.simulate(sims.Rook("full-deck-180"), games=1000, table="club", seed=11)
    assert 125 < result.winning_bid.value < 135
    assert 0.38 < result.set.value < 0.48


@every_game
def test_the_club_is_weaker_than_strong_and_stronger_than_a_novice(game):
    assert analysis.arena(RULES[game], "strong", "club", hands=3000).edge.low > 0
    assert analysis.arena(RULES[game], "club", "novice-1", hands=3000).edge.low > 0


def test_an_opening_bid_that_all_pass_is_ordinary_among_the_club():
    hand = "R14 13 12 10 7 Y14 6 B9 5 G5 6 7 10 Rook"
    advice = data("nest", "rook", hand, "--rules", "tournament", "--auction", "70,pass,pass,pass", "--table", "club")
    assert advice["warnings"] == []


@pytest.mark.parametrize(
    "command",
    [
        'bid oh-hell "JS 8S AH 9H KD" --turn-up 5S --bids 1,2,0 --deals 200',
        'play oh-hell "KD 5D" --turn-up 9D --bids 2,0,1,0 --deals 200',
        'bid rook "R14 13 12 10 7 Y14 6 B9 Rook" --auction 100,pass --deals 200',
        "study oh-hell bids --hands 300",
        "study oh-hell trumps --hands 300",
        "study rook trumps --hands 300",
        "simulate rook --games 20",
    ],
)
def test_it_goes_where_a_player_does(command):
    among_people, among_copies = (data(*shlex.split(command), "--table", table) for table in ("club", "strong"))
    assert "club" in str(among_people)
    assert among_people != among_copies


def test_as_a_bot_it_answers_as_one_of_its_people():
    position = {"game": "oh-hell", "hand": "JS 8S AH 9H KD 4D 3C", "bids": [1, 2], "turn_up": "5S"}
    assert len({analysis.choose_move(position, "club", seed=seed).action for seed in range(40)}) > 1
    assert bot(position, player="club")[0]["action"] in range(8)


@every_game
def test_a_written_population_is_read_back(game, tmp_path):
    sims.player(game, "club").save(tmp_path / "club.toml")
    assert plays_alike(sims.player(game, tmp_path / "club.toml"), sims.player(game, "club"))


@pytest.mark.parametrize(
    ("groups", "cause"),
    [
        (['player = "expert"'], "not expert"),
        (['player = "club"'], "not club"),
        (["share = 0"], "share of 0"),
        (["", "share = -1"], "Group 2"),
        (["boldness = [0, 1, 2]"], "one number, or as a range"),
        (["card_noise = [0, 2]"], "card_noise"),
        (["boldnes = 1"], "boldness"),
        ([""] * 33, "the limit is 32"),
    ],
)
def test_a_bad_population_is_refused(groups, cause, people):
    assert cause in refusal("simulate", "oh-hell", "--table", people(*groups))


def test_a_population_cannot_be_trained_or_changed_like_one_player(tmp_path):
    assert "cannot be trained" in refusal("train", "rook", "club", "--out", tmp_path / "a.npz")
    assert "no parameters" in refusal("simulate", "rook", "--table", "club:optimism=3")
