"""The step-by-step game, on the cases with known answers."""

import random

import pytest

from tricklab.sims import IllegalMoveError, Rook, RookGame, RookHand
from tricklab.sims.rook.nest import check_discards
from tricklab.sims.rook.play import RookTricks

TOURNAMENT = Rook("tournament")
# Seat 0 has the trumps but for the 5, and the nest is Y5 G5 B5 Y6 G6.
HANDS = [
    "Rook R14 13 12 11 10 9 8 Y7",
    "Y14 13 12 11 10 9 8 B6 7",
    "G14 13 12 11 10 9 8 7 R5",
    "B14 13 12 11 10 9 8 R6 7",
]


def called(calls, rules=TOURNAMENT, hands=HANDS):
    hand = RookHand(rules, hands) if len(rules.deck) == 41 else RookHand.deal(rules)
    for call in calls.split():
        hand.call(call)
    return hand


def playing(plays="", rules=TOURNAMENT, discards="Y5 G5 B5 Y6 G6", hands=HANDS):
    hand = called("80 pass pass pass", rules, hands)
    hand.exchange(discards, "red")
    for card in plays.split():
        hand.play(card.rstrip("!"), allow_renege=card.endswith("!"))
    return hand


@pytest.mark.parametrize(
    ("preset", "led", "held", "legal"),
    [
        ("tournament", "Rook", "R6 G14", "R6"),
        ("tournament", "R9", "Rook G7", "Rook"),
        ("tournament", "G14", "G6 Rook Y9", "G6 Rook"),
        ("tournament", "G14", "R6 Rook Y9", "R6 Rook Y9"),
        ("rook-low", "G14", "G6 Rook Y9", "G6"),
        ("rook-low", "R9", "Rook G7", "Rook"),
    ],
)
def test_following_and_the_rook(preset, led, held, legal):
    tricks = RookTricks(Rook(preset), "red", leader=0)
    tricks.add(led)
    assert tricks.legal(held.split()) == legal.split()


@pytest.mark.parametrize(
    ("preset", "trick", "winner"),
    [
        ("tournament", "R14 Rook R5 G14", 1),
        ("rook-low", "R5 Rook G1 G14", 0),
        ("rook-low", "G1 G14 Rook G5", 2),
        ("rook-ten-and-a-half", "R10 Rook R5 G14", 1),
        ("rook-ten-and-a-half", "R11 Rook R5 G14", 0),
        ("one-high", "G14 G1 Y1 G13", 1),
        ("full-deck-180", "G2 G1 Y14 B14", 0),
    ],
)
def test_who_wins_a_trick(preset, trick, winner):
    tricks = RookTricks(Rook(preset), "red", leader=0)
    for card in trick.split():
        tricks.add(card)
    assert tricks.winners == [winner]


def test_the_turn_skips_those_who_passed():
    hand = called("70 pass 75 pass 80")
    assert (hand.turn, hand.legal_moves()) == (2, ["pass", *range(85, 121, 5)])
    hand.call("Pass")
    assert (hand.phase, hand.bidder, hand.bid, len(hand.hand(0)), len(hand.hand(1))) == ("nest", 0, 80, 14, 9)


def test_a_maximum_bid_ends_the_auction_and_passes_after_it_are_accepted():
    assert called("pass 120").phase == "nest"
    assert called("pass 120 pass pass").auction == ["pass", 120]


def test_when_nobody_bids():
    thrown_in = called("pass pass pass pass")
    assert (thrown_in.phase, thrown_in.scores()) == ("over", [0, 0])
    assert called("pass pass pass").legal_moves()[:2] == ["pass", 70]
    assert called("pass pass pass", Rook("no-rook")).legal_moves() == [65]


@pytest.mark.parametrize(
    ("hand", "call", "reason"),
    [
        (called(""), 65, "minimum bid is 70"),
        (called(""), 72, "off the step"),
        (called(""), 125, "maximum bid is 120"),
        (called("80"), 80, "not a raise"),
        (called("80 pass pass pass"), "pass", "auction is over"),
        (called("120"), 120, "auction is over"),
        (called("pass pass pass", Rook("no-rook")), "pass", "dealer must take it"),
    ],
)
def test_a_refused_call_says_why(hand, call, reason):
    with pytest.raises(IllegalMoveError, match=reason):
        hand.call(call)


@pytest.mark.parametrize(("rule", "leader"), [("dealers-left", 0), ("bidder", 1), ("bidders-left", 2)])
def test_the_first_lead(rule, leader):
    hand = called("pass 70 pass pass", TOURNAMENT.replace(first_lead=rule))
    hand.exchange("Y5 G5 B5 Y6 G6", "yellow")
    assert hand.turn == leader


