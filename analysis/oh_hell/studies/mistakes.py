"""The choices in a hand of Oh Hell, and the kinds of mistake that each allows."""

from collections.abc import Iterator
from functools import partial

import numpy as np

from ....sims.engine.batch import HELD, Batch
from ....sims.engine.compiler.jit import Ints
from ....sims.oh_hell.compiled.hand import TRUMPS
from ....sims.oh_hell.rules import OhHell
from ....sims.running.runner import Runner
from ...studies.mistakes import Choice, Kinds, kinds_of_card, measured
from ...studies.results import Mistakes
from ...studies.turns import Truths, Turn, turns_of


def study(rules: OhHell, hands: int, runner: Runner) -> Mistakes:
    return measured(rules, rules.rounds, choices, hands, runner)


def choices(rules: OhHell, played: Batch) -> Iterator[Choice]:
    bids = played.answers[: rules.players]
    plays = played.answers[rules.players :]
    deals = np.arange(len(played.keys))
    for seat in range(rules.players):
        yield Choice(seat, np.full(len(deals), seat), _kinds_of_bid)
    leader = (played.log[HELD:] & plays[0] != 0).argmax(axis=0)
    for step, turn in enumerate(turns_of(plays, leader, played.outcome[TRUMPS], rules.players), rules.players):
        yield Choice(step, turn.seat, partial(_kinds_of_card, turn, turn.tricks == bids[turn.seat, deals]))


def _kinds_of_bid(made: Ints, better: Ints) -> Kinds:
    return {
        "Bidding zero on a hand with a trick in it": made == 0,
        "Bidding a trick on a hand that should bid zero": better == 0,
        "Bidding too many tricks": made > better,
        "Bidding too few tricks": made < better,
    }


def _kinds_of_card(turn: Turn, has_enough: Truths, made: Ints, better: Ints) -> Kinds:
    takes_more = has_enough & turn.wins(made) & ~turn.wins(better)
    keeps_high = has_enough & ~turn.wins(made) & ~turn.wins(better) & (turn.height(made) < turn.height(better))
    own = {"Going for a trick when your bid is already reached": takes_more}
    if not turn.is_lead:
        own["Holding on to a high card when your bid is already reached"] = keeps_high
    return own | kinds_of_card(turn, made, better)
