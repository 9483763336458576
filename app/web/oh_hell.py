"""A hand of Oh Hell, as it is tapped out."""

from ... import analysis
from ...sims.errors import InputError
from ...sims.inputs import typed
from ...sims.oh_hell.cards import DECK, SUITS, in_order, read_card, read_cards, trump_name
from ...sims.oh_hell.play import Bidding, OhHellTricks
from ...sims.oh_hell.position import read_trumps
from ...sims.oh_hell.rules import TURN_UP, OhHell, thousandths
from .steps import Entered, GamePage, Step, at_most, namer, playing, replayed


class OhHellPage(GamePage):
    lists = "hand", "trump", "bids", "plays"  # `trump` is the turn-up or a suit
    usual_deals = {"bid": 4000, "play": 4000}

    def read(self, wanted: str, text: str) -> list[str]:
        return [trump_name(text) or read_card(text, "the turn-up")] if wanted == "trump" else read_cards(text)

    def warm_up(self) -> None:
        analysis.advise_bid(OhHell.load(), "AS 2C", trump="S", bids=[1], deals=10)

    def step(self, rules: OhHell, seat: int, cards: object, entered: Entered) -> Step:
        size = typed.whole_number(cards, "the number of cards")
        thousandths(rules, size)
        hand = in_order(at_most(read_cards(entered["hand"]), size, "hand"))
        rest = [card for card in DECK if card not in hand]
        if len(hand) < size:
            return Step("hand", f"Tap your cards: {size - len(hand)} to go.", rest, hand)
        options = at_most(entered["trump"], 1, "trump") or _trump_options(rules, size, rest)
        if len(options) > 1:
            turns = options[0] in rest
            return Step(
                "trump", "Tap the card turned up, or name trumps." if turns else "What is trumps?", options, hand
            )
        named = options[0]
        given = {"trump": named} if trump_name(named) else {"turn_up": named}
        turn_up, trump = read_trumps(rules, size, given.get("turn_up"), given.get("trump"), hand)
        bidding = Bidding(rules, size)
        name = namer(seat, rules.players, partners=False)
        for bid in entered["bids"]:
            bidding.add(bid)
        turned = f" ({turn_up})" if turn_up else ""
        state = ["No trumps." if trump == "none" else f"{trump.capitalize()} are trumps{turned}."]
        if not bidding.is_over:
            turn = len(bidding.bids)
            is_sealed = rules.bidding == "simultaneous"
            asks = turn <= seat if is_sealed else turn == seat
            heard = [] if is_sealed else bidding.bids
            advice = {"route": "bid", "hand": hand, **given, "bids": heard, "seat": seat} if asks else None
            if turn:
                state.append(f"Bids: {', '.join(f'{name(who)} {bid}' for who, bid in enumerate(bidding.bids))}.")
            prompt = "Your bid." if turn == seat else f"What did {name(turn)} bid?"
            return Step("bids", prompt, [*map(str, bidding.legal())], hand, state, advice)
        tricks = OhHellTricks(rules, trump, bidding.leader)
        plays = read_cards(entered["plays"], "the plays")
        held = replayed(tricks, plays, seat, hand, [turn_up] if turn_up else [], size)
        taken = [f"{name(who)} {tricks.winners.count(who)} of {bid}" for who, bid in enumerate(bidding.bids)]
        advice = {"route": "play", "hand": held, **given, "bids": bidding.bids, "plays": plays}
        return playing(
            tricks, seat, held, [turn_up or ""], size, name, [*state, f"Tricks: {', '.join(taken)}."], advice
        )


def _trump_options(rules: OhHell, size: int, rest: list[str]) -> list[str]:
    options: list[str] = []
    for given in (*((card, None) for card in rest), *((None, suit) for suit in (*SUITS, "none"))):
        try:
            read_trumps(rules, size, *given, ())
            options.append(given[0] or given[1] or "")
        except InputError:
            continue
    turns = any(each.trumps == TURN_UP for each in rules.rounds)
    is_full = size * rules.players == len(DECK) and rules.trumps == TURN_UP
    return ["none"] if is_full else [each for each in options if turns or each not in rest]
