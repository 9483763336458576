"""Oh Hell's named rule sets, each as it differs from `standard`."""

from collections.abc import Mapping
from typing import Any

from .scoring import SCHEMES

_UP_TO_THE_WHOLE_DECK = {
    "schedule": "up-down",
    "largest_hand": "most",
    "middle_hands": "one-each",
    "end_hands": "one-each",
}

PRESETS: Mapping[str, Mapping[str, Any]] = {
    "standard": {},
    "plump": {},
    "no-trump": {"trumps": "none"},
    "swedish-plump": {
        "trumps": "none",
        "first_lead": "highest-bidder",
        "middle_hands": "one-each",
        "scoring": SCHEMES["plump"],
    },
    "nomination-whist": {
        "schedule": "down",
        "trumps": ("hearts", "diamonds", "clubs", "spades", "none"),
        "scoring": SCHEMES["basic"],
    },
    "kachuful": {
        "schedule": "up-down",
        "largest_hand": "up-to-8",
        "trumps": ("spades", "diamonds", "clubs", "hearts"),
    },
    "boerenbridge": {
        "schedule": "up-down",
        "largest_hand": "most",
        "middle_hands": 2,
        "largest_hand_trumps": False,
        "scoring": SCHEMES["doubles"],
    },
    "romanian-whist": _UP_TO_THE_WHOLE_DECK
    | {"deck_size": "eight-each", "largest_hand_trumps": False, "must_trump": True, "scoring": SCHEMES["romanian"]},
    "pocha": _UP_TO_THE_WHOLE_DECK
    | {"deck_size": "spanish", "dealers_card": "when-none-left", "must_beat": True, "scoring": SCHEMES["pocha"]},
    "devils-bridge": {"forehead": True},
}

NOT_PLAYED = {
    "with two decks": r"(two|2|double)-?(deck|pack)|^(decks|packs)=|^deck(-size)?=(104|two|double)",
    "in teams": r"team|partner",
    "with trumps named by a bidder": r"trump.*(bidder|cho[io]?[sc]e|name|call|pick)|(bidder|cho[io]?[sc]e|name).*trump",
    "with blind bids": r"blind",
}
