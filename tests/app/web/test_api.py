"""The JSON API, over real connections."""

import asyncio
import json
import random
import socket
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from http.client import HTTPConnection

import pytest
from command import data, refusal
from starlette.datastructures import Headers

from tricklab import analysis, sims
from tricklab.app.web.guard import Guard
from tricklab.app.web.hands import step
from tricklab.app.web.queues import BusyError, Job, Queue
from tricklab.app.web.server import listening

BID = {"game": "oh-hell", "hand": "AS KS 7H", "turn_up": "5S", "bids": [1], "deals": 300}


def call(port, route, body=None, **headers):
    with closing(HTTPConnection("127.0.0.1", port, timeout=300)) as connection:
        data = body if isinstance(body, bytes | None) else json.dumps(body)
        connection.request("GET" if body is None else "POST", route, data, headers)
        response = connection.getresponse()
        text = response.read().decode()
    return response.status, [*map(json.loads, text.splitlines())] if "json" in response.headers[
        "Content-Type"
    ] else text


def test_twenty_clients_at_once_each_get_the_functions_answer(port):
    with ThreadPoolExecutor(20) as pool:
        answers = list(pool.map(lambda seed: call(port, "/api/bid", BID | {"seed": seed}), range(20)))
    assert [status for status, _ in answers] == [200] * 20
    for seed, (_, (answer,)) in enumerate(answers):
        del answer["glance"]
        given = {key: BID[key] for key in ("turn_up", "bids", "deals")}
        assert answer == analysis.advise_bid(sims.OhHell(), BID["hand"], seed=seed, **given).to_dict()


def test_comparisons_queue_too(port):
    request = {"game": "oh-hell", "rules": {"schedule": "1"}, "variants": [{}, {"scoring": "basic"}], "games": 20}
    with ThreadPoolExecutor(5) as pool:
        answers = list(pool.map(lambda _: call(port, "/api/compare", request), range(5)))
    assert [(status, "variants" in lines[-1]) for status, lines in answers] == [(200, True)] * 5


def test_a_limit_is_the_one_that_the_command_gives(port):
    hand = "R14 13 12 10 7 Y14 6 B9 Rook"
    _, (answer,) = call(port, "/api/bid", {"game": "rook", "hand": hand, "auction": "100,pass"})
    del answer["glance"]
    assert answer == data("bid", "rook", hand, "--auction", "100,pass")


def test_advice_on_the_nest_follows_the_trumps_that_were_tapped(port):
    entered = {"hand": "R14 R13 R12 R10 R7 Y14 Y6 B9 Rook", "bids": "100 pass pass pass", "nest": "G5 G7 Y8 B6 R5"}
    advice = step({"game": "rook", "entered": entered, "add": "yellow"})["advice"]
    _, (answer,) = call(port, f"/api/{advice.pop('route')}", {"game": "rook", "deals": 200, **advice})
    (own,) = (row for row in answer["choices"] if row["own"])
    assert (answer["trump"], own["trump"]) == ("red", "yellow")
    sentence = answer["glance"]["sentence"]
    assert sentence.startswith(f"With yellow as trumps, put back {' '.join(own['discards'])}:")
    assert "That costs" in sentence
    assert "The best is naming red" in sentence


def test_a_connection_sends_without_delay():
    with (
        listening("127.0.0.1", 0) as listener,
        socket.create_connection(listener.getsockname()),
        listener.accept()[0] as connection,
    ):
        assert connection.getsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY)


def test_a_comparison_ends_with_the_functions_result(port, monkeypatch):
    note = Job._progress

    def slowly(job, done, total):  # so that there is time for lines of progress
        note(job, done, total)
        time.sleep(0.1)

    monkeypatch.setattr(Job, "_progress", slowly)
    monkeypatch.setattr("tricklab.app.web.server._SECONDS_APART", 0.01)
    given = {"games": 300, "stronger": "heuristic", "weaker": "novice"}
    variants = [{"scoring": "basic"}, {"scoring": "penalty"}]
    request = {"game": "oh-hell", "rules": {"schedule": "3,2"}, "variants": variants, **given}
    status, (*progress, result) = call(port, "/api/compare", request)
    expected = analysis.compare([sims.OhHell(schedule=[3, 2], **each) for each in variants], **given)
    assert (status, result["variants"]) == (200, expected.to_dict()["variants"])
    shares = [line["progress"] for line in progress]
    assert shares == sorted(shares)
    assert 0 <= shares[0] <= shares[-1] <= 1
    assert shares[-1] > 0


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "elsewhere.example"},
        {"Host": "localhost.elsewhere.example"},
        {"Host": "elsewhere.example@localhost"},
        {"Host": "192.0.2.1"},
        {"Host": "["},
        {"Origin": "http://elsewhere.example"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
    ],
)
def test_other_sites_are_refused(port, headers):
    for route, body in (("/", None), ("/api/bid", BID)):
        status, (answer,) = call(port, route, body, **headers)
        assert (status, next(iter(headers)) in answer["error"]) == (403, True)


def test_an_open_server_takes_addresses_but_no_strange_names():
    guard = Guard(None, "0.0.0.0")
    hosts = "192.0.2.1:8000", "[::1]:8000", socket.gethostname(), "elsewhere.example:8000"
    assert [guard._refusal(Headers({"host": host})) is None for host in hosts] == [True, True, True, False]


