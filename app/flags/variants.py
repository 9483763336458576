"""Turn `compare`'s flags into named rules."""

import re
from itertools import product

from ...analysis.api.compare import told_apart
from ...sims.core.rules import Rules, label_of, spelled, tidy
from ...sims.errors import InputError, quote
from ...sims.games import game_named
from ...sims.inputs import typed
from ...sims.storage.files import looks_like_file
from .options import COMPARISONS
from .rules import rules_from


def variants_from(
    game: str, sources: list[str], scorings: list[str], vary: list[str], changes: list[str], players: str | None
) -> dict[str, Rules]:
    """Every preset meets every scoring, and each of those is changed by one `--vary` value at a time."""
    presets, schemes = ([each for given in flag for each in _split(given)] for flag in (sources, scorings))
    if players and "," in players:
        vary = [*vary, f"players={players}"]
        players = None
    varied = [(key, value) for key, values in map(typed.assignment, vary) for value in _values(key, values)]
    if is_lone := len(varied) == len(vary) > 0:  # a single value is set against the rules as they are
        varied.insert(0, ("", ""))
    names = []
    found = []
    unset = list[str | None]([None])
    for source, scoring in product([*presets] or unset, [*schemes] or unset):
        seen: dict[Rules, str] = {}
        for key, value in varied or [("", "")]:
            rules = rules_from(game, source, [*changes, *([f"{key}={value}"] if key else [])], scoring, players)
            if seen.setdefault(rules, key) != key:  # two keys at their usual values give the same rules
                continue
            parts = [_source_name(source, rules)] if len(presets) > 1 else []
            if len(schemes) > 1:
                parts.append(_scoring_name(scoring, rules))
            if key:
                parts.append(f"{key}={spelled(tidy(value))}")
            names.append(", ".join(parts) or ("these rules" if is_lone else str(rules)))
            found.append(rules)
    if len(found) < 2:
        raise InputError(f"Name at least two different variants: {COMPARISONS[game_named(game).rules.game]}.")
    return dict(zip(told_apart(names), found, strict=True))


def _values(key: str, given: str) -> list[str]:
    if typed.slug(key) == "schedule" and re.fullmatch(r"\d+( *, *\d+)+", given):
        raise InputError(
            f'schedule={given} could be one schedule or several. End each with a semicolon: --vary "schedule={given};".'
        )
    return _split(given)


def _split(given: str) -> list[str]:
    """At semicolons if there are any, so that a value may be a list itself."""
    parts = [each.strip() for each in given.strip(",; ").split(";" if ";" in given else ",")]
    if not all(parts):
        raise InputError(f"There is an empty entry in {quote(given)}.")
    return parts


def _source_name(source: str | None, rules: Rules) -> str:
    return str(source) if looks_like_file(source) else rules.preset


def _scoring_name(given: str | None, rules: Rules) -> str:
    name = label_of(rules, "scoring") if given else ""
    return str(given) if looks_like_file(given) and name == "custom" else name
