"""What each route does with a request's JSON. A request names no file, and its effort is capped."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from ... import analysis
from ...reports.pages.glance import glance
from ...sims.core.rules import Rules
from ...sims.errors import InputError, listing, quote
from ...sims.games import GAMES, game_named, game_of
from ...sims.inputs import typed
from ...sims.running.runner import Progress
from .steps import PAGES

Request = dict[str, Any]
Work = Callable[[int | None, Progress], Request]  # from the threads that it may use

MOST_DEALS = 40_000
MOST_GAMES = 5000
MOST_VARIANTS = 6
USUAL_GAMES = 1000

_COMMON = "game", "rules"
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
    rules, _ = _read(request)
    more = {"scorings": list(scorings)} if (scorings := game_of(rules).scorings) else {}
    return (
        analysis.describe_rules(rules).to_dict()
        | more
        | {"tables": _names(rules), "dealer": game_of(rules).dealer(rules) % rules.players}
    )


def step(request: object) -> Request:
    rules, given = _read(request, "seat", "cards", "entered", "add", "undo")
    page = PAGES[rules.game]
    lists = typed.keyed(given.get("entered", {}), page.lists, "list")
    entered = {
        name: [str(each) if type(each) is int else each for each in typed.items(lists.get(name), f"the {name}")]
        for name in page.lists
    }
    place = rules, given.get("seat"), given.get("cards")
    if typed.switch(given.get("undo", False), "undo"):
        entered = page.without_last(rules, entered)
    if "add" in given:
        entered = page.with_typed(*place, entered, given["add"])
    shown = {name: each for name, each in entered.items() if each or name not in page.rare_lists}
    return {"entered": shown, **page.follow(*place, entered)._asdict()}


def advice(route: str, request: object) -> Work:
    function, keys = _ADVICE[route]
    rules, given = _read(request, "hand", *keys, *_EFFORT)
    hand = given.pop("hand", "")
    if "deals" in given:
        given["deals"] = typed.count(given["deals"], "the number of deals", most=MOST_DEALS)
    for key in {"table", "opponents"} & given.keys():
        given[key] = [_player(rules, name) for name in typed.items(given[key], f"the {key}")]

    return _with_glance(partial(function, rules, hand, **given))


def comparison(request: object) -> Work:
    rules, given = _read(request, "variants", "games", "stronger", "weaker", "seed")
    changes = typed.items(given.pop("variants", None), "the variants")
    if not 2 <= len(changes) <= MOST_VARIANTS:
        raise InputError(f"Choose from 2 to {MOST_VARIANTS} to compare, not {len(changes)}.")
    variants = [_variant(rules, each) for each in changes]
    given["games"] = typed.count(given.get("games", USUAL_GAMES), "the number of games", most=MOST_GAMES)
    given |= {role: _player(rules, given[role]) for role in ("stronger", "weaker") if role in given}

    return _with_glance(partial(analysis.compare, variants, **given))


def _with_glance(call: Callable[..., Any]) -> Work:
    def work(threads: int | None, progress: Progress) -> Request:
        result = call(threads=threads, progress=progress)
        return {**result.to_dict(), "glance": glance(result)}

    return work


def warm_up(threads: int | None, progress: Progress) -> Request:
    """Load the engine, or compile it, before the first question comes."""
    for page in PAGES.values():
        page.warm_up()
    return {}


def _read(request: object, *keys: str) -> tuple[Rules, Request]:
    given = {key: value for key, value in typed.keyed(request, _COMMON + keys, "key").items() if value is not None}
    if "game" not in given:
        raise InputError(f"The request needs the key 'game': {listing(PAGES)}.")
    rules = game_named(given.pop("game")).rules.from_dict(given.pop("rules", {}))
    return rules, given


def _variant(rules: Rules, changes: object) -> Rules:
    if not isinstance(changes, Mapping):
        raise InputError(
            f'A variant is its changes to the rules, such as {{"scoring": "basic"}}, not {quote(changes)}.'
        )
    return rules.from_dict(changes) if "preset" in changes else rules.replace(**changes)


def _names(rules: Rules) -> list[str]:
    return [name for name, style in GAMES[rules.game].roster.styles.items() if style.kind != "expert"]


def _player(rules: Rules, name: object) -> str:
    return typed.one_of(name, _names(rules), "player")
