"""One study, ready to be laid out in the terminal or on a page."""

from collections.abc import Sequence
from typing import NamedTuple

from ..layout.charts import Chart, Numbers


class Chapter(NamedTuple):
    title: str
    method: str
    charts: Sequence[Chart] = ()
    tables: Sequence[Numbers] = ()  # where there are any, the terminal shows them in place of the charts' numbers
