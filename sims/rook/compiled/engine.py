"""Rook's engine, as shared code sees it."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ...core.position import PositionLine
from ...core.rules import Round, Trial
from ...engine.batch import HELD
from ...engine.compiler.jit import Ints, Record
from ...engine.seats import BID, PLAY
from ...engine.table import CompiledGame
from ...play.engine import Engine, Results, Stakes, Written
from ..play import PASS, Auction
from ..position import read_position
from ..rules import MOST_HANDS, SEATS, Rook, is_won, score_range
from . import hand, heuristic, random_player, strong
from .hand import BIDDER, FIRST_CALL, SCORE, TAKEN, WINNING_BID
from .sampler import RookSampler, engine_move
from .terms import Layout, Terms, terms_of, trump_of

_KINDS = {"random": random_player, "heuristic": heuristic, "strong": strong}
COMPILED = CompiledGame(hand.play_hands, hand.STATE, len(hand.OUTCOME), _KINDS, __name__, hand.bid_least)


class _RookEngine(Engine[Rook]):
    """All hands are alike, so none has a round."""

    compiled = COMPILED
    whole_win = 2
    sampler = staticmethod(RookSampler)

    def terms(self, rules: Rook, round_: Round | None, shown: str | None) -> Terms:
        return terms_of(rules)

    def results(self, rules: Rook, round_: Round | None, outcome: Ints) -> Results:
        bid = outcome[WINNING_BID]
        bidders = np.array([(bid > 0) & (outcome[BIDDER] & 1 == side) for side in range(2)])
        return Results(outcome[SCORE : SCORE + 2], bidders, bidders & (outcome[TAKEN : TAKEN + 2] >= bid))

    def schedule(self, rules: Rook) -> Sequence[None]:
        return [None] * MOST_HANDS

    def winners(self, rules: Rook, totals: Ints, hands_left: int) -> NDArray[np.bool]:
        return np.asarray(is_won(rules, totals, totals[::-1]))

    def stakes(self, rules: Rook, trial: Trial) -> Stakes:
        least, most = score_range(rules)
        length = min(1 + 3 * rules.target // rules.points_in_play, MOST_HANDS)
        return Stakes(most - least, rules.points_in_play, length if trial.is_game else 1)

    def last_step(self, terms: Mapping[str, Any]) -> int:
        return int(terms["exchange_step"] + SEATS * terms["cards"])

    def seen(self, rules: Rook, round_: Any, task: int, view: Record, public: Record, lane: int) -> PositionLine:
        trump = trump_of(int(view["trumps"][lane]) << 1) if task == PLAY else ""
        layout = Layout(rules, trump)
        column = int(view["lane"][lane])
        calls = public["calls"][: public["decision"] - FIRST_CALL if task == BID else None, column]
        auction = _auction(rules, calls.tolist())
        line: PositionLine = {
            "seat": int(view["seat"][lane]),
            "hand": layout.cards(int(view["hand"][lane])),
            "auction": [call for _, call in auction.calls],
            "scores": public["standings"][:2, column].tolist(),
        }
        if task != PLAY:
            return line | {"legal": (auction if task == BID else read_position(rules, **line)).legal()}
        plays = public["plays"][: int(view["played"][lane]).bit_count(), column].tolist()
        line |= {"trump": trump, "plays": [layout.names[1 << bit] for bit in plays]}
        if line["seat"] == auction.bidder:
            line["discards"] = layout.cards(int(view["aside"][lane]))
        return line | {"legal": layout.cards(int(view["legal"][lane]))}

    def encoded(self, rules: Rook, line: PositionLine, move: Any) -> int:
        return engine_move(rules, line.get("trump", ""), move)

    def record(self, rules: Rook, terms: Mapping[str, Any], log: list[int], moves: list[int]) -> Written:
        layout = Layout(rules)
        auction = _auction(rules, moves)
        holdings = [*map(layout.cards, log[HELD:])]
        keys = {"auction": " ".join(str(call) for _, call in auction.calls)}
        if auction.bidder is None:
            return Written(holdings, keys, [])
        exchange, *plays = moves[terms["exchange_step"] :]
        keys |= {"discards": " ".join(layout.cards(exchange)), "trump": trump_of(exchange)}
        return Written(holdings, keys, [Layout(rules, keys["trump"]).names[play] for play in plays])


def _auction(rules: Rook, calls: list[int]) -> Auction:
    """From the engine's calls, which go on past the auction's end."""
    auction = Auction(rules)
    for call in calls:
        if auction.is_over:
            break
        auction.add(rules.minimum_bid if auction.is_forced else call or PASS)
    return auction


ENGINE = _RookEngine()
