"""A training run's state on disk, from which it goes on as if it had never stopped."""

import json
import os
from collections.abc import Mapping
from typing import Any, Protocol

import numpy as np

from ...sims.errors import InputError, listing
from ...sims.players.player import Player
from ...sims.storage.archive import Arrays, read_archive, write_archive

FORMAT = 1
ENDING = ".checkpoint"  # after the name of the file that is being made
_KIND = "checkpoint"


class Trainer(Protocol):
    epoch: int  # the rounds from one checkpoint to the next

    def work(self, rounds: range, total: int) -> None: ...

    def player(self) -> Player: ...

    def state(self) -> Arrays: ...

    def restore(self, state: Arrays) -> None: ...


class Checkpoint:
    def __init__(self, path: str, game: str, settings: Mapping[str, Any], *, extends: bool = False) -> None:
        """`settings` has all that shapes the run. A checkpoint of a run with others is refused.

        A run that `extends` does each round alike however many are to come, so it may be given more.
        """
        self._extends = extends
        self.path, self._game, self._settings = path, game, json.loads(json.dumps(settings))

    def save(self, trainer: Trainer, done: int) -> None:
        write_archive(self.path, _KIND, self._game, FORMAT, {"done": done, "settings": self._settings}, trainer.state())

    def resume(self, trainer: Trainer) -> int:
        """Restore the trainer, if there is a checkpoint, and return the rounds that it has done."""
        if not os.path.lexists(self.path):
            return 0
        header, state = read_archive(self.path, _KIND, self._game, FORMAT)
        damaged = InputError(f"The checkpoint {self.path} is damaged. Delete it to start again.")
        done, settings = header.get("done"), header.get("settings")
        if not isinstance(settings, dict) or type(done) is not int:
            raise damaged
        if self._extends and done <= self._settings["rounds"]:
            settings["rounds"] = self._settings["rounds"]
        if others := [name for name, value in self._settings.items() if settings.get(name) != value]:
            raise InputError(
                f"The checkpoint {self.path} is from a run with another setting of {listing(others, 'and')}. Repeat "
                "that run's command to go on with it, or else delete the checkpoint or choose another file."
            )
        # Only the first axis of an array may grow as training goes on.
        forms = [
            {name: (array.dtype, array.shape[1:]) for name, array in each.items()} for each in (state, trainer.state())
        ]
        is_finite = all(np.isfinite(array).all() for array in state.values())
        if forms[0] != forms[1] or not is_finite or not 0 <= done <= self._settings["rounds"]:
            raise damaged
        try:
            trainer.restore(state)
        except (ValueError, LookupError):
            raise damaged from None
        return done

    def remove(self) -> None:
        os.remove(self.path)
