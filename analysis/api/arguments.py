"""Checks that the public functions make of their arguments."""

from ...sims.errors import InputError, quote
from ...sims.inputs import typed
from ...sims.oh_hell.cards import read_trump
from ...sims.oh_hell.rules import OhHell, Round, single_round
from ...sims.rook.rules import Rook


def known_rules(rules: object) -> OhHell | Rook:
    if not isinstance(rules, OhHell | Rook):
        raise InputError(f"Give the rules as sims.OhHell(...) or sims.Rook(...), not {quote(rules)}.")
    return rules


def not_for(game: str, **given: object) -> None:
    """Refuse an argument that belongs to the other game."""
    for name, value in given.items():
        if value is not None:
            raise InputError(f"--{name.replace('_', '-')} does not apply to {game}. Leave it out.")


def hands_or_games(
    rules: OhHell | Rook, hands: object, games: object, cards: int | str | None, trump: str | None, usual: int
) -> tuple[int, Round | None]:
    """How many to play and, for single hands of Oh Hell, which hand."""
    if games is None:
        count = typed.count(usual if hands is None else hands, "the number of hands")
    elif hands is None:
        count = typed.count(games, "the number of games")
    else:
        raise InputError("Give either a number of hands or a number of games, not both.")
    if isinstance(rules, Rook):
        not_for("Rook", cards=cards, trump=trump)
        return count, None
    if games is None:
        return count, single_round(rules, cards, None if trump is None else read_trump(trump))
    if (cards, trump) != (None, None):
        raise InputError("In whole games the rules set each hand's size and trumps. Leave out --cards and --trump.")
    return count, None


def played(round_: Round | None, games: object) -> dict[str, object]:
    """What `hands_or_games` settled, as a checkpoint records it."""
    return {"hands or games": "hands" if games is None else "games", **(round_._asdict() if round_ else {})}
