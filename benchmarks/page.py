"""Seconds for the web page's advice once warm, and twenty clients at once: `python benchmarks/page.py`."""

import json
import re
import subprocess
import sys
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from http.client import HTTPConnection
from pathlib import Path
from statistics import median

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


def main():
    command = [Path(sys.executable).with_name("tricklab"), "serve", "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            port = int(re.search(r":(\d+)/", server.stdout.readline())[1])
            for name, question in QUESTIONS.items():
                statuses, answers, seconds = zip(*(ask(port, *question) for _ in range(4)), strict=True)
                assert set(statuses) == {200}, answers[0]
                print(f"{name:<32}{median(seconds[1:]):5.1f} s")
            with ThreadPoolExecutor(20) as pool:
                crowd = list(pool.map(lambda _: ask(port, *question), range(20)))
            found = Counter("right" if text == answers[0] else json.loads(text)["error"] for _, text, _ in crowd)
            print(f"Twenty at once: {dict(found)}. The next got status {ask(port, *question)[0]}.")
        finally:
            server.terminate()


if __name__ == "__main__":
    main()
