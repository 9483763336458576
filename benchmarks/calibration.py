"""Do advised bids come off as often as the advice says? `python benchmarks/calibration.py oh-hell [--real strangers]`.

Each trial deals a hand, lets the real players call up to a seat, asks for advice there as by default, and
plays the advised bid out with the real cards. In Rook that is the best call, or the lowest bid where a pass is advised,
and the others then pass, as its chance supposes. The plain forecast is each bid and seat's share made, in hindsight.
"""

import argparse

import numpy as np
import pandas as pd
from positions import STRANGERS, bidders

from tricklab.sims.games import game_named
from tricklab.sims.oh_hell.compiled.hand import TRICKS
from tricklab.sims.rook.compiled.outcomes import Outcomes

BANDS = 10


def trial(bidder, real, deals, seed):
    advice = bidder.advice(deals=deals, seed=seed)
    chances = advice.table.set_index("bid")["make"]
    bid = int(chances.index[0]) if advice.best == "pass" else advice.best
    sampler = bidder.sampler(real)
    if bidder.rules.game == "rook":
        made = Outcomes(sampler.after_call(bid, bidder.real, others_pass=True), bidder.seat).fulfilled[0]
    else:
        made = sampler.after([bid], bidder.real)[TRICKS, 0] >> 8 * bidder.seat & 0xFF == bid
    return bidder.seat, bid, chances[bid], made


def report(trials):
    print(f"{'Band':<10}{'Bids':>7}{'Stated':>9}{'Made':>8}{'Off by':>9}{'Allowed':>9}")
    for band, rows in trials.groupby(np.minimum(trials["stated"] * BANDS, BANDS - 1).astype(int)):
        stated, made = rows["stated"].mean(), rows["made"].mean()
        allowed = 0.02 + 2 * np.sqrt(stated * (1 - stated) / len(rows))
        name, mark = f"{band / BANDS:.0%}-{(band + 1) / BANDS:.0%}", "  <- off" * bool(abs(made - stated) > allowed)
        print(f"{name:<10}{len(rows):>7}{stated:>9.1%}{made:>8.1%}{made - stated:>+9.1%}{allowed:>9.1%}{mark}")
    errors = trials["made"] - trials["stated"]
    plain = (trials["made"] - trials.groupby(["seat", "bid"])["made"].transform("mean")) ** 2
    figures = {
        "Made less stated": errors,
        "Brier score": errors**2,
        "From bid and seat": plain,
        "Gain": plain - errors**2,
    }
    for name, values in figures.items():
        print(f"{name}: {values.mean():.4f} ±{1.96 * values.sem():.4f}", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", choices=STRANGERS)
    parser.add_argument("--real", default="club", help="who really holds the other seats, or each of the strangers")
    for name, default in {"bids": 5000, "deals": 200, "seed": 2026}.items():
        parser.add_argument(f"--{name}", type=int, default=default)
    options = parser.parse_args()
    rules = game_named(options.game).rules.load()
    for place, real in enumerate(STRANGERS[options.game] if options.real == "strangers" else [options.real]):
        asked = bidders(rules, real, options.seed + place, options.bids)
        found = [trial(bidder, real, options.deals, seed) for seed, bidder in asked]
        print(f"{options.game}: {options.bids:,} bids among {real}, seed {options.seed + place}")
        report(pd.DataFrame(found, columns=["seat", "bid", "stated", "made"]).astype({"made": float}))


if __name__ == "__main__":
    main()
