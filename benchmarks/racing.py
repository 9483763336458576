"""What racing costs, and whether its intervals hold: `python benchmarks/racing.py GAME`.

Each position gets the usual advice, and then a fixed run on other deals. Where that run finds another choice or a close
one, a long run takes its place. An interval holds if it reaches the fixed run's figure, given that one's own interval.
"""

import argparse
from collections import defaultdict
from math import hypot

import numpy as np
from positions import STRANGERS, bidders
from scipy import stats

from tricklab.analysis.results import rows_in
from tricklab.sims.games import game_named

FIGURES = "make", "score", "cost", "margin", "played_out", "up_to"
OTHER_SEED = 1 << 31
REPORT_EVERY = 100


def line(advice):
    return advice.best, getattr(advice, "limit", None)


def worth(advice, among):
    """Of following that advice, by the figures of another."""
    rows = {row["bid"]: row for row in rows_in(among, "table")}
    if advice.rules.game != "rook":
        return rows[advice.best]["score"].value
    if advice.best == "pass":
        return among.passing.value
    is_by_steps = advice.limit and advice.best == next(iter(rows))
    return (rows[advice.limit]["up_to"] if is_by_steps else rows[advice.best]["played_out"]).value


def holds(raced, fixed):
    sides = (raced.high - raced.value, fixed.value - fixed.low), (raced.value - raced.low, fixed.high - fixed.value)
    return abs(fixed.value - raced.value) <= hypot(*sides[fixed.value < raced.value]) + 1e-9


def report(losses, held):
    print(f"Points lost: {np.mean(losses):.4f} ±{1.96 * stats.sem(losses):.4f}")
    for (name, kind), each in sorted(held.items()):
        print(f"{name:<12}{kind:<9}{np.mean(each):>7.1%} of {len(each):,} intervals hold", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", choices=STRANGERS)
    parser.add_argument("--rules")
    for name, default in {"positions": 1000, "deals": 4000, "long": 40_000, "seed": 2026}.items():
        parser.add_argument(f"--{name}", type=int, default=default)
    options = parser.parse_args()
    rules = game_named(options.game).rules.load(options.rules)
    losses = []
    held = defaultdict(list)
    long_runs = 0
    for seed, bidder in bidders(rules, "club", options.seed, options.positions):
        raced = bidder.advice(seed=seed)
        fixed = bidder.advice(seed=seed + OTHER_SEED, deals=options.deals)
        if line(fixed) != line(raced) or (fixed.too_close and options.game != "rook"):
            fixed = bidder.advice(seed=seed + OTHER_SEED, deals=options.long)
            long_runs += 1
        losses.append(max(worth(fixed, fixed) - worth(raced, fixed), 0))  # a tie may go to the lesser figure
        for ours, theirs in zip(rows_in(raced, "table"), rows_in(fixed, "table"), strict=True):
            has_cost = fixed.best == raced.best != ours["bid"]
            for name in (each for each in FIGURES if each in ours and (each != "cost" or has_cost)):
                kind = "dropped" if ours["deals"] < raced.deals and name != "up_to" else "kept"
                held[name, kind].append(holds(ours[name], theirs[name]))
        if len(losses) % REPORT_EVERY == 0 or len(losses) == options.positions:
            print(f"{rules}: {len(losses):,} positions among club, {long_runs} with a long run, seed {options.seed}")
            report(losses, held)


if __name__ == "__main__":
    main()
