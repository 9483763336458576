"""A recorded hand of Oh Hell."""

from collections.abc import Sequence

from ..core.record import Line, RecordedHand, Section, at
from ..core.rules import Round
from ..errors import InputError, plural
from ..records.hands import ONLY_THE_LAST, holdings_of, played_by_seat, plays_of
from .cards import read_cards
from .live import decision_in
from .play import OhHellTricks
from .record_lines import bidding_of, trumps_of
from .record_sizes import doubt_about, size_of
from .referee import OhHellHand, result_of
from .rules import TURN_UP, OhHell
from .unfinished import read_unfinished


def read_hand(
    rules: OhHell, section: Section, lines: Sequence[Line | None], before: RecordedHand | None
) -> RecordedHand:
    """`lines` has each seat's cards, where they are given. Otherwise they are those that it played."""
    plays = plays_of(section, rules.players, read_cards)
    holdings = holdings_of(lines, read_cards)
    last_trumps = before.trump if before else None
    cards = size_of(rules, section, holdings, len(plays), before)
    if section.is_last and (not cards or len(plays) < cards * rules.players):
        return read_unfinished(rules, section, lines, cards, last_trumps)
    if not plays or len(plays) != cards * rules.players:
        wanted = f"{cards * rules.players} are needed for {plural(cards, 'trick')}" if cards else "all are needed"
        hint = "" if len(plays) > cards * rules.players else f" {ONLY_THE_LAST}"
        line = plays[-1].line if plays else section.line
        raise InputError(f"Line {line}: it has {plural(len(plays), 'play')}, but {wanted}.{hint}")
    turn_up, trump = trumps_of(rules, section, cards, [play.card for play in plays], last_trumps)
    bidding = bidding_of(rules, section, cards, must_be_over=True)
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
    doubt = "" if any(holdings) else doubt_about(rules, section, cards, before)
    return RecordedHand(round_, decisions, hand.scores(), trump=trump, result=result_of(hand), doubt=doubt)
