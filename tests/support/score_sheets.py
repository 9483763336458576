"""Made-up evenings, written down in every way that groups keep them, with the totals that must be read back."""

import csv
import io
from collections import Counter
from itertools import count
from typing import NamedTuple

import openpyxl

from tricklab import sims

NAMES = ["North", "East", "South", "West", "Zoë", "Far Corner", "P7", "Åsa", "O'Dealer", "Ten", "N.E.", "=Last"]
SIDES = [("Us", "Them"), ("North & South", "East & West"), ("Team 1", "Team 2"), ("N/S", "E/W"), ("=A & C", "B & D")]
SCORINGS = {
    "exact": lambda bid, tricks, chance: (10 + bid) * (bid == tricks),
    "basic": lambda bid, tricks, chance: 10 * (bid == tricks) + tricks,
    "doubles": lambda bid, tricks, chance: 10 + 2 * bid if bid == tricks else -2 * abs(bid - tricks),
    "house": lambda bid, tricks, chance: 20 + chance.randrange(9) if bid == tricks else -10 - chance.randrange(9),
}
SHAPES = "long", "wide", "names-above", "across", "across-pairs"
CONTENTS = (
    ("bid", "tricks"),
    ("bid", "tricks", "score"),
    ("bid", "tricks", "score", "total"),
    ("bid", "result", "score"),
    ("bid", "score"),
    ("bid", "total"),
    ("pair",),
    ("score",),
    ("total",),
)
ROOK_KINDS = "scored", "taken", "running", "carried-in", "both", "extras", "called", "across", "points-only"
SPELLINGS = {
    "hand": ["hand", "Round", "Deal"],
    "cards": ["cards", "Hand size"],
    "player": ["player", "Name"],
    "bid": ["bid", "Bids", "Call"],
    "tricks": ["tricks", "Won", "Taken"],
    "score": ["score", "Points"],
    "total": ["total", "Running total"],
    "pair": ["bid/won"],
}
FOREIGN = {
    "hand": "Ronda",
    "cards": "Cartas",
    "player": "Jugador",
    "bid": "Apuesta",
    "tricks": "Bazas",
    "score": "Nota",
}


class Kept(NamedTuple):
    rules: object
    pages: list  # of rows of cells
    totals: list  # for each game, by name
    made: Counter | None  # bids, by name, if the sheet must tell
    columns: dict | None = None


def oh_hell(chance, shape=None, contents=None, games=None):
    shape = shape or chance.choice(SHAPES)
    contents = contents or chance.choice(CONTENTS)
    is_scored = bool({"score", "total"} & set(contents))
    scoring = chance.choice(list(SCORINGS)) if is_scored else "exact"
    names = chance.sample(NAMES, chance.choice([3, 4, 4, 5, 7, 10]))
    sizes = chance.choice([(5, 4, 3, 2, 1, 2, 3), (1, 2, 3, 4, 5, 6), (10, 9, 8, 7, 6, 5), (7,) * 6])
    played = [_game(chance, names, sizes, SCORINGS[scoring]) for _ in range(games or chance.randint(1, 3))]
    foreign = FOREIGN if len(contents) > 1 and chance.random() < 0.15 else {}
    words = {key: chance.choice(each) for key, each in SPELLINGS.items()} | foreign
    between = chance.choice("/-:")
    has_totals = is_scored and chance.random() < 0.3

    def table(game):
        for hand in game:
            for each in hand["players"].values():
                each["pair"] = f"{each['bid']}{between}{each['tricks']}"
        return _SHAPED[shape](game, names, contents, words, has_totals)

    pages = _divided(chance, [*map(table, played)], can_share_header=shape in ("long", "wide"))
    totals = [{name: game[-1]["players"][name]["total"] for name in names} for game in played]
    made = Counter(
        name for game in played for hand in game for name, each in hand["players"].items() if each["result"] == "made"
    )
    used = {"hand", "cards", *contents, *["player"] * (shape in ("long", "across-pairs"))}
    columns = {key: word for key, word in foreign.items() if key in used} or None
    must_tell = scoring == "exact" or {"tricks", "result"} & set(contents)
    return Kept(sims.OhHell(hook=False), pages, totals, made if must_tell else None, columns)


