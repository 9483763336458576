"""Every study of one game, with each finding checked among players of other strengths: what a report is made from."""

from collections.abc import Callable, Iterator
from concurrent.futures import Executor
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any

from ...sims.core.rules import Rules, spelled
from ...sims.errors import InputError
from ...sims.games import game_of, seated
from ...sims.inputs import typed
from ...sims.players.player import Player, TableLike, plays_alike
from ...sims.running.runner import Progress, Runner
from .. import pace
from ..checkpoints import PLAYER_FORMAT, CheckpointLike, for_run
from ..games import SurveyPlan, SurveySize, analysis_of
from ..stats.frames import to_frame
from ..stats.wording import lowered
from ..studies.findings import Finding, among_others, findings_in
from ..studies.results import Study, Survey, VariantComparison
from .compare import compare, told_apart
from .studies import fit_chart, fit_crib, study_bids, study_trumps
from .sweep import rank_parameters

_LADDER = "strong", "heuristic", "novice"
_QUICK_VARIANTS = 2  # beside the rules' own, in each comparison

# For each study, and any other players that it is checked among: its cost, and how to run it.
Steps = dict[tuple[str, str], tuple[float, Callable[..., Study]]]


def survey(
    rules: Rules,
    *,
    table: TableLike = "strong",
    quick: bool = False,
    effort: float | str = 1,
    seed: int | str = 0,
    threads: int | str | None = None,
    progress: Progress | None = None,
    device: str = "cpu",
    executor: Executor | None = None,
    checkpoint: CheckpointLike = None,
) -> Survey:
    """Run every study of a game under these rules. `effort` multiplies the hands and games, and `quick` takes few.

    The comparisons of variants set `strong` against `heuristic`; a learned or Python first player takes its place.
    """
    runner = Runner.checked(seed, threads, progress, executor, device)
    quick = typed.switch(quick, "quick")
    times = typed.real_number(effort, "the effort", 0.001, 10_000)
    plan = analysis_of(rules).survey_plan(rules, quick)
    runner, people = for_run(runner, checkpoint, "report", rules, seated(rules, table), quick=quick)
    is_guide = runner.checkpoint is None or PLAYER_FORMAT in runner.checkpoint.settings
    if not is_guide:  # the first release began this run, which ends as it would have
        plan = plan._replace(size=plan.first_size)
    steps = _steps(rules, plan, people, _size(plan, people, times), quick=quick, is_guide=is_guide)
    done = _run(steps, runner)
    studies = {name: study for (name, other), study in done.items() if not other}
    notes = []
    if len(done) < len(steps):
        notes.append("This run was stopped early, so it lacks some studies.")
    else:
        studies = {"bids": studies["bids"], "trumps": studies["trumps"], **_exact(plan, notes)} | studies
    among = {name: {other: each for (same, other), each in done.items() if same == name and other} for name in studies}
    return Survey(
        rules=rules,
        players=people,
        seed=runner.seed,
        basis="a quick run" if quick else "a full run",
        quick=quick,
        notes=notes,
        studies=studies,
        findings=to_frame(
            {"study": name, **finding._asdict(), **_strength(study, finding, among[name])}
            for name, study in studies.items()
            for finding in findings_in(study.findings)
        ),
        other_players=to_frame(
            {"study": name, "among": other, "basis": study.basis, **finding._asdict()}
            for (name, other), study in done.items()
            for finding in findings_in(study.findings) * bool(other)
        ),
    )


def _size(plan: SurveyPlan, people: tuple[Player, ...], times: float) -> SurveySize:
    slowed = pace.usual_hands(people, plan.size.hands) / plan.size.hands  # expert and Python players get fewer
    shares = (slowed if name in ("hands", "games") else 1 for name in SurveySize._fields)
    return SurveySize(*(max(round(usual * times * share), 2) for usual, share in zip(plan.size, shares, strict=True)))


