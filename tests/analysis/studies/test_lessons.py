"""The guide's habits and mistakes."""

import pytest

from tricklab import analysis, sims
from tricklab.analysis.games import analysis_of
from tricklab.analysis.oh_hell.studies import mistakes as oh_hell
from tricklab.analysis.rook.studies import mistakes as rook
from tricklab.analysis.studies.mistakes import measured
from tricklab.sims.engine.batch import HELD
from tricklab.sims.engine.draws import keys_of
from tricklab.sims.play.engine import engine_of
from tricklab.sims.play.seating import set_table
from tricklab.sims.rook.compiled.terms import terms_of
from tricklab.sims.running.runner import Runner


def study(name, rules, hands):
    return analysis_of(rules).study(name)(rules, hands, Runner(0, 2))


def test_a_habits_worth_is_what_the_arena_finds():
    rules = sims.OhHell(schedule=[6, 5])
    row = study("habits", rules, 20_000).habits.set_index("habit").loc["Count your tricks, card by card"]
    match = analysis.arena(rules, "heuristic:misjudgement=1", "heuristic", games=4000, field=True, seed=1)
    assert row["worth"] == pytest.approx(-match.edge.value, abs=0.15)
    assert row["worth"] > 0.5


def test_the_habits_follow_the_scoring():
    def advice(**scoring):
        rules = sims.OhHell(schedule=[8], scoring={"made": "10", "took_more": "0", "took_fewer": "0"} | scoring)
        return set(study("habits", rules, 12_000).habits.query("clear")["habit"])

    lower, higher = (f"When torn between two bids, take the {way}" for way in ("lower", "higher"))
    assert advice(took_fewer="-30") & {lower, higher} != advice(took_more="-30") & {lower, higher}


@pytest.mark.parametrize(
    "rules",
    [sims.OhHell(players=5, first_lead="highest-bidder"), sims.Rook("red-one"), sims.Rook(first_lead="bidder")],
    ids=str,
)
def test_each_card_is_put_down_to_the_seat_that_held_it(rules):
    engine = engine_of(rules)
    table = set_table(rules, [sims.player(rules.game, "random")] * rules.players, engine.schedule(rules)[0])
    played = table.play(keys_of(0, range(200)), last_step=engine.last_step(table.terms), logged=True)
    hands = played.log[HELD:]
    moving = terms_of(rules).rook if rules.game == "rook" else 0
    first_card = len(played.answers) - rules.players * table.terms["cards"]
    cards = [each for each in (rook if moving else oh_hell).choices(rules, played) if each.step >= first_card]
    assert len(cards) == rules.players * (table.terms["cards"] - 1)
    for step, seats, _ in cards:
        was_dealt = (hands & played.answers[step] & ~moving != 0) & (seats >= 0)
        holders, deals = was_dealt.nonzero()
        assert (holders == seats[deals]).all()
        assert len(deals) > 100


def test_mistakes_cost_points_and_each_is_counted_once():
    rules = sims.OhHell(schedule=[5])
    found = study("mistakes", rules, 4000).mistakes

    def as_one_kind(rules, played):
        for choice in oh_hell.choices(rules, played):
            yield choice._replace(kinds=lambda made, better: {"Any": made != better})

    (every,) = measured(rules, rules.rounds, as_one_kind, 4000, Runner(0, 1)).mistakes.itertuples()
    assert 0.9 * every.cases < found["cases"].sum() <= every.cases  # two cards of one rank are of no kind
    assert every.cost_low > 0.3
    assert found["cost"].sum() == pytest.approx(every.cost, abs=0.1)
    assert found["mistake"][0].startswith("Bidding")
