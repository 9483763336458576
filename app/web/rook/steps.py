"""A hand of Rook, as it is tapped out."""

from collections.abc import Sequence
from typing import Any

from .... import analysis
from ....sims.inputs import typed
from ....sims.rook.cards import NO_TRUMPS, read_cards, read_colour
from ....sims.rook.live import LiveRook
from ....sims.rook.nest import can_put_back, check_discards, read_burial, showable
from ....sims.rook.play import Auction, RookTricks
from ....sims.rook.rules import Rook, in_order, is_redealt, read_trump, trump_choices
from ....sims.rook.scorecard import points_taken
from ..steps import Entered, Scene, Step, Steps, at_most, playing, replayed
from .pad import BID, BIDDER, DEFENDED, NOBODY, SWEPT, TOOK

_DONE = "done"


class RookSteps(Steps):
    lists = "hand", "face_up", "bids", "nest", "trump", "discards", "burial", "plays"
    rare_lists = "face_up", "burial"

    def read(self, wanted: str, text: str) -> list[str]:
        word = typed.slug(text)
        if (wanted, word) == ("trump", NO_TRUMPS) or (wanted == "burial" and word in (_DONE, "yes", "no")):
            return [word]
        return [read_colour(text)] if wanted == "trump" else read_cards(text)

    def most_held(self, rules: Rook) -> int:
        return rules.hand_size + rules.nest_size

    def warm_up(self) -> None:
        rules = Rook.load()
        analysis.advise_nest(rules, rules.deck[:14], auction=[100, "pass", "pass", "pass"], deals=10)

    def in_order(self, rules: Rook) -> Sequence[str]:
        named_first = "hand", "face_up", "bids", "trump", "nest", "discards", "burial", "plays"
        return named_first if rules.trumps_first else self.lists

    def entered_in(self, live: LiveRook, seat: int) -> Entered:
        hand = live.hand
        entered: Entered = {name: [] for name in self.lists}
        entered |= {
            "hand": live.dealt[seat],
            "face_up": [hand.face_up] if hand.face_up else [],
            "bids": [*map(str, hand.auction)],
            "trump": [live.trump] if live.trump else [],
            "plays": hand.plays,
        }
        if hand.bidder == seat and hand.phase not in ("auction", "trump"):
            elsewhere = {hand.face_up, *(card for held in live.dealt for card in held)}
            entered["nest"] = [card for card in hand.rules.deck if card not in elsewhere]
            entered["discards"] = live.discards
        elif isinstance(hand.burial, list):
            entered["burial"] = [*hand.burial, _DONE]
        elif hand.burial is not None:
            entered["burial"] = ["yes" if hand.burial else "no"]
        return entered

    def step(self, scene: Scene, entered: Entered) -> Step:
        rules: Rook = scene.rules
        hand = scene.dealt = _listed(rules, entered, "hand", rules.hand_size)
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
        scene.said = {who: str(call) for who, call in auction.calls}
        if auction.calls:
            calls = ", ".join(f"{scene.names[who]} {call}" for who, call in auction.calls)
            scene.asides.append(f"The auction: {calls}.")
        if face_up:
            known["face_up"] = face_up[0]
            scene.note(f"{face_up[0]} was face up.")
        if not auction.is_over:
            scene.turn = auction.turn
            scene.list_seats("Calls", auction.calls)
            advice = {"route": "bid", **known} if auction.turn == scene.seat else None
            prompt = "Your call." if advice else f"What did {scene.names[auction.turn]} call?"
            return Step("bids", prompt, [*map(str, auction.legal())], hand, advice)
        if auction.bidder is None:
            scene.answers[BIDDER] = NOBODY
            return Step(None, "All four passed, so the hand is thrown in.", [], hand)
        scene.note(f"Bought by {scene.names[auction.bidder]}, at {auction.bid}.")
        scene.answers |= {BIDDER: str(auction.bidder), BID: str(auction.bid)}
        trump = next((read_trump(rules, each) for each in at_most(entered["trump"], 1, "trump")), None)
        exchanging = _exchanging if auction.bidder == scene.seat else _watching
        return exchanging(scene, entered, trump, known) or _playing(scene, entered, auction, known)


def _listed(rules: Rook, entered: Entered, name: str, most: int) -> list[str]:
    return in_order(rules, at_most(read_cards(entered[name], f"the {name}"), int(most), name))


def _trumps_are(trump: str) -> str:
    return "No trumps." if trump == NO_TRUMPS else f"{trump.capitalize()} is trumps."


