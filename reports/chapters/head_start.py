"""A head start, and the wins that each one tried gives."""

from ...analysis.studies.results import HeadStart
from ..layout.charts import Chapter, Curves, Scale, cells


def chapter(study: HeadStart) -> Chapter:
    chart = Curves(
        topic="head-start",
        subject=f"Games won by {study.players[0]}, by its head start",
        marks="The dashes show a fair share.",
        across="Head start, in points",
        places=[float(each) for each in study.tried["head_start"]],
        panels=[(Scale("Games won", True, study.par), {"": cells(study.tried, "wins")})],
    )
    return Chapter(
        "A head start",
        "A few games narrow the head start down by halving. A line through the wins at three near there, on shared "
        "deals, gives the one at which the chance is even, and the nearest round number is played on fresh deals. "
        "All players know the scores, and the first dealer is drawn by lot.",
        [chart],
    )
