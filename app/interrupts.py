"""Ctrl-C. Once a run has an estimate, the first asks it to end there; otherwise the program stops at once."""

import os

STOPPED = 130  # the exit status


class Interrupts:
    def __init__(self) -> None:
        self.reset()

    def reset(self) -> None:
        self.has_estimate = self.is_asked = False

    def handle(self, *_: object) -> None:
        if self.has_estimate and not self.is_asked:
            self.is_asked = True
            os.write(2, b"\nStopping at the end of this block. Ctrl-C again stops at once.\n")
            return
        # An exception inside the compiler's callbacks is swallowed, so leave at once. No file is left half written.
        os.write(2, b"\nStopped.\n")
        os._exit(STOPPED)


CTRL_C = Interrupts()
