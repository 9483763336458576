"""A learned player's stages, each made from a function that values the options of one kind of decision."""

from ..engine.compiler.jit import PlayerStage, Record, named_after
from .options import take_best, weigh_distinct_card, weigh_move


def choosing(value: PlayerStage) -> PlayerStage:
    @named_after(value, "choose")
    def choose(view: Record, public: Record, weights: Record) -> None:
        value(view, public, weights)
        take_best(view, public, view.scratch, weights.error)

    return choose


def weighing(value: PlayerStage, doubt: int, *, of_cards: bool = False) -> PlayerStage:
    """Of cards, the options are the `distinct` ones."""
    weigh_option = weigh_distinct_card if of_cards else weigh_move

    @named_after(value, "weigh")
    def weigh(view: Record, public: Record, weights: Record) -> None:
        value(view, public, weights)
        weigh_option(view, view.scratch, doubt + weights.error)

    return weigh
