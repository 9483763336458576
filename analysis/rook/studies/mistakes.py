"""The choices in a hand of Rook, and the kinds of mistake that each allows."""

from collections.abc import Iterator
from functools import partial

import numpy as np

from ....sims.engine.batch import Batch
from ....sims.engine.bits import GUARDS
from ....sims.engine.compiler.jit import Ints
from ....sims.rook.compiled.auctions import Auctions
from ....sims.rook.compiled.hand import BIDDER, PASSES, WINNING_BID
from ....sims.rook.compiled.terms import DEALER, terms_of
from ....sims.rook.rules import SEATS, Rook
from ....sims.running.runner import Runner
from ...studies.mistakes import Choice, Kinds, kinds_of_card, measured
from ...studies.results import Mistakes
from ...studies.turns import Truths, Turn, turns_of
from .hands import Contracts, colour


def study(rules: Rook, hands: int, runner: Runner) -> Mistakes:
    return measured(rules, [None], choices, hands, runner)


def choices(rules: Rook, played: Batch) -> Iterator[Choice]:
    terms = terms_of(rules)
    auctions = Auctions(terms, len(played.keys))
    for step, calls in enumerate(played.answers[: terms.auction_steps]):
        if auctions.is_open.any():
            is_partners = auctions.bidder == auctions.seat ^ 2
            yield Choice(step, np.where(auctions.is_open, auctions.seat, -1), partial(_kinds_of_call, is_partners))
            auctions.add(calls)
    is_played = played.outcome[WINNING_BID] > 0
    bidder = played.outcome[BIDDER]
    for step in range(terms.auction_steps, terms.exchange_step + 1):
        yield Choice(step, np.where(is_played, bidder, -1), _kinds_of_exchange)
    contracts = Contracts(played.outcome)
    trumps = np.where(contracts.exchange & GUARDS, colour(contracts.trump), terms.lone)
    fixed = SEATS - 1 if terms.first_lead == DEALER else 0
    leader = np.where(terms.first_lead < 0, fixed, (bidder + terms.first_lead) % SEATS)
    first = terms.exchange_step + 1
    for step, turn in enumerate(turns_of(played.answers[first:], leader, trumps, SEATS), first):
        kinds = partial(_kinds_of_card, turn, terms.counters, turn.seat % 2 == bidder % 2)
        yield Choice(step, np.where(is_played, turn.seat, -1), kinds)


def _kinds_of_call(is_partners: Truths, made: Ints, better: Ints) -> Kinds:
    return {
        "Passing a hand that should bid": made == PASSES,
        "Raising partner's bid when a pass is better": is_partners & (better == PASSES),
        "Bidding on when a pass is better": better == PASSES,
        "Raising by more than is best": made > better,
        "Raising by less than is best": made < better,
    }


def _kinds_of_exchange(made: Ints, better: Ints) -> Kinds:
    return {"Naming the wrong trumps": (made ^ better) & GUARDS != 0, "Putting back the wrong cards": made != better}


def _kinds_of_card(turn: Turn, counters: int, is_bidders: Truths, made: Ints, better: Ints) -> Kinds:
    gives, should_give = (cards & counters != 0 for cards in (made, better))
    if turn.is_lead:
        leads_trump, should = (cards & turn.trumps != 0 for cards in (made, better))
        own = {
            "On the bidder's side, failing to lead trumps": is_bidders & should & ~leads_trump,
            "In defence, leading trumps": ~is_bidders & leads_trump & ~should,
        }
    else:
        is_partners = turn.winner == turn.seat ^ 2
        takes, should = turn.wins(made), turn.wins(better)
        own = {
            "Keeping back a counter that partner's trick could take": is_partners
            & ~takes
            & ~should
            & should_give
            & ~gives,
            "Putting a counter on a trick that the opponents are winning": ~is_partners
            & ~takes
            & ~should
            & gives
            & ~should_give,
            "Overtaking partner's winning card": is_partners & takes & ~should,
        }
    return own | kinds_of_card(turn, made, better)
