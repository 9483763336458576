"""What the study of Rook's trumps finds."""

from typing import Any

import pandas as pd

from ....sims.errors import listing
from ....sims.rook.rules import Rook
from ...stats.folds import Folds, Sample, counted, estimate, mean, share
from ...stats.wording import percent, points
from ...studies.findings import SHARE, Finding, judged, listed
from .hands import Deck, Fared, margin_range

TOP = 3


def of_colours(rules: Rook, folds: Folds, part: Any) -> dict[str, Any]:
    long, strong = (Fared(rules, folds[name][part].sum(axis=0)) for name in ("longest", "strongest"))
    return {
        **counted(long.cases),
        "set_longest": long.columns()["set"],
        "set_strongest": strong.columns()["set"],
        "gain": mean(long.margin - strong.margin, long.cases, margin_range(rules, 2)),
        "named_longest": share(folds["named longest"][part].sum(axis=0), long.cases),
    }


def _on_length(worth: dict[str, Sample]) -> Finding | None:
    each = estimate(next(iter(worth.values())))
    return judged(
        "trump-length",
        each,
        "points",
        f"On average, it changes the points that bidders take by {points(each, 1, sign='+')}.",
        up="With the rest of the hand equal, a small trump adds about {} points",
        down="A small trump costs the bidders about {} points",
        level="Small trumps add no clear number of points",
    )


def _on_top_trumps(deck: Deck, worth: dict[str, Sample]) -> Finding | None:
    extra = {name: estimate(worth[f"More for its {name}"]) for name in deck.names[:TOP]}
    said = listing((f"the {name} adds {points(each, 1)}" for name, each in extra.items()), "and")
    return judged(
        "worth",
        extra[deck.names[0]],
        "points",
        f"Beside a small trump, and with the rest of the hand equal, {said} points.",
        up=f"The {deck.names[0]} of trumps is worth about {{}} points more than a small one",
        down=f"The {deck.names[0]} of trumps is worth about {{}} points less than a small one",
        level=f"The {deck.names[0]} of trumps is not clearly worth more than a small trump",
    )


def _on_rook(rules: Rook, folds: Folds, worth: dict[str, Sample]) -> Finding | None:
    own, partners, theirs = (Fared(rules, sums) for sums in folds["rook"])
    return judged(
        "rook",
        estimate(theirs.each(theirs.sets) - own.each(own.sets)),
        SHARE,
        f"Contracts are set {percent(own.columns()['set'])} of the time when the bidder has it, "
        f"{percent(partners.columns()['set'])} when partner has, and {percent(theirs.columns()['set'])} when a "
        f"defender has. In the bidder's hand it adds {points(estimate(worth['The Rook']), 1)} points.",
        up="Contracts fail more often when a defender holds the Rook",
        down="Contracts fail less often when a defender holds the Rook",
        level="Who holds the Rook makes no clear difference",
    )


def _on_nest(row: dict[str, Any]) -> Finding | None:
    return judged(
        "nest",
        row["gain"],
        "points",
        f"Using it adds {points(row['gain'], 1)} points on average. Had they put it back as it came, the same bidders "
        f"would have been set {percent(row['set_untouched'])} of the time instead of {percent(row['set'])}.",
        up="The nest adds about {} points for the bidders",
        down="These bidders would do better to leave the nest alone",
        level="The nest adds no clear number of points",
    )


def _on_colours(rules: Rook, folds: Folds) -> Finding | None:
    whole = of_colours(rules, folds, slice(None))
    return judged(
        "colours",
        whole["gain"],
        "points",
        f"Where the two differ, naming the longest changes the margin by {points(whole['gain'], 1, sign='+')} points. "
        f"It is set {percent(whole['set_longest'])} of the time, and the strongest {percent(whole['set_strongest'])}.",
        up="The longest colour makes better trumps than the strongest",
        down="The strongest colour makes better trumps than the longest",
        level="Neither the longest colour nor the strongest is clearly better",
    )


def findings(rules: Rook, folds: Folds, worth: dict[str, Sample], nests: list[dict[str, Any]]) -> pd.DataFrame:
    deck = Deck(rules)
    return listed(
        _on_length(worth),
        _on_top_trumps(deck, worth),
        _on_rook(rules, folds, worth) if deck.rook else None,
        _on_nest(nests[0]) if nests else None,
        _on_colours(rules, folds),
    )
