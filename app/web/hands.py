"""The route that follows one hand at a real table, and scores it when it is over."""

from collections.abc import Sequence
from typing import Any

from ...sims.core.rules import Round
from ...sims.core.scorecard import Scorecard
from ...sims.games import game_of
from ...sims.inputs import typed
from .boards import board, scores_in_words
from .games import PAGES
from .names import around_you, by_place, of_sides, read_names, verdict
from .requests import Request, read
from .standings import STANDINGS, joined, standings_of
from .steps import Entered, Scene


def step(request: object) -> Request:
    rules, given = read(request, "seat", "entered", "add", "undo", "names", "first", *STANDINGS)
    steps = PAGES[rules.game].steps
    seat = typed.seat(given.get("seat"), rules.players, game_of(rules).dealer(rules)) or 0
    if "names" in given:
        names = spoken = read_names(rules, given["names"])
    else:
        around = around_you(rules)
        names = [around[(who - seat) % rules.players] for who in range(rules.players)]
        spoken = by_place(rules, seat)

    def blank() -> Scene:
        return Scene(rules, seat, given.get("cards"), spoken)

    entered = _read_lists(steps.lists, given.get("entered", {}))
    if typed.switch(given.get("undo", False), "undo"):
        entered = steps.without_last(rules, entered)
    if "add" in given:
        entered = steps.with_typed(blank(), entered, given["add"])
    scene = blank()
    found = steps.follow(scene, entered)
    card = joined(rules, given)
    result = None if found.wanted else _result(scene, card, names)
    totals = card.totals if "scores" in given or result else None
    first = typed.seat(given.get("first"), rules.players)
    return {
        "entered": {name: each for name, each in entered.items() if each or name not in steps.rare_lists},
        **found._asdict(),
        "state": scene.state,
        "board": board(scene, names, totals, seat if first is None else first),
        "answers": scene.answers,
        "result": result,
    }


def _read_lists(names: Sequence[str], given: object) -> Entered:
    lists = typed.keyed(given, names, "list")
    listed = {name: typed.items(lists.get(name), f"the {name}") for name in names}
    return {name: [str(each) if type(each) is int else each for each in entries] for name, entries in listed.items()}


def _result(scene: Scene, card: Scorecard[Any], names: list[str]) -> Request | None:
    """The hand is added to the card. There is none for a hand that is dealt again."""
    rules = scene.rules
    if not scene.answers:
        return None
    round_ = card.round and Round(typed.whole_number(scene.cards, "the number of cards"), card.round.trumps)
    scores = card.add(PAGES[rules.game].pad.result(rules, round_, scene.answers))
    sentence = f"{scores_in_words(of_sides(rules, names), scores)}."
    if card.winners:
        sentence += f" {verdict(rules, names, card.totals, card.winners)}"
        card = game_of(rules).scorecard(rules, card.dealer)
    return {"sentence": sentence, "next": {"seat": card.seating.index(scene.seat), **standings_of(card)["standings"]}}
