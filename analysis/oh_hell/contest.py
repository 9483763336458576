"""Oh Hell as a contest: single hands, or whole games."""

from collections.abc import Sequence
from functools import partial

import numpy as np

from ...sims.engine.bits import each_seat
from ...sims.oh_hell.compiled import runs
from ...sims.oh_hell.compiled.hand import BIDS, TRICKS
from ...sims.oh_hell.compiled.terms import stake
from ...sims.oh_hell.rules import OhHell, Round, thousandths
from ...sims.oh_hell.scoring import THOUSANDTHS
from ...sims.players.player import Player
from ..contests.duplicate import Contest, Played


def contest(rules: OhHell, round_: Round | None) -> Contest:
    """Without a round, whole games."""
    rounds = rules.rounds if round_ is None else (round_,)
    tables = [thousandths(rules, each.cards) for each in rounds]

    return Contest(
        partial(_play, rules, round_),
        seats=rules.players,
        partners=False,
        unit=THOUSANDTHS,
        span=max(max(map(max, table)) for table in tables) - min(min(map(min, table)) for table in tables),
        stake=sum(stake(table, rules.players) for table in tables) / len(tables),
        whole_win=runs.WHOLE_WIN if round_ is None else 0,
        length=len(rounds),
    )


def _play(rules: OhHell, round_: Round | None, people: Sequence[Player], seed: int, trials: range) -> Played:
    if round_ is None:
        rows = runs.play_games(rules, people, seed, trials).reshape(len(runs.GAME_ROWS), rules.players, -1)
        points, wins, made = (rows[runs.GAME_ROWS.index(name)] for name in ("points", "wins", "made"))
    else:
        outcome = runs.outcome_of(rules, round_, people, seed, trials)
        points = runs.points_of(rules, round_.cards, outcome)
        wins, made = np.zeros_like(points), each_seat(outcome[BIDS] ^ outcome[TRICKS], rules.players) == 0
    hands = np.full(points.shape, 1 if round_ else len(rules.rounds))
    return Played(rules.scoring.sign * points, wins, hands[0], hands, made)
