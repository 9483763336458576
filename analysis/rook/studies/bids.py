"""Bid success in Rook: by bid, seat and kind of hand, with the sets and the hands thrown in."""

from collections.abc import Iterator
from functools import partial

import numpy as np

from ....sims.engine.draws import keys_of, stream
from ....sims.errors import plural
from ....sims.players.player import Player
from ....sims.rook.compiled.hand import WINNING_BID
from ....sims.rook.compiled.logs import Log
from ....sims.rook.rules import SEATS, Rook
from ....sims.running.runner import Runner
from ...stats.folds import Folds, counted, share, tallied
from ...stats.frames import to_frame
from ...stats.wording import percent
from ..results import RookBids
from .bid_findings import findings
from .hands import Contracts, Deck, Fared

_TOOK_BANDS = 12


def study(rules: Rook, people: tuple[Player, ...], hands: int, runner: Runner) -> RookBids:
    folds = tallied(partial(_play, rules, people, runner.seed), hands, people, runner)
    dealt = folds["table"].sum(axis=(0, 1))
    whole = Fared(rules, folds["seat"].sum(axis=0))
    overall = whole.columns()
    width = _band_width(rules)

    def places(name: str, labels: list[dict[str, object]]) -> list[dict[str, object]]:
        fared = [Fared(rules, sums) for sums in folds[name]]
        return [
            {**label, "buys": share(each.cases, dealt), **each.columns()}
            for label, each in zip(labels, fared, strict=True)
        ]

    return RookBids(
        rules=rules,
        players=people,
        seed=runner.seed,
        hands=folds.trials,
        basis=plural(folds.trials, "deal"),
        notes=["Each hand is played as if the game stood level.", *_notes(rules, folds, whole)],
        thrown_in=share(dealt - whole.cases, dealt),
        set=overall["set"],
        winning_bid=overall["winning_bid"],
        findings=findings(rules, folds, whole),
        by_bid=to_frame(
            {"bid": bid, "share": share(fared.cases, whole.cases), **fared.columns()}
            for bid, sums in zip(rules.bids, folds["bid"], strict=True)
            if (fared := Fared(rules, sums)).cases[0]
        ),
        by_seat=to_frame(places("seat", [{"seat": seat} for seat in range(SEATS)])),
        by_person=to_frame(places("person", [{"person": n, "player": each.name} for n, each in enumerate(people)])),
        by_hand=to_frame(
            {
                "rook": bool(rook),
                "longest": int(length),
                "hands": round(held[0]),
                "share": share(held, SEATS * dealt),
                "buys": share(fared.cases, held),
                **fared.columns(),
            }
            for rook, length in np.argwhere(folds["held"][..., 0])
            for held, fared in [(folds["held"][rook, length], Fared(rules, folds["hand"][rook, length]))]
        ),
        throw_ins=to_frame(
            {
                "rook_in_nest": bool(hidden),
                "longest": int(length),
                **counted(cases),
                "thrown_in": share(folds["thrown"][hidden, length], cases),
            }
            for hidden, length in np.argwhere(folds["table"][..., 0])
            for cases in [folds["table"][hidden, length]]
        ),
        took=to_frame(
            {
                "at_least": band * width,
                **counted(whole.cases),
                "chance": share(folds["took"][band:].sum(axis=0), whole.cases),
            }
            for band in range(len(folds["took"]))
            if whole.cases[0]
        ),
    )


def _notes(rules: Rook, folds: Folds, whole: Fared) -> Iterator[str]:
    if rules.redeal != "none":
        yield "Deals that had to be dealt again are not counted."
    if rules.moon != "none":
        moons = Fared(rules, folds["moon"])
        if not moons.cases[0]:
            yield "Nobody called the moon."
            return
        yield (
            f"Moons are {percent(share(moons.cases, whole.cases), 2)} of contracts, and are set "
            f"{percent(moons.columns()['set'])} of the time. They are not among the bids of points."
        )


def _band_width(rules: Rook) -> int:
    return max(rules.points_in_play // _TOOK_BANDS // 5 * 5, 1)


def _play(rules: Rook, people: tuple[Player, ...], seed: int, folds: Folds, trials: range) -> None:
    log = Log(rules, people, keys_of(stream(seed, rules.game, "hands"), trials))
    deck = Deck(rules)
    outcome = log.outcome(np.arange(len(trials)))
    lengths = rules.hand_size + 1
    longest = deck.lengths(log.hands).max(axis=0)
    has_rook = log.hands & deck.rook != 0
    folds.count("held", (has_rook, 2), (longest, lengths))
    kinds = (log.nest & deck.rook != 0, 2), (longest.max(axis=0), lengths)
    folds.count("table", *kinds)
    folds.count("thrown", *kinds, weights=outcome[WINNING_BID] == 0)
    deals = np.flatnonzero(outcome[WINNING_BID])
    played = Contracts(outcome[:, deals])
    width = _band_width(rules)
    played.count(
        folds, "bid", deals, ((played.bid - rules.bids[0]) // rules.bid_step, len(rules.bids)), among=~played.is_moon
    )
    if rules.moon != "none":
        played.count(folds, "moon", deals, among=played.is_moon)
    played.count(folds, "seat", deals, (played.bidder, SEATS))
    played.count(folds, "person", deals, (log.people[played.bidder, deals], SEATS))
    played.count(folds, "hand", deals, (has_rook[played.bidder, deals], 2), (longest[played.bidder, deals], lengths))
    folds.count("took", (played.took // width, rules.points_in_play // width + 1), of=deals)
