"""Random positions at which one seat is to bid, for the benchmarks of advice. `strong` holds that seat."""

from typing import NamedTuple

import numpy as np

from tricklab import analysis, sims
from tricklab.sims.engine.draws import keys_of
from tricklab.sims.engine.inference.weighting import Deals
from tricklab.sims.games import game_of
from tricklab.sims.oh_hell.compiled.terms import mask
from tricklab.sims.play.engine import engine_of
from tricklab.sims.play.seating import set_table
from tricklab.sims.rook.compiled.terms import Layout
from tricklab.sims.rook.play import Auction, call_at

SEATS = 4
# Styles that are in no training and not in `club`.
STRANGERS = {
    "oh-hell": (
        "untuned",
        "heuristic:duck_margin=3,ruff_margin=3,lead_under=0,heed_bids=0",  # takes its tricks at once
        "heuristic:duck_margin=0.4,ruff_margin=0.4,unload_margin=2,shed_middles=0",  # leaves them to the end
    ),
    "rook": (
        "untuned",
        "heuristic:push=6,over_partner=3,ruff_price=0,rook_price=0",  # fights for every bid and trick
        "heuristic:gamble=14,leads_through=0,cashes_first=1,bury=0",  # never risks a counter
    ),
}


class Bidder(NamedTuple):
    rules: object
    seat: int
    hand: list
    given: dict  # the rest of the position, as advice takes it
    table: object  # of the real players
    real: Deals  # the one deal that they hold
    earlier: np.ndarray  # their answers so far

    def advice(self, **how):
        return analysis.advise_bid(self.rules, self.hand, **self.given, threads=1, **how)

    def sampler(self, real):
        position = game_of(self.rules).read_position(self.rules, self.hand, **self.given)
        return engine_of(self.rules).sampler(position, seated(self.rules.game, real, self.seat))


def seated(game, real, seat):
    return [sims.player(game, "strong" if place == seat else real) for place in range(SEATS)]


def dealt(rules, real, seed):
    """The real players bid up to a random seat. Nothing, if that ends the auction."""
    random = np.random.default_rng(seed)
    seat = int(random.integers(SEATS))
    people = seated(rules.game, real, seat)
    if rules.game == "rook":
        hand = sims.RookHand.deal(rules, seed=seed)
        held = [Layout(rules).mask(hand.hand(place)) for place in range(SEATS)]
        held.append(Layout(rules).mask(rules.deck) - sum(held))
        table = set_table(rules, people)
    else:
        round_ = rules.rounds[random.integers(len(rules.rounds))]
        hand = sims.OhHellHand.deal(rules, round_.cards, seed=seed)
        held = [mask(hand.hand(place)) for place in range(SEATS)]
        table = set_table(rules, people, round_._replace(trumps=hand.trump), hand.turn_up)
    deal = Deals(keys_of(seed, range(1)), np.array(held)[:, None], np.zeros((0, 1), np.int64), np.ones(1))
    earlier = table.play(deal.keys, hands=deal.hands, last_step=seat).answers[:seat]
    if rules.game == "rook":
        auction = Auction(rules)
        for call in earlier[:, 0].tolist():
            auction.add(call_at(rules, call))
            if auction.is_over:
                return None
        given = {"auction": [call for _, call in auction.calls]}
    else:
        given = {"turn_up": hand.turn_up, "bids": earlier[:, 0].tolist()}
    return Bidder(rules, seat, hand.hand(seat), given, table, deal, earlier)


def bidders(rules, real, seed, count):
    number = seed << 32
    while count:
        if bidder := dealt(rules, real, number := number + 1):
            yield number, bidder
            count -= 1
