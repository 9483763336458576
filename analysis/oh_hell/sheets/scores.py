"""An Oh Hell sheet's own scores, and what they tell of the results."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from functools import cache, partial
from itertools import islice

from ....sims.errors import InputError
from ....sims.oh_hell.rules import OhHell
from ....sims.oh_hell.scoring import Scoring
from ...sheets.headings import ANY_NAME
from ...sheets.lines import SCORES, Lines
from ...sheets.remarks import Remarks
from ...sheets.running import Values, Written
from ...sheets.scores import own_scores
from .checks import Hand
from .differences import say_differences
from .entries import Entry, Group
from .schemes import Known, known_in, results_behind, schemes_for

_GOOD_FIT = 0.8  # the share of the scores that a scheme must explain
_OTHERS_WORTH = 0.99  # of a fit, beside that of the rules' own scheme, which so wins a tie
_LEAST_REWARD = 5  # points for a bid made, below which a score may be for the tricks of a miss
_FEWEST_MADE = 0.15  # as a share of the bids

_Scored = Counter[tuple[Known, float]]


def with_blanks(game: list[Group]) -> list[Group]:
    """Where a game has only scores, a row to a hand, a blank is a hand in which that player scored nothing."""
    entries = [entry for group in game for entry in group.entries]
    if not all(entry.owner and entry.bid is entry.tricks is None for entry in entries):
        return game
    owners = {entry.name: entry.owner for entry in entries}
    has_zeros = any(entry.score is not None and entry.score <= 0 for entry in entries)
    filled = []
    for group in game:
        line = group.entries[0].line
        present = [name for name, owner in owners.items() if owner in line.header.owners(*SCORES)]
        blanks = [] if has_zeros else [Entry(line, owners[name], name) for name in present if name not in group.names]
        names = [name for name in line.header.owners(*SCORES) if name in owners] if blanks else []
        names += [name for name in (*group.names, *(each.name for each in blanks)) if name not in names]
        filled.append(group._replace(names=names, entries=group.entries + blanks))
    return filled


def read(hands: list[Hand], lines: Lines, rules: OhHell, remarks: Remarks) -> list[Hand]:
    """Each entry gets its hand's own score, and whatever that tells of its result."""
    if not any(entry.is_scored for hand in hands for entry in hand.entries):
        return hands
    schemes = schemes_for(hands, rules)
    hands = _with_own_scores(hands, lines, schemes, remarks)
    remarks.note_unplayed([hand.entries[0].row for hand in hands if not _is_played(hand)])
    hands = [*filter(_is_played, hands)]
    found = list(known_in(hands))
    scored = Counter((known, entry.score) for _, entry, known in found if entry.score is not None)
    fitting = [
        each for each in _fitting(schemes, scored) if each == rules.scoring or _is_likely(_by_schemes(hands, [each]))
    ]
    if hands and rules.scoring not in fitting:
        _check_are_scores(hands)
    say_differences(found, fitting, rules, remarks)
    if any(entry.is_made is None for _, entry, _ in found) and not fitting:
        return _by_sign(hands, remarks)
    return _by_schemes(hands, fitting)


def _with_own_scores(hands: list[Hand], lines: Lines, schemes: list[Scoring], remarks: Remarks) -> list[Hand]:
    found = list(known_in(hands))
    knowns = [known for _, _, known in found]
    written = [Written(e.line, hand.game, e.name, e.owner, e.score, e.running) for hand, e, _ in found]
    own = own_scores(written, lines, partial(_best_fit, schemes, knowns), remarks)
    values = _blanks_as_zeros(written, knowns, own.values, remarks)
    entries = (
        replace(entry, score=values.get(place), running=None, carried=own.carried.get(place, 0))
        for place, (_, entry, _) in enumerate(found)
    )
    return _dealt(hands, entries)


def _is_played(hand: Hand) -> bool:
    """A spreadsheet's formulas give zeros in the hands that are still to come."""
    return not all(
        ("bid", each.owner) in each.line.header.columns and each.bid is None and not each.tricks and each.score == 0
        for each in hand.entries
    )


def _by_schemes(hands: list[Hand], schemes: list[Scoring]) -> list[Hand]:
    told = cache(partial(_told, tuple(schemes)))
    return _dealt(hands, (_worked_out(entry, told(known, entry.score)) for _, entry, known in known_in(hands)))


def _is_likely(hands: list[Hand]) -> bool:
    """Some schemes can give almost any number. The results worked out must also be such as a table has."""
    results = [entry.is_made for hand in hands for entry in hand.entries if entry.is_made is not None]
    wrong = 0
    for hand in hands:
        tricks = [entry.tricks for entry in hand.entries if entry.tricks is not None]
        if hand.cards:
            wrong += sum(tricks) > hand.cards or (len(tricks) == hand.players and sum(tricks) != hand.cards)
    return wrong <= (1 - _GOOD_FIT) * len(hands) and sum(results) >= _FEWEST_MADE * len(results)


