"""How the `heuristic` player plays a card.

Short of tricks, it wins cheaply and keeps its high cards. With enough, it ducks and gets rid of them.
"""

from collections.abc import Mapping
from typing import Any

from ....engine.bits import bottom, byte, choose, extreme, otherwise, suits_in, top, without_bottoms
from ....engine.compiler.jit import Record, inline, stage, vectorised
from ....engine.heuristics import ONE, whole
from ....engine.lanes import filled, in_use, record
from ....engine.seats import CERTAIN
from ....engine.tricks import beating
from ...scoring import ScoreTable
from ..terms import Terms
from . import leads
from . import outlook as outlooks
from .outlook import Outlook, look, wants_trick

_MARGINS = (
    *("duck_margin", "ruff_margin", "top_ruff_cost", "win_high_margin"),
    *("unload_margin", "shed_middles", "guard_shortfall", "spoil_margin"),
)
WEIGHTS = record(["slips", "unload_short", *_MARGINS], outlook=outlooks.WEIGHTS, leads=leads.WEIGHTS)


def weights_for(terms: Terms, payoffs: ScoreTable, style: Mapping[str, float]) -> dict[str, Any]:
    return {
        "slips": whole(CERTAIN * style["slips"]),
        **{name: whole(ONE * style[name]) for name in _MARGINS},
        "unload_short": round(style["unload_short"]),
        "outlook": filled(outlooks.WEIGHTS, outlooks.weights_for(terms, payoffs, style)),
        "leads": filled(leads.WEIGHTS, leads.weights_for(style)),
    }


@stage
def play(view: Record, public: Record, weights: Record) -> None:
    if public.place == public.players - 1:  # a loop of its own, which the compiler can make shorter
        for i in range(vectorised(in_use(view))):
            view.action[i] = _follow(view, weights, i, look(view, public, weights.outlook, i), True)
    elif public.place > 0:
        for i in range(vectorised(in_use(view))):
            view.action[i] = _follow(view, weights, i, look(view, public, weights.outlook, i), False)
    elif weights.leads.gives_points:
        for i in range(vectorised(in_use(view))):
            view.action[i] = leads.by_points(view, public, weights.leads, i, look(view, public, weights.outlook, i))
    else:
        for i in range(vectorised(in_use(view))):
            view.action[i] = leads.by_rule(view, weights.leads, i, look(view, public, weights.outlook, i))


@inline
def _follow(view: Record, weights: Record, i: int, outlook: Outlook, is_last: bool) -> int:
    trumps = view.trumps[i]
    spare = outlook.spare
    needs_all = outlook.needs_all
    winners = view.legal[i] & beating(view.best[i], trumps)
    losers = view.legal[i] ^ winners
    ruffs = winners & view.led[i] == 0

    # The cards to be rid of are trumps that cannot win now, then high cards with no low one beside them.
    exposed = otherwise(losers & ~suits_in(view.hand[i] & outlook.low), losers)
    spent = losers & trumps & ~choose(outlook.need > 0, outlook.boss, 0)
    plain = otherwise(losers & ~trumps, losers)
    long_suits = suits_in(without_bottoms(without_bottoms(losers)))
    in_short_suits = choose(weights.unload_short != 0, losers & ~(trumps | long_suits | outlook.low), 0)
    dangerous = otherwise(otherwise(spent, in_short_suits), otherwise(exposed & ~trumps, plain))
    unloads = outlook.has_enough | (spare > weights.unload_margin) & (not needs_all)
    # A middling card can neither win a trick nor lose one at will, so it goes before the low ones.
    sheds = (spare > weights.unload_margin - weights.shed_middles) & (not needs_all)
    thrown = choose(unloads, dangerous, choose(sheds, plain & ~outlook.high, 0))
    loser = extreme(otherwise(thrown, plain), thrown != 0)

    unchallenged = is_last | (outlook.hungry == 0) | ruffs
    strongest = top(winners)
    cheapest = bottom(choose(unchallenged, winners, otherwise(winners & outlook.boss, strongest)))
    wants_no_more = (outlook.need == 1) | outlook.has_enough | (spare > weights.win_high_margin)
    winner = choose(wants_no_more & (not needs_all), strongest, cheapest)
    doomed = (not unchallenged) & (winners & outlook.high == 0) & (spare < -weights.guard_shortfall) & (not needs_all)

    ruff_margin = weights.ruff_margin - choose(winners & ~outlook.boss == 0, weights.top_ruff_cost, 0)
    sets_winner = byte(view.bids[i] ^ view.tricks[i], view.winner[i]) == 0
    margin = choose(ruffs, ruff_margin, weights.duck_margin) - choose(sets_winner, weights.spoil_margin, 0)
    tries = wants_trick(outlook, margin) & (not doomed)
    # With no losing card and no wish to win: hope to be overtaken or, playing last, spend the highest.
    unwilling = choose(is_last, strongest, choose(outlook.need == 0, bottom(winners), winner))
    return otherwise(choose(tries, winner, 0), otherwise(loser, unwilling))
