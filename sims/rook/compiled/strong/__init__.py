"""The `strong` player's stages, and the weights that its networks and the rules compile to."""

from ....engine.compiler.jit import Record, stage
from ....engine.lanes import filled, record
from ....learned.network import FOLLOW, LEAD, NETWORK, PLAYER_NUMBERS, STAKE, player_values
from ....learned.stages import bidding, choosing, weighing_bids, weighing_cards
from ....players.player import Player
from ..terms import Terms
from . import auction, inputs, nest, play

SHAPES = {LEAD: play.SHAPE, FOLLOW: play.SHAPE, "bid": auction.SHAPE, "nest": nest.SHAPE}
FIRST_SHAPES = {"play": play.FIRST_SHAPE, "bid": auction.FIRST_SHAPE, "nest": nest.FIRST_SHAPE}
TABLES = "short", "rookless", "long"
_SHORT_HAND = 9  # cards
_LEANING = STAKE // 50  # what a bid seems to gain, to one who overrates the hand by a point
_DOUBT = STAKE // 16
WEIGHTS = record(
    [*PLAYER_NUMBERS, "leaning"], rules=inputs.RULES, lead=NETWORK, follow=NETWORK, bid=NETWORK, nest=NETWORK
)


def table_of(terms: Terms) -> str:
    """Which of the TABLES it is."""
    if terms.cards > _SHORT_HAND:
        return "long"
    return "short" if terms.rook else "rookless"


def weights_for(terms: Terms, player: Player) -> Record:
    rules = filled(inputs.RULES, inputs.rules_for(terms))
    return filled(WEIGHTS, player_values(player, SHAPES, table_of(terms)) | {"rules": rules, "leaning": _LEANING})


@stage
def _calls(view: Record, public: Record, weights: Record) -> None:
    auction.list_calls(view, public, weights)
    auction.value_calls(view, public, weights)


@stage
def _calls_with_the_one_heard(view: Record, public: Record, weights: Record) -> None:
    auction.list_calls(view, public, weights)
    auction.list_heard(view)
    auction.value_calls(view, public, weights)


_best_card = stage(choosing(play.value_cards, _DOUBT))


def choose_card(view: Record, public: Record, weights: Record) -> None:
    _best_card(view, public, weights)
    if weights.version > 1:
        play.claim(view, public)


STAGES = (
    choose_card,
    weighing_cards(play.value_cards, _DOUBT),
    bidding(_calls, auction.lean),
    weighing_bids(_calls_with_the_one_heard, auction.lean, _DOUBT),
    choosing(nest.value_exchanges, _DOUBT),
)
