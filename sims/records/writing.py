"""Write down hands as the engine plays them."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict
from functools import partial
from typing import Any

from ..core.rules import house_rules, spelled
from ..engine.batch import HELD, TURNED, Batch
from ..engine.compiler.jit import Ints
from ..engine.draws import keys_of, stream
from ..engine.table import Table
from ..errors import InputError
from ..oh_hell.cards import DECK, suit_of
from ..oh_hell.compiled import engine as oh_hell_guests
from ..oh_hell.compiled import runs as oh_hell_runs
from ..oh_hell.compiled.terms import mask
from ..oh_hell.rules import OhHell, Round
from ..players.player import Player
from ..rook.compiled import engine as rook_guests
from ..rook.compiled import runs as rook_runs
from ..rook.compiled.terms import Layout, trump_of
from ..rook.play import PASS, Auction
from ..rook.rules import Rook
from .lines import FORMAT, MOST_HANDS


def record_of(
    rules: OhHell | Rook, round_: Round | None, people: Sequence[Player], seed: int, count: int, games: bool
) -> str:
    """The hands, or the games, that a simulation with this seed plays."""
    names = [f"P{person}" for person in range(rules.players)]
    hands: dict[int, list[list[str]]] = {}

    def play(table: Table, keys: Ints, trials: Any, first: Ints | None = None, standings: Ints | None = None) -> Batch:
        if sum(map(len, hands.values())) + len(keys) > MOST_HANDS:
            raise InputError(f"A record holds at most {MOST_HANDS:,} hands. Ask for fewer.")
        steps = table.terms.get("exchange_step", rules.players - 1) + rules.players * table.terms["cards"]
        batch = table.play(keys, first=first, standings=standings, last_step=steps, logged=True)
        describe = partial(_rook, rules) if isinstance(rules, Rook) else partial(_oh_hell, table.terms["trumps"])
        for deal, trial in enumerate(trials):
            start = 0 if first is None else int(first[deal])
            seated = names[start:] + names[:start]
            lines = describe(seated, batch.log[:, deal].tolist(), batch.answers[:, deal].tolist())
            hands.setdefault(trial * games, []).append([f"dealer: {seated[-1]}", *lines])
        return batch

    if games and isinstance(rules, Rook):
        rook_runs.game_rows(rules, people, seed, range(count), play=play)
    elif games and isinstance(rules, OhHell):
        oh_hell_runs.play_games(rules, people, seed, range(count), play=play)
    else:
        table = (
            rook_guests.set_table(rules, people)
            if isinstance(rules, Rook)
            else oh_hell_guests.set_table(rules, round_ or rules.rounds[0], people)
        )
        play(table, keys_of(stream(seed, rules.game, "hands"), range(count)), range(count))
    lines = [*_heading(rules, names), f"# Played by {', '.join(player.name for player in people)}, with seed {seed}."]
    for game, dealt in hands.items():
        lines += ["", f"game {game + 1}"] * (len(hands) > 1)
        lines += [line for number, hand in enumerate(dealt, 1) for line in ("", f"hand {number}", *hand)]
    return "\n".join([*lines, ""])


def _heading(rules: OhHell | Rook, names: list[str]) -> Iterator[str]:
    yield from (f"format: {FORMAT}", f"game: {rules.game}", f"rules: {rules.preset}")
    usual = rules.load(rules.preset).to_dict()
    for key, value, *_ in house_rules(rules):
        if isinstance(rules, OhHell) and key == "scoring" and isinstance(value, dict):
            yield from (f"set: scoring.{part}={spelled(text)}" for part, text in asdict(rules.scoring).items())
        elif value != usual[key] and key != "players":
            yield f"set: {key}={spelled(value)}"
    yield f"players: {', '.join(names)}"


def _oh_hell(trumps: int, names: list[str], log: list[int], moves: list[int]) -> Iterator[str]:
    def cards(bits: int) -> list[str]:
        return [card for card in DECK if bits & mask([card])]

    yield from (f"{name}: {' '.join(cards(held))}" for name, held in zip(names, log[HELD:], strict=True))
    yield (
        f"turn-up: {cards(log[TURNED])[0]}"
        if log[TURNED]
        else f"trump: {suit_of(cards(trumps)[0]) if trumps else 'none'}"
    )
    yield f"bids: {' '.join(map(str, moves[: len(names)]))}"
    yield from _tricks([cards(move)[0] for move in moves[len(names) :]], len(names))


def _rook(rules: Rook, names: list[str], log: list[int], moves: list[int]) -> Iterator[str]:
    layout, auction, plays = Layout(rules), Auction(rules), rules.players * rules.hand_size
    yield from (f"{name}: {' '.join(layout.cards(held))}" for name, held in zip(names, log[HELD:], strict=True))
    while not auction.is_over:
        auction.add(rules.minimum_bid if auction.is_forced else moves[len(auction.calls)] or PASS)
    yield f"auction: {' '.join(str(call) for _, call in auction.calls)}"
    if auction.bidder is not None:
        exchange = moves[-plays - 1]
        yield from (f"discards: {' '.join(layout.cards(exchange))}", f"trump: {(trump := trump_of(exchange))}")
        yield from _tricks(list(map(Layout(rules, trump).names.__getitem__, moves[-plays:])), len(names))


def _tricks(plays: list[str], seats: int) -> Iterator[str]:
    return (f"trick: {' '.join(plays[first : first + seats])}" for first in range(0, len(plays), seats))
