"""Checks that the public functions make of their arguments."""

from ..sims.errors import InputError, quote
from ..sims.oh_hell.rules import OhHell
from ..sims.rook.rules import Rook


def known_rules(rules: object) -> OhHell | Rook:
    if not isinstance(rules, OhHell | Rook):
        raise InputError(f"Give the rules as sims.OhHell(...) or sims.Rook(...), not {quote(rules)}.")
    return rules


def not_for(game: str, **given: object) -> None:
    """Refuse an argument that belongs to the other game."""
    for name, value in given.items():
        if value is not None:
            raise InputError(f"--{name.replace('_', '-')} does not apply to {game}. Leave it out.")
