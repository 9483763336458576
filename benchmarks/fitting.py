"""Is advice among a fitted table better calibrated than among `club`? `python benchmarks/fitting.py oh-hell`.

Each evening is a sheet of hands among the real players, to which a table is fitted. At fresh positions among those
players, a call is then advised among `club` and among the fitted table. What each advice states of its call, the chance
of making it and the points that it is worth, is set beside the same call's among the real players, on other deals.
Where a pass is advised, the chance is the lowest bid's. Intervals count evenings. The squared errors include the noise
of the deals, which cancels in the gain.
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

TRUE_DEALS = 2  # times those of the advice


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


def stated(advice, call):
    bids = advice.table.set_index("bid")
    if call == "pass":
        return {"chance": 100 * bids["make"].iloc[0], "points": advice.passing.value}
    return {"chance": 100 * bids["make"][call], "points": bids["played_out" if "played_out" in bids else "score"][call]}


def stated_less_true(advice, truth):
    return pd.Series(stated(advice, advice.best)) - pd.Series(stated(truth, advice.best))


def evening(rules, options, seed):
    fit = fitted(rules, options.real, options.hands, seed)
    errors = {"club": [], "fitted": []}
    for number, bidder in bidders(rules, options.real, seed, options.bids):
        truth = bidder.advice(opponents=options.real, deals=TRUE_DEALS * options.deals, seed=number + 1)
        for name, table in {"club": "club", "fitted": fit.population}.items():
            advice = bidder.advice(opponents=table, deals=options.deals, seed=number)
            errors[name].append(stated_less_true(advice, truth))
    club, ours = ((pd.DataFrame(each) ** 2).mean() for each in errors.values())
    boldness = fit.traits.iloc[0]
    found = {"Boldness less club's": boldness["fitted"] - boldness["club"], "Told, %": 100 * boldness["told"]}
    for figure in club.index:
        found[f"Squared error of the {figure}, club"] = club[figure]
        found[f"Squared error of the {figure}, fitted"] = ours[figure]
        found[f"Gain in the {figure}"] = club[figure] - ours[figure]
    return found


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", choices=("oh-hell", "rook"))
    parser.add_argument("--rules")
    parser.add_argument("--real", default="bold", help="who really sits at the table")
    for name, default in {"hands": 200, "evenings": 8, "bids": 20, "deals": 500, "seed": 2026}.items():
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
