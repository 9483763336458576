"""Why a bid or a card is advised in Oh Hell, from what was counted in the deals that valued it."""

import numpy as np

from ...sims.engine.bits import each_seat
from ...sims.engine.inference.weighting import Deals
from ...sims.errors import plural
from ...sims.oh_hell.compiled.hand import BIDS, TRICKS
from ...sims.oh_hell.compiled.terms import mask
from ...sims.oh_hell.position import OhHellPosition
from ...sims.play.sampler import Playouts
from ...sims.play.seat_names import other_in_words
from ..advice.phrases import does, later_tricks, likeliest, loss, often, runner_up, share, winners
from ..advice.query import Counted
from ..advice.verdict import Verdict
from ..stats.wording import opening

_TELLING_TRUMPS = 0.6  # how far a bid must move a seat's trumps from a fair deal's, to be worth a sentence
_TELLING_SHARE = 0.01  # and the least change in how often someone is set
_MOSTLY = 2  # times as often


def counted(position: OhHellPosition, played: Playouts, deals: Deals) -> Counted:
    bids, tricks = (each_seat(played.outcome[row], position.rules.players) for row in (BIDS, TRICKS))
    own = np.array([mask([card]) for card in position.hand], np.int64)
    return {
        "takes": played.won[:, None] & own[:, None] != 0,  # [choice, card]
        "over": (tricks > bids)[position.seat],
        "under": (tricks < bids)[position.seat],
        "set": tricks != bids,  # [seat, choice]
        "trumps": np.bitwise_count(deals.hands & mask(_unseen_trumps(position))),  # [seat]
    }


def for_bid(position: OhHellPosition, bids: list[int], verdict: Verdict) -> list[str]:
    is_said_already = position.cards == 1 and len(bids) > 1
    risks = "" if is_said_already else _what_goes_wrong(bids[verdict.best], verdict)
    sentences = (
        _where_tricks_come_from(position, bids[verdict.best], verdict),
        _what_the_bids_say(position, verdict) or risks,
        _next_best_bid(position, bids, verdict),
    )
    return [each for each in sentences if each]


def for_card(position: OhHellPosition, cards: list[str], verdict: Verdict) -> list[str]:
    need = position.bidding.bids[position.seat] - position.tricks.winners.count(position.seat)
    sentences = (
        _this_trick(position, cards[verdict.best], need, verdict),
        _next_best_card(position, cards, verdict),
        _later_tricks(position, cards[verdict.best], need, verdict),
    )
    return [each for each in sentences if each]


def _unseen_trumps(position: OhHellPosition) -> list[str]:
    return [card for card in position.unseen if position.tricks.suit(card) == position.trump]


def _where_tricks_come_from(position: OhHellPosition, bid: int, verdict: Verdict) -> str:
    if not position.hand:
        chance = verdict.seen["over"][verdict.best] if bid == 0 else 1 - verdict.seen["under"][verdict.best]
        return f"Against the cards that you see, yours {does('takes the trick', chance)}."
    chances = verdict.seen["takes"][verdict.best]
    card, chance = likeliest(position.hand, chances)
    if len(position.hand) == 1:
        return f"{card} {does('takes the trick', chance)}."
    if not chance:
        return "None of your cards ever takes a trick."
    if bid == 0:
        return f"The card that you are most often stuck with is {card}, which takes a trick {often(chance)}."
    if named := winners(position.hand, chances):
        return f"Your tricks come from {named}."
    return f"No one card is a likely trick: the best hope is {card}, which takes one {often(chance)}."


def _what_the_bids_say(position: OhHellPosition, verdict: Verdict) -> str:
    heard = [seat for seat in range(len(position.bidding.bids)) if seat not in position.shown]
    fair = position.cards * len(_unseen_trumps(position)) / len(position.unseen)
    held = verdict.seen["trumps"]
    seat = max(heard, key=lambda each: abs(held[each] - fair), default=None)
    if seat is None or abs(held[seat] - fair) < _TELLING_TRUMPS:
        return ""
    who = other_in_words(position.rules, position.seat, seat)
    return (
        f"To bid {position.bidding.bids[seat]}, {who} holds {held[seat]:.1f} trumps on average, where a fair deal "
        f"gives {fair:.1f}."
    )


def _what_goes_wrong(bid: int, verdict: Verdict) -> str:
    over, under = (float(verdict.seen[name][verdict.best]) for name in ("over", "under"))
    if not over and not under:
        return f"You take exactly {bid} in every deal."
    if not under:
        return (
            f"The only risk is {'a trick too many' if bid else 'being made to take one'}, which happens {often(over)}."
        )
    if not over:
        return f"The only risk is falling short, which happens {often(under)}."
    if under > _MOSTLY * over:
        return f"The main risk is falling short, {often(under)}; you take too many {share(over)}."
    if over > _MOSTLY * under:
        return f"The main risk is taking too many, {often(over)}; you fall short {share(under)}."
    return f"It can go wrong either way: you take too many {often(over)}, and fall short {share(under)}."


