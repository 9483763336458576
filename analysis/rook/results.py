"""The results of Rook's commands. In a table, an estimate `x` has the columns `x`, `x_low` and `x_high`."""

from __future__ import annotations

from dataclasses import field

from ..results import Advice, BidAdvice, RulesSummary, Simulation
from ..stats import lazy_pandas as pd
from ..stats.estimates import Estimate
from ..studies.results import HandStudy


class RookSummary(RulesSummary):
    deck: list[str]
    hand_size: int
    nest_size: int
    points: int  # in play
    bids: list[int]


class RookHands(Simulation):
    """Single hands, each played as if the game stood level."""

    played: int
    thrown_in: Estimate
    winning_bid: Estimate  # this and the next two are over the hands played
    set: Estimate
    took: Estimate  # the bidders' points
    seats: pd.DataFrame  # seat, and the estimates bidder (how often), made (when it is) and score (its side's)
    bids: pd.DataFrame  # each winning bid or "moon", its hands, and the estimates share and set


class RookGames(RookHands):
    """Whole games, in which the deal rotates."""

    games: int
    unfinished: int  # games that nobody had won after `most_hands` deals
    most_hands: int
    length: Estimate  # the deals of a finished game
    people: pd.DataFrame  # person, player, the estimates of `seats`, and its side's total and wins


class RookAdvice(BidAdvice):
    """Its `table` has make and margin if all then pass, and played_out (the margin) and bought if they need not.

    `up_to` is the margin of outbidding the opponents by steps up to that bid. Given the standings, it also has win,
    win_played_out and win_up_to.
    """

    auction: list[int | str]
    limit: int | None  # how high to outbid the opponents by steps; None where no such plan beats passing
    trump: str  # the colour most often named, once the nest is seen
    passing: Estimate | None = field(metadata={"json": "pass"})  # its margin; None for a dealer who must bid
    pass_win: Estimate | None  # and its chance of winning the game, if that is the aim
    after_pass: pd.DataFrame  # each way that the hand may end if you pass: ending, and the estimate chance
    trumps: pd.DataFrame  # trump, and the estimate chance


class NestAdvice(Advice):
    auction: list[int | str]
    bid: int | str
    trump: str
    discards: list[str]  # none, where trumps are named before the nest is seen
    make: Estimate
    margin: Estimate
    screened: int  # the legal pairs of trumps and discards
    # The best few, the best with each colour, and the best that fits your `own` idea: trump, discards, own, and the
    # estimates make, margin, took, and cost beside the first; where the aim is to win, also win and win_cost.
    table: pd.DataFrame = field(metadata={"json": "choices"})


class RookBids(HandStudy):
    kind = "rook-bids"
    topics = "bid", "hand", "thrown-in", "took", "seat"

    thrown_in: Estimate
    set: Estimate
    winning_bid: Estimate
    by_bid: pd.DataFrame
    by_seat: pd.DataFrame
    by_person: pd.DataFrame
    by_hand: pd.DataFrame
    throw_ins: pd.DataFrame
    took: pd.DataFrame


class RookTrumps(HandStudy):
    kind = "rook-trumps"
    topics = "trump-length", "worth", "rook", "nest", "colours"

    trump_length: pd.DataFrame
    top_trumps: pd.DataFrame
    rook: pd.DataFrame
    worth: pd.DataFrame
    nest: pd.DataFrame
    colours: pd.DataFrame
