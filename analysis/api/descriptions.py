"""The rules and the players, laid out for reading."""

from typing import Any

from ...sims.core.rules import Rules, house_rules
from ...sims.games import game_named
from ...sims.players.player import PlayerLike
from ...sims.rook.rules import Rook
from ..oh_hell.results import OhHellSummary
from ..results import PlayerSummary, RulesSummary
from ..rook.results import RookSummary
from ..stats.frames import to_frame
from .arguments import known_rules


def describe_rules(rules: Rules) -> RulesSummary:
    """Every house-rule key with its value and choices, and what follows from them."""
    rules = known_rules(rules)
    common: dict[str, Any] = {
        "rules": rules,
        "presets": list(rules.presets),
        "keys": to_frame(key._asdict() for key in house_rules(rules)),
    }
    if isinstance(rules, Rook):
        return RookSummary(
            **common,
            hand_size=rules.hand_size,
            nest_size=rules.nest_size,
            deck=list(rules.deck),
            points=rules.points_in_play,
            bids=list(rules.bids),
        )
    sizes = [round_.cards for round_ in rules.rounds]
    return OhHellSummary(
        **common,
        schedule=sizes,
        trumps=[round_.trumps for round_ in rules.rounds],
        scores={cards: rules.scores(cards) for cards in sorted(set(sizes))},
        lowest_wins=rules.scoring.lowest_wins,
    )


def describe_players(game: str, player: PlayerLike = "heuristic") -> PlayerSummary:
    """The game's named players, and every parameter of one player with its meaning, value and range."""
    roster = game_named(game).roster
    shown = roster.player(player)
    return PlayerSummary(
        game=roster.game,
        players=to_frame(
            {"name": name, "kind": style.kind, "description": style.description, "changes": dict(style.changes)}
            for name, style in roster.styles.items()
        ),
        player=shown,
        parameters=to_frame(
            {"name": each.name, "value": shown.parameters[each.name], **each._asdict()}
            for each in roster.parameters[shown.kind]
        ),
    )
