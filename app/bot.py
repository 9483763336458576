"""Answer positions, one JSON line each, until the input ends."""

import codecs
import json
from collections.abc import Iterator
from typing import IO, Any

from ..analysis.api.moves import choose_move
from ..sims.errors import InputError
from ..sims.games import GAMES
from ..sims.players.player import Player
from ..sims.running.runner import Runner
from ..sims.storage.text import read_json
from .messages import in_keys

MOST_BYTES = 64 * 1024


def serve(player: str, seed: str, positions: IO[bytes], answers: IO[str]) -> None:
    checked = Runner.checked(seed).seed
    players = _players(player)
    for line in _lines(positions):
        try:
            if len(line) > MOST_BYTES:
                raise InputError(f"The line is too long: the limit is {MOST_BYTES // 1024} KiB.")
            if not line.removeprefix(codecs.BOM_UTF8).strip():
                continue
            position = read_json(line, "The line")
            answer = choose_move(position, _player_for(position, players, player), seed=checked).to_dict()
        except InputError as error:
            answer = {"error": in_keys(str(error))}
        print(json.dumps(answer), file=answers, flush=True)


def _players(source: str) -> dict[str, Player]:
    """The player in each game that has it, read once. One that no game has is refused before any line is read."""
    players = {}
    faults = []
    for name, game in GAMES.items():
        try:
            players[name] = game.roster.player(source)
        except InputError as error:
            faults.append(str(error))
    if not players:
        raise InputError(" ".join(dict.fromkeys(faults)))
    return players


def _player_for(position: Any, players: dict[str, Player], source: str) -> Player | str:
    game = position.get("game") if isinstance(position, dict) else None
    return players.get(game, source) if isinstance(game, str) else source


def _lines(stream: IO[bytes]) -> Iterator[bytes]:
    """Of a line past the limit, only the start is kept."""
    while line := stream.readline(MOST_BYTES + 1):
        rest = line
        while rest and not rest.endswith(b"\n"):
            rest = stream.readline(MOST_BYTES)
        yield line if len(line) > MOST_BYTES else line.strip(b" \t\r\n\x1a")