def _game(chance, names, sizes, scoring):
    totals = Counter()
    game = []
    for number, cards in enumerate(sizes, 1):
        taken = Counter(chance.choices(names, k=cards))
        players = {}
        for name in names:
            tricks = taken[name]
            bid = tricks if chance.random() < 0.6 else min(abs(tricks + chance.choice([-1, 1, 1, 2])), cards)
            score = scoring(bid, tricks, chance)
            totals[name] += score
            result = "made" if bid == tricks else "missed"
            players[name] = {"bid": bid, "tricks": tricks, "score": score, "total": totals[name], "result": result}
        game.append({"hand": number, "cards": cards, "players": players})
    return game


def _total_cells(game, name, contents):
    last = max(key for key in ("score", "total") if key in contents)
    return [game[-1]["players"][name]["total"] if key == last else "" for key in contents]


def _long(game, names, contents, words, has_totals):
    yield [words.get(key, key) for key in ("hand", "cards", "player", *contents)]
    for hand in game:
        for name, each in hand["players"].items():
            yield [hand["hand"], hand["cards"], name, *(each[key] for key in contents)]
    for name in names if has_totals else ():
        yield ["Total", "", name, *_total_cells(game, name, contents)]


def _wide(game, names, contents, words, has_totals):
    headings = [f"{name} {words.get(key, key)}" if contents[1:] else name for name in names for key in contents]
    yield [words["hand"], words["cards"], *headings]
    yield from _rows_of_hands(game, names, contents, has_totals)


def _names_above(game, names, contents, words, has_totals):
    yield ["", "", *(name if key == contents[0] else "" for name in names for key in contents)]
    yield [words["hand"], words["cards"], *(words.get(key, key) for _ in names for key in contents)]
    yield from _rows_of_hands(game, names, contents, has_totals)


def _rows_of_hands(game, names, contents, has_totals):
    for hand in game:
        yield [hand["hand"], hand["cards"], *(hand["players"][name][key] for name in names for key in contents)]
    if has_totals:
        yield ["Total", "", *(cell for name in names for cell in _total_cells(game, name, contents))]


def _across(game, names, contents, words, has_totals):
    labels = [f"{words['hand']} {hand['hand']}" if words["hand"] != "Deal" else hand["hand"] for hand in game]
    yield ["", "", *labels, *["Total"] * has_totals]
    yield ["", words["cards"], *(hand["cards"] for hand in game)]
    for name in names:
        for place, key in enumerate(contents):
            stub = ["" if place else name, words.get(key, key) if contents[1:] else ""]
            total = [_total_cells(game, name, contents)[place]] if has_totals else []
            yield [*stub, *(hand["players"][name][key] for hand in game), *total]


def _across_pairs(game, names, contents, words, has_totals):
    over = ["" if key != contents[0] else f"{words['hand']} {hand['hand']}" for hand in game for key in contents]
    yield ["" if contents[1:] else words["player"], *over]
    if contents[1:]:
        yield [words["player"], *(words.get(key, key) for _ in game for key in contents)]
    yield [words["cards"], *(hand["cards"] if key == contents[0] else "" for hand in game for key in contents)]
    for name in names:
        yield [name, *(hand["players"][name][key] for hand in game for key in contents)]


_SHAPED = dict(zip(SHAPES, (_long, _wide, _names_above, _across, _across_pairs), strict=True))


def rook(chance, kind=None, games=None):
    kind = kind or chance.choice(ROOK_KINDS)
    names = chance.sample(NAMES[:6], chance.randint(4, 5)) if kind == "called" else chance.choice(SIDES)
    suffix = chance.choice(["", " points", " score"])
    has_totals = kind != "taken" and chance.random() < 0.3
    made = Counter()
    played = [_rook_game(chance, kind, names, suffix, has_totals, made) for _ in range(games or chance.randint(1, 3))]
    tables, totals = zip(*played, strict=True)
    if kind == "across":
        tables = [zip(*rows, strict=True) for rows in tables]
    pages = _divided(chance, tables, can_share_header=kind != "across")
    return Kept(sims.Rook("full-deck-180"), pages, list(totals), None if kind == "points-only" else made)


