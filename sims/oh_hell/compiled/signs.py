"""What a card suggests of its player's hand, without proving it. A seat's byte has two signs for each suit."""

from ...engine.bits import byte, choose
from ...engine.compiler.jit import Ints, Record, stage, vectorised
from ...engine.lanes import in_use
from ...engine.tricks import beating, suit_flag

# WEAK: it wanted a trick, and did not take the lead with the suit. STUCK: it had enough, and did.
WEAK, STUCK = range(2)


@stage
def read_signs(view: Record, public: Record, signs: Ints) -> None:
    if public.place == 0:
        return
    for i in range(vectorised(in_use(view))):
        card = view.action[i]
        seat = view.seat[i]
        trumps = view.trumps[i]
        need = byte(view.bids[i], seat) - byte(view.tricks[i], seat)
        winners = beating(view.best[i], trumps)
        suit = choose(card & view.led[i] != 0, view.led[i], trumps)  # with which it might have taken the lead
        is_weak = (need > 0) & (card & winners == 0) & (suit & winners != 0)
        is_stuck = (need == 0) & (card & winners & view.led[i] != 0)
        flag = suit_flag(suit, seat)
        signs[i] |= choose(is_weak, flag << 4 * WEAK, 0) | choose(is_stuck, flag << 4 * STUCK, 0)
