"""What the player of a practice game may know, worked out from the record of the finished game."""

import json
import re
from itertools import accumulate

from tricklab.sims.records.reading import parse_record

CARD = re.compile(r"\b(?:[2-9TJQKA][SHDC]|[RYGB]\d\d?|Rook)\b")


def cards_in(value):
    return set(CARD.findall(json.dumps(value)))


def _words_of(decision):
    return len(decision.made["discards"]) + (not decision.seen["trump"]) if decision.kind == "nest" else 1


def shown_too_soon(record, exchanges):
    """Of pairs of a request and its reply from /api/practice: the cards named before the player could see them."""
    entries = parse_record(record).entries
    early = []
    for _, reply in exchanges:
        if "hands" not in reply or reply["result"]:
            continue
        *_, words = reply["hands"]
        entry = entries[len(reply["hands"]) - 1]
        seat = entry.seating.index(0)
        decisions = entry.hand.decisions
        places = accumulate(map(_words_of, decisions), initial=0)
        own = [
            each for each, place in zip(decisions, places, strict=False) if each.seat == seat and place <= len(words)
        ]
        known = cards_in([each.seen for each in own])
        decided = reply["decided"][-1:] if reply["decided"] and len(reply["decided"]) == len(reply["hands"]) else []
        early += cards_in(reply | {"hands": words, "decided": decided, "label": ""}) - known
    return early
