"""A sweep of one or two parameters, and the ranking of them all."""

from ...analysis.stats.frames import rows_of
from ...analysis.studies.results import Ranking, Sweep, Varied
from ...sims.errors import plural
from ..layout.charts import Cell, Chapter, Chart, Curves, Dots, Numbers, Scale, cells, heat, name_of
from ..layout.phrases import has_partners

_EDGE = Scale("Edge, in points a hand", reference=0)
_MADE = Scale("Its bids made", True)
_GAIN = Scale("Gain on its own values", reference=0)
_MOST_DRAWN = 15


def _method(study: Varied) -> str:
    who = "side" if has_partners(study.rules) else "player"
    played = (
        "whole games" if study.games else f"hands of {plural(study.cards, 'card')}" if study.cards else "single hands"
    )
    return (
        f"One {study.player} {who} takes every seat in turn at a fixed table, in {played}. "
        "Every value meets the same deals. The edge is its points a hand over the others'; positive is always better."
    )


def sweep(study: Sweep) -> Chapter:
    points = study.points
    names = study.parameters
    subject = (
        f"{study.player} against a fixed table, as {' and '.join(names)} {'varies' if len(names) == 1 else 'vary'}"
    )
    charts: list[Chart]
    if len(names) == 1:
        panels = [(_EDGE, {"": cells(points, "edge")}), (_MADE, {"": cells(points, "made")})]
        charts = [Curves(topic="sweep", subject=subject, across=names[0], places=list(points[names[0]]), panels=panels)]
    else:
        axes = {"down": names[0], "across": names[1], "best": tuple(map(name_of, study.best.values()))}
        axes["marks"] = "The best tried is outlined."
        charts = [
            heat(
                points,
                (names[0], names[1]),
                "edge",
                topic="sweep",
                subject=subject,
                scale=Scale("The edge, in points a hand", reference=0),
                **axes,
            ),
            heat(
                points,
                (names[0], names[1]),
                "made",
                topic="made",
                subject=f"Bids made by {subject}",
                scale=_MADE,
                **axes,
            ),
        ]
    scales = {"edge": _EDGE, "gain": _GAIN, "made": _MADE}
    if (points["edge"] - points["gain"]).abs().max() < 1e-9:
        del scales["gain"]
    rows = [
        [*(name_of(row[name]) for name in names), *(scale.text(Cell(row[key])) for key, scale in scales.items())]
        for row in rows_of(points)
    ]
    figures = Numbers([*names, *(scale.label for scale in scales.values())], rows)
    return Chapter("Sweep", f"{_method(study)} The best value is played again on fresh deals.", charts, [figures])


def ranking(study: Ranking) -> Chapter:
    rows = rows_of(study.parameters)
    drawn = rows[:_MOST_DRAWN]
    chart = Dots(
        topic="parameters",
        subject="The change in points a hand when a parameter moves a quarter of its range"
        + (f": the first {len(drawn)} of {len(rows)}" if len(drawn) < len(rows) else ""),
        heading="Parameter",
        labels=[row["parameter"] for row in drawn],
        panels=[
            (Scale(f"Moved {end}", reference=0), [Cell(row[f"{end}_gain"]) for row in drawn])
            for end in ("lower", "higher")
        ],
    )
    listed = [
        [
            row["parameter"],
            name_of(row["value"]),
            *(
                each
                for end in ("lower", "higher")
                for each in (name_of(row[end]), _GAIN.text(Cell(row[f"{end}_gain"])))
            ),
        ]
        for row in rows
    ]
    return Chapter(
        "Which parameters matter",
        f"{_method(study)} Each parameter is moved alone, a quarter of its range each way or as far as its range "
        "allows, and they are ranked by the larger change. One that concerns other rules, or the standings, may change "
        "nothing here.",
        [chart],
        [
            Numbers(
                ("Parameter", "Value", "Lower", "Gain", "Higher", "Gain"),
                listed,
                "Every parameter, by how much it matters",
            )
        ],
    )
