"""The table as the page draws it: a tile for each person, and the last trick."""

from collections.abc import Sequence
from typing import Any

from ...sims.games import game_of
from .steps import Scene


def board(scene: Scene, names: Sequence[str], totals: Sequence[float] | None, first: int) -> dict[str, Any]:
    """The names and totals are by seat. The tiles go clockwise from the seat `first`, so each person keeps theirs."""
    rules = scene.rules
    players = rules.players
    plays = scene.tricks.plays if scene.tricks else []
    winners = scene.tricks.winners if scene.tricks else []
    gathered = len(winners) * players
    on_table = dict(plays[gathered:]) or scene.shown
    last = dict(plays[max(gathered - players, 0) : gathered])
    tiles = [
        {
            "seat": seat,
            "name": names[seat],
            "total": None if totals is None else totals[seat % len(totals)],
            "said": scene.said.get(seat, ""),
            "deals": seat == game_of(rules).dealer(rules) % players,
            "is_on_turn": seat == scene.turn,
            "card": on_table.get(seat),
            "last": last.get(seat),
            "won_last": winners[-1:] == [seat],
        }
        for seat in ((first + place) % players for place in range(players))
    ]
    return {"tiles": tiles, "facts": scene.facts, "asides": scene.asides}


def scores_in_words(sides: Sequence[str], scores: Sequence[float]) -> str:
    signed = [f"{score:+.10g}" if score else "0" for score in scores]
    return ", ".join(f"{side} {score}" for side, score in zip(sides, signed, strict=True))
