"""Print any result for a person to read."""

from collections.abc import Callable, Iterable
from typing import IO, Any

from rich.console import Console
from rich.text import Text

from ...analysis.results import ArenaResult, CardAdvice, PlayerSummary, Result, RulesSummary, Simulation, Training
from ...analysis.reviews.results import Review
from ...analysis.sheets.sheet import Sheet
from ...analysis.studies.results import Study
from ...sims.errors import InputError
from ..games import report_of
from ..layout.blocks import Block
from . import advice, contests, descriptions, reviews, sheets, studies

_PAGES: dict[type, Callable[[Any], Iterable[Block]]] = {
    PlayerSummary: descriptions.players,
    RulesSummary: descriptions.rule_keys,
    Simulation: contests.simulation,
    CardAdvice: advice.advice,
    ArenaResult: contests.arena,
    Training: contests.training,
    Review: reviews.page,
    Sheet: sheets.page,
}
_FILE_WIDTH = 110


def show(result: Result, file: IO[str] | None = None, *, topic: str | None = None) -> None:
    """Print a result of `tricklab.analysis` as the command line does, to standard output or to `file`.

    Of a study, `topic` picks one finding.
    """
    print_blocks(blocks_of(result, topic), file)


def blocks_of(result: Result, topic: str | None = None) -> Iterable[Block]:
    if isinstance(result, Study):
        return studies.page(result) if topic is None else studies.topic_page(result, topic)
    if topic is not None:
        raise InputError("Only a study has topics. Leave it out.")
    own = report_of(result.rules).pages if isinstance(result, Result) and hasattr(result, "rules") else {}
    if (page := own.get(type(result)) or _PAGES.get(type(result))) is None:
        raise InputError(f"Only a result of tricklab.analysis can be shown, not a {type(result).__name__}.")
    return page(result)


def print_blocks(blocks: Iterable[Block], file: IO[str] | None = None) -> None:
    console = Console(file=file)
    if not console.is_terminal and not console.is_jupyter:
        console.width = _FILE_WIDTH
    for block in blocks:
        console.print(block, soft_wrap=isinstance(block, Text) and not console.is_terminal)
