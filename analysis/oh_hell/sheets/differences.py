"""Say where an Oh Hell sheet's own scores are not the rules', and which scheme they fit."""

from functools import cache

from ....sims.errors import listing, plural
from ....sims.oh_hell.rules import OhHell
from ....sims.oh_hell.scoring import SCHEMES, THOUSANDTHS, Scoring
from ...sheets.remarks import Remarks, places
from .checks import Hand
from .entries import Entry
from .schemes import Known, points_for, results_behind

_FEW = 3  # differences, each of which is flagged however short the sheet
_MOST_NAMED = 3  # schemes or presets


def say_differences(
    found: list[tuple[Hand, Entry, Known]], fitting: list[Scoring], rules: OhHell, remarks: Remarks
) -> None:
    fits = cache(lambda known, score: bool(results_behind(rules.scoring, known, score)))
    scored = [(entry, known) for _, entry, known in found if entry.score is not None]
    odd = [(entry, known) for entry, known in scored if not fits(known, entry.score)]
    others = [scheme for scheme in fitting if scheme != rules.scoring]
    if len(odd) <= max(_FEW, len(scored) // 10):
        for entry, known in odd:
            least, most = (end / THOUSANDTHS for end in points_for(rules.scoring, known))
            due = f"gives {least:.10g}" if least == most else "has no such score"
            problem = f"{entry.name} scores {entry.score:.10g}, where {rules.scoring} scoring {due}"
            remarks.flag(entry.row, problem, counted=True)
    else:
        remarks.notes.append(
            f"{len(odd):,} of the sheet's {plural(len(scored), 'score')} are not those of {rules.scoring} scoring, in "
            f"{places(entry.row for entry, _ in odd)}."
        )
    if odd and (unscored := [each.row for _, each, _ in found if each.score is None and each.is_made is not None]):
        remarks.notes.append(
            f"Some results in {places(unscored)} have no score, and get that of {rules.scoring} scoring."
        )
    if others:
        presets = [name for name, keys in rules.presets.items() if keys.get("scoring", SCHEMES["exact"]) in others]
        named = f", as in the preset {listing(presets[:_MOST_NAMED])}" if presets else ""
        remarks.notes.append(f"The sheet's scores fit {listing(others[:_MOST_NAMED])} scoring{named}.")
