"""Bid success and scores in many hands, or many whole games, of Oh Hell."""

from functools import partial

import numpy as np

from ...sims.core.rules import Round
from ...sims.engine.tally import Moments
from ...sims.oh_hell.compiled import runs
from ...sims.oh_hell.rules import OhHell, thousandths
from ...sims.oh_hell.scoring import THOUSANDTHS
from ...sims.play.trials import Play
from ...sims.players.player import Player
from ...sims.running.runner import Runner
from .. import pace
from ..stats.estimates import Estimate, Ratios, chance, mean
from ..stats.frames import to_frame
from .results import OhHellGames, OhHellHands


def simulate_hands(
    rules: OhHell, round_: Round, people: tuple[Player, ...], hands: int, runner: Runner, play: Play | None
) -> OhHellHands:
    tally = runner.total(
        partial(runs.tally_hands, rules, round_, people, runner.seed, play),
        hands,
        pace.block(people, runs.HANDS_A_BLOCK),
        gpu_blocks=64,
    )
    hands = int(tally.makers.sum())
    scores = np.ravel(thousandths(rules, round_.cards))
    numbers = range(round_.cards + 1)
    seats = [
        {
            "seat": seat,
            "player": people[seat].name,
            "made": chance(int(results.trace()) / hands, hands),
            "score": mean(results.ravel(), scores, THOUSANDTHS),
            "bid": mean(results.sum(axis=1), numbers),
            "tricks": mean(results.sum(axis=0), numbers),
        }
        for seat, results in enumerate(tally.results)
    ]
    bids = [
        {"seat": seat, "bid": bid, "hands": n, "share": chance(n / hands, hands), "made": chance(taken[bid] / n, n)}
        for seat, results in enumerate(tally.results.tolist())
        for bid, taken in enumerate(results)
        if (n := sum(taken))
    ]
    return OhHellHands(
        rules=rules,
        players=people,
        seed=runner.seed,
        hands=hands,
        cards=round_.cards,
        trumps=round_.trumps,
        made=mean(tally.makers, range(rules.players + 1), rules.players),
        seats=to_frame(seats),
        bids=to_frame(bids),
    )


def _tally_games(rules: OhHell, people: tuple[Player, ...], seed: int, play: Play | None, games: range) -> Moments:
    return Moments.of(runs.game_rows(rules, people, seed, games, play))


def simulate_games(
    rules: OhHell, people: tuple[Player, ...], games: int, runner: Runner, play: Play | None
) -> OhHellGames:
    moments = runner.total(
        partial(_tally_games, rules, people, runner.seed, play),
        games,
        pace.block(people, runs.GAMES_A_BLOCK, games=True),
        gpu_blocks=16,
    )
    games = moments.trials
    ratios = Ratios(moments, hands=games * len(rules.rounds))
    lookups = [np.array(thousandths(rules, round_.cards)) for round_ in rules.rounds]
    hands = len(lookups)
    places = range(rules.players)
    points = sum(int(lookup.min()) for lookup in lookups), sum(int(lookup.max()) for lookup in lookups)

    def average(rows: str, place: int, per: int = 1) -> Estimate:
        kinds = {
            "made": ((0, hands), 1),
            "points": (points, THOUSANDTHS),
            "wins": ((0, runs.WHOLE_WIN), runs.WHOLE_WIN),
        }
        bounds, unit = kinds[rows.split("_")[-1]]
        return (Ratios(moments) if rows.endswith("wins") else ratios).mean(
            runs.GAME_ROWS.index(rows) * rules.players + place, bounds, unit * per
        )

    others = rules.players - 1
    first = runs.GAME_ROWS.index("seat_points") * rules.players
    dealing = [(first + seat, rules.scoring.sign * (1 if seat < others else -others)) for seat in places]
    most = others * (points[1] - points[0])
    return OhHellGames(
        rules=rules,
        players=people,
        seed=runner.seed,
        games=games,
        hands=games * hands,
        dealer_cost=ratios.contrast(dealing, (-most, most), THOUSANDTHS * hands * others),
        seats=to_frame(
            {"seat": seat, "made": average("seat_made", seat, hands), "score": average("seat_points", seat, hands)}
            for seat in places
        ),
        people=to_frame(
            {
                "person": person,
                "player": people[person].name,
                "made": average("made", person, hands),
                "score": average("points", person, hands),
                "total": average("points", person),
                "wins": average("wins", person),
            }
            for person in places
        ),
        starts=to_frame(
            {"seat": seat, "total": average("start_points", seat), "wins": average("start_wins", seat)}
            for seat in places
        ),
    )
