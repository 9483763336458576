"""The routes for advice and comparisons, whose effort is capped."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from ... import analysis
from ...reports.pages.glance import glance
from ...sims.core.rules import Rules
from ...sims.errors import InputError, quote
from ...sims.games import game_of
from ...sims.inputs import typed
from ...sims.running.runner import Progress
from .forms import label
from .games import PAGES
from .hands import step as step
from .requests import Request, Work, quick_player, quick_players, read

MOST_DEALS = 40_000
MOST_GAMES = 100_000
MOST_VARIANTS = 6
USUAL_GAMES = 1000

_EFFORT = "scores", "hands_left", "table", "opponents", "deals", "seed"
_ADVICE: dict[str, tuple[Callable[..., Any], tuple[str, ...]]] = {
    "bid": (analysis.advise_bid, ("turn_up", "trump", "bids", "seen", "auction", "face_up", "seat")),
    "nest": (analysis.advise_nest, ("auction", "face_up", "trump", "discards", "keep")),
    "play": (
        analysis.advise_play,
        ("plays", "turn_up", "trump", "bids", "auction", "face_up", "discards", "burial", "seat"),
    ),
}


def describe(request: object) -> Request:
    rules, _ = read(request)
    more = {"scorings": list(scorings)} if (scorings := game_of(rules).scorings) else {}
    return (
        analysis.describe_rules(rules).to_dict()
        | more
        | {
            "label": label(rules),
            "tables": quick_players(rules),
            "dealer": game_of(rules).dealer(rules) % rules.players,
        }
    )


def advice(route: str, request: object) -> Work:
    function, keys = _ADVICE[route]
    rules, given = read(request, "hand", *keys, *_EFFORT)
    hand = given.pop("hand", "")
    if "deals" in given:
        given["deals"] = typed.count(given["deals"], "the number of deals", most=MOST_DEALS)
    for key in {"table", "opponents"} & given.keys():
        given[key] = [quick_player(rules, name) for name in typed.items(given[key], f"the {key}")]

    return _with_glance(partial(function, rules, hand, **given))


def comparison(request: object) -> Work:
    rules, given = read(request, "variants", "games", "stronger", "weaker", "seed")
    changes = typed.items(given.pop("variants", None), "the variants")
    if not 2 <= len(changes) <= MOST_VARIANTS:
        raise InputError(f"Choose from 2 to {MOST_VARIANTS} to compare, not {len(changes)}.")
    variants = [_variant(rules, each) for each in changes]
    given["games"] = typed.count(given.get("games", USUAL_GAMES), "the number of games", most=MOST_GAMES)
    given |= {role: quick_player(rules, given[role]) for role in ("stronger", "weaker") if role in given}

    return _with_glance(partial(analysis.compare, variants, **given))


def _with_glance(call: Callable[..., Any]) -> Work:
    def work(threads: int | None, progress: Progress) -> Request:
        result = call(threads=threads, progress=progress)
        return {**result.to_dict(), "glance": glance(result)}

    return work


def warm_up(threads: int | None, progress: Progress) -> Request:
    """Load the engine, or compile it, before the first question comes."""
    for page in PAGES.values():
        page.steps.warm_up()
    return {}


def _variant(rules: Rules, changes: object) -> Rules:
    if not isinstance(changes, Mapping):
        raise InputError(
            f'A variant is its changes to the rules, such as {{"scoring": "basic"}}, not {quote(changes)}.'
        )
    return rules.from_dict(changes) if "preset" in changes else rules.replace(**changes)
