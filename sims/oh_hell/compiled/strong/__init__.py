"""The `strong` player's stages, and the weights that its networks and the score table compile to."""

import numpy as np

from ....engine.compiler.jit import Record
from ....engine.heuristics import whole
from ....engine.lanes import filled, record
from ....learned.layers import ONE
from ....learned.network import FOLLOW, LEAD, NETWORK, PLAYER_NUMBERS, STAKE, player_values
from ....learned.stages import bidding, choosing, weighing_bids, weighing_cards
from ....players.player import Player
from ...rules import MOST_CARDS, OhHell
from ...scoring import ScoreTable
from ..terms import Terms, stake
from ..terms import payoffs as standard_payoffs
from . import bids, play
from .inputs import MISSES

SHAPES = {LEAD: play.SHAPE, FOLLOW: play.SHAPE, "bid": bids.SHAPE}
FIRST_SHAPES = {"play": play.FIRST_SHAPE, "bid": bids.FIRST_SHAPE}
TABLES = "small", "four", "large"
_LEANING = 0.3  # what one more trick in the bid seems to be worth, in stakes, to one who overrates ten cards by a trick
WEIGHTS = record(
    [*PLAYER_NUMBERS, "leaning"],
    lead=NETWORK,
    follow=NETWORK,
    bid=NETWORK,
    payoffs=(np.int64, (MOST_CARDS + 1, MOST_CARDS + 1)),  # the score table, as values
    costs=(np.int64, MOST_CARDS + 1),  # for each bid, what each of the MISSES loses, in 16 bits
    dealt=(np.int64, MOST_CARDS * 8 + 1),  # after each number of plays, the share of unseen cards that are in hands
)


def table_of(terms: Terms) -> str:
    """Which of the TABLES it is."""
    return "small" if terms.players < 4 else "four" if terms.players == 4 else "large"


def weights_for(terms: Terms, payoffs: ScoreTable, player: Player) -> Record:
    if player.parameters.get("heed_scoring", 1) < 0.5:
        payoffs = standard_payoffs(OhHell.load(None, players=terms.players), terms.cards)
    lookup = np.array(payoffs) / stake(payoffs, terms.players)
    bids = np.arange(terms.cards + 1)
    losses = [lookup[bids, bids] - lookup[bids, (bids + miss).clip(0, terms.cards)] for miss in MISSES]
    costs = np.stack([whole(ONE * loss.clip(-4, 4)) for loss in losses], axis=1).astype("<i2").view("<i8")
    stock = terms.in_play - terms.players * terms.cards
    held = np.maximum((terms.players - 1) * terms.cards - np.arange(WEIGHTS["dealt"].shape[0]), 1)
    spare = MOST_CARDS - terms.cards
    values = {
        "payoffs": np.pad(whole(STAKE * lookup), (0, spare)),
        "costs": np.pad(costs.ravel(), (0, spare)),
        "leaning": round(STAKE * _LEANING * (terms.cards / 10) ** 0.25),
        "dealt": ONE * held // (held + stock),
    }
    return filled(WEIGHTS, player_values(player, SHAPES, table_of(terms)) | values)


STAGES = (
    choosing(play.value_cards, doubt=STAKE // 8),
    weighing_cards(play.value_cards, doubt=STAKE // 8),
    bidding(bids.value_bids, bids.lean),
    weighing_bids(bids.value_bids, bids.lean, doubt=STAKE // 12),
)
