"""What `strong` loses in Oh Hell's one-card hand, seated among exact players: `python benchmarks/one_card.py`.

The bids do not change who wins the trick, so each seat's best bid follows from its card and the bids before it. Here
those are found from the very deals on which they are scored, which can only overstate the loss.
"""

import numpy as np

from tricklab import sims
from tricklab.sims.engine.batch import TRY
from tricklab.sims.engine.bits import each_seat
from tricklab.sims.engine.chance import keys_of, stream
from tricklab.sims.oh_hell.cards import DECK, RANKS
from tricklab.sims.oh_hell.kernels.hand import TRICKS
from tricklab.sims.oh_hell.kernels.terms import mask
from tricklab.sims.oh_hell.players import ROSTER
from tricklab.sims.oh_hell.rules import Round
from tricklab.sims.oh_hell.table import set_table

DEALS, SEED = 100_000, 2026  # for each rank of the turn-up


def losses(rules, turn_up):
    """[seat, deal], with spades as trumps."""
    players, scores, deck = rules.players, np.array(rules.scores(1)), [card for card in DECK if card != turn_up]
    places = np.random.default_rng([SEED, DECK.index(turn_up)]).random((DEALS, len(deck))).argsort()[:, :players].T
    hands, keys = np.array([mask([card]) for card in deck])[places], keys_of(stream(SEED, turn_up), range(DEALS))
    kinds = np.array([RANKS.index(card[0]) + len(RANKS) * (card[1] == "S") for card in deck])[places]
    anyone, strong = (
        set_table(rules, Round(1, "spades"), ROSTER.table(name, players), turn_up) for name in ("random", "strong")
    )
    tricks, bids, found = each_seat(anyone.play(keys, hands=hands).outcome[TRICKS], players), np.zeros_like(hands), []
    for seat in range(players):
        script = {step: (TRY, step) for step in range(seat)}
        chosen = strong.play(keys, hands=hands, script=script, tries=bids, last_step=seat).answers[seat]
        known = kinds[seat] << seat | (bids[:seat] << np.arange(seat)[:, None]).sum(axis=0)
        bids[seat] = (np.bincount(known, scores[1, tricks[seat]] - scores[0, tricks[seat]]) > 0)[known]
        if seat == players - 1 and rules.hook:
            bids[seat] = np.where(bids[:seat].sum(axis=0) > 1, bids[seat], bids[:seat].sum(axis=0))
        found.append(scores[bids[seat], tricks[seat]] - scores[chosen, tricks[seat]])
    return np.array(found)


def main():
    print(f"Points lost in each seat, over {DEALS * len(RANKS):,} deals, seed {SEED}.")
    for scoring in ("basic", "exact"):
        for players in range(3, 8):
            rules = sims.OhHell(players=players, scoring=scoring)
            lost = np.hstack([losses(rules, rank + "S") for rank in RANKS])
            reach = 1.96 * lost.std(axis=1).max() / lost.shape[1] ** 0.5
            print(
                f"{scoring}, {players} players:",
                *(f"{each:.3f}" for each in lost.mean(axis=1)),
                f"±{reach:.3f}",
                flush=True,
            )


if __name__ == "__main__":
    main()
