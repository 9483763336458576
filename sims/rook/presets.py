"""Rook's named rule sets, each as it differs from `kentucky`."""

from collections.abc import Mapping
from typing import Any

from .cards import NUMBERS

USUAL_COUNTERS = {"5": 5, "10": 10, "14": 10, "rook": 20}
_NO_ROOK = {
    "rook": "none",
    "minimum_bid": 65,
    "all_pass": "dealer-takes",
    "bury_counters": False,
    "first_lead": "bidders-left",
}
_ONE_HIGH = {
    "numbers": (1, *range(5, 15)),
    "counters": {"1": 15} | USUAL_COUNTERS,
    "all_pass": "dealer-takes",
    "first_lead": "bidders-left",
    "target": 500,
}

PRESETS: Mapping[str, Mapping[str, Any]] = {
    "kentucky": {},
    "tournament": {"minimum_bid": 70},
    "no-rook": _NO_ROOK,
    "one-high": _ONE_HIGH,
    "one-high-200": _ONE_HIGH | {"last_trick_bonus": 20},
    "rook-low": _ONE_HIGH | {"rook": "lowest", "rook_plays": "follows"},
    "rook-ten-and-a-half": _ONE_HIGH | {"rook": "ten-and-a-half", "rook_plays": "follows"},
    "full-deck-180": _ONE_HIGH
    | {
        "numbers": tuple(NUMBERS),
        "ones": "low",
        "rook": "lowest",
        "rook_plays": "follows",
        "bury_counters": False,
        "nest_to": "bidder",
        "first_lead": "bidder",
        "all_points_score": 360,
    },
    "thirteens": {
        "rook": "none",
        "counters": {"5": 5, "10": 10, "13": 10},
        "most_tricks_bonus": 20,
        "minimum_bid": 65,
        "all_pass": "dealer-takes",
        "target": 500,
        "floor": -250,
    },
    "red-one": {"extra_trump": "R1", "extra_trump_value": 30, "minimum_bid": 70, "target": 500},
    "county-fair": _NO_ROOK | {"trumps_first": True, "burial_shown": "trumps"},
    "invitational": {
        "numbers": _ONE_HIGH["numbers"],
        "counters": {"1": 20} | USUAL_COUNTERS,
        "rook_plays": "follows",
        "face_up": True,
        "redeal": "no-counters",
        "face_up_saves": True,
        "game_hands": 4,
        "target": "none",
    },
    "western-new-york": {
        "numbers": tuple(NUMBERS),
        "counters": _ONE_HIGH["counters"],
        "rook": "lowest",
        "rook_plays": "follows",
        "burial_shown": "counters",
    },
}

NOT_PLAYED = {
    "with a called partner": r"partner|^call(ed|ing)?(-card)?=",
    "Rook with other than four players": r"^players=(?!4$)|cut-?throat|(two|three|five|six)-(hand|player)",
    "that a bid may be held": r"hold",
    "with two decks": r"(two|2|double)-?(deck|pack)|^(decks|packs)=",
    "with blind bids": r"blind",
}
