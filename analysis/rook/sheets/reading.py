"""The hands of a Rook score sheet, checked against the rules. Points that the sheet scored stand, right or wrong."""

from collections.abc import Mapping
from typing import NamedTuple

from ....sims.errors import InputError, listing, quote
from ....sims.rook.rules import Rook
from ...sheets.lines import Lines
from ...sheets.remarks import Remarks
from ...sheets.rows import Row
from ...sheets.values import words
from .contracts import Contract, contract_of, sides_points
from .hands import Written, hands_written
from .presets import Figures, better_presets
from .sides import is_pass

_MOST_BIDS_FLAGGED = 2
_TAKEN = {"taken", "took", "counters"}


class Hand(NamedTuple):
    row: Row
    game: str
    bidders: tuple[str, ...]  # the side; or the bidder and any partner
    defenders: tuple[str, ...]  # everyone, where the bidders are not known
    are_sides_fixed: bool
    contract: Contract | None  # None where the sheet does not tell, or nobody bid
    scores: Mapping[str, int]  # the sheet's own
    carried: Mapping[str, int]
    is_thrown_in: bool
    is_played: bool  # as opposed to thrown in, or a row of points such as a penalty


def hands_in(lines: Lines, rules: Rook, remarks: Remarks) -> list[Hand]:
    written, are_added_up = hands_written(lines, rules, remarks)
    are_scores = are_added_up or not _are_taken(written, rules)
    hands = []
    for one in written:
        try:
            hands.append(_hand(one, rules, remarks, are_scores=are_scores))
        except InputError as error:
            remarks.flag(one.line.row, str(error), counted=False)
    if not are_scores:
        remarks.notes.append("The sheet's points were read as those taken, so bidders who fell short lose their bid.")
    if not all(hand.are_sides_fixed for hand in hands):
        remarks.notes.append("The partners change from hand to hand, so each player has a total of their own.")
    _check_bids(hands, rules, remarks)
    remarks.notes += better_presets(
        rules, (_figures(one) for one in written if not is_pass(one.bidder) and not one.starts_late)
    )
    return hands if any(hand.contract or hand.scores for hand in hands) else []


def _figures(hand: Written) -> Figures:
    points = list(hand.points.values())
    return Figures(hand.bid, min(points), max(points)) if len(points) > 1 else Figures(hand.bid, None, None)


def _are_taken(written: list[Written], rules: Rook) -> bool:
    """Whether bidders who were set have what they took beside their names, as opposed to what they scored."""
    lead = 0
    for hand in written:
        if hand.bidders and isinstance(hand.bid, int):
            ours, theirs = sides_points(hand)
            if ours is not None and ours < hand.bid:
                is_taken = ours > 0 or (ours == 0 and (theirs is None or theirs >= rules.points_in_play))
                lead += 1 if is_taken else -1
    headings = {word for hand in written[:1] for cell in hand.line.header.row.cells for word in words(cell).split()}
    return lead > 0 or (lead == 0 and bool(headings & _TAKEN))


def _hand(hand: Written, rules: Rook, remarks: Remarks, *, are_scores: bool) -> Hand:
    defenders = tuple(name for name in _present(hand) if name not in hand.bidders)
    scores = hand.points if are_scores else {name: each for name, each in hand.points.items() if each < 0}
    is_thrown_in = is_pass(hand.bidder)
    contract = None
    problems = list[str]()
    if is_thrown_in:
        scores = {name: points for name, points in hand.points.items() if points}
        problems += ["nobody bid, yet it has points"] if scores else []
    elif hand.starts_late:
        problems.append("its totals seem to hold points from before the sheet began, so its own result is not known")
    elif hand.bidders and hand.bid is not None:
        if not hand.bidder and not are_scores:  # the defenders may have taken as much as was bid
            raise InputError("it has no bidder")
        if not hand.bidder and hand.line.header.has("bidder", "side"):
            problems.append(f"it has no bidder, but its points are those of a bid by {hand.bidders[0]}")
        try:
            contract = contract_of(hand, rules, problems, are_scores=are_scores)
        except InputError as error:
            if not scores or not are_scores:
                raise
            problems.append(str(error))
    elif problem := _lack(hand):
        if not scores or not are_scores:
            raise InputError(problem)
        problems.append(problem)
    if contract and not contract.is_playable and not are_scores:
        lost = dict.fromkeys(hand.bidders, -contract.bid)
        scores = hand.points if contract.is_made or contract.is_moon else hand.points | lost
    for problem in problems:
        remarks.flag(hand.line.row, problem, counted=True)
    sides = hand.bidders, defenders, hand.sides.are_fixed
    is_played = not is_thrown_in and bool(hand.bid or hand.bidders or not _lack(hand))
    return Hand(hand.line.row, hand.game, *sides, contract, scores, hand.carried, is_thrown_in, is_played)


def _present(hand: Written) -> list[str]:
    """Where each player has a column, one with nothing in it sat the hand out."""
    may_sit_out = not hand.sides.are_fixed and all(hand.sides.owners.values()) and hand.points
    return list(hand.points if may_sit_out else hand.sides.owners)


def _lack(hand: Written) -> str | None:
    """Nothing is lacking from a row of points where the sheet has no column for more."""
    header = hand.line.header
    has_bids = header.has("bid") or header.owners("bid")
    if hand.bidder and not hand.bidders:
        return f"the bidder, {quote(hand.bidder)}, is not clearly {listing(list(hand.sides.owners)[:8])}"
    if not hand.bidder and (header.has("bidder", "side") or has_bids):
        return "it has no bidder"
    return "it has no bid" if has_bids or not hand.points else None


def _check_bids(hands: list[Hand], rules: Rook, remarks: Remarks) -> None:
    bids = rules.bids
    strange = [
        (hand.row, contract.bid)
        for hand in hands
        if (contract := hand.contract) and contract.bid not in bids and not contract.is_moon
    ]
    if len(low := [bid for _, bid in strange if 0 < bid < rules.minimum_bid]) > _MOST_BIDS_FLAGGED:
        remarks.notes.append(
            f"{len(low)} bids are under the minimum of {rules.minimum_bid}. Name your rules, or "
            f"set minimum_bid={min(low)}."
        )
        strange = [(row, bid) for row, bid in strange if not 0 < bid < rules.minimum_bid]
    for row, bid in strange:
        problem = f"the bid is {bid}, but bids run from {bids[0]} to {bids[-1]} in steps of {bids.step}"
        remarks.flag(row, problem, counted=True)
