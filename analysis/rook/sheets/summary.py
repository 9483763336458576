"""What a Rook score sheet shows: each side's success beside the model's, and the leader under other scorings."""

from collections import defaultdict
from collections.abc import Iterator
from functools import partial
from itertools import groupby
from typing import Any

from ....sims.errors import plural
from ....sims.rook.play import MOON
from ....sims.rook.rules import SEATS, Rook
from ...sheets.outcomes import (
    OWN,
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
from .contracts import Contract
from .reading import Hand
from .scorings import SCORINGS, USUAL, course

_FEWEST_CASES = 30  # of the model's hands at a bid, below which the nearest bids are pooled


def tables(hands: list[Hand], rules: Rook, options: Options, remarks: Remarks) -> dict[str, Any]:
    games = {game: list(each) for game, each in groupby(hands, lambda hand: hand.game)}
    games = {game: each for game, each in games.items() if any(hand.contract or hand.scores for hand in each)}
    played = [hand for hand in hands if hand.is_played]
    unknown = sum(hand.contract is None for hand in played)
    note_unknown(unknown, len(played), "bid", remarks)
    names = [OWN, *SCORINGS] if 2 * unknown <= len(played) else [OWN]
    courses = {name: {game: course(each, rules, name) for game, each in games.items()} for name in names}
    courses = in_force_first(courses, USUAL, options.scoring)
    scoring, in_force = next(iter(courses.items()))
    totals = totals_over(each.totals for each in in_force.values())
    bought, defended = _contracts(hands)
    usual = _usual(hands, rules, options, remarks)
    bids = sorted({each.bid for some in bought.values() for each in some if not each.is_moon})
    has_moons = rules.moon != "none" or any(each.is_moon for some in bought.values() for each in some)
    sides = sorted(totals, key=str.casefold)
    return {
        "games": len(games),
        "hands": len(played),
        "scoring": scoring,
        "table": to_frame(in_rank(_side(side, bought[side], totals[side], usual) for side in sides)),
        "rates": to_frame(row for side in sides for row in _rates(side, bought[side], defended[side], bids, has_moons)),
        "scorings": to_frame(
            row | ({"wins": row["name"] in each.winners} if each.winners else {})
            for name, by_game in courses.items()
            for game, each in by_game.items()
            for row in standings(name, game, each.totals)
        ),
    }


def _contracts(hands: list[Hand]) -> tuple[dict[str, list[Contract]], dict[str, list[Contract]]]:
    """Those that each name bought, and those that it defended. A called partner did neither."""
    bought = defaultdict[str, list[Contract]](list)
    defended = defaultdict[str, list[Contract]](list)
    for hand in hands:
        if hand.contract:
            bought[hand.bidders[0]].append(hand.contract)
            for name in hand.defenders:
                defended[name].append(hand.contract)
    return bought, defended


def _side(
    name: str, bought: list[Contract], total: dict[str, float | None], usual: dict[int, Estimate]
) -> dict[str, Any]:
    results = [each.is_made for each in bought]
    model = blend(usual.get(each.bid, UNKNOWN) for each in bought if each.is_playable)
    return {
        "name": name,
        "bids": len(bought),
        "made": sum(results),
        **total,
        "rate": rate(results),
        "model_rate": model,
    }


def _rates(
    name: str, bought: list[Contract], defended: list[Contract], bids: list[int], has_moons: bool
) -> Iterator[dict[str, Any]]:
    results = defaultdict[int | str, list[bool]](list)
    for each in bought:
        results[MOON if each.is_moon else each.bid].append(each.is_made)
    for bid in bids:
        yield rate_row(name, f"bid {bid}", results[bid])
    if has_moons:
        yield rate_row(name, MOON, results[MOON])
    yield rate_row(name, "defending", [not each.is_made for each in defended])


def _usual(hands: list[Hand], rules: Rook, options: Options, remarks: Remarks) -> dict[int, Estimate]:
    """The model's success at each bid on the sheet that it could make."""
    if not all(hand.are_sides_fixed for hand in hands):
        remarks.notes.append(f"There is no comparison with {options.model}: tricklab plays only fixed partnerships.")
        return {}
    contracts = [hand.contract for hand in hands if hand.contract]
    bids = {each.bid for each in contracts if each.is_playable and each.bid <= rules.points_in_play}
    if left_out := sum(not each.is_playable or each.bid not in bids for each in contracts):
        remarks.notes.append(
            f"The comparison with {options.model} leaves out {plural(left_out, 'hand')} that these rules cannot have."
        )
    if not bids:
        return {}
    from ....sims.rook.compiled import runs

    job = partial(runs.tally_hands, rules, [options.model] * SEATS, options.runner.seed, None)
    tally = options.runner.total(job, options.hands, runs.HANDS_A_BLOCK // 5)
    counts = dict(zip(rules.bids, tally.contracts.tolist(), strict=False))
    return {bid: _made_at(bid, counts) for bid in bids}


def _made_at(bid: int, contracts: dict[int, list[int]]) -> Estimate:
    made = cases = 0
    for _, near in groupby(sorted(contracts, key=lambda each: abs(each - bid)), lambda each: abs(each - bid)):
        for each in near:
            made += contracts[each][0]
            cases += sum(contracts[each])
        if cases >= _FEWEST_CASES:
            break
    return chance(made / cases, cases) if cases else UNKNOWN
