"""The pieces of a reason that every game uses."""

from collections.abc import Sequence

from ...sims.engine.inference.weighting import Floats
from ...sims.errors import listing
from .verdict import Verdict

LIKELY = 0.25  # the least chance of a trick for which a card is named
_MOST_NAMED = 4  # of the cards that are not sure


def share(chance: float) -> str:
    """Never 0% or 100% by rounding."""
    if 0 < chance < 0.005:
        return "under 1%"
    return "over 99%" if 0.995 <= chance < 1 else f"{chance:.0%}"


def often(chance: float) -> str:
    return {0.0: "never", 1.0: "every time"}.get(chance) or f"{share(chance)} of the time"


def does(verb: str, chance: float) -> str:
    """Such as "never takes a trick", or "takes a trick 30% of the time"."""
    return f"{verb} {often(chance)}" if chance else f"never {verb}"


def winners(cards: Sequence[str], chances: Floats) -> str:
    """The cards that are likely to take a trick, each with how often. Nothing, if none is."""
    ranked = sorted(zip(cards, chances.tolist(), strict=True), key=lambda pair: -pair[1])
    sure = [card for card, chance in ranked if chance == 1]
    likely = [(card, chance) for card, chance in ranked if LIKELY <= chance < 1][:_MOST_NAMED]
    named = [f"{' '.join(sure)} (every time)"] if sure else []
    for card, chance in likely:
        named.append(f"{card} ({share(chance) if named else often(chance)})")
    return listing(named, "and")


def likeliest(cards: Sequence[str], chances: Floats) -> tuple[str, float]:
    return cards[int(chances.argmax())], float(chances.max())


def later_tricks(cards: Sequence[str], chances: Floats) -> str:
    """A sentence on the cards that are kept."""
    card, chance = likeliest(cards, chances)
    if not chance:
        return "Nothing that you keep ever takes a trick."
    if named := winners(cards, chances):
        return f"Later tricks come from {named}."
    return f"Of what you keep, the likeliest trick is {card}, which takes one {often(chance)}."


def runner_up(verdict: Verdict) -> int | None:
    """The next best choice that is really worse, or else the next best."""
    others = verdict.order[1:]
    worse = [each for each in others if verdict.costs[each].low > 0 and verdict.costs[each].value > verdict.tie]
    return next(iter(worse + others), None)


def loss(verdict: Verdict, choice: int, decimals: int) -> str:
    """What a choice gives up, as the end of a sentence."""
    cost = verdict.costs[choice]
    if cost.low <= 0:
        return "does about as well"
    if verdict.measure == "score":
        return f"costs {cost.value:.{decimals if cost.value >= 2 else 1 if cost.value >= 0.1 else 2}f} points"
    ours, theirs = (verdict.comparison["win"][each].value for each in (verdict.best, choice))
    if ours - theirs < 0.01:
        return f"lowers your chance of winning the game by {cost.value:.2%}"
    places = 0 if ours - theirs >= 0.03 else 1
    return f"wins {theirs:.{places}%} of games instead of {ours:.{places}%}"