def _exchanging(scene: Scene, entered: Entered, trump: str | None, known: dict[str, Any]) -> Step | None:
    """The bidder's next step, until the play. What is settled is added to `known`."""
    rules = scene.rules
    hand = known["hand"]
    at_most(entered["burial"], 0, "burial")
    if rules.trumps_first and trump is None:
        return Step("trump", "Name trumps.", trump_choices(rules), hand, {"route": "nest", **known})
    face_up = _listed(rules, entered, "face_up", 1)
    nest = face_up + _listed(rules, entered, "nest", rules.nest_size - len(face_up))
    hand = scene.dealt = in_order(rules, read_cards(hand + nest, "the hand and the nest"))
    if len(nest) < rules.nest_size:
        rest = [card for card in rules.deck if card not in hand]
        return Step("nest", f"Tap the nest's cards: {rules.nest_size - len(nest)} to go.", rest, hand)
    advice = {"route": "nest", **known, "hand": hand, **({"trump": trump} if trump else {})}
    if trump is None:
        return Step("trump", "Name trumps.", trump_choices(rules), hand, advice)
    scene.note(_trumps_are(trump))
    discards = _listed(rules, entered, "discards", rules.nest_size)
    kept = [card for card in hand if card not in discards]
    if to_go := rules.nest_size - len(discards):
        choices = [card for card in kept if can_put_back(rules, hand, [*discards, card], kept, trump)]
        return Step("discards", f"Tap what you put back: {to_go} to go.", choices, kept, advice)
    check_discards(rules, hand, discards, trump)
    known |= {"hand": kept, "trump": trump, "discards": discards}
    return None


def _watching(scene: Scene, entered: Entered, trump: str | None, known: dict[str, Any]) -> Step | None:
    """The same, for any other seat."""
    rules = scene.rules
    hand = known["hand"]
    for name in ("nest", "discards"):
        at_most(entered[name], 0, name)
    if trump is None:
        return Step("trump", "What is trumps?", trump_choices(rules), hand)
    scene.note(_trumps_are(trump))
    known |= {"trump": trump, "discards": []}
    said = entered["burial"]
    if rules.burial_shown == "none":
        at_most(said, 0, "burial")
    elif rules.burial_shown == "any-counter":
        if not said:
            return Step("burial", "Did the bidder put back a counter?", ["yes", "no"], hand)
        known["burial"] = read_burial(rules, at_most(said, 1, "burial")[0], trump)
        scene.facts.append("A counter was put back." if known["burial"] else "No counter was put back.")
    else:
        cards = [each for each in said if each != _DONE]
        known["burial"] = read_burial(rules, cards, trump)
        read_cards(hand + cards, "the hand and the burial")
        if _DONE not in said:
            room = len(cards) < rules.nest_size
            left = [card for card in showable(rules, trump) if card not in hand + cards and room]
            return Step("burial", f"Tap any {rules.burial_shown} that were put back, then done.", [*left, _DONE], hand)
        scene.facts.append(f"Put back: {' '.join(cards) or f'no {rules.burial_shown}'}.")
    return None


def _playing(scene: Scene, entered: Entered, auction: Auction, known: dict[str, Any]) -> Step:
    rules = scene.rules
    seat = scene.seat
    bidder = auction.bidder or 0
    tricks = RookTricks(rules, known["trump"], auction.leader)
    if "face_up" in known:
        tricks.only_with(bidder, known["face_up"])
    plays = read_cards(entered["plays"], "the plays")
    in_order(rules, plays)
    aside = known["discards"] + (known["burial"] if isinstance(known.get("burial"), list) else [])
    held = replayed(tricks, plays, seat, known["hand"], aside, rules.hand_size)
    taken = points_taken(rules, tricks, bidder)
    scene.state.append(f"In tricks, your side has {taken[seat % 2]} and theirs {taken[1 - seat % 2]}.")
    scene.said = {who: f"has {taken[who % 2]}" for who in range(rules.players)}
    scene.said[bidder] = f"{taken[bidder % 2]} of {auction.bid}"
    if len(tricks.winners) == rules.hand_size:
        has_every_trick = all(winner % 2 == bidder % 2 for winner in tricks.winners)
        scene.answers |= {TOOK: str(taken[bidder % 2]), DEFENDED: str(taken[1 - bidder % 2])}
        scene.answers[SWEPT] = "yes" if has_every_trick else "no"
    advice = {"route": "play", **known, "hand": held, "plays": plays}
    return playing(scene, tricks, held, aside, rules.hand_size, advice)
