"""Advice on a hand. Each game's engine is loaded only once the input is known to be good.

Every function here plays each choice out on the same deals, which fit all that has been said and played. `table` names
who plays them. The effort is a fixed number of `deals`, or as many as bring every value within `precision` points.
A long one can be kept in a `checkpoint` file.
"""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, NamedTuple

from ...sims.core.rules import Rules
from ...sims.errors import InputError, plural
from ...sims.games import GAMES
from ...sims.inputs.cards import Cards
from ...sims.oh_hell import position as oh_hell_position
from ...sims.oh_hell.rules import OhHell
from ...sims.players.player import Player, TableLike, stand_in
from ...sims.rook import position as rook_position
from ...sims.rook.ideas import read_idea
from ...sims.rook.rules import Rook, is_won
from ...sims.running.runner import Progress, Runner
from ...sims.storage.files import FilePath
from ..advice.effort import Effort
from ..checkpoints import for_run
from ..results import CardAdvice
from ..rook.results import NestAdvice
from .arguments import known_rules, not_for

if TYPE_CHECKING:
    from ..oh_hell.query import OhHellQuery
    from ..rook.query import RookQuery


class Options(NamedTuple):
    people: tuple[Player, ...]
    effort: Effort
    runner: Runner
    checkpoint: FilePath | None

    def asked(self, rules: Rules, command: str, **position: Any) -> tuple[tuple[Player, ...], Effort, Runner]:
        """What an query works with, once the position is known to be good."""
        runner = for_run(self.runner, self.checkpoint, command, rules, self.people, position=position)
        return self.people, self.effort, runner


def advise_bid(
    rules: Rules,
    hand: Cards,
    *,
    turn_up: str | None = None,
    trump: str | None = None,
    bids: str | Iterable[int] | None = None,
    auction: str | Iterable[int | str] | None = None,
    seat: int | str | None = None,
    scores: str | Iterable[float] | None = None,
    hands_left: int | str | None = None,
    table: TableLike = "strong",
    deals: int | str | None = None,
    precision: float | str | None = None,
    seed: int | str = 0,
    threads: int | str | None = None,
    progress: Progress | None = None,
    device: str = "cpu",
    checkpoint: FilePath | None = None,
) -> Any:
    """Value every legal bid for a hand. The result is an OhHellAdvice or a RookAdvice.

    For Oh Hell give the `turn_up`, or the `trump` if no card was turned, and the earlier `bids`. For Rook give the
    `auction` so far. With `scores`, and in Oh Hell the `hands_left` after this one, the aim is to win the game.
    """
    rules = known_rules(rules)
    options = _options(
        rules, table, deals, precision, Runner.checked(seed, threads, progress, device=device), checkpoint
    )
    if isinstance(rules, Rook):
        not_for("Rook, which takes --auction", turn_up=turn_up, trump=trump, bids=bids)
        position = rook_position.read_position(rules, hand, auction=auction, seat=seat, scores=scores, wanted="auction")
        calling = _rook(position, options, scores, hands_left, "auction")
        from ..rook import advice as rook

        return rook.on_bid(calling)
    not_for("Oh Hell, which takes --bids", auction=auction)
    given = {"turn_up": turn_up, "trump": trump, "bids": bids, "seat": seat}
    bidding = _oh_hell(rules, hand, options, scores, hands_left, **given, wanted="bid")
    from ..oh_hell import advice as oh_hell

    return oh_hell.on_bid(bidding)


def advise_nest(
    rules: Rules,
    hand: Cards,
    *,
    auction: str | Iterable[int | str] | None = None,
    trump: str | None = None,
    discards: Cards | None = None,
    keep: Cards | None = None,
    scores: str | Iterable[float] | None = None,
    hands_left: int | str | None = None,
    table: TableLike = "strong",
    deals: int | str | None = None,
    precision: float | str | None = None,
    seed: int | str = 0,
    threads: int | str | None = None,
    progress: Progress | None = None,
    device: str = "cpu",
    checkpoint: FilePath | None = None,
) -> NestAdvice:
    """Choose trumps and discards for the winner of a Rook `auction`, whose `hand` includes the nest.

    `trump`, `discards` and `keep` give all or part of an idea of your own, whose best form is valued too. `deals` or
    `precision` is the effort spent on confirming the best few choices. With `scores`, the aim is to win the game.
    """
    if not isinstance(rules := known_rules(rules), Rook):
        raise InputError("Only Rook has a nest.")
    options = _options(
        rules, table, deals, precision, Runner.checked(seed, threads, progress, device=device), checkpoint
    )
    position = rook_position.read_position(rules, hand, auction=auction, scores=scores, wanted="nest")
    own = read_idea(rules, position.hand, trump, discards, keep)
    query = _rook(position, options, scores, hands_left, "nest", own=own)
    from ..rook import nest

    return nest.on_nest(query, own)


