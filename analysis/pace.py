"""Players written in Python are thousands of times slower than compiled ones, so their work is cut to suit."""

from collections.abc import Iterable
from dataclasses import replace

from ..sims.errors import InputError
from ..sims.players.player import IN_PYTHON, OWN, Player, own_of
from ..sims.running import devices
from ..sims.running.runner import Runner

# By kind of player:
_USUAL_HANDS = {"expert": 100, "python": 5000}
_HANDS_A_BLOCK = {"expert": 2, "python": 256}
_HANDS_A_GAME = 16  # roughly


def usual_hands(people: Iterable[Player], compiled: int) -> int:
    return min(_USUAL_HANDS.get(player.kind, compiled) for player in people)


def usual_games(people: Iterable[Player], compiled: int) -> int:
    return max(usual_hands(people, compiled * _HANDS_A_GAME) // _HANDS_A_GAME, 1)


def block(people: Iterable[Player], compiled: int, *, games: bool = False) -> int:
    most = min(_HANDS_A_BLOCK.get(player.kind, compiled * _HANDS_A_GAME) for player in people)
    return min(max(most // _HANDS_A_GAME, 1) if games else most, compiled)


def safe_for(people: Iterable[Player], runner: Runner) -> Runner:
    """A user's player is only ever called from the caller's own thread.

    A device that is not there is refused, and so is code that will not compile.
    """
    people = list(people)
    if runner.device == devices.CUDA:
        if in_python := [player for player in people if player.kind in (*IN_PYTHON, OWN)]:
            raise InputError(f'{in_python[0]} is written in Python, so it cannot play on a GPU. Use `device="cpu"`.')
        if not runner.executor:
            devices.opened(runner.device)
    for own in filter(None, map(own_of, people)):
        from ..sims.own.compiling import program_of

        program_of(own.code)
    if not (python_players := [player for player in people if player.kind == "python"]):
        return runner
    if runner.executor:
        raise InputError(
            f"{python_players[0]} is a Python object, so it cannot be sent to an executor. Leave that out."
        )
    return replace(runner, threads=1)
