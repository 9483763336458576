"""What to put back and what to name as trumps: all pairs are screened, and the best few confirmed on fresh deals.

Each round of the screening plays every pair that is left on the same deals and keeps the best quarter, so the rounds
cost about the same while the deals for each pair grow. Learned players are too slow for thousands of pairs. They
join for the last round, with the pairs that they would think of themselves, and `heuristic` sits in until then.
The other colours, and an idea of the user's own, each get a smaller screening of the same kind.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from math import ceil
from typing import Any, NamedTuple

import numpy as np

from ...sims.engine.compiler.jit import Ints
from ...sims.engine.inference.weighting import Floats
from ...sims.players.player import learned_among
from ...sims.rook.cards import NO_TRUMPS
from ...sims.rook.compiled.exchanges import exchanges
from ...sims.rook.compiled.sampler import RookSampler
from ...sims.rook.compiled.terms import Layout, trump_of
from ...sims.rook.ideas import Idea
from ...sims.rook.players import ROSTER
from ...sims.rook.rules import colour_in, trump_choices
from ..advice.racing import STAKES_A_GAME, race, rounds
from ..advice.verdict import Verdict
from ..stats.estimates import Z
from ..stats.frames import deferred
from .query import RookQuery, liked_by
from .reasons import Exchange, for_exchange
from .results import NestAdvice

FINALISTS = 5
_KEPT = 1 / 4
_HANDS_A_ROUND = 500_000
_HANDS_WITH_LEARNED_PLAYERS = 100_000
# For each pair in a round.
_LEAST_DEALS = 16
_MOST_DEALS = 1 << 13
_FULL_EFFORT = 8000  # with fewer deals for confirming, the screening is cut in proportion
_BLOCKS = 16
_FIRST_ROUND = 200  # deals, in a race
_FEWEST_TRUMPS = 2  # a shorter colour gets no search of its own


class Search(NamedTuple):
    finalists: int
    semi_finalists: int
    liked: int  # of a learned player's own choices
    share: float  # of the hands for each round


_MAIN = Search(FINALISTS, 24, 12, 1)
_OF_AN_IDEA = Search(1, 12, 6, 1 / 3)
_OF_A_COLOUR = Search(1, 6, 3, 1 / 10)


def on_nest(query: RookQuery, own: Idea | None) -> NestAdvice:
    position = query.position
    layout = Layout(query.position.rules)
    if position.phase == "trump":
        moves = query.candidates()
        screened = len(moves)
    else:
        moves = _finalists(query, own)
        screened = exchanges(position.rules, position.hand, Idea(position.trump or None)).legal
    comparison = query.compare(np.array(moves), share_of_budget=len(moves) / (2 * FINALISTS))
    spelled = [(trump_of(move), layout.cards(move)) for move in moves]
    verdict = _keeping_trumps(query, query.leader(comparison), spelled)
    columns = verdict.columns(make="make", margin="score")
    yours = next((choice for choice in verdict.order if own and _fits(own, moves[choice], layout)), None)
    choices: list[dict[str, Any]] = [
        {
            "trump": spelled[choice][0],
            "discards": spelled[choice][1],
            "own": choice == yours,
            "make": comparison["make"][choice],
            "margin": comparison["score"][choice],
            "took": comparison["tie_break"][choice],
            **columns[choice],
        }
        for choice in verdict.order
    ]
    return NestAdvice(
        **query.findings(comparison, comparison.reached("score")),
        **{key: choices[0][key] for key in ("trump", "discards", "make", "margin")},
        reasons=for_exchange(position, spelled, verdict),
        by_table=verdict.by_table(lambda choice: query.sampler.spelled(moves[choice])),
        auction=[call for _, call in position.auction.calls],
        bid=position.auction.bid,
        screened=screened,
        table=deferred(choices),
    )


def _keeping_trumps(query: RookQuery, verdict: Verdict, exchanges: list[Exchange]) -> Verdict:
    """A tie goes to the exchange that puts back the fewest trumps."""
    if query.effort.is_as_first_released:
        return verdict
    rules = query.position.rules
    buried = [sum(colour_in(rules, card) in (trump, None) for card in cards) for trump, cards in exchanges]
    left = [choice for choice in verdict.order if choice in verdict.comparison.left]
    tied = verdict.comparison.spread(verdict.measure).level(left, Z, verdict.tie)
    return replace(verdict, best=min(tied, key=buried.__getitem__))


def _fits(idea: Idea, move: int, layout: Layout) -> bool:
    return idea.allows(trump_of(move), layout.cards(move))


def _finalists(query: RookQuery, own: Idea | None) -> list[int]:
    position = query.position
    rules = position.rules
    layout = Layout(rules)
    learned = learned_among(query.people)
    liked = liked_by(learned[0], position) if learned else []

    def best_for(idea: Idea, search: Search) -> list[int]:
        moves = exchanges(rules, position.hand, idea).moves
        return _searched(query, moves, [move for move in liked if _fits(idea, move, layout)], search)

    moves = best_for(Idea(position.trump or None), _MAIN)
    lengths = Counter(colour_in(rules, card) for card in position.hand)
    worth_trying = [each for each in trump_choices(rules) if each == NO_TRUMPS or lengths[each] >= _FEWEST_TRUMPS]
    missing = [] if position.trump else [each for each in worth_trying if each not in map(trump_of, moves)]
    if own and not any(_fits(own, move, layout) for move in moves):
        moves += best_for(own, _OF_AN_IDEA)
    return list(dict.fromkeys(moves + [move for each in missing for move in best_for(Idea(each), _OF_A_COLOUR)]))


def _searched(query: RookQuery, moves: Ints, liked: list[int], search: Search) -> list[int]:
    quick = [ROSTER.beside(query.people, "heuristic") if learned_among([each]) else each for each in query.people]
    has_learned = quick != list(query.people)
    sampler = RookSampler(query.position, quick)
    wanted = search.semi_finalists if has_learned else search.finalists
    while len(moves) > wanted:
        ranked = _ranked(query, sampler, moves, search.share * _HANDS_A_ROUND)
        moves = ranked[: max(ceil(len(moves) * _KEPT), wanted)]
    if has_learned:
        moves = np.unique([*moves, *liked[: search.liked]])
        hands = search.share * _HANDS_WITH_LEARNED_PLAYERS
        if query.effort.races:
            return _raced(query, moves, round(hands) // len(moves), search.finalists)
        moves = _ranked(query, query.sampler, moves, hands)
    return [int(move) for move in moves[: search.finalists]]


def _raced(query: RookQuery, moves: Ints, deals: int, wanted: int) -> list[int]:
    def values(left: Sequence[int], block: range) -> tuple[Floats, Floats]:
        measures, weights = query.fresh(partial(query.measures_after, moves[list(left)]), block, "screening")
        return measures["score"] + STAKES_A_GAME * query.stake * measures.get("win", 0), weights

    return [int(moves[each]) for each in race(values, len(moves), rounds(_FIRST_ROUND, 2, deals), wanted)]


def _ranked(query: RookQuery, sampler: RookSampler, moves: Ints, hands: float) -> Ints:
    """The exchanges, best first, on deals that serve this round alone."""
    hands *= min((query.effort.deals or _FULL_EFFORT) / _FULL_EFFORT, 1)
    count = min(max(round(hands) // len(moves), _LEAST_DEALS), _MOST_DEALS)
    deals = query.likely.deal(range(count), f"screening {len(moves)}")

    def totals(some: range) -> Ints:
        """A row of margins, and one of wins if that is the aim."""
        measures = query.measures(sampler.after_each(moves[some.start : some.stop], deals), deals)
        return np.array([measures[name].values @ deals.weights for name in ("score", "win") if name in measures])

    blocks = query.runner.each(totals, range(len(moves)), len(moves) // _BLOCKS + 1)
    return moves[np.lexsort(-np.hstack(list(blocks)))]
