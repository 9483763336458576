"""The headings of an Oh Hell sheet, and which of them make a whole header."""

from ...sheets.headers import Header, IncompleteError, Layout
from ...sheets.headings import COMMON, RUNNING, VERDICTS, Headings, spellings
from ...sheets.lines import SCORES
from ...sheets.names import by_names
from ...sheets.values import parts_in

_RESULTS = "tricks", "made", "missed"
ROLES = "bid", *_RESULTS, *SCORES  # of one player's columns
_OWNED = (
    VERDICTS
    | RUNNING
    | spellings(
        bid="bids, call, called, calls, tricks bid, bid tricks, bid won, bid took, bid taken, bid got, bid score, "
        "contract, prediction, predicted, guess, estimate, declared, bet, bud, bod",
        tricks="trick, tricks won, tricks taken, tricks made, won, taken, took, got, actual, actual tricks, wins, "
        "stick, slagen",
        score="scores, points, pts, round score, hand score, round points, poäng, punten, punkte",
    )
)
_PLAIN = (
    COMMON
    | _OWNED
    | spellings(
        cards="card, cards dealt, dealt, hand size, size, cards each, cards in hand, cards per player, tricks "
        "available, kort, kaarten, karten",
        player="players, name, names, player name, who, person, spelare, speler, spieler, namn",
        dealer="dealt by, is dealer",
        seat="position, bid order, order",
    )
)
_NEEDS = (
    "It needs the columns hand, cards, player, bid and tricks; or NAME bid and NAME tricks for each player; or a "
    "column under each name. In place of the tricks, a score or a result of made or missed will do."
)


def _read(header: Header) -> Header:
    if len(header.owners("bid")) > 1:  # a column of players is then that of a summary beside the table
        header = header.keeping(lambda role, _: role != "player")
    if header.has("player"):
        is_scored = header.has("score", "running") and header.has("game", "hand", "cards", "bid")
        if header.has(*_RESULTS) or is_scored or _has_pairs(header, ""):
            return header.keeping(lambda _, owner: not owner)
        raise IncompleteError(_NEEDS)
    # Where the players have columns of bids, a name without one is no player's.
    owners = header.owners("bid") or header.owners(*_RESULTS, "score", "running")
    if len(owners) > 1:
        have_results = header.owners(*_RESULTS, *SCORES)
        if not any(owner in have_results or _has_pairs(header, owner) for owner in owners):
            raise IncompleteError(_NEEDS)
        return _of_table(header.keeping(lambda _, owner: not owner or owner in owners))
    if header.has("bid", "made", "missed"):
        raise IncompleteError(_NEEDS)
    try:
        return _of_table(by_names(header.keeping(lambda role, owner: not owner or role == "name")))
    except IncompleteError as cause:
        raise IncompleteError(f"{cause} {_NEEDS}".strip()) from None


def _has_pairs(header: Header, owner: str) -> bool:
    return ("bid", owner) in header.columns and header.holds(header.columns["bid", owner], parts_in)


def _of_table(header: Header) -> Header:
    """Where each player has columns, the others are the table's: its tricks are the cards, and its sums are let be."""
    columns = dict(header.columns)
    if header.has("tricks") and not header.has("cards"):
        columns["cards", ""] = columns["tricks", ""]
    for owner in header.owners("tricks"):
        if ("name", owner) in columns and ("bid", owner) not in columns:
            columns["bid", owner] = columns.pop(("name", owner))
    return header._replace(columns=columns).keeping(lambda role, owner: bool(owner) or role not in ROLES)


LAYOUT = Layout(Headings(_PLAIN, _OWNED), _read, "player=HEADING,bid=HEADING,tricks=HEADING")
