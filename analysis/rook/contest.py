"""Rook as a contest between partnerships: single hands, or whole games."""

from collections.abc import Sequence
from functools import partial

from ...sims.players.player import Player
from ...sims.rook.compiled import runs
from ...sims.rook.rules import MOST_HANDS, SEATS, Rook, score_range
from ..contests.duplicate import Contest, Played

_WHOLE_WIN = 2  # a game that is left unfinished is shared


def contest(rules: Rook, *, games: bool) -> Contest:
    least, most = score_range(rules)
    return Contest(
        partial(_play, rules, games),
        seats=SEATS,
        partners=True,
        unit=1,
        span=most - least,
        stake=rules.points_in_play,
        whole_win=_WHOLE_WIN * games,
        length=min(1 + 3 * rules.target // rules.points_in_play, MOST_HANDS) if games else 1,
    )


def _play(rules: Rook, games: bool, people: Sequence[Player], seed: int, trials: range) -> Played:
    rows = (runs.game_rows if games else runs.hand_rows)(rules, people, seed, trials)[0]
    own = rows[runs.BY_PERSON * games :]
    points = own[runs.POINTS : runs.POINTS + 2]
    bought, made = (own[row : row + 2] + own[row + 2 : row + SEATS] for row in (runs.BOUGHT, runs.MADE))
    wins = _WHOLE_WIN * rows[runs.WINS : runs.WINS + 2] + 1 - rows[runs.FINISHED] if games else 0 * points
    return Played(points, wins, rows[runs.DEALT], bought, made)
