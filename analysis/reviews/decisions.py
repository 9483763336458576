"""The decisions of a record, each with the players and the standings that it is judged under."""

from dataclasses import replace
from functools import lru_cache
from typing import Any

import numpy as np

from ...sims.core.position import Position
from ...sims.core.record import Decision
from ...sims.core.rules import Rules
from ...sims.engine.draws import stream
from ...sims.engine.inference.weighting import Floats
from ...sims.games import game_of
from ...sims.players.player import Player
from ...sims.records.reading import Entry, GameRecord
from ...sims.running.runner import MOST_SEED, Runner
from ..advice.effort import Effort
from ..advice.query import Query
from ..advice.seating import Seating
from .judging import Judgement, Setting, judge
from .standings import Standings

USUAL_DEALS = 500  # the most that value a decision
_HANDS_FOR_PAR = 16  # for each deal of a decision
_USUAL_HANDS_FOR_PAR = 2000
_HANDS_AT_ONCE = 16  # whose chances of winning are kept


class Judge:
    """Sets each decision of a record up as advice would."""

    def __init__(
        self,
        record: GameRecord,
        standings: list[Standings],
        query: type[Query],
        seating: Seating,
        deals: int | None,
        seed: int,
    ) -> None:
        self.record = record
        self._game = game_of(record.rules)
        self._query = query
        self._seating = seating
        self.deals = deals or USUAL_DEALS
        self.hands_for_par = _HANDS_FOR_PAR * deals if deals else _USUAL_HANDS_FOR_PAR
        self._effort = Effort(deals, None)
        self._seed = seed
        self._standings = standings
        self._win_chances = lru_cache(maxsize=_HANDS_AT_ONCE)(self._fit_win_chances)

    def setting(self, number: int) -> Setting:
        """Errors are counted from the chooser's own player, so par is that player's."""
        entry = self.record.entries[number]
        people = tuple(self._people(entry, seat)[seat] for seat in range(len(entry.seating)))
        standings = self._standings[number]
        scores = standings.get("scores", [0])
        totals = tuple(round(scores[seat % len(scores)] * self._game.unit) for seat in range(len(people)))
        return Setting(entry.hand.round, people, totals, standings.get("hands_left") or 0)

    def judged(self, number: int, place: int) -> Judgement | None:
        """Nothing where there was no choice."""
        rules = self.record.rules
        entry = self.record.entries[number]
        decision = entry.hand.decisions[place]
        position = self._position(number, decision)
        is_renege = entry.hand.renege and place == len(entry.hand.decisions) - 1
        if isinstance(legal := position.legal(), list) and len(legal) == 1 and not is_renege:
            return None
        runner = Runner(stream(self._seed, "review", number, place) & MOST_SEED, 1)
        query = self._query(position, self._people(entry, decision.seat), self._effort, runner, deals=self.deals)
        if self._standings[number] and not is_renege:
            side = decision.seat % self._game.sides(rules) if self._game.has_partners(rules) else 0
            query.win_chances = self._win_chances(number, side)
        return judge(
            query, entry.hand.round, decision, self.deals, recorded_payoffs(rules, entry) if is_renege else None
        )

    def _position(self, number: int, decision: Decision) -> Position:
        return self._game.read_position(self.record.rules, **decision.seen, **self._standings[number])

    def _people(self, entry: Entry, chooser: int) -> tuple[Player, ...]:
        if self._seating.follows_chooser:
            return self._seating.around(chooser)
        return tuple(self._seating.players[person] for person in entry.seating)

    def _fit_win_chances(self, number: int, side: int) -> Any:
        """Those of a side, or of every seat where each plays alone. In later hands the chooser is like the rest."""
        entry = self.record.entries[number]
        position = replace(self._position(number, entry.hand.decisions[0]), seat=side)
        people = self._people(entry, 0)
        later = (people[-1], *people[1:]) if self._seating.follows_chooser else people
        return self._query.fit_win_chances(position, later, self._seed, entry.number - 1)


def recorded_payoffs(rules: Rules, entry: Entry) -> Floats:
    return game_of(rules).sign(rules) * np.array(recorded_results(rules, entry), np.float64)


def recorded_results(rules: Rules, entry: Entry) -> list[float]:
    """Each seat's payoff, in the score's own direction."""
    game = game_of(rules)
    by_side = game.payoffs(rules, np.array(entry.hand.scores[: game.sides(rules)])).tolist()
    return [by_side[seat % len(by_side)] for seat in range(rules.players)]