def advise_play(
    rules: Rules,
    hand: Cards,
    *,
    plays: Cards | None = None,
    turn_up: str | None = None,
    trump: str | None = None,
    bids: str | Iterable[int] | None = None,
    auction: str | Iterable[int | str] | None = None,
    discards: Cards | None = None,
    seat: int | str | None = None,
    scores: str | Iterable[float] | None = None,
    hands_left: int | str | None = None,
    table: TableLike = "strong",
    deals: int | str | None = None,
    precision: float | str | None = None,
    seed: int | str = 0,
    threads: int | str | None = None,
    progress: Progress | None = None,
    device: str = "cpu",
    checkpoint: FilePath | None = None,
) -> CardAdvice:
    """Value every legal card. `hand` is the cards still held, and `plays` every card played so far, in order.

    For Oh Hell give all the `bids`, and the `turn_up` or `trump`. For Rook give the `auction`, the `trump` and, as the
    bidder, the `discards`. With `scores`, and in Oh Hell the `hands_left` after this one, the aim is to win the game.
    """
    rules = known_rules(rules)
    options = _options(
        rules, table, deals, precision, Runner.checked(seed, threads, progress, device=device), checkpoint
    )
    given = {"plays": plays, "trump": trump, "seat": seat, "wanted": "play"}
    if isinstance(rules, Rook):
        not_for("Rook, which takes --auction and --trump", turn_up=turn_up, bids=bids)
        position = rook_position.read_position(rules, hand, **given, auction=auction, discards=discards, scores=scores)
        in_rook = _rook(position, options, scores, hands_left, "play")
        from ..rook import advice as rook

        return rook.on_card(in_rook)
    not_for("Oh Hell, which takes --bids", auction=auction, discards=discards)
    in_oh_hell = _oh_hell(rules, hand, options, scores, hands_left, **given, turn_up=turn_up, bids=bids)
    from ..oh_hell import advice as oh_hell

    return oh_hell.on_card(in_oh_hell)


def _options(
    rules: OhHell | Rook,
    table: TableLike,
    deals: object,
    precision: object,
    runner: Runner,
    checkpoint: FilePath | None,
) -> Options:
    people = GAMES[rules.game].roster.table(table, rules.players)
    return Options(tuple(map(stand_in, people)), Effort.checked(deals, precision), runner, checkpoint)


def _oh_hell(rules: OhHell, hand: Cards, options: Options, scores: Any, hands_left: Any, **given: Any) -> OhHellQuery:
    position = oh_hell_position.read_position(rules, hand, scores=scores, hands_left=hands_left, **given)
    if scores is not None and hands_left is None:
        raise InputError("With --scores, say how many hands come after this one: --hands-left 0 in the last hand.")
    from ..oh_hell.query import OhHellQuery

    seen = [position.hand, position.seat, position.turn_up, position.trump, position.bidding.bids, position.plays]
    standings = None if hands_left is None else [position.standings, position.hands_left]
    query = OhHellQuery(
        position, *options.asked(rules, given["wanted"], seen=seen, standings=standings), to_win=bool(standings)
    )
    if position.hands_left >= len(rules.rounds):
        query.notes.append(f"The schedule has only {plural(len(rules.rounds), 'hand')}, so it is taken to repeat.")
    return query


def _rook(
    position: rook_position.Position, options: Options, scores: Any, hands_left: Any, command: str, **more: Any
) -> RookQuery:
    rules = position.rules
    if is_won(rules, ahead := max(position.standings), behind := min(position.standings)):
        raise InputError(
            f"At {ahead} to {behind} the game is over. Check the scores, or set the target: --set target=500."
        )
    from ..rook.query import RookQuery

    seen = [position.hand, position.auction.calls, position.discards, position.tricks.trumps, position.plays]
    standings = None if scores is None else position.standings
    query = RookQuery(
        position, *options.asked(rules, command, seen=seen, standings=standings, **more), to_win=bool(standings)
    )
    if hands_left is not None:
        query.notes.append("Rook is played to a target, however many hands that takes, so --hands-left is ignored.")
    return query
