"""A user's compiled player: what it sees, what it may answer, and what it is told when something is wrong."""

import json
import shutil
from pathlib import Path
from textwrap import dedent

import pytest
from command import bot, data, refusal

from tricklab import analysis, sims
from tricklab.app.web import api
from tricklab.sims.records.reading import read_record
from tricklab.sims.rook.rules import points_of

SAMPLES = Path(__file__).parents[3] / "samples"
MINE = str(SAMPLES / "mine.py")
SHORT = sims.OhHell(schedule=[5, 4])


@pytest.fixture
def write(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def written(text, name="mine.py"):
        Path(name).write_text(dedent(text).lstrip("\n"), encoding="utf-8")
        return name

    return written


# It prints all that it sees, and plays by a rule that a Python player can follow too.
TELLER = """
def tell(view):
    print("view", view.seat, view.players, view.trump, view.hands_left, view.high_bid, view.bidder)
    for seat in range(view.players):
        print("seat", view.bids[seat], view.tricks[seat], view.scores[seat], view.points[seat])
    for name, cards in (("hand", view.hand), ("legal", view.legal), ("played", view.played), ("trick", view.trick)):
        for card in cards:
            print(name, card.rank, card.suit, card.seat, int(card.wins), card.higher, card.points)
    for card in view.shown:
        print("shown", card.rank, card.suit)

def play(view, p):
    tell(view)
    return None
"""


def views_in(text):
    views = []
    for name, *numbers in map(str.split, text.splitlines()):
        if name == "view":
            views.append({key: [] for key in ("view", "seat", "hand", "legal", "played", "trick", "shown")})
        views[-1][name].append(tuple(map(float, numbers)))
    return views


def parts(rules, card, trump):
    """The rank and the suit's number."""
    if rules.game == "oh-hell":
        return "23456789TJQKA".index(card[0]) + 2, "SHDC".index(card[1])
    return (16, "RYGB".index(trump[0].upper())) if card == "Rook" else (int(card[1:]), "RYGB".index(card[0]))


@pytest.mark.slow
@pytest.mark.parametrize("rules", [sims.OhHell(players=5, schedule=[4, 3]), sims.Rook(target=100)], ids=str)
def test_it_sees_just_what_a_python_player_in_its_seat_is_told(rules, write, capfd):
    positions = []

    class Witness:
        def move(self, position):
            if position.get("plays") is not None and isinstance(position["legal"][0], str):
                positions.append(position)
            return analysis.choose_move(position, "heuristic").action

    others = ["heuristic"] * (rules.players - 1)
    analysis.simulate(rules, games=1, table=[Witness, *others])
    analysis.simulate(rules, games=1, table=[write(TELLER), *others], threads=1)
    views = views_in(capfd.readouterr().out)
    assert len(views) == len(positions) > 4
    for view, line in zip(views, positions, strict=True):
        given = {key: value for key, value in line.items() if key not in ("game", "rules", "players", "legal")}
        position = sims.games.game_of(rules).read_position(rules, **given)
        tricks = position.tricks

        def described(cards, trump=position.trump):
            return [parts(rules, card, trump) for card in cards]

        for name in ("hand", "legal"):
            assert sorted(each[:2] for each in view[name]) == sorted(described(line[name]))
        assert [each[:2] for each in view["played"]] == described(line["plays"])
        assert [each[2] for each in view["played"]] == [seat for seat, _ in tricks.plays]
        assert view["trick"] == view["played"][len(line["plays"]) // rules.players * rules.players :]
        assert [each[2] for each in view["seat"]][: len(line["scores"])] == line["scores"]
        aside = line.get("discards", [line["turn_up"]] if "turn_up" in line else [])
        assert sorted(view["shown"]) == sorted(described(aside))
        whole = view["played"][: len(view["played"]) - len(view["trick"])]
        won = [sum(card[2] == seat and card[3] for card in whole) for seat in range(rules.players)]
        assert won == [each[1] for each in view["seat"]]
        deck = rules.deck if rules.game == "rook" else sims.oh_hell.cards.DECK
        unseen = described(set(deck) - {*line["hand"], *line["plays"], *aside})
        best = next((card for card in view["trick"] if card[3]), None)
        for rank, suit, _, wins, higher, _ in view["hand"]:
            assert higher == sum(other == suit and above > rank for above, other in unseen)
            assert wins == (best is not None and (rank > best[0] if suit == best[1] else suit == view["view"][0][2]))
        if rules.game == "rook":
            assert sum(card[5] for card in view["hand"]) == points_of(rules, line["hand"])
            assert view["seat"][0][3] + view["seat"][1][3] == sum(card[5] for card in whole)
        else:
            assert [each[0] for each in view["seat"]] == line["bids"]


def test_while_bidding_it_sees_no_sealed_bid_no_late_trumps_and_not_its_own_forehead(write):
    name = write("""
        def bid(view, p):
            return 1.0 if view.bids.max() >= 0 or view.trump >= 0 or len(view.shown) else 0.0
    """)
    rules = sims.OhHell(schedule=[3], bidding="simultaneous", turning="after-bids")
    assert analysis.simulate_rows(rules, hands=50, table=name)["bid"].max() == 0
    name = write("def bid(view, p):\n    return len(view.hand) == 0 and (view.shown.seat != view.seat).all()")
    forehead = sims.OhHell("devils-bridge", hook=False)
    assert analysis.simulate_rows(forehead, hands=50, cards=1, table=name)["bid"].min() == 1


@pytest.mark.parametrize("rules", [SHORT, sims.Rook(target=150, no_trumps=True)], ids=str)
def test_what_it_leaves_is_played_just_as_its_helper_would(rules, write):
    decisions = ("bid", "play", "trump", "discard")[: 2 if rules.game == "oh-hell" else 4]
    name = write('PLAYER = "strong"\n' + "".join(f"def {each}(view, p):\n    pass\n" for each in decisions))
    own, plain = (
        analysis.simulate_rows(rules, games=40, table=[each, "bold", each, "novice"]) for each in (name, "strong")
    )
    assert own.drop(columns="player").equals(plain.drop(columns="player"))


@pytest.mark.parametrize("changes", [{}, {"trumps_first": True}, {"bury_counters": False}])
def test_in_rook_it_bids_to_its_limit_names_trumps_and_discards(changes, tmp_path):
    rules = sims.Rook(**changes)
    table = str(SAMPLES / "my_rook.py")
    analysis.simulate(rules, hands=60, table=table, record=tmp_path / "record.txt")
    assert len(read_record(tmp_path / "record.txt").entries) == 60  # so the referee found every move legal
    bidders = analysis.simulate_rows(rules, hands=300, table=table).query("bidder")
    assert len(bidders) > 100
    for row in bidders.itertuples():
        held = f"{row.hand} {'' if rules.trumps_first else row.nest}".replace("Rook", "").split()
        lengths = [sum(card[0] == letter for card in held) for letter in "RYGB"]
        assert row.trump[0].upper() == "RYGB"[lengths.index(max(lengths))]
        sides = [
            card for card in f"{row.hand} {row.nest}".split() if card[0] != row.trump[0].upper() and card != "Rook"
        ]
        if rules.bury_counters and len(sides) >= 5:
            assert sorted(int(card[1:]) for card in row.discards.split()) == sorted(int(card[1:]) for card in sides)[:5]


@pytest.mark.parametrize("played", ["view.played", "earlier(view)", "view[7]"])
def test_earlier_tricks_are_there_however_the_code_reaches_them(played, write):
    name = write(f"""
        def earlier(view):
            return view.played

        def play(view, p):
            assert {played}.wins.sum() == view.tricks.sum() + (len(view.trick) > 0)
    """)
    assert analysis.simulate(SHORT, hands=50, table=name).hands == 50


def test_code_that_never_looks_back_plays_and_fails_just_as_if_it_did(write):
    text = """
        def play(view, p):
            {}
            if len(view.legal) == 1 and len(view.hand) == 2 and p.cheats:
                return view.hand[0]
            return view.legal[((view.trick.rank + view.trick.seat) * view.trick.wins).sum() % len(view.legal)]

        PARAMETERS = {{"cheats": (0, 0, 1)}}
    """
    rows, messages = [], []
    for line in ("pass", "len(view.played)"):
        name = write(text.format(line))
        rows.append(analysis.simulate_rows(SHORT, hands=200, table=name))
        with pytest.raises(sims.InputError, match="the earlier tricks were") as error:
            analysis.simulate(SHORT, hands=200, table=f"{name}:cheats=1", threads=1)
        messages.append(str(error.value))
    assert rows[0].equals(rows[1])
    assert messages[0] == messages[1]


def test_a_whole_bid_stays_one_beside_an_estimate(write):
    name = write("""
        WORTH = (0.0,) * 17
        def bid(view, p):
            if view.high_bid == 0:
                return 115
            return 100.0 + WORTH[view.hand[0].rank]
    """)
    assert set(analysis.simulate_rows(sims.Rook(), hands=20, table=name)["winning_bid"]) == {115}


def test_the_same_seed_gives_the_same_numbers_on_any_threads():
    one, two = (analysis.simulate(SHORT, hands=140_000, table=MINE, threads=n).to_dict() for n in (1, 2))
    assert one == two


@pytest.mark.slow
def test_the_manuals_example_is_short_and_is_improved_by_a_sweep_and_by_training(tmp_path):
    text = Path(MINE).read_text()
    assert len(text.splitlines()) <= 30
    assert text in (SAMPLES.parent / "docs/own-player.md").read_text()
    assert analysis.sweep(SHORT, {"top_card": "0.6:1:0.2"}, player=MINE, hands=4000).best_gain.low > 0
    trained = analysis.train(SHORT, MINE, out=tmp_path / "better.py", rounds=2, games=2000)
    assert trained.match.leader == str(tmp_path / "better.py")
    changed = [
        old
        for old, new in zip(text.splitlines(), (tmp_path / "better.py").read_text().splitlines(), strict=True)
        if old != new
    ]
    assert 0 < len(changed) <= 3
    assert trained.player.parameters != sims.player("oh-hell", MINE).parameters


def test_advice_reads_its_bids_by_its_own_code(write):
    """It bids just the trumps that it holds, so after its bid of 0 my small trump is safe."""
    name = write("def bid(view, p):\n    return float(view.hand.is_trump.sum())")
    rules = sims.OhHell(players=2, hook=False)
    makes = [
        analysis.advise_bid(rules, "2S", turn_up="5S", bids=[bid], opponents=name, deals=2000).table["make"][1]
        for bid in (0, 1)
    ]
    assert makes[0] > 0.97
    assert makes[1] < 0.25


def test_the_commands_take_it(write):
    shutil.copy(MINE, "mine.py")
    assert data("players", "oh-hell", "mine.py:top_card=0.7")["parameters"][0]["value"] == 0.7
    assert data("bid", "oh-hell", "AS", "--turn-up", "5S", "--table", "mine.py", "--deals", "50")["best"] == 1
    assert bot({"game": "oh-hell", "hand": "AS AH", "turn_up": "5S"}, player="mine.py")[0]["action"] == 2
    ranking = analysis.rank_parameters(SHORT, player="mine.py", hands=100)
    analysis.save_study(ranking, "saved.json")
    assert analysis.load_study("saved.json").to_dict() == json.loads(json.dumps(ranking.to_dict()))


def test_a_checkpoint_knows_the_code(write):
    name = write("def bid(view, p):\n    return 0.0")
    analysis.simulate(SHORT, hands=10, table=name, checkpoint="run")
    write("def bid(view, p):\n    return 1.0")
    with pytest.raises(sims.InputError, match="another setting of players"):
        analysis.simulate(SHORT, hands=10, table=name, checkpoint="run")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("def bid(view, p)\n    return 0", "mine.py, line 1: expected ':'"),
        ("def bids(view, p):\n    return 0", "makes no decision. Give it a function bid(view, p) or play(view, p)"),
        ("import nowhere\ndef bid(view, p):\n    return 0", "line 1: ModuleNotFoundError"),
        ("def bid(view, p):\n    x = 1\n    return view.hands", "line 3: this cannot be compiled. The view has no"),
        ("def bid(view, p):\n    return view.hand[0].value", "line 2: this cannot be compiled. A card has no 'value'"),
        ("def f(x):\n    return x + 'a'\ndef bid(view, p):\n    return f(1)", "line 2: this cannot be compiled"),
        ("def bid(view, p):\n    x = 1\n    return open('x')", "line 3: this cannot be compiled"),
        ("def bid(view, p):\n    x = 1\n    import os\n    return 0", "line 3: this cannot be compiled"),
        ("def bid(view, p):\n    return p.ace", "line 2: this cannot be compiled. p has no 'ace'"),
        ("def bid(view):\n    return 0", "line 1: bid must take two arguments"),
        (
            "def bid(view, p):\n    x = 1\n    return len([c for c in view.hand])",
            "line 3: this cannot be compiled. Cards cannot",
        ),
        ("def bid(view, p):\n    return sum(1 for c in view.hand)", "Write it as a for loop"),
        ("def play(view, p):\n    return max(view.legal, key=lambda c: c.rank)", "Cards come sorted"),
        ("def play(view, p):\n    if view.trick:\n        return None", "write len(...) > 0"),
        ("def bid(view, p):\n    return view.hand[0].suit == 'S'", "line 2: a suit is a number"),
        (
            "def bid(view, p):\n    return view.hand.rank.max() // view.seat",
            "line 2: FloatingPointError: divide by zero",
        ),
        ("def bid(view, p):\n    return 99 if view.seat else 0.5", "bid chose 99"),
        ("def play(view, p):\n    return 0", "line 2: play must return a card of view.legal"),
        ("def bid(view, p):\n    x = 1\n    return view.hand[9].rank", "line 3: IndexError"),
        ("def bid(view, p):\n    return 1 / view.seat", "It held"),
        ("def bid(view, p):\n    return 9", "bid chose 9, but must choose 0, 1, 2, 3, 4 or 5. It held"),
        ("def play(view, p):\n    return view.hand[0]", "on the table:"),
        ("GAME = 'rook'\ndef bid(view, p):\n    return 0", "plays 'rook', not oh-hell"),
        ("PLAYER = 'club'\ndef bid(view, p):\n    return 0", "Name heuristic or strong"),
        ("PLAYER = 'mine.py'\ndef bid(view, p):\n    return 0", "Name a shipped player"),
        ("PARAMETERS = {'a': 1}\ndef bid(view, p):\n    return 0", "line 1: Write it out as"),
        ("PARAMETERS = {'a': (3, 0, 1)}\ndef bid(view, p):\n    return 0", "value of a must be a number from 0 to 1"),
        ("parameters = {}\ndef bid(view, p):\n    return 0", "write PARAMETERS, in capitals"),
    ],
)
def test_what_is_wrong_is_said_with_its_place(text, message, write):
    assert message in refusal("simulate", "oh-hell", "--cards", "5", "--hands", "20", "--table", write(text))


def test_only_the_command_line_and_python_load_one(write):
    name = write("open('ran', 'w').close()\ndef bid(view, p):\n    return 0")
    position = {"game": "oh-hell", "hand": "AS", "turn_up": "5S"}
    for key in ("table", "opponents"):
        with pytest.raises(sims.InputError):
            api.advice("bid", position | {key: name})
    assert "error" in bot(position | {"player": name})[0]
    for text in (f'player = "{name}"', f'[[people]]\nplayer = "{name}"'):
        with pytest.raises(sims.InputError, match="Unknown"):
            sims.player("oh-hell", write(text, "player.toml"))
    assert not Path("ran").exists()
