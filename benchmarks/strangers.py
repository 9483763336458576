"""Does search pay among players that it has never met? `python benchmarks/strangers.py GAME --deals N`.

`expert` and then `strong` hold two seats against each stranger, on the same duplicate deals. The strangers are styles
that are in no training and not in `club`.
"""

import argparse
import time
from concurrent.futures import ProcessPoolExecutor
from functools import partial

import numpy as np
from positions import STRANGERS
from scipy import stats

from tricklab import analysis, sims
from tricklab.analysis.contests.duplicate import EDGE, Contest, Duel
from tricklab.sims.core.rules import Trial
from tricklab.sims.games import game_of

RULES = {"oh-hell": sims.OhHell(schedule=[10]), "rook": sims.Rook("tournament")}
BLOCK = 10  # deals


class TimedExpert:
    """`expert`, with a clock on each decision in which it has a choice."""

    def __init__(self, seed):
        self.seed, self.seconds = seed, []

    def move(self, position):
        start = time.thread_time()
        action = analysis.choose_move(position, "expert", seed=self.seed).action
        if len(position["legal"]) > 1:
            self.seconds.append(time.thread_time() - start)
        return action


def block(game, seed, number):
    """Each deal's points a hand for `expert` and for `strong`, and the seconds of each decision."""
    rules = RULES[game]
    analysis.arena(rules, "expert:effort=100", "club", hands=1)  # so that the clock does not count the compiler
    duel = Duel(Contest(rules, Trial(False, game_of(rules).single_round(rules, None, None))))
    stranger = sims.player(game, STRANGERS[game][number % len(STRANGERS[game])])
    deals = range(number * BLOCK, (number + 1) * BLOCK)
    timed = TimedExpert(seed)
    edges = [duel.rows(sims.player(game, each), stranger, seed, deals)[0][EDGE] for each in (timed, "strong")]
    return np.array(edges) / len(duel.rotations) / duel.edge_unit, timed.seconds


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", choices=RULES)
    for name, default in {"deals": 600, "seed": 2026, "processes": None}.items():
        parser.add_argument(f"--{name}", type=int, default=default)
    options = parser.parse_args()
    with ProcessPoolExecutor(options.processes) as pool:
        blocks = list(pool.map(partial(block, options.game, options.seed), range(options.deals // BLOCK)))
    expert, strong = np.hstack([edges for edges, _ in blocks])
    for name, edges in (("expert", expert), ("strong", strong), ("expert over strong", expert - strong)):
        reach = stats.t.ppf(0.975, len(edges) - 1) * stats.sem(edges)
        print(f"{name}: {edges.mean():+.2f} ±{reach:.2f} points a hand")
    seconds = np.concatenate([seconds for _, seconds in blocks])
    print(f"{len(expert)} deals, seed {options.seed}; {seconds.mean():.3f} s a decision where it had a choice")


if __name__ == "__main__":
    main()
