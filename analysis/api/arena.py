"""The arena: players meet on the same deals, in every rotation of the seats."""

from concurrent.futures import Executor
from dataclasses import replace

from ...sims.core.rules import Rules
from ...sims.errors import InputError
from ...sims.games import GAMES
from ...sims.inputs import typed
from ...sims.oh_hell.rules import OhHell, Round
from ...sims.players.player import Player, PlayerLike
from ...sims.rook.rules import Rook
from ...sims.running.runner import Progress, Runner
from .. import pace
from ..checkpoints import CheckpointLike, for_run
from ..contests.duplicate import Contest, Duel
from ..results import ArenaResult
from .arguments import hands_or_games, known_rules, played

USUAL_HANDS = 100_000
MOST_PLAYERS = 16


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
    rules = known_rules(rules)
    if not 2 <= len(players) <= MOST_PLAYERS:
        raise InputError(f"Name from 2 to {MOST_PLAYERS} players, one after another, not {len(players)}.")
    entrants = _told_apart([GAMES[rules.game].roster.player(player) for player in players])
    runner = Runner.checked(seed, threads, progress, executor, device)
    field, stop_early = typed.switch(field, "field"), typed.switch(stop_early, "stop_early")
    count, round_ = hands_or_games(rules, hands, games, cards, trump, pace.usual_hands(entrants, USUAL_HANDS))
    runner = for_run(
        runner, checkpoint, "arena", rules, entrants, **played(round_, games), field=field, stop_early=stop_early
    )
    from ..contests.matches import play_matches

    duel = Duel(contest_of(rules, round_, games=games is not None), field=field)
    done, found = play_matches(duel, entrants, count, runner, field=field, stop_early=stop_early)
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


def contest_of(rules: OhHell | Rook, round_: Round | None, *, games: bool) -> Contest:
    """Only the engine of the game in hand is loaded."""
    if isinstance(rules, Rook):
        from ..rook import contest as rook

        return rook.contest(rules, games=games)
    from ..oh_hell import contest as oh_hell

    return oh_hell.contest(rules, round_)
