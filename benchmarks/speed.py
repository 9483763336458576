"""Hands a second through `analysis.simulate`, beside OpenSpiel's C++ random play: `python benchmarks/speed.py`.

The workloads take turns, so a busy moment on the machine falls on all alike, and each one's best time counts.
"""

import os
import random
import time
from functools import partial

import pyspiel
from numba.core.codegen import get_host_cpu_features

from tricklab import analysis, sims

ROUNDS = 15
GAME = pyspiel.load_game("oh_hell", {"players": 4, "num_tricks_fixed": 10})
PEER = "OpenSpiel, random, whole hands"
FASTEST_PEER = "OpenSpiel, random, without the deal"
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
    result = analysis.simulate(rules, threads=threads, **options)
    return getattr(result, "played", result.hands)


WORKLOADS = {
    PEER: partial(open_spiel_hands, 10_000),
    FASTEST_PEER: partial(open_spiel_rollouts, 30_000),
    MAIN: partial(ours, sims.OhHell(), hands="2M"),
    MAIN_ON_TWO: partial(ours, sims.OhHell(), hands="4M", threads=2),
    "Oh Hell, strong": partial(ours, sims.OhHell(), hands="20k", table="strong"),
    "Oh Hell, random": partial(ours, sims.OhHell(), hands="2M", table="random"),
    "Oh Hell, two styles": partial(ours, sims.OhHell(), hands="500k", table="heuristic,bold,heuristic,bold"),
    "Oh Hell, whole games": partial(ours, sims.OhHell(), games="100k"),
    "Rook, tournament": partial(ours, sims.Rook("tournament"), hands="1M"),
    "Rook, tournament, strong": partial(ours, sims.Rook("tournament"), hands="20k", table="strong"),
    "Rook, kentucky, played hands": partial(ours, sims.Rook(), hands="1M"),
    "Rook, tournament, two threads": partial(ours, sims.Rook("tournament"), hands="2M", threads=2),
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
    print(f"{'':<36}{'Hands a second':>16}{'Times whole hands':>20}{'Times without deal':>20}")
    for name, rate in rates.items():
        print(f"{name:<36}{rate:>16,.0f}{rate / rates[PEER]:>20.2f}{rate / rates[FASTEST_PEER]:>20.1f}")
    print(f"Two threads run {rates[MAIN_ON_TWO] / rates[MAIN]:.2f} times as fast as one.")


if __name__ == "__main__":
    main()
