"""The commands that run studies, and write their plots and reports."""

from collections.abc import Callable
from functools import partial
from typing import Annotated, Any

from typer import Argument, Option

from ..flags import options
from ..flags.groups import RuleFlags, SpreadWork, Trials, given
from ..flags.outputs import Published

_LISTS = "Variants"
# Each study's function in `analysis`.
_STUDIES = {
    "bids": "study_bids",
    "trumps": "study_trumps",
    "one-card": "solve_one_card",
    "crib": "fit_crib",
    "chart": "fit_chart",
    "head-start": "find_head_start",
    "parameters": "rank_parameters",
}


def compare(
    game: options.Game,
    *,
    rules: Annotated[
        list[str] | None, Option(metavar="PRESET|FILE,...", help="Presets or files.", rich_help_panel=_LISTS)
    ] = None,
    scoring: Annotated[
        list[str] | None, Option(metavar="NAME|FILE,...", help="Scorings, if the game has any.", rich_help_panel=_LISTS)
    ] = None,
    vary: Annotated[
        list[str] | None,
        Option(
            metavar="KEY=VALUE,...",
            help="A rule's values. Repeated, it changes one rule at a time.",
            rich_help_panel=_LISTS,
        ),
    ] = None,
    games: Annotated[str | None, Option(metavar="COUNT", help="Games for each variant. 5,000 by default.")] = None,
    stronger: Annotated[str, Option(metavar="NAME", help="Whose skill is measured.")] = "strong",
    weaker: Annotated[str, Option("--weaker", "--table", metavar="NAME", help="Whom it plays against.")] = "heuristic",
    changes: options.Set = None,
    players: options.Players = None,
    work: SpreadWork,
    outputs: Published,
) -> None:
    """Compare scorings, presets or house rules: which rewards skill, is fair, and keeps a game open."""
    from ... import analysis
    from ..flags.variants import variants_from

    variants = variants_from(game, rules or [], scoring or [], vary or [], changes or [], players)
    outputs.expect(next(iter(variants.values())).game, "compare")
    _run(partial(analysis.compare, variants, games=games, stronger=stronger, weaker=weaker), work, outputs)


def sweep(
    game: options.Game,
    *,
    vary: Annotated[
        list[str],
        Option(metavar="KEY=FROM:TO:STEP", help="A parameter's range, or its values with commas. Once or twice."),
    ],
    player: Annotated[str, Option(metavar="NAME", help="Whose parameters are varied.")] = "heuristic",
    trials: Trials,
    rules: RuleFlags,
    table: options.Table = "heuristic",
    work: SpreadWork,
    outputs: Published,
) -> None:
    """Vary one or two of a player's parameters against a fixed table: 50,000 deals for each value, by default."""
    from ... import analysis
    from ...sims import InputError
    from ...sims.inputs import typed

    chosen = rules.of(game)
    values = dict(map(typed.assignment, vary))
    if len(values) < len(vary):
        raise InputError("A parameter is varied twice. Keep one.")
    outputs.expect(chosen.game, "sweep")
    _run(partial(analysis.sweep, chosen, values, player=player, table=table, **trials.given()), work, outputs)


def study(
    game: options.Game,
    name: Annotated[str, Argument(metavar="STUDY", help=f"One of: {', '.join(_STUDIES)}.", show_default=False)],
    *,
    trials: Trials,
    positions: Annotated[str | None, Option(metavar="COUNT", help="crib: the positions put to the adviser.")] = None,
    player: Annotated[
        str | None, Option(metavar="NAME", help="parameters and head-start: whose, if not heuristic's.")
    ] = None,
    rules: RuleFlags,
    table: Annotated[
        str | None, Option(metavar="NAME,...", help="Who plays: strong, or for parameters heuristic.")
    ] = None,
    work: SpreadWork,
    outputs: Published,
) -> None:
    """Run one study: a bid chart, bid success, trump effects, the one-card hand, a crib, a head start or parameters."""
    from inspect import signature

    from ... import analysis
    from ...sims.errors import not_for
    from ...sims.inputs import typed

    chosen = rules.of(game)
    name = typed.one_of(name, _STUDIES, "study")
    function = getattr(analysis, _STUDIES[name])
    flags = trials.given() | given(positions=positions, player=player, table=table)
    not_for(f"the study {name}", **{key: flags[key] for key in flags if key not in signature(function).parameters})
    outputs.expect(chosen.game, name)
    if name == "one-card":  # exact, and over in a second
        outputs.publish(function(chosen, table_sizes=rules.players, **flags), work.threads)
    else:
        _run(partial(function, chosen, **flags), work, outputs)


def report(
    game: options.Game,
    *,
    out: Annotated[str, Option(metavar="DIR", help="The folder for index.html, its tables and its figures.")],
    quick: Annotated[bool, Option("--quick", help="Take seconds instead of a minute, with wide intervals.")] = False,
    effort: Annotated[str | None, Option(metavar="TIMES", help="Play so many times the usual hands and games.")] = None,
    saved: Annotated[
        str | None, Option("--from", metavar="FILE|DIR", help="Rebuild from saved results, without simulating.")
    ] = None,
    force: options.Force = False,
    rules: RuleFlags,
    table: Annotated[str | None, Option(metavar="NAME,...", help="Who plays: strong by default.")] = None,
    work: SpreadWork,
    as_json: options.Json = False,
) -> None:
    """Write a strategy guide for a game and its rules: what wins, a bid chart, worked hands and common mistakes."""
    from ... import analysis
    from ...sims import InputError
    from ...sims.errors import not_for

    chosen = rules.of(game)
    outputs = Published(as_json=as_json, out=out, force=force)
    flags = given(quick=quick or None, effort=effort, table=table)
    if saved is None:
        outputs.expect(chosen.game, "survey")
        _run(partial(analysis.survey, chosen, **flags), work, outputs)
        return
    not_for(
        "saved results, which have their own",
        rules=rules.rules,
        set=rules.changes or None,
        scoring=rules.scoring,
        players=rules.players,
        seed=work.seed,
        **flags,
    )
    if (result := analysis.load_study(saved)).rules.game != chosen.game:
        raise InputError(f"These results are for {result.rules.game}, not {chosen.game}.")
    outputs.publish(result, work.threads)


def _run(call: Callable[..., Any], work: SpreadWork, outputs: Published) -> None:
    with work.watched(None) as how:
        result = call(**how)
    outputs.publish(result, work.threads)
