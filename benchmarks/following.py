"""Does advice among `club` score better than the best reply to `strong-1`? `python benchmarks/following.py GAME`.

Each stranger bids up to a random seat, and both advisers are asked. Their bids are then played against that stranger on
the same deals: the real one, and those of 4,000 more in which it would have bid the same. `strong` plays the cards, and
makes Rook's later calls. The last column has those made by the limit instead.
"""

import argparse

import numpy as np
from positions import STRANGERS, bidders
from scipy import stats

from tricklab.analysis.reviews.judging import payoffs
from tricklab.sims.core.rules import Round
from tricklab.sims.engine.draws import keys_of
from tricklab.sims.engine.inference.weighting import Deals
from tricklab.sims.games import game_named

REDEALS = 4000
MOST_KEPT = 600


def best_reply(advice):
    """The call with the highest mean, whatever its noise."""
    if advice.rules.game != "rook":
        return int(advice.table["bid"][advice.table["score"].idxmax()])
    worth = dict(zip(advice.table["bid"].tolist(), advice.table["played_out"], strict=True))
    worth = ({"pass": advice.passing.value} if advice.passing else {}) | worth
    return max(worth, key=worth.get)


def alike(bidder, sampler, seed):
    keys = keys_of(seed, range(1, REDEALS + 1))
    hands = sampler.evidence().deal(keys)
    answers = bidder.table.play(keys, hands=hands, last_step=bidder.seat).answers[: bidder.seat]
    fits = np.flatnonzero((answers == bidder.earlier).all(axis=0))[:MOST_KEPT]
    more = Deals(keys, hands, hands[:0], np.ones(REDEALS)).where(fits)
    return Deals(*(np.concatenate(parts, axis=-1) for parts in zip(bidder.real, more, strict=True)))


def gains(bidder, stranger, deals, seed):
    advice = bidder.advice(deals=deals, seed=seed)
    reply = best_reply(bidder.advice(deals=deals, seed=seed, table="strong-1"))
    sampler = bidder.sampler(stranger)
    hidden = alike(bidder, sampler, seed)
    outcome = sampler.after_each(np.array([*map(sampler.move_for, (reply, advice.best, advice.best))]), hidden)
    if bidder.rules.game == "rook" and advice.passing and advice.best == advice.table["bid"][0] and advice.limit:
        outcome[:, 2:] = sampler.after_plans(np.array([advice.limit]), hidden)
    points = payoffs(bidder.rules, Round(len(bidder.hand), ""), outcome)[bidder.seat].mean(axis=1)
    return points[1:] - points[0]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", choices=STRANGERS)
    parser.add_argument("--rules")
    for name, default in {"bids": 300, "deals": 2000, "seed": 2026}.items():
        parser.add_argument(f"--{name}", type=int, default=default)
    options = parser.parse_args()
    rules = game_named(options.game).rules.load(options.rules)
    print(f"{rules}: points a hand gained, {options.bids} bids a stranger, seed {options.seed}")
    found = {}
    for place, stranger in enumerate(STRANGERS[options.game]):
        asked = bidders(rules, stranger, options.seed + place, options.bids)
        found[stranger] = np.array([gains(bidder, stranger, options.deals, seed) for seed, bidder in asked])
    for name, rows in {**found, "all": np.vstack([*found.values()])}.items():
        columns = rows.T if options.game == "rook" else rows.T[:1]
        print(f"{name[:40]:<42}", *(f"{each.mean():+7.3f} ±{1.96 * stats.sem(each):.3f}" for each in columns))


if __name__ == "__main__":
    main()
