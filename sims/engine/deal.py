"""Deal cards in lanes.

Nothing is shuffled. Each card in turn goes to a seat with a chance in proportion to the room left in its hand, or
stays in the stock. That gives every deal the same chance, in a dozen operations a card.
"""

from .bits import EACH_SEAT, MOST_SEATS, byte, choose, count, exceeds, multiply_bits, running_total, shift_down
from .compiler.jit import Record, inline, stage, vectorised
from .draws import SHUFFLE, draw
from .lanes import in_use

# One draw is read as a 58-bit fraction. Multiplying it by the cards to come lifts a choice among them into the top
# six bits. Four choices use up less than 24 bits, which leaves them even to one part in 2^34.
_FRACTION_BITS = 58
_CARDS_A_DRAW = 4


@stage
def share_out(deal: Record, cards: int, seats: int) -> None:
    """Add `cards` to the hands. `deal.room` says how many each seat gets, and the rest stay in the stock."""
    lanes = vectorised(in_use(deal))
    for i in range(lanes):
        deal.room[i] = running_total(deal.room[i])
    to_come = count(cards)
    dealt = 0
    for low in range(0, 64, 8):
        for i in range(lanes):
            deal.marks[i] = 0
        for bit in range(8):
            if not cards >> (low + bit) & 1:
                continue
            if dealt % _CARDS_A_DRAW == 0:
                for i in range(lanes):
                    deal.bits[i] = draw(deal.key[i], SHUFFLE + low + bit)
            for i in range(lanes):
                deal.bits[i] = multiply_bits(deal.bits[i] & (1 << _FRACTION_BITS) - 1, to_come - dealt)
                owner_and_later = exceeds(deal.room[i], shift_down(deal.bits[i], _FRACTION_BITS) * EACH_SEAT)
                deal.room[i] -= owner_and_later
                deal.marks[i] |= owner_and_later << bit
            dealt += 1
        for seat in range(seats):
            for i in range(lanes):
                deal.hands[seat, i] |= byte(deal.marks[i] & ~(deal.marks[i] << 8), seat) << low


@stage
def deal_hands(deal: Record, deck: int, seats: int, cards: int) -> None:
    for i in range(vectorised(in_use(deal))):
        deal.room[i] = cards * everyone(seats)
        for seat in range(MOST_SEATS):
            deal.hands[seat, i] = 0
    share_out(deal, deck, seats)


@inline
def everyone(seats: int) -> int:
    """A flag for each seat at the table."""
    return shift_down(EACH_SEAT, (MOST_SEATS - seats) << 3)


@inline
def hand_of(deal: Record, i: int, seat: int) -> int:
    """`deal.hands[seat, i]`, chosen without a gather."""
    return choose(seat & 4 != 0, hand_among_four(deal, i, seat, 4), hand_among_four(deal, i, seat, 0))


@inline
def hand_among_four(deal: Record, i: int, seat: int, first: int) -> int:
    odd = seat & 1 != 0
    hands = deal.hands
    low = choose(odd, hands[first + 1, i], hands[first, i])
    high = choose(odd, hands[first + 3, i], hands[first + 2, i])
    return choose(seat & 2 != 0, high, low)


@inline
def stock_of(deal: Record, i: int, deck: int) -> int:
    for seat in range(MOST_SEATS):
        deck &= ~deal.hands[seat, i]
    return deck
