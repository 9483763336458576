"""The checkpoint of a run of simulations: for each sum in the run, how many trials it has, and their tally.

A run asks for its sums in a fixed order, and each takes whole blocks in the order of the deals. So a run that goes on
from here adds the same numbers in the same order as one that never stopped.

The file has a line of JSON with its format and a checksum of the rest, a line of settings, and two lines for each sum.
"""

import hashlib
import json
import logging
import os
import time
import zlib
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from ..errors import InputError, quote
from . import tallies
from .files import FilePath, read_bytes, remove_drafts, write_atomically
from .text import decoded

FORMAT = 1
MOST_BYTES = 256 << 20
SECONDS_APART = 1.0
_SECONDS_AFTER_FAILING = 10.0
_KIND = "run checkpoint"
_MOST_TIME_SAVING = 0.05  # as a share of the run


class Place(NamedTuple):
    done: int
    block: int
    given: str  # a digest of any earlier results that the sum rests on


class Checkpoint:
    def __init__(self, path: FilePath, settings: Mapping[str, Any]) -> None:
        """A new file gets these settings. One that exists keeps its own, for the caller to check."""
        if not isinstance(path, str | os.PathLike) or not os.fspath(path).strip():
            raise InputError(f"Name a file for the checkpoint, not {quote(path)}.")
        self.path = path
        self.settings = dict(settings)
        self.resumes = True  # or else every sum is begun again
        self._sums: list[tuple[Place, str]] = []
        self._current = -1
        self._due = 0.0
        self._unsaved: tuple[Place, Any] | None = None
        if os.path.lexists(path):
            self._read()
        else:
            self._write()  # so that a place that cannot be written is refused before any work
        remove_drafts(path)

    def begin(self, trials: int, block: int, given: object) -> tuple[int, Any]:
        """Turn to the run's next sum. Returns the trials that it has already, and their tally."""
        self._current += 1
        self._place = Place(0, block, tallies.digest(given))
        if self._current == len(self._sums):
            self._sums.append((self._place, "null"))
        place, text = self._sums[self._current]
        if place.done > trials:
            raise InputError(
                f"The checkpoint {self.path} is from a longer run than this. Ask for at least as much as that run "
                "did, or choose another file."
            )
        if place._replace(done=0) != self._place or not self.resumes:
            return 0, None
        try:
            return place.done, tallies.from_text(text)
        except (ValueError, TypeError, LookupError, RecursionError, zlib.error):
            raise self._damaged() from None

    def skip(self) -> None:
        """Leave the run's next sum as it is."""
        self._current += 1
        if self._current == len(self._sums):
            self._sums.append((Place(0, 0, ""), "null"))
        if done := self._sums[self._current][0].done:
            logging.getLogger("tricklab").warning(
                "The checkpoint %s has %s deals of a run with a fixed number of them. They are kept, but only such a "
                "run goes on with them.",
                self.path,
                f"{done:,}",
            )

    def note(self, done: int, tally: Any) -> None:
        """The tally must not change afterwards, since it may be written later."""
        self._unsaved = self._place._replace(done=done), tally
        if time.monotonic() >= self._due:
            self.save()

    def save(self) -> None:
        if self._unsaved:
            start = time.monotonic()
            place, tally = self._unsaved
            self._unsaved = None
            self._sums[self._current] = place, tallies.as_text(tally)
            pause = SECONDS_APART if is_saved(self._write) else _SECONDS_AFTER_FAILING
            self._due = time.monotonic() + max(pause, (time.monotonic() - start) / _MOST_TIME_SAVING)

    def _write(self) -> None:
        lines = [
            json.dumps(self.settings),
            *(each for place, text in self._sums for each in (json.dumps(place), text)),
        ]
        header = json.dumps({"format": FORMAT, "kind": _KIND, "checksum": _checksum(lines)})
        write_atomically(self.path, "\n".join([header, *lines, ""]))

    def _read(self) -> None:
        data = read_bytes(self.path, MOST_BYTES)
        try:
            first, *lines = map(str.strip, decoded(data, self.path).strip().splitlines())
            header = json.loads(first)
            is_newer = header["kind"] == _KIND and header["format"] > FORMAT
            if not is_newer:
                if header["kind"] != _KIND or header["checksum"] != _checksum(lines):
                    raise ValueError
                self.settings = dict(json.loads(lines[0]))
                self._sums = [
                    (Place(*json.loads(place)), text) for place, text in zip(lines[1::2], lines[2::2], strict=True)
                ]
        except (ValueError, TypeError, LookupError, RecursionError):
            raise self._damaged() from None
        if is_newer:
            raise InputError(
                f"The checkpoint {self.path} has a newer format than this release reads. Upgrade tricklab."
            )

    def _damaged(self) -> InputError:
        return InputError(
            f"{self.path} is damaged, or is not the checkpoint of a run. Delete it, or choose another file."
        )


def is_saved(save: Callable[[], None]) -> bool:
    """A checkpoint that cannot be saved for now does not end its run."""
    try:
        save()
    except InputError as error:
        logging.getLogger("tricklab").warning("%s The run goes on, and its checkpoint will be tried again.", error)
        return False
    return True


def _checksum(lines: list[str]) -> str:
    return hashlib.sha256("\n".join(lines).encode()).hexdigest()
