"""Judge every decision of a record, and account for each result.

    result = par + luck - error + others

A player's `error` is what their own choices cost, and `others` is what everyone else's errors did to them. `par` is the
model players' average in that seat, plus what the best moves gain over the model's. So luck is the result, less that
average, less what each move made gains over the model's: and that is zero on average, whatever moves are made.
"""

from collections import Counter
from collections.abc import Iterator
from functools import partial
from itertools import groupby
from math import nan, sqrt
from typing import Any, NamedTuple

import numpy as np

from ...sims.core.rules import Rules
from ...sims.engine.inference.weighting import Floats
from ...sims.games import game_of
from ...sims.records.reading import Entry, GameRecord
from ...sims.running.runner import Runner
from ..stats.estimates import UNKNOWN, Estimate, Z, sampled
from ..stats.frames import to_frame
from .decision_rows import decision_frame, decision_row, is_mistake, worst_of
from .decisions import Judge, recorded_payoffs, recorded_results
from .judging import Judgement, Mean, Setting, par
from .losses import losses

PARTS = PAR, LUCK, ERROR, OTHERS = "par", "luck", "error", "others"
WORST = 10
_NO_RESULT: dict[str, Any] = {"score": nan, "result": nan, **dict.fromkeys(PARTS, UNKNOWN)}
_NO_TOTALS = {**_NO_RESULT, "luck_a_hand": UNKNOWN}


class _Hand(NamedTuple):
    """One that was finished."""

    entry: Entry
    ledger: Floats
    setting: Setting


def accounts(judging: Judge, runner: Runner) -> dict[str, Any]:
    """The tables of a review. A run that is told to stop has the hands that it finished."""
    record = judging.record
    settings = [judging.setting(number) for number, entry in enumerate(record.entries) if not entry.hand.stop]
    distinct = list(dict.fromkeys(settings))
    found = runner.each(
        partial(_par, record.rules, distinct, judging.hands_for_par, runner.seed), range(len(distinct)), 1
    )
    pars = dict(zip(distinct, found, strict=True))
    ledgers, decisions = _judged(judging, runner)
    hands = [
        _Hand(entry, ledger + _opening(record.rules, entry, pars[setting]), setting)
        for entry, ledger, setting in zip(record.entries, ledgers, settings, strict=False)
    ]
    by_hand = [row for hand in hands for row in _rows_of_hand(record, hand, pars[hand.setting])]
    if len(ledgers) > len(hands):
        by_hand += _rows_of_unfinished(record, ledgers[-1])
    games = {game: list(_people(record, [*each], pars)) for game, each in groupby(hands, lambda hand: hand.entry.game)}
    people = _people(record, hands, pars) if hands else ({"name": name, **_NO_TOTALS} for name in record.names)
    return {
        "people": to_frame(person | _choices(person["name"], decisions) for person in people),
        "losses": to_frame({"game": game, **row} for game, each in games.items() for row in losses(record.rules, each)),
        "hands": to_frame(by_hand),
        "decisions": decision_frame(decisions),
        "mistakes": decision_frame(worst_of(decisions, WORST)),
    }


def _judged(judging: Judge, runner: Runner) -> tuple[list[Floats], list[dict[str, Any]]]:
    """What the choices add to each hand's ledger, and a row for each choice."""
    record = judging.record
    tasks = [(hand, place) for hand, each in enumerate(record.entries) for place in range(len(each.hand.decisions))]
    judgements = runner.each(lambda one: judging.judged(*tasks[one.start]), range(len(tasks)), 1)
    decisions = list[dict[str, Any]]()
    ledgers = list[Floats]()
    for entry in record.entries:
        ledger = _blank_ledger(record.rules)
        is_enough = False
        for decision, judgement in zip(entry.hand.decisions, judgements, strict=False):
            _enter(ledger, decision.seat, judgement)
            decisions.append(decision_row(record, entry, decision, judgement))
            is_enough |= runner.report(len(decisions), len(tasks))
        ledgers.append(ledger)
        if is_enough:
            break
    judgements.close()
    return ledgers, decisions


