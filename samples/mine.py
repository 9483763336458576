"""Count my winners, and then win cheaply or duck. heuristic makes any decision that I leave to it."""

GAME = "oh-hell"
PLAYER = "heuristic"
PARAMETERS = {  # name: (value, least, most)
    "top_card": (1.0, 0, 1.5),
    "second_card": (0.5, 0, 1),
    "small_trump": (0.2, 0, 1),
}


def bid(view, p):
    tricks = 0.0
    for card in view.hand:
        if card.higher == 0:
            tricks += p.top_card
        elif card.higher == 1:
            tricks += p.second_card
        elif card.is_trump:
            tricks += p.small_trump
    return tricks  # the nearest legal bid is made


def play(view, p):
    is_short = view.tricks[view.seat] < view.bids[view.seat]
    if len(view.trick) == view.players - 1 and is_short:
        for card in view.legal:  # from low to high
            if card.wins:
                return card
    return None
