"""Each game has a module for each study, which loads that game's engine, and so is imported only when it is run."""

from importlib import import_module
from types import ModuleType

from ...sims.core.rules import Rules


def study_of(rules: Rules, name: str) -> ModuleType:
    return import_module(f"...{rules.game.replace('-', '_')}.studies.{name}", __name__)
