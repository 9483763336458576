"""What ordinary people's mistakes cost.

`club` plays some deals. At each of their choices `strong` is asked what it would do, and where it differs the deal is
played again with that one move changed. So a cost is what that move alone gains, with the same people playing on.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from ...sims.core.rules import Round, Rules, Trial
from ...sims.engine.batch import TRY, Batch
from ...sims.engine.compiler.jit import Ints
from ...sims.engine.draws import keys_of, stream
from ...sims.errors import plural
from ...sims.games import game_of
from ...sims.play.engine import engine_of
from ...sims.play.seating import set_table
from ...sims.players.player import Player
from ...sims.running.runner import Runner
from ..stats.folds import Folds, counted, mean, tallied
from ..stats.frames import to_frame
from ..stats.wording import lowered, points
from .findings import Finding, listed
from .results import Mistakes
from .turns import Truths, Turn

Kinds = dict[str, Truths]  # each mistake is of the first kind that holds for it


class Choice(NamedTuple):
    """One step of some hands."""

    step: int
    seats: Ints  # on turn, or -1 where there is no choice
    kinds: Callable[[Ints, Ints], Kinds]  # from the moves made, and the better ones


Choices = Callable[[Any, Batch], Iterable[Choice]]  # from the rules, and hands that are logged to their end


def kinds_of_card(turn: Turn, made: Ints, better: Ints) -> Kinds:
    """Those that any game of tricks has."""
    is_higher = turn.height(made) > turn.height(better)
    is_lower = turn.height(made) < turn.height(better)
    if turn.is_lead:
        leads_trump, should = (cards & turn.trumps != 0 for cards in (made, better))
        return {
            "Leading a trump when a side card is better": leads_trump & ~should,
            "Leading a side card when a trump is better": should & ~leads_trump,
            "Leading too high a card": is_higher,
            "Leading too low a card": is_lower,
        }
    takes, should = turn.wins(made), turn.wins(better)
    return {
        "Going for a trick that is better let go": takes & ~should,
        "Letting go a trick that is better taken": should & ~takes,
        "Going for a trick with a higher card than is best": takes & is_higher,
        "Going for a trick with too low a card": takes & is_lower,
        "Throwing away a high card that is better kept": is_higher,
        "Throwing away a low card when a higher one should go": is_lower,
    }


def measured(rules: Rules, rounds: Sequence[Round | None], choices: Choices, hands: int, runner: Runner) -> Mistakes:
    game = game_of(rules)
    people, judge = map(game.roster.player, ("club", "strong"))
    job = partial(_play, rules, rounds, choices, people, judge, runner.seed)
    folds = tallied(job, -(-hands // len(rounds)), [people], runner, games=len(rounds) > 1)
    most = engine_of(rules).stakes(rules, Trial(is_game=True)).span / game.unit * (1 + game.has_partners(rules))
    seats = folds["seats"]
    rows: list[dict[str, Any]] = []
    for kind in sorted(name for name in folds.names if isinstance(name, str) and name != "seats"):
        cases, lost = folds[kind]
        if cases[0]:
            cost = mean(lost, seats, (-most, most))
            each = {
                "a_hand": mean(cases, seats, (0, len(rounds) + most)),
                "each_time": mean(lost, cases, (-most, most)),
            }
            rows.append({"mistake": kind, **counted(cases), **each, "cost": cost, "clear": cost.low > 0})
    rows.sort(key=lambda row: -row["cost"].value)
    return Mistakes(
        rules=rules,
        players=(people,) * rules.players,
        seed=runner.seed,
        basis=f"every choice in {plural(folds.trials * len(rounds), 'deal')}, checked by {judge}",
        findings=listed(*(_finding(row) for row in rows[:1] if row["clear"])),
        mistakes=to_frame(rows),
    )


def _finding(row: Mapping[str, Any]) -> Finding:
    detail = f"It costs {points(row['each_time'], 1)} points each time, and a player {points(row['cost'])} a hand."
    return Finding(
        "mistakes", f"The dearest kind of mistake is {lowered(row['mistake'])}", detail, row["cost"], "points"
    )


def _play(
    rules: Rules,
    rounds: Sequence[Round | None],
    choices: Choices,
    people: Player,
    judge: Player,
    seed: int,
    folds: Folds,
    trials: range,
) -> None:
    game = game_of(rules)
    engine = engine_of(rules)
    for number, round_ in enumerate(rounds):
        keys = keys_of(stream(seed, rules.game, "mistakes", number), trials)
        table, judges = (set_table(rules, [each] * rules.players, round_) for each in (people, judge))
        played = table.play(keys, last_step=engine.last_step(table.terms), logged=True)
        payoffs = game.payoffs(rules, engine.results(rules, round_, played.outcome).points)
        folds.total("seats", np.full(len(keys), rules.players))
        for step, seats, kinds_of in choices(rules, played):
            so_far = {each: (TRY, each) for each in range(step)}
            made = played.answers[step]
            better = judges.play(keys, script=so_far, tries=played.answers[:step], last_step=step).answers[step]
            deals = np.flatnonzero((seats >= 0) & (made != better))
            moves = np.vstack([played.answers[:step], better])[:, deals]
            outcome = table.play(keys[deals], script=so_far | {step: (TRY, step)}, tries=moves).outcome
            gains = game.payoffs(rules, engine.results(rules, round_, outcome).points) - payoffs[:, deals]
            lost = gains[seats[deals] % len(gains), np.arange(len(deals))] / game.unit
            is_left = np.ones(len(deals), bool)
            for kind, holds in kinds_of(made, better).items():
                own = is_left & holds[deals]
                is_left &= ~own
                folds.total(kind, [np.ones(own.sum()), lost[own]], deals[own])
