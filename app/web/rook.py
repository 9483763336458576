"""A hand of Rook, as it is tapped out."""

from collections.abc import Sequence
from typing import Any

from ... import analysis
from ...sims.inputs import typed
from ...sims.rook.cards import NO_TRUMPS, read_cards, read_colour
from ...sims.rook.nest import can_put_back, check_discards, read_burial, showable
from ...sims.rook.play import Auction, RookTricks
from ...sims.rook.rules import Rook, in_order, is_redealt, points_of, read_trump, trump_choices
from .steps import Entered, GamePage, Step, at_most, namer, playing, replayed

_DONE = "done"


class RookPage(GamePage):
    lists = "hand", "face_up", "bids", "nest", "trump", "discards", "burial", "plays"
    rare_lists = "face_up", "burial"

    def read(self, wanted: str, text: str) -> list[str]:
        word = typed.slug(text)
        if (wanted, word) == ("trump", NO_TRUMPS) or (wanted == "burial" and word in (_DONE, "yes", "no")):
            return [word]
        return [read_colour(text)] if wanted == "trump" else read_cards(text)

    def warm_up(self) -> None:
        rules = Rook.load()
        analysis.advise_nest(rules, rules.deck[:14], auction=[100, "pass", "pass", "pass"], deals=10)

    def in_order(self, rules: Rook) -> Sequence[str]:
        named_first = "hand", "face_up", "bids", "trump", "nest", "discards", "burial", "plays"
        return named_first if rules.trumps_first else self.lists

    def step(self, rules: Rook, seat: int, cards: object, entered: Entered) -> Step:
        hand = _listed(rules, entered, "hand", rules.hand_size)
        name = namer(seat, rules)
        rest = [card for card in rules.deck if card not in hand]
        if len(hand) < rules.hand_size:
            return Step("hand", f"Tap your cards: {rules.hand_size - len(hand)} to go.", rest, hand)
        face_up = _listed(rules, entered, "face_up", rules.face_up)
        if len(face_up) < rules.face_up:
            return Step("face_up", "Tap the nest's face-up card.", rest, hand)
        read_cards(hand + face_up, "the hand and the face-up card")
        if is_redealt(rules, hand, next(iter(face_up), None)):
            return Step(None, "With this hand, the cards are dealt again.", [], hand)
        auction = Auction(rules)
        for call in entered["bids"]:
            auction.add(call)
        known: dict[str, Any] = {"hand": hand, "auction": [call for _, call in auction.calls]}
        state = []
        if face_up:
            known["face_up"] = face_up[0]
            state.append(f"{face_up[0]} was face up.")
        if not auction.is_over:
            if auction.calls:
                state.append(f"Calls: {', '.join(f'{name(who)} {call}' for who, call in auction.calls)}.")
            advice = {"route": "bid", **known} if auction.turn == seat else None
            prompt = "Your call." if advice else f"What did {name(auction.turn)} call?"
            return Step("bids", prompt, [*map(str, auction.legal())], hand, state, advice)
        if auction.bidder is None:
            return Step(None, "All four passed, so the hand is thrown in.", [], hand)
        state.append(f"Bought by {name(auction.bidder)}, at {auction.bid}.")
        trump = next((read_trump(rules, each) for each in at_most(entered["trump"], 1, "trump")), None)
        exchanging = _exchanging if auction.bidder == seat else _watching
        if step := exchanging(rules, entered, trump, known, state):
            return step
        tricks = RookTricks(rules, known["trump"], auction.leader)
        for card in face_up:
            tricks.only_with(auction.bidder, card)
        plays = read_cards(entered["plays"], "the plays")
        in_order(rules, plays)
        aside = known["discards"] + (known["burial"] if isinstance(known.get("burial"), list) else [])
        held = replayed(tricks, plays, seat, known["hand"], aside, rules.hand_size)
        ours, theirs = (points_of(rules, tricks.taken_by(who) + tricks.taken_by(who ^ 2)) for who in (seat, seat ^ 1))
        state.append(f"In tricks, your side has {ours} and theirs {theirs}.")
        advice = {"route": "play", **known, "hand": held, "plays": plays}
        return playing(tricks, seat, held, aside, rules.hand_size, name, state, advice)


def _listed(rules: Rook, entered: Entered, name: str, most: int) -> list[str]:
    return in_order(rules, at_most(read_cards(entered[name], f"the {name}"), int(most), name))


def _trumps_are(trump: str) -> str:
    return "No trumps." if trump == NO_TRUMPS else f"{trump.capitalize()} is trumps."


def _exchanging(
    rules: Rook, entered: Entered, trump: str | None, known: dict[str, Any], state: list[str]
) -> Step | None:
    """The bidder's next step, until the play. What is settled is added to `known` and `state`."""
    hand = known["hand"]
    at_most(entered["burial"], 0, "burial")
    if rules.trumps_first and trump is None:
        return Step("trump", "Name trumps.", trump_choices(rules), hand, state, {"route": "nest", **known})
    face_up = _listed(rules, entered, "face_up", 1)
    nest = face_up + _listed(rules, entered, "nest", rules.nest_size - len(face_up))
    hand = in_order(rules, read_cards(hand + nest, "the hand and the nest"))
    if len(nest) < rules.nest_size:
        rest = [card for card in rules.deck if card not in hand]
        return Step("nest", f"Tap the nest's cards: {rules.nest_size - len(nest)} to go.", rest, hand, state)
    advice = {"route": "nest", **known, "hand": hand, **({"trump": trump} if trump else {})}
    if trump is None:
        return Step("trump", "Name trumps.", trump_choices(rules), hand, state, advice)
    state.append(_trumps_are(trump))
    discards = _listed(rules, entered, "discards", rules.nest_size)
    kept = [card for card in hand if card not in discards]
    if to_go := rules.nest_size - len(discards):
        choices = [card for card in kept if can_put_back(rules, hand, [*discards, card], kept, trump)]
        return Step("discards", f"Tap what you put back: {to_go} to go.", choices, kept, state, advice)
    check_discards(rules, hand, discards, trump)
    known |= {"hand": kept, "trump": trump, "discards": discards}
    return None


def _watching(rules: Rook, entered: Entered, trump: str | None, known: dict[str, Any], state: list[str]) -> Step | None:
    """The same, for any other seat."""
    hand = known["hand"]
    for name in ("nest", "discards"):
        at_most(entered[name], 0, name)
    if trump is None:
        return Step("trump", "What is trumps?", trump_choices(rules), hand, state)
    state.append(_trumps_are(trump))
    known |= {"trump": trump, "discards": []}
    said = entered["burial"]
    if rules.burial_shown == "none":
        at_most(said, 0, "burial")
    elif rules.burial_shown == "any-counter":
        if not said:
            return Step("burial", "Did the bidder put back a counter?", ["yes", "no"], hand, state)
        known["burial"] = read_burial(rules, at_most(said, 1, "burial")[0], trump)
    else:
        cards = [each for each in said if each != _DONE]
        known["burial"] = read_burial(rules, cards, trump)
        read_cards(hand + cards, "the hand and the burial")
        if _DONE not in said:
            left = [
                card for card in showable(rules, trump) if card not in hand + cards and len(cards) < rules.nest_size
            ]
            return Step(
                "burial", f"Tap any {rules.burial_shown} that were put back, then done.", [*left, _DONE], hand, state
            )
    return None
