"""A trial of Oh Hell's studies is one deal of each hand of the schedule, so hands count as they do in a game."""

from collections.abc import Iterator, Sequence

from ....sims.core.rules import Round
from ....sims.engine.compiler.jit import Ints
from ....sims.engine.draws import keys_of, stream
from ....sims.errors import plural
from ....sims.oh_hell.rules import OhHell


def schedules_for(rules: OhHell, hands: int) -> int:
    return -(-hands // len(rules.rounds))


def deals_of(rules: OhHell, seed: int, trials: range, purpose: str = "studies") -> Iterator[tuple[Round, Ints]]:
    for number, round_ in enumerate(rules.rounds):
        yield round_, keys_of(stream(seed, rules.game, purpose, number), trials)


def sizes_of(rules: OhHell) -> list[int]:
    return sorted({round_.cards for round_ in rules.rounds})


def span(sizes: Sequence[int]) -> str:
    return f"{sizes[0]} to {sizes[-1]} cards" if len(sizes) > 1 else plural(sizes[0], "card")
