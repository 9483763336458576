"""Players written in Python: a user's own, and `expert`."""

import threading

import pytest
from command import bot

from tricklab import analysis, sims
from tricklab.sims.play import python_players
from tricklab.sims.play.engine import engine_of

SHORT = [
    sims.OhHell(players=3, schedule=[3, 1], scoring="negative"),
    sims.OhHell(schedule=[2, 2], bidding="simultaneous", trumps="none"),
    sims.Rook("tournament", target=100),
    sims.Rook("no-rook", target=100),
]


class Echo:
    """Asks `bold` what to do, telling it only what it was told itself."""

    def __init__(self):
        self.positions = []

    def move(self, position):
        self.positions.append(position)
        answer = analysis.choose_move(position, "bold")
        assert answer.legal == position["legal"]
        return answer.action


class Fixed:
    def __init__(self, wrong, answer):
        self.wrong, self.answer = wrong, answer

    def move(self, position):
        return self.answer if self.wrong(position) else analysis.choose_move(position).action


@pytest.mark.parametrize("rules", SHORT, ids=str)
def test_a_python_player_is_told_all_that_a_compiled_player_knows(rules):
    own = Echo()
    in_python, compiled = (analysis.arena(rules, first, "heuristic", games=3, threads=2) for first in (own, "bold"))
    assert (in_python.edge, in_python.wins) == (compiled.edge, compiled.wins)
    assert any(any(position["scores"]) for position in own.positions)


@pytest.mark.parametrize(
    "play",
    [
        lambda rules, own, **how: analysis.simulate(rules, table=own, **how),
        lambda rules, own, **how: analysis.arena(rules, own, "bold", **how),
    ],
    ids=["simulate", "arena"],
)
def test_a_python_player_is_called_only_on_its_callers_thread(play):
    threads, heard = set(), set()

    class Lowest:
        def move(self, position):
            threads.add(threading.get_ident())
            return position["legal"][0]

    rules = sims.OhHell(players=2, schedule=[1])
    play(rules, Lowest, hands=300, threads=2, progress=lambda done, _: heard.add(done))
    assert len(heard - {0}) > 1, "a run of one block starts no thread"
    assert threads == {threading.get_ident()}


def test_a_python_player_sees_only_its_own_seat():
    own = Echo()
    analysis.simulate(SHORT[1], games=2, table=own)
    analysis.simulate(SHORT[2], hands=2, table=own)
    common = {"game", "rules", "seat", "hand", "plays", "trump", "scores", "legal"}
    for position in own.positions:
        if position["game"] == "oh-hell":
            assert set(position) == common | {"players", "cards", "bids", "hands_left"}
            assert len(position["bids"]) == (0 if isinstance(position["legal"][0], int) else 4)
        else:
            assert set(position) <= common | {"auction", "discards"}
            bidder = sims.RookHand.deal(SHORT[2])
            for call in position["auction"]:
                bidder.call(call)
            assert ("discards" in position) == ("trump" in position and position["seat"] == bidder.bidder)


@pytest.mark.parametrize(
    ("rules", "wrong", "answer", "cause"),
    [
        (sims.OhHell(), lambda position: True, 11, "bids run from 0 to 10"),
        (sims.OhHell(), lambda position: True, None, "whole number"),
        (sims.OhHell(), lambda position: position["plays"] and "AS" not in position["hand"], "AS", "not in the hand"),
        (sims.Rook(), lambda position: True, 101, "off the step"),
        (sims.Rook("no-rook"), lambda position: isinstance(position["legal"], dict), {"trump": "red"}, "discards"),
        (sims.Rook("no-rook"), lambda position: "trump" in position, "R14 R13", "one card"),
    ],
)
def test_an_illegal_move_is_named_with_its_player_and_its_rule(rules, wrong, answer, cause):
    with pytest.raises(sims.IllegalMoveError, match=f"The player Fixed chose .*{cause}"):
        analysis.arena(rules, Fixed(wrong, answer), "heuristic", hands=5)


@pytest.mark.parametrize("rules", SHORT[::2], ids=str)
@pytest.mark.parametrize("other", [Echo, "expert:effort=0"])
def test_the_player_at_fault_is_named_whoever_else_is_at_the_table(rules, other):
    with pytest.raises(sims.IllegalMoveError, match="The player Fixed chose 'ZZ'"):
        analysis.arena(rules, other, Fixed(lambda position: position.get("plays"), "ZZ"), hands=2)


def test_a_class_gives_a_new_object_to_each_seat_of_each_hand():
    made = []

    class Remembers(Echo):
        def __init__(self):
            super().__init__()
            made.append(self)

    analysis.arena(SHORT[1], Remembers, "bold", hands=3)
    assert len(made) == 3 * 4
    for own in made:
        bid, play = own.positions
        assert (bid["seat"], bid["hand"]) == (play["seat"], play["hand"])


def test_two_objects_of_one_class_are_told_apart():
    match = analysis.arena(
        SHORT[1], Fixed(lambda position: False, 0), Fixed(lambda each: 2 in each["legal"], 2), hands=60
    )
    assert match.leader == "Fixed #1"
    with pytest.raises(sims.InputError, match="Fixed needs arguments"):
        analysis.arena(SHORT[1], Fixed, "bold")


def test_a_python_players_own_fault_reaches_its_caller():
    with pytest.raises(ZeroDivisionError):
        analysis.arena(sims.OhHell(), Fixed(lambda position: 1 / 0, 0), "heuristic", hands=5)


def test_a_class_takes_a_seat_but_cannot_give_advice():
    assert analysis.arena(SHORT[0], Echo, "bold", hands=2).players[0].name == "Echo"
    with pytest.raises(sims.InputError, match="Echo is a Python object"):
        analysis.advise_bid(sims.OhHell(), "AS", trump="S", table=Echo)


@pytest.mark.parametrize("rules", SHORT[::2], ids=str)
def test_expert_with_no_effort_is_strong(rules):
    assert analysis.arena(rules, "expert:effort=0", "strong", games=2).edge.value == 0


@pytest.mark.parametrize("rules", SHORT[:3], ids=str)
def test_expert_plays_legally_and_the_same_on_any_threads(rules):
    one, two = (analysis.arena(rules, "expert:effort=200", "strong", hands=3, threads=n).to_dict() for n in (1, 2))
    assert one == two


@pytest.mark.parametrize(
    ("player", "others"), [("expert", "club"), ("expert:company=0", "strong"), ("expert-1", "strong-1")]
)
def test_expert_searches_among_the_company_that_it_is_told_to_expect(player, others, monkeypatch):
    tables = []
    monkeypatch.setattr(python_players, "search", lambda alone, sampler, *_: 1)
    monkeypatch.setattr(engine_of(sims.OhHell()), "sampler", lambda position, people: tables.append(people))
    analysis.choose_move({"game": "oh-hell", "hand": "KS 9H 4D", "bids": [1], "turn_up": "5S"}, player)
    assert [each.name for each in tables[-1]] == [
        others,
        "strong-1" if player == "expert-1" else "strong",
        others,
        others,
    ]


@pytest.mark.parametrize("player", ["strong", "expert"])
def test_the_card_play_cases(player):
    table = {"game": "oh-hell", "turn_up": "5S"}
    sweep, discard = bot(
        table | {"hand": "KS QS 4S", "bids": [3, 0, 0, 1]},
        table | {"hand": "AS 9D", "bids": [1, 0, 1, 1], "plays": "9H KH"},
        player=player,
    )
    assert (sweep["action"] in ("KS", "QS"), discard["action"]) == (True, "9D")
