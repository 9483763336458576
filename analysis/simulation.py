"""Play many hands or whole games."""

from typing import Any

from ..sims import typed
from ..sims.errors import InputError
from ..sims.games import GAMES
from ..sims.oh_hell.cards import read_trump
from ..sims.oh_hell.rules import single_round
from ..sims.players import TableLike
from ..sims.rook.rules import Rook
from ..sims.rules import Rules
from ..sims.runner import Progress, Runner
from .arguments import known_rules, not_for

USUAL_HANDS = 1_000_000


def simulate(
    rules: Rules,
    *,
    hands: int | str | None = None,
    games: int | str | None = None,
    cards: int | str | None = None,
    trump: str | None = None,
    table: TableLike = "heuristic",
    seed: int | str = 0,
    threads: int | str | None = None,
    progress: Progress | None = None,
) -> Any:
    """Play `hands` single hands, a million by default, or else `games` whole games.

    `cards` and `trump` are for single hands of Oh Hell: by default, the schedule's largest hand with the rules' trumps.
    `table` names one player for every seat, or one a seat. `progress` is called with the count done and the total.
    The result is an OhHellHands, OhHellGames, RookHands or RookGames.
    """
    rules, runner = known_rules(rules), Runner.checked(seed, threads, progress)
    people = GAMES[rules.game].roster.table(table, rules.players)
    if games is None:
        count = typed.count(USUAL_HANDS if hands is None else hands, "the number of hands")
    elif hands is None:
        count = typed.count(games, "the number of games")
    else:
        raise InputError("Give either a number of hands or a number of games, not both.")

    # Each game's engine is loaded only once the input is known to be good.
    if isinstance(rules, Rook):
        not_for("Rook", cards=cards, trump=trump)
        from .rook import simulation as rook

        return (rook.simulate_hands if games is None else rook.simulate_games)(rules, people, count, runner)
    if games is not None and (cards, trump) != (None, None):
        raise InputError("In whole games the rules set each hand's size and trumps. Leave out --cards and --trump.")
    round_ = single_round(rules, cards, None if trump is None else read_trump(trump)) if games is None else None
    from .oh_hell import simulation as oh_hell

    if round_ is None:
        return oh_hell.simulate_games(rules, people, count, runner)
    return oh_hell.simulate_hands(rules, round_, people, count, runner)