def _par(rules: Rules, settings: list[Setting], hands: int, seed: int, one: range) -> Mean:
    return par(rules, settings[one.start], hands, seed)


def _blank_ledger(rules: Rules) -> Floats:
    """A hand's ledger: [part, value or variance, seat]."""
    return np.zeros((len(PARTS), 2, rules.players))


def _opening(rules: Rules, entry: Entry, usual: Mean) -> Floats:
    """The average's own variance is kept apart, as hands share it."""
    ledger = _blank_ledger(rules)
    ledger[PARTS.index(PAR), 0] = usual.value
    ledger[PARTS.index(LUCK), 0] = recorded_payoffs(rules, entry) - usual.value
    return ledger


def _enter(ledger: Floats, seat: int, judgement: Judgement | None) -> None:
    if judgement:
        is_own = np.arange(ledger.shape[2]) == seat
        against = np.array([[-1], [1]])
        ledger[PARTS.index(PAR)] += judgement.best_over_model
        ledger[PARTS.index(LUCK)] += against * judgement.made_over_model
        ledger[PARTS.index(ERROR)] += against * judgement.made_over_best * is_own
        ledger[PARTS.index(OTHERS)] += np.array(judgement.made_over_best) * ~is_own


def _parts(rules: Rules, ledger: Floats, variance_of_average: float) -> dict[str, Estimate]:
    """From [part, value or variance]. Par is in the score's own direction, and the rest are better when higher."""
    sign = game_of(rules).sign(rules)
    estimates = {}
    for part, (value, variance) in zip(PARTS, ledger.tolist(), strict=True):
        if part in (PAR, LUCK):
            variance += variance_of_average
        if part == PAR:
            value *= sign
        reach = Z * sqrt(variance)
        estimates[part] = Estimate(value, value - reach, value + reach)
    return estimates


def _rows_of_hand(record: GameRecord, hand: _Hand, usual: Mean) -> Iterator[dict[str, Any]]:
    results = recorded_results(record.rules, hand.entry)
    for seat, score in enumerate(hand.entry.hand.scores):
        parts = _parts(record.rules, hand.ledger[..., seat], usual.variance[seat])
        yield {**_place(record, hand.entry, seat), "score": score, "result": results[seat], **parts}


def _rows_of_unfinished(record: GameRecord, ledger: Floats) -> Iterator[dict[str, Any]]:
    entry = record.entries[-1]
    judged = {decision.seat for decision in entry.hand.decisions}
    for seat in range(record.rules.players):
        error = _parts(record.rules, ledger[..., seat], 0)[ERROR] if seat in judged else UNKNOWN
        yield {**_place(record, entry, seat), **_NO_RESULT, ERROR: error}


def _place(record: GameRecord, entry: Entry, seat: int) -> dict[str, Any]:
    return {"game": entry.game, "hand": entry.number, "name": record.names[entry.seating[seat]], "seat": seat}


def _people(record: GameRecord, hands: list[_Hand], pars: dict[Setting, Mean]) -> Iterator[dict[str, Any]]:
    entries, ledgers, settings = zip(*hands, strict=True)
    for person, name in enumerate(record.names):
        seats = [entry.seating.index(person) for entry in entries]
        own = np.array([ledger[..., seat] for ledger, seat in zip(ledgers, seats, strict=True)])
        uses = Counter(zip(settings, seats, strict=True))
        shared = sum(times**2 * pars[setting].variance[seat] for (setting, seat), times in uses.items())
        scores = [
            (e.hand.scores[seat], recorded_results(record.rules, e)[seat])
            for e, seat in zip(entries, seats, strict=True)
        ]
        yield {
            "name": name,
            "score": round(sum(score for score, _ in scores), 3),
            "result": round(sum(result for _, result in scores), 3),
            **_parts(record.rules, own.sum(axis=0), shared),
            "luck_a_hand": sampled(own[:, PARTS.index(LUCK), 0].tolist(), shared / len(own) ** 2),
        }


def _choices(name: str, decisions: list[dict[str, Any]]) -> dict[str, int]:
    own = [row for row in decisions if row["name"] == name and not row["forced"]]
    return {"choices": len(own), "mistakes": sum(map(is_mistake, own))}
