"""Is advice among a fitted table better calibrated than among `club`? `python benchmarks/fitting.py oh-hell`.

Each evening is a sheet of hands among the real players, to which a table is fitted. At fresh positions among those
players, a bid is then advised among `club` and among the fitted table, as `calibration.py` does it. Each stated chance
is set beside the true one, which is the same bid's among the real players on other deals. Intervals count evenings.
The squared errors include the noise of the deals, which cancels in the gain.
"""

import argparse
import tempfile
from pathlib import Path

import pandas as pd
from positions import bidders

from tricklab import analysis
from tricklab.analysis.stats.estimates import sampled
from tricklab.analysis.stats.wording import points
from tricklab.sims.games import game_named

TRUE_DEALS = 3  # times those of the advice


def oh_hell_sheet(rules, real, hands, seed):
    sizes = [rules.rounds[number % len(rules.rounds)].cards for number in range(hands)]
    played = {
        cards: analysis.simulate_rows(rules, hands=hands, cards=cards, table=real, seed=seed + cards, threads=1)
        for cards in set(sizes)
    }
    rows = pd.concat(played[cards][played[cards]["deal"] == number] for number, cards in enumerate(sizes))
    game, hand = divmod(rows["deal"], len(rules.rounds))
    sheet = rows.assign(game=game + 1, hand=hand + 1, player="P" + rows["seat"].astype(str))
    return sheet[["game", "hand", "cards", "seat", "player", "bid", "tricks"]]


def rook_sheet(rules, real, hands, seed):
    """As most groups keep it: without the deals that were thrown in."""
    deals = hands
    while len(won := _contracts(rules, real, deals, seed)) < hands:
        deals *= 4
    return won[:hands]


def _contracts(rules, real, deals, seed):
    rows = analysis.simulate_rows(rules, hands=deals, table=real, seed=seed, threads=1)
    won = rows[rows["bidder"]].set_index("deal")
    scores = rows[rows["seat"] < 2].pivot(index="deal", columns="seat", values="score").loc[won.index]
    calls = {"bidder": (won["seat"] % 2).map({0: "Us", 1: "Them"}), "bid": won["winning_bid"]}
    return pd.DataFrame(calls | {"Us": scores[0], "Them": scores[1]})


def fitted(rules, real, hands, seed):
    write = rook_sheet if rules.game == "rook" else oh_hell_sheet
    with tempfile.TemporaryDirectory() as folder:
        write(rules, real, hands, seed).to_csv(path := Path(folder, "evening.csv"), index=False)
        return analysis.read_sheet(rules, path, fit=True, model="random", seed=seed, threads=1).fit


def stated_less_true(bidder, opponents, truth, deals, seed):
    advice = bidder.advice(opponents=opponents, deals=deals, seed=seed)
    chances = advice.table.set_index("bid")["make"]
    bid = int(chances.index[0]) if advice.best == "pass" else advice.best
    return 100 * (chances[bid] - truth[bid])


def evening(rules, options, seed):
    fit = fitted(rules, options.real, options.hands, seed)
    errors = []
    for number, bidder in bidders(rules, options.real, seed, options.bids):
        truth = bidder.advice(opponents=options.real, deals=TRUE_DEALS * options.deals, seed=number + 1)
        chances = truth.table.set_index("bid")["make"]
        errors.append(
            [stated_less_true(bidder, each, chances, options.deals, number) for each in ("club", fit.population)]
        )
    club, ours = (pd.Series(each) for each in zip(*errors, strict=True))
    boldness = fit.traits.iloc[0]
    return {
        "Boldness less club's": boldness["fitted"] - boldness["club"],
        "Told by the sheet, %": 100 * boldness["told"],
        "Stated less true, club": club.mean(),
        "Stated less true, fitted": ours.mean(),
        "Squared error, club": (club**2).mean(),
        "Squared error, fitted": (ours**2).mean(),
        "Gain in squared error": (club**2 - ours**2).mean(),
    }


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", choices=("oh-hell", "rook"))
    parser.add_argument("--rules")
    parser.add_argument("--real", default="bold", help="who really sits at the table")
    for name, default in {"hands": 200, "evenings": 10, "bids": 25, "deals": 200, "seed": 2026}.items():
        parser.add_argument(f"--{name}", type=int, default=default)
    options = parser.parse_args()
    rules = game_named(options.game).rules.load(options.rules)
    found = pd.DataFrame(evening(rules, options, options.seed + 100 * each) for each in range(options.evenings))
    print(
        f"{options.game}, {rules}, among {options.real}: {options.evenings} evenings of {options.hands} hands, "
        f"{options.bids} bids after each, seed {options.seed}. Chances are in points of a hundred."
    )
    for name, values in found.items():
        print(f"  {name}: {points(sampled(values.tolist()))}", flush=True)


if __name__ == "__main__":
    main()