def _rook_game(chance, kind, names, suffix, has_totals, made):
    calls = [] if kind == "points-only" else ["bidder", "bid"]
    running = [f"{name} total" for name in names] * (kind == "both")
    rows = [["hand", *calls, *(name + suffix for name in names), *running]]
    totals = {name: chance.randrange(5, 400, 5) if kind in ("carried-in", "both") else 0 for name in names}
    if kind == "carried-in":
        rows.append([chance.choice(["start", "Carried in", "0", "b/f"]), "", "", *totals.values()])
    for number in range(1, chance.randint(4, 8) + 1):
        team = chance.sample(names, 2 if kind == "called" else 1)
        if kind == "called" and number < 3:
            team = [names[0], names[number]]
        bid = chance.randrange(100, 155, 5)
        took = chance.randrange(50 if number > 1 else bid, 180, 5) if number != 2 else 80
        ours, theirs = took if took >= bid else -bid, 180 - took
        if kind == "extras" and number > 2 and chance.random() < 0.5:
            bid, ours, theirs = chance.choice([(bid, -bid, 360), (bid, 360, 0), ("moon", 1000, 0), ("moon", -1000, 20)])
        scores = {name: ours if name in team else theirs for name in names}
        totals = {name: totals[name] + scores[name] for name in names}
        made[team[0]] += ours > 0
        shown = totals if kind in ("running", "carried-in") else scores | {team[0]: took} if kind == "taken" else scores
        cells = [f"{points:,}" if abs(points) > 999 else points for points in shown.values()]
        rows.append([number, *[team[0], bid][: len(calls)], *cells, *[*totals.values()][: len(running)]])
    if has_totals:
        rows.append(["Total", *[""] * (len(calls) + len(running)), *totals.values()])
    return rows, totals


def _divided(chance, tables, *, can_share_header):
    """Games are told apart by a column, by their hands' numbers, by titles or by worksheets."""
    tables = [[list(row) for row in table] for table in tables]
    way = chance.choice(["column", "numbers"] * can_share_header + ["titles", "worksheets"])
    if way == "worksheets":
        return tables
    if way == "column":
        rows = [["game", *tables[0][0]], *([game, *row] for game, table in enumerate(tables, 1) for row in table[1:])]
    elif way == "numbers":
        rows = [tables[0][0], *(row for table in tables for row in table[1:])]
    else:
        rows = [row for game, table in zip(count(1), tables) for row in ([f"Game {game}"], *table, [])]
    return [rows]


def dressed(chance, pages):
    """With a title, empty rows and an empty column, as chance has it."""
    title = chance.choice([[], [["Our Fridays"], []], [["Scores", "8 May"], ["Kept by hand"]]])
    margin = [""] * (chance.random() < 0.2)
    spaced = ([each for row in rows for each in [margin + row, []][: 1 + (chance.random() < 0.05)]] for rows in pages)
    return [[*title, *rows] for rows in spaced]


def as_text(chance, pages):
    file = io.StringIO()
    style = {"delimiter": chance.choice(",;\t|"), "quoting": chance.choice([csv.QUOTE_MINIMAL, csv.QUOTE_ALL])}
    rows = ([f"'{cell}" if str(cell).startswith("=") else cell for cell in row] for page in pages for row in page)
    csv.writer(file, lineterminator=chance.choice(["\r\n", "\n"]), **style).writerows(rows)
    return file.getvalue().encode(chance.choice(["utf-8", "utf-8", "utf-8-sig", "utf-16"]))


def as_workbook(pages, *, has_formulas=False):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for rows in pages:
        page = book.create_sheet()
        for row in rows:
            page.append([None if cell == "" else cell for cell in row])
        for cell in (cell for row in page.iter_rows() for cell in row if cell.data_type == "f" and not has_formulas):
            cell.data_type = "s"
    book.save(file := io.BytesIO())
    return file.getvalue()
