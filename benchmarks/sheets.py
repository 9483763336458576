"""How the time and the memory of reading a score sheet grow with its size: `python benchmarks/sheets.py`.

Each sheet is read, summed up and printed. The model plays few hands, since its work does not grow with the sheet.
Time is the processor's, the least of some runs. Memory is the peak that Python allocates, in a run of its own.
"""

import argparse
import csv
import io
import random
import tempfile
import time
import tracemalloc
from contextlib import suppress
from functools import partial
from pathlib import Path

import openpyxl

from tricklab import analysis, reports, sims
from tricklab.analysis.sheets.rows import MOST_ROWS

NAMES = "North", "East", "South", "West"
SIZES = 5, 4, 3, 2, 1, 2, 3, 4, 5, 6


def hands(games):
    """Each as its game, its number, its cards, and every player's bid, tricks and total."""
    chance = random.Random(2026)
    for game in range(1, games + 1):
        totals = dict.fromkeys(NAMES, 0)
        for number, cards in enumerate(SIZES, 1):
            winners = chance.choices(NAMES, k=cards)
            bids = {name: winners.count(name) if chance.random() < 0.6 else chance.randint(0, 1) for name in NAMES}
            totals = {name: totals[name] + (10 + bid) * (bid == winners.count(name)) for name, bid in bids.items()}
            yield game, number, cards, [(name, bids[name], winners.count(name), totals[name]) for name in NAMES]


def by_player(games):
    yield "game", "hand", "cards", "player", "bid", "tricks"
    yield from ((*hand, *each[:3]) for *hand, players in hands(games) for each in players)


def running_totals(games):
    yield "game", "hand", "cards", *NAMES
    yield from ((*hand, *(each[3] for each in players)) for *hand, players in hands(games))


def across(games):
    played = list(hands(games))
    for first in range(0, len(played), len(SIZES)):
        game = played[first : first + len(SIZES)]
        yield "Cards", *SIZES
        for seat, name in enumerate(NAMES):
            yield name, *("{1}/{2}".format(*players[seat]) for *_, players in game)


def rook(games):
    chance = random.Random(2026)
    yield "game", "hand", "bidder", "bid", "Us", "Them"
    for game, number, *_ in hands(games):
        took = chance.randrange(60, 125, 5)
        yield game, number, "Us", 100, took if took >= 100 else -100, 120 - took


def save(rows, path):
    if path.suffix == ".csv":
        with open(path, "w", newline="") as file:
            csv.writer(file).writerows(rows)
        return
    book = openpyxl.Workbook(write_only=True)
    page = book.create_sheet()
    for row in rows:
        page.append(row)
    book.save(path)


def read(rules, path):
    reports.show(analysis.read_sheet(rules, path, model="heuristic", hands=10, threads=1), io.StringIO())


def refuse(rules, path):
    with suppress(sims.InputError):
        read(rules, path)
        raise AssertionError("A sheet past the limit was read.")


def seconds(job, runs):
    times = []
    for _ in range(runs):
        start = time.process_time()
        job()
        times.append(time.process_time() - start)
    return min(times)


def megabytes(job):
    tracemalloc.start()
    job()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 1e6


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=40, help="of ten hands, on the smaller sheet")
    parser.add_argument("--runs", type=int, default=3)
    options = parser.parse_args()
    print(f"Sheets of {options.games:,} and of {10 * options.games:,} games")
    with tempfile.TemporaryDirectory() as folder:
        for write, ending in (
            (by_player, "csv"),
            (by_player, "xlsx"),
            (running_totals, "csv"),
            (across, "csv"),
            (rook, "csv"),
        ):
            job = partial(
                read, sims.Rook() if write is rook else sims.OhHell(hook=False), path := Path(folder, f"sheet.{ending}")
            )
            figures = []
            for games in (options.games, 10 * options.games):
                save(write(games), path)
                figures.append((seconds(job, options.runs), megabytes(job)))
            (short, small), (long, large) = figures
            print(
                f"{write.__name__}, {ending}: {short:.2f} and {long:.2f} s, {long / short:.1f} times; "
                f"{small:.1f} and {large:.1f} MB, {large / small:.1f} times",
                flush=True,
            )
        for ending in ("csv", "xlsx"):
            save(list(by_player(MOST_ROWS // 40))[: MOST_ROWS + 1], path := Path(folder, f"sheet.{ending}"))
            job = partial(refuse, sims.OhHell(), path)
            print(f"{MOST_ROWS + 1:,} rows, {ending}: refused in {seconds(job, options.runs):.2f} s")


if __name__ == "__main__":
    main()
