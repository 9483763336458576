"""The studies of single hands. Each game's engine is loaded only once the input is known to be good.

In all of them `table` names one player for every seat, or one a person; the dealer is drawn by lot for each hand. For
Oh Hell, `hands` is rounded up to whole schedules. docs/studies.md describes the tables of each result.
"""

from collections.abc import Iterable
from concurrent.futures import Executor
from dataclasses import replace
from typing import Any

from ...sims.core.rules import Rules
from ...sims.errors import InputError
from ...sims.games import GAMES
from ...sims.inputs import typed
from ...sims.oh_hell.cards import read_trump
from ...sims.oh_hell.rules import MOST_PLAYERS, USUAL_TABLES, OhHell, single_round, thousandths
from ...sims.players.player import Player, TableLike, stand_in
from ...sims.running.runner import Progress, Runner
from .. import pace
from ..checkpoints import CheckpointLike, for_run
from ..studies.engines import study_of
from ..studies.results import Crib, OneCard
from .arguments import known_rules

USUAL_HANDS = 200_000
USUAL_CRIB = {"oh-hell": (150_000, 500), "rook": (80_000, 200)}  # hands for each step, and positions
MOST_POSITIONS, _STEADY_CRIB = 10_000, 20_000


def study_bids(
    rules: Rules,
    *,
    hands: int | str | None = None,
    table: TableLike = "strong",
    seed: int | str = 0,
    threads: int | str | None = None,
    progress: Progress | None = None,
    device: str = "cpu",
    executor: Executor | None = None,
    checkpoint: CheckpointLike = None,
) -> Any:
    """How often bids are made, and what that depends on. The result is an OhHellBids or a RookBids."""
    return _run("bids", rules, hands, table, Runner.checked(seed, threads, progress, executor, device), checkpoint)


def study_trumps(
    rules: Rules,
    *,
    hands: int | str | None = None,
    table: TableLike = "strong",
    seed: int | str = 0,
    threads: int | str | None = None,
    progress: Progress | None = None,
    device: str = "cpu",
    executor: Executor | None = None,
    checkpoint: CheckpointLike = None,
) -> Any:
    """What trumps, voids and top cards are worth. The result is an OhHellTrumps or a RookTrumps."""
    return _run("trumps", rules, hands, table, Runner.checked(seed, threads, progress, executor, device), checkpoint)


def _run(name: str, rules: Rules, hands: object, table: TableLike, runner: Runner, checkpoint: CheckpointLike) -> Any:
    rules = known_rules(rules)
    people = GAMES[rules.game].roster.table(table, rules.players)
    count = typed.count(pace.usual_hands(people, USUAL_HANDS) if hands is None else hands, "the number of hands")
    return study_of(rules, name).study(
        rules, people, count, for_run(runner, checkpoint, f"study {name}", rules, people)
    )


def fit_crib(
    rules: Rules,
    *,
    hands: int | str | None = None,
    positions: int | str | None = None,
    table: TableLike = "strong",
    seed: int | str = 0,
    threads: int | str | None = None,
    progress: Progress | None = None,
    device: str = "cpu",
    executor: Executor | None = None,
    checkpoint: CheckpointLike = None,
) -> Crib:
    """A way to count a hand at the table, fitted to so many `hands` and measured against advice on `positions`."""
    rules, runner = known_rules(rules), Runner.checked(seed, threads, progress, executor, device)
    roster, (usual_hands, usual_positions) = GAMES[rules.game].roster, USUAL_CRIB[rules.game]
    named = roster.table(table, rules.players)
    people = tuple(roster.player("strong") if each.kind == "python" else stand_in(each) for each in named)
    count = typed.count(usual_hands if hands is None else hands, "the number of hands")
    asked = typed.count(
        usual_positions if positions is None else positions, "the number of positions", most=MOST_POSITIONS
    )
    crib: Crib = study_of(rules, "crib").study(
        rules, people, count, asked, for_run(runner, checkpoint, "study crib", rules, people)
    )
    rough = [f"Values fitted to fewer than {_STEADY_CRIB:,} hands are rough."] * (count < _STEADY_CRIB)
    return replace(crib, notes=[*crib.notes, *rough, *_stand_ins(named, people)])


def _stand_ins(named: tuple[Player, ...], people: tuple[Player, ...]) -> list[str]:
    pairs = dict.fromkeys((one.name, other.name) for one, other in zip(named, people, strict=True) if one is not other)
    return [f"Advice cannot be played out by {name}, so {other} sat in for it." for name, other in pairs]


def solve_one_card(
    rules: Rules, *, table_sizes: int | str | Iterable[int] | None = None, trump: str | None = None
) -> OneCard:
    """Oh Hell's one-card hand, exactly: each seat takes the bid that scores it most, given the bids before it.

    By default it is solved for 3 to 7 players and for the rules' own table, with the trumps of the schedule's first
    one-card hand.
    """
    if not isinstance(rules := known_rules(rules), OhHell):
        raise InputError("Only Oh Hell has a one-card hand.")
    given = [table_sizes] if isinstance(table_sizes, int) else typed.items(table_sizes, "the table sizes")
    sizes = {typed.whole_number(each, "a table size", 2, MOST_PLAYERS) for each in given} or {
        *USUAL_TABLES,
        rules.players,
    }
    thousandths(rules, 1)  # refuses a scoring that has no points for the hand
    usual = [each.trumps for each in rules.rounds if each.cards == 1]
    first = rules.trumps if isinstance(rules.trumps, str) else rules.trumps[0]
    trumps = single_round(rules, 1, read_trump(trump)).trumps if trump else usual[0] if usual else first
    solved: OneCard = study_of(rules, "one_card").study(
        rules, [_at_table(rules, each) for each in sorted(sizes)], trumps
    )
    return solved


def _at_table(rules: OhHell, players: int) -> OhHell:
    """The schedule is kept where it can be dealt, since a scoring may depend on its largest hand."""
    try:
        return rules.replace(players=players)
    except InputError:
        return rules.replace(players=players, schedule="down", largest_hand="most")
