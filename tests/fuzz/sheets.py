"""Score sheets: saved in any usual way, or with one cell spoilt, which must be flagged or else read as it stands."""

import csv
import io
import re
import tempfile
from pathlib import Path

import openpyxl

from tricklab import sims
from tricklab.analysis.games import analysis_of
from tricklab.analysis.sheets.remarks import Remarks
from tricklab.analysis.sheets.sheet import hands_on

from .noise import ODD, Trial, in_any_case, mangled, spoilt

OH_HELL, ROOK = sims.OhHell(hook=False), sims.Rook("tournament")
SAVABLE = ODD.replace("\ud800", "")
NAMES = ["North", "East", "South", "West", "Zoë", "Far Corner"]
HEADINGS = {"hand": ["Round", "Deal"], "player": ["Name"], "bid": ["Contract"], "tricks": ["Won", "Taken"]}


def oh_hell_rows(chance):
    """Each row as its cells by heading, with the results that it holds."""
    names, is_long = chance.sample(NAMES, chance.randint(3, 4)), chance.random() < 0.5
    for game in range(1, chance.randint(1, 2) + 1):
        for hand, cards in enumerate(chance.choice([(3, 2, 1), (1, 2, 3), (4, 4, 4, 4)]), 1):
            winners, place = chance.choices(names, k=cards), {"game": game, "hand": hand, "cards": cards}
            results = [(name, chance.randint(0, cards), winners.count(name)) for name in names]
            if is_long:
                yield from (
                    (place | dict(zip(("player", "bid", "tricks"), each, strict=True)), [each]) for each in results
                )
            else:
                pairs = [((f"{name} bid", bid), (f"{name} tricks", took)) for name, bid, took in results]
                yield place | dict(cell for pair in pairs for cell in pair), results


def rook_rows(chance):
    sides = chance.choice([("Us", "Them"), ("North & South", "East & West")])
    for game in range(1, chance.randint(1, 2) + 1):
        for hand in range(1, chance.randint(3, 5) + 1):
            bidders, defenders = sides if hand == 1 else chance.sample(sides, 2)
            bid, took = chance.randrange(70, 125, 5), chance.randrange(40, 125, 5)
            points = {bidders: took, defenders: 120 - took}
            yield (
                {"game": game, "hand": hand, "bidder": bidders, "bid": bid} | {s: points[s] for s in sides},
                [(bidders, bid, took)],
            )


def saved(chance, table, may_be_workbook):
    if may_be_workbook and chance.random() < 0.02:
        book, file = openpyxl.Workbook(), io.BytesIO()
        for row in table:
            book.active.append(row)
        book.save(file)
        return file.getvalue()
    file = io.StringIO()
    style = {"delimiter": chance.choice(",;\t"), "quoting": chance.choice([csv.QUOTE_MINIMAL, csv.QUOTE_ALL])}
    csv.writer(file, lineterminator="\r\n", **style).writerows(table)
    return file.getvalue().encode(chance.choice(["utf-8", "utf-8", "utf-8-sig", "utf-16"]))


def trial(chance):
    rules = chance.choice([OH_HELL, ROOK])
    rows = list((rook_rows if rules is ROOK else oh_hell_rows)(chance))
    keys = chance.sample(list(rows[0][0]), len(rows[0][0])) if chance.random() < 0.5 else list(rows[0][0])
    table = [["Our Fridays"], []] * chance.randint(0, 1)
    table.append([in_any_case(chance, chance.choice([key, *HEADINGS.get(key, [])])) for key in keys])
    numbered = {}
    for cells, results in rows:
        table += [[""] * len(keys)] * (chance.random() < 0.05) + [[cells[key] for key in keys]]
        numbered[len(table)] = results
    kind, at, column = chance.random(), chance.choice(list(numbered)), chance.randrange(len(keys))
    if is_spoilt := kind < 0.5:
        was = table[at - 1][column]
        table[at - 1][column] = spoilt(chance, str(was), SAVABLE)
    data = saved(chance, table, not is_spoilt)
    if 0.5 <= kind < 0.7:
        data = mangled(chance, data.decode("latin-1"), '\0\r\n"\xff\xc3').encode("latin-1")

    def read(data):
        with tempfile.NamedTemporaryFile() as file:
            Path(file.name).write_bytes(data)
            return hands_on(analysis_of(rules).sheet_format(), rules, file.name, remarks := Remarks()), remarks

    def check(reading):
        hands, remarks = reading
        found = {}
        for hand in hands:
            if rules is ROOK and (contract := hand.contract):
                assert contract.took[0] is None or 0 <= contract.took[0] <= 120
                found[hand.row.number] = [(hand.bidders[0].casefold(), contract.bid, contract.took[0])]
            for entry in hand.entries if rules is OH_HELL else ():
                assert all(each in (None, *range((hand.cards or 52) + 1)) for each in (entry.bid, entry.tricks))
                found.setdefault(entry.row.number, []).append((entry.name.casefold(), entry.bid, entry.tricks))
        if 0.5 <= kind < 0.7:
            return
        assert is_spoilt or not remarks.flags, remarks.flags
        for number, results in numbered.items():
            wanted, read = (
                sorted((name.casefold(), *rest) for name, *rest in results),
                sorted(found.get(number, []), key=str),
            )
            if is_spoilt and number == at and not remarks.flags and read != sorted(wanted, key=str):
                # Only a bid can change and leave no trace. It must then be the number that stands there.
                digits = re.sub(r"\D", "", table[at - 1][column].replace("５", "5").split(".")[0].split(",")[0])
                assert "bid" in keys[column].split(), (number, read)
                assert read == sorted(
                    (
                        (n, int(digits) if m != b else b, t)
                        for (n, b, t), (_, m, _) in zip(sorted(wanted, key=str), read, strict=True)
                    ),
                    key=str,
                )
            elif not (is_spoilt and remarks.flags and (number == at or not read)):
                assert read == sorted(wanted, key=str), (number, read)
        is_told = remarks.flags or any(
            re.search("begins more than once|only hand of game", note) for note in remarks.notes
        )
        assert (is_spoilt and is_told) or len({hand.game for hand in hands}) == rows[-1][0]["game"], "a game was split"

    return Trial(data, read, check, kind >= 0.7)
