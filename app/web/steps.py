"""Follow a hand as it is tapped out: what must be entered next, and which advice fits the moment.

A position here is what one seat has entered so far. Its lists are filled in a fixed order, so the last tap is known.
"""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from ...reports.layout.phrases import seat_in_words
from ...sims.core.tricks import Tricks
from ...sims.errors import InputError, plural
from ...sims.inputs import typed
from ...sims.oh_hell import cards as oh_hell_cards
from ...sims.oh_hell.play import Bidding, OhHellTricks
from ...sims.oh_hell.position import read_trumps
from ...sims.oh_hell.rules import TURN_UP, OhHell, thousandths
from ...sims.rook import cards as rook_cards
from ...sims.rook.play import Auction, RookTricks, check_discards, discard_choices
from ...sims.rook.rules import Rook, in_order, points_of

Entered = dict[str, list[str]]
LISTS = {
    OhHell.game: ("hand", "trump", "bids", "plays"),  # `trump` is the turn-up or a suit
    Rook.game: ("hand", "bids", "nest", "trump", "discards", "plays"),
}


class Step(NamedTuple):
    wanted: str | None  # the list that the next tap goes to
    prompt: str
    choices: list[str]
    held: list[str]
    state: Sequence[str] = ()  # how the hand stands, in a few lines
    advice: dict[str, Any] | None = None  # its route, and the position as that takes it


def follow(rules: OhHell | Rook, seat: object, cards: object, entered: Entered) -> Step:
    place = typed.seat(seat, rules.players) or 0
    step = _rook(rules, place, entered) if isinstance(rules, Rook) else _oh_hell(rules, place, cards, entered)
    lists = LISTS[rules.game]
    if step.wanted and (early := [name for name in lists[lists.index(step.wanted) + 1 :] if entered[name]]):
        raise InputError(f"The {early[0]} cannot come yet. {step.prompt}")
    return step


def with_typed(rules: OhHell | Rook, seat: object, cards: object, entered: Entered, text: object) -> Entered:
    """With a tap, or a line of several, each going to the list that is then wanted."""
    if (wanted := follow(rules, seat, cards, entered).wanted) is None:
        raise InputError("The hand is over.")
    text, reader = typed.plain_text(text, "an entry"), rook_cards if isinstance(rules, Rook) else oh_hell_cards
    if wanted == "bids":
        found = [typed.slug(each) for each in typed.items(text, "the bids")]
    elif wanted == "trump" and isinstance(rules, Rook):
        found = [rook_cards.read_colour(text)]
    elif wanted == "trump":
        found = [oh_hell_cards.trump_name(text) or oh_hell_cards.read_card(text, "the turn-up")]
    else:
        found = reader.read_cards(text)
    return entered | {wanted: [*entered[wanted], *found]}


def without_last(rules: OhHell | Rook, entered: Entered) -> Entered:
    last = next((name for name in reversed(LISTS[rules.game]) if entered[name]), "hand")
    return entered | {last: entered[last][:-1]}


def _oh_hell(rules: OhHell, seat: int, cards: object, entered: Entered) -> Step:
    size = typed.whole_number(cards, "the number of cards")
    thousandths(rules, size)
    hand = oh_hell_cards.in_order(_at_most(oh_hell_cards.read_cards(entered["hand"]), size, "hand"))
    rest = [card for card in oh_hell_cards.DECK if card not in hand]
    if len(hand) < size:
        return Step("hand", f"Tap your cards: {size - len(hand)} to go.", rest, hand)
    options = _at_most(entered["trump"], 1, "trump") or _trump_options(rules, size, rest)
    if len(options) > 1:
        turns = options[0] in rest
        return Step("trump", "Tap the card turned up, or name trumps." if turns else "What is trumps?", options, hand)
    named = options[0]
    given = {"trump": named} if oh_hell_cards.trump_name(named) else {"turn_up": named}
    turn_up, trump = read_trumps(rules, size, given.get("turn_up"), given.get("trump"), hand)
    bidding, name = Bidding(rules, size), _namer(seat, rules.players, partners=False)
    for bid in entered["bids"]:
        bidding.add(bid)
    state = ["No trumps." if trump == "none" else f"{trump.capitalize()} are trumps{f' ({turn_up})' * bool(turn_up)}."]
    if not bidding.is_over:
        turn, is_sealed = len(bidding.bids), rules.bidding == "simultaneous"
        asks, heard = turn <= seat if is_sealed else turn == seat, [] if is_sealed else bidding.bids
        advice = {"route": "bid", "hand": hand, **given, "bids": heard, "seat": seat} if asks else None
        state += [f"Bids: {', '.join(f'{name(who)} {bid}' for who, bid in enumerate(bidding.bids))}."] * bool(turn)
        prompt = "Your bid." if turn == seat else f"What did {name(turn)} bid?"
        return Step("bids", prompt, [*map(str, bidding.legal())], hand, state, advice)
    tricks, plays = OhHellTricks(rules, trump, bidding.leader), oh_hell_cards.read_cards(entered["plays"], "the plays")
    held = _replayed(tricks, plays, seat, hand, [turn_up] if turn_up else [], size)
    taken = [f"{name(who)} {tricks.winners.count(who)} of {bid}" for who, bid in enumerate(bidding.bids)]
    advice = {"route": "play", "hand": held, **given, "bids": bidding.bids, "plays": plays}
    return _playing(tricks, seat, held, [turn_up or ""], size, name, [*state, f"Tricks: {', '.join(taken)}."], advice)


