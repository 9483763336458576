"""A hand of Oh Hell on the score pad: the bids, and then the tricks."""

from collections.abc import Iterator, Sequence
from typing import Any

from ....sims.core.rules import Round
from ....sims.errors import listing, plural
from ....sims.oh_hell.cards import NO_TRUMPS, SUITS
from ....sims.oh_hell.play import Bidding
from ....sims.oh_hell.rules import TURN_UP, OhHell
from ....sims.oh_hell.scorecard import HandResult
from ....sims.oh_hell.trumps import is_sometimes_plain
from ..fields import Answers, Field, Pad, SheetHand, as_choices

BID, TRICKS, TRUMP = "bid", "tricks", "trump"


def answers_for(key: str, numbers: Sequence[int]) -> Answers:
    return {f"{key} {seat}": str(number) for seat, number in enumerate(numbers)}


def _numbers(rules: OhHell, key: str, answers: Answers) -> list[int]:
    """Those so far."""
    given = [answers.get(f"{key} {seat}", "") for seat in range(rules.players)]
    return [*map(int, given[: [*given, ""].index("")])]


class OhHellPad(Pad):
    def fields(self, rules: OhHell, round_: Round, names: Sequence[str], answers: Answers) -> Iterator[Field]:
        every = as_choices(range(round_.cards + 1))
        bidding = Bidding(rules, round_.cards)
        for seat, name in enumerate(names):
            legal = [*map(str, bidding.legal())]
            barred = listing(bid for bid in every if bid not in legal)
            prompt = f"What did {name} bid?" + (f" Not {barred}." if barred else "")
            reason = f"The hook bars {name} from bidding {barred}."
            yield Field(f"{BID} {seat}", f"{name}'s bid", prompt, every, legal, reason, seat)
            bidding.bids.append(int(answers[f"{BID} {seat}"]))
        if rules.doubled_suit != "none" and round_.trumps == TURN_UP:
            suits = as_choices([*SUITS, NO_TRUMPS] if is_sometimes_plain(rules) else [*SUITS])
            yield Field(TRUMP, "Trumps", "What is trumps?", suits, [*suits])
        left = round_.cards
        for seat, name in enumerate(names):
            possible = [*map(str, [left] if seat == rules.players - 1 else range(left + 1))]
            reason = f"The tricks must add up to {round_.cards}."
            prompt = f"How many tricks did {name} take?"
            yield Field(f"{TRICKS} {seat}", f"{name}'s tricks", prompt, every, possible, reason, seat)
            left -= int(answers[f"{TRICKS} {seat}"])

    def result(self, rules: OhHell, round_: Round, answers: Answers) -> HandResult:
        trump = answers.get(TRUMP, round_.trumps)
        return HandResult(round_.cards, trump, _numbers(rules, BID, answers), _numbers(rules, TRICKS, answers))

    def said(self, rules: OhHell, answers: Answers) -> dict[int, str]:
        tricks = _numbers(rules, TRICKS, answers)
        bids = enumerate(_numbers(rules, BID, answers))
        return {seat: f"{tricks[seat]} of {bid}" if seat < len(tricks) else f"bid {bid}" for seat, bid in bids}

    def most_choices(self, rules: OhHell) -> int:
        return max(each.cards for each in rules.rounds) + 1

    def facts(self, rules: OhHell, round_: Round, answers: Answers) -> list[str]:
        trumps = {TURN_UP: "", NO_TRUMPS: ", no trumps"}.get(round_.trumps, f", {round_.trumps} trumps")
        bids = _numbers(rules, BID, answers)
        return [f"{plural(round_.cards, 'card')}{trumps}.", *([f"The bids come to {sum(bids)}."] if bids else [])]

    def bids(self, rules: OhHell, answers: Answers) -> list[str]:
        return [*map(str, _numbers(rules, BID, answers))]

    def sheet_rows(self, rules: OhHell, names: Sequence[str], hand: SheetHand) -> list[dict[str, Any]]:
        result = self.result(rules, hand.round, hand.answers)
        return [
            {
                "cards": result.cards,
                "trumps": "" if result.trump == TURN_UP else result.trump,
                "seat": seat + 1,
                "player": names[person],
                "bid": result.bids[seat],
                "tricks": result.tricks[seat],
                "score": hand.scores[person],
            }
            for seat, person in enumerate(hand.seating)
        ]
