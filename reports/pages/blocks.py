"""What the terminal would show of a result, for a page or a notebook."""

from collections.abc import Iterable
from typing import Any

from rich.text import Text

from ...analysis.results import Result
from ..layout.blocks import Block
from ..text.terminal import blocks_of
from .templating import render


def as_plain_data(blocks: Iterable[Block]) -> list[dict[str, Any]]:
    return [each for each in map(_plain, blocks) if each.get("text") != ""]


def for_notebook(result: Result) -> str:
    return render("notebook.html", blocks=as_plain_data(blocks_of(result)))


def _plain(block: Block) -> dict[str, Any]:
    if isinstance(block, Text):
        return {"text": block.plain, "style": block.style}
    return {
        "headings": [str(column.header) for column in block.columns],
        "words": [column.justify == "left" for column in block.columns],
        "rows": list(zip(*(map(str, column.cells) for column in block.columns), strict=True)),
    }
