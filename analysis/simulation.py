"""Play many hands or whole games."""

from ..sims import typed
from ..sims.errors import InputError
from ..sims.games import GAMES
from ..sims.oh_hell.cards import read_trump
from ..sims.oh_hell.rules import single_round
from ..sims.players import TableLike
from ..sims.rules import Rules
from ..sims.runner import Progress, Runner
from .arguments import known_rules
from .results import Simulated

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
) -> Simulated:
    """Play `hands` single hands, a million by default, or else `games` whole games.

    `cards` and `trump` are for single hands of Oh Hell: by default, the schedule's largest hand with the rules' trumps.
    `table` names one player for every seat, or one a seat. `progress` is called with the count done and the total.
    """
    rules, runner = known_rules(rules), Runner.checked(seed, threads, progress)
    people = GAMES[rules.game].roster.table(table, rules.players)
    if games is None:
        count = typed.count(USUAL_HANDS if hands is None else hands, "the number of hands")
    elif hands is not None:
        raise InputError("Give either a number of hands or a number of games, not both.")
    elif cards is not None or trump is not None:
        raise InputError("In whole games the rules set each hand's size and trumps. Leave out --cards and --trump.")
    else:
        count = typed.count(games, "the number of games")
    round_ = None if games is not None else single_round(rules, cards, None if trump is None else read_trump(trump))
    from .oh_hell import simulation  # the engine loads only once the input is known to be good

    if round_ is None:
        return simulation.simulate_games(rules, people, count, runner)
    return simulation.simulate_hands(rules, round_, people, count, runner)
