"""How the `heuristic` player plays a card.

Counters go on tricks that partner has safe, and are kept off the others. A last trump is saved for the last trick when
that carries the nest or a bonus.
"""

from collections.abc import Mapping
from typing import Any

from ....engine import bits
from ....engine.bits import above, choose, count, flag, lowest, otherwise, suits_in, top
from ....engine.compiler.jit import Record, inline, stage, vectorised
from ....engine.heuristics import ONE, whole
from ....engine.lanes import filled, in_use, record
from ....engine.seats import CERTAIN
from ....engine.tricks import beating, voids_of
from ..cards import points_in
from ..terms import Terms
from . import leads
from . import outlook as outlooks
from .counting import USUAL_CARDS, scale
from .outlook import Outlook, look, poorest, preferring, richest

_COUNTS = "feed_risk", "gamble", "ruff_length", "read_partner", "bank_tops", "risks_counters"
_PRICES = "ruff_price", "rook_price", "cover_trumps"
WEIGHTS = record(["slips", "ruff_fear", *_PRICES, *_COUNTS], outlook=outlooks.WEIGHTS, leads=leads.WEIGHTS)


def weights_for(terms: Terms, style: Mapping[str, float]) -> dict[str, Any]:
    return {
        "slips": whole(CERTAIN * style["slips"]),
        "ruff_fear": round(style["ruff_fear"] * (terms.cards / USUAL_CARDS) ** 0.5),
        **{name: round(style[name]) for name in _COUNTS},
        **{name: whole(style[name] * scale(terms) / ONE) for name in _PRICES},
        "outlook": filled(outlooks.WEIGHTS, outlooks.weights_for(terms, style)),
        "leads": filled(leads.WEIGHTS, leads.weights_for(style)),
    }


@stage
def play(view: Record, public: Record, weights: Record) -> None:
    if public.place == 0:
        for i in range(vectorised(in_use(view))):
            outlook = look(view, public, weights.outlook, i)
            view.action[i] = leads.lead(view, public, weights.leads, weights.outlook, i, outlook)
    else:
        for i in range(vectorised(in_use(view))):
            view.action[i] = _follow(view, public, weights, i, look(view, public, weights.outlook, i))


@inline
def _follow(view: Record, public: Record, weights: Record, i: int, outlook: Outlook) -> int:
    legal = view.legal[i]
    trumps = view.trumps[i]
    led = view.led[i]
    best = view.best[i]
    boss = outlook.boss
    safe, may_ruff = _safe_cards(view, weights, i, outlook)
    over = count(outlook.unseen & suits_in(best) & above(best))
    likely_holds = (not may_ruff) & (over <= weights.feed_risk)
    partner_has_it = (view.winner[i] == view.seat[i] ^ 2) & ((best & safe != 0) | likely_holds)

    following = otherwise(legal & led, otherwise(legal & ~trumps, legal))
    counters = following & public.counters
    has_idle = following & ~(public.counters | boss | trumps & ~led) != 0
    # The bidders can cash their top counters later. A defender may never have the lead again.
    top_counters = choose(outlook.defends | (not has_idle), counters & ~trumps, 0)
    to_feed = richest(otherwise(counters & ~boss, top_counters), weights.outlook)
    to_starve = preferring(poorest(preferring(following, ~(boss & trumps)), weights.outlook), ~boss)
    to_starve = preferring(to_starve, ~suits_in(outlook.runners_up))
    to_starve = preferring(to_starve, ~suits_in(bits.without_bottoms(view.hand[i])))

    points = points_in(view.trick[i], public)
    too_dear = choose(has_idle, _too_dear(view, public, weights, i, outlook, points, over), 0)
    winners = legal & beating(best, trumps) & ~too_dear
    holding = preferring(winners & safe, led)
    to_bank = otherwise(holding & ~boss & public.counters, choose(weights.bank_tops != 0, holding & ~trumps, 0))
    to_hold = otherwise(richest(to_bank, weights.outlook), preferring(holding, ~(public.wild & ~led)))
    # Unsure of the trick: ruff, or play high as the side's last chance. Only a defender risks a counter.
    to_try = choose((public.place == 1) & (winners & led != 0) & (points == 0), 0, winners & ~public.counters)
    to_try = otherwise(top(to_try & led), to_try)
    to_try = otherwise(to_try, choose(outlook.defends & (weights.risks_counters != 0), winners & led, 0))
    # The bidder keeps its best trumps to catch counters with.
    covers = (view.seat[i] == view.bidder[i]) & (points < weights.cover_trumps) & (over > 0)
    to_cover = choose(covers, top(legal & led & trumps & ~public.counters), 0) & above(best)

    to_gamble = choose(legal & led & trumps != 0, legal & led, to_feed & ~boss)
    to_gamble = choose(_gambles(view, public, weights, i, outlook, over), to_gamble, 0)
    contest = otherwise(choose(points == 0, to_gamble, 0), otherwise(to_hold, otherwise(to_gamble, to_try)))
    return lowest(otherwise(choose(partner_has_it, to_feed, otherwise(to_cover, contest)), to_starve))


@inline
def _gambles(view: Record, public: Record, weights: Record, i: int, outlook: Outlook, over: int) -> bool:
    """A defender's counters mostly fall to the bidder in the end, so a fair chance of saving one is worth taking."""
    partner_lacks = choose(weights.read_partner != 0, voids_of(view.voids[i], flag(view.seat[i] ^ 2)), 0)
    may_ruff = outlook.unseen & view.trumps[i] & ~partner_lacks != 0
    is_void = partner_lacks & view.led[i] != 0
    may_overtake = over >= max(weights.gamble, weights.read_partner)
    return bool(outlook.defends & (public.place == 1) & (is_void & may_ruff | (not is_void) & may_overtake))


@inline
def _safe_cards(view: Record, weights: Record, i: int, outlook: Outlook) -> tuple[int, bool]:
    """The cards that would hold the trick against the opponents still to play, and whether one of them may ruff."""
    trumps = view.trumps[i]
    led = view.led[i]
    armed = outlook.armed != 0
    shown_void = bits.shift_down(view.voids[i], bits.suit_number(led))
    looks_void = (outlook.armed & shown_void != 0) | (count(outlook.unseen & led) < weights.ruff_fear)
    may_ruff = armed & (led != trumps) & looks_void
    safe_trumps = choose(armed & (may_ruff | (led == trumps)), outlook.boss, -1) & trumps
    safe_sides = choose(may_ruff, 0, choose(outlook.foes & ~shown_void != 0, outlook.boss, -1)) & ~trumps
    return safe_trumps | safe_sides, may_ruff


@inline
def _too_dear(view: Record, public: Record, weights: Record, i: int, outlook: Outlook, points: int, over: int) -> int:
    """The winners that a trick with so few points is not worth."""
    trumps, led = view.trumps[i], view.led[i]
    price = choose(view.legal[i] & led != 0, weights.rook_price, weights.ruff_price)
    held = view.hand[i] & trumps
    has_length = (not outlook.defends) & (weights.ruff_length > 0) & (count(held) >= weights.ruff_length)
    price = choose(has_length & (view.legal[i] & led == 0), 0, price)
    holds_up = outlook.defends & (points == 0) & ((view.waiting[i] == 0) | (public.place == 1) & (over > 0))
    dear = choose(points < price, trumps & ~led, 0) | choose(points < weights.rook_price, outlook.saved, 0)
    return dear | choose(holds_up, outlook.boss & (trumps | ~public.counters), 0)
