"""The rules and the players, laid out for reading."""

from ...sims.core.rules import Rules, house_rules
from ...sims.games import game_named
from ...sims.players.player import PlayerLike, parameters_of
from ..games import analysis_of
from ..results import PlayerSummary, RulesSummary
from ..stats.frames import to_frame


def describe_rules(rules: Rules) -> RulesSummary:
    """Every house-rule key with its value and choices, and what follows from them."""
    analysis = analysis_of(rules)
    keys = to_frame(key._asdict() for key in house_rules(rules))
    return analysis.summary(rules, presets=list(rules.presets), keys=keys)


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
            {"name": each.name, "value": shown.parameters[each.name]}
            | {key: getattr(each, key) for key in ("default", "low", "high", "meaning")}
            for each in parameters_of(shown)
        ),
    )
