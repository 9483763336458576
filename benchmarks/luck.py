"""Whether a review's luck averages zero, when the people play as its model does and when they do not.

`python benchmarks/luck.py` takes about ten minutes. The figures are for the first person, a hand.
"""

import tempfile
from pathlib import Path

from tricklab import analysis, sims
from tricklab.analysis.stats.estimates import sampled
from tricklab.analysis.stats.frames import rows_of
from tricklab.analysis.stats.wording import points

SEED = 20261
RUNS = [(sims.OhHell(largest_hand=4), 60), (sims.Rook("tournament"), 25)]  # with the games to play


def main():
    with tempfile.TemporaryDirectory() as folder:
        print(f"{'Game':<10}{'People':<30}{'Hands':>6}{'Luck':>16}{'Error':>16}{'Result less par':>18}")
        for rules, games in RUNS:
            for table in ("strong", "novice,heuristic,novice,heuristic"):
                analysis.simulate(
                    rules, games=games, table=table, seed=SEED, record=(path := Path(folder, "games.txt"))
                )
                review = analysis.review(path, deals=50, seed=SEED)
                hands = review.hands[review.hands["name"] == "P0"]
                cells = [
                    rows_of(review.people)[0]["luck_a_hand"],
                    *map(sampled, map(list, (hands["error"], hands["result"] - hands["par"]))),
                ]
                print(
                    f"{rules.game:<10}{table[:29]:<30}{len(hands):>6}",
                    *(f"{points(each):>16}" for each in cells),
                    flush=True,
                )


if __name__ == "__main__":
    main()
