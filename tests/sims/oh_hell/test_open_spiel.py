"""OpenSpiel referees the step-by-step game, which in turn referees the kernels."""

import random

import pytest

pytest.importorskip("pyspiel", reason="OpenSpiel 1.6.15 has no build for this Python")

from open_spiel_hand import action_of, dealt, move_of

from tricklab.sims import OhHell, OhHellHand


@pytest.mark.parametrize("players", range(3, 8))
def test_open_spiel_agrees_on_every_legal_move_and_score(players):
    rules, chance = OhHell(players=players, scoring="basic"), random.Random(players)
    for seed in range(2000):
        hand = OhHellHand.deal(rules, chance.randint(1, 51 // players), seed=seed)
        state = dealt([hand.hand(seat) for seat in range(players)], hand.turn_up)
        while hand.phase != "over":
            legal = hand.legal_moves()
            assert (hand.turn, set(legal)) == (state.current_player(), set(map(move_of, state.legal_actions())))
            move = chance.choice(legal)
            state.apply_action_with_legality_check(action_of(move))
            (hand.bid if hand.phase == "bidding" else hand.play)(move)
        assert state.is_terminal()
        assert hand.scores() == state.returns()
