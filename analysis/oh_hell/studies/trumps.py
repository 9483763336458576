"""Trump effects in Oh Hell: what each card, each trump and each void is worth, and the same deals without trumps."""

from functools import partial
from typing import Any

import numpy as np

from ....sims.core.rules import Round
from ....sims.engine.bits import SUIT_BITS
from ....sims.errors import plural
from ....sims.oh_hell.cards import NO_TRUMPS, RANKS
from ....sims.oh_hell.compiled.logs import Log
from ....sims.oh_hell.compiled.terms import score_bounds
from ....sims.oh_hell.rules import TURN_UP, OhHell, has_turn_up, ranks_in
from ....sims.oh_hell.scoring import THOUSANDTHS
from ....sims.oh_hell.trumps import is_sometimes_plain
from ....sims.players.player import Player
from ....sims.running.runner import Runner
from ...stats.folds import Folds, Sample, counted, estimate, fitted, mean, share, tallied
from ...stats.frames import to_frame
from ...studies.cards import how_many, ranks, side_suits
from ..results import OhHellTrumps
from .schedule import deals_of, schedules_for, sizes_of
from .trump_findings import ACE, KING, PLAIN, ROLES, SIDE, TRUMP, findings, of_both

# In the table of voids, the last row of each has any more too.
_MOST_VOIDS = 2
_MOST_TRUMPS = 3
_FEATURES = (
    "Each trump",
    "More for the ace or king of trumps",
    "More for the queen, jack or ten",
    "Each side ace",
    "Each side king",
    "Each void, with a trump",
    "Each singleton, with a trump",
)


def study(rules: OhHell, people: tuple[Player, ...], hands: int, runner: Runner) -> OhHellTrumps:
    schedules = schedules_for(rules, hands)
    sizes = sizes_of(rules)
    played = rules.replace(turning="usual") if is_sometimes_plain(rules) else rules
    folds = tallied(partial(_play, played, people, runner.seed), schedules, people, runner, games=True)
    schedules = folds.trials
    turns_up = any(_with_trumps(rules, round_).trumps == TURN_UP for round_ in rules.rounds)
    notes = ["These rules turn no card up, so there is no turn-up to measure."] if not turns_up else []
    if any(round_.trumps == NO_TRUMPS for round_ in rules.rounds):
        notes.append(
            "Hands that these rules play without trumps were also played with a card turned up, or with spades as "
            "trumps if none was left. The figures about trumps come from those."
        )
    if is_sometimes_plain(rules):
        notes.append("For the figures about trumps, every turn-up named trumps, even where these rules have none.")
    dealt = [RANKS.index(rank) for rank in ranks_in(rules)]
    return OhHellTrumps(
        rules=rules,
        players=people,
        seed=runner.seed,
        hands=schedules * len(rules.rounds),
        basis=f"{plural(schedules * len(rules.rounds), 'deal')}, each with trumps and without",
        notes=notes,
        findings=findings(rules, folds, sizes, turns_up=turns_up),
        card_wins=to_frame(
            {"cards": cards, "role": role, "rank": rank, **counted(held), "wins": share(won, held)}
            for cards in sizes
            for role in ROLES
            for rank, held, won in zip(RANKS, *folds["cards", cards, role], strict=True)
            if rank in ranks_in(rules)
        ),
        trump_length=to_frame(
            {"cards": cards, "trumps": length, **_of_hands(rules, cards, sums, lengths[0].sum(axis=0))}
            for cards in sizes
            for lengths in [_shapes(folds, cards).sum(axis=2)]
            for length, sums in enumerate(lengths.swapaxes(0, 1))
            if sums[0, 0]
        ),
        voids=to_frame(
            {
                "cards": cards,
                "trumps": length,
                "voids": voids,
                **_of_hands(rules, cards, sums, shapes[0].sum(axis=(0, 1))),
            }
            for cards in sizes
            for shapes in [_shapes(folds, cards)]
            for length in range(_MOST_TRUMPS + 1)
            for voids in range(_MOST_VOIDS + 1)
            if (sums := shapes[:, length : None if length == _MOST_TRUMPS else length + 1, voids].sum(axis=1))[0, 0]
        ),
        worth=to_frame(
            {"cards": cards, "feature": feature, **counted(cases), "tricks": estimate(tricks), "score": estimate(score)}
            for cards in sizes
            for feature, cases, tricks, score in zip(
                _FEATURES,
                folds["worth", cards][0, 1:-1],
                *(fitted(folds[name, cards])[1:] for name in ("worth", "points")),
                strict=True,
            )
        ),
        turn_up=to_frame(_of_turn_up(rules, folds, rank) for rank in dealt if turns_up),
        no_trumps=to_frame({"cards": cards, **of_both(folds["both", cards])} for cards in sizes),
    )


