"""Practice games under any rules: they follow the referee, show no hidden card, and can be taken back."""

import random
import re
from itertools import pairwise

import pytest
from mixes import MIXES
from practising import cards_in, shown_too_soon

from tricklab import analysis, sims
from tricklab.analysis.practice.game import Practice, Turn
from tricklab.analysis.practice.tutor import Tutor
from tricklab.app.web import practice
from tricklab.reports.pages import tutoring
from tricklab.sims.core.record import Decision
from tricklab.sims.records.reading import parse_record
from tricklab.sims.running.runner import Runner

STRONG = {game: sims.player(game, "strong") for game in MIXES}


def played(game, chance, most_hands):
    """Each request, and its reply."""
    exchanges = [(game, practice.practice(game))]
    while True:
        reply = exchanges[-1][1]
        if not reply["result"]:
            request = game | {"hands": reply["hands"], "add": chance.choice(reply["choices"][:3])}
        elif reply["result"]["is_last"] or len(reply["hands"]) == most_hands:
            return exchanges
        else:
            request = game | {"hands": [*reply["hands"], []]}
        exchanges.append((request, practice.practice(request)))


def record_of(game, exchanges):
    return practice.practice(game | {"hands": exchanges[-1][1]["hands"], "record": True})["record"]


@pytest.mark.parametrize("name", MIXES)
@pytest.mark.parametrize("seed", range(8))
def test_a_game_under_any_rules_hides_what_it_must_and_its_record_has_its_totals(name, seed):
    rules = MIXES[name](chance := random.Random(seed))
    game = {"game": name, "rules": rules.to_dict(), "seed": seed, "opponents": "club"}
    exchanges = played(game, chance, 2)
    record = record_of(game, exchanges)
    assert shown_too_soon(record, exchanges) == []
    read = parse_record(record)
    assert read.rules == rules
    totals = [
        sum(entry.hand.scores[entry.seating.index(person)] for entry in read.entries) for person in range(rules.players)
    ]
    if getattr(rules, "ceiling", "none") == "none":
        assert [tile["total"] for tile in exchanges[-1][1]["board"]["tiles"]] == pytest.approx(totals)
    for (_, before), (request, after) in list(pairwise(exchanges))[::3]:
        if "add" in request:
            assert practice.practice(game | {"hands": after["hands"], "undo": True}) == before | {"decided": None}


def test_a_card_shown_too_soon_would_be_noticed():
    game = {"game": "oh-hell", "rules": {"schedule": "2"}}
    exchanges = played(game, random.Random(0), 1)
    hidden = next(each["cards"][0] for each in exchanges[-1][1]["result"]["deal"] if each["name"] == "Left")
    exchanges[0][1]["prompt"] += f" {hidden}"
    assert shown_too_soon(record_of(game, exchanges), exchanges) == [hidden]


def test_sealed_bids_and_a_forehead_card_stay_hidden_until_the_hand_is_over():
    game = {"game": "oh-hell", "rules": {"schedule": "1", "bidding": "simultaneous", "forehead": True}, "seed": 0}
    (_, first), (_, last) = exchanges = played(game, random.Random(0), 1)
    assert first["hands"][0]
    assert all(re.fullmatch("#[0-9a-f]{8}", word) for word in first["hands"][0])
    assert [tile["said"] for tile in first["board"]["tiles"]] == [""] * 4
    assert len(cards_in(first["board"]["tiles"])) == 3
    assert shown_too_soon(record_of(game, exchanges), exchanges) == []
    assert "#" not in "".join(last["hands"][0])


def test_each_club_player_stays_one_person():
    people = Practice(sims.Rook(), sims.player("rook", "club"), 3, [])._people
    drawn = [person.to_dict()["people"] for person in people]
    assert all(len(groups) == 1 and len(set(groups[0]["boldness"])) == 1 for groups in drawn)
    assert len({groups[0]["boldness"][0] for groups in drawn}) > 1


def comment_on(made, rules, **seen):
    decision = Decision(0, "card", 1, made, seen)
    turn = Turn(0, 0, decision, {"scores": [0] * rules.players, "hands_left": 0})
    return tutoring.comment(decision, Tutor(rules, STRONG[rules.game], turn, Runner.checked(0)).comment())


@pytest.mark.parametrize("scoring", ["exact", "negative"])
def test_the_tutor_tells_a_sure_blunder_from_the_right_card(scoring):
    """The ace of trumps takes one trick whenever it is played, so a second must not be taken with the queen."""
    rules = sims.OhHell(players=2, schedule=[3], hook=False, scoring=scoring)
    seen = {"hand": ["AS", "QH", "2H"], "trump": "spades", "bids": [3, 1], "plays": ["JH"]}
    good = comment_on("2H", rules, **seen)
    bad = comment_on("QH", rules, **seen)
    assert (good["is_costly"], bad["is_costly"]) == (False, True)
    assert bad["sentence"].startswith("Playing 2H was better. Playing QH cost ")
    assert bad["glance"]["reasons"][0].startswith("After playing QH, your bid is made 0% of the time.")


def test_the_tutor_knows_no_more_than_the_seat():
    """Its hint in a dealt game is the one for the same position with no deal behind it."""
    rules = sims.OhHell(schedule=[3])
    game = {"game": "oh-hell", "rules": rules.to_dict(), "seed": 4, "opponents": "strong"}
    reply = practice.practice(game)
    bids = [int(word) for word in reply["hands"][0]]
    (turn_up,) = cards_in(reply["board"]["facts"])
    seen = {"hand": reply["held"], "turn_up": turn_up, "bids": bids}
    turn = Turn(0, len(bids), Decision(len(bids), "bid", 0, None, seen), {"scores": [0] * 4, "hands_left": 0})
    expected = tutoring.hint(Tutor(rules, STRONG["oh-hell"], turn, Runner.checked(0)).hint([]))
    assert practice.tutor(game | {"hands": reply["hands"], "about": "next"})(1, None) == expected


def test_a_hint_on_the_nest_follows_what_has_been_tapped():
    game = {"game": "rook", "seed": 0, "opponents": "strong"}
    reply = practice.practice(game)
    reply = practice.practice(game | {"hands": reply["hands"], "add": "120"})
    for word in ("green", reply["held"][0]):
        reply = practice.practice(game | {"hands": reply["hands"], "add": word})
    trump, *discards = practice.tutor(game | {"hands": reply["hands"], "about": "next"})(1, None)["glance"]["keys"]
    assert (trump, word in discards) == ("green", True)


def test_a_review_is_the_commands_and_its_drills_are_the_players_own_worst_positions(tmp_path):
    game = {"game": "oh-hell", "rules": {"schedule": "4,3"}, "seed": 2, "opponents": "strong"}
    exchanges = played(game, random.Random(5), 2)
    (path := tmp_path / "record.txt").write_text(record_of(game, exchanges))
    expected = analysis.review(path, opponents="strong")
    answer = practice.review(game | {"hands": exchanges[-1][1]["hands"]})(None, None)
    assert answer["rate"]["value"] == pytest.approx(expected.people["error"][0] / 2)
    own = expected.mistakes[expected.mistakes["name"] == "You"]
    assert 0 < len(answer["drills"]) <= len(own)
    for drill, row in zip(answer["drills"], own.itertuples(), strict=False):
        position = practice.practice(game | {"hands": drill["hands"]})
        assert position["held"] == row.held
        assert {row.made, row.best} <= set(position["choices"])
