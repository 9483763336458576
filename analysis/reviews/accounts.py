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
from ...sims.core.rules import Round, Rules
from ...sims.engine.draws import stream
from ...sims.engine.inference.weighting import Floats
from ...sims.games import game_of
from ...sims.players.player import Player
from ...sims.records.reading import Entry, GameRecord
from ...sims.running.runner import MOST_SEED, Runner
from ..advice.effort import Effort
from ..advice.query import Query
from ..stats.estimates import Estimate, Z, sampled, student
from ..stats.frames import to_frame
from .judging import Judgement, Mean, judge, par
from .losses import losses

PARTS = PAR, LUCK, ERROR, OTHERS = "par", "luck", "error", "others"
WORST = 10
_HANDS_FOR_PAR = 16  # for each deal of a decision

Setting = tuple[Round, tuple[Player, ...]]


class _Hand(NamedTuple):
    entry: Entry
    ledger: Floats
    setting: Setting


def accounts(
    record: GameRecord, query: type[Query], people: tuple[Player, ...], deals: int, runner: Runner
) -> dict[str, Any]:
    """The tables of a review. A run that is told to stop has the hands that it finished."""
    settings = [(e.hand.round, tuple(people[person] for person in e.seating)) for e in record.entries]
    distinct = list(dict.fromkeys(settings))
    found = runner.each(partial(_par, record.rules, distinct, deals, runner.seed), range(len(distinct)), 1)
    pars = dict(zip(distinct, found, strict=True))
    tasks = [(hand, place) for hand, each in enumerate(record.entries) for place in range(len(each.hand.decisions))]

    def judged(one: range) -> Judgement | None:
        number, place = tasks[one.start]
        entry = record.entries[number]
        round_, seated = settings[number]
        own = Runner(stream(runner.seed, "review", number, place) & MOST_SEED, 1)
        query_for = partial(query, people=seated, effort=Effort(deals, None), runner=own)
        is_renege = entry.hand.renege and place == len(entry.hand.decisions) - 1
        ended_at = _payoffs(record.rules, entry) if is_renege else None
        return judge(query_for, record.rules, round_, entry.hand.decisions[place], deals, ended_at)

    judgements = runner.each(judged, range(len(tasks)), 1)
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
    worst = sorted((row for row in decisions if row["cost"].low > 0), key=lambda row: -row["cost"].value)[:WORST]
    hands = list(map(_Hand, record.entries, ledgers, settings))
    games = {game: list(_people(record, [*each], pars)) for game, each in groupby(hands, lambda hand: hand.entry.game)}
    return {
        "people": to_frame(person | _choices(person["name"], decisions) for person in _people(record, hands, pars)),
        "losses": to_frame({"game": game, **row} for game, each in games.items() for row in losses(record.rules, each)),
        "hands": to_frame(_hands(record, ledgers, [pars[each] for each in settings])),
        "decisions": to_frame(decisions),
        "mistakes": to_frame(worst),
    }


def _par(rules: Rules, settings: list[Setting], deals: int, seed: int, one: range) -> Mean:
    return par(rules, *settings[one.start], _HANDS_FOR_PAR * deals, seed)


def _payoffs(rules: Rules, entry: Entry) -> Floats:
    return game_of(rules).sign(rules) * np.array(_results(rules, entry), np.float64)


def _results(rules: Rules, entry: Entry) -> list[float]:
    """Each seat's payoff, in the score's own direction."""
    game = game_of(rules)
    by_side = game.payoffs(rules, np.array(entry.hand.scores[: game.sides(rules)])).tolist()
    return [by_side[seat % len(by_side)] for seat in range(rules.players)]


def _opening(rules: Rules, entry: Entry, usual: Mean) -> Floats:
    """A hand's ledger: [part, value or variance, seat]. The average's own variance is kept apart, as hands share it."""
    ledger = np.zeros((len(PARTS), 2, rules.players))
    ledger[PARTS.index(PAR), 0] = usual.value
    ledger[PARTS.index(LUCK), 0] = _payoffs(rules, entry) - usual.value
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
        results = _results(record.rules, entry)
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
            (e.hand.scores[seat], _results(record.rules, e)[seat]) for e, seat in zip(entries, seats, strict=True)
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
    return {"choices": len(own), "mistakes": sum(row["cost"].low > 0 for row in own)}


def _row(record: GameRecord, entry: Entry, decision: Decision, judgement: Judgement | None) -> dict[str, Any]:
    cost = Estimate(0.0, 0.0, 0.0)
    if judgement and judgement.deals:
        gain, variance = (float(each[decision.seat]) for each in judgement.made_over_best)
        reach = student(max(judgement.deals - 1, 1)) * sqrt(variance)
        cost = Estimate(0.0 - gain, -gain - reach, reach - gain)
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
        "cost": cost,
    }


def _in_words(move: Any) -> str:
    return f"{move['trump']}: {' '.join(move['discards'])}" if isinstance(move, dict) else str(move)
