"""The headings of a Rook sheet, and which of them make a whole header."""

from ...sheets.headers import Header, IncompleteError, Layout
from ...sheets.headings import COMMON, RUNNING, Headings, spellings
from ...sheets.lines import SCORES
from ...sheets.names import BESIDE, by_names
from ...sheets.values import is_figure

_OWNED = RUNNING | spellings(
    score="points, pts, scores, scored, taken, took, counters, points taken, round score, hand score, round points",
    bid="bids",
)
_PLAIN = COMMON | spellings(
    bidder="bidders, bid by, bid winner, won by, high bidder, declarer, who bid, taker",
    side="team, bidding side, bidding team",
    partner="called partner, partner called, bidder s partner, bidders partner, called card, card called, partner card",
    bid="bids, contract, winning bid, high bid, bid amount, amount",
    other="dealer, nest, kitty, widow, total",
    ours="bidder points, bidders points, bidder s points, bidder score, bidders score, bidding side points, points, "
    "score, taken, points taken, bidding team points, bidding team score",
    theirs="defenders, defender points, defenders points, defender score, defenders score, opponents, opponent "
    "points, opponents points, opponent score, opponents score, other points, other side points, other team",
)
_NEEDS = "It needs the columns hand, bidder and bid, and one of points under each side's name."


def _read(header: Header) -> Header:
    has_bidder = header.has("bidder", "side")
    if (has_bidder and header.has("bid")) or len(header.owners("bid")) > 1:
        return header
    if len(header.owners("score", "running")) > 1 and not header.owners("name"):
        return header
    try:
        named = by_names(header)
    except IncompleteError as cause:
        raise IncompleteError(f"{cause} {_NEEDS}".strip()) from None
    sides = [side for side in named.owners("name") if named.holds(named.columns["name", side], is_figure)]
    # A third column of numbers is more likely the bid than a third player's.
    if len(sides) == 3 or named.owners(*BESIDE) or header.has("ours", "theirs") or not named.owners(*SCORES):
        raise IncompleteError(_NEEDS)
    return named


LAYOUT = Layout(Headings(_PLAIN, _OWNED), _read, "bidder=HEADING,bid=HEADING")
