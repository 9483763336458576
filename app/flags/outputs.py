"""Where a result goes: the terminal, and any plot or report. Each place is checked before the work starts."""

import os
import sys
from dataclasses import dataclass
from typing import TYPE_CHECKING

from . import options

if TYPE_CHECKING:
    from ...analysis.results import Result
    from ...analysis.studies.results import Study


@dataclass
class Shown:
    plot: options.Plot = None
    as_json: options.Json = False

    def check(self, made_first: str | None = None) -> None:
        if self.plot is not None:
            from ...reports.figures.plots import checked_plot

            checked_plot(self.plot, made_first)

    def deliver(self, result: "Result") -> None:
        """The result is printed even if a file then fails, so that the work is not lost. One cut short writes none."""
        from ..console import report

        report(result, self.as_json)
        self._draw(result)

    def _draw(self, result: "Result", topic: str | None = None) -> None:
        if self.plot is not None:
            from ...reports import plot

            plot(result, self.plot, topic=topic)
            self._tell(f"The plot is at {os.path.abspath(self.plot)}")

    def _tell(self, text: str) -> None:
        print(text, file=sys.stderr if self.as_json else sys.stdout)


@dataclass
class Published(Shown):
    topic: options.Topic = None
    out: options.Out = None
    force: options.Force = False

    def expect(self, game: str, kind: str) -> None:
        from ...analysis.games import ANALYSES
        from ...analysis.studies.results import KINDS, VariantComparison
        from ...reports.pages.folder import check_folder, subject_of
        from ...sims.errors import InputError
        from ...sims.inputs import typed

        self.check(self.out)
        if self.topic is not None:
            study = KINDS.get(f"{game}-{kind}") or KINDS[kind]
            unmeasured = ANALYSES[game].unmeasured if study is VariantComparison else ()
            topics = [topic for topic in study.topics if topic not in unmeasured]
            if typed.one_of(self.topic, topics, "topic") in study.undrawn and self.plot is not None:
                raise InputError(f"The topic {self.topic} has no figure. Leave out --plot, or choose another.")
        if self.out is not None:
            check_folder(self.out, subject_of(game, kind), force=self.force)

    def publish(self, study: "Study", threads: str | None) -> None:
        """The results may turn out to have nothing on a topic. That is said after all the rest is delivered."""
        from ...reports import write_report
        from ...reports.chapters.contents import topic_named
        from ...reports.text.terminal import blocks_of
        from ...sims.errors import InputError
        from ..console import progress, report

        topic = self.topic
        refusal = None
        try:
            if topic is not None:
                topic_named(study, topic)
        except InputError as error:
            topic = None
            refusal = error
        report(study, self.as_json, blocks_of(study, topic))
        if self.out is not None:
            with progress("figures", can_end=False) as update:
                page = write_report(study, self.out, force=self.force, threads=threads, progress=update)
            self._tell(f"\nThe report is at {os.path.abspath(page)}")
        if refusal:
            raise refusal
        self._draw(study, topic)
