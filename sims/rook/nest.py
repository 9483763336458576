"""The nest: its face-up card, what may be put back, and what is shown of that."""

from collections.abc import Sequence

from ..core.rules import tidy
from ..errors import IllegalMoveError, InputError, plural
from ..inputs.cards import Cards
from .cards import read_card, read_cards
from .rules import Rook, colour_in, in_order, points_of

Burial = list[str] | bool  # the cards shown, or whether any counter was put back


def read_face_up(rules: Rook, card: object) -> str | None:
    if rules.face_up and card is None:
        raise InputError('Under these rules one card of the nest is face up. Give it: `face_up="R5"`.')
    if not rules.face_up and card is not None:
        raise InputError("Under these rules no card is face up. Leave it out, or use `rules.replace(face_up=True)`.")
    return None if card is None else in_order(rules, [read_card(card, "the face-up card")])[0]


def discard_choices(rules: Rook, hand: Sequence[str], trump: str) -> tuple[list[str], list[str]]:
    """The cards that must be put back, and those from which the rest are chosen, within any limit on counters."""
    if rules.bury_counters:
        return [], list(hand)
    counters = [card for card in hand if points_of(rules, [card])]
    trump_counters = [card for card in counters if _is_trump(rules, card, trump)]
    forced: list[str] = []
    for cards in ([card for card in hand if card not in counters], trump_counters):
        if len(forced) + len(cards) >= rules.nest_size:
            return forced, cards
        forced += cards
    return forced, [card for card in hand if card not in forced]


def check_discards(rules: Rook, hand: Sequence[str], discards: Sequence[str], trump: str) -> None:
    """`hand` includes the nest."""
    if len(discards) != rules.nest_size:
        raise IllegalMoveError(
            f"Put back {plural(rules.nest_size, 'card')}, as many as the nest had, not {len(discards)}."
        )
    if missing := [card for card in discards if card not in hand]:
        raise IllegalMoveError(f"{missing[0]} cannot be put back: it is not in the hand.")
    forced, free = discard_choices(rules, hand, trump)
    if not set(forced) <= set(discards) <= {*forced, *free}:
        raise IllegalMoveError(
            "Counters may not be buried while other cards are held; if there are too few, trump counters go next. "
            f"Put back {' '.join(forced) + ' and the rest' if forced else 'cards'} from {' '.join(free)}."
        )
    if kept := [
        card for card in not_kept(rules, _counters(rules, discards), trump) if card in hand and card not in discards
    ]:
        limit = "Counters may be buried only when no other card outside trumps is left"
        if rules.burial_limit != "last-resort":
            limit = f"At most {plural(int(rules.burial_limit), 'counter')} may be buried while other cards are held"
        raise IllegalMoveError(f"{limit}, and you keep {' '.join(kept)}.")


def can_put_back(rules: Rook, hand: Sequence[str], going: Sequence[str], left: Sequence[str], trump: str) -> bool:
    """Whether some of the cards `left` complete a legal burial."""
    forced, free = discard_choices(rules, hand, trump)
    others = [card for card in left if card in forced + free and card not in going]
    others.sort(key=lambda card: (card not in forced, points_of(rules, [card]) > 0, _is_trump(rules, card, trump)))
    try:
        check_discards(rules, hand, [*going, *others[: max(rules.nest_size - len(going), 0)]], trump)
    except IllegalMoveError:
        return False
    return True


def not_kept(rules: Rook, counters: int, trump: str) -> list[str]:
    """The cards that a bidder cannot have kept, who put back so many counters."""
    limit = rules.burial_limit if rules.bury_counters else 0
    if limit == "none" or counters <= (0 if limit == "last-resort" else int(limit)):
        return []
    plain = [card for card in rules.deck if not points_of(rules, [card])]
    return [card for card in plain if limit != "last-resort" or not _is_trump(rules, card, trump)]


def showable(rules: Rook, trump: str) -> list[str]:
    """The cards that the rules ask about: any that was put back is shown, or owned up to."""
    if rules.burial_shown == "trumps":
        return [card for card in rules.deck if _is_trump(rules, card, trump)]
    return [card for card in rules.deck if rules.burial_shown != "none" and points_of(rules, [card])]


def burial_of(rules: Rook, discards: Sequence[str], trump: str) -> Burial | None:
    """What the table learns of these discards."""
    if rules.burial_shown == "none":
        return None
    shown = [card for card in showable(rules, trump) if card in discards]
    return bool(shown) if rules.burial_shown == "any-counter" else shown


def read_burial(rules: Rook, given: Cards | bool | None, trump: str) -> Burial | None:
    if rules.burial_shown == "none":
        if given is not None:
            raise InputError("Under these rules nothing of the burial is shown. Leave `burial` out.")
        return None
    answer = tidy(given) if isinstance(given, str | bool) else given
    if rules.burial_shown == "any-counter":
        if not isinstance(answer, bool) and answer != "none":
            raise InputError('Say whether the bidder put back a counter: `burial="yes"` or `burial="no"`.')
        return answer is True
    if given is None or isinstance(given, bool) or answer is True:
        raise InputError(f'Give the {rules.burial_shown} that the bidder put back, with `burial`, or `burial="none"`.')
    cards = [] if answer in ("none", False) else in_order(rules, read_cards(given, "the burial"))
    if strays := [card for card in cards if card not in showable(rules, trump)]:
        raise InputError(f"Only {rules.burial_shown} that were put back are shown, and {strays[0]} is not one.")
    if len(cards) > rules.nest_size:
        raise InputError(f"The nest has {plural(rules.nest_size, 'card')}, so {len(cards)} cannot have been shown.")
    return cards


def counters_buried(rules: Rook, burial: Burial | None) -> int:
    """At the least."""
    return _counters(rules, burial) if isinstance(burial, list) else int(bool(burial))


def _counters(rules: Rook, cards: Sequence[str]) -> int:
    return sum(points_of(rules, [card]) > 0 for card in cards)


def _is_trump(rules: Rook, card: str, trump: str) -> bool:
    return colour_in(rules, card) in (trump, None)
