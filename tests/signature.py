"""A fixed workload's tallies. Tuning the engine must not change them, and those of released players never change."""

import hashlib

from tricklab import analysis, sims
from tricklab.sims.oh_hell.compiled import runs as oh_hell
from tricklab.sims.oh_hell.players import ROSTER as OH_HELL
from tricklab.sims.play.trials import GameBlock
from tricklab.sims.rook.compiled import runs as rook
from tricklab.sims.rook.players import ROSTER as ROOK

MIXED = "strong-1,novice-1,random,bold-1"
TODAYS = "strong,club,heuristic,club"
SIGNATURES = {
    "oh-hell": "b2705b84124262c6",
    "rook": "da40905d9cbf372e",
    "advice": "ebce42e9a8dff7b9",
    "today's players": "c179b5860bcb64ed",
}


def oh_hell_games():
    for rules, table in [
        (sims.OhHell(), "heuristic-1"),
        (sims.OhHell(), "strong-1"),
        (sims.OhHell("swedish-plump", leading_trumps="once-broken"), MIXED),
        (sims.OhHell("boerenbridge", players=2), "strong-1,heuristic-1"),
        (sims.OhHell("kachuful", players=8, bidding="simultaneous", scoring="negative"), f"{MIXED},{MIXED}"),
    ]:
        yield oh_hell.game_rows(rules, OH_HELL.table(table, rules.players), 1, range(150)).tolist()


def rook_games():
    for preset in list(sims.Rook.presets)[:9]:
        for table in ("heuristic-1", MIXED):
            games = GameBlock(sims.Rook(preset), ROOK.table(table, 4), 1, range(100))
            yield rook.game_rows(sims.Rook(preset), games, games)[0].tolist()


def advice(**how):
    for table in ("heuristic-1", "strong-1"):
        given = {"table": table, "deals": 300, **how}
        found = (
            analysis.advise_play(sims.OhHell(), "AS 9D 3C", turn_up="5S", bids=[1, 0, 1, 2], plays="9H KH", **given),
            analysis.advise_bid(sims.Rook("tournament"), "R14 13 12 10 7 Y14 6 B9 Rook", auction=[70, 75], **given),
        )
        yield [each.table["make"].round(6).tolist() for each in found]


def todays_players():
    for rules in (sims.OhHell(), sims.OhHell("no-trump"), sims.OhHell("pocha")):
        yield oh_hell.game_rows(rules, OH_HELL.table(TODAYS, 4), 1, range(100)).tolist()
    for rules in map(sims.Rook, ("kentucky", "full-deck-180", "red-one", "invitational")):
        games = GameBlock(rules, ROOK.table(TODAYS, 4), 1, range(100))
        yield rook.game_rows(rules, games, games)[0].tolist()


WORKLOADS = {"oh-hell": oh_hell_games, "rook": rook_games, "advice": advice, "today's players": todays_players}


def signature(name, **how):
    return hashlib.sha256(repr(list(WORKLOADS[name](**how))).encode()).hexdigest()[:16]
