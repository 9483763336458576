"""Oh Hell players against OpenSpiel's ISMCTS, with OpenSpiel as referee: `python benchmarks/ismcts.py strong`.

Each deal is played twice under `basic` scoring, with the seats exchanged. Our players move through
`analysis.choose_move`, so they are told only what their seat can see.
"""

import argparse
import random
import sys
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

import numpy as np
import pyspiel
from scipy import stats

from tricklab import analysis

sys.path.append(str(Path(__file__).parents[1] / "tests" / "support"))
from open_spiel_hand import CARDS, action_of, dealt, move_of

SIMULATIONS = 1000


def searcher(seed):
    rollouts, choice = pyspiel.RandomRolloutEvaluator(1, seed), pyspiel.ISMCTSFinalPolicyType.MAX_VISIT_COUNT
    return pyspiel.ISMCTSBot(seed, rollouts, 8.0, SIMULATIONS, -1, choice, False, True)


def edge(options, deal):
    """Our points a hand over the searcher's. Each of the two holds every seat once."""
    chance, players, cards = random.Random(f"{options.seed} {deal}"), options.players, options.cards
    turn_up, *deck = chance.sample(CARDS, len(CARDS))
    total = 0.0
    for ours in (0, 1):
        hands = [deck[seat * cards : (seat + 1) * cards] for seat in range(players)]
        state, rival, bids, plays = dealt(hands, turn_up), searcher(chance.getrandbits(31)), [], []
        table = {"game": "oh-hell", "rules": {"scoring": "basic"}, "players": players, "turn_up": turn_up}
        while not state.is_terminal():
            seat = state.current_player()
            if seat % 2 == ours:
                seen = {**table, "seat": seat, "hand": hands[seat], "bids": bids, "plays": plays}
                move = analysis.choose_move(seen, options.player, seed=options.seed).action
            else:
                move = move_of(rival.step(state))
            state.apply_action_with_legality_check(action_of(move))
            (bids if isinstance(move, int) else plays).append(move)
            hands[seat] = [card for card in hands[seat] if card != move]
        total += sum(points if seat % 2 == ours else -points for seat, points in enumerate(state.returns()))
    return total / players


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("player")
    for name, default in {"players": 4, "cards": 10, "deals": 500, "seed": 2026, "processes": None}.items():
        parser.add_argument(f"--{name}", type=int, default=default)
    options = parser.parse_args()
    with ProcessPoolExecutor(options.processes) as pool:
        edges = np.array(list(pool.map(partial(edge, options), range(options.deals))))
    reach = stats.t.ppf(0.975, len(edges) - 1) * stats.sem(edges)
    print(
        f"{options.player}, {options.players} players, {options.cards} cards: {edges.mean():+.2f} ±{reach:.2f} points "
        f"a hand over ISMCTS ({options.deals} deals, seed {options.seed})"
    )


if __name__ == "__main__":
    main()
