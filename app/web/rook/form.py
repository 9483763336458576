"""Rook's house rules, as a form."""

from typing import Any

from ....sims.rook.cards import COLOUR_NAMES, NUMBERS
from ....sims.rook.keys import MOST_COUNTER, ROOK_RANKS
from ....sims.rook.rules import Rook
from ..controls import Control, Form, options


class RookForm(Form):
    groups = {
        "Scoring": (
            *("counters", "last_trick_bonus", "most_tricks_bonus", "nest_to", "all_points_score", "all_points_to"),
        ),
        "The game": ("target", "going_out", "ceiling", "winning_lead", "game_hands", "floor"),
        "The cards": ("numbers", "ones", "rook", "extra_trump", "extra_trump_rank", "extra_trump_value", "redeal"),
        "Bidding": ("minimum_bid", "maximum_bid", "bid_step", "all_pass", "moon", "moon_takes"),
        "The nest and trumps": (
            *("nest", "face_up", "face_up_saves", "trumps_first", "no_trumps"),
            *("bury_counters", "burial_limit", "burial_shown"),
        ),
        "Play": ("first_lead", "rook_plays"),
    }

    def own_control(self, rules: Rook, key: str) -> Control | None:
        if key == "numbers":
            return {"kind": "ticks", "options": options(NUMBERS)}
        if key == "counters":
            ranks = [*map(str, rules.numbers), *([] if rules.rook == "none" else ["rook"])]
            return {"kind": "amounts", "options": options(ranks), "number": {"min": 0, "max": MOST_COUNTER}}
        if key == "rook":
            return {"kind": "choice", "options": options([*ROOK_RANKS, "none"])}
        if key == "extra_trump":
            cards = [f"{letter}{number}" for letter in COLOUR_NAMES for number in NUMBERS]
            return {"kind": "choice", "options": options(["none", *cards])}
        return None

    def preview(self, rules: Rook) -> list[dict[str, Any]]:
        deal = f"Each player gets {rules.hand_size} of the {len(rules.deck)} cards, and the nest {rules.nest_size}."
        bids = f"{rules.points_in_play} points are in play, and bids run from {rules.bids[0]} to {rules.bids[-1]}."
        return [{"text": f"{deal} {bids}"}]