def _dealt(hands: list[Hand], entries: Iterable[Entry]) -> list[Hand]:
    remaining = iter(entries)
    return [hand._replace(entries=list(islice(remaining, len(hand.entries)))) for hand in hands]


def _share(scoring: Scoring, scored: _Scored, least: float = 0) -> float:
    """Of the scores, that the scheme could have given. It is 0 as soon as it is sure to be less than `least`."""
    every = max(scored.total(), 1)
    misfits = 0
    for (known, score), times in scored.items():
        if not results_behind(scoring, known, score):
            misfits += times
            if every - misfits < least * every:
                return 0
    return 1 - misfits / every


def _best_fit(schemes: list[Scoring], knowns: list[Known], values: Values) -> float:
    """Among so many schemes one will fit some scores by chance, so only the rules' own counts where it fits few."""
    scored = Counter((knowns[place], score) for place, score in values.items())
    own = _share(schemes[0], scored)
    others = (_share(scheme, scored, _GOOD_FIT) for scheme in schemes[1:] if own < 1)
    return max(own, _OTHERS_WORTH * max(others, default=0))


def _fitting(schemes: list[Scoring], scored: _Scored) -> list[Scoring]:
    """Those that explain the most scores, if that is nearly all. The rules' own needs no other beside it."""
    own = _share(schemes[0], scored, _GOOD_FIT)
    shares = [own, *(_share(scheme, scored, _GOOD_FIT) if own < 1 else 0 for scheme in schemes[1:])]
    best = [scheme for scheme, share in zip(schemes, shares, strict=True) if share == max(shares) > 0]
    return best[:1] if schemes[0] in best else best


def _blanks_as_zeros(written: list[Written], knowns: list[Known], values: Values, remarks: Remarks) -> Values:
    """A miss is often left blank or crossed out. A sheet that writes its zeros means nothing by a blank."""
    has_zeros = any(score <= 0 for score in values.values())
    lasts = {written[place].game: written[place].line.order for place in sorted(values)}
    blanks = [
        place
        for place, each in enumerate(written)
        if place not in values and any((role, each.owner) in each.line.header.columns for role in SCORES)
    ]
    crossed = [place for place in blanks if knowns[place].is_made is False and knowns[place].tricks is None]
    silent = [
        place
        for place in ([] if has_zeros else blanks)
        if not knowns[place].is_made and written[place].line.order <= lasts.get(written[place].game, -1)
    ]
    if zeros := dict.fromkeys([*crossed, *silent], 0.0):
        remarks.notes.append("A score that is blank or crossed out was taken as 0.")
    return values | zeros


def _check_are_scores(hands: list[Hand]) -> None:
    """Numbers under bare names that never pass the cards are more likely bids or tricks."""
    for hand in hands:
        for entry in hand.entries:
            header = entry.line.header
            is_bare = ("name", entry.owner) in header.columns and ANY_NAME not in header.given and entry.bid is None
            if not is_bare or not hand.cards or not 0 <= (entry.score or 0) <= hand.cards:
                return
    raise InputError(
        "The numbers under the names look like bids or tricks, not scores. Head each player's columns NAME bid and "
        f'NAME tricks. If they are scores, say so with `columns="score={ANY_NAME}"`, typed just like that.'
    )


def _told(schemes: tuple[Scoring, ...], known: Known, score: float | None) -> Known:
    """With whatever all the results that could have this score agree on."""
    results = [] if score is None else [each for scheme in schemes for each in results_behind(scheme, known, score)]
    if not results:
        return known
    bids, tricks = map(set, zip(*results, strict=True))
    verdicts = {bid == taken for bid, taken in results}
    return known._replace(
        bid=bids.pop() if len(bids) == 1 else None,
        tricks=tricks.pop() if len(tricks) == 1 else None,
        is_made=verdicts.pop() if len(verdicts) == 1 else None,
    )


def _worked_out(entry: Entry, known: Known) -> Entry:
    return replace(entry, bid=known.bid, tricks=known.tricks, is_made=known.is_made)


def _by_sign(hands: list[Hand], remarks: Remarks) -> list[Hand]:
    """Scores that fit no scheme may still fall into rewards and the rest, if the bids made then fit the cards."""
    scores = [entry.score for hand in hands for entry in hand.entries if entry.score is not None]
    rewards = [score for score in scores if score > 0]
    if not 0 < len(rewards) < len(scores) or min(rewards) < _LEAST_REWARD:
        return hands
    judged = [hand._replace(entries=[*map(_judged, hand.entries)]) for hand in hands]
    if not _is_likely(judged):
        return hands
    remarks.notes.append(
        f"No score is between 0 and {min(rewards):.10g}, so one above 0 was taken as made, and any other as missed."
    )
    return judged


def _judged(entry: Entry) -> Entry:
    if entry.is_made is not None or entry.score is None:
        return entry
    if entry.score <= 0:
        return replace(entry, is_made=False)
    count = entry.tricks if entry.bid is None else entry.bid
    return replace(entry, bid=count, tricks=count, is_made=True)
