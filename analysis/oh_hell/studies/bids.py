"""Bid success in Oh Hell: by table size, hand size, seat and bid, by what the bids add up to, and under the hook."""

from contextlib import suppress
from functools import partial
from itertools import cycle, islice
from typing import Any

import numpy as np

from ....sims.errors import InputError, plural
from ....sims.oh_hell.cards import DECK
from ....sims.oh_hell.logs import Log
from ....sims.oh_hell.rules import OhHell, is_hooked
from ....sims.players import Player
from ....sims.runner import Runner
from ...estimates import Estimate
from ...results import frame
from ...studies.findings import SHARE, Finding, judged, listed
from ...studies.folds import Folds, Sample, counted, estimate, mean, over, share, tallied
from ...studies.hands import TABLE_SIZES
from ...studies.results import OhHellBids
from ...wording import percent, points
from .schedule import deals_of, schedules_for, sizes_of, span

_OTHER_TABLES_SHARE = 6  # they get one schedule for so many at the rules' own table
_FAR = 3  # totals further than this from the tricks are counted with it
FEWER, MADE, MORE = range(3)


class Bids:
    """Some bids, as samples of how many ended each way and of their points."""

    def __init__(self, endings: Sample, points: Sample) -> None:
        self.endings, self.points, self.cases = endings, points, endings.sum(axis=0)

    def rate(self, ending: int = MADE) -> Sample:
        return over(self.endings[ending], self.cases)

    def said(self, ending: int = MADE) -> str:
        return percent(share(self.endings[ending], self.cases))

    def columns(self, bounds: tuple[float, float]) -> dict[str, Any]:
        named = {"made": MADE, "took_more": MORE, "took_fewer": FEWER}
        shares = {name: share(self.endings[ending], self.cases) for name, ending in named.items()}
        return {**counted(self.cases), **shares, "score": mean(self.points, self.cases, bounds)}


class Results:
    """The hands at one table, from which any of their bids can be picked."""

    def __init__(self, rules: OhHell, folds: Folds, name: str = "results") -> None:
        self.sizes = sizes_of(rules)
        self.counts = {cards: folds[name, cards] for cards in self.sizes}  # [seat, bid, tricks]
        tables = {cards: np.array(rules.scores(cards)) for cards in self.sizes}
        self.bounds = min(each.min() for each in tables.values()), max(each.max() for each in tables.values())
        self._sums = np.zeros(
            (4, self.sizes[-1] + 1, rules.players, self.sizes[-1] + 1, self.counts[self.sizes[0]].shape[-1])
        )
        for cards, counts in self.counts.items():
            bids, tricks = np.indices((cards + 1, cards + 1))
            weights = [tricks < bids, tricks == bids, tricks > bids, tables[cards]]
            self._sums[:, cards, :, : cards + 1] = np.einsum("wbt,sbtf->wsbf", weights, counts)

    def pick(self, cards: Any = slice(None), seat: Any = slice(None), bid: Any = slice(None)) -> Bids:
        sums = self._sums[:, cards, seat, bid]
        sums = sums.reshape(4, -1, sums.shape[-1]).sum(axis=1)
        return Bids(sums[:3], sums[3])

    def row(self, **keys: int) -> dict[str, Any]:
        return {**keys, **self.pick(**keys).columns(self.bounds)}


