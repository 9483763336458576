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
from math import sqrt
from typing import Any, NamedTuple

import numpy as np

from ...sims.core.record import Decision
from ...sims.core.rules import Rules
from ...sims.engine.inference.weighting import Floats
from ...sims.games import game_of
from ...sims.records.reading import Entry, GameRecord
from ...sims.running.runner import Runner
from ..stats.estimates import UNKNOWN, Estimate, Z, sampled, student
from ..stats.frames import to_frame
from .decisions import Judge, recorded_payoffs, recorded_results
from .judging import Judgement, Mean, Setting, par
from .losses import losses

PARTS = PAR, LUCK, ERROR, OTHERS = "par", "luck", "error", "others"
WORST = 10


class _Hand(NamedTuple):
    entry: Entry
    ledger: Floats
    setting: Setting


def accounts(judging: Judge, runner: Runner) -> dict[str, Any]:
    """The tables of a review. A run that is told to stop has the hands that it finished."""
    record = judging.record
    settings = [*map(judging.setting, range(len(record.entries)))]
    distinct = list(dict.fromkeys(settings))
    found = runner.each(
        partial(_par, record.rules, distinct, judging.hands_for_par, runner.seed), range(len(distinct)), 1
    )
    pars = dict(zip(distinct, found, strict=True))
    tasks = [(hand, place) for hand, each in enumerate(record.entries) for place in range(len(each.hand.decisions))]
    judgements = runner.each(lambda one: judging.judged(*tasks[one.start]), range(len(tasks)), 1)
    done = 0
    decisions = list[dict[str, Any]]()
    ledgers = list[Floats]()
    for entry, setting in zip(record.entries, settings, strict=True):
        ledger = _opening(record.rules, entry, pars[setting])
        is_enough = False
        for decision, judgement in zip(entry.hand.decisions, judgements, strict=False):
            is_enough |= runner.report(done := done + 1, len(tasks))
            _enter(ledger, decision.seat, judgement)
            decisions.append(_row(record, entry, decision, judgement))
        ledgers.append(ledger)
        if is_enough:
            break
    judgements.close()
    hands = list(map(_Hand, record.entries, ledgers, settings))
    games = {game: list(_people(record, [*each], pars)) for game, each in groupby(hands, lambda hand: hand.entry.game)}
    return {
        "people": to_frame(person | _choices(person["name"], decisions) for person in _people(record, hands, pars)),
        "losses": to_frame({"game": game, **row} for game, each in games.items() for row in losses(record.rules, each)),
        "hands": to_frame(_hands(record, ledgers, [pars[each] for each in settings])),
        "decisions": to_frame(decisions),
        "mistakes": to_frame(worst_of(decisions, WORST)),
    }


def _par(rules: Rules, settings: list[Setting], hands: int, seed: int, one: range) -> Mean:
    return par(rules, settings[one.start], hands, seed)


def _opening(rules: Rules, entry: Entry, usual: Mean) -> Floats:
    """A hand's ledger: [part, value or variance, seat]. The average's own variance is kept apart, as hands share it."""
    ledger = np.zeros((len(PARTS), 2, rules.players))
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


def _hands(record: GameRecord, ledgers: list[Floats], pars: list[Mean]) -> Iterator[dict[str, Any]]:
    for entry, ledger, usual in zip(record.entries, ledgers, pars, strict=False):
        results = recorded_results(record.rules, entry)
        for seat, person in enumerate(entry.seating):
            yield {
                **{"game": entry.game, "hand": entry.number, "name": record.names[person], "seat": seat},
                **{"score": entry.hand.scores[seat], "result": results[seat]},
                **_parts(record.rules, ledger[..., seat], usual.variance[seat]),
            }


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
    return {"choices": len(own), "mistakes": sum(map(_is_mistake, own))}


def worst_of(decisions: list[dict[str, Any]], most: int) -> list[dict[str, Any]]:
    """Of those whose cost is clear."""
    return sorted(filter(_is_mistake, decisions), key=_gravity, reverse=True)[:most]


def _is_mistake(row: dict[str, Any]) -> bool:
    return bool(row["win_cost" if row["aim"] == "win" else "cost"].low > 0)


def _gravity(row: dict[str, Any]) -> tuple[float, float]:
    return row["win_cost"].value if row["aim"] == "win" else 0, row["cost"].value


def _cost(gain: Mean, seat: int, deals: float) -> Estimate:
    value, variance = (float(each[seat]) for each in gain)
    reach = student(max(deals - 1, 1)) * sqrt(variance)
    return Estimate(0.0 - value, 0.0 - value - reach, reach - value)


def _row(record: GameRecord, entry: Entry, decision: Decision, judgement: Judgement | None) -> dict[str, Any]:
    cost = _cost(judgement.made_over_best, decision.seat, judgement.deals) if judgement else Estimate(0.0, 0.0, 0.0)
    win_cost = UNKNOWN
    if judgement and judgement.wins_over_best:
        win_cost = _cost(judgement.wins_over_best, 0, judgement.deals)
    is_renege = entry.hand.renege and decision is entry.hand.decisions[-1]
    plays = decision.seen.get("plays", [])
    trump = decision.seen.get("trump")
    return {
        **{"game": entry.game, "hand": entry.number, "name": record.names[entry.seating[decision.seat]]},
        **{"kind": "renege" if is_renege else decision.kind, "trick": decision.trick},
        "held": decision.seen["hand"],
        "trump": trump if trump == "none" else decision.seen.get("turn_up") or trump,
        "bids": decision.seen.get("bids", decision.seen.get("auction")),
        "on_table": plays[len(plays) - len(plays) % record.rules.players :],
        "made": _in_words(decision.made),
        "best": _in_words(judgement.best if judgement else decision.made),
        "forced": judgement is None,
        "aim": "points" if win_cost is UNKNOWN else "win",
        "cost": cost,
        "win_cost": win_cost,
    }


def _in_words(move: Any) -> str:
    return f"{move['trump']}: {' '.join(move['discards'])}" if isinstance(move, dict) else str(move)
