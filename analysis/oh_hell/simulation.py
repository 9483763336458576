"""Bid success and scores in many hands, or many whole games, of Oh Hell."""

from functools import partial

import numpy as np

from ...sims.core.rules import Round
from ...sims.engine.tally import Moments
from ...sims.oh_hell.compiled import runs
from ...sims.oh_hell.compiled.terms import score_bounds
from ...sims.oh_hell.rules import OhHell, is_open_ended, thousandths
from ...sims.oh_hell.scoring import THOUSANDTHS
from ...sims.oh_hell.seats import dealer_of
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
    doubled = np.broadcast_to(tally.doubled, tally.results.shape)

    def mean_score(seat: int) -> Estimate:
        if rules.doubled_suit == "none":
            return mean(tally.results[seat].ravel(), scores, THOUSANDTHS)
        counts = np.append(tally.results[seat] - doubled[seat], doubled[seat])
        return mean(counts, np.append(scores, 2 * scores), THOUSANDTHS)

    seats = [
        {
            "seat": seat,
            "player": people[seat].name,
            "made": chance(int(results.trace()) / hands, hands),
            "score": mean_score(seat),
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
    places = range(rules.players)
    length = len(rules.rounds)
    bounds = [score_bounds(rules, round_.cards) for round_ in rules.rounds]
    least, most = np.sum(bounds, axis=0).tolist()
    if is_open_ended(rules):
        hands = moments.sums[runs.LENGTH]
        each_hand = Ratios(moments, runs.LENGTH, hands=hands)
        least = int(np.min(bounds))
        most = int(np.max(bounds))
        length = 1
    else:
        hands = games * length
        each_hand = Ratios(moments, hands=hands)

    def row(name: str, place: int) -> int:
        return runs.GAME_ROWS.index(name) * rules.players + place

    def made(name: str, place: int) -> Estimate:
        return each_hand.mean(row(name, place), (0, length), length)

    def score(name: str, place: int) -> Estimate:
        return each_hand.mean(row(name, place), (least, most), THOUSANDTHS * length)

    def total(name: str, place: int) -> Estimate:
        return Ratios(moments, hands=hands).mean(
            row(name, place), None if is_open_ended(rules) else (least, most), THOUSANDTHS
        )

    def wins(name: str, place: int) -> Estimate:
        return Ratios(moments).mean(row(name, place), (0, runs.WHOLE_WIN), runs.WHOLE_WIN)

    others = rules.players - 1
    dealer = dealer_of(rules)
    dealing = [(row("seat_points", seat), rules.scoring.sign * (-others if seat == dealer else 1)) for seat in places]
    reach = others * (most - least)
    return OhHellGames(
        rules=rules,
        players=people,
        seed=runner.seed,
        games=games,
        unfinished=games - moments.sums[runs.FINISHED] if is_open_ended(rules) else 0,
        hands=hands,
        dealer_cost=each_hand.contrast(dealing, (-reach, reach), THOUSANDTHS * length * others),
        seats=to_frame(
            {"seat": seat, "made": made("seat_made", seat), "score": score("seat_points", seat)} for seat in places
        ),
        people=to_frame(
            {
                "person": person,
                "player": people[person].name,
                "made": made("made", person),
                "score": score("points", person),
                "total": total("points", person),
                "wins": wins("wins", person),
            }
            for person in places
        ),
        starts=to_frame(
            {"seat": seat, "total": total("start_points", seat), "wins": wins("start_wins", seat)} for seat in places
        ),
    )