def _with_trumps(rules: OhHell, round_: Round) -> Round:
    spare = has_turn_up(rules, round_.cards)
    return round_._replace(trumps=TURN_UP if spare else "spades") if round_.trumps == NO_TRUMPS else round_


def _play(rules: OhHell, people: tuple[Player, ...], seed: int, folds: Folds, trials: range) -> None:
    each_rank = np.array([ranks(rank) for rank in range(len(RANKS))])[:, None]
    for round_, keys in deals_of(rules, seed, trials):
        log, plain = (
            Log(rules, each, people, keys) for each in (_with_trumps(rules, round_), round_._replace(trumps=NO_TRUMPS))
        )
        cards = round_.cards
        hands = log.hands
        trumps = log.trumps
        dealt = log.hands.sum(axis=0)
        for role, suits, won in ((TRUMP, trumps, log.won), (SIDE, ~trumps, log.won), (PLAIN, dealt, plain.won)):
            folds.total(("cards", cards, role), [how_many(each & suits & each_rank) for each in (dealt, won)])
        length = how_many(hands & trumps)
        voids = side_suits(hands, trumps, 0)
        made = log.bids == log.tricks
        cells = (length, min(cards, len(RANKS)) + 1), (np.minimum(voids, _MOST_VOIDS), _MOST_VOIDS + 1)
        scores = log.scores
        for row, weights in enumerate((None, log.tricks, made, scores)):
            folds.count(("shape", cards, row), *cells, weights=weights)
        honours = [hands & trumps & ranks(ACE, KING), hands & trumps & ranks(KING - 1, KING - 2, KING - 3)]
        honours += [hands & ~trumps & ranks(rank) for rank in (ACE, KING)]
        shortness = [short * (length > 0) for short in (voids, side_suits(hands, trumps, 1))]
        features = [length, *map(how_many, honours), *shortness]
        folds.cross(("worth", cards), [*features, log.tricks])
        folds.cross(("points", cards), [*features, scores])
        both = [np.ones_like(made), made, plain.bids == plain.tricks, log.bids == 0, plain.bids == 0]
        folds.total(("both", cards), np.sum(both, axis=1))
        if log.round.trumps == TURN_UP:
            rank = how_many(log.turned - 1) % SUIT_BITS, len(RANKS)
            queen = trumps & ranks(KING - 1)
            for row, weights in enumerate((None, made.sum(axis=0), dealt & queen != 0, log.won & queen != 0)):
                folds.count(("turn-up", row), rank, weights=weights)


def _shapes(folds: Folds, cards: int) -> Sample:
    """[sum, trumps, voids], where the sums are of hands, their tricks, their bids made and their points."""
    return np.array([folds["shape", cards, row] for row in range(4)])


def _of_hands(rules: OhHell, cards: int, sums: Sample, among: Sample) -> dict[str, Any]:
    cases, tricks, made, scores = sums
    least, most = score_bounds(rules, cards)
    return {
        **counted(cases),
        "share": share(cases, among),
        "tricks": mean(tricks, cases, (0, cards)),
        "made": share(made, cases),
        "score": mean(scores, cases, (least / THOUSANDTHS, most / THOUSANDTHS)),
    }


def _of_turn_up(rules: OhHell, folds: Folds, rank: int) -> dict[str, Any]:
    deals, made, held, won = (folds["turn-up", row][rank] for row in range(4))
    return {
        "rank": RANKS[rank],
        **counted(deals),
        "made": share(made, deals * rules.players),
        "queen_wins": share(won, held),
    }
