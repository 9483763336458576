"""The matches behind the strength figures: `python benchmarks/strength.py [oh-hell|rook]`."""

import argparse

from tricklab import analysis, sims
from tricklab.sims.players.player import never_bidding

ROOK_PRESETS = "tournament", "kentucky", "one-high", "thirteens"
TABLES = (2, 13), (3, 8), (4, 10), (4, 3), (5, 5), (5, 9), (6, 7), (7, 3), (8, 6)  # players and cards


def match(rules, first, second, **options):
    result = analysis.arena(rules, first, second, **options)
    size = f"{result.games:,} games" if result.games else f"{result.hands:,} deals of {options['cards']} cards"
    wins = "; wins {:.1%} ({:.1%} to {:.1%})".format(*result.wins) if result.wins else ""
    names = " against ".join(map(str, result.players))
    print(f"{rules}, {names}, {size}:", "{:+.2f} ({:+.2f} to {:+.2f}) a hand".format(*result.edge) + wins, flush=True)


def oh_hell(seed):
    for players, cards in TABLES:
        match(sims.OhHell(players=players), "strong", "strong-1", hands="20k", cards=cards, seed=seed)
    for pair in (("strong", "heuristic"), ("strong", "club"), ("heuristic", "strong-1"), ("heuristic", "heuristic-1")):
        match(sims.OhHell(), *pair, hands="50k", cards=10, seed=seed)
        match(sims.OhHell(), *pair, games="2k", seed=seed)
    match(sims.OhHell(), "strong", "strong-1", games="5k", seed=seed)
    for preset in ("no-trump", "romanian-whist", "pocha", "devils-bridge"):
        match(sims.OhHell(preset), "strong", "heuristic", games="1k", seed=seed)
    for scoring in ("penalty", "ten-times"):
        match(sims.OhHell(scoring=scoring), "strong", "strong:heed_scoring=0", hands="20k", cards=10, seed=seed)
    club = analysis.simulate(
        sims.OhHell(players=5, scoring="progressive"), hands="50k", cards=9, table="club", seed=seed
    )
    print("club makes {:.1%} ({:.1%} to {:.1%}) of its bids".format(*club.made))


def rook(seed):
    for preset in ROOK_PRESETS:
        for pair in (("strong", "strong-1"), ("heuristic", "strong-1"), ("heuristic", "heuristic-1")):
            match(sims.Rook(preset), *pair, games="5k", seed=seed)
        match(sims.Rook(preset), "strong", "club", games="1k", seed=seed)
        passer = never_bidding(sims.player("rook", "strong"))
        match(sims.Rook(preset, all_pass="dealer-takes"), "strong", passer, games="1k", seed=seed)
    for preset in (*ROOK_PRESETS, "red-one", "county-fair", "invitational", "western-new-york"):
        match(sims.Rook(preset), "strong", "heuristic", games="1k", seed=seed)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", nargs="?", choices=["oh-hell", "rook"])
    parser.add_argument("--seed", type=int, default=2026)
    options = parser.parse_args()
    for game, matches in (("oh-hell", oh_hell), ("rook", rook)):
        if options.game in (None, game):
            matches(options.seed)


if __name__ == "__main__":
    main()
