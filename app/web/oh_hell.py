"""A hand of Oh Hell, as it is tapped out."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any

from ... import analysis
from ...sims.errors import InputError
from ...sims.inputs import typed
from ...sims.oh_hell.cards import NO_TRUMPS, SUITS, in_order, read_card, read_cards, trump_name
from ...sims.oh_hell.play import Bidding, OhHellTricks
from ...sims.oh_hell.rules import TURN_UP, OhHell, deck_of, has_turn_up, is_dealers_card, is_forehead, thousandths
from ...sims.oh_hell.seats import dealer_of
from ...sims.oh_hell.trumps import check_in_deck, read_trumps, read_trumps_for_bidding
from .steps import Entered, GamePage, Step, at_most, namer, playing, replayed


class OhHellPage(GamePage):
    # In the forehead hand, `hand` has the others' cards. `trump` is the turn-up or a suit.
    lists = "hand", "trump", "bids", "plays"

    def read(self, wanted: str, text: str) -> list[str]:
        return [trump_name(text) or read_card(text, "the turn-up")] if wanted == "trump" else read_cards(text)

    def warm_up(self) -> None:
        analysis.advise_bid(OhHell.load(), "AS 2C", trump="S", bids=[1], deals=10)

    def in_order(self, rules: OhHell) -> Sequence[str]:
        return ("hand", "bids", "trump", "plays") if rules.turning == "after-bids" else self.lists

    def step(self, rules: OhHell, seat: int, cards: object, entered: Entered) -> Step:
        size = typed.whole_number(cards, "the number of cards")
        thousandths(rules, size)
        name = namer(seat, rules)
        on_foreheads = is_forehead(rules, size)
        tapped = at_most(read_cards(entered["hand"]), rules.players - 1 if on_foreheads else size, "hand")
        check_in_deck(rules, tapped)
        hand = [] if on_foreheads else in_order(tapped)
        rest = [card for card in deck_of(rules) if card not in tapped]
        others = [who for who in range(rules.players) if who != seat]
        if on_foreheads and len(tapped) < len(others):
            return Step("hand", f"Tap the card that {name(others[len(tapped)])} shows.", rest, hand)
        if len(tapped) < size:
            return Step("hand", f"Tap your cards: {size - len(hand)} to go.", rest, hand)
        known: dict[str, Any] = {"hand": hand}
        state = []
        if on_foreheads:
            known["seen"] = tapped
            state.append(
                f"You see: {', '.join(f'{name(who)} {card}' for who, card in zip(others, tapped, strict=True))}."
            )
        bidding = Bidding(rules, size)
        for bid in entered["bids"]:
            bidding.add(bid)
        if not bidding.is_over and _is_turned_late(rules, size):
            return _bidding(bidding, seat, name, known, [*state, "Trumps are turned after the bids."])
        keeps = is_dealers_card(rules, size) and seat == dealer_of(rules)
        options = at_most(entered["trump"], 1, "trump") or _trump_options(rules, size, hand if keeps else rest)
        if len(options) > 1:
            prompt = "What is trumps?" if trump_name(options[0]) else "Tap the card turned up, or name trumps."
            if rules.turning == "no-repeats":
                prompt = "Tap the card turned up, or none if it repeats the last hand's trumps."
            return Step("trump", prompt, options, hand, state)
        given = {"trump": options[0]} if trump_name(options[0]) else {"turn_up": options[0]}
        turn_up, trump = read_trumps(rules, size, given.get("turn_up"), given.get("trump"), tapped)
        turned = f" ({turn_up})" if turn_up else ""
        state.append(f"No trumps{turned}." if trump == NO_TRUMPS else f"{trump.capitalize()} are trumps{turned}.")
        if not bidding.is_over:
            return _bidding(bidding, seat, name, known | given, state)
        if on_foreheads:
            return Step(None, "All have bid. Lay the cards down.", [], hand, state)
        tricks = OhHellTricks(rules, trump, bidding.leader)
        aside = [turn_up] if turn_up else []
        if turn_up and is_dealers_card(rules, size):
            tricks.only_with(dealer_of(rules), aside.pop())
        plays = read_cards(entered["plays"], "the plays")
        check_in_deck(rules, plays)
        held = replayed(tricks, plays, seat, hand, aside, size)
        taken = [f"{name(who)} {tricks.winners.count(who)} of {bid}" for who, bid in enumerate(bidding.bids)]
        advice = {"route": "play", "hand": held, **given, "bids": bidding.bids, "plays": plays}
        return playing(tricks, seat, held, aside, size, name, [*state, f"Tricks: {', '.join(taken)}."], advice)


def _bidding(bidding: Bidding, seat: int, name: Callable[[int], str], known: dict[str, Any], state: list[str]) -> Step:
    turn = len(bidding.bids)
    is_sealed = bidding.rules.bidding == "simultaneous"
    asks = turn <= seat if is_sealed else turn == seat
    advice = {"route": "bid", **known, "bids": [] if is_sealed else bidding.bids, "seat": seat} if asks else None
    if turn:
        state = [*state, f"Bids: {', '.join(f'{name(who)} {bid}' for who, bid in enumerate(bidding.bids))}."]
    prompt = "Your bid." if turn == seat else f"What did {name(turn)} bid?"
    return Step("bids", prompt, [*map(str, bidding.legal())], known["hand"], state, advice)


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
