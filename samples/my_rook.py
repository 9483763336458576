"""Bid on my longest colour and name it, and put back my lowest cards. strong plays the tricks."""

GAME = "rook"
PLAYER = "strong"
PARAMETERS = {"base": (60, 0, 120), "trump": (8, 0, 20), "top_card": (5, 0, 20)}


def length(view, suit):
    return (view.hand.suit == suit).sum()


def trump(view, p):
    longest = 0
    for suit in range(4):
        if length(view, suit) > length(view, longest):
            longest = suit
    return longest


def bid(view, p):
    if view.bidder == (view.seat + 2) % 4:
        return 0.0
    tops = (view.hand.higher == 0).sum()
    return p.base + p.trump * length(view, trump(view, p)) + p.top_card * tops  # my limit


def discard(view, p):
    return view.legal[0]
