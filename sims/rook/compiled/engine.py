"""Rook's engine, as shared code sees it."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

from ...core.position import PositionLine
from ...core.record import Written
from ...core.rules import Round, Trial
from ...engine.batch import HELD, TURNED
from ...engine.compiler.jit import Ints, Record
from ...engine.seats import BID, PLAY
from ...engine.table import CompiledGame
from ...play.engine import Engine, Results, Setting, Settled, Stakes
from ..endings import ends_by_totals, is_won, settled
from ..nest import burial_of
from ..play import Auction, call_at
from ..position import read_position
from ..rules import MOST_HANDS, SEATS, Rook, score_range, usual_target
from . import hand, heuristic, random_player, rows, strong
from .hand import FIRST_CALL, SAID_SO
from .outcomes import hand_end
from .sampler import RookSampler, engine_move
from .terms import Layout, Terms, terms_of, trump_of

if TYPE_CHECKING:
    from ...own.seating import OwnSeating

_KINDS = {"random": random_player, "heuristic": heuristic, "strong": strong}
COMPILED = CompiledGame(hand.play_hands, hand.STATE, len(hand.OUTCOME), _KINDS, __name__, hand.bid_least)


class _RookEngine(Engine[Rook]):
    """All hands are alike, so none has a round."""

    compiled = COMPILED
    whole_win = 2
    sampler = staticmethod(RookSampler)
    columns = staticmethod(rows.columns)

    def terms(self, rules: Rook, round_: Round | None, shown: str | None, last_trumps: str | None) -> Terms:
        return terms_of(rules, shown)

    def results(self, rules: Rook, round_: Round | None, outcome: Ints) -> Results:
        end = hand_end(outcome)
        return Results(end.scores, end.bidders, end.bidders & end.is_made)

    def schedule(self, rules: Rook) -> Sequence[None]:
        return [None] * MOST_HANDS

    def setting(self, rules: Rook, place: int) -> Setting:
        """A place is the hands played, where they are counted."""
        return Setting(None, 0 if rules.game_hands == "none" else rules.game_hands - place - 1)

    def place_of(self, rules: Rook, card: Any) -> int:
        return 0 if rules.game_hands == "none" else int(card.hands)

    def settle(self, rules: Rook, place: int, totals: Ints, outcome: Ints) -> Settled:
        if ends_by_totals(rules):
            return Settled(totals, is_won(rules, totals, totals[::-1]), 0)
        end = hand_end(outcome)
        places: Any = 0 if rules.game_hands == "none" else place + end.bidders.any(axis=0)
        return Settled(*settled(rules, totals, end, place + 1 == rules.game_hands), places)

    def stakes(self, rules: Rook, trial: Trial) -> Stakes:
        least, most = score_range(rules)
        longest = MOST_HANDS if rules.game_hands == "none" else rules.game_hands
        length = min(1 + 3 * usual_target(rules) // rules.points_in_play, longest)
        return Stakes(most - least, rules.points_in_play, length if trial.is_game else 1)

    def last_step(self, terms: Mapping[str, Any]) -> int:
        return int(terms["exchange_step"] + SEATS * terms["cards"])

    def seen(self, rules: Rook, round_: Any, task: int, view: Record, public: Record, lane: int) -> PositionLine:
        trumps = int(view["trumps"][lane])
        is_named = task == PLAY or (task != BID and rules.trumps_first and public["discarding"])
        trump = trump_of(trumps << 1 & trumps << 2) if is_named else ""
        layout = Layout(rules, trump if task == PLAY else "")
        shown = int(view["shown"][lane])
        column = int(view["lane"][lane])
        calls = public["calls"][: public["decision"] - FIRST_CALL if task == BID else None, column]
        auction = _auction(rules, calls.tolist())
        line: PositionLine = {
            "seat": int(view["seat"][lane]),
            "hand": layout.cards(int(view["hand"][lane])),
            "auction": [call for _, call in auction.calls],
            "scores": public["standings"][:2, column].tolist(),
        }
        if rules.face_up:
            line["face_up"] = Layout(rules).cards(shown)[0]
        if rules.game_hands != "none":
            line["hands_left"] = int(public["hands_left"])
        if trump:
            line["trump"] = trump
        if task != PLAY:
            return line | {"legal": (auction if task == BID else read_position(rules, **line)).legal()}
        plays = public["plays"][: int(view["played"][lane]).bit_count(), column].tolist()
        line["plays"] = [layout.names[1 << bit] for bit in plays]
        aside = layout.cards(int(view["aside"][lane]))
        if line["seat"] == auction.bidder:
            line["discards"] = aside
        if rules.burial_shown != "none":
            line["burial"] = (
                bool(shown & SAID_SO) if rules.burial_shown == "any-counter" else burial_of(rules, aside, trump)
            )
        return line | {"legal": layout.cards(int(view["legal"][lane]))}

    def encoded(self, rules: Rook, line: PositionLine, move: Any) -> int:
        return engine_move(rules, line.get("trump", ""), move)

    def own_seating(self, rules: Rook) -> "OwnSeating":
        from .own import seating  # which brings in more of the compiler than loading a kernel needs

        return seating(rules)

    def record(
        self, rules: Rook, terms: Mapping[str, Any], log: list[int], moves: list[int], outcome: list[int]
    ) -> Written:
        layout = Layout(rules)
        auction = _auction(rules, moves)
        holdings = [*map(layout.cards, log[HELD:])]
        keys = {"face-up": layout.names[log[TURNED]]} if rules.face_up else {}
        keys["auction"] = " ".join(str(call) for _, call in auction.calls)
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
        auction.add(rules.minimum_bid if auction.is_forced else call_at(rules, call))
    return auction


ENGINE = _RookEngine()
