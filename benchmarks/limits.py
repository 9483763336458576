"""Whether Rook's advice is sober and steady: `python benchmarks/limits.py --rules one-high`.

Hands without a counter should not be told to bid more than a step above the minimum, and a hand's limit should not move
by more than a step with the seed. No limit counts as one step under the least bid.
"""

import argparse
from collections import Counter

import numpy as np
from positions import bidders

from tricklab import analysis, sims
from tricklab.sims.rook.rules import points_of


def without_counters(rules, hands, deals, seed):
    plain = [card for card in rules.deck if not points_of(rules, [card]) and card != "Rook"]
    random = np.random.default_rng(seed)
    told = Counter()
    limits = Counter()
    for number in range(hands):
        hand = random.choice(plain, rules.hand_size, replace=False).tolist()
        advice = analysis.advise_bid(rules, hand, deals=deals, seed=seed + number, threads=1)
        told[advice.best] += 1
        limits[advice.limit] += 1
    print(f"{hands} hands without a counter, first to bid: calls {dict(told)}, limits {dict(limits)}", flush=True)


def steadiness(rules, hands, deals, seed):
    moved = 0
    for number, bidder in bidders(rules, "club", seed, hands):
        both = [bidder.advice(deals=deals, seed=number + other) for other in (0, 1 << 31)]
        one, other = (each.limit or both[0].table["bid"][0] - rules.bid_step for each in both)
        moved += abs(one - other) > rules.bid_step
    print(f"{hands} positions: the limit moved by more than a step in {moved}", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rules")
    parser.add_argument("--deals", type=int, help="the usual effort, by default")
    for name, default in {"poor": 500, "hands": 200, "seed": 2026}.items():
        parser.add_argument(f"--{name}", type=int, default=default)
    options = parser.parse_args()
    rules = sims.Rook.load(options.rules)
    print(f"{rules}, seed {options.seed}")
    without_counters(rules, options.poor, options.deals, options.seed)
    steadiness(rules, options.hands, options.deals, options.seed)


if __name__ == "__main__":
    main()
