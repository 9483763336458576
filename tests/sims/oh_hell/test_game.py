"""The step-by-step game, on the cases with known answers."""

import random

import pytest

from tricklab.sims import IllegalMoveError, OhHell, OhHellGame, OhHellHand

HANDS = ["2D AC 9S", "3D KD 4D", "AD 5H 2S", "4C 3H 7H"]


def after(bids, cards=3, **settings):
    hand = OhHellHand.deal(OhHell(**settings), cards)
    for bid in bids:
        hand.bid(bid)
    return hand


def playing(plays, **settings):
    hand = OhHellHand(OhHell(**settings), HANDS, trump="spades")
    for bid in (1, 0, 2, 1):
        hand.bid(bid)
    for card in plays.split():
        hand.play(card)
    return hand


@pytest.mark.parametrize(
    ("hand", "legal"),
    [
        (after([1, 1, 1]), [1, 2, 3]),
        (after([3, 1, 2], 5), [0, 1, 2, 3, 4, 5]),
        (after([], 2), [0, 1, 2]),
        (after([1, 1, 1], hook=False), [0, 1, 2, 3]),
        (after([1, 1, 1], hook=4), [0, 1, 2, 3]),
        (after([1, 1, 1], hook=3), [1, 2, 3]),
        (after([1, 1, 1], bidding="simultaneous"), [0, 1, 2, 3]),
    ],
)
def test_the_hook(hand, legal):
    assert hand.legal_moves() == legal


def test_a_bid_can_be_changed_until_the_next_player_bids():
    hand = after([1, 1])
    hand.change_bid(1, 2)
    with pytest.raises(IllegalMoveError, match="next player has bid"):
        hand.change_bid(0, 0)
    hand.bid(0)
    with pytest.raises(IllegalMoveError, match="hook"):
        hand.bid(0)
    hand.bid(1)
    with pytest.raises(IllegalMoveError, match="final"):
        hand.change_bid(3, 2)
    assert hand.bids == [1, 2, 0, 1]


def test_simultaneous_bids_are_hidden_until_all_are_in():
    assert after([1, 2, 0], bidding="simultaneous").bids == []
    assert after([1, 2, 0, 0], bidding="simultaneous").bids == [1, 2, 0, 0]


@pytest.mark.parametrize(("rule", "leader"), [("dealers-left", 0), ("dealer", 3), ("highest-bidder", 1)])
def test_the_first_lead(rule, leader):
    assert after([0, 2, 2, 1], first_lead=rule).turn == leader


def test_high_cards_of_other_suits_do_not_win():
    hand = playing("2D 3D AD 4C 5H 3H AC KD")
    assert (hand.tricks, hand.turn) == ([0, 0, 2, 0], 2)


def test_a_hand_is_scored_at_its_end():
    assert playing("2D 3D AD 4C 5H 3H AC KD 2S 7H 9S 4D").scores() == [11, 10, 12, 0]


@pytest.mark.parametrize(
    ("hand", "card", "reason"),
    [
        (playing("2D 3D"), "5H", "must follow with diamonds while you hold AD"),
        (playing(""), "KD", "not in the hand"),
        (playing("", leading_trumps="once-broken"), "9S", "until one has been played"),
        (after([1]), "AS", "still to bid"),
    ],
)
def test_a_refused_card_says_why_and_changes_nothing(hand, card, reason):
    before = hand.plays, hand.turn, hand.legal_moves()
    with pytest.raises(IllegalMoveError, match=reason):
        hand.play(card)
    assert (hand.plays, hand.turn, hand.legal_moves()) == before


def test_a_hand_of_only_trumps_may_lead_one():
    assert playing("2D 3D AD 4C 5H 3H AC KD", leading_trumps="once-broken").legal_moves() == ["2S"]


@pytest.mark.parametrize(("scoring", "best"), [("basic", max), ("negative", min)])
def test_a_whole_game_rotates_the_deal_and_adds_up(scoring, best):
    game, chance = OhHellGame(OhHell(players=3, largest_hand=3, scoring=scoring), first_dealer=1), random.Random(1)
    totals, dealers = [0, 0, 0], []
    while not game.is_over:
        assert game.winners == []
        hand = game.next_hand()
        while hand.phase != "over":
            (hand.bid if hand.phase == "bidding" else hand.play)(chance.choice(hand.legal_moves()))
        dealers.append(game.seating[-1])
        for person, points in zip(game.seating, hand.scores(), strict=True):
            totals[person] += points
    assert (dealers, [hand.cards for hand in game.hands]) == ([1, 2, 0, 1, 2], [3, 2, 1, 2, 3])
    assert game.totals == totals
    assert game.winners == [person for person in range(3) if totals[person] == best(totals)]
