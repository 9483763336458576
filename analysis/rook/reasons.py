"""Why an exchange or a card is advised in Rook, from what was counted in the deals that valued it."""

from collections.abc import Sequence

import numpy as np

from ...sims.engine.inference.weighting import Deals, Floats
from ...sims.errors import listing, plural
from ...sims.play.sampler import Playouts
from ...sims.rook.cards import COLOURS, NO_TRUMPS
from ...sims.rook.compiled.outcomes import Outcomes
from ...sims.rook.compiled.terms import Layout
from ...sims.rook.position import RookPosition
from ...sims.rook.rules import SEATS, colour_in, points_of
from ..advice.phrases import does, later_tricks, likeliest, loss, often, runner_up, share
from ..advice.query import Counted
from ..advice.verdict import Verdict

_TELLING = 0.01  # the least change in the chance of the bid that is worth naming

Exchange = tuple[str, list[str]]  # trumps and discards


def counted(position: RookPosition, played: Playouts, deals: Deals) -> Counted:
    rules = position.rules
    bits = Layout(rules).bits
    own = np.array([bits[card] for card in position.hand])
    found = {
        "takes": played.won[:, None] & own[:, None] != 0,  # [choice, card]
        "took": Outcomes(played.outcome, position.seat).took,  # [choice]
        "partner's tricks": np.bitwise_count(played.won & deals.hands[position.seat ^ 2]),
    }
    if position.phase != "play":
        return found
    earlier = [np.full_like(played.won, bits[card]) for card in position.tricks.trick]
    trick = np.array([*earlier, *played.trick])
    is_ours = (trick[len(earlier) % 2 :: 2] & played.won != 0).any(axis=0)
    cards = trick.sum(axis=0)
    points = sum((cards & bit != 0) * value for card, bit in bits.items() if (value := points_of(rules, [card])))
    return found | {"trick": is_ours, "points": np.asarray(points)}


def for_card(position: RookPosition, cards: list[str], verdict: Verdict) -> list[str]:
    sentences = (
        _this_trick(position, cards[verdict.best], verdict),
        _next_best_card(position, cards, verdict),
        _later_tricks(position, cards[verdict.best], verdict),
    )
    return [each for each in sentences if each]


def for_exchange(position: RookPosition, exchanges: Sequence[Exchange], verdict: Verdict) -> list[str]:
    trump, discards = exchanges[verdict.best]
    sentences = (
        _shape(position, trump, discards, verdict),
        _tricks_kept(position, trump, discards, verdict),
        _next_best_exchange(exchanges, verdict),
    )
    return [each for each in sentences if each]


def _this_trick(position: RookPosition, card: str, verdict: Verdict) -> str:
    ours = float(verdict.seen["trick"][verdict.best])
    own = float(verdict.seen["takes"][verdict.best, position.hand.index(card)])
    points = float(verdict.seen["points"][verdict.best])
    is_last = len(position.tricks.trick) == SEATS - 1
    worth = f"{'' if is_last else 'about '}{plural(round(points), 'point')}" if points else "no points"
    if not ours:
        return f"After {card} this trick is theirs, with {worth} in it."
    if own == ours:
        return f"{card} {does('takes this trick', own)}, with {worth} in it."
    taker = "your side" if own else "your partner"
    return f"After {card}, {taker} takes this trick {often(ours)}, with {worth} in it."


def _contract(position: RookPosition, chance: float) -> str:
    is_ours = (position.auction.bidder or 0) % 2 == position.seat % 2
    return f"your side {does('makes the bid', chance)}" if is_ours else f"they {does('make their bid', chance)}"


def _next_best_card(position: RookPosition, cards: list[str], verdict: Verdict) -> str:
    other = runner_up(verdict)
    makes = [each.value for each in verdict.comparison["make"]]
    usual = makes[verdict.best]
    if other is None:
        return f"From here, {_contract(position, usual)}."
    if verdict.costs[other].low <= 0:
        is_same = verdict.comparison.spread("score").are_same([verdict.best, other])
        return (
            f"{cards[other]} {'comes to the same' if is_same else 'does about as well'}: {_contract(position, usual)}."
        )
    if abs(makes[other] - usual) >= _TELLING:
        return (
            f"After {cards[other]}, {_contract(position, makes[other])} instead of {share(usual)}, which "
            f"{loss(verdict, other, 1)}."
        )
    ours, theirs = verdict.seen_beside(other)["took"][[verdict.best, other]]
    return (
        f"{cards[other]} {loss(verdict, other, 1)}: your side ends with {theirs:.1f} points on average, instead of "
        f"{ours:.1f}."
    )


def _later_tricks(position: RookPosition, played: str, verdict: Verdict) -> str:
    cards, chances = _kept(position, [played], verdict)
    return later_tricks(cards, chances) if cards else ""


def _kept(position: RookPosition, gone: list[str], verdict: Verdict) -> tuple[list[str], Floats]:
    places = [place for place, card in enumerate(position.hand) if card not in gone]
    return [position.hand[place] for place in places], verdict.seen["takes"][verdict.best, places]


def _shape(position: RookPosition, trump: str, discards: list[str], verdict: Verdict) -> str:
    rules = position.rules
    colours = [colour_in(rules, card) or trump for card in position.hand if card not in discards]
    shape = [] if trump == NO_TRUMPS else [plural(colours.count(trump), "trump")]
    if discards and (voids := [colour for colour in COLOURS if colour not in colours]):
        shape.append(f"no {listing(voids)}")
    if buried := points_of(rules, discards):
        shape.append(f"{buried} points in the nest")
    holding = f"With {listing(shape, 'and')}, your" if shape else "Your"
    took = verdict.seen["took"][verdict.best]
    return f"{holding} side takes {took:.0f} of the {rules.points_in_play} points on average."


def _tricks_kept(position: RookPosition, trump: str, discards: list[str], verdict: Verdict) -> str:
    cards, chances = _kept(position, discards, verdict)
    partner = verdict.seen["partner's tricks"][verdict.best]
    is_side = np.array([colour_in(position.rules, card) not in (trump, None) for card in cards])
    card, chance = likeliest(cards, np.where(is_side, 1 - chances, 0))
    weakest = f"; the weakest side card is {card}, which {does('wins', 1 - chance)}" if chance else ""
    return f"These cards win {chances.sum():.1f} tricks and your partner's {partner:.1f}{weakest}."


def _next_best_exchange(exchanges: Sequence[Exchange], verdict: Verdict) -> str:
    trump, discards = exchanges[verdict.best]
    other = runner_up(verdict)
    if other is None:
        return ""
    colour, cards = exchanges[other]
    if colour != trump:
        choice = f"Naming {'no trumps' if colour == NO_TRUMPS else colour}"
    else:
        instead = " ".join(card for card in discards if card not in cards)
        choice = f"Putting back {' '.join(card for card in cards if card not in discards)} in place of {instead}"
    ours, theirs = (verdict.comparison["make"][each].value for each in (verdict.best, other))
    made = (
        f": the bid is made {share(theirs)} of the time instead of {share(ours)}" if ours - theirs >= _TELLING else ""
    )
    return f"{choice} {loss(verdict, other, 1)}{made}."
