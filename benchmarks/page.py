"""The web page's server, once warm: `python benchmarks/page.py`.

It times advice, the others' replies in practice and the tutor, has twenty clients ask at once, and watches the server's
memory over many hands of practice.
"""

import argparse
import json
import random
import re
import subprocess
import sys
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from http.client import HTTPConnection
from pathlib import Path
from statistics import median, quantiles

import psutil

GAMES = "oh-hell", "rook"
OH_HELL, ROOK = {"game": "oh-hell", "turn_up": "5S"}, {"game": "rook"}
TEN, NINE, WON = "AS KS 8S AH 9H 4H KD 3D 7C 2C", "R14 13 12 10 7 Y14 6 B9 Rook", "100,pass,pass,pass"
QUESTIONS = {
    "Oh Hell, a bid with 5 cards": ("bid", OH_HELL | {"hand": "JS 8S AH 9H KD", "bids": "1,2,0"}),
    "Oh Hell, a bid with 10 cards": ("bid", OH_HELL | {"hand": TEN, "bids": "2,3"}),
    "Oh Hell, a card": ("play", OH_HELL | {"hand": TEN, "bids": "2,3,4,2", "plays": "TH QH"}),
    "Rook, a call": ("bid", ROOK | {"hand": NINE, "auction": "100,pass"}),
    "Rook, the nest": ("nest", ROOK | {"hand": f"{NINE} G5 7 Y8 B6 R5", "auction": WON}),
    "Rook, a card": ("play", ROOK | {"hand": NINE, "auction": WON, "trump": "green", "plays": "G14 G6"}),
}


def ask(port, route, body):
    start = time.perf_counter()
    with closing(HTTPConnection("127.0.0.1", port)) as connection:
        connection.request("POST", f"/api/{route}", json.dumps(body))
        response = connection.getresponse()
        return response.status, response.read(), time.perf_counter() - start


def answer(port, route, body):
    status, text, seconds = ask(port, route, body)
    assert status == 200, text
    return json.loads(text), seconds


def practice(port, game, hands, chance):
    """Whole games of careless play against `strong`: each reply, with the game so far and the seconds that it took."""
    while hands > 0:
        kept = {"game": game, "opponents": "strong", "seed": chance.randrange(10**9), "hands": []}
        change = {}
        while hands > 0:
            reply, seconds = answer(port, "practice", kept | change)
            kept = kept | {"hands": reply["hands"]}
            yield kept, reply, seconds
            hands -= bool(reply["result"])
            if reply["result"] and reply["result"]["is_last"]:
                break
            change = (
                {"hands": [*kept["hands"], []]} if reply["result"] else {"add": chance.choice(reply["choices"][:3])}
            )


def summary(name, seconds):
    ninety_fifth = quantiles(seconds, n=20, method="inclusive")[-1]
    tail = f"95 in 100 within {ninety_fifth:.3f}, and the slowest of {len(seconds)} {max(seconds):.3f}"
    print(f"{name:<32}{median(seconds):6.3f} s; {tail}")


def time_advice(port):
    for name, question in QUESTIONS.items():
        seconds = [answer(port, *question)[1] for _ in range(4)]
        print(f"{name:<32}{median(seconds[1:]):6.1f} s")


def time_practice(port, game, hands):
    """As the page does, it asks for the chances of winning after each hand."""
    times = {"strong replies": [], "a hint": [], "a comment": [], "the chances": []}
    for kept, reply, seconds in practice(port, game, hands, random.Random(game)):
        times["strong replies"].append(seconds)
        if reply["decided"]:
            times["a comment"].append(answer(port, "tutor", kept | {"about": "last"})[1])
        if not reply["result"]:
            times["a hint"].append(answer(port, "tutor", kept | {"about": "next"})[1])
        elif reply["standings"]:
            times["the chances"].append(answer(port, "chances", {"game": game, **reply["standings"]})[1])
    for name, seconds in times.items():
        summary(f"{game}, {name}", seconds)


def crowd(port):
    """Half ask for advice, and half for a hint in a game of their own."""
    games = ({"game": game, "seed": seed, "about": "next"} for game in GAMES for seed in range(5))
    questions = [*list(QUESTIONS.values())[:5] * 2, *(("tutor", game) for game in games)]
    alone = [ask(port, *each)[:2] for each in questions]
    with ThreadPoolExecutor(len(questions)) as pool:
        together = list(pool.map(lambda each: ask(port, *each), questions))
    found = Counter(
        "right" if each[:2] == (200, right[1]) else each[0] for each, right in zip(together, alone, strict=True)
    )
    print(f"Twenty at once: {dict(found)}, the last after {max(seconds for *_, seconds in together):.1f} s.")


def watch_memory(port, process, hands):
    """The chances are asked for at every hand, and a hint at one move in ten."""
    chance = random.Random(0)
    sizes = [process.memory_info().rss >> 20]
    for _ in range(10):
        for game in GAMES:
            for kept, reply, _ in practice(port, game, hands // 20, chance):
                if reply["result"] and reply["standings"] and reply["can_undo"]:
                    answer(port, "chances", {"game": game, **reply["standings"]})
                elif not reply["result"] and chance.random() < 0.1:
                    answer(port, "tutor", kept | {"about": "next"})
        sizes.append(process.memory_info().rss >> 20)
    print(f"MB at the start and after every {hands // 10} hands: {', '.join(map(str, sizes))}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--timed", type=int, default=19, help="hands of each game, with the tutor at every move")
    parser.add_argument("--hands", type=int, default=1000, help="over which memory is watched")
    options = parser.parse_args()
    command = [Path(sys.executable).with_name("tricklab"), "serve", "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            port = int(re.search(r":(\d+)/", server.stdout.readline())[1])
            time_advice(port)
            for game in GAMES:
                time_practice(port, game, options.timed)
            crowd(port)
            watch_memory(port, psutil.Process(server.pid), options.hands)
        finally:
            server.terminate()


if __name__ == "__main__":
    main()
