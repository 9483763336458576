"""The arena: players meet on the same deals, in every rotation of the seats."""

from concurrent.futures import Executor
from dataclasses import replace

from ...sims.core.rules import Rules
from ...sims.errors import InputError
from ...sims.games import game_of
from ...sims.inputs import typed
from ...sims.players.player import Player, PlayerLike
from ...sims.running.runner import Progress, Runner
from .. import pace
from ..checkpoints import CheckpointLike, for_run
from ..results import ArenaResult
from .arguments import hands_or_games

USUAL_HANDS = 100_000
MOST_ENTRANTS = 16


def arena(
    rules: Rules,
    *players: PlayerLike,
    hands: int | str | None = None,
    games: int | str | None = None,
    cards: int | str | None = None,
    trump: str | None = None,
    field: bool = False,
    stop_early: bool = False,
    seed: int | str = 0,
    threads: int | str | None = None,
    progress: Progress | None = None,
    device: str = "cpu",
    executor: Executor | None = None,
    checkpoint: CheckpointLike = None,
) -> ArenaResult:
    """Match two players, or each of several against every other, over `hands` single deals or `games` whole games.

    Each has half the seats, or with `field` the first has one seat and the second all the rest. With `stop_early`, play
    ends as soon as every match has a leader, and the intervals allow for that. See `simulate` for `cards` and `trump`.
    """
    roster = game_of(rules).roster
    if not 2 <= len(players) <= MOST_ENTRANTS:
        raise InputError(f"Name from 2 to {MOST_ENTRANTS} players, one after another, not {len(players)}.")
    entrants = _told_apart([roster.player(player) for player in players])
    runner = Runner.checked(seed, threads, progress, executor, device)
    field = typed.switch(field, "field")
    stop_early = typed.switch(stop_early, "stop_early")
    trials = hands_or_games(rules, hands, games, cards, trump, pace.usual_hands(entrants, USUAL_HANDS))
    settings = trials.stored | {"field": field, "stop_early": stop_early}
    runner, entrants = for_run(runner, checkpoint, "arena", rules, entrants, **settings)
    from ..contests.duplicate import Contest, Duel
    from ..contests.matches import play_matches

    round_ = trials.each.round
    duel = Duel(Contest(rules, trials.each), field=field)
    done, found = play_matches(duel, entrants, trials.size, runner, field=field, stop_early=stop_early)
    return ArenaResult(
        rules=rules,
        players=entrants,
        seed=runner.seed,
        hands=done if games is None else None,
        games=None if games is None else done,
        cards=round_.cards if round_ else None,
        trumps=round_.trumps if round_ else None,
        field=field,
        sequential=stop_early,
        **found,
    )


def _told_apart(players: list[Player]) -> tuple[Player, ...]:
    """Different players of one name are numbered by their places."""
    return tuple(
        replace(player, name=f"{player} #{place}")
        if any(other.name == player.name and other != player for other in players)
        else player
        for place, player in enumerate(players, 1)
    )
