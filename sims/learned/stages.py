"""A learned player's stages, each made from a function that values the options of one kind of decision."""

from collections.abc import Callable

from ..engine.compiler.jit import PlayerStage, Record, named_after, stage, vectorised
from ..engine.lanes import in_use
from ..engine.people import BID_NOISE, BOLDNESS, misjudge, trait
from .options import take_best, weigh_distinct_card, weigh_move

LEANING = 1  # the row of the notes that says how much a person overrates bidding higher, as a value
_CARELESS_DOUBTS = 4  # the error in a card's value, for a person whose card noise is 1


def choosing(value: PlayerStage, doubt: int) -> PlayerStage:
    """For cards, and for whatever else a careless person gets wrong."""
    per_noise = _CARELESS_DOUBTS * doubt

    @named_after(value, "choose")
    def choose(view: Record, public: Record, weights: Record) -> None:
        value(view, public, weights)
        take_best(view, public, view.scratch, weights.error, per_noise)

    return choose


def weighing_cards(value: PlayerStage, doubt: int) -> PlayerStage:
    """The options are the `distinct` cards."""
    per_noise = _CARELESS_DOUBTS * doubt

    @named_after(value, "weigh")
    def weigh(view: Record, public: Record, weights: Record) -> None:
        value(view, public, weights)
        weigh_distinct_card(view, view.scratch, doubt + weights.error, per_noise)

    return weigh


def bidding(value: PlayerStage, lean: Callable[[Record, Record], None]) -> PlayerStage:
    """`lean` tilts the values by the LEANING. The weights have the `leaning` of a unit of boldness or of noise."""

    @named_after(value, "choose")
    def choose(view: Record, public: Record, weights: Record) -> None:
        value(view, public, weights)
        if public.has_people:
            _note_boldness(view, weights.leaning)
            misjudge(view, public, LEANING, 0, weights.leaning)
            lean(view, public)
        take_best(view, public, view.scratch, weights.error, 0)

    return choose


def weighing_bids(value: PlayerStage, lean: Callable[[Record, Record], None], doubt: int) -> PlayerStage:
    @named_after(value, "weigh")
    def weigh(view: Record, public: Record, weights: Record) -> None:
        value(view, public, weights)
        if public.has_people:
            _note_boldness(view, weights.leaning)
            lean(view, public)
        weigh_move(view, view.scratch, doubt + weights.error, BID_NOISE, weights.leaning)

    return weigh


@stage
def _note_boldness(view: Record, per_unit: int) -> None:
    for i in range(vectorised(in_use(view))):
        view.notes[LEANING, i] = trait(view, i, BOLDNESS, per_unit)
