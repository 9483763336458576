"""Flags that go together. A command takes a group as one parameter, so they are the same wherever they appear."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import asdict, dataclass, fields, is_dataclass
from functools import wraps
from inspect import Parameter, signature
from typing import TYPE_CHECKING, Any

from . import options

if TYPE_CHECKING:
    from ...sims.core.rules import Rules


def with_groups(command: Callable[..., None]) -> Callable[..., None]:
    """The command as Typer must see it, with each group's fields in the group's place."""
    own = signature(command).parameters
    groups: dict[str, Any] = {name: each.annotation for name, each in own.items() if is_dataclass(each.annotation)}

    @wraps(command)
    def run(**flags: Any) -> None:
        for name, group in groups.items():
            flags[name] = group(**{field.name: flags.pop(field.name) for field in fields(group)})
        command(**flags)

    flat = [
        flag.replace(kind=Parameter.KEYWORD_ONLY)
        for name, each in own.items()
        for flag in (signature(groups[name]).parameters.values() if name in groups else [each])
    ]
    vars(run)["__signature__"] = signature(command).replace(parameters=flat)
    run.__annotations__ = {each.name: each.annotation for each in flat}
    return run


def given(**flags: Any) -> dict[str, Any]:
    """Those that the user gave. The library has the defaults of the rest."""
    return {name: value for name, value in flags.items() if value is not None}


@dataclass
class RuleFlags:
    rules: options.Rules = None
    changes: options.Set = None
    scoring: options.Scoring = None
    players: options.Players = None

    def of(self, game: str) -> "Rules":
        from .rules import rules_from

        return rules_from(game, self.rules, self.changes, self.scoring, self.players)


@dataclass
class Keywords:
    """A group whose flags are named as the library's arguments are."""

    def given(self) -> dict[str, Any]:
        return given(**asdict(self))


@dataclass
class Trials(Keywords):
    hands: options.Hands = None
    games: options.Games = None
    cards: options.Cards = None
    trump: options.Trump = None


@dataclass
class Advising(Keywords):
    scores: options.Scores = None
    hands_left: options.HandsLeft = None
    opponents: options.Opponents = None
    table: options.EverySeat = None
    deals: options.Deals = None
    precision: options.Precision = None


@dataclass
class Work(Keywords):
    seed: options.Seed = None
    threads: options.Threads = None

    @contextmanager
    def watched(self, noun: str | None, *, can_end: bool = True) -> Iterator[dict[str, Any]]:
        """The arguments that say where a run is done, and who hears of its progress."""
        from ..console import progress

        how = self.given()
        with ExitStack() as stack:
            if "cluster" in how:
                from ..cluster import Cluster

                how["executor"] = stack.enter_context(Cluster(how.pop("cluster"), self.threads))
            yield how | {"progress": stack.enter_context(progress(noun, can_end=can_end))}


@dataclass
class LongWork(Work):
    device: options.Device = "cpu"
    checkpoint: options.Checkpoint = None


@dataclass
class SpreadWork(LongWork):
    cluster: options.Cluster = None
