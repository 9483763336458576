"""The commands that run studies, and write their plots and reports."""

from typing import Annotated, Any

from typer import Argument, Option

from . import options

_LISTS = "Variants"
_STUDIES = "bids", "trumps", "one-card", "crib", "parameters"


def compare(
    game: options.Game,
    rules: Annotated[
        list[str] | None, Option(metavar="PRESET|FILE,...", help="Presets or files.", rich_help_panel=_LISTS)
    ] = None,
    scoring: Annotated[
        list[str] | None, Option(metavar="NAME|FILE,...", help="Oh Hell's scorings.", rich_help_panel=_LISTS)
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
    plot: options.Plot = None,
    figure: options.Figure = None,
    out: options.Out = None,
    force: options.Force = False,
    seed: options.Seed = "0",
    threads: options.Threads = None,
    device: options.Device = "cpu",
    cluster: options.Cluster = None,
    checkpoint: options.Checkpoint = None,
    as_json: options.Json = False,
) -> None:
    """Compare scorings, presets or house rules: which rewards skill, is fair, and keeps a game open."""
    from .. import analysis
    from .outputs import Outputs
    from .variants import variants_from

    variants = variants_from(game, rules or [], scoring or [], vary or [], changes or [], players)
    Outputs(as_json, plot, out, force, figure).expecting(next(iter(variants.values())).game, "compare").run(
        analysis.compare,
        variants,
        games=games,
        stronger=stronger,
        weaker=weaker,
        seed=seed,
        threads=threads,
        device=device,
        cluster=cluster,
        checkpoint=checkpoint,
    )


def sweep(
    game: options.Game,
    vary: Annotated[
        list[str],
        Option(metavar="KEY=FROM:TO:STEP", help="A parameter's range, or its values with commas. Once or twice."),
    ],
    player: options.Varied = "heuristic",
    hands: Annotated[str | None, Option(metavar="COUNT", help="Deals for each point. 50k by default.")] = None,
    games: options.Games = None,
    cards: options.Cards = None,
    trump: options.Trump = None,
    rules: options.Rules = None,
    changes: options.Set = None,
    scoring: options.Scoring = None,
    players: options.Players = None,
    table: options.Table = "heuristic",
    plot: options.Plot = None,
    figure: options.Figure = None,
    out: options.Out = None,
    force: options.Force = False,
    seed: options.Seed = "0",
    threads: options.Threads = None,
    device: options.Device = "cpu",
    cluster: options.Cluster = None,
    checkpoint: options.Checkpoint = None,
    as_json: options.Json = False,
) -> None:
    """Vary one or two of a player's parameters against a fixed table, and find its edge at each value."""
    from .. import analysis
    from ..sims import InputError, typed
    from .outputs import Outputs
    from .settings import rules_from

    chosen, values = rules_from(game, rules, changes, scoring, players), dict(map(typed.assignment, vary))
    if len(values) < len(vary):
        raise InputError("A parameter is varied twice. Keep one.")
    effort = {"hands": hands, "games": games, "cards": cards, "trump": trump, "seed": seed, "threads": threads}
    Outputs(as_json, plot, out, force, figure).expecting(chosen.game, "sweep").run(
        analysis.sweep,
        chosen,
        values,
        player=player,
        table=table,
        device=device,
        cluster=cluster,
        checkpoint=checkpoint,
        **effort,
    )


def study(
    game: options.Game,
    name: Annotated[str, Argument(metavar="STUDY", help=f"One of: {', '.join(_STUDIES)}.", show_default=False)],
    hands: Annotated[str | None, Option(metavar="COUNT", help="Deals to play.")] = None,
    positions: Annotated[str | None, Option(metavar="COUNT", help="crib: the positions put to the adviser.")] = None,
    player: Annotated[str | None, Option(metavar="NAME", help="parameters: whose, if not heuristic's.")] = None,
    games: Annotated[str | None, Option(metavar="COUNT", help="parameters: whole games to play instead.")] = None,
    cards: Annotated[str | None, Option(metavar="N", help="parameters: Oh Hell's hand size.")] = None,
    trump: Annotated[str | None, Option(metavar="SUIT|none", help="one-card, parameters: Oh Hell's trumps.")] = None,
    rules: options.Rules = None,
    changes: options.Set = None,
    scoring: options.Scoring = None,
    players: options.Players = None,
    table: Annotated[
        str | None, Option(metavar="NAME,...", help="Who plays: strong, or for parameters heuristic.")
    ] = None,
    plot: options.Plot = None,
    figure: options.Figure = None,
    out: options.Out = None,
    force: options.Force = False,
    seed: Annotated[str | None, Option(metavar="N", help="The same seed gives the same numbers.")] = None,
    threads: options.Threads = None,
    device: options.Device = "cpu",
    cluster: options.Cluster = None,
    checkpoint: options.Checkpoint = None,
    as_json: options.Json = False,
) -> None:
    """Run one study: bid success, trump effects, the exact one-card hand, a crib, or which parameters matter."""
    from inspect import signature

    from .. import analysis
    from ..analysis.arguments import not_for
    from ..sims import typed
    from .outputs import Outputs
    from .settings import rules_from

    chosen, name = rules_from(game, rules, changes, scoring, players), typed.one_of(name, _STUDIES, "study")
    functions: Any = (
        analysis.study_bids,
        analysis.study_trumps,
        analysis.solve_one_card,
        analysis.fit_crib,
        analysis.rank_parameters,
    )
    function = functions[_STUDIES.index(name)]
    flags = {"hands": hands, "positions": positions, "player": player, "games": games, "cards": cards, "trump": trump}
    flags |= {"table": table} | (
        {"table_sizes": players} if name == "one-card" else {"seed": seed, "checkpoint": checkpoint}
    )
    given = {key: value for key, value in flags.items() if value is not None}
    not_for(
        f"the study {name}", **{key: value for key, value in given.items() if key not in signature(function).parameters}
    )
    outputs = Outputs(as_json, plot, out, force, figure).expecting(chosen.game, name)
    if name == "one-card":  # exact, and over in a second
        outputs.deliver(function(chosen, **given), threads)
    else:
        outputs.run(function, chosen, cluster=cluster, threads=threads, device=device, **given)


def report(
    game: options.Game,
    out: Annotated[str, Option(metavar="DIR", help="The folder for index.html, its tables and its figures.")],
    quick: Annotated[bool, Option("--quick", help="Take seconds instead of a minute, with wide intervals.")] = False,
    effort: Annotated[str | None, Option(metavar="TIMES", help="Play so many times the usual hands and games.")] = None,
    saved: Annotated[
        str | None, Option("--from", metavar="FILE|DIR", help="Rebuild from saved results, without simulating.")
    ] = None,
    force: options.Force = False,
    rules: options.Rules = None,
    changes: options.Set = None,
    scoring: options.Scoring = None,
    players: options.Players = None,
    table: Annotated[str | None, Option(metavar="NAME,...", help="Who plays: strong by default.")] = None,
    seed: Annotated[str | None, Option(metavar="N", help="The same seed gives the same numbers.")] = None,
    threads: options.Threads = None,
    device: options.Device = "cpu",
    cluster: options.Cluster = None,
    checkpoint: options.Checkpoint = None,
    as_json: options.Json = False,
) -> None:
    """Write a strategy report for a game and its rules: findings, figures, a crib, and the method."""
    from .. import analysis
    from ..analysis.arguments import not_for
    from ..sims import InputError
    from .outputs import Outputs
    from .settings import rules_from

    chosen, outputs = rules_from(game, rules, changes, scoring, players), Outputs(as_json, None, out, force)
    flags = {"quick": quick or None, "effort": effort, "table": table, "seed": seed}
    if saved is None:
        outputs.expecting(chosen.game, "survey").run(
            analysis.survey,
            chosen,
            threads=threads,
            device=device,
            cluster=cluster,
            checkpoint=checkpoint,
            **{key: value for key, value in flags.items() if value is not None},
        )
        return
    not_for(
        "saved results, which have their own",
        rules=rules,
        set=changes or None,
        scoring=scoring,
        players=players,
        **flags,
    )
    if (result := analysis.load_study(saved)).rules.game != chosen.game:
        raise InputError(f"These results are for {result.rules.game}, not {chosen.game}.")
    outputs.deliver(result, threads)
