"""What a raw row says of one seat in a hand of Rook. docs/your-questions.md describes the columns."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from ...engine.batch import HELD, Batch
from ...engine.bits import ALL_CARDS, GUARDS, SUIT, SUIT_BITS
from ...engine.compiler.jit import Ints
from ...play.columns import Column, one_of, small_numbers, spelled_out
from ..rules import SEATS, Rook, trump_choices
from .auctions import Auctions
from .hand import BIDDER, EXCHANGED, IS_MADE, IS_MOON, SCORE, TAKEN, WINNING_BID
from .terms import Layout, Terms, exchange_move, terms_of

_THROWN_IN = 1  # in place of the trumps' mark in an exchange


def columns(rules: Rook, terms: Mapping[str, Any], batch: Batch) -> dict[str, Column]:
    names = Layout(rules).names
    outcome = batch.outcome
    hands = batch.log[HELD:]
    seats = np.arange(SEATS)
    is_played = outcome[WINNING_BID] > 0
    is_bidder = is_played & (seats[:, None] == outcome[BIDDER])
    exchange = outcome[EXCHANGED] * is_played
    trump = one_of(
        np.where(is_played, exchange & GUARDS, _THROWN_IN),
        {exchange_move(0, each): each for each in trump_choices(rules)},
    )
    colours = np.array([*(SUIT << SUIT_BITS * np.arange(4)), 0])
    trumps = (colours[trump.codes] | terms["rook"]) * is_played
    return {
        "hand": spelled_out(hands, names, rules.hand_size),
        "bid": small_numbers(np.where(is_bidder, outcome[WINNING_BID], _highest_bids(terms_of(rules), batch.answers))),
        "bidder": is_bidder,
        "winning_bid": small_numbers(outcome[WINNING_BID]),
        "moon": outcome[IS_MOON] != 0,
        "nest": spelled_out(terms["deck"] ^ hands.sum(axis=0), names, rules.nest_size),
        "discards": spelled_out(exchange & ALL_CARDS, names, rules.nest_size),
        "trump": trump,
        "trumps_held": small_numbers(np.bitwise_count(hands & trumps)),
        "taken": small_numbers(outcome[TAKEN + seats % 2]),
        "made": is_played & (outcome[IS_MADE] != 0),
        "score": small_numbers(outcome[SCORE + seats % 2]),
    }


def _highest_bids(terms: Terms, calls: Ints) -> Ints:
    deals = np.arange(calls.shape[1])
    bids = np.zeros((SEATS, len(deals)), np.int64)
    auctions = Auctions(terms, len(deals))
    for call in calls:
        if not (is_open := auctions.is_open).any():
            break
        bids[auctions.seat, deals] = np.maximum(bids[auctions.seat, deals], call * is_open)
        auctions.add(call)
    return bids
