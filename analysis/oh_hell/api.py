"""The public function that only Oh Hell has."""

from collections.abc import Iterable

from ...sims.core.rules import Rules
from ...sims.errors import InputError
from ...sims.games import game_of
from ...sims.inputs import typed
from ...sims.oh_hell.cards import DECK, read_trump
from ...sims.oh_hell.rules import (
    MOST_PLAYERS,
    TURN_UP,
    USUAL_TABLES,
    OhHell,
    is_dealers_card,
    single_round,
    thousandths,
)
from .results import OneCard


def solve_one_card(
    rules: Rules, *, table_sizes: int | str | Iterable[int] | None = None, trump: str | None = None
) -> OneCard:
    """Oh Hell's one-card hand, exactly: each seat takes the bid that scores it most, given the bids before it.

    By default it is solved for 3 to 7 players and for the rules' own table, with the trumps of the schedule's first
    one-card hand.
    """
    game_of(rules)
    if not isinstance(rules, OhHell):
        raise InputError("Only Oh Hell has a one-card hand.")
    given = [table_sizes] if isinstance(table_sizes, int) else typed.items(table_sizes, "the table sizes")
    usual_sizes = [size for size in USUAL_TABLES if rules.deck_size != "eight-each" or 8 * size <= len(DECK)]
    sizes = {typed.whole_number(each, "a table size", 2, MOST_PLAYERS) for each in given} or {
        *usual_sizes,
        rules.players,
    }
    thousandths(rules, 1)  # refuses a scoring that has no points for the hand
    usual = [each.trumps for each in rules.rounds if each.cards == 1]
    first = rules.trumps if isinstance(rules.trumps, str) else rules.trumps[0]
    trumps = single_round(rules, 1, read_trump(trump)).trumps if trump else usual[0] if usual else first
    if rules.forehead:
        raise InputError(
            "The one-card hand is not solved when it is played on the forehead. Advice on a bid covers any such hand."
        )
    if trumps == TURN_UP and (rules.turning != "usual" or is_dealers_card(rules, 1)):
        raise InputError("The one-card hand is solved only where any card turned from the stock names trumps at once.")
    from .studies.one_card import study

    return study(rules, [_at_table(rules, each) for each in sorted(sizes)], trumps)


def _at_table(rules: OhHell, players: int) -> OhHell:
    """The schedule is kept where it can be dealt, since a scoring may depend on its largest hand."""
    try:
        return rules.replace(players=players)
    except InputError:
        return rules.replace(players=players, schedule="down", largest_hand="most")
