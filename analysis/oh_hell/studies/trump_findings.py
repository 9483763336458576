"""What the study of Oh Hell's trumps finds."""

from typing import Any

import numpy as np
import pandas as pd

from ....sims.oh_hell.cards import RANK_NAMES, RANKS
from ....sims.oh_hell.rules import OhHell, ranks_in
from ...stats.estimates import scaled
from ...stats.folds import Folds, Sample, counted, estimate, fitted, mean, over, share
from ...stats.wording import percent, points
from ...studies.findings import SHARE, Finding, judged, listed
from .schedule import span

ROLES = TRUMP, SIDE, PLAIN = "trump", "side", "no trumps"
KING, ACE = RANKS.index("K"), RANKS.index("A")


def of_both(sums: Sample) -> dict[str, Any]:
    cases, made, made_plain, zeros, zeros_plain = sums
    return {
        **counted(cases),
        "made_with": share(made, cases),
        "made_without": share(made_plain, cases),
        "difference": mean(made - made_plain, cases, (-1, 1)),
        "zero_bids_with": share(zeros, cases),
        "zero_bids_without": share(zeros_plain, cases),
    }


def _on_cards(rules: OhHell, folds: Folds, cards: int) -> Finding | None:
    (held, won), (side_held, side_won) = folds["cards", cards, TRUMP], folds["cards", cards, SIDE]
    low = max(RANKS.index("5"), RANKS.index(ranks_in(rules)[0]))
    name = RANK_NAMES[low]
    return judged(
        "cards",
        estimate(over(won[low], held[low]) - over(side_won[KING], side_held[KING])),
        SHARE,
        f"With {span([cards])}, the {name} of trumps wins a trick {percent(share(won[low], held[low]))} of the time, "
        f"a side king {percent(share(side_won[KING], side_held[KING]))} and a side ace "
        f"{percent(share(side_won[ACE], side_held[ACE]))}.",
        up=f"The {name} of trumps wins more often than a side king",
        down=f"A side king wins more often than the {name} of trumps",
        level=f"Neither the {name} of trumps nor a side king clearly wins more often",
    )


def _on_length(folds: Folds, cards: int) -> Finding | None:
    each, top = (estimate(weight) for weight in fitted(folds["worth", cards])[1:3])
    return judged(
        "trump-length",
        each,
        "tricks",
        f"With {span([cards])}, and the rest of the hand equal, it adds {points(each)} tricks, counting those that it "
        f"helps other cards to win. The ace or king adds {points(top)} more.",
        up="Each extra trump, even below the ten, adds about {} of a trick",
        down="Each trump below the ten costs about {} of a trick",
        level="Trumps below the ten add no clear number of tricks",
    )


def _on_voids(rules: OhHell, folds: Folds, cards: int) -> Finding | None:
    ace, _, void, single = (points(estimate(weight), sign="+") for weight in fitted(folds["worth", cards])[4:])
    score = estimate(fitted(folds["points", cards])[-2])
    return judged(
        "worth",
        scaled(score, rules.scoring.sign),
        "points",
        f"With {span([cards])}, and the rest of the hand equal, it changes the score by {points(score, sign='+')} and "
        f"the tricks by {void}. A singleton changes the tricks by {single}, and a side ace by {ace}.",
        up="A void beside a trump is worth about {} points",
        down="A void beside a trump costs about {} points",
        level="A void makes no clear difference to the score",
    )


def _on_turn_up(folds: Folds) -> Finding | None:
    high, low = (
        [folds["turn-up", row][part].sum(axis=0) for row in (3, 2)] for part in (slice(KING, None), slice(KING - 1))
    )
    return judged(
        "turn-up",
        estimate(over(*high) - over(*low)),
        SHARE,
        f"The queen of trumps wins {percent(share(*high))} of the time when the ace or king is turned up, and "
        f"{percent(share(*low))} when a lower card is.",
        up="A high turn-up promotes the trumps below it",
        down="A high turn-up weakens the trumps below it",
        level="The turn-up's rank makes no clear difference",
    )


def _on_no_trumps(folds: Folds, sizes: list[int]) -> Finding | None:
    whole = of_both(np.sum([folds["both", cards] for cards in sizes], axis=0))
    return judged(
        "no-trumps",
        whole["difference"],
        SHARE,
        f"On the same deals, {percent(whole['made_with'])} of bids are made with trumps and "
        f"{percent(whole['made_without'])} without. Zero is {percent(whole['zero_bids_with'])} of the bids with "
        f"trumps, and {percent(whole['zero_bids_without'])} without.",
        up="Bids succeed more often with trumps than without",
        down="Bids succeed more often without trumps than with",
        level="Trumps make no clear difference to bids made",
    )


def findings(rules: OhHell, folds: Folds, sizes: list[int], *, turns_up: bool) -> pd.DataFrame:
    has_small_cards = "9" in ranks_in(rules)
    return listed(
        _on_cards(rules, folds, sizes[-1]),
        _on_length(folds, sizes[-1]) if has_small_cards else None,
        _on_voids(rules, folds, sizes[-1]),
        _on_turn_up(folds) if turns_up and has_small_cards else None,
        _on_no_trumps(folds, sizes),
    )
