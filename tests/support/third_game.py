"""A tiny game that tricklab does not ship. Six play, as three pairs, without bids or trumps; a trick is a point."""

from types import SimpleNamespace
from typing import ClassVar, NamedTuple

from tricklab.sims.core.rules import Rules, house_rule
from tricklab.sims.engine.batch import copy, lane_starts, start_hands
from tricklab.sims.engine.bits import EACH_SUIT, each_seat, extreme, otherwise
from tricklab.sims.engine.compiler.jit import kernel
from tricklab.sims.engine.lanes import state_record
from tricklab.sims.engine.random_play import any_legal, no_weights
from tricklab.sims.engine.table import CompiledGame
from tricklab.sims.engine.tricks import beating, play_tricks
from tricklab.sims.games import Game
from tricklab.sims.play.engine import Engine, Results, Stakes
from tricklab.sims.players.roster import Roster, Style


class Pairs(Rules):
    game: ClassVar = "pairs"
    players: ClassVar = 6
    presets: ClassVar = {"short": {}, "long": {"hands": 6}}

    hands: int = house_rule(3, "The hands in a game.", "1 or more")


class PairsGame(Game):
    title = "Pairs"
    rules = Pairs
    roster = Roster("pairs", {}, {name: Style(name, "") for name in ("heuristic", "random")}, frozenset())
    engine = __name__

    def sides(self, rules):
        return 3


class Terms(NamedTuple):
    players: int = 6
    cards: int = 4
    deck: int = 0b111111 * EACH_SUIT


@kernel
def play_hands(states, batch, lineup):
    tables, public = states[0].tables, states[0].public
    for first in lane_starts(batch):
        start_hands(tables, public, batch, first)
        play_tricks(tables, public, batch, lineup, 0)
        copy(tables.turn.tricks, batch.outcome[0, first:], tables.turn.count)


def win_if_possible(view, public, weights):
    for lane in range(view.count):
        winners = view.legal[lane] & beating(view.best[lane], 0)
        view.action[lane] = extreme(otherwise(winners, view.legal[lane]), winners != 0 or public.place == 0)


def play_at_random(view, public, weights):
    any_legal(view, public)


STAGES = {"heuristic": win_if_possible, "random": play_at_random}
KINDS = {name: SimpleNamespace(STAGES=[stage], weights_for=no_weights) for name, stage in STAGES.items()}
COMPILED = CompiledGame(play_hands, state_record([], Terms._fields, []), 1, KINDS, __name__)


class PairsEngine(Engine):
    compiled = COMPILED
    whole_win = 6

    def terms(self, rules, round_, shown, last_trumps):
        return Terms()

    def results(self, rules, round_, outcome):
        tricks = each_seat(outcome[0], 6)
        return Results(tricks[:3] + tricks[3:])

    def schedule(self, rules):
        return [None] * rules.hands

    def stakes(self, rules, trial):
        return Stakes(span=4, usual=1, length=rules.hands if trial.is_game else 1)


GAME = PairsGame()
ENGINE = PairsEngine()
