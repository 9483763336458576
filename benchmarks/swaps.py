"""Where a player loses its points: `python benchmarks/swaps.py [PLAYER [YARDSTICK]]`.

Two seats against two, on duplicate deals, with the yardstick making all the player's decisions but those of one kind.
"""

import argparse
from itertools import pairwise

import numpy as np

from tricklab import sims
from tricklab.sims.engine.batch import TRY
from tricklab.sims.engine.draws import keys_of, stream
from tricklab.sims.games import game_of
from tricklab.sims.play.engine import engine_of
from tricklab.sims.play.seating import set_table


def phases_of(rules, terms):
    """The first step of each kind of decision."""
    if rules.game == "oh-hell":
        return {"bids": 0, "cards": rules.players}
    return {"bids": 0, "nest": terms["auction_steps"], "cards": terms["exchange_step"] + 1}


def edges(rules, round_, by_phase, yardstick, keys):
    """Points a hand over the yardstick, on each deal."""
    engine = engine_of(rules)
    found = np.zeros(len(keys))
    for side in range(2):
        tables = [set_table(rules, [each, yardstick] * 2, round_) for each in by_phase]
        starts = [*phases_of(rules, tables[0].terms).values(), engine.last_step(tables[0].terms) + 1]
        moves = np.zeros((0, len(keys)), np.int64)
        for table, (start, end) in zip(tables, pairwise(starts), strict=True):
            script = {step: (TRY, step) for step in range(start)}
            batch = table.play(keys, first=np.full(len(keys), side), script=script, tries=moves, last_step=end - 1)
            moves = batch.answers
        points = engine.results(rules, round_, batch.outcome).points / game_of(rules).unit
        found += (points[side::2].mean(axis=0) - points[1 - side :: 2].mean(axis=0)) / 2
    return found


def report(rules, name, yardstick_name, deals, seed):
    player, yardstick = (sims.player(rules.game, each) for each in (name, yardstick_name))
    round_ = game_of(rules).single_round(rules, None, None)
    keys = keys_of(stream(seed, "swaps"), range(deals))
    phases = list(phases_of(rules, set_table(rules, [player] * 4, round_).terms))
    line = []
    for own in [*([phase] for phase in phases), phases]:
        found = edges(rules, round_, [player if phase in own else yardstick for phase in phases], yardstick, keys)
        line.append(f"{'all' if own == phases else own[0]} {found.mean():+.2f} ±{1.96 * found.std() / deals**0.5:.2f}")
    print(f"{rules.game}, {rules}: {', '.join(line)}", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("player", nargs="?", default="heuristic")
    parser.add_argument("yardstick", nargs="?", default="strong-1")
    parser.add_argument("--deals", type=int, default=30_000)
    parser.add_argument("--seed", type=int, default=2026)
    options = parser.parse_args()
    for rules in (sims.OhHell(), *map(sims.Rook, ("tournament", "kentucky", "one-high", "thirteens"))):
        report(rules, options.player, options.yardstick, options.deals, options.seed)


if __name__ == "__main__":
    main()
