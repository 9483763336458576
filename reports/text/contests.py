"""The results of a simulation, an arena and a training, as the terminal shows them."""

from collections.abc import Iterator

from ...analysis.results import ArenaResult, Simulation, Training
from ...analysis.stats.estimates import UNKNOWN, Estimate
from ...analysis.stats.frames import rows_of
from ...analysis.stats.wording import percent, points
from ...sims.errors import plural
from ...sims.games import game_of
from ...sims.players.player import plays_alike
from ..layout.blocks import Block, decimals_for, grid, line, provenance


def arena(result: ArenaResult) -> Iterator[Block]:
    size = f" of {plural(result.cards, 'card')}" if result.cards else ""
    played = plural(result.games, "game") if result.games else plural(result.hands or 0, "deal") + size
    seating = "one seat against the field" if result.field else "half the seats each"
    yield line(f"{game_of(result.rules).title}: {played}, {seating}, in {plural(result.rotations, 'rotation')}")
    yield line()
    yield from _duel(result) if len(result.players) == 2 else _round_robin(result)
    yield line()
    if result.unfinished:
        every = (result.games or 0) * result.rotations * len(result.matches)
        yield line(
            f"{result.unfinished:,} of the {every:,} games played never finished. Each counts as shared.", "yellow"
        )
    if result.sequential:
        ending = "Play stopped once the result was clear." if result.stopped_early else "Play ran to its limit."
        yield line(f"{ending} The intervals allow for stopping at any time, so they are wider.", "dim")
    yield line(f"Rules: {result.rules}. Seed {result.seed}. ± is a 95% interval.", "dim")


def simulation(result: Simulation) -> Iterator[Block]:
    yield line(f"{game_of(result.rules).title}: {plural(result.hands, 'hand')}", "bold")
    rows = [(row["player"], points(row["score"]), percent(row.get("wins", UNKNOWN))) for row in rows_of(result.seats)]
    yield grid(("Player", "Points a hand", "Games won"), rows, ("Player",))
    yield from provenance(result)


def training(result: Training) -> Iterator[Block]:
    under = "a spread of all rules" if result.all_rules else f"the rules {result.rules}"
    resumed = f", going on from round {result.resumed_at:,}" if result.resumed_at else ""
    yield line(
        f"Trained from {result.start or 'nothing'} for {plural(result.rounds, 'round')} under {under}, "
        f"with seed {result.seed}{resumed}."
    )
    yield line(f"Wrote {result.out}. Use it wherever a player's name goes.")
    if result.match.leader != result.player.name:
        yield line(f"The match below does not show it to be better than {result.match.players[1]}.", "yellow")
    yield line()
    yield from arena(result.match)


def _duel(result: ArenaResult) -> Iterator[Block]:
    first, second = result.players
    if plays_alike(first, second):
        yield line("An exact tie: these are the same player.", "bold")
    elif result.edge.low == result.edge.high == 0:
        yield line("An exact tie: under these rules every result scores the same, so nobody can get ahead.", "bold")
    else:
        yield line(f"{result.leader} is ahead." if result.leader else "Too close to call.", "bold")
    if result.wins and result.par:
        yield line(f"{first} wins {percent(result.wins)} of the games, where an equal would win {result.par:.1%}.")
    yield line(f"{first} has an edge of {_edge(result.edge)} points a hand over {second}.")


def _round_robin(result: ArenaResult) -> Iterator[Block]:
    key, heading = ("wins", "Games won") if result.games else ("edge", "Mean edge")
    shown = percent if result.games else _edge
    yield grid(
        ("Player", heading), ((row["player"], shown(row[key])) for row in rows_of(result.standings)), ("Player",)
    )
    yield line()
    headings = "Player", "Against", "Edge", *(["Games won"] if result.games else []), "Ahead"
    rows = [
        (
            row["first"],
            row["second"],
            _edge(row["edge"]),
            *([percent(row["wins"])] if result.games else []),
            row["leader"] or ("an exact tie" if row["edge"] == (0, 0, 0) else "too close to call"),
        )
        for row in rows_of(result.matches)
    ]
    yield grid(headings, rows, ("Player", "Against", "Ahead"))
    yield line()
    yield line("An edge is a player's points a hand over the other's. Positive is better.")


def _edge(estimate: Estimate) -> str:
    return points(estimate, min(decimals_for([estimate]), 3), sign="+")