def _next_best_bid(position: OhHellPosition, bids: list[int], verdict: Verdict) -> str:
    barred = position.bidding.barred
    is_beside = barred is not None and abs(barred - bids[verdict.best]) == 1
    if len(bids) == 1:
        return "The hook leaves you no other bid."
    other = verdict.order[1]
    chance = verdict.comparison["make"][other].value
    made = f"is made {often(chance)}" if chance else "is never made"
    tie = ", so the lower bid is advised" if other in verdict.too_close and other > verdict.best else ""
    hook = f"with {barred} barred by the hook, " if is_beside else ""
    return opening(f"{hook}the next best bid, {bids[other]}, {made} and {loss(verdict, other, 1)}{tie}.")


def _this_trick(position: OhHellPosition, card: str, need: int, verdict: Verdict) -> str:
    chance = verdict.seen["takes"][verdict.best, position.hand.index(card)]
    if not 0 <= need <= len(position.hand):
        return f"Your bid is lost already, and {card} {does('takes this trick', chance)}."
    wanted = "You want no more tricks" if need == 0 else f"You need {plural(need, 'more trick')}"
    return f"{wanted}, and {card} {does('takes this one', chance)}."


def _next_best_card(position: OhHellPosition, cards: list[str], verdict: Verdict) -> str:
    other = runner_up(verdict)
    if other is None:
        return f"From here you {does('make your bid', verdict.comparison['make'][0].value)}."
    best = verdict.best
    second = verdict.order[1]
    if verdict.costs[second].low <= 0 and (hurt := _who_is_hurt(position, cards, verdict)):
        return hurt
    if verdict.costs[other].low <= 0:
        is_same = verdict.comparison.spread("score").are_same([best, other])
        return f"{cards[other]} {'comes to the same' if is_same else 'does about as well'}."
    ours, theirs = (verdict.comparison["make"][each].value for each in (best, other))
    costs = loss(verdict, other, 1)
    if ours - theirs < _TELLING_SHARE:
        hurt = _setting(position, cards, verdict, other) if verdict.measure == "win" else ""
        return f"{opening(hurt)}, which {costs}." if hurt else f"{cards[other]} {costs}."
    seen = verdict.seen_beside(other)
    over, under = (seen[name][other] - seen[name][best] for name in ("over", "under"))
    how = "take too many" if over > under else "fall short"
    return (
        f"After {cards[other]} you more often {how}: it makes your bid {share(theirs)} of the time instead of "
        f"{share(ours)}, and {costs}."
    )


def _who_is_hurt(position: OhHellPosition, cards: list[str], verdict: Verdict) -> str:
    """Where the choice was made for what it does to the others."""
    for other in verdict.order[1:]:
        is_level = verdict.costs[other].low <= 0
        if is_level and other not in verdict.rivals and (hurt := _setting(position, cards, verdict, other)):
            is_same = verdict.comparison.spread("score").are_same([verdict.best, other])
            return f"Your own score is {'the same' if is_same else 'about the same'} either way, and {hurt}."
    return ""


def _setting(position: OhHellPosition, cards: list[str], verdict: Verdict, other: int) -> str:
    """Whom the best card sets more often than the other does."""
    is_set = verdict.seen_beside(other)["set"]
    gains = is_set[:, verdict.best] - is_set[:, other]
    gains[position.seat] = 0
    if gains.max() < _TELLING_SHARE:
        return ""
    seat = int(gains.argmax())
    who = other_in_words(position.rules, position.seat, seat)
    on_table = len(position.tricks.trick)
    if on_table and position.tricks.plays[-on_table][0] == seat:
        who = f"the leader to this trick, {who},"
    ours, theirs = is_set[seat, [verdict.best, other]]
    return f"{cards[verdict.best]} sets {who} {often(ours)}, against {share(theirs)} after {cards[other]}"


def _later_tricks(position: OhHellPosition, played: str, need: int, verdict: Verdict) -> str:
    kept = [place for place, card in enumerate(position.hand) if card != played]
    if not kept or not 0 <= need <= len(position.hand):
        return ""
    cards = [position.hand[place] for place in kept]
    chances = verdict.seen["takes"][verdict.best, kept]
    card, chance = likeliest(cards, chances)
    if need == 0 and chance:
        return f"The danger that is left is {card}, which takes a trick {often(chance)}."
    return later_tricks(cards, chances)
