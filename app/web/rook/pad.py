"""A hand of Rook on the score pad: who bought it, for how much, and what their side took."""

from collections.abc import Iterator, Sequence
from math import gcd
from typing import Any

from ....sims.rook.endings import HandEnd
from ....sims.rook.play import MOON, PASS, Call, calls_of
from ....sims.rook.rules import Rook, points_of
from ....sims.rook.scorecard import THROWN_IN, end_of
from ..fields import Answers, Field, Pad, SheetHand, as_choices
from ..names import of_sides

BIDDER, BID, TOOK, DEFENDED, SWEPT = "bidder", "bid", "took", "defended", "swept"
NOBODY = "nobody"


def _amounts(rules: Rook) -> range:
    """Of points that a side might take."""
    values = [points_of(rules, [card]) for card in rules.deck]
    return range(0, rules.points_in_play + 1, gcd(*values, rules.last_trick_bonus, rules.most_tricks_bonus))


def _left_to_defenders(rules: Rook, took: int) -> list[int]:
    """Less than the rest, where the nest counts for nobody or a tie in tricks earns no bonus."""
    rest = rules.points_in_play - took
    if rules.nest_to == "nobody":
        return [points for points in _amounts(rules) if points <= rest]
    can_tie = rules.hand_size % 2 == 0 and 0 < rules.most_tricks_bonus <= rest
    return [rest - rules.most_tricks_bonus, rest] if can_tie else [rest]


class RookPad(Pad):
    def fields(self, rules: Rook, round_: None, names: Sequence[str], answers: Answers) -> Iterator[Field]:
        people = {str(seat): name for seat, name in enumerate(names)}
        if rules.all_pass == "throw-in":
            people[NOBODY] = "All passed"
        yield Field(BIDDER, "The bidder", "Who won the bid?", people, [*people])
        if answers[BIDDER] == NOBODY:
            return
        seat = int(answers[BIDDER])
        calls = as_choices(calls_of(rules))
        yield Field(BID, "The bid", f"What did {names[seat]} bid?", calls, [*calls], seat=seat)
        amounts = as_choices(_amounts(rules))
        yield Field(TOOK, "The bidders' points", "What did the bidders take?", amounts, [*amounts], seat=seat)
        left = [*map(str, _left_to_defenders(rules, int(answers[TOOK])))]
        if len(left) == 1:
            answers[DEFENDED] = left[0]
        else:
            reason = f"That does not fit the {rules.points_in_play} points in play."
            yield Field(DEFENDED, "The others' points", "What did the others take?", amounts, left, reason)
        if answers[BID] == MOON and rules.moon_takes == "tricks":
            yield Field(SWEPT, "Every trick", "Did they win every trick?", as_choices(["yes", "no"]), ["yes", "no"])

    def result(self, rules: Rook, round_: None, answers: Answers) -> HandEnd:
        if answers[BIDDER] == NOBODY:
            return THROWN_IN
        bidders = int(answers[BIDDER]) % 2
        bid: Call = MOON if answers[BID] == MOON else int(answers[BID])
        taken = [int(answers[TOOK]), int(answers[DEFENDED])]
        return end_of(rules, bidders, bid, taken[::-1] if bidders else taken, answers.get(SWEPT) == "yes")

    def said(self, rules: Rook, answers: Answers) -> dict[int, str]:
        if answers.get(BIDDER, NOBODY) == NOBODY or BID not in answers:
            return {}
        return {
            int(answers[BIDDER]): f"{answers[TOOK]} of {answers[BID]}" if TOOK in answers else f"bid {answers[BID]}"
        }

    def most_choices(self, rules: Rook) -> int:
        return max(len(_amounts(rules)), len(calls_of(rules)))

    def sheet_rows(self, rules: Rook, names: Sequence[str], hand: SheetHand) -> list[dict[str, Any]]:
        sides = of_sides(rules, names)
        if hand.answers[BIDDER] == NOBODY:
            contract = {"bidder": PASS, "bid": ""}
        else:
            contract = {"bidder": sides[hand.seating[int(hand.answers[BIDDER])] % 2], "bid": hand.answers[BID]}
        return [contract | {f"{side} points": score for side, score in zip(sides, hand.scores, strict=True)}]
