"""What `simulate` can say of any game: each player's points and, in whole games, its wins."""

from functools import partial

import numpy as np

from ...sims.core.rules import Rules, Trial
from ...sims.engine.tally import Moments
from ...sims.games import game_of
from ...sims.play.trials import Play
from ...sims.players.player import Player
from ...sims.running.runner import Runner
from .. import pace
from ..results import Simulation
from ..stats.estimates import Ratios, scaled
from ..stats.frames import to_frame
from .duplicate import Contest

_HANDS_A_BLOCK = 1 << 13


def simulated(
    rules: Rules, trial: Trial, people: tuple[Player, ...], count: int, runner: Runner, play: Play | None
) -> Simulation:
    contest = Contest(rules, trial)
    block = pace.block(people, max(_HANDS_A_BLOCK // contest.length, 1), games=trial.is_game)
    moments = runner.total(partial(_tally, contest, people, runner.seed, play), count, block)
    sign = game_of(rules).sign(rules)
    seats = []
    for seat, player in enumerate(people):
        side = seat % contest.sides
        score = scaled(Ratios(moments, -1).mean(side, None, contest.unit), sign)
        row = {"seat": seat, "player": player.name, "score": score}
        if contest.whole_win:
            row["wins"] = Ratios(moments).mean(contest.sides + side, (0, contest.whole_win), contest.whole_win)
        seats.append(row)
    return Simulation(rules=rules, players=people, seed=runner.seed, hands=moments.sums[-1], seats=to_frame(seats))


def _tally(contest: Contest, people: tuple[Player, ...], seed: int, play: Play | None, trials: range) -> Moments:
    played = contest.play(people, seed, trials, play)
    return Moments.of(np.vstack([played.points, played.wins, played.hands]))
