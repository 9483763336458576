"""Who is taken to hold each seat when a choice is played out."""

from typing import NamedTuple, Self

from ...sims.core.rules import Rules
from ...sims.errors import InputError, plural
from ...sims.games import game_of, seated
from ...sims.players.player import Player, TableLike, stand_in
from ...sims.players.roster import listed_players

USUAL_OPPONENTS = "club"


class Seating(NamedTuple):
    players: tuple[Player, ...]
    follows_chooser: bool  # whether the first player sits wherever the choice is made, and the rest in the other seats

    @classmethod
    def checked(cls, rules: Rules, table: TableLike | None, opponents: TableLike | None) -> Self:
        if table is not None:
            if opponents is not None:
                raise InputError("Give either `opponents` for the other seats or `table` for every seat, not both.")
            return cls(tuple(map(stand_in, seated(rules, table))), False)
        roster = game_of(rules).roster
        listed = listed_players(USUAL_OPPONENTS if opponents is None else opponents, "the opponents")
        seats = rules.players - 1
        if len(listed) not in (1, seats):
            raise InputError(
                f"`opponents` names {plural(len(listed), 'player')} for {plural(seats, 'other seat')}. Name one for "
                "all, or one for each in bidding order, leaving out your own."
            )
        others = tuple(stand_in(roster.player(each)) for each in listed) * (seats // len(listed))
        return cls((roster.player("strong"), *others), True)

    def around(self, seat: int) -> tuple[Player, ...]:
        """A player for each seat, when this one is to choose."""
        own, *others = self.players
        return (*others[:seat], own, *others[seat:]) if self.follows_chooser else self.players
