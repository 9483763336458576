"""Write down hands as the engine plays them."""

from collections.abc import Iterable, Iterator, Sequence

from ..core.record import Written
from ..core.rules import Rules, house_rules, spelled
from ..engine.batch import Batch
from ..engine.compiler.jit import Ints
from ..engine.table import Table
from ..errors import InputError
from ..games import game_of
from ..play.engine import engine_of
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
            opener = 0 if first is None else first[deal]
            names = self._names[opener:] + self._names[:opener]
            self._hands.setdefault(trial, []).append(hand_lines(self._rules, names, hand))
        return batch

    def text(self, people: Sequence[Player], seed: int, counted: int, *, games: bool) -> str:
        """Of the first trials, up to so many hands. A run that is stopped may have played more than it counted."""
        played: list[list[list[str]]] = []
        while counted > 0:
            played.append(self._hands[len(played)])
            counted -= len(played[-1])
        if not games:
            played = [[hand for (hand,) in played]]
        remark = f"Played by {', '.join(player.name for player in people)}, with seed {seed}."
        return record_text(self._rules, self._names, remark, played)

    def _check_room(self, more: int) -> None:
        if sum(map(len, list(self._hands.values()))) + more > MOST_HANDS:
            raise InputError(f"A record holds at most {MOST_HANDS:,} hands. Ask for fewer.")


def record_text(rules: Rules, names: Sequence[str], remark: str, games: Sequence[Sequence[list[str]]]) -> str:
    """From the lines of each hand of each game."""
    lines = [*_heading(rules, names), f"# {remark}"]
    for game, hands in enumerate(games, 1):
        if len(games) > 1:
            lines += ["", f"game {game}"]
        lines += [line for number, hand in enumerate(hands, 1) for line in ("", f"hand {number}", *hand)]
    return "\n".join([*lines, ""])


def hand_lines(rules: Rules, names: Sequence[str], hand: Written) -> list[str]:
    """The names are by seat."""
    lines = [f"dealer: {names[game_of(rules).dealer(rules)]}"]
    lines += [f"{name}: {' '.join(held)}" for name, held in zip(names, hand.holdings, strict=True)]
    lines += [f"{key}: {text}" for key, text in hand.keys.items()]
    leads = range(0, len(hand.plays), len(names))
    return lines + [f"trick: {' '.join(hand.plays[lead : lead + len(names)])}" for lead in leads]


def _heading(rules: Rules, names: Sequence[str]) -> Iterator[str]:
    yield from (f"format: {FORMAT}", f"game: {rules.game}", f"rules: {rules.preset}")
    usual = rules.load(rules.preset).to_dict()
    for key, value, *_ in house_rules(rules):
        if key == "scoring" and isinstance(value, dict):
            yield from (f"set: scoring.{part}={spelled(text)}" for part, text in value.items())
        elif value != usual[key] and key != "players":
            yield f"set: {key}={spelled(value)}"
    yield f"players: {', '.join(names)}"
