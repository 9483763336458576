"""Do advised bids come off as often as the advice says? `python benchmarks/calibration.py oh-hell [--real bold]`.

Each trial deals a hand, lets the real players call up to a seat, asks for advice there with the default table, and
plays the advised bid out with the real cards. In Rook that is the best call, or the lowest bid where a pass is advised,
and the others then pass, as its chance supposes. The plain forecast is each bid and seat's share made, in hindsight.
"""

import argparse

import numpy as np
import pandas as pd

from tricklab import analysis, sims
from tricklab.sims.engine.batch import MAKE
from tricklab.sims.engine.draws import keys_of
from tricklab.sims.oh_hell.compiled.hand import TRICKS
from tricklab.sims.oh_hell.compiled.terms import mask
from tricklab.sims.play.seating import set_table
from tricklab.sims.rook.compiled.outcomes import Outcomes
from tricklab.sims.rook.compiled.terms import Layout
from tricklab.sims.rook.play import Auction, call_at, height_of

DEALS, SEATS, BANDS = 500, 4, 10


def seated(game, real, seat):
    return [sims.player(game, "strong" if place == seat else real) for place in range(SEATS)]


def oh_hell_trial(real, seed):
    rules, random = sims.OhHell(), np.random.default_rng(seed)
    round_, seat = rules.rounds[random.integers(len(rules.rounds))], int(random.integers(SEATS))
    dealt = sims.OhHellHand.deal(rules, round_.cards, seed=seed)
    table = set_table(rules, seated(rules.game, real, seat), round_._replace(trumps=dealt.trump), dealt.turn_up)
    deal = {"keys": keys_of(seed, range(1)), "hands": np.array([[mask(dealt.hand(place))] for place in range(SEATS)])}
    bids = table.play(**deal, last_step=seat).answers[:seat, 0].tolist()
    advice = analysis.advise_bid(rules, dealt.hand(seat), turn_up=dealt.turn_up, bids=bids, deals=DEALS, seed=seed)
    tricks = table.play(**deal, script={seat: (MAKE, advice.best)}).outcome[TRICKS, 0] >> 8 * seat & 0xFF
    return seat, advice.best, advice.table.set_index("bid")["make"][advice.best], tricks == advice.best


def rook_trial(real, seed):
    rules, seat = sims.Rook(), int(np.random.default_rng(seed).integers(SEATS))
    dealt, auction, layout = sims.RookHand.deal(rules, seed=seed), Auction(rules), Layout(rules)
    held = [layout.mask(dealt.hand(place)) for place in range(SEATS)]
    table = set_table(rules, seated(rules.game, real, seat))
    deal = {"keys": keys_of(seed, range(1)), "hands": np.array([*held, layout.mask(rules.deck) - sum(held)])[:, None]}
    for call in table.play(**deal, last_step=seat).answers[:seat, 0].tolist():
        auction.add(call_at(rules, call))
        if auction.is_over:
            return None
    calls = [call for _, call in auction.calls]
    advice = analysis.advise_bid(rules, dealt.hand(seat), auction=calls, deals=DEALS, seed=seed)
    chances = advice.table.set_index("bid")["make"]
    bid = int(chances.index[0]) if advice.best == "pass" else advice.best
    script = {step: (MAKE, height_of(rules, call)) for step, call in enumerate([bid, "pass", "pass", "pass"], seat)}
    return seat, bid, chances[bid], Outcomes(table.play(**deal, script=script).outcome, seat).fulfilled[0]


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
        print(f"{name}: {values.mean():.4f} ±{1.96 * values.sem():.4f}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", choices=["oh-hell", "rook"])
    parser.add_argument("--real", default="strong", help="who really holds the other seats")
    parser.add_argument("--bids", type=int, default=10_000)
    parser.add_argument("--seed", type=int, default=2026)
    options = parser.parse_args()
    trial, found, seed = rook_trial if options.game == "rook" else oh_hell_trial, [], options.seed << 32
    while len(found) < options.bids:
        found += filter(None, [trial(options.real, seed := seed + 1)])
    print(f"{options.game}: {options.bids:,} bids among {options.real} players, seed {options.seed}")
    report(pd.DataFrame(found, columns=["seat", "bid", "stated", "made"]).astype({"made": float}))


if __name__ == "__main__":
    main()
