"""A recorded hand of Oh Hell."""

from collections.abc import Sequence

from ..core.record import Line, RecordedHand, Section, at
from ..core.rules import Round
from ..errors import InputError, plural
from ..inputs import typed
from ..records.hands import holdings_of, played_by_seat, plays_of
from .cards import read_cards, trump_name
from .live import decision_in
from .play import Bidding, OhHellTricks
from .referee import OhHellHand
from .rules import TURN_UP, OhHell
from .trumps import read_trumps


def read_hand(
    rules: OhHell, section: Section, lines: Sequence[Line | None], before: RecordedHand | None
) -> RecordedHand:
    """`lines` has each seat's cards, where they are given. Otherwise they are those that it played."""
    plays = plays_of(section, rules.players, read_cards)
    holdings = holdings_of(lines, read_cards)
    cards = next((len(held) for held in holdings if held), -(-len(plays) // rules.players))
    if not plays or len(plays) != cards * rules.players:
        wanted = f"{cards * rules.players} are needed for {plural(cards, 'trick')}" if cards else "all are needed"
        raise InputError(
            f"Line {plays[-1].line if plays else section.line}: it has {plural(len(plays), 'play')}, but {wanted}."
        )
    turned = section.get("turn-up")
    named = section.get("trump")
    if named.text and not turned.text and not trump_name(named.text):  # people give the card as the trump
        turned, named = named, turned
    with at(max(turned.number, named.number)):
        if not turned.text and not named.text and any(each.trumps == TURN_UP for each in rules.rounds):
            raise InputError("Say what is trumps, with a line such as `turn-up: 5S` or `trump: none`.")
        dealt = [play.card for play in plays]
        last_trumps = before.trump if before else None
        turn_up, trump = read_trumps(rules, cards, turned.text or None, named.text or None, dealt, last_trumps)
    bidding = Bidding(rules, cards)
    with at((line := section.need("bids", "1 0 2 1")).number):
        for bid in typed.items(line.text, "the bids"):
            bidding.add(bid)
        if not bidding.is_over:
            raise InputError(f"Give all {rules.players} bids, in the order made, not {len(bidding.bids)}.")
    played = played_by_seat(OhHellTricks(rules, trump, bidding.leader), plays)
    round_ = Round(cards, TURN_UP if turn_up else trump)
    trumps = {"turn_up": turn_up, "trump": trump} if turn_up else {"trump": trump}
    with at(next((each.number for each in lines if each), section.line)):
        hand = OhHellHand(rules, [held or own for held, own in zip(holdings, played, strict=True)], **trumps)
    decisions = []
    for bid in bidding.bids:
        decisions.append(decision_in(hand, bid))
        hand.bid(bid)
    for number, card in plays:
        decisions.append(decision_in(hand, card))
        with at(number):
            hand.play(card)
    return RecordedHand(round_, decisions, hand.scores(), trump=trump)