def test_no_file_is_read(port, tmp_path):
    sims.OhHell(hook=False).save(rules := tmp_path / "rules.toml")
    sims.player("oh-hell", "bold").save(player := tmp_path / "player.toml")
    for change in (
        {"rules": str(rules)},
        {"rules": {"preset": str(rules)}},
        {"rules": {"scoring": str(rules)}},
        {"table": str(player)},
        {"checkpoint": str(tmp_path / "new")},
    ):
        assert call(port, "/api/bid", BID | change)[0] == 400
    assert call(port, "/api/compare", {"game": "oh-hell", "variants": [{}, {}], "weaker": str(player)})[0] == 400
    assert [call(port, path)[0] for path in ("/../api.py", "/static/main.js", "/main.js")] == [404, 404, 200]
    assert not (tmp_path / "new").exists()


@pytest.mark.parametrize(
    ("route", "body", "status", "cause"),
    [
        ("bid", BID | {"deals": "1M"}, 400, "40,000"),
        ("bid", BID | {"hand": "AS AS"}, 400, "twice"),
        ("bid", BID | {"table": "expert"}, 400, "Unknown player"),
        ("bid", BID | {"hand": "\ud800"}, 400, "Cannot read"),
        ("bid", b" " * 20_000, 413, "16 KiB"),
        ("bid", b"[" * 100, 400, "nested"),
        ("bid", b"{", 400, "not valid JSON"),
        ("nest", [], 400, "Expected each key"),
        ("play", {}, 400, "'game'"),
        ("compare", {"game": "rook", "variants": [{}] * 7}, 400, "2 to 6"),
        ("compare", {"game": "rook", "variants": [{}] * 2, "games": "1M"}, 400, "100,000"),
        ("step", {"game": "rook", "entered": {"plays": ["R5"]}}, 400, "cannot come yet"),
        ("practice", {"game": "rook", "opponents": "mine.py"}, 400, "Unknown opponent"),
        ("practice", {"game": "rook", "hands": [[5]]}, 400, "A move is a word"),
        ("practice", {"game": "rook", "hands": [["#zz"]]}, 400, "not one of this game's"),
        ("practice", {"game": "rook", "hands": [[], []]}, 400, "must be finished"),
        ("practice", b" " * 300_000, 413, "256 KiB"),
        ("tutor", {"game": "rook", "about": "last"}, 400, "no such move"),
        ("review", {"game": "rook", "hands": [["AS"]]}, 400, "A call is"),
        ("chances", {"game": "rook", "scores": "1,2,3"}, 400, "one for each side"),
        ("pad", {"game": "rook", "names": ["N", "n", "S", "W"]}, 400, "Two players are named"),
        ("pad", {"game": "rook", "names": [*"NESW"], "games": [[{"bid": 5}]]}, 400, "a few short answers"),
        ("form", {"game": "rook", "file": "/etc/x.toml"}, 400, "base 64"),
        ("step", {"game": "oh-hell", "cards": 1, "add": "AS KS"}, 400, "too many"),
    ],
)
def test_refusals(port, route, body, status, cause):
    found, (answer,) = call(port, f"/api/{route}", body)
    assert (found, cause in answer["error"]) == (status, True), answer


def test_a_port_in_use_is_explained(port):
    assert "Choose another --port" in refusal("serve", "--port", port)


def test_a_queue_is_capped_drops_what_is_abandoned_and_ends_what_overruns():
    gate, ran = threading.Event(), []

    def endless(threads, progress):
        return analysis.simulate(sims.OhHell(), hands="1B", threads=1, progress=progress).hands

    async def use():
        queue = Queue(2, 0, 1, "busy")
        first, second = queue.add(lambda *_: gate.wait()), queue.add(lambda *_: ran.append(1))
        with pytest.raises(BusyError):
            queue.add(endless)
        second.abandon()
        third = queue.add(endless)
        gate.set()
        assert await first.result
        assert 0 < await third.result < 10**6
        queue.close()

    asyncio.run(use())
    assert not ran


@pytest.mark.parametrize(
    "rules",
    [
        sims.OhHell(largest_hand=4),
        sims.OhHell("swedish-plump", players=3, largest_hand=3),
        sims.OhHell(players=2, largest_hand=3, bidding="simultaneous", leading_trumps="once-broken"),
        sims.OhHell("boerenbridge"),
        sims.Rook("tournament"),
        sims.Rook("no-rook"),
    ],
    ids=str,
)
def test_the_steps_offer_every_move_of_a_real_hand_and_undo_it(rules):
    chance, is_rook = random.Random(1), isinstance(rules, sims.Rook)
    for seat in range(rules.players):
        hand = (sims.RookHand if is_rook else sims.OhHellHand).deal(rules, seed=seat)
        dealt, history = hand.hand(seat), []
        request = {"game": rules.game, "rules": rules.to_dict(), "seat": seat, "cards": len(dealt)}
        history.append(step(request))

        def tap(*moves, request=request, history=history):
            for move in map(str, moves):
                assert move in history[-1]["choices"]
                history.append(step(request | {"entered": history[-1]["entered"], "add": move}))

        tap(*dealt)
        if history[-1]["wanted"] == "trump":
            tap(hand.turn_up or hand.trump)
        while hand.phase != "over":
            if hand.phase == "nest":
                held, is_mine = hand.hand(hand.bidder), hand.bidder == seat
                discards = [card for card in held if card[1:] not in ("5", "10", "14")][: rules.nest_size]
                tap(*[card for card in held if card not in dealt] * is_mine, "red", *discards * is_mine)
                hand.exchange(discards, "red")
                continue
            if hand.phase == "play":
                assert (history[-1]["advice"] is not None) == (hand.turn == seat)
            tap(move := chance.choice(hand.legal_moves()[: None if hand.phase == "play" else 2]))
            (hand.play if hand.phase == "play" else hand.call if is_rook else hand.bid)(move)
        assert history[-1]["wanted"] is None
        for earlier, later in zip(history[::5], history[1::5], strict=False):
            assert step(request | {"entered": later["entered"], "undo": True}) == earlier
