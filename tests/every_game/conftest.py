"""Each test here runs on every registered game, and on one that is registered only for them."""

import pytest
import third_game

from tricklab.sims.games import GAMES

EVERY_GAME = GAMES | {"pairs": third_game.GAME}


@pytest.fixture(params=EVERY_GAME)
def game(request, monkeypatch):
    monkeypatch.setitem(GAMES, request.param, EVERY_GAME[request.param])
    return GAMES[request.param]


@pytest.fixture
def rules(game):
    return game.rules()
