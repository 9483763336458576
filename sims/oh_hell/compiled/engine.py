"""Oh Hell's engine, as shared code sees it."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

import numpy as np

from ...core.position import PositionLine
from ...core.record import Written
from ...core.rules import Round, Trial
from ...engine.batch import HELD, TURNED
from ...engine.compiler.jit import Ints, Record
from ...engine.seats import PLAY
from ...engine.table import CompiledGame
from ...play.engine import Engine, Results, Stakes
from ..cards import DECK
from ..rules import TURN_UP, OhHell, thousandths
from ..scoring import THOUSANDTHS, ScoreTable
from ..trumps import is_sometimes_plain
from . import course, hand, heuristic, random_player, rows, strong
from .hand import TRUMPS
from .runs import WHOLE_WIN, results_of
from .sampler import OhHellSampler, engine_move
from .standings import horizon_of
from .terms import BITS, Terms, mask, payoffs, score_bounds, stake, terms_of, trumps_named

if TYPE_CHECKING:
    from ...own.seating import OwnSeating

_KINDS = {"random": random_player, "heuristic": heuristic, "strong": strong}
COMPILED = CompiledGame(hand.play_hands, hand.STATE, len(hand.OUTCOME), _KINDS, __name__, hand.bid_least)

_CARDS = {bit: card for card, bit in BITS.items()}
_IN_ORDER = [(card, mask([card])) for card in DECK]


class _OhHellEngine(Engine[OhHell]):
    """Every hand has a round."""

    compiled = COMPILED
    whole_win = WHOLE_WIN
    sampler = staticmethod(OhHellSampler)
    columns = staticmethod(rows.columns)

    def terms(self, rules: OhHell, round_: Any, shown: str | None, last_trumps: str | None) -> Terms:
        return terms_of(rules, round_, shown, last_trumps)

    def course_terms(self, rules: OhHell, round_: Any, hands_left: int) -> dict[str, int]:
        return {"hands_left": hands_left, **horizon_of(rules, round_.cards, hands_left)._asdict()}

    def player_terms(self, rules: OhHell, round_: Any) -> tuple[ScoreTable]:
        return (payoffs(rules, round_.cards),)

    def results(self, rules: OhHell, round_: Any, outcome: Ints) -> Results:
        return results_of(rules, round_.cards, outcome)

    def schedule(self, rules: OhHell) -> Sequence[Round]:
        return rules.rounds

    most_hands = staticmethod(course.most_hands)
    setting = staticmethod(course.setting)
    place_of = staticmethod(course.place_of)
    settle = staticmethod(course.settle)

    def stakes(self, rules: OhHell, trial: Trial) -> Stakes:
        sizes = [each.cards for each in ([trial.round] if trial.round else rules.rounds)]
        lookups = [thousandths(rules, cards) for cards in sizes]
        span = np.ptp([score_bounds(rules, cards) for cards in sizes])
        return Stakes(int(span), sum(stake(each, rules.players) for each in lookups) / len(lookups), len(lookups))

    def seen(self, rules: OhHell, round_: Any, task: int, view: Record, public: Record, lane: int) -> PositionLine:
        seat, column, legal = (int(view[name][lane]) for name in ("seat", "lane", "legal"))
        heard = rules.players if task == PLAY else seat * (rules.bidding == "in-turn")
        shown = [_CARDS[place - 1] for place in int(view["shown"][lane]).to_bytes(8, "little") if place]
        known: dict[str, Any] = {"trump": round_.trumps}
        if task != PLAY and public["turned_late"]:
            known = {}
        elif round_.trumps == TURN_UP:
            known = {"turn_up": (_cards(view["aside"][lane]) or shown)[0]}
            if is_sometimes_plain(rules):
                known["trump"] = trumps_named(view["trumps"][lane])
        if task != PLAY and public["forehead"]:
            known["seen"] = shown
        return {
            "players": rules.players,
            "cards": round_.cards,
            "seat": seat,
            **known,
            "hand": _cards(view["hand"][lane]),
            "bids": list(int(view["bids"][lane]).to_bytes(8, "little")[:heard]),
            "plays": [_CARDS[bit] for bit in public["plays"][: int(view["played"][lane]).bit_count(), column].tolist()],
            "scores": (rules.scoring.sign * public["standings"][: rules.players, column] / THOUSANDTHS).tolist(),
            "hands_left": int(public["hands_left"]),
            "legal": _cards(legal) if task == PLAY else [bid for bid in range(round_.cards + 1) if legal >> bid & 1],
        }

    def encoded(self, rules: OhHell, line: PositionLine, move: int | str) -> int:
        return engine_move(move)

    def own_seating(self, rules: OhHell) -> "OwnSeating":
        from .own import seating  # which brings in more of the compiler than loading a kernel needs

        return seating(rules)

    def record(
        self, rules: OhHell, terms: Mapping[str, Any], log: list[int], moves: list[int], outcome: list[int]
    ) -> Written:
        keys = {"turn-up": _cards(log[TURNED])[0]} if log[TURNED] else {}
        if not keys or is_sometimes_plain(rules):
            keys["trump"] = trumps_named(outcome[TRUMPS])
        keys["bids"] = " ".join(map(str, moves[: rules.players]))
        return Written([*map(_cards, log[HELD:])], keys, [_cards(move)[0] for move in moves[rules.players :]])


def _cards(bits: int) -> list[str]:
    held = int(bits)
    return [card for card, bit in _IN_ORDER if held & bit]


ENGINE = _OhHellEngine()
