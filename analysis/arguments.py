"""Checks that the public functions make of their arguments."""

from ..sims.errors import InputError, quote
from ..sims.oh_hell.rules import OhHell


def known_rules(rules: object) -> OhHell:
    if not isinstance(rules, OhHell):
        raise InputError(f"Give the rules as sims.OhHell(...), not {quote(rules)}.")
    return rules
