"""Bids, sets and scores in many hands, or many whole games, of Rook."""

from functools import partial
from typing import Any

from ...sims.play.trials import Play
from ...sims.players.player import Player
from ...sims.rook.compiled import runs
from ...sims.rook.play import calls_of
from ...sims.rook.rules import MOST_HANDS, SEATS, Rook, score_range
from ...sims.running.runner import Runner
from .. import pace
from ..stats.estimates import Estimate, Ratios, chance, scaled
from ..stats.frames import to_frame
from .results import RookGames, RookHands


def simulate_hands(rules: Rook, people: tuple[Player, ...], hands: int, runner: Runner, play: Play | None) -> RookHands:
    tally = runner.total(
        partial(runs.tally_hands, rules, people, runner.seed, play),
        hands,
        pace.block(people, runs.HANDS_A_BLOCK),
        gpu_blocks=16,
    )
    return RookHands(players=people, seed=runner.seed, **_of_hands(rules, tally))


def simulate_games(rules: Rook, people: tuple[Player, ...], games: int, runner: Runner, play: Play | None) -> RookGames:
    tally = runner.total(
        partial(runs.tally_games, rules, people, runner.seed, play),
        games,
        pace.block(people, runs.GAMES_A_BLOCK, games=True),
        gpu_blocks=16,
    )
    each_game = Ratios(tally.moments)
    games = tally.moments.trials
    whole = runs.whole_win(rules)

    def wins(row: int) -> Estimate:
        return each_game.chance(row) if whole == 1 else each_game.mean(row, (0, whole), whole)

    return RookGames(
        players=people,
        seed=runner.seed,
        **_of_hands(rules, tally),
        games=games,
        unfinished=games - tally.moments.sums[runs.FINISHED],
        most_hands=MOST_HANDS,
        length=Ratios(tally.moments, runs.FINISHED).mean(runs.LENGTH, None),
        people=to_frame(
            {
                "person": person,
                "player": people[person].name,
                **_of_place(rules, tally, runs.BY_PERSON, person),
                "total": each_game.mean(runs.BY_PERSON + runs.POINTS + person % 2, None),
                "wins": wins(runs.WINS + person % 2),
            }
            for person in range(SEATS)
        ),
    )


def _of_hands(rules: Rook, tally: runs.Tally) -> dict[str, Any]:
    played = tally.moments.sums[runs.PLAYED]
    each_played = Ratios(tally.moments, runs.PLAYED, hands=played)
    return {
        "rules": rules,
        "hands": tally.moments.sums[runs.DEALT],
        "played": played,
        "thrown_in": scaled(Ratios(tally.moments, runs.DEALT).chance(runs.PLAYED), -1, 1),
        "winning_bid": each_played.mean(runs.BIDS, (rules.bids[0], rules.bids[-1])),
        "set": each_played.chance(runs.SET),
        "took": each_played.mean(runs.TOOK, (0, rules.points_in_play)),
        "seats": to_frame({"seat": seat, **_of_place(rules, tally, 0, seat)} for seat in range(SEATS)),
        "bids": to_frame(
            {"bid": bid, "hands": n, "share": chance(n / played, played), "set": chance(lost / n, n)}
            for bid, (made, lost) in zip(calls_of(rules), tally.contracts.tolist(), strict=True)
            if (n := made + lost)
        ),
    }


def _of_place(rules: Rook, tally: runs.Tally, shift: int, place: int) -> dict[str, Estimate]:
    each_dealt = Ratios(tally.moments, runs.DEALT, hands=tally.moments.sums[runs.DEALT])
    return {
        "bidder": each_dealt.chance(shift + runs.BOUGHT + place),
        "made": Ratios(tally.moments, shift + runs.BOUGHT + place).chance(shift + runs.MADE + place),
        "score": each_dealt.mean(shift + runs.POINTS + place % 2, score_range(rules)),
    }
