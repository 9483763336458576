"""How much is played, and of what."""

from typing import Any, NamedTuple

from ...sims.core.rules import Rules, Trial
from ...sims.errors import InputError
from ...sims.games import game_of
from ...sims.inputs import typed


class Trials(NamedTuple):
    size: int
    each: Trial

    @property
    def stored(self) -> dict[str, Any]:
        """As a checkpoint records what is played."""
        hand = {"cards": self.each.round.cards, "trumps": self.each.round.trumps} if self.each.round else {}
        return {"hands or games": "games" if self.each.is_game else "hands", **hand}


def hands_or_games(
    rules: Rules, hands: object, games: object, cards: int | str | None, trump: str | None, usual: int
) -> Trials:
    if games is None:
        count = typed.count(usual if hands is None else hands, "the number of hands")
        return Trials(count, Trial(False, game_of(rules).single_round(rules, cards, trump)))
    if hands is not None:
        raise InputError("Give either a number of hands or a number of games, not both.")
    if (cards, trump) != (None, None):
        raise InputError("In whole games the rules set each hand's size and trumps. Leave out `cards` and `trump`.")
    return Trials(typed.count(games, "the number of games"), Trial(is_game=True))
