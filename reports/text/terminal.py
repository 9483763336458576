"""Print any result for a person to read."""

from collections.abc import Callable, Iterable
from typing import IO, Any

from rich.console import Console
from rich.text import Text

from ...analysis.api.review import Review
from ...analysis.api.sheet import Sheet
from ...analysis.oh_hell.results import OhHellAdvice, OhHellGames, OhHellHands, OhHellSummary
from ...analysis.results import ArenaResult, CardAdvice, PlayerSummary, Result, Training
from ...analysis.rook.results import NestAdvice, RookAdvice, RookGames, RookHands, RookSummary
from ...analysis.studies.results import Study
from ...sims.errors import InputError
from ..layout.blocks import Block
from ..oh_hell import text as oh_hell
from ..rook import text as rook
from . import advice as cards
from . import contests, descriptions, reviews, sheets, studies

_PAGES: dict[type, Callable[[Any], Iterable[Block]]] = {
    PlayerSummary: descriptions.players,
    OhHellSummary: oh_hell.summary,
    OhHellHands: oh_hell.hands,
    OhHellGames: oh_hell.games,
    OhHellAdvice: oh_hell.advice,
    RookSummary: rook.summary,
    RookHands: rook.hands,
    RookGames: rook.games,
    RookAdvice: rook.advice,
    NestAdvice: rook.nest,
    CardAdvice: cards.advice,
    ArenaResult: contests.arena,
    Training: contests.training,
    Study: studies.page,
    Review: reviews.page,
    Sheet: sheets.page,
}
_FILE_WIDTH = 110


def show(result: Result, file: IO[str] | None = None, *, topic: str | None = None) -> None:
    """Print a result of `tricklab.analysis` as the command line does, to standard output or to `file`.

    Of a study, `topic` picks one finding.
    """
    if topic is not None:
        if not isinstance(result, Study):
            raise InputError("Only a study has topics. Leave it out.")
        print_blocks(studies.topic_page(result, topic), file)
        return
    if (page := _PAGES.get(Study if isinstance(result, Study) else type(result))) is None:
        raise InputError(f"Only a result of tricklab.analysis can be shown, not a {type(result).__name__}.")
    print_blocks(page(result), file)


def print_blocks(blocks: Iterable[Block], file: IO[str] | None = None) -> None:
    console = Console(file=file)
    if not console.is_terminal and not console.is_jupyter:
        console.width = _FILE_WIDTH
    for block in blocks:
        console.print(block, soft_wrap=isinstance(block, Text) and not console.is_terminal)
