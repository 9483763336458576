"""Write down hands as the engine plays them."""

from collections.abc import Iterable, Iterator, Sequence

from ..core.rules import Rules, house_rules, spelled
from ..engine.batch import Batch
from ..engine.compiler.jit import Ints
from ..engine.table import Table
from ..errors import InputError
from ..games import game_of
from ..play.engine import Written, engine_of
from ..players.player import Player
from .lines import FORMAT, MOST_HANDS


class Recorder:
    """Its method `play` notes every hand that it plays, on any number of threads."""

    def __init__(self, rules: Rules, trials: int) -> None:
        self._rules = rules
        self._names = [f"P{person}" for person in range(rules.players)]
        self._hands: dict[int, list[list[str]]] = {}  # the lines of each hand of each trial
        self._check_room(trials)

    def play(
        self, table: Table, keys: Ints, trials: Iterable[int], first: Ints | None, standings: Ints | None
    ) -> Batch:
        self._check_room(len(keys))
        engine = engine_of(self._rules)
        batch = table.play(keys, first=first, standings=standings, last_step=engine.last_step(table.terms), logged=True)
        for deal, trial in enumerate(trials):
            log, moves, outcome = (rows[:, deal].tolist() for rows in (batch.log, batch.answers, batch.outcome))
            hand = engine.record(self._rules, table.terms, log, moves, outcome)
            self._hands.setdefault(trial, []).append([*self._lines(hand, 0 if first is None else first[deal])])
        return batch

    def text(self, people: Sequence[Player], seed: int, counted: int, *, games: bool) -> str:
        """Of the first trials, up to so many hands. A run that is stopped may have played more than it counted."""
        played: list[list[list[str]]] = []
        while counted > 0:
            played.append(self._hands[len(played)])
            counted -= len(played[-1])
        if not games:
            played = [[hand for (hand,) in played]]
        lines = [*self._heading(), f"# Played by {', '.join(player.name for player in people)}, with seed {seed}."]
        for game, hands in enumerate(played, 1):
            if len(played) > 1:
                lines += ["", f"game {game}"]
            lines += [line for number, hand in enumerate(hands, 1) for line in ("", f"hand {number}", *hand)]
        return "\n".join([*lines, ""])

    def _check_room(self, more: int) -> None:
        if sum(map(len, list(self._hands.values()))) + more > MOST_HANDS:
            raise InputError(f"A record holds at most {MOST_HANDS:,} hands. Ask for fewer.")

    def _heading(self) -> Iterator[str]:
        rules = self._rules
        yield from (f"format: {FORMAT}", f"game: {rules.game}", f"rules: {rules.preset}")
        usual = rules.load(rules.preset).to_dict()
        for key, value, *_ in house_rules(rules):
            if key == "scoring" and isinstance(value, dict):
                yield from (f"set: scoring.{part}={spelled(text)}" for part, text in value.items())
            elif value != usual[key] and key != "players":
                yield f"set: {key}={spelled(value)}"
        yield f"players: {', '.join(self._names)}"

    def _lines(self, hand: Written, first: int) -> Iterator[str]:
        names = self._names[first:] + self._names[:first]
        yield f"dealer: {names[game_of(self._rules).dealer(self._rules)]}"
        yield from (f"{name}: {' '.join(held)}" for name, held in zip(names, hand.holdings, strict=True))
        yield from (f"{key}: {text}" for key, text in hand.keys.items())
        for lead in range(0, len(hand.plays), len(names)):
            yield f"trick: {' '.join(hand.plays[lead : lead + len(names)])}"
