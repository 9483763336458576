"""The habits that the guide to Oh Hell weighs, each as parameters of `heuristic`."""

from ....sims.oh_hell.cards import NO_TRUMPS
from ....sims.oh_hell.rules import OhHell
from ....sims.running.runner import Runner
from ...studies.habits import Way, habit, measured
from ...studies.results import Habits

_SMALL_TRUMPS = habit(
    "Count small trumps as part of a trick each", "counting only the high ones", small_trumps=0, long_trumps=0
)
_HABITS = (
    habit("Count your tricks, card by card", "guessing to within a trick in ten cards", misjudgement=1),
    (
        Way(
            "When torn between two bids, take the lower",
            "leaning low by half a trick in ten cards",
            {"optimism": -0.64},
        ),
        Way(
            "When torn between two bids, take the higher",
            "leaning high by half a trick in ten cards",
            {"optimism": 0.36},
        ),
    ),
    (
        Way("If zero is in reach, bid it", "going for zero when it is close", {"zero_appeal": 0.25}),
        Way("Do not strain to bid zero", "shying from zero when it is close", {"zero_appeal": -0.4}),
    ),
    habit("Bid less after high bids, and more after low ones", "ignoring the others' bids", heed_bids=0),
    habit("Count kings and queens of the side suits", "counting little but the aces", side_honours=0.1),
    habit("Remember which cards have gone", "remembering none", memory=0),
    habit(
        "If your hand will win too many tricks, let an early one go",
        "taking every trick until the bid is reached",
        duck_margin=3,
        ruff_margin=3,
    ),
    habit(
        "With tricks to spare, get rid of your high cards",
        "keeping them until the bid is reached",
        unload_margin=3,
        win_high_margin=3,
        shed_middles=0,
    ),
    habit("Lead from your short suits", "leading without regard to length", lead_short=0, lead_singleton=0),
    habit("Watch what the others still need", "playing for your own bid alone", table_pressure=0, spoil_margin=0),
)


def study(rules: OhHell, hands: int, runner: Runner) -> Habits:
    has_trumps = any(each.trumps != NO_TRUMPS for each in rules.rounds)
    return measured(rules, [*_HABITS, _SMALL_TRUMPS] if has_trumps else _HABITS, hands, runner)
