"""A hand of Oh Hell, as it is tapped out."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from .... import analysis
from ....sims.errors import InputError
from ....sims.inputs import typed
from ....sims.oh_hell.cards import NO_TRUMPS, SUITS, in_order, read_card, read_cards, trump_name
from ....sims.oh_hell.live import LiveOhHell
from ....sims.oh_hell.play import Bidding, OhHellTricks
from ....sims.oh_hell.rules import TURN_UP, OhHell, deck_of, has_turn_up, is_dealers_card, is_forehead, thousandths
from ....sims.oh_hell.seats import dealer_of
from ....sims.oh_hell.trumps import check_in_deck, read_trumps, read_trumps_for_bidding
from ..steps import Entered, Scene, Step, Steps, at_most, playing, replayed
from .pad import BID, TRICKS, TRUMP, answers_for

_SEALED = "?"  # stands for another's bid that has been made but not shown


class OhHellSteps(Steps):
    # In the forehead hand, `hand` has the others' cards and `plays` the seat's own. `trump` is the turn-up or a suit.
    lists = "hand", "trump", "bids", "plays"

    def read(self, wanted: str, text: str) -> list[str]:
        return [trump_name(text) or read_card(text, "the turn-up")] if wanted == "trump" else read_cards(text)

    def most_held(self, rules: OhHell) -> int:
        return max(each.cards for each in rules.rounds)

    def warm_up(self) -> None:
        analysis.advise_bid(OhHell.load(), "AS 2C", trump="S", bids=[1], deals=10)

    def in_order(self, rules: OhHell) -> Sequence[str]:
        return ("hand", "bids", "trump", "plays") if rules.turning == "after-bids" else self.lists

    def entered_in(self, live: LiveOhHell, seat: int) -> Entered:
        hand = live.hand
        rules = hand.rules
        is_bidding = hand.phase == "bidding"
        is_repeat = rules.turning == "no-repeats" and hand.trump == NO_TRUMPS
        entered = {
            "hand": live.dealt[seat],
            "trump": [hand.turn_up if hand.turn_up and not is_repeat else hand.trump],
            "bids": [_SEALED] * seat if live.is_secret else [*map(str, hand.bids)],
            "plays": hand.plays,
        }
        if is_bidding and "trump" not in live.decision().seen:
            entered["trump"] = []
        if is_forehead(rules, hand.cards):
            entered["hand"] = [held[0] for other, held in enumerate(live.dealt) if other != seat]
            entered["plays"] = [] if is_bidding else live.dealt[seat]
        return entered

    def step(self, scene: Scene, entered: Entered) -> Step:
        rules: OhHell = scene.rules
        seat = scene.seat
        size = typed.whole_number(scene.cards, "the number of cards")
        thousandths(rules, size)
        on_foreheads = is_forehead(rules, size)
        tapped = at_most(read_cards(entered["hand"]), rules.players - 1 if on_foreheads else size, "hand")
        check_in_deck(rules, tapped)
        hand = scene.dealt = [] if on_foreheads else in_order(tapped)
        rest = [card for card in deck_of(rules) if card not in tapped]
        others = [who for who in range(rules.players) if who != seat]
        known: dict[str, Any] = {"hand": hand}
        if on_foreheads:
            scene.shown = dict(zip(others, tapped, strict=False))
            if len(tapped) < len(others):
                return Step("hand", f"Tap the card that {scene.names[others[len(tapped)]]} shows.", rest, hand)
            known["seen"] = tapped
            scene.list_seats("You see", [*scene.shown.items()])
        if len(tapped) < size:
            return Step("hand", f"Tap your cards: {size - len(hand)} to go.", rest, hand)
        bidding = _bids_in(scene, size, entered["bids"])
        if not bidding.is_over and not entered["trump"] and _is_turned_late(rules, size):
            scene.note("Trumps are turned after the bids.")
            return _bidding(scene, bidding, known)
        keeps = is_dealers_card(rules, size) and seat == dealer_of(rules)
        options = at_most(entered["trump"], 1, "trump") or _trump_options(rules, size, hand if keeps else rest)
        if len(options) > 1:
            prompt = "What is trumps?" if trump_name(options[0]) else "Tap the card turned up, or name trumps."
            if rules.turning == "no-repeats":
                prompt = "Tap the card turned up, or none if it repeats the last hand's trumps."
            return Step("trump", prompt, options, hand)
        given = {"trump": options[0]} if trump_name(options[0]) else {"turn_up": options[0]}
        turn_up, trump = read_trumps(rules, size, given.get("turn_up"), given.get("trump"), tapped)
        turned = f" ({turn_up})" if turn_up else ""
        scene.note(f"No trumps{turned}." if trump == NO_TRUMPS else f"{trump.capitalize()} are trumps{turned}.")
        scene.answers[TRUMP] = trump
        if not bidding.is_over:
            return _bidding(scene, bidding, known | given)
        tricks = OhHellTricks(rules, trump, bidding.leader)
        aside = [turn_up] if turn_up else []
        if turn_up and is_dealers_card(rules, size):
            tricks.only_with(dealer_of(rules), aside.pop())
        plays = read_cards(entered["plays"], "the plays")
        check_in_deck(rules, plays)
        if on_foreheads:
            if not plays:
                unseen = [card for card in rest if card not in aside]
                return Step("plays", "All have bid. Tap your own card.", unseen, hand)
            hand = scene.dealt = at_most(plays, 1, "forehead hand")
            read_cards(hand + tapped + aside, "the cards on the table")
            laid = {**scene.shown, seat: hand[0]}
            plays = [laid[(bidding.leader + place) % rules.players] for place in range(rules.players)]
            scene.shown = {}
        held = replayed(tricks, plays, seat, hand, aside, size)
        taken = [*map(tricks.winners.count, range(rules.players))]
        scene.said = {who: f"{taken[who]} of {bid}" for who, bid in enumerate(bidding.bids)}
        scene.list_seats("Tricks", [*scene.said.items()])
        if sum(taken) == size:
            scene.answers |= answers_for(TRICKS, taken)
        advice = {"route": "play", "hand": held, **given, "bids": bidding.bids, "plays": plays}
        return playing(scene, tricks, held, aside, size, advice)


def _bids_in(scene: Scene, size: int, entered: list[str]) -> Bidding:
    bidding = Bidding(scene.rules, size)
    is_sealed = scene.rules.bidding == "simultaneous" and entered == [_SEALED] * scene.seat
    for bid in entered:
        bidding.add(0 if is_sealed else bid)
    if not is_sealed:
        scene.said = {who: f"bid {bid}" for who, bid in enumerate(bidding.bids)}
        scene.answers |= answers_for(BID, bidding.bids)
    return bidding


def _bidding(scene: Scene, bidding: Bidding, known: dict[str, Any]) -> Step:
    seat = scene.seat
    turn = scene.turn = len(bidding.bids)
    is_sealed = bidding.rules.bidding == "simultaneous"
    asks = turn <= seat if is_sealed else turn == seat
    advice = {"route": "bid", **known, "bids": [] if is_sealed else bidding.bids, "seat": seat} if asks else None
    scene.list_seats("Bids", [(who, bidding.bids[who]) for who in scene.said])
    prompt = "Your bid." if turn == seat else f"What did {scene.names[turn]} bid?"
    return Step("bids", prompt, [*map(str, bidding.legal())], known["hand"], advice)


def _is_turned_late(rules: OhHell, size: int) -> bool:
    return rules.turning == "after-bids" and read_trumps_for_bidding(rules, size, None, None, ())[1] == TURN_UP


def _trump_options(rules: OhHell, size: int, cards: list[str]) -> list[str]:
    if rules.trumps == TURN_UP and not has_turn_up(rules, size):
        return [NO_TRUMPS]
    turns = any(each.trumps == TURN_UP for each in rules.rounds)
    options: list[str] = []
    for given in (*((card, None) for card in cards if turns), *((None, suit) for suit in (*SUITS, NO_TRUMPS))):
        with suppress(InputError):
            read_trumps(rules, size, *given, ())
            options.append(given[0] or given[1] or "")
    return options