def _steps(
    rules: Rules, plan: SurveyPlan, people: tuple[Player, ...], size: SurveySize, *, quick: bool, is_guide: bool
) -> Steps:
    roster = game_of(rules).roster
    ladder = [roster.beside(people, name) for name in _LADDER]
    others = [each for each in ladder if not all(plays_alike(each, person) for person in people)]
    pair = (people[0], ladder[1]) if people[0].kind not in ("heuristic", "random") else (ladder[0], ladder[1])
    steps: Steps = {}
    for name, function, cost in (("bids", study_bids, 8), ("trumps", study_trumps, 6)):
        steps[name, ""] = cost, partial(function, rules, table=people, hands=size.hands)
        for other in others[-1:] if quick else others:
            steps[name, other.name] = cost / 8, partial(function, rules, table=other, hands=max(size.hands // 3, 2))
    steps["crib", ""] = 12, partial(fit_crib, rules, table=people, hands=size.crib, positions=size.positions)
    for name, variants in _comparisons(rules, plan, _QUICK_VARIANTS if quick else None):
        comparing = partial(compare, variants, games=size.games, other_pairs=False)
        has_pairs = name == plan.whole_name and not quick
        steps[name, ""] = len(variants), partial(comparing, stronger=pair[0], weaker=pair[1], other_pairs=has_pairs)
        if not quick:  # in so few games, the weaker pair would show nothing
            weaker = partial(comparing, stronger=ladder[1], weaker=ladder[2])
            steps[name, f"{ladder[1]} against {ladder[2]}"] = len(variants) / 4, weaker
    steps["parameters", ""] = 3, partial(rank_parameters, rules, hands=size.ranking, **plan.typical_hand)
    if is_guide:
        strong = people[0] if people[0].kind == "strong" else ladder[0]
        steps["chart", ""] = 8, partial(fit_chart, rules, table=strong, hands=size.chart)
        for name, cost in (("habits", 2), ("mistakes", 4)):
            steps[name, ""] = cost, partial(_for_the_guide, name, rules, getattr(size, name))
    return steps


def _run(steps: Steps, runner: Runner) -> dict[tuple[str, str], Study]:
    done = {}
    parts = runner.parts(*(cost for cost, _ in steps.values()))
    for (key, (_, function)), part in zip(steps.items(), parts, strict=True):
        options = {"threads": part.threads, "progress": part.progress, "executor": part.executor, "device": part.device}
        done[key] = function(seed=part.seed, checkpoint=part.checkpoint, **options)
        if part.report(1, 1):
            break
    return done


def _for_the_guide(name: str, rules: Rules, hands: int, checkpoint: Any, device: str, **how: Any) -> Study:
    """These have players of their own, whoever is at the table."""
    runner = replace(Runner.checked(**how, device=device), checkpoint=checkpoint)
    study: Study = analysis_of(rules).study(name)(rules, hands, runner)
    return study


def _exact(plan: SurveyPlan, notes: list[str]) -> dict[str, Study]:
    solved = {}
    for name, solve in plan.exact.items():
        try:
            solved[name] = solve()
        except InputError as error:
            notes.append(f"The study {name} is left out. {error}")
    return solved


def _comparisons(rules: Rules, plan: SurveyPlan, most: int | None) -> Iterator[tuple[str, dict[str, Rules]]]:
    """The rules' own come first. A variant that cannot be played with the rest of them is left out."""
    wholes = dict([(label, each) for label, each in plan.wholes.items() if each != rules][:most])
    yield plan.whole_name, dict(zip(told_apart([plan.own_name, *wholes]), [rules, *wholes.values()], strict=True))
    changed = {"these rules": rules}
    for key, values in plan.house_rules.items():
        value = next(each for each in values if each != getattr(rules, key))
        with suppress(InputError):
            changed[f"{key}={spelled(value)}"] = rules.replace(**{key: value})
    yield "house-rules", dict(list(changed.items())[: most and 1 + most])


def _strength(study: Study, finding: Finding, others: dict[str, Study]) -> dict[str, Any]:
    if isinstance(study, VariantComparison):
        said = [_with_weaker_pair(finding, *each) for each in others.items() if isinstance(each[1], VariantComparison)]
        changes, text = said[0] if said else (False, "")
    else:
        changes, text = among_others(finding, {name: findings_in(each.findings) for name, each in others.items()})
    return {"changes": changes, "among_others": text}


def _with_weaker_pair(finding: Finding, name: str, other: Any) -> tuple[bool, str]:
    """Only skill is of a pair; the other measures are of a table of the first."""
    frame = other.variants.set_index("name")
    measure = finding.topic.replace("-", "_")
    if measure == "skill":
        headline = findings_in(other.findings)[0].headline
        return not frame["near_best"][finding.higher] and finding.clear, f"With {name}, {lowered(headline)}."
    if not finding.clear:
        return False, ""
    (high_low, high_high), (low_low, low_high) = (
        frame.loc[each, [f"{measure}_low", f"{measure}_high"]] for each in (finding.higher, finding.lower)
    )
    if high_high < low_low:
        return True, f"With {other.players[0]} players it is the other way round."
    return False, f"It {'holds' if high_low > low_high else 'is not clear'} with {other.players[0]} players."
