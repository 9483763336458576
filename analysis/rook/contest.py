"""Rook as a contest between partnerships: single hands, or whole games."""

from collections.abc import Sequence

import numpy as np

from ...sims.players import Player
from ...sims.rook import runs
from ...sims.rook.rules import MOST_HANDS, SEATS, Rook, score_range
from ..duplicate import Contest, Played

_WHOLE_WIN = 2  # a game that is left unfinished is shared


def contest(rules: Rook, *, games: bool) -> Contest:
    def play(people: Sequence[Player], seed: int, trials: range) -> Played:
        if not games:
            scores = runs.scores_by_side(rules, people, seed, trials)
            return Played(scores, np.zeros_like(scores), np.ones(len(trials), np.int64))
        rows, points = runs.game_rows(rules, people, seed, trials)[0], runs.BY_PERSON + runs.POINTS
        wins = _WHOLE_WIN * rows[runs.WINS : runs.WINS + 2] + 1 - rows[runs.FINISHED]
        return Played(rows[points : points + 2], wins, rows[runs.DEALT])

    least, most = score_range(rules)
    return Contest(
        play,
        seats=SEATS,
        partners=True,
        unit=1,
        span=most - least,
        stake=rules.points_in_play,
        whole_win=_WHOLE_WIN * games,
        length=min(1 + 3 * rules.target // rules.points_in_play, MOST_HANDS) if games else 1,
    )
