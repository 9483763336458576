"""What `strong` loses in Oh Hell's one-card hand, seated among exact players: `python benchmarks/one_card.py`.

It is asked about every position, and the exact solver says what each answer is worth. Nothing is sampled.
"""

import numpy as np

from tricklab import sims
from tricklab.analysis.oh_hell.studies.one_card_solver import Solver
from tricklab.sims.core.rules import Round
from tricklab.sims.engine.batch import MAKE
from tricklab.sims.engine.draws import keys_of
from tricklab.sims.oh_hell.compiled.terms import mask
from tricklab.sims.oh_hell.players import ROSTER
from tricklab.sims.oh_hell.rules import TURN_UP
from tricklab.sims.play.seating import set_table


def losses(rules):
    """By seat, with spades as trumps."""
    solver, scores, lost = Solver(rules, TURN_UP), np.array(rules.scores(1)), np.zeros(rules.players)
    cards = [mask([rank + ("S" if role == "trump" else "H")]) for role, rank in solver.cards]
    for turned, rank in enumerate(solver.turn_ups):
        table = set_table(rules, ROSTER.table("strong", rules.players), Round(1, "spades"), rank + "S")
        for bids, choice in solver.choices.items():
            hands, each = np.zeros((rules.players, len(cards)), np.int64), np.arange(len(cards))
            hands[seat := len(bids)] = cards
            script = {step: (MAKE, bid) for step, bid in enumerate(bids)}
            chosen = table.play(keys_of(0, range(len(cards))), hands=hands, script=script, last_step=seat).answers[seat]
            worth = choice.wins[:, turned] * scores[:, 1:] + (1 - choice.wins[:, turned]) * scores[:, :1]
            lost[seat] += choice.chance[turned] @ (
                worth[choice.bids_one[turned].astype(int), each] - worth[chosen, each]
            )
    return lost


def main():
    print("Points lost in each seat.")
    for scoring in ("basic", "exact"):
        for players in range(3, 8):
            lost = losses(sims.OhHell(players=players, scoring=scoring))
            print(f"{scoring}, {players} players:", *(f"{each:.4f}" for each in lost), flush=True)


if __name__ == "__main__":
    main()
