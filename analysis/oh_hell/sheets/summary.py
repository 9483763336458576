"""What an Oh Hell score sheet shows: success beside the model's, and the winners under every scoring."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache, partial
from typing import Any, NamedTuple

from ....sims.errors import plural
from ....sims.oh_hell.rules import MOST_PLAYERS, OhHell
from ....sims.oh_hell.scoring import THOUSANDTHS, Scoring
from ....sims.players.player import Player
from ...sheets.outcomes import (
    BY_RULES,
    OWN,
    Totals,
    blend,
    in_force_first,
    in_rank,
    note_unknown,
    rate,
    rate_row,
    standings,
    totals_over,
)
from ...sheets.remarks import Remarks
from ...sheets.sheet import Options
from ...stats.estimates import UNKNOWN, Estimate, chance
from ...stats.frames import to_frame
from .checks import Hand
from .entries import Entry
from .schemes import Known, known_in, points_for, schemes_for, thousandths
from .settings import Setting, settings_of

_BIDS = ("0", "1", "2 or more")


class _Bid(NamedTuple):
    """An entry whose result is known."""

    entry: Entry
    usual: Estimate  # the model's success in its place
    deals: bool


def tables(hands: list[Hand], rules: OhHell, options: Options, remarks: Remarks) -> dict[str, Any]:
    scorings, signs = _scorings(hands, rules, options.scoring, remarks)
    scoring, games = next(iter(scorings.items()))
    totals = totals_over(games.values())
    records = _records(hands, rules, options, remarks)
    players = in_rank((_player(name, records[name], total) for name, total in totals.items()), signs[scoring])
    return {
        "games": len(games),
        "hands": len(hands),
        "scoring": scoring,
        "table": to_frame(players),
        "rates": to_frame(row for each in players for row in _rates(each["name"], records[each["name"]])),
        "scorings": to_frame(
            row
            for name, games in scorings.items()
            for game, each in games.items()
            for row in standings(name, game, each, signs[name])
        ),
    }


def _scorings(
    hands: list[Hand], rules: OhHell, asked: str | None, remarks: Remarks
) -> tuple[dict[str, dict[str, Totals]], dict[str, int]]:
    """Each one's totals by game, and its sign. Rules that name a scoring of their own ask for it."""
    found = list(known_in(hands))
    unknown = sum(entry.is_made is None for _, entry, _ in found)
    note_unknown(unknown, len(found), "bid", remarks)
    schemes = schemes_for(hands, rules) if 2 * unknown <= len(found) else []
    scorings = {scheme.name: _totals(found, scheme, own_first=False) for scheme in schemes}
    if any(entry.score is not None for _, entry, _ in found):
        scorings[OWN] = _totals(found, rules.scoring, own_first=True)
    if asked is None and rules.scoring != OhHell.load(rules.preset).scoring:
        asked = BY_RULES
    signs = {OWN: rules.scoring.sign} | {scheme.name: scheme.sign for scheme in schemes}
    return in_force_first(scorings, rules.scoring.name, asked), signs


def _totals(found: list[tuple[Hand, Entry, Known]], scoring: Scoring, *, own_first: bool) -> dict[str, Totals]:
    points = cache(partial(points_for, scoring))
    games = defaultdict[str, dict[str, list[int]]](dict)
    for hand, entry, known in found:
        ends = (thousandths(entry.score),) * 2 if own_first and entry.score is not None else points(known)
        total = games[hand.game].setdefault(entry.name, [0, 0])
        carried = thousandths(entry.carried) if entry.carried else 0
        total[0] += ends[0] + carried
        total[1] += ends[1] + carried
    return {
        game: {name: (least / THOUSANDTHS, most / THOUSANDTHS) for name, (least, most) in totals.items()}
        for game, totals in games.items()
    }


def _records(hands: list[Hand], rules: OhHell, options: Options, remarks: Remarks) -> dict[str, list[_Bid]]:
    judged = [any(entry.is_made is not None for entry in hand.entries) for hand in hands]
    settings = list(zip(hands, settings_of(hands, rules), judged, strict=True))
    usual = _usual(list(dict.fromkeys(each for _, each, is_judged in settings if each and is_judged)), options)
    records = defaultdict[str, list[_Bid]](list)
    for hand, setting, _ in settings:
        dealer = 0 if rules.first_bid == "dealer" else hand.players - 1
        for entry in hand.entries:
            if entry.is_made is not None:
                made = usual[setting][entry.seat or 0] if setting else UNKNOWN
                records[entry.name].append(_Bid(entry, made, entry.seat == dealer))
    unseated = [hand for hand, setting, is_judged in settings if is_judged and not setting]
    for is_sized, cause in (
        (True, f"tricklab deals one deck to 2 to {MOST_PLAYERS} players"),
        (False, "the sheet does not give the cards"),
    ):
        if count := sum(bool(hand.cards) == is_sized for hand in unseated):
            remarks.notes.append(f"The comparison with {options.model} leaves out {plural(count, 'hand')}: {cause}.")
    return records


def _usual(settings: list[Setting], options: Options) -> dict[Setting, list[Estimate]]:
    runner = options.runner
    job = partial(_made, settings, options.model, options.hands, runner.seed)
    usual = dict[Setting, list[Estimate]]()
    for setting, made in zip(settings, runner.each(job, range(len(settings)), 1), strict=True):
        usual[setting] = made
        runner.report(len(usual), len(settings))
    return usual


def _made(settings: list[Setting], model: Player, hands: int, seed: int, one: range) -> list[Estimate]:
    from ....sims.oh_hell.compiled.runs import tally_hands

    rules, round_ = settings[one.start]
    deals = range(one.start * hands, one.stop * hands)  # its own, so that the settings' errors are independent
    tally = tally_hands(rules, round_, [model] * rules.players, seed, None, deals)
    return [chance(int(results.trace()) / hands, hands) for results in tally.results]


def _player(name: str, record: list[_Bid], total: dict[str, float | None]) -> dict[str, Any]:
    entries = [bid.entry for bid in record]
    gaps = [entry.tricks - entry.bid for entry in entries if entry.tricks is not None and entry.bid is not None]
    is_known = len(gaps) == len(entries) > 0
    return {
        "name": name,
        "bids": len(entries),
        "made": sum(bool(entry.is_made) for entry in entries),
        **total,
        "rate": rate([bool(entry.is_made) for entry in entries]),
        "model_rate": blend(bid.usual for bid in record),
        "took_more": sum(gap > 0 for gap in gaps) if is_known else None,
        "took_fewer": sum(gap < 0 for gap in gaps) if is_known else None,
    }


def _rates(name: str, record: list[_Bid]) -> Iterator[dict[str, Any]]:
    """A score may tell the bid only where it was made. Success by the bid would then flatter, so it is left out."""
    entries = [bid.entry for bid in record if bid.entry.line.cell("bid", bid.entry.owner)]
    cases = {"dealing": [bid.entry for bid in record if bid.deals]}
    for size, label in enumerate(_BIDS):
        cases[f"bid {label}"] = [e for e in entries if e.bid is not None and min(e.bid, len(_BIDS) - 1) == size]
    for when, some in cases.items():
        yield rate_row(name, when, [bool(entry.is_made) for entry in some])