def _trump_options(rules: OhHell, size: int, rest: list[str]) -> list[str]:
    options: list[str] = []
    for given in (*((card, None) for card in rest), *((None, suit) for suit in (*oh_hell_cards.SUITS, "none"))):
        try:
            read_trumps(rules, size, *given, ())
            options.append(given[0] or given[1] or "")
        except InputError:
            continue
    turns = any(each.trumps == TURN_UP for each in rules.rounds)
    is_full = size * rules.players == len(oh_hell_cards.DECK) and rules.trumps == TURN_UP
    return ["none"] if is_full else [each for each in options if turns or each not in rest]


def _rook(rules: Rook, seat: int, entered: Entered) -> Step:
    def cards(name: str, most: int) -> list[str]:
        return in_order(rules, _at_most(rook_cards.read_cards(entered[name], f"the {name}"), most, name))

    hand, name = cards("hand", rules.hand_size), _namer(seat, rules.players, partners=True)
    rest = [card for card in rules.deck if card not in hand]
    if len(hand) < rules.hand_size:
        return Step("hand", f"Tap your cards: {rules.hand_size - len(hand)} to go.", rest, hand)
    auction = Auction(rules)
    for call in entered["bids"]:
        auction.add(call)
    calls = [call for _, call in auction.calls]
    if not auction.is_over:
        state = [f"Calls: {', '.join(f'{name(who)} {call}' for who, call in auction.calls)}."] * bool(calls)
        advice = {"route": "bid", "hand": hand, "auction": calls} if auction.turn == seat else None
        prompt = "Your call." if advice else f"What did {name(auction.turn)} call?"
        return Step("bids", prompt, [*map(str, auction.legal())], hand, state, advice)
    if auction.bidder is None:
        return Step(None, "All four passed, so the hand is thrown in.", [], hand)
    state, size = [f"Bought by {name(auction.bidder)}, at {auction.high}."], rules.nest_size * (auction.bidder == seat)
    nest, discards = cards("nest", size), cards("discards", size)
    hand = in_order(rules, rook_cards.read_cards(hand + nest, "the hand and the nest"))
    if len(nest) < size:
        return Step(
            "nest", f"Tap the nest's cards: {size - len(nest)} to go.", [c for c in rest if c not in nest], hand, state
        )
    advice = {"route": "nest", "hand": hand, "auction": calls} if auction.bidder == seat else None
    if not entered["trump"]:
        return Step(
            "trump", "Name trumps." if advice else "What is trumps?", [*rook_cards.COLOURS], hand, state, advice
        )
    trump = rook_cards.read_colour(_at_most(entered["trump"], 1, "trump")[0])
    state, kept = [*state, f"{trump.capitalize()} is trumps."], [card for card in hand if card not in discards]
    if len(discards) < size:
        forced, free = discard_choices(rules, hand, trump)
        has_room = len(set(discards) - set(forced)) < size - len(forced)
        choices = [card for card in kept if card in forced or (card in free and has_room)]
        return Step("discards", f"Tap what you put back: {size - len(discards)} to go.", choices, kept, state, advice)
    if size:
        check_discards(rules, hand, discards, trump)
    tricks, plays = RookTricks(rules, trump, auction.leader), rook_cards.read_cards(entered["plays"], "the plays")
    in_order(rules, plays)
    held = _replayed(tricks, plays, seat, kept, discards, rules.hand_size)
    ours, theirs = (points_of(rules, tricks.taken_by(who) + tricks.taken_by(who ^ 2)) for who in (seat, seat ^ 1))
    advice = {"route": "play", "hand": held, "auction": calls, "trump": trump, "plays": plays, "discards": discards}
    state.append(f"In tricks, your side has {ours} and theirs {theirs}.")
    return _playing(tricks, seat, held, discards, rules.hand_size, name, state, advice)


def _at_most(entries: list[str], most: int, name: str) -> list[str]:
    if len(entries) > most:
        raise InputError(f"That is too many for the {name}, which takes {most}.")
    return entries


def _namer(seat: int, players: int, *, partners: bool) -> Callable[[int], str]:
    def name(who: int) -> str:
        if who == seat or (partners and who == seat ^ 2):
            return "you" if who == seat else "partner"
        return "the dealer" if who == players - 1 else f"the {seat_in_words(who, players)} player"

    return name


def _replayed(tricks: Tricks, plays: list[str], seat: int, hand: list[str], aside: list[str], size: int) -> list[str]:
    """The cards still held."""
    held = list(hand)
    for card in _at_most(plays, size * tricks.seats, "plays"):
        if tricks.turn == seat:
            tricks.check(card, held)
            held.remove(card)
        elif card in held or card in aside:
            raise InputError(f"Nobody else can play {card}: {'you hold it' if card in held else 'it is out of play'}.")
        tricks.replay([card])
    return held


def _playing(
    tricks: Tricks,
    seat: int,
    held: list[str],
    aside: list[str],
    size: int,
    name: Callable[[int], str],
    state: list[str],
    advice: dict[str, Any],
) -> Step:
    if len(tricks.winners) == size:
        return Step(None, f"The hand is over, after {plural(size, 'trick')}.", [], held, state)
    if trick := tricks.plays[len(tricks.winners) * tricks.seats :]:
        state = [*state, f"On the table: {', '.join(f'{name(who)} {card}' for who, card in trick)}."]
    verb = "play" if trick else "lead"
    if tricks.turn == seat:
        return Step("plays", f"Your {verb}.", tricks.legal(held), held, state, advice)
    known = {*held, *aside, *(card for _, card in tricks.plays), *tricks.ruled_out[tricks.turn]}
    return Step(
        "plays", f"What did {name(tricks.turn)} {verb}?", [c for c in tricks.deck if c not in known], held, state
    )
