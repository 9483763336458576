"""OpenSpiel's Oh Hell, spoken to in our cards and seats."""

import pyspiel

CARDS = [rank + suit for rank in "23456789TJQKA" for suit in "CDSH"]
FIRST_BID = 52


def action_of(move):
    return FIRST_BID + move if isinstance(move, int) else CARDS.index(move)


def move_of(action):
    return action - FIRST_BID if action >= FIRST_BID else CARDS[action]


def dealt(hands, turn_up):
    """A state in which the last player has dealt these hands, so its players are our seats."""
    players, cards = len(hands), len(hands[0])
    state = pyspiel.load_game("oh_hell", {"players": players, "num_tricks_fixed": cards}).new_initial_state()
    deal = [action_of(hand[place]) for place in range(cards) for hand in hands]
    for action in (cards, players - 1, *deal, action_of(turn_up)):
        state.apply_action_with_legality_check(action)
    return state
