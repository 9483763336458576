"""The card play of the `random` player, which is the same in every game."""

from .bits import count
from .compiler.jit import Record, inline, stage, vectorised
from .draws import any_of
from .lanes import allocate, in_use
from .seats import CERTAIN, NO_WEIGHTS, roll


def no_weights(*_: object) -> Record:
    return allocate(NO_WEIGHTS)


@stage
def any_legal(view: Record, public: Record) -> None:
    for i in range(vectorised(in_use(view))):
        view.action[i] = any_of(view.legal[i], roll(view, public, i))


@inline
def weigh_any(view: Record) -> None:
    for lane in range(view.count):
        view.action[lane] = CERTAIN // max(count(view.legal[lane]), 1)
