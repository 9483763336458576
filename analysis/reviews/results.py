"""The result of a review."""

from __future__ import annotations

from ..results import Simulated
from ..stats import lazy_pandas as pd


class Review(Simulated):
    """Its `players` are those who stand for the people when a move is played out."""

    follows_chooser: bool  # whether the first of them sits wherever the choice is made, and the rest in the other seats
    deals: int  # the most for a decision
    # name, score, result (between sides, the margin), choices, mistakes, and the estimates par, luck, error, others and
    # luck_a_hand. An unfinished hand counts only toward the choices and the mistakes.
    people: pd.DataFrame
    # game, name (a side's), winner, behind, the estimates luck, error and others that add up to it, and the
    # cause that is clearly largest
    losses: pd.DataFrame
    # game, hand, name, seat, score, result, and the estimates par, luck, error and others. An unfinished hand has
    # only the error, and that only for those whose choices were judged.
    hands: pd.DataFrame
    # game, hand, name, kind, trick, held, trump, bids, on_table, made, best, forced, aim (what it was judged by),
    # and the estimates cost, in points, and win_cost, in the chance of winning the game
    decisions: pd.DataFrame
    mistakes: pd.DataFrame  # the worst decisions whose cost is clear
    notes: list[str]
    # game, hands (finished), state (over, unfinished, or no-game where the rules have no game of such hands), name (a
    # side's), total, and is_first: whether it won or, in a game that is not over, leads
    games: pd.DataFrame
