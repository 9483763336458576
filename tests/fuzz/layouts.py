"""Score sheets of every layout: as they are kept, with one cell or row spoilt, or mangled as a file."""

import tempfile
from collections import Counter
from pathlib import Path

import score_sheets

from tricklab import analysis
from tricklab.analysis.games import analysis_of
from tricklab.analysis.sheets.remarks import Remarks
from tricklab.analysis.sheets.sheet import hands_on
from tricklab.reports.text import sheets

from .noise import Trial, mangled, spoilt
from .sheets import SAVABLE

STRAYS = "", "-", "x", "Total", "start", "pass", "moon", "Bid", "Game 2", "Round 1", "2/1", "1,000", "-999", "0.5", "53"
WHOLE = 0.01  # the share that is also summed up and laid out, which takes much longer


def own_totals(hands):
    games = {}
    for hand in hands:
        totals = games.setdefault(hand.game, Counter())
        if not hasattr(hand, "entries"):
            totals.update(hand.scores)
            totals.update(hand.carried)
        for each in getattr(hand, "entries", ()):
            assert each.is_made in (None, each.bid == each.tricks) or None in (each.bid, each.tricks)
            totals[each.name] += (10 + (each.bid or 0)) * bool(each.is_made) if each.score is None else each.score
    return [dict(each) for each in games.values()]


def disturb(chance, rows):
    at = chance.randrange(len(rows))
    kind = chance.random()
    if kind < 0.1:
        rows.insert(chance.randrange(len(rows)), list(rows[at]))
    elif kind < 0.2:
        rows[at] = []
    elif kind < 0.3:
        column = chance.randrange(len(rows[at]) + 1)
        rows[:] = [row[:column] + row[column + 1 :] for row in rows]
    elif rows[at]:
        column = chance.randrange(len(rows[at]))
        rows[at][column] = chance.choice(STRAYS) if kind < 0.6 else spoilt(chance, str(rows[at][column]), SAVABLE)


def trial(chance):
    games = chance.choice([1, 1, 1, 2])
    kind = chance.choice([each for each in score_sheets.ROOK_KINDS if each != "taken"])
    kept = (
        score_sheets.rook(chance, kind, games) if chance.random() < 0.4 else score_sheets.oh_hell(chance, games=games)
    )
    pages = score_sheets.dressed(chance, kept.pages)
    harm = chance.random()
    for _ in range(chance.choice([1, 1, 2, 6]) if harm < 0.6 else 0):
        disturb(chance, chance.choice(pages))
    is_sound = harm >= 0.75
    data = score_sheets.as_workbook(pages) if is_sound and harm > 0.995 else score_sheets.as_text(chance, pages)
    if 0.6 <= harm < 0.75:
        data = mangled(chance, data.decode("latin-1"), '\0\r\n"\xff\xc3').encode("latin-1")
    is_whole = chance.random() < WHOLE

    def read(data):
        with tempfile.NamedTemporaryFile() as file:
            Path(file.name).write_bytes(data)
            if is_whole:
                how = {"columns": kept.columns, "model": "heuristic", "hands": 2, "threads": 1}
                assert list(sheets.page(analysis.read_sheet(kept.rules, file.name, **how)))
            layouts = analysis_of(kept.rules).sheet_format()
            return hands_on(layouts, kept.rules, file.name, remarks := Remarks(), kept.columns), remarks

    def check(reading):
        hands, remarks = reading
        totals = own_totals(hands)
        if is_sound:
            assert totals == kept.totals, (totals, kept.totals)
            assert all(counted for _, _, counted in remarks.flags), remarks.flags

    return Trial(data, read, check, is_sound and kept.made is not None)  # scores of no scheme may be ambiguous
