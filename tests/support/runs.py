"""One small run of each kind that can be kept or spread out, as a function of its length."""

from tricklab import analysis, sims

SHORT, ROOK = sims.OhHell(schedule=[3, 2]), sims.Rook(target=100)
CHEAP = {"stronger": "heuristic", "weaker": "novice"}

RUNS = {
    "oh-hell hands": lambda n, **how: analysis.simulate(SHORT, hands=n * 70_000, **how),
    "oh-hell games": lambda n, **how: analysis.simulate(
        SHORT, games=n * 5000, table="heuristic,bold,timid,novice", **how
    ),
    "rook hands": lambda n, **how: analysis.simulate(ROOK, hands=n * 11_000, **how),
    "rook games": lambda n, **how: analysis.simulate(ROOK, games=n * 5500, **how),
    "arena": lambda n, **how: analysis.arena(SHORT, "heuristic", "bold", "timid", hands=n * 9000, **how),
    "arena that may stop": lambda n, **how: analysis.arena(
        SHORT, "heuristic", "heuristic:guards=0.3", games=n * 700, stop_early=True, **how
    ),
    "compare": lambda n, **how: analysis.compare([SHORT, SHORT.replace(players=3)], games=n * 1100, **CHEAP, **how),
    "sweep": lambda n, **how: analysis.sweep(SHORT, {"optimism": [-0.3, 0, 0.3]}, hands=n * 9000, **how),
    "oh-hell bids": lambda n, **how: analysis.study_bids(SHORT, hands=n * 4200, table="heuristic", **how),
    "rook trumps": lambda n, **how: analysis.study_trumps(ROOK, hands=n * 9000, table="heuristic", **how),
    "oh-hell crib": lambda n, **how: analysis.fit_crib(SHORT, hands=n * 4200, positions=n, table="heuristic", **how),
    "rook crib": lambda n, **how: analysis.fit_crib(ROOK, hands=n * 1000, positions=n, table="heuristic", **how),
}

_ROOK_HAND = "R14 13 12 10 7 Y14 6 B9 Rook"
# These are kept in a checkpoint too, but are not spread out.
QUESTIONS = {
    "oh-hell advice": lambda n, **how: analysis.advise_bid(
        SHORT, "AS 9H 2D", turn_up="5S", bids=[1], scores=[0, 11, 0, 10], hands_left=1, deals=n * 2000, **how
    ),
    "rook advice": lambda n, **how: analysis.advise_bid(
        ROOK, _ROOK_HAND, auction=[110], table="heuristic", deals=n * 2000, **how
    ),
    "rook nest": lambda n, **how: analysis.advise_nest(
        ROOK, f"{_ROOK_HAND} G5 6 7 8 B6", auction=[120], keep="Y14", table="heuristic", deals=n * 2000, **how
    ),
    "rook card": lambda n, **how: analysis.advise_play(
        ROOK, _ROOK_HAND, auction=["pass", 120], trump="green", scores=[20, 60], deals=n * 2000, **how
    ),
    "rook report": lambda n, **how: analysis.survey(ROOK, table="heuristic", quick=True, effort=n / 8, **how),
}


def stops(run, n, **how):
    """How far the run had got at each report of its progress."""
    heard = []
    run(n, progress=lambda done, _: heard.append(done), **how)
    return heard
