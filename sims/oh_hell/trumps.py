"""What is trumps in one hand of Oh Hell, from the card turned up or from a name."""

from collections.abc import Collection, Iterable

from ..errors import InputError
from .cards import NO_TRUMPS, read_card, read_trump, suit_of, trump_name
from .rules import TURN_UP, OhHell, deck_of, has_turn_up, is_dealers_card, ranks_in, rotation_of, single_round

COURT = "JQK"


def trumps_from(rules: OhHell, card: str, last_trumps: str | None = None) -> str:
    is_court = rules.turning == "no-court-cards" and card[0] in COURT
    is_repeat = rules.turning == "no-repeats" and suit_of(card) == last_trumps
    return NO_TRUMPS if is_court or is_repeat else suit_of(card)


def is_sometimes_plain(rules: OhHell) -> bool:
    """Whether a card that is turned up can mean no trumps."""
    return rules.turning in ("no-court-cards", "no-repeats")


def is_turned_late(rules: OhHell, trumps: str) -> bool:
    """Whether a hand with these trumps, or with TURN_UP, is bid before they are known."""
    is_turned = trumps == TURN_UP or (trumps != NO_TRUMPS and set(rotation_of(rules)) == {TURN_UP})
    return rules.turning == "after-bids" and is_turned


def check_in_deck(rules: OhHell, cards: Iterable[str]) -> None:
    if strangers := [card for card in cards if card not in deck_of(rules)]:
        lowest = ranks_in(rules)[0].replace("T", "10")
        raise InputError(f"{strangers[0]} is not in this deck: these rules ({rules}) use the {lowest}s and up.")


def read_trumps(
    rules: OhHell, cards: int, turn_up: object, trump: object, dealt: Collection[str], last_trumps: str | None = None
) -> tuple[str | None, str]:
    """The card turned up, if there is one, and the name of the trump suit or `none`."""
    if turn_up is not None and trump_name(turn_up):
        raise InputError(
            f'The turn-up is a card, such as 5S. To name only the suit, use `trump="{trump_name(turn_up)}"`.'
        )
    named = None if trump is None else read_trump(trump)
    if turn_up is None:
        rule = single_round(rules, cards, named).trumps
        if rule == TURN_UP:
            raise InputError(
                'Say what is trumps: give the turn-up (`turn_up="5S"`), or else `trump="S"` or `trump="none"`.'
            )
        return None, rule
    card = read_card(turn_up, "the turn-up")
    single_round(rules, cards, TURN_UP)
    check_in_deck(rules, [card])
    if card in dealt and not is_dealers_card(rules, cards):
        raise InputError(f"{card} is the turn-up, so it cannot also be in a hand or among the plays.")
    if rules.turning == "no-repeats" and named in (NO_TRUMPS, suit_of(card)):
        return card, named  # whoever was there knows best what the last hand was
    trumps = trumps_from(rules, card, last_trumps)
    if named not in (None, trumps):
        meaning = "means no trumps" if trumps == NO_TRUMPS else f"makes {trumps} trumps"
        raise InputError(f"The turn-up {card} {meaning}, not {named}. Give only one of the two.")
    return card, trumps


def read_trumps_for_bidding(
    rules: OhHell, cards: int, turn_up: object, trump: object, dealt: Collection[str]
) -> tuple[str | None, str]:
    """As `read_trumps`, but the trumps are TURN_UP where the card is still to be turned."""
    if rules.turning != "after-bids":
        return read_trumps(rules, cards, turn_up, trump, dealt)
    named = None if trump is None else read_trump(trump)
    rotates = len(set(rotation_of(rules))) > 1 and TURN_UP in rotation_of(rules)
    trumps = (
        TURN_UP if rotates and named is None and has_turn_up(rules, cards) else single_round(rules, cards, named).trumps
    )
    if turn_up is not None or (named and is_turned_late(rules, trumps)):
        raise InputError("Under these rules the card is turned only after the bids. Leave the trumps out.")
    return None, trumps
