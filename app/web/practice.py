"""The routes of a practice game. The server keeps nothing: each request has the seed and the moves so far."""

from functools import partial
from typing import TYPE_CHECKING, Any

from ...sims.errors import InputError, quote
from ...sims.games import game_of
from ...sims.inputs import typed
from ...sims.running.runner import MOST_SEED, Progress, Runner
from .boards import board, scores_in_words
from .forms import label
from .games import PAGES
from .names import YOU, around_you, naming, of_sides, verdict
from .requests import Request, Work, read
from .standings import standings_of
from .steps import Scene

if TYPE_CHECKING:
    from ...analysis.practice.game import Practice

OPPONENTS = "club", "strong", "expert"
_GAME = "opponents", "seed", "hands"


def practice(request: object) -> Request:
    game, given = _set_up(request, "add", "undo", "record")
    names = around_you(game.rules)
    if typed.switch(given.get("record", False), "record"):
        return {"record": game.record(names)}
    if typed.switch(given.get("undo", False), "undo"):
        game = game.taken_back()
    made = len(game.turns)
    if "add" in given:
        with naming([names[person] for person in game.hands[-1].seating]):
            game.play(typed.plain_text(given["add"], "a move"))
    last = game.turns[-1] if len(game.turns) > made else None
    return {
        "hands": game.moves(),
        "label": label(game.rules),
        "can_undo": any(hand.own for hand in game.hands),
        "decided": last and game.moves_before(last.hand, last.place),
        **_present(game, names),
    }


def tutor(request: object) -> Work:
    """A hint on the move to be made, or a comment on the player's last."""
    from ...analysis.practice.tutor import Tutor
    from ...reports.pages import tutoring

    game, given = _set_up(request, "about")
    is_hint = typed.one_of(given.get("about"), ("next", "last"), "move") == "next"
    turn = game.turn if is_hint else next(reversed(game.turns), None)
    if turn is None:
        raise InputError("There is no such move of yours.")
    begun = game.hands[-1].words[turn.place :]

    def work(threads: int | None, progress: Progress) -> Request:
        teacher = Tutor(game.rules, game.opponents, turn, Runner.checked(0, threads, progress))
        if is_hint:
            return tutoring.hint(teacher.hint(begun))
        return tutoring.comment(turn.decision, teacher.comment())

    return work


def review(request: object) -> Work:
    game, _ = _set_up(request)
    return partial(_review, game)


def _review(game: "Practice", threads: int | None, progress: Progress) -> Request:
    from ...analysis.practice.lessons import lessons_of
    from ...reports.pages import tutoring

    lessons = lessons_of(game, around_you(game.rules), Runner.checked(0, threads, progress))
    drills = [
        {"hands": game.moves_before(turn.hand, turn.place), **tutoring.mistake(row)} for turn, row in lessons.mistakes
    ]
    return {**tutoring.account(lessons.review), "drills": drills}


def _set_up(request: object, *keys: str) -> tuple["Practice", Request]:
    from ...analysis.practice.game import Practice

    rules, given = read(request, *_GAME, *keys)
    opponents = game_of(rules).roster.player(typed.one_of(given.get("opponents", "club"), OPPONENTS, "opponent"))
    seed = typed.whole_number(given.get("seed", 0), "the seed", 0, MOST_SEED)
    hands = [typed.items(words, "a hand's moves") for words in typed.items(given.get("hands"), "the hands")]
    if strays := [word for words in hands for word in words if not isinstance(word, str)]:
        raise InputError(f"A move is a word, such as a bid or a card, not {quote(strays[0])}.")
    return Practice(rules, opponents, seed, hands), given


def _present(game: "Practice", names: list[str]) -> Request:
    """Until the hand is over, this is drawn from nothing but what the player would have tapped at a real table."""
    rules = game.rules
    hand = game.hands[-1]
    steps = PAGES[rules.game].steps
    by_seat = [names[person] for person in hand.seating]
    entered = steps.entered_in(hand.live, hand.seat)
    scene = Scene(rules, hand.seat, hand.cards, [name.lower() if name == YOU else name for name in by_seat])
    step = steps.step(scene, entered)
    scene.facts.insert(0, f"Hand {len(game.hands)}.")
    totals = [game.card.totals[person % len(game.card.totals)] for person in hand.seating]
    card = game.card
    shown: dict[str, Any] = {
        "prompt": step.prompt,
        "choices": step.choices,
        "held": step.held,
        "dealt": scene.dealt,
        "board": board(scene, by_seat, totals, hand.seat),
        **standings_of(card),
        "room": steps.most_held(rules),
        "result": None,
    }
    if hand.scores is not None:
        written = hand.live.written()
        sentence = f"{scores_in_words(of_sides(rules, names), hand.scores)}."
        shown["result"] = {
            "sentence": f"{sentence} {verdict(rules, names, card.totals, card.winners)}" if card.winners else sentence,
            "deal": [{"name": name, "cards": cards} for name, cards in zip(by_seat, written.holdings, strict=True)],
            "discards": written.keys.get("discards", "").split(),
            "has_won": 0 in card.winners,
            "is_last": bool(card.winners),
        }
    return shown
