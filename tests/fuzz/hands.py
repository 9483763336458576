"""Small hands of both games, played at random by the step-by-step game."""

from tricklab import sims

SMALL_DECK = {"numbers": "12-14", "minimum_bid": 40}
OH_HELLS = [sims.OhHell(players=3, scoring="basic"), sims.OhHell(scoring="basic"), sims.OhHell(players=5, hook=False)]
ROOK = sims.Rook(**SMALL_DECK)


def dealt(chance, rules):
    seed = chance.getrandbits(30)
    return (
        sims.RookHand.deal(rules, seed=seed)
        if rules is ROOK
        else sims.OhHellHand.deal(rules, chance.randint(1, 3), seed=seed)
    )


def move(chance, hand):
    """Make any legal move, and return it."""
    if hand.phase == "nest":
        made = chance.sample(hand.hand(hand.bidder), hand.rules.nest_size), chance.choice(["red", "black"])
        hand.exchange(*made)
    else:
        made = chance.choice(hand.legal_moves())
        getattr(hand, {"bidding": "bid", "auction": "call", "play": "play"}[hand.phase])(made)
    return made
