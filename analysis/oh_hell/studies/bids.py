"""Bid success in Oh Hell: by table size, hand size, seat and bid, by what the bids add up to, and under the hook."""

from contextlib import suppress
from functools import partial
from itertools import cycle, islice
from typing import Any

import numpy as np

from ....sims.errors import InputError, plural
from ....sims.oh_hell.compiled.logs import Log
from ....sims.oh_hell.rules import USUAL_TABLES, OhHell, deck_of, is_open_ended
from ....sims.oh_hell.seats import is_barred, is_hooked
from ....sims.players.player import Player
from ....sims.running.runner import Runner
from ...stats.folds import Folds, counted, share, tallied
from ...stats.frames import to_frame
from ..results import OhHellBids
from .bid_counts import FAR, MADE, Bids, Hook, Results
from .bid_findings import findings
from .schedule import deals_of, schedules_for

_OTHER_TABLES_SHARE = 6  # they get one schedule for so many at the rules' own table


def study(rules: OhHell, people: tuple[Player, ...], hands: int, runner: Runner) -> OhHellBids:
    schedules = schedules_for(rules, hands)
    others = _other_tables(rules)
    first, *rest = runner.parts(2 * _OTHER_TABLES_SHARE, *[1] * len(others))
    folds = tallied(partial(_play, rules, people, runner.seed), schedules, people, first, games=True)
    results = Results(rules, folds)
    hands = folds.trials * len(rules.rounds)
    tables = {rules.players: results}
    for other, part in zip(others, rest, strict=True):
        job = partial(_play_plainly, other, tuple(islice(cycle(people), other.players)), runner.seed)
        tables[other.players] = Results(
            other, tallied(job, -(-schedules // _OTHER_TABLES_SHARE), people, part, games=True)
        )
    tables = dict(sorted(tables.items()))
    everything = results.pick()
    seats = range(rules.players)
    sizes = results.sizes
    totals = [Bids(folds["total"][place], folds["total points"][place]) for place in range(2 * FAR + 1)]
    hook = Hook(rules, folds, results) if rules.bidding == "in-turn" else None
    notes = ["Simultaneous bidding has no hook, so there is none to measure."] if hook is None else []
    if hook and rules.hook is not True:
        notes.append("The hook's figures compare a hook on every hand with none, although these rules differ.")
    if is_open_ended(rules):
        notes.append("These figures are for the schedule, played once through, whenever a game would end.")
    if len(set(people)) > 1:
        notes.append("At other table sizes, the players named are repeated or left off from the end of the list.")
    return OhHellBids(
        rules=rules,
        players=people,
        seed=runner.seed,
        hands=hands,
        basis=plural(hands, "hand"),
        notes=notes,
        made=share(everything.endings[MADE], everything.cases),
        findings=findings(rules, folds, tables, hook),
        by_table=to_frame({"players": players, **each.row()} for players, each in tables.items()),
        by_table_and_cards=to_frame(
            {"players": players, **each.row(cards=cards)} for players, each in tables.items() for cards in each.sizes
        ),
        by_cards=to_frame(results.row(cards=cards) for cards in sizes),
        by_seat=to_frame(results.row(seat=seat) for seat in seats),
        by_person=to_frame(
            {
                "person": person,
                "player": people[person].name,
                **Bids(folds["person"][person], folds["person points"][person]).columns(results.bounds),
            }
            for person in seats
        ),
        by_bid=to_frame(_with_share(results, everything, bid=bid) for bid in range(sizes[-1] + 1)),
        by_cards_and_bid=to_frame(
            _with_share(results, results.pick(cards), cards=cards, bid=bid)
            for cards in sizes
            for bid in range(cards + 1)
        ),
        by_cards_seat_and_bid=to_frame(
            results.row(cards=cards, seat=int(seat), bid=int(bid))
            for cards in sizes
            for seat, bid in np.argwhere(results.counts[cards][..., 0].sum(axis=2))
        ),
        bids_and_tricks=to_frame(
            {"cards": cards, "bid": bid, "tricks": tricks, **counted(cases), "chance": share(hits, cases)}
            for cards in sizes
            for bid, taken in enumerate(results.counts[cards].sum(axis=0))
            if (cases := taken.sum(axis=0))[0]
            for tricks, hits in enumerate(taken)
        ),
        by_total=to_frame(
            {
                "bids_over_tricks": place - FAR,
                "share": share(bids.cases / rules.players, everything.cases / rules.players),
                **bids.columns(results.bounds),
            }
            for place, bids in enumerate(totals)
        ),
        hook=to_frame(hook.row(cards) for cards in sizes) if hook else to_frame([]),
    )


def _other_tables(rules: OhHell) -> list[OhHell]:
    """The same rules for the other usual table sizes, less any hands that are too large to deal there."""
    found = []
    for players in USUAL_TABLES:
        if players == rules.players:
            continue
        fitting = [cards for cards, _ in rules.rounds if cards * players <= len(deck_of(rules, players))]
        for changes in ({}, {"schedule": fitting}):
            with suppress(InputError):
                found.append(rules.replace(players=players, **changes))
                break
    return found


def _count(folds: Folds, name: str, log: Log) -> None:
    cards = log.round.cards
    players = log.rules.players
    cells = (np.arange(players)[:, None], players), (log.bids, cards + 1), (log.tricks, cards + 1)
    folds.count((name, cards), *cells)
    if log.rules.doubled_suit != "none":
        folds.count((name, cards, "doubled"), *cells, weights=log.multiples - 1)


def _play_plainly(rules: OhHell, people: tuple[Player, ...], seed: int, folds: Folds, trials: range) -> None:
    for round_, keys in deals_of(rules, seed, trials):
        _count(folds, "results", Log(rules, round_, people, keys))


def _play(rules: OhHell, people: tuple[Player, ...], seed: int, folds: Folds, trials: range) -> None:
    flipped = {False: rules.replace(hook=True), True: rules.replace(hook=False, over_hook=False)}
    for round_, keys in deals_of(rules, seed, trials):
        cards = round_.cards
        log = Log(rules, round_, people, keys)
        _count(folds, "results", log)
        endings = np.sign(log.tricks - log.bids) + 1, 3
        scores = log.scores
        total = (log.bids.sum(axis=0) - cards).clip(-FAR, FAR) + FAR, 2 * FAR + 1
        for name, cell in (("total", total), ("person", (log.people, rules.players))):
            folds.count(name, cell, endings)
            folds.count(f"{name} points", cell, weights=scores)
        if rules.bidding == "in-turn":
            other = Log(flipped[hooked := is_hooked(rules, cards)], round_, people, keys)
            _count(folds, "flipped", other)
            free = (other if hooked else log).bids
            folds.total(("even", cards), is_barred(rules, cards, free[:-1].sum(axis=0), free[-1]))


def _with_share(results: Results, among: Bids, **keys: int) -> dict[str, Any]:
    return {**keys, "share": share(results.pick(**keys).cases, among.cases), **results.row(**keys)}
