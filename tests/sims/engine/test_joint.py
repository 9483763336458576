from dataclasses import replace
from types import SimpleNamespace

import pytest

from tricklab import sims
from tricklab.sims.engine.draws import keys_of
from tricklab.sims.engine.joint import joint_of
from tricklab.sims.games import seated
from tricklab.sims.play.seating import set_table


def one_at_a_time(table):
    """Stages that are known only by their addresses cannot be joined."""
    seats = [
        seat._replace(stages=[SimpleNamespace(address=stage.address) for stage in seat.stages])
        for seat in table.lineup.seats
    ]
    return replace(table, lineup=replace(table.lineup, seats=seats))


@pytest.mark.parametrize("rules", [sims.OhHell(), sims.OhHell("pocha"), sims.Rook("tournament")], ids=str)
@pytest.mark.parametrize(
    ("names", "joined"),
    [
        (["heuristic", "bold", "timid", "bold"], 0b111),
        (["bold", "heuristic:memory=3,slips=0.3", "heuristic:memory=0", "heuristic:slips=1"], 0b1111),
        (["untuned", "heuristic:memory=4", "random", "bold"], 0b1010),
        (["strong", "heuristic:memory=2,slips=0.1", "bold", "bold"], 0b110),
        (["strong", "untuned", "random", "bold"], 0),
    ],
)
def test_styles_play_in_one_call_as_they_do_one_at_a_time(rules, names, joined):
    table = set_table(rules, seated(rules, names), rules.rounds[0] if rules.game == "oh-hell" else None)
    joint = joint_of(table.lineup, table.game.state)
    assert (joint.terms["joint_players"] if joint else 0) == joined
    plain = one_at_a_time(table)
    assert joint_of(plain.lineup, table.game.state) is None
    keys = keys_of(5, range(700))
    assert (table.play(keys, first=keys % 4).outcome == plain.play(keys, first=keys % 4).outcome).all()
