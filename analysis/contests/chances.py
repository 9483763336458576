"""Each side's chance of winning a game that is under way: it is played on from its score, many times over."""

from typing import Any

import numpy as np

from ...sims.core.rules import Trial
from ...sims.core.scorecard import Scorecard
from ...sims.engine.compiler.jit import Ints
from ...sims.play.engine import engine_of
from ...sims.play.trials import GameBlock
from ...sims.players.player import Player
from ...sims.running.runner import Runner
from ..stats.estimates import Estimate, chance

_HANDS = 40_000
_GAMES = 200, 2000  # the fewest and the most
_BLOCKS = 2


def games_for_chances(card: Scorecard[Any]) -> int:
    length = engine_of(card.rules).stakes(card.rules, Trial(is_game=True)).length
    return int(np.clip(_HANDS // length, *_GAMES))


def win_chances(card: Scorecard[Any], player: Player, games: int, runner: Runner) -> list[Estimate]:
    """By side, with this player in every seat. A tie is shared."""
    rules = card.rules

    def wins(some: range) -> Ints:
        block = GameBlock(rules, [player] * rules.players, runner.seed, some)
        block.start_from(card)
        for _ in block:
            pass
        return np.asarray(block.wins.sum(axis=1))

    by_seat = np.sum(list(runner.each(wins, range(games), -(-games // _BLOCKS))), axis=0)
    shares = by_seat / (games * engine_of(rules).whole_win)
    return [chance(float(shares[card.sides_by_seat.index(side)]), games) for side in range(len(shares))]
