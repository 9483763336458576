"""Trump effects in Rook: length, top trumps and the Rook in the bidder's hand, the nest, and the choice of colour."""

from functools import partial
from typing import Any

import numpy as np

from ....sims.engine.bits import ALL_CARDS
from ....sims.engine.compiler.jit import Ints
from ....sims.engine.draws import keys_of, stream
from ....sims.errors import plural
from ....sims.players.player import Player
from ....sims.rook.compiled.hand import EXCHANGED, WINNING_BID
from ....sims.rook.compiled.logs import Log, usual_exchanges
from ....sims.rook.rules import Rook
from ....sims.running.runner import Runner
from ...stats.folds import Folds, Sample, counted, estimate, fitted, mean, share, tallied
from ...stats.frames import to_frame
from ...studies.cards import how_many
from ..results import RookTrumps
from .hands import Contracts, Deck, Fared, colour
from .trump_findings import TOP, findings, of_colours

_HOLDERS = "bidder", "partner", "a defender"
_NESTS = "no trump", "1 trump", "2 trumps", "3 or more trumps", "the Rook"
_LONGER = 3  # a greater difference in length is counted with this one
_PARTNERS_ROOK = "The Rook in partner's hand"


def study(rules: Rook, people: tuple[Player, ...], hands: int, runner: Runner) -> RookTrumps:
    folds = tallied(partial(_play, rules, people, runner.seed), hands, people, runner)
    deck = Deck(rules)
    played = folds["length"][:, 0].sum(axis=0)
    nothing = np.zeros(0, np.int64)
    names = [*deck.features(nothing, nothing), *([_PARTNERS_ROOK] if deck.rook else [])]
    worth = dict(zip(names, fitted(folds["worth"])[1:], strict=True))

    def by(name: str, key: str, labels: Any) -> list[dict[str, Any]]:
        fared = (Fared(rules, sums) for sums in folds[name])
        return [
            {key: label, "share": share(each.cases, played), **each.columns()}
            for label, each in zip(labels, fared, strict=False)
            if each.cases[0]
        ]

    nests = {"any nest": slice(None)} | {name: [place] for place, name in enumerate(_NESTS)}
    nest_rows = [
        {"found": name, **_of_nest(rules, folds, part, played)}
        for name, part in nests.items()
        if rules.nest_size and folds["nest"][part, 0, 0].any()
    ]
    how = " with trumps" if rules.no_trumps else ""
    return RookTrumps(
        rules=rules,
        players=people,
        seed=runner.seed,
        hands=folds.trials,
        basis=f"{plural(folds.trials, 'deal')}, of which {round(played[0]):,} were played{how}",
        notes=["These are the hands of players who won the auction, as they stood after the exchange."],
        findings=findings(rules, folds, worth, nest_rows),
        trump_length=to_frame(by("length", "trumps", range(rules.hand_size + 1))),
        top_trumps=to_frame(by("top", "top_trumps", range(TOP + 1))),
        rook=to_frame(by("rook", "holder", _HOLDERS if deck.rook else ())),
        worth=to_frame(
            {"feature": name, **counted(cases), "points": estimate(weight)}
            for (name, weight), cases in zip(worth.items(), folds["worth"][0, 1:-1], strict=True)
        ),
        nest=to_frame(nest_rows),
        colours=to_frame(
            {"longer_by": place + 1, **of_colours(rules, folds, [place])}
            for place in range(_LONGER)
            if folds["longest"][place, 0, 0]
        ),
    )


def _play(rules: Rook, people: tuple[Player, ...], seed: int, folds: Folds, trials: range) -> None:
    log = Log(rules, people, keys_of(stream(seed, rules.game, "hands"), trials))
    deck = Deck(rules)
    outcome = log.outcome(np.arange(len(trials)))
    deals = np.flatnonzero((outcome[WINNING_BID] > 0) & (outcome[EXCHANGED] & ~ALL_CARDS != 0))
    played = Contracts(outcome[:, deals])
    dealt = log.hands[played.bidder, deals]
    nest = log.nest[deals]
    partners = log.hands[played.bidder ^ 2, deals]
    kept = (dealt | nest) & ~(played.exchange & ALL_CARDS)
    trumps = colour(played.trump)
    played.count(folds, "length", deals, (how_many(kept & (trumps | deck.always_trumps)), rules.hand_size + 1))
    played.count(folds, "top", deals, (how_many(kept & trumps & sum(deck.honours[:TOP])), TOP + 1))
    holder = np.select([(dealt | nest) & deck.rook != 0, partners & deck.rook != 0], [0, 1], 2)
    played.count(folds, "rook", deals, (holder, len(_HOLDERS)))
    with_partner = [holder == 1] if deck.rook else []
    folds.cross("worth", [*deck.features(kept, trumps).values(), *with_partner, played.took], deals)

    # The same auctions again, with the nest put back as it came and the longest colour named.
    before = colour(deck.longest(dealt))
    untouched = Contracts(log.outcome(deals, nest | before << 1 & ~ALL_CARDS, any_discards=True))
    found = np.where(nest & deck.rook, len(_NESTS) - 1, np.minimum(how_many(nest & before), len(_NESTS) - 2))
    played.count(folds, "nest", deals, (found, len(_NESTS)))
    untouched.count(folds, "no nest", deals, (found, len(_NESTS)))
    _try_colours(log, deck, folds, deals, dealt | nest, dealt if rules.trumps_first else dealt | nest, played.trump)


def _try_colours(log: Log, deck: Deck, folds: Folds, deals: Ints, hands: Ints, seen: Ints, named: Ints) -> None:
    """Where one colour of the cards `seen` is longer and another has better top cards, each is tried as trumps."""
    lengths = deck.lengths(seen)
    strengths = deck.strengths(seen)
    each = np.arange(len(deals))
    longest = deck.longest(seen)
    strongest = (16 * strengths + lengths).argmax(axis=0)
    longer = lengths[longest, each] - lengths[strongest, each]
    torn = np.flatnonzero((longer > 0) & (strengths[strongest, each] > strengths[longest, each]))
    cell = np.minimum(longer[torn], _LONGER) - 1, _LONGER
    for name, colours in (("longest", longest[torn]), ("strongest", strongest[torn])):
        exchanges = usual_exchanges(log.rules, hands[torn], colour(colours))
        Contracts(log.outcome(deals[torn], exchanges)).count(folds, name, deals[torn], cell)
    folds.count("named longest", cell, weights=named[torn] == longest[torn], of=deals[torn])


def _of_nest(rules: Rook, folds: Folds, part: Any, played: Sample) -> dict[str, Any]:
    used, untouched = (Fared(rules, folds[name][part].sum(axis=0)) for name in ("nest", "no nest"))
    return {
        **counted(used.cases),
        "share": share(used.cases, played),
        "took": used.columns()["took"],
        "gain": mean(used.took - untouched.took, used.cases, (-rules.points_in_play, rules.points_in_play)),
        "set": used.columns()["set"],
        "set_untouched": untouched.columns()["set"],
    }
