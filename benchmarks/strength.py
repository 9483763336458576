"""The matches behind the strength figures: `python benchmarks/strength.py [compiled|oh-hell-expert|rook-expert]`."""

import argparse
import time

import numpy as np

from tricklab import analysis, sims

PRESETS = "tournament", "kentucky", "one-high", "thirteens"


class TimedExpert:
    """`expert`, with a clock on each decision."""

    def __init__(self, seed):
        self.seed, self.seconds, self.had_choice = seed, [], []

    def move(self, position):
        start = time.thread_time()
        action = analysis.choose_move(position, "expert", seed=self.seed).action
        self.seconds.append(time.thread_time() - start)
        self.had_choice.append(len(position["legal"]) > 1)
        return action


def match(rules, first, second, **options):
    result = analysis.arena(rules, first, second, **options)
    size = f"{result.games:,} games" if result.games else f"{result.hands:,} deals"
    wins = "; wins {:.1%} ({:.1%} to {:.1%})".format(*result.wins) if result.wins else ""
    names = " against ".join(map(str, result.players))
    print(
        f"{rules.game}, {rules}, {names}, {size}:",
        "{:+.2f} ({:+.2f} to {:+.2f}) a hand".format(*result.edge) + wins,
        flush=True,
    )


def compiled(seed):
    for pair in (("heuristic", "untuned"), ("strong", "heuristic")):
        match(sims.OhHell(), *pair, hands="100k", seed=seed)
        match(sims.OhHell(), *pair, games="5k", seed=seed)
        match(sims.OhHell("no-trump"), *pair, games="5k", seed=seed)
        for preset in PRESETS:
            match(sims.Rook(preset), *pair, games="5k", seed=seed)
    for scoring in ("penalty", "ten-times"):
        match(sims.OhHell(scoring=scoring), "strong", "strong:heed_scoring=0", hands="50k", seed=seed)


def expert(rules, seed, **size):
    analysis.arena(rules, "expert", "strong", hands=1)  # so that the clock does not count the compiler
    timed = TimedExpert(seed)
    match(rules, timed, "strong", seed=seed, **size)
    seconds = np.array(timed.seconds)
    print(f"{seconds.mean():.3f} s a decision, and {seconds[timed.had_choice].mean():.3f} s where it had a choice")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", nargs="?", default="compiled", choices=["compiled", "oh-hell-expert", "rook-expert"])
    parser.add_argument("--count", type=int, help="the expert's deals of Oh Hell, or games of Rook")
    parser.add_argument("--seed", type=int, default=2026)
    options = parser.parse_args()
    if options.part == "compiled":
        compiled(options.seed)
    elif options.part == "oh-hell-expert":
        expert(sims.OhHell(scoring="basic"), options.seed, hands=options.count or 600)
    else:
        expert(sims.Rook("tournament"), options.seed, games=options.count or 100)


if __name__ == "__main__":
    main()
