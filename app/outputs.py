"""Where a study's result goes: the terminal, and any plot or report. Each place is checked before the work starts."""

import os
import sys
from collections.abc import Callable
from typing import Any, Self

from ..analysis.results import Result
from ..analysis.studies.results import Study
from ..reports import plot, write_report
from ..reports.folder import check_folder, subject_of
from ..reports.plots import checked_plot
from ..sims.errors import InputError
from .console import progress, report, working


class Outputs:
    def __init__(
        self,
        as_json: bool,
        plot: str | None = None,
        out: str | None = None,
        force: bool = False,
        figure: str | None = None,
    ) -> None:
        self._as_json, self._plot, self._out, self._force, self._figure = as_json, plot, out, force, figure
        if plot is not None:
            checked_plot(plot, made_first=out)
        elif figure is not None:
            raise InputError("--figure chooses what --plot draws. Add --plot FILE.png.")

    def expecting(self, game: str, kind: str) -> Self:
        if self._out is not None:
            check_folder(self._out, subject_of(game, kind), force=self._force)
        return self

    def run(
        self,
        function: Callable[..., Result],
        /,
        *arguments: Any,
        cluster: str | None,
        device: str,
        threads: str | None,
        **flags: Any,
    ) -> None:
        with working(None, cluster, threads, device) as means:
            result = function(*arguments, **flags, **means)
        self.deliver(result, threads)

    def deliver(self, result: Result, threads: str | None = None) -> None:
        """The result is printed even if a file then fails, so that the work is not lost. One cut short writes none."""
        report(result, self._as_json)
        sys.stdout.flush()
        where = sys.stderr if self._as_json else sys.stdout
        if self._out is not None:
            assert isinstance(result, Study)
            with progress("figures", can_end=False) as update:
                page = write_report(result, self._out, force=self._force, threads=threads, progress=update)
            print(f"\nThe report is at {os.path.abspath(page)}", file=where)
        if self._plot is not None:
            plot(result, self._plot, figure=self._figure)
            print(f"The plot is at {os.path.abspath(self._plot)}", file=where)