@pytest.mark.parametrize(
    ("discards", "trump", "allowed"),
    [
        ("G6 G7 R5 R10", "red", True),
        ("G6 G7 R5 Y10", "red", False),  # trump counters go before the others
        ("G6 R14 R5 R10", "red", False),  # and every plain card before them
        ("G6 G7 Y10 B5", "yellow", True),
        ("G6 G7 R5 B5", "yellow", False),
    ],
)
def test_when_counters_may_not_be_buried(discards, trump, allowed):
    exchange = Rook("no-rook"), ["G6", "G7", "R5", "R10", "R14", "Y10", "B5", "B10", "G5"], discards.split(), trump
    if allowed:
        check_discards(*exchange)
    else:
        with pytest.raises(IllegalMoveError, match="may not be buried"):
            check_discards(*exchange)


def finished(last_trick, rules=TOURNAMENT, discards="Y5 G5 B5 Y6 G6", hands=HANDS):
    """Seat 0 wins eight tricks with its trumps. Everyone keeps back its card of the last trick."""
    hand, last = playing("", rules, discards, hands), last_trick.split()
    while hand.phase == "play":
        legal = hand.legal_moves()
        hand.play(next((card for card in legal if card not in last), legal[0]))
    assert hand.plays[-4:] == last
    return hand


@pytest.mark.parametrize(
    ("last_trick", "changes", "taken", "scores"),
    [
        ("Y7 Y14 G14 B14", {}, [75, 45], [-80, 45]),
        ("Y7 Y14 G14 B14", {"nest_to": "bidder"}, [90, 30], [90, 30]),
        ("Y7 Y14 G14 B14", {"nest_to": "nobody"}, [75, 30], [-80, 30]),
        ("Y7 Y14 G14 B14", {"last_trick_bonus": 20, "most_tricks_bonus": 10}, [85, 65], [85, 65]),
        ("Y7 B6 G7 B8", {"all_points_score": 240}, [120, 0], [240, 0]),
        ("Y7 Y8 G7 B8", {"all_points_score": 240}, [105, 15], [105, 15]),
    ],
)
def test_scoring_a_hand(last_trick, changes, taken, scores):
    hand = finished(last_trick, TOURNAMENT.replace(**changes))
    assert (hand.taken(), hand.scores()) == (taken, scores)


@pytest.mark.parametrize(
    ("last_trick", "taken", "scores"), [("Y7 Y14 G14 B8", [80, 40], [80, 40]), ("Y7 Y14 G14 B14", [70, 50], [-80, 50])]
)
def test_twenty_buried_go_with_the_last_trick(last_trick, taken, scores):
    hands = ["Rook R14 13 12 11 10 9 8 Y7", "Y14 13 12 11 5 9 8 B6 7", *HANDS[2:]]
    hand = finished(last_trick, hands=hands, discards="Y10 G5 B5 Y6 G6")
    assert (hand.taken(), hand.scores()) == (taken, scores)


def test_a_renege_is_corrected_until_the_next_trick_is_complete():
    hand = playing("Rook Y8 G7! R6 R14 Y9 R5")
    assert hand.call_renege() == "corrected"
    assert (hand.plays, hand.turn, hand.legal_moves(), hand.tricks) == (["Rook", "Y8"], 2, ["R5"], [0] * 4)
    assert [len(hand.hand(seat)) for seat in range(4)] == [8, 8, 9, 9]
    with pytest.raises(IllegalMoveError, match="no renege"):
        hand.call_renege()


@pytest.mark.parametrize(
    ("plays", "scores"),
    [("Rook Y10 R5 B8! R14 Y9 G7 R6", [45, -80]), ("Y7 Y14 G10 B8 Y8 G7 R6 R8 R9 Y9 G8! R7 R14 Y11 R5 B9", [-80, 20])],
)
def test_a_renege_found_later_ends_the_hand(plays, scores):
    hand = playing(plays)
    assert (hand.call_renege(), hand.phase, hand.scores()) == ("penalised", "over", scores)


def test_a_failure_to_follow_is_refused_unless_allowed():
    with pytest.raises(IllegalMoveError, match="must follow with red while you hold R5"):
        playing("Rook Y8 G7")


def test_a_whole_game_ends_at_the_target():
    game, chance, totals = RookGame(Rook("tournament", target=150), first_dealer=0), random.Random(1), [0, 0]
    while not game.is_over:
        hand = game.next_hand()
        assert game.seating[-1] == (len(game.hands) - 1) % 4
        for call in (70, "pass", "pass", "pass"):
            hand.call(call)
        hand.exchange(hand.hand(0)[-5:], "red")
        while hand.phase == "play":
            hand.play(chance.choice(hand.legal_moves()))
        for seat in (0, 1):
            totals[game.seating[seat] % 2] += hand.scores()[seat]
        assert game.totals == totals
        assert game.is_over == (max(totals) >= 150 and totals[0] != totals[1])
    assert [totals[side] for side in game.winners] == [max(totals)]
    with pytest.raises(IllegalMoveError, match="game is over"):
        game.next_hand()
