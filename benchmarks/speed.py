"""Hands a second, beside OpenSpiel's C++ random play in the same run: `python benchmarks/speed.py`.

The workloads take turns, so a busy moment on the machine falls on all alike, and each one's best time counts. Where
the processor has AVX-512, they are then run again as compiled for AVX2 alone.
"""

import os
import random
import subprocess
import sys
import time
from functools import partial
from pathlib import Path

import pyspiel
from numba.core.codegen import get_host_cpu_features

from tricklab import analysis, sims
from tricklab.sims.engine.batch import MAKE
from tricklab.sims.engine.draws import keys_of
from tricklab.sims.engine.inference.weighting import LikelyDeals
from tricklab.sims.oh_hell.compiled.sampler import OhHellSampler
from tricklab.sims.oh_hell.players import ROSTER
from tricklab.sims.oh_hell.position import read_position
from tricklab.sims.play.seating import set_table

ROUNDS = 5
GAME = pyspiel.load_game("oh_hell", {"players": 4, "num_tricks_fixed": 10})
OH_HELL, TOURNAMENT = sims.OhHell(), sims.Rook("tournament")
MINE = Path(__file__).parents[1] / "samples/mine.py"
STYLES = "heuristic,bold,timid,novice"
AVX2 = {"NUMBA_CPU_NAME": "haswell", "NUMBA_CPU_FEATURES": "+avx2,+fma,+bmi,+bmi2,+lzcnt,+popcnt"}
PEER = "OpenSpiel, random, whole hands"
MAIN = "Oh Hell, heuristic"
MAIN_ON_TWO = "Oh Hell, heuristic, two threads"


def open_spiel_hands(hands):
    """One call into C++ deals and plays each hand."""
    bots = [pyspiel.make_uniform_random_bot(seat, seat) for seat in range(4)]
    for seed in range(hands):
        pyspiel.evaluate_bots(GAME.new_initial_state(), bots, seed)
    return hands


def open_spiel_rollouts(hands):
    """Its fastest play, and a head start: one deal is played over and over, without leaving C++."""
    state, chance = GAME.new_initial_state(), random.Random(1)
    while state.is_chance_node():
        state.apply_action(chance.choice(state.legal_actions()))
    rollouts = pyspiel.RandomRolloutEvaluator(hands, 1)
    pyspiel.MCTSBot(GAME, rollouts, 2.0, 1, 100, False, 1, False).mcts_search(state)
    return hands


def ours(rules, threads=1, **options):
    """Through the public function, with its statistics."""
    result = analysis.simulate(rules, threads=threads, **options)
    return getattr(result, "played", result.hands)


def dealing(blocks):
    table = set_table(OH_HELL, ROSTER.table("random", 4), OH_HELL.rounds[0])
    for block in range(blocks):
        table.play(keys_of(block, range(1 << 16)), script={0: (MAKE, 0)}, last_step=0)
    return blocks << 16


def sampling(player, deals):
    """Deals that fit three bids, with the pilot that advice runs first."""
    position = read_position(OH_HELL, "JS 8S AH 9H KD", turn_up="5S", bids=[1, 2, 0])
    sampler = OhHellSampler(position, ROSTER.table(player, 4))
    return len(LikelyDeals(sampler.evidence(), 0, 1000, sampler.cost(6)).deal(range(deals)).keys)


WORKLOADS = {
    PEER: partial(open_spiel_hands, 10_000),
    "OpenSpiel, random, without the deal": partial(open_spiel_rollouts, 30_000),
    "Oh Hell, dealing alone": partial(dealing, 30),
    MAIN: partial(ours, OH_HELL, hands="1M"),
    MAIN_ON_TWO: partial(ours, OH_HELL, hands="2M", threads=2),
    "Oh Hell, strong": partial(ours, OH_HELL, hands="16k", table="strong"),
    "Oh Hell, club": partial(ours, OH_HELL, hands="16k", table="club"),
    "Oh Hell, random": partial(ours, OH_HELL, hands="1M", table="random"),
    "Oh Hell, two styles": partial(ours, OH_HELL, hands="1M", table="heuristic,bold,heuristic,bold"),
    "Oh Hell, four styles": partial(ours, OH_HELL, hands="1M", table=STYLES),
    "Oh Hell, one strong, three heuristic": partial(ours, OH_HELL, hands="40k", table=["strong", *["heuristic"] * 3]),
    "Oh Hell, one mine.py, three heuristic": partial(ours, OH_HELL, hands="200k", table=[MINE, *["heuristic"] * 3]),
    "Oh Hell, mine.py": partial(ours, OH_HELL, hands="100k", table=MINE),
    "Oh Hell, whole games": partial(ours, OH_HELL, games="40k"),
    "Oh Hell, sampling among heuristic": partial(sampling, "heuristic", 40_000),
    "Oh Hell, sampling among strong": partial(sampling, "strong", 10_000),
    "Rook, tournament": partial(ours, TOURNAMENT, hands="400k"),
    "Rook, tournament, two threads": partial(ours, TOURNAMENT, hands="800k", threads=2),
    "Rook, tournament, strong": partial(ours, TOURNAMENT, hands="12k", table="strong"),
    "Rook, tournament, club": partial(ours, TOURNAMENT, hands="12k", table="club"),
    "Rook, tournament, two styles": partial(ours, TOURNAMENT, hands="400k", table="heuristic,bold,heuristic,bold"),
    "Rook, tournament, four styles": partial(ours, TOURNAMENT, hands="400k", table=STYLES),
    "Rook, tournament, whole games": partial(ours, TOURNAMENT, games="30k"),
    "Rook, kentucky, played hands": partial(ours, sims.Rook(), hands="400k"),
}


def main():
    rates = dict.fromkeys(WORKLOADS, 0.0)
    for _ in range(ROUNDS):
        for name, work in WORKLOADS.items():
            start = time.perf_counter()
            rates[name] = max(rates[name], work() / (time.perf_counter() - start))
    features = os.environ.get("NUMBA_CPU_FEATURES") or get_host_cpu_features()
    vectors = [name for name in ("avx512f", "avx2", "neon") if f"+{name}" in features]
    print(f"One core unless said; Oh Hell has 4 players and 10 cards. Compiled for {', '.join(vectors) or 'none'}.")
    print(f"{'':<38}{'Hands a second':>16}{'Times OpenSpiel':>18}")
    for name, rate in rates.items():
        print(f"{name:<38}{rate:>16,.0f}{rate / rates[PEER]:>18.2f}")
    print(f"Two threads run {rates[MAIN_ON_TWO] / rates[MAIN]:.2f} times as fast as one.", flush=True)
    if "avx512f" in vectors:
        subprocess.run([sys.executable, __file__], env=os.environ | AVX2, check=True)


if __name__ == "__main__":
    main()
