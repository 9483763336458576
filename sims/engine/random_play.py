"""The card play of the `random` player, which is the same in both games."""

from .chance import any_of
from .jit import Record, inline, vectorised
from .lanes import in_use, record
from .seats import roll

NO_WEIGHTS = record(["unused"])


@inline
def any_legal(view: Record, public: Record) -> None:
    for i in range(vectorised(in_use(view))):
        view.action[i] = any_of(view.legal[i], roll(view, public, i))
