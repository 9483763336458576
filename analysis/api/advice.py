"""Advice on a hand.

Every function here plays each choice out on the same deals, which fit all that has been said and played. `strong` plays
your seat, and `opponents` the others, a partner's too: one name for all or one each, and `club` by default. Or else
`table` names the player in every seat. The effort is a fixed number of `deals`, or as many as bring every choice that
may yet be best within `precision` points. A long one can be kept in a `checkpoint` file.

A hand may have an x for a small card, as in "AS KS xS xH". The figures are then means over all such hands.
"""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, Any

from ...sims.core.position import Position
from ...sims.core.rules import Rules
from ...sims.errors import listing, not_for
from ...sims.games import game_of
from ...sims.inputs import typed
from ...sims.inputs.cards import Cards
from ...sims.play.hand_classes import position_of_class
from ...sims.players.player import TableLike
from ...sims.running.runner import Progress, Runner
from ...sims.storage.files import FilePath
from ..advice.classes import for_class
from ..advice.effort import Effort
from ..advice.seating import Seating
from ..checkpoints import for_run, is_of_first_release
from ..games import analysis_of
from ..results import BidAdvice, CardAdvice

if TYPE_CHECKING:
    from ..advice.query import Query


def advise_bid(
    rules: Rules,
    hand: Cards | None = None,
    *,
    turn_up: str | None = None,
    trump: str | None = None,
    bids: str | Iterable[int] | None = None,
    seen: Cards | None = None,
    auction: str | Iterable[int | str] | None = None,
    face_up: str | None = None,
    seat: int | str | None = None,
    scores: str | Iterable[float] | None = None,
    hands_left: int | str | None = None,
    table: TableLike | None = None,
    opponents: TableLike | None = None,
    deals: int | str | None = None,
    precision: float | str | None = None,
    seed: int | str = 0,
    threads: int | str | None = None,
    progress: Progress | None = None,
    device: str = "cpu",
    checkpoint: FilePath | None = None,
) -> BidAdvice:
    """Value every legal bid for a hand.

    Give what the game has: the `turn_up`, or the `trump` if no card was turned, and the earlier `bids`; or else the
    `auction` so far, and any `face_up` card of the nest. In the forehead hand, give the others' cards as `seen`, in
    bidding order, and no hand.
    With `scores`, and the `hands_left` after this one in a game of fixed length, the aim is to win.
    """
    runner = Runner.checked(seed, threads, progress, device=device)
    options = Options(rules, table, opponents, Effort.checked(deals, precision), runner, checkpoint)
    given = {"turn_up": turn_up, "trump": trump, "bids": bids, "seen": seen, "auction": auction, "face_up": face_up}
    phase = next(iter(game_of(rules).phases), "bid")
    position = position_in(rules, phase, hand, given, seat=seat, scores=scores, hands_left=hands_left)
    return for_class(options.query(position, scores, hands_left).bid_advice(), position.small)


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
    face_up: str | None = None,
    burial: Cards | bool | None = None,
    seat: int | str | None = None,
    scores: str | Iterable[float] | None = None,
    hands_left: int | str | None = None,
    table: TableLike | None = None,
    opponents: TableLike | None = None,
    deals: int | str | None = None,
    precision: float | str | None = None,
    seed: int | str = 0,
    threads: int | str | None = None,
    progress: Progress | None = None,
    device: str = "cpu",
    checkpoint: FilePath | None = None,
) -> CardAdvice:
    """Value every legal card. `hand` is the cards still held, and `plays` every card played so far, in order.

    Give what the game has: all the `bids`, and the `turn_up` or `trump`; or else the `auction`, the `trump` and, as the
    bidder, the `discards`. Where the rules show them, add the `face_up` card and what was shown of the `burial`.
    See `advise_bid` for `scores` and `hands_left`.
    """
    runner = Runner.checked(seed, threads, progress, device=device)
    options = Options(rules, table, opponents, Effort.checked(deals, precision), runner, checkpoint)
    given: dict[str, Any] = {"turn_up": turn_up, "trump": trump, "bids": bids, "auction": auction, "discards": discards}
    given |= {"face_up": face_up, "burial": burial}
    position = position_in(rules, "play", hand, given, plays=plays, seat=seat, scores=scores, hands_left=hands_left)
    return for_class(options.query(position, scores, hands_left).card_advice(), position.small)


def position_in(rules: Rules, phase: str, hand: Cards | None, given: Mapping[str, Any], **common: Any) -> Position:
    """`given` has the arguments that only some games take."""
    game = game_of(rules)
    if phase not in game.phases:
        raise game.lacks("advice")
    own = {name: value for name, value in given.items() if name in game.phases[phase]}
    taken = listing((f"`{name}`" for name in own), "and")
    not_for(f"{game.title}, which takes {taken}", **{name: given[name] for name in given if name not in own})
    arguments = {name: typed.kept(value) for name, value in (own | common).items()}
    return position_of_class(rules, hand, arguments, partial(game.read_position, rules, **arguments, wanted=phase))


class Options:
    """Who plays the deals out, how many there are, and where."""

    def __init__(
        self,
        rules: Rules,
        table: TableLike | None,
        opponents: TableLike | None,
        effort: Effort,
        runner: Runner,
        kept: FilePath | None,
    ) -> None:
        if is_of_first_release(kept):
            effort = replace(effort, is_as_first_released=True)
            table = "strong" if table is opponents is None else table
        self._seating = Seating.checked(rules, table, opponents)
        self._effort = effort
        self._runner = runner
        self._checkpoint = kept

    def query(self, position: Position, scores: object, hands_left: object, **more: object) -> "Query":
        rules = position.rules
        analysis = analysis_of(rules)
        standings, notes = analysis.standings(position, scores, hands_left)
        asked = {"seen": position.seen(), "standings": standings, **more}
        asked |= {"small": [each.stand_ins for each in position.small]} if position.small else {}
        people = self._seating.around(position.seat)
        runner, people = for_run(self._runner, self._checkpoint, position.phase, rules, people, position=asked)
        query = analysis.query()(position, people, self._effort, runner, to_win=standings is not None)
        query.notes += notes
        return query
