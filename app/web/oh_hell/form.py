"""Oh Hell's house rules, as a form."""

from dataclasses import asdict
from typing import Any

from ....sims.errors import plural
from ....sims.oh_hell.rules import MOST_CARDS, MOST_PLAYERS, OhHell
from ....sims.oh_hell.scoring import SCHEMES
from ..controls import Control, Form, by_type, options

_SHOWN_TRICKS = 4

# A score is some points, and so many more for each of these. Each is given as a formula has it.
_FOR_A_BID = {"b": "trick bid", "b^2": "trick bid, squared", "h": "card dealt", "n": "player"}
_FOR_A_MISS = {
    "t": "trick taken",
    "d": "trick off",
    "d^2": "trick off, squared",
    "d(d + 1)/2": "trick off: 1, 3, 6…",
    **_FOR_A_BID,
}
_OUTCOMES = {
    "made": ("Making a bid", _FOR_A_BID | {"t": "trick taken"}),
    "made_zero": ("Making a bid of zero", {"h": "card dealt", "n": "player"}),
    "took_more": ("Taking too many", _FOR_A_MISS),
    "took_fewer": ("Taking too few", _FOR_A_MISS),
}


class OhHellForm(Form):
    groups = {
        "Scoring": ("scoring", "doubled_suit"),
        "The table and the game": (
            *("players", "deck_size", "schedule", "largest_hand", "middle_hands", "end_hands", "target", "play_off"),
        ),
        "Trumps": ("trumps", "largest_hand_trumps", "turning", "dealers_card"),
        "Bidding": ("hook", "over_hook", "first_bid", "bidding", "forehead"),
        "Play": ("first_lead", "leading_trumps", "must_trump", "must_beat"),
    }

    def own_control(self, rules: OhHell, key: str) -> Control | None:
        if key == "scoring":
            outcomes = [{"key": each, "label": label, "terms": terms} for each, (label, terms) in _OUTCOMES.items()]
            schemes = options([*SCHEMES])
            return {"kind": "scoring", "options": schemes, "outcomes": outcomes, "formulas": asdict(rules.scoring)}
        if key == "players":
            return {"kind": "choice", "options": options(range(2, MOST_PLAYERS + 1))}
        if key == "hook":
            sizes = [{"value": cards, "label": f"from {cards} cards up"} for cards in range(2, MOST_CARDS + 1)]
            return {"kind": "choice", "options": [*options([True, False]), *sizes]}
        if key == "largest_hand":
            control = by_type(rules, key)
            control["options"] += options([f"up-to-{cards}" for cards in range(2, MOST_CARDS + 1)])
            return control
        return None

    def preview(self, rules: OhHell) -> list[dict[str, Any]]:
        sizes = [each.cards for each in rules.rounds]
        cards = min((size for size in sizes if size >= _SHOWN_TRICKS), default=max(sizes))
        shown = range(min(cards, _SHOWN_TRICKS) + 1)
        scores = rules.scores(cards)
        winner = "lowest" if rules.scoring.lowest_wins else "highest"
        return [
            {"text": f"The hands have {', '.join(map(str, sizes))} cards. The {winner} total wins."},
            {"text": f"With {plural(cards, 'card')}, the points are:"},
            {
                "headings": ["Tricks", *map(str, shown)],
                "rows": [[f"Bid {bid}", *(f"{scores[bid][tricks]:.10g}" for tricks in shown)] for bid in shown],
            },
        ]