def study(rules: OhHell, people: tuple[Player, ...], hands: int, runner: Runner) -> OhHellBids:
    schedules, others = schedules_for(rules, hands), _other_tables(rules)
    first, *rest = runner.parts(2 * _OTHER_TABLES_SHARE, *[1] * len(others))
    folds = tallied(partial(_play, rules, people, runner.seed), schedules, people, first, games=True)
    results, schedules = Results(rules, folds), folds.trials
    tables = {rules.players: results}
    for other, part in zip(others, rest, strict=True):
        job = partial(_play_plainly, other, tuple(islice(cycle(people), other.players)), runner.seed)
        tables[other.players] = Results(
            other, tallied(job, -(-schedules // _OTHER_TABLES_SHARE), people, part, games=True)
        )
    tables = dict(sorted(tables.items()))
    everything, seats, sizes = results.pick(), range(rules.players), results.sizes
    totals = [Bids(folds["total"][place], folds["total points"][place]) for place in range(2 * _FAR + 1)]
    hook = Hook(rules, folds, results) if rules.bidding == "in-turn" else None
    notes = ["Simultaneous bidding has no hook, so there is none to measure."] * (hook is None)
    if hook and rules.hook is not True:
        notes.append("The hook's figures compare a hook on every hand with none, although these rules differ.")
    if len(set(people)) > 1:
        notes.append("At other table sizes, the players named are repeated or left off from the end of the list.")
    return OhHellBids(
        rules=rules,
        players=people,
        seed=runner.seed,
        hands=schedules * len(rules.rounds),
        basis=plural(schedules * len(rules.rounds), "hand"),
        notes=notes,
        made=share(everything.endings[MADE], everything.cases),
        findings=listed(
            _on_sizes(results),
            _on_tables(tables),
            _on_seats(results, rules.players - 1),
            _on_bids(results),
            _on_misses(results),
            _on_totals(folds),
            hook.finding() if hook else None,
        ),
        by_table=frame({"players": players, **each.row()} for players, each in tables.items()),
        by_table_and_cards=frame(
            {"players": players, **each.row(cards=cards)} for players, each in tables.items() for cards in each.sizes
        ),
        by_cards=frame(results.row(cards=cards) for cards in sizes),
        by_seat=frame(results.row(seat=seat) for seat in seats),
        by_person=frame(
            {
                "person": person,
                "player": people[person].name,
                **Bids(folds["person"][person], folds["person points"][person]).columns(results.bounds),
            }
            for person in seats
        ),
        by_bid=frame(_with_share(results, everything, bid=bid) for bid in range(sizes[-1] + 1)),
        by_cards_and_bid=frame(
            _with_share(results, results.pick(cards), cards=cards, bid=bid)
            for cards in sizes
            for bid in range(cards + 1)
        ),
        by_cards_seat_and_bid=frame(
            results.row(cards=cards, seat=int(seat), bid=int(bid))
            for cards in sizes
            for seat, bid in np.argwhere(results.counts[cards][..., 0].sum(axis=2))
        ),
        bids_and_tricks=frame(
            {"cards": cards, "bid": bid, "tricks": tricks, **counted(cases), "chance": share(hits, cases)}
            for cards in sizes
            for bid, taken in enumerate(results.counts[cards].sum(axis=0))
            if (cases := taken.sum(axis=0))[0]
            for tricks, hits in enumerate(taken)
        ),
        by_total=frame(
            {
                "bids_over_tricks": place - _FAR,
                "share": share(bids.cases / rules.players, everything.cases / rules.players),
                **bids.columns(results.bounds),
            }
            for place, bids in enumerate(totals)
        ),
        hook=frame(hook.row(cards) for cards in sizes) if hook else frame([]),
    )


def _other_tables(rules: OhHell) -> list[OhHell]:
    """The same rules for the other usual table sizes, less any hands that are too large to deal there."""
    found = []
    for players in TABLE_SIZES:
        fitting = [cards for cards, _ in rules.rounds if cards * players <= len(DECK)]
        for changes in [{}, {"schedule": fitting}] * (players != rules.players):
            with suppress(InputError):
                found.append(rules.replace(players=players, **changes))
                break
    return found


def _count(folds: Folds, name: str, log: Log) -> None:
    cards, players = log.round.cards, log.rules.players
    folds.count((name, cards), (np.arange(players)[:, None], players), (log.bids, cards + 1), (log.tricks, cards + 1))


def _play_plainly(rules: OhHell, people: tuple[Player, ...], seed: int, folds: Folds, trials: range) -> None:
    for round_, keys in deals_of(rules, seed, trials):
        _count(folds, "results", Log(rules, round_, people, keys))


def _play(rules: OhHell, people: tuple[Player, ...], seed: int, folds: Folds, trials: range) -> None:
    flipped = {hooked: rules.replace(hook=not hooked) for hooked in (False, True)}
    for round_, keys in deals_of(rules, seed, trials):
        cards, log = round_.cards, Log(rules, round_, people, keys)
        _count(folds, "results", log)
        endings, scores = (np.sign(log.tricks - log.bids) + 1, 3), np.array(rules.scores(cards))[log.bids, log.tricks]
        total = (log.bids.sum(axis=0) - cards).clip(-_FAR, _FAR) + _FAR, 2 * _FAR + 1
        for name, cell in (("total", total), ("person", (log.people, rules.players))):
            folds.count(name, cell, endings)
            folds.count(f"{name} points", cell, weights=scores)
        if rules.bidding == "in-turn":
            other = Log(flipped[hooked := is_hooked(rules, cards)], round_, people, keys)
            _count(folds, "flipped", other)
            folds.total(("even", cards), (other if hooked else log).bids.sum(axis=0) == cards)


def _with_share(results: Results, among: Bids, **keys: int) -> dict[str, Any]:
    return {**keys, "share": share(results.pick(**keys).cases, among.cases), **results.row(**keys)}


class Hook:
    """The dealer's results on the same deals, with the hook and without."""

    def __init__(self, rules: OhHell, folds: Folds, results: Results) -> None:
        self._sign, self._bounds, flipped = rules.scoring.sign, results.bounds, Results(rules, folds, "flipped")
        self._even = {cards: folds["even", cards] for cards in results.sizes}
        self._pairs = {
            cards: [each.pick(cards, rules.players - 1) for each in (results, flipped)][
                :: 1 if is_hooked(rules, cards) else -1
            ]
            for cards in results.sizes
        }

    def row(self, cards: int) -> dict[str, Any]:
        return {"cards": cards, **self._columns([cards])}

    def _columns(self, sizes: list[int]) -> dict[str, Any]:
        hooked, free = (
            Bids(np.sum([each.endings for each in side], axis=0), np.sum([each.points for each in side], axis=0))
            for side in zip(*(self._pairs[cards] for cards in sizes), strict=True)
        )
        most = self._bounds[1] - self._bounds[0]
        return {
            **counted(free.cases),
            "barred": share(np.sum([self._even[cards] for cards in sizes], axis=0), free.cases),
            "made_hooked": share(hooked.endings[MADE], free.cases),
            "made_free": share(free.endings[MADE], free.cases),
            "cost": mean(self._sign * (free.points - hooked.points), free.cases, (-most, most)),
        }

    def finding(self) -> Finding | None:
        whole = self._columns(list(self._pairs))
        worst = max(self._pairs, key=lambda cards: self.row(cards)["cost"].value)
        return judged(
            "hook",
            whole["cost"],
            "points a deal",
            f"It bars the bid that the dealer wants in {percent(whole['barred'])} of hands. The dealer makes "
            f"{percent(whole['made_hooked'])} of bids with it and {percent(whole['made_free'])} without, and loses "
            f"{points(whole['cost'])} points a deal; with {plural(worst, 'card')}, {points(self.row(worst)['cost'])}.",
            up="The hook costs the dealer about {} points a deal",
            down="The hook gains the dealer about {} points a deal",
            level="The hook has no clear cost for the dealer",
        )


def _on_sizes(results: Results) -> Finding | None:
    if not (half := len(results.sizes) // 2):
        return None
    small, large = results.sizes[:half], results.sizes[-half:]
    few, many = results.pick(small), results.pick(large)
    return judged(
        "hand-size",
        estimate(few.rate() - many.rate()),
        SHARE,
        f"{results.pick().said()} of all bids are made: {few.said()} with {span(small)}, and {many.said()} with "
        f"{span(large)}.",
        up="Small hands are easier to bid than large ones",
        down="Large hands are easier to bid than small ones",
        level="Hand size makes no clear difference to bids made",
    )


def _on_tables(tables: dict[int, Results]) -> Finding | None:
    others = list(tables)
    fewest, most = others[0], others[-1]
    shared = sorted(set(tables[fewest].sizes) & set(tables[most].sizes))
    if fewest == most or not shared:
        return None
    small, large = tables[fewest].pick(shared), tables[most].pick(shared)
    # The two may have had different numbers of trials, so their folds cannot be paired.
    one, other = estimate(small.rate()), estimate(large.rate())
    gap, reach = other.value - one.value, float(np.hypot(one.high - one.value, other.high - other.value))
    return judged(
        "table-size",
        Estimate(gap, gap - reach, gap + reach),
        SHARE,
        f"With {span(shared)}, {small.said()} of bids are made at a table of {fewest}, and {large.said()} at a table "
        f"of {most}.",
        up="Bids succeed more often at a larger table",
        down="Bids succeed less often at a larger table",
        level="Table size makes no clear difference to bids made",
    )


def _on_seats(results: Results, dealer: int) -> Finding | None:
    last, rest = results.pick(seat=dealer), results.pick(seat=slice(dealer))
    return judged(
        "seat",
        estimate(last.rate() - rest.rate()),
        SHARE,
        f"The dealer makes {last.said()} of bids, and the other seats {rest.said()}.",
        up="The dealer's bids succeed more often than the others'",
        down="The dealer's bids succeed less often than the others'",
        level="The dealer does not clearly differ from the other seats",
    )


def _on_bids(results: Results) -> Finding | None:
    zero, more = results.pick(bid=0), results.pick(bid=slice(1, None))
    return judged(
        "bid",
        estimate(zero.rate() - more.rate()),
        SHARE,
        f"{percent(share(zero.cases, zero.cases + more.cases))} of bids are zero. They are made {zero.said()} of the "
        f"time, and other bids {more.said()}.",
        up="Bids of zero are made more often than others",
        down="Bids of zero are made less often than others",
        level="Zero is not clearly safer or riskier than other bids",
    )


def _on_misses(results: Results) -> Finding | None:
    bids = results.pick(results.sizes[-1])
    return judged(
        "tricks",
        estimate(bids.rate(MORE) - bids.rate(FEWER)),
        SHARE,
        f"With {span(results.sizes[-1:])}, {bids.said(MORE)} of bidders take more tricks than they bid, and "
        f"{bids.said(FEWER)} take fewer.",
        up="More bids fail by too many tricks than by too few",
        down="More bids fail by too few tricks than by too many",
        level="Misses lean clearly neither to too many tricks nor to too few",
    )


def _on_totals(folds: Folds) -> Finding | None:
    gaps = np.arange(-_FAR, _FAR + 1)
    near, far, under, above = (
        Bids(folds["total"][part].sum(axis=0), folds["total points"][part].sum(axis=0))
        for part in (abs(gaps) <= 1, abs(gaps) > 1, gaps < 0, gaps > 0)
    )
    return judged(
        "total",
        estimate(near.rate() - far.rate()),
        SHARE,
        f"{near.said()} are made when they add up to within one of the tricks, and {far.said()} otherwise. When they "
        f"add up to too few, {under.said(MORE)} of players take more than they bid and {under.said(FEWER)} fewer. "
        f"When to too many, {above.said(MORE)} take more and {above.said(FEWER)} fewer.",
        up="Bids fail more often when their total is far from the tricks",
        down="Bids fail less often when their total is far from the tricks",
        level="How far the bids' total is from the tricks makes no clear difference",
    )
