"""Under seeded random mixes of house rules: the engine, the players, the sampler and the records."""

import random

import numpy as np
import pytest
from agreement import check_games, check_mix
from mixes import MIXES

from tricklab import analysis, sims
from tricklab.sims.engine.inference.weighting import LikelyDeals
from tricklab.sims.games import GAMES, game_of, seated
from tricklab.sims.oh_hell.cards import DECK
from tricklab.sims.oh_hell.compiled.terms import mask
from tricklab.sims.play.engine import engine_of
from tricklab.sims.records.reading import read_record
from tricklab.sims.rook.compiled.terms import Layout

every_game = pytest.mark.parametrize("name", MIXES)
NEW_PRESETS = [sims.OhHell(each) for each in list(sims.OhHell.presets)[-3:]]
NEW_PRESETS += [sims.Rook(each) for each in list(sims.Rook.presets)[-4:]]


class Echo:
    """Asks one of tricklab's players what to do, telling it only what it was told itself."""

    def __init__(self, player):
        self.player = player
        self.lines = []

    def move(self, line):
        self.lines.append(line)
        answer = analysis.choose_move(line, self.player)
        assert answer.legal == line["legal"]
        return answer.action


def single_hand(rules):
    return {"cards": rules.rounds[0].cards} if rules.game == "oh-hell" else {}


def position_of(rules, line):
    given = {key: value for key, value in line.items() if key not in ("game", "rules", "players", "legal")}
    return game_of(rules).read_position(rules, **given)


@every_game
@pytest.mark.parametrize("seed", range(40))
def test_the_engine_and_the_plain_game_agree_move_for_move(name, seed):
    assert len(check_mix(name, seed, 4)) >= 4


@pytest.mark.parametrize("rules", NEW_PRESETS, ids=str)
def test_they_agree_under_each_preset(rules):
    assert check_games(rules, seated(rules, "heuristic,strong,random,bold"), 0, 3)


@every_game
@pytest.mark.parametrize("seed", range(16))
def test_a_player_that_is_told_only_what_its_seat_knows_makes_the_same_moves(name, seed, tmp_path):
    """The engine's other hands are real, and the bot's are empty."""
    rules = MIXES[name](random.Random(seed))
    player = "strong" if seed % 2 else "heuristic"
    records = []
    for table in (player, Echo(player)):
        analysis.simulate(rules, hands=3, **single_hand(rules), table=table, seed=seed, record=tmp_path / "record")
        records.append([line for line in (tmp_path / "record").read_text().splitlines() if not line.startswith("#")])
    assert records[0] == records[1]


@every_game
@pytest.mark.parametrize("seed", range(12))
def test_a_recorded_game_reads_back_with_its_rules_and_scores(name, seed, tmp_path):
    rules = MIXES[name](random.Random(seed))
    result = analysis.simulate(rules, games=1, seed=seed, record=tmp_path / "record")
    record = read_record(tmp_path / "record")
    assert (record.rules, len(record.entries)) == (rules, result.hands)
    by_seat = np.mean([entry.hand.scores for entry in record.entries], axis=0)
    assert by_seat == pytest.approx(result.seats["score"].tolist())
    for decision in (each for entry in record.entries[:3] for each in entry.hand.decisions):
        position = GAMES[name].read_position(rules, **decision.seen)
        assert (position.seat, position.checked(decision.made)) == (decision.seat, decision.made)


def oh_hell_history(position, hands, _):
    hands = [[card for card in DECK if held & mask([card])] for held in hands]
    trump = None if position.trump == "turn-up" else position.trump
    hand = sims.OhHellHand(
        position.rules, hands, turn_up=position.turn_up, trump=trump if trump or position.turn_up else "S"
    )
    assert all(card in hand.hand(seat) for seat, card in position.shown.items())
    for bid in position.bidding.bids:
        hand.bid(bid)
    return hand


def rook_history(position, hands, moves):
    rules = position.rules
    layout = Layout(rules)
    hands = [*map(layout.cards, hands[:4])]
    bidder = position.auction.bidder
    if (
        position.phase in ("nest", "play") and len(hands[bidder]) > rules.hand_size
    ):  # it knows no more which it was dealt
        hands[bidder] = [card for card in hands[bidder] if card != position.face_up]
        hands[bidder].sort(key=lambda card: (card[1:] not in ("5", "10", "14", "ook"), card[1:] in "6789"))
        hands[bidder] = hands[bidder][: rules.hand_size]
    hand = sims.RookHand(rules, hands, face_up=position.face_up)
    for _, call in position.auction.calls:
        hand.call(call)
    if rules.trumps_first and position.trump:
        hand.name_trumps(position.trump)
    if position.phase == "play":
        hand.exchange(position.discards or layout.cards(moves[0]), position.trump)
        assert hand.burial == position.burial
    return hand


@every_game
@pytest.mark.parametrize("seed", range(16))
def test_every_sampled_deal_could_have_produced_the_history(name, seed):
    rules = MIXES[name](chance := random.Random(seed))
    echo = Echo("random" if seed % 3 == 0 else "heuristic")
    analysis.simulate(rules, hands=2, **single_hand(rules), table=echo, seed=seed)
    for line in chance.sample(echo.lines, min(5, len(echo.lines))):
        position = position_of(rules, line)
        evidence = engine_of(rules).sampler(position, seated(rules, "heuristic")).evidence()
        deals = LikelyDeals(evidence, seed, 20, 1).deal(range(12))
        for hands, moves in zip(deals.hands.T.tolist(), deals.moves.T.tolist(), strict=True):
            hand = {"oh-hell": oh_hell_history, "rook": rook_history}[name](position, hands, moves)
            for card in position.plays:
                hand.play(card)
            assert set(position.hand) <= set(hand.hand(position.seat))


@every_game
@pytest.mark.parametrize("seed", range(6))
def test_every_study_runs_and_its_findings_have_figures(name, seed):
    rules = MIXES[name](random.Random(seed + 100))
    given = {"hands": 400, "table": "heuristic"}
    studies = [analysis.study_bids(rules, **given), analysis.study_trumps(rules, **given)]
    if not (name == "oh-hell" and rules.forehead and max(rules.schedule) == 1):
        studies.append(analysis.fit_crib(rules, positions=1, **given))
    for study in studies:
        assert len(study.findings)
        assert "nan" not in " ".join(study.findings["headline"])
