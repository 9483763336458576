"""Oh Hell's bid chart and rule of thumb: fitted on some deals, and then played on others by one seat of each."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any

import numpy as np

from ....sims.core.rules import Round
from ....sims.engine.compiler.jit import Ints
from ....sims.engine.draws import keys_of, stream
from ....sims.errors import InputError, plural
from ....sims.oh_hell.compiled.logs import Log
from ....sims.oh_hell.compiled.terms import score_bounds
from ....sims.oh_hell.players import ROSTER
from ....sims.oh_hell.rules import OhHell
from ....sims.oh_hell.scoring import THOUSANDTHS
from ....sims.oh_hell.seats import is_hooked
from ....sims.play.seat_names import place_in_words
from ....sims.players.player import Player, plays_alike
from ....sims.running.runner import Runner
from ...results import rows_in
from ...stats.folds import Folds, counted, mean, share, tallied
from ...stats.frames import to_frame
from ...stats.wording import opening, percent
from ...studies.findings import Finding, listed
from ...studies.lookups import MOST_FITTED, advised, gathered, loss_in_words
from ...studies.results import BidChart
from ..query import OhHellQuery
from .chart_fitting import Chart, Hands, Kind, Thumb, hands_in, joined, total
from .counting import barred_bids, by_trumps, columns_of, counted_rounds, payoffs_after, position_at, situation
from .schedule import deals_of, schedules_for

_BLOCK = 512  # schedules
_CANDIDATES = 64  # deals from which a worked hand is picked


def study(rules: OhHell, people: tuple[Player, ...], hands: int, runner: Runner) -> BidChart:
    rounds = counted_rounds(rules)
    if not rounds:
        raise InputError("Every hand of these rules is played on the forehead, so there is no hand to count.")
    fitting, testing, advising = runner.parts(1, 3, 1)
    maker = _Maker(rules, people, runner.seed)
    maker.fit(gathered(maker.bids_heard, schedules_for(rules, min(hands, MOST_FITTED)), _BLOCK, fitting))
    cells = list(maker.cells())
    given = [[row["bid"] for row in cells], [str(each) for each in maker.thumbs.values()]]
    folds = tallied(maker.test, schedules_for(rules, hands), people, testing, games=True, given=given)
    losses = [_losses(rules, folds, "Always", slice(None))]
    losses += [_losses(rules, folds, _title(kind), [place]) for place, kind in enumerate(maker.kinds)]
    whole = losses[0]
    return BidChart(
        rules=rules,
        players=people,
        seed=runner.seed,
        basis=f"{plural(folds.trials * len(rounds), 'hand')}, after fitting on others",
        notes=list(_notes(rules)),
        findings=listed(*_findings(whole, people[0])),
        steps=list(_steps(rules, maker.charts.keys())),
        rule_of_thumb=_rule_of_thumb(rules, maker.thumbs),
        values=to_frame(
            {"count": "With trumps" if has_trumps else "Without trumps", "feature": name, "value": value}
            for has_trumps, chart in maker.charts.items()
            for name, value in chart.values.items()
        ),
        cells=to_frame(cells),
        examples=to_frame(maker.examples(advising)),
        loss=whole["loss"],
        thumb_loss=whole["thumb_loss"],
        wins=None,
        thumb_wins=None,
        losses=to_frame(losses),
    )


class _Maker:
    def __init__(self, rules: OhHell, people: tuple[Player, ...], seed: int) -> None:
        self._rules = rules
        self._people = people
        self._seed = seed
        self._kinds = {each: Kind(bool(column.has_trumps), each.cards) for each, column in columns_of(rules).items()}
        self.kinds = sorted(set(self._kinds.values()), key=lambda kind: (not kind.has_trumps, kind.cards))
        self.charts: dict[bool, Chart] = {}
        self.thumbs: dict[bool, Thumb] = {}

    def _logs(self, trials: range, purpose: str, *, is_played: bool) -> Iterator[tuple[Log, Kind, Ints]]:
        for round_, keys in deals_of(self._rules, self._seed, trials, f"chart {purpose}"):
            if round_ in self._kinds:
                for log, own, deals in by_trumps(Log(self._rules, round_, self._people, keys, is_played=is_played)):
                    yield log, self._kinds[own], deals

    def bids_heard(self, trials: range) -> list[tuple[Kind, Hands]]:
        """Those of the first player and of any like it, but for those that the hook may have forced."""
        models = [person for person, player in enumerate(self._people) if plays_alike(player, self._people[0])]
        found = []
        for log, kind, _ in self._logs(trials, "fit", is_played=False):
            for person in models:
                seats = _seats_of(log, person)
                found.append((kind, hands_in(log, kind, seats).where(barred_bids(log, seats).sum(axis=0) == 0)))
        return found

    def fit(self, blocks: list[list[tuple[Kind, Hands]]]) -> None:
        parts = defaultdict(list)
        for kind, hands in (each for block in blocks for each in block):
            parts[kind].append(hands)
        for has_trumps in dict.fromkeys(kind.has_trumps for kind in self.kinds):
            by_size = {kind.cards: joined(parts[kind]) for kind in self.kinds if kind.has_trumps == has_trumps}
            self.charts[has_trumps] = Chart(by_size)
            self.thumbs[has_trumps] = Thumb(joined(list(by_size.values())))

    def test(self, folds: Folds, trials: range) -> None:
        for log, kind, deals in self._logs(trials, "test", is_played=True):
            seats = _seats_of(log, 0)
            hands = hands_in(log, kind, seats)
            barred = barred_bids(log, seats)
            own = payoffs_after(log, seats, hands.bids)
            cell = self.kinds.index(kind), len(self.kinds)
            folds.count("hands", cell, of=deals)
            for name, bidder in (("chart", self.charts[kind.has_trumps]), ("thumb", self.thumbs[kind.has_trumps])):
                bids = bidder.bids(kind.cards, hands, barred)
                folds.count(name, cell, weights=(own - payoffs_after(log, seats, bids)) / THOUSANDTHS, of=deals)
                folds.count(f"{name} agrees", cell, weights=bids == hands.bids, of=deals)

    def cells(self) -> Iterator[dict[str, Any]]:
        for kind in self.kinds:
            heading = {"grid": _title(kind), "rows": "Trumps" if kind.has_trumps else "Longest suit"}
            for cell in self.charts[kind.has_trumps].grids[kind.cards].cells():
                yield heading | {"cards": kind.cards, "trumps": kind.has_trumps} | cell

    def examples(self, runner: Runner) -> Iterator[dict[str, Any]]:
        """A large hand that is first to bid, a middling one that is last, and a small one between."""
        rounds = sorted(counted_rounds(self._rules))
        last = self._rules.players - 1
        picks = (rounds[-1], 0), (rounds[len(rounds) // 2], last), (rounds[len(rounds) // 4], (last + 1) // 2)
        for number, (round_, seat) in enumerate(picks):
            yield self._example(round_, seat, stream(self._seed, "chart example", number), runner)
            if runner.report(number + 1, len(picks)):
                return

    def _example(self, round_: Round, seat: int, source: int, runner: Runner) -> dict[str, Any]:
        """If one comes up, a hand with a trick in it, on which the chart and the player agree."""
        dealt = Log(self._rules, round_, self._people, keys_of(source, range(_CANDIDATES)), is_played=False)
        log, own, _ = max(by_trumps(dealt), key=lambda each: len(each[2]))
        kind = self._kinds[own]
        chart = self.charts[kind.has_trumps]
        seats = np.full(len(log.keys), seat)
        hands = hands_in(log, kind, seats)
        bids = chart.bids(kind.cards, hands, barred_bids(log, seats))
        deal = int((2 * (bids == hands.bids) + (bids > 0)).argmax())
        position = position_at(log, seat, deal)
        advice = advised(OhHellQuery, position, (self._people[0], ROSTER.player("club")), runner)
        held = hands.held[deal]
        rows = plural(held, "trump") if kind.has_trumps else f"a longest suit of {held}"
        counted = plural(total(chart.values, hands.for_chart)[deal], "point").replace("-", "−")
        make = next(row["make"] for row in rows_in(advice, "table") if row["bid"] == advice.best)
        return {
            "hand": " ".join(position.hand),
            "situation": f"You are {place_in_words(self._rules, seat)}, and {situation(position)}.",
            "by_chart": f"With {rows} and {counted}, the chart bids {bids[deal]}.",
            "advice": f"Bid {advice.best}: it is made {percent(make, 0)} of the time.",
            "reasons": " ".join(advice.reasons),
        }


def _seats_of(log: Log, person: int) -> Ints:
    return np.asarray((log.people == person).argmax(axis=0))


def _title(kind: Kind) -> str:
    return plural(kind.cards, "card") + ("" if kind.has_trumps else ", without trumps")


def _losses(rules: OhHell, folds: Folds, when: str, part: Any) -> dict[str, Any]:
    most = float(np.ptp([score_bounds(rules, each.cards) for each in rules.rounds])) / THOUSANDTHS
    cases = folds["hands"][part].sum(axis=0)
    row = {"when": when, **counted(cases)}
    for name, prefix in (("chart", ""), ("thumb", "thumb_")):
        row[f"{prefix}loss"] = mean(folds[name][part].sum(axis=0), cases, (-most, most))
        row[f"{prefix}agrees"] = share(folds[f"{name} agrees"][part].sum(axis=0), cases)
    return row


def _findings(whole: dict[str, Any], model: Player) -> Iterator[Finding]:
    for topic, name, prefix in (("chart", "the chart", ""), ("rule-of-thumb", "the rule of thumb", "thumb_")):
        yield Finding(
            topic,
            f"Bidding by {name} {loss_in_words(whole[f'{prefix}loss'])} against {model}'s own bids",
            f"It makes the same bid in {percent(whole[f'{prefix}agrees'], 0)} of hands. "
            f"Either way, {model} plays the cards.",
            whole[f"{prefix}loss"],
            "points",
        )


def _steps(rules: OhHell, kinds: Any) -> Iterator[str]:
    share = f" A fair share is the cards in a hand divided by {rules.players}." if rules.bidding == "in-turn" else ""
    yield f"Add up your points.{share}"
    rows = {True: "the trumps that you hold", False: "the length of your longest suit"}
    by = f"{rows[True]} or, without trumps, {rows[False]}" if len(kinds) > 1 else rows[next(iter(kinds))]
    yield f"In the grid for your hand's size, find your points in the column for {by}. That row is your bid."
    if any(is_hooked(rules, each.cards) for each in rules.rounds):
        yield "If the hook bars that bid, go one up or down: toward the bid whose points are nearer to yours."


def _rule_of_thumb(rules: OhHell, thumbs: dict[bool, Thumb]) -> str:
    openings = {True: "With trumps, ", False: "Without trumps, "} if len(thumbs) > 1 else dict.fromkeys(thumbs, "")
    sentences = [f"{openings[has_trumps]}{thumb}." for has_trumps, thumb in thumbs.items()]
    if any(is_hooked(rules, each.cards) for each in rules.rounds):
        sentences.append("If the hook bars that bid, go one higher if you can.")
    return " ".join(map(opening, sentences))


def _notes(rules: OhHell) -> Iterator[str]:
    yield "The chart is for a level game, and takes no account of the scores."
    if len(counted_rounds(rules)) < len(rules.rounds):
        yield "It leaves out the one-card hand, in which you cannot see your card."
    if rules.turning == "after-bids":
        yield "The card is turned only after the bids, so a hand is counted as one without trumps."
