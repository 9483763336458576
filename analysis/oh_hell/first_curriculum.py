"""Oh Hell's training in the first format. A run that was begun then goes on with the same draws only if they stay."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from ...sims.core.rules import Round, Trial
from ...sims.engine.compiler.jit import Ints
from ...sims.engine.draws import keys_of
from ...sims.oh_hell.cards import DECK, NO_TRUMPS
from ...sims.oh_hell.compiled import strong
from ...sims.oh_hell.compiled.hand import BIDS, TRICKS
from ...sims.oh_hell.compiled.sampler import scores_of
from ...sims.oh_hell.compiled.strong.bids import terms_of_odds
from ...sims.oh_hell.compiled.terms import payoffs, stake
from ...sims.oh_hell.players import ROSTER
from ...sims.oh_hell.rules import MOST_CARDS, TURN_UP, OhHell
from ...sims.oh_hell.scoring import SCHEMES
from ...sims.play.seating import set_table
from ...sims.players.player import Player
from ..contests.duplicate import Contest
from ..training.curriculum import EVERY_OPTION, Curriculum, company_for, pick, some_of
from ..training.losses import forecast_loss, value_loss
from ..training.samples import Objective, Rng, TrainingBatch

_DEALS = 512  # in a batch
_SCHEMES = [name for name in SCHEMES if name not in ("romanian", "pocha")]


def _batch(given: OhHell | None, trainee: Player, watches: bool, rng: Rng) -> TrainingBatch:
    rules, round_ = any_hand(given, rng)
    players = rules.players
    cards = round_.cards
    people = [ROSTER.player("heuristic-1") if watches else trainee] * players
    if not watches and rng.random() < (0.25 if cards == 1 else 0.55):
        odds = {
            "heuristic-1": 8.0,
            "0.15": 4,
            "0.4": 3,
            "novice-1": 2,
            "timid-1": 1,
            "bold-1": 1,
            "zero-hunter-1": 1,
            "random": 0.4,
        }
        other = company_for(trainee, rng, odds)
        people[1:] = [other if rng.random() < 0.67 else trainee for _ in people[1:]]

    def tricks_taken(outcome: Ints, seats: Ints, deals: Ints) -> Ints:
        bid, tricks = (outcome[row] >> 8 * seats & 0xFF for row in (BIDS, TRICKS))
        return np.column_stack([np.full_like(bid, cards), bid, tricks])

    def edge(outcome: Ints, seats: Ints, deals: Ints) -> NDArray[Any]:
        lookup = payoffs(rules, cards)
        scores = scores_of(lookup, players, outcome)
        edges = (players * scores - scores.sum(axis=0)) / (players - 1) / stake(lookup, players)
        return np.asarray(edges[seats, np.arange(len(seats))])

    objectives = {
        "bid": Objective(some_of(rng, range(players), 2 if cards > 2 else 4), 3, 0.25, tricks_taken),
        "play": Objective(some_of(rng, range(players, players * cards), cards + 1), EVERY_OPTION, 0.1, edge),
    }
    return TrainingBatch(
        set_table(rules, people, round_),
        set_table(rules, [trainee], round_).lineup.seats[0],
        keys_of(int(rng.integers(1 << 62)), range(_DEALS)),
        rng.integers(players, size=_DEALS),
        np.zeros((players, _DEALS), np.int64),
        players * (cards + 1) - 1,
        lambda moves: objectives,
    )


def _odds_terms() -> NDArray[np.float32]:
    """[cards, bid, tricks, output], for every hand size."""
    padded = [np.pad(terms_of_odds(n), [(0, MOST_CARDS - n)] * 2 + [(0, 0)]) for n in range(MOST_CARDS + 1)]
    return np.array(padded, np.float32)


def any_hand(rules: OhHell | None, rng: Rng) -> tuple[OhHell, Round]:
    """A hand of the rules' schedule. Without rules, any hand, the usual ones most often."""
    if rules is not None:
        return rules, rules.rounds[rng.integers(len(rules.rounds))]
    players = pick(rng, {2: 4, 3: 17, 4: 40, 5: 17, 6: 9, 7: 9, 8: 4})
    usual = min(10, (len(DECK) - 1) // players)
    most = len(DECK) // players
    cards = pick(rng, {size: 1 + 2 * (size == usual) if size <= usual else 0.3 for size in range(1, most + 1)})
    trumps = pick(rng, {TURN_UP: 70 * (cards * players < len(DECK)), "spades": 10, NO_TRUMPS: 20})
    rules = OhHell.load(
        None,
        players=players,
        schedule=(cards,),
        trumps=trumps,
        hook=pick(rng, {True: 4, False: 1}),
        bidding=pick(rng, {"in-turn": 15, "simultaneous": 1}),
        first_lead=pick(rng, {"dealers-left": 14, "dealer": 1, "highest-bidder": 2}),
        leading_trumps=pick(rng, {"free": 9, "once-broken": 1}),
        scoring=any_scoring(rng),
    )
    return rules, Round(cards, trumps)


def _tuning_contest(rules: OhHell | None, rng: Rng) -> Contest:
    """Single hands, since the heuristic ignores the standings. Its few dozen parameters suit only the common games."""
    if rules is None:
        players = pick(rng, {3: 2, 4: 5, 5: 2, 6: 1, 7: 1})
        scoring = pick(rng, {"exact": 4, "basic": 4, "penalty": 1})
        rules = OhHell.load(pick(rng, {"standard": 9, "no-trump": 1}), players=players, scoring=scoring)
    rules, round_ = any_hand(rules, rng)
    return Contest(rules, Trial(False, round_))


def any_scoring(rng: Rng) -> Any:
    """A named scheme, or one that a family might have made up."""
    if name := pick(rng, dict.fromkeys(_SCHEMES, 1.0) | {"exact": 8, "basic": 8, "": 5}):
        return name
    misses = dict.fromkeys(("0", "t", "2t", "-d", "-3d", "-10d", "-d^2", "-5", "-10", "b - d", "-2t"), 1.0)
    return {
        "made": pick(rng, dict.fromkeys(("10", "10 + b", "5 + b", "20 + 10b", "5b", "5 + b^2", "3 + 2b"), 1.0)),
        "made_zero": pick(rng, dict.fromkeys(("0", "2", "5", "10", "20", "h", "10 + h", "10h"), 1.0)),
        "took_more": pick(rng, misses),
        "took_fewer": pick(rng, misses),
    }


_LOSSES = {"play": value_loss(0.06), "bid": forecast_loss(_odds_terms())}
FIRST = Curriculum(strong.FIRST_SHAPES, _LOSSES, [""], _batch, _tuning_contest, rounds_from_nothing=400, version=1)
