"""What every game with positions gets: players in Python, advice and records. Any other says that it has none."""

import numpy as np
import pytest

from tricklab import analysis, sims
from tricklab.reports.games import report_of
from tricklab.sims.engine.draws import keys_of
from tricklab.sims.games import seated
from tricklab.sims.play.engine import engine_of
from tricklab.sims.records.reading import read_record


class Echo:
    """Asks `heuristic` what to do, telling it only what it was told itself."""

    def __init__(self):
        self.lines = []

    def move(self, line):
        self.lines.append(line)
        answer = analysis.choose_move(line, "heuristic")
        assert answer.legal == line["legal"]
        return answer.action


@pytest.fixture
def positions(game, rules):
    """The arguments of each decision in a few hands, with its position."""
    echo = Echo()
    if not game.phases:
        with pytest.raises(sims.InputError, match=f"{game.title} has no"):
            analysis.simulate(rules, hands=1, table=echo)
        pytest.skip("the game has no positions")
    assert (
        analysis.simulate(rules, hands=4, table=echo)
        .seats.drop(columns="player", errors="ignore")
        .equals(analysis.simulate(rules, hands=4).seats.drop(columns="player", errors="ignore"))
    )
    taken = {"hand", "seat"}.union(*game.phases.values()) - {"cards"}
    arguments = [{key: value for key, value in line.items() if key in taken} for line in echo.lines]
    return [(given, game.read_position(rules, **given)) for given in arguments]


def test_the_phases_come_up_and_every_listed_move_is_accepted(game, positions):
    assert {next(iter(game.phases)), "play"} <= {position.phase for _, position in positions} <= set(game.phases)
    for _, position in positions:
        legal = position.legal()
        if isinstance(legal, list):
            assert [*map(position.checked, legal)] == legal
        with pytest.raises(sims.InputError):
            position.checked("no such move")


def test_sampled_deals_keep_the_seats_own_cards_and_share_none(rules, positions):
    for _, position in positions[::9]:
        sampler = engine_of(rules).sampler(position, seated(rules, "heuristic"))
        hands = sampler.evidence().deal(keys_of(0, range(50)))
        assert (np.bitwise_or.reduce(hands) == hands.sum(axis=0)).all()
        assert np.bitwise_and.reduce(hands[position.seat]).item().bit_count() >= len(position.hand)


def test_advice_values_every_legal_move_and_picks_one(game, rules, positions):
    for advise, phase in ((analysis.advise_bid, next(iter(game.phases))), (analysis.advise_play, "play")):
        given, position = next(each for each in positions if each[1].phase == phase and len(each[1].legal()) > 1)
        advice = advise(
            rules, **{key: value for key, value in given.items() if value != []}, table="heuristic", deals=50
        )
        assert [choice.label for choice in report_of(rules).choices(advice)] == [*map(str, position.legal())]
        assert advice.best in position.legal()


def test_a_record_is_the_run_that_was_counted_and_is_played_once(game, rules, tmp_path):
    path = tmp_path / "record.txt"
    if not game.record_keys:
        with pytest.raises(sims.InputError, match=f"{game.title} has no records"):
            analysis.simulate(rules, record=path)
        return
    echo = Echo()
    result = analysis.simulate(rules, hands=3, table=echo, record=path)
    hands = [entry.hand for entry in read_record(path).entries]
    assert np.mean([hand.scores for hand in hands], axis=0) == pytest.approx(result.seats["score"].tolist())
    assert 0 < len(echo.lines) <= sum(len(hand.decisions) for hand in hands)
    assert analysis.simulate(rules, games=1, record=path).to_dict() == analysis.simulate(rules, games=1).to_dict()
    assert len(read_record(path).entries) == analysis.simulate(rules, games=1).hands
