"""What a raw row says of one seat in a hand of Oh Hell. docs/your-questions.md describes the columns."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from ...engine.batch import HELD, TURNED, Batch
from ...engine.bits import each_seat
from ...play.columns import Column, one_of, small_numbers, spelled_out
from ..cards import DECK
from ..rules import TURN_UP, OhHell
from ..scoring import THOUSANDTHS
from .hand import BIDS, TRICKS, TRUMPS
from .runs import results_of
from .terms import TRUMP_MASKS, mask

_CARDS = {mask([card]): card for card in DECK}
_TRUMPS = {cards: name for name, cards in TRUMP_MASKS.items() if name != TURN_UP}


def columns(rules: OhHell, terms: Mapping[str, Any], batch: Batch) -> dict[str, Column]:
    cards = terms["cards"]
    hands = batch.log[HELD:]
    trumps = batch.outcome[TRUMPS]
    results = results_of(rules, cards, batch.outcome)
    return {
        "cards": np.full(len(trumps), cards, np.int32),
        "trump": one_of(trumps, _TRUMPS),
        "turn_up": one_of(batch.log[TURNED], _CARDS),
        "hand": spelled_out(hands, _CARDS, cards),
        "trumps_held": small_numbers(np.bitwise_count(hands & trumps)),
        "bid": small_numbers(each_seat(batch.outcome[BIDS], rules.players)),
        "tricks": small_numbers(each_seat(batch.outcome[TRICKS], rules.players)),
        "made": results.made != 0,
        "score": rules.scoring.sign * results.points / THOUSANDTHS,
    }
