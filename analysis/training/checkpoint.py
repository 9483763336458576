"""A training run's state on disk, from which it goes on as if it had never stopped."""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any, Protocol

import numpy as np

from ...sims.errors import InputError
from ...sims.games import Game
from ...sims.players.player import Player, identity
from ...sims.storage.archive import Arrays, read_archive, write_archive
from ...sims.storage.tallies import digest
from ..checkpoints import PLAYER_FORMAT, check_settings

FORMAT = 1
ENDING = ".checkpoint"  # after the name of the file that is being made
_KIND = "checkpoint"


class Trainer(Protocol):
    epoch: int  # the rounds from one checkpoint to the next

    def work(self, rounds: range, total: int) -> None: ...

    def player(self) -> Player: ...

    def state(self) -> Arrays: ...

    def restore(self, state: Arrays) -> None: ...


class TrainingCheckpoint:
    def __init__(self, path: str, game: Game[Any]) -> None:
        self.path = path
        self._game = game
        self._state: Arrays | None = None
        self._notes: dict[str, Any] = {"done": 0, PLAYER_FORMAT: game.roster.version, "made": []}
        if os.path.lexists(path):
            header, self._state = read_archive(path, _KIND, game.rules.game, FORMAT)
            self._notes = {PLAYER_FORMAT: 1} | {key: header[key] for key in (*self._notes, "settings") if key in header}
            kinds = {"done": int, "settings": dict, PLAYER_FORMAT: int}
            if any(type(self._notes.get(key)) is not kind for key, kind in kinds.items()):
                raise self._damaged()
        self.version: int = self._notes[PLAYER_FORMAT]

    def resume(self, trainer: Trainer, settings: Mapping[str, Any], out: str, *, extends: bool) -> int:
        """Restore the trainer, and return the rounds that it has done. `settings` has all that shapes the run.

        A run that `extends` does each round alike however many are to come, so it may be given more.
        """
        done: int = self._notes["done"]
        stored = self._notes.get("settings", settings)
        self._notes["settings"] = settings
        if self._state is None:
            return 0
        longer = {"rounds": settings["rounds"]} if extends and done <= settings["rounds"] else {}
        check_settings(self._game, self.path, stored | longer, settings)
        is_finite = all(np.isfinite(array).all() for array in self._state.values())
        if _forms(self._state) != _forms(trainer.state()) or not is_finite or not 0 <= done <= settings["rounds"]:
            raise self._damaged()
        try:
            trainer.restore(self._state)
        except (ValueError, LookupError):
            raise self._damaged() from None
        if not isinstance(self._notes.get("made"), list):  # it lists no files, but a finished run has made one
            self._notes["made"] = [_mark(out, trainer.player())] if done == stored["rounds"] else []
        return done

    def save(self, trainer: Trainer, done: int, out: str | None = None) -> None:
        """With `out`, it notes that the trainer's player is about to be written there."""
        self._notes["done"] = done
        if out:
            self._notes["made"].append(_mark(out, trainer.player()))
        write_archive(self.path, _KIND, self._game.rules.game, FORMAT, self._notes, trainer.state())

    def has_made(self, out: str) -> bool:
        """Whether that file holds just what this run wrote to it."""
        try:
            return _mark(out, self._game.roster.player(Path(out))) in self._notes["made"]
        except InputError:
            return False

    def _damaged(self) -> InputError:
        return InputError(f"The checkpoint {self.path} is damaged. Delete it to start again.")


def _forms(state: Arrays) -> dict[str, Any]:
    """Only the first axis of an array may grow as training goes on."""
    return {name: (array.dtype, array.shape[1:]) for name, array in state.items()}


def _mark(out: str, player: Player) -> str:
    return digest([os.path.basename(out), identity(player)])
