"""Rook's bid chart and rule of thumb: fitted on some deals, and then bid by one side all through whole games."""

from collections.abc import Iterator
from functools import partial
from typing import Any

import numpy as np

from ....sims.core.rules import Trial
from ....sims.engine.batch import HELD, TURNED, Batch
from ....sims.engine.compiler.jit import Ints
from ....sims.engine.draws import keys_of, stream
from ....sims.errors import plural
from ....sims.play.seating import set_table
from ....sims.play.trials import GameBlock
from ....sims.players.player import Player, plays_alike
from ....sims.rook.cards import COLOURS
from ....sims.rook.compiled.auctions import Auctions
from ....sims.rook.compiled.terms import Layout, terms_of
from ....sims.rook.play import PASS, call_at
from ....sims.rook.players import ROSTER
from ....sims.rook.position import RookPosition, read_position
from ....sims.rook.rules import SEATS, Rook
from ....sims.running.runner import Runner
from ...contests.duplicate import Contest
from ...stats.estimates import Estimate
from ...stats.folds import Folds, counted, mean, over, share, tallied
from ...stats.frames import to_frame
from ...stats.wording import percent
from ...studies.findings import RATE, Finding, listed
from ...studies.lookups import MOST_FITTED, advised, gathered
from ...studies.results import BidChart
from ..query import RookQuery
from .chart_fitting import PARTNERS_BID, USUAL_STATE, Calls, Chart, Thumb
from .chart_play import Listener, bidding_by, calls_at
from .hands import Deck, margin_range

_BLOCK = 1024  # games
_CANDIDATES = 256  # deals from which the worked hands are picked


def study(rules: Rook, people: tuple[Player, ...], hands: int, runner: Runner) -> BidChart:
    """The first player's partner is taken to be like it."""
    people = people[0], people[1], people[0], people[3]
    fitting, testing, advising = runner.parts(1, 4, 2)
    contest = Contest(rules, Trial(is_game=True))
    games = -(-min(hands, MOST_FITTED) // contest.length)
    calls = Calls(*np.hstack(gathered(partial(_calls_heard, rules, people, runner.seed), games, _BLOCK, fitting)))
    chart = Chart(rules, calls)
    thumb = Thumb(rules, calls)
    job = partial(_test, contest, people, {"chart": chart, "thumb": thumb}, stream(runner.seed, "chart test"))
    given = [chart.grid.bids.tolist(), chart.values, str(thumb)]
    folds = tallied(job, -(-hands // (2 * contest.length)), people, testing, games=True, given=given)
    whole = _losses(contest, folds)
    return BidChart(
        rules=rules,
        players=people,
        seed=runner.seed,
        basis=f"{plural(2 * folds.trials, 'game')} of each kind, after fitting on other deals",
        notes=["The chart is for your hand before you see the nest."],
        findings=listed(*_findings(whole, people[0])),
        steps=[
            *(["Count the nest's face-up card as one of yours."] if rules.face_up else []),
            "Find your longest colour, and of equals the one with the better top cards. Add up your points, with those "
            "for the auction and the score.",
            "Find your points in the column for that colour's length. That row is your limit.",
            "Make the lowest bid that you may, while it is within your limit. Then pass.",
        ],
        rule_of_thumb=str(thumb),
        values=to_frame({"count": "", "feature": name, "value": value} for name, value in chart.values.items()),
        cells=to_frame({"grid": "Your limit", "rows": "Longest colour", **cell} for cell in chart.grid.cells()),
        examples=to_frame(_examples(rules, people, chart, advising)),
        **{name: whole[name] for name in ("loss", "thumb_loss", "wins", "thumb_wins")},
        losses=to_frame([whole]),
    )


def _calls_heard(rules: Rook, people: tuple[Player, ...], seed: int, games: range) -> Ints:
    listener = Listener(rules, people)
    for _ in GameBlock(rules, people, stream(seed, "chart fit"), games, listener.play):
        pass
    return np.hstack([np.array(calls) for calls in listener.heard])


def _test(
    contest: Contest, people: tuple[Player, ...], bidders: dict[str, Any], seed: int, folds: Folds, games: range
) -> None:
    """Each side in turn bids by each, and then as its players would, which among equals is known to come out even."""
    is_mirror = all(plays_alike(player, people[0]) for player in people)
    rules: Any = contest.rules
    for side in range(2):
        seated = people[SEATS - side :] + people[: SEATS - side]
        for name, bidder in (bidders | {"own": None}).items():
            if bidder is None and is_mirror:
                folds.total(name, np.tile([[0], [1], [0.5], [1]], len(games)))
                continue
            played = contest.play(seated, seed, games, bidder and partial(bidding_by, rules, bidder, side))
            margins = played.points[side] - played.points[1 - side]
            folds.total(name, [margins, played.hands, played.wins[side] / contest.whole_win, np.ones(len(games))])


def _losses(contest: Contest, folds: Folds) -> dict[str, Any]:
    rules: Any = contest.rules
    own_margins, own_hands, own_wins, games = folds["own"]
    row = {"when": "Always", **counted(folds["chart"][1])}
    for name, prefix in (("chart", ""), ("thumb", "thumb_")):
        margins, hands, wins, _ = folds[name]
        row[f"{prefix}loss"] = mean(over(own_margins, own_hands) * hands - margins, hands, margin_range(rules))
        row[f"{prefix}wins"] = share(wins, games)
    is_even = (own_wins == games / 2).all()
    return row | {"own_wins": Estimate(0.5, 0.5, 0.5) if is_even else share(own_wins, games)}


def _findings(whole: dict[str, Any], model: Player) -> Iterator[Finding]:
    own = "half" if whole["own_wins"] == (0.5, 0.5, 0.5) else percent(whole["own_wins"])
    for topic, name, prefix in (("chart", "the chart", ""), ("rule-of-thumb", "the rule of thumb", "thumb_")):
        yield Finding(
            topic,
            f"A side that bids by {name} wins {percent(whole[f'{prefix}wins'])} of games",
            f"With {model}'s own bids it would win {own}. Either way, {model} takes the nest and plays the cards.",
            whole[f"{prefix}wins"],
            RATE,
        )


def _examples(rules: Rook, people: tuple[Player, ...], chart: Chart, runner: Runner) -> Iterator[dict[str, Any]]:
    """A good hand that speaks first, a fair one that passes an opponent's bid, and a fair one after partner's bid."""
    keys = keys_of(stream(runner.seed, "chart example"), range(_CANDIDATES))
    terms = terms_of(rules)
    batch = set_table(rules, people[:1] * SEATS).play(keys, last_step=terms.auction_steps - 1, logged=True)
    auctions = Auctions(terms, len(keys))
    turns = []
    for made in batch.answers:
        turns.append([auctions.seat, *calls_at(auctions, batch.log, None, made)])
        auctions.add(made)
    seats, *parts = np.hstack(turns)
    calls = Calls(*parts)
    steps, deals = np.divmod(np.arange(len(seats)), len(keys))
    limits = chart.limits(calls)
    agrees = (calls.prices > 0) & ((calls.prices <= limits) == (calls.bids != 0))
    kinds = (
        (steps == 0, 0.93),
        ((calls.states == USUAL_STATE) & (calls.bids == 0), 0.7),
        (calls.states == PARTNERS_BID, 0.8),
    )
    for number, (is_kind, rank) in enumerate(kinds):
        if len(fitting := np.flatnonzero(is_kind & agrees)):
            turn = fitting[np.lexsort([chart.count(calls)[1][fitting], limits[fitting]])[int(rank * len(fitting))]]
            position = _position(rules, batch, steps[turn], deals[turn], seats[turn])
            yield _example(position, calls.where([turn]), chart, people[0], runner)
        if runner.report(number + 1, len(kinds)):
            return


def _position(rules: Rook, batch: Batch, step: int, deal: int, seat: int) -> RookPosition:
    layout = Layout(rules)
    auction = [call_at(rules, call) for call in batch.answers[:step, deal].tolist()]
    face_up = layout.names.get(int(batch.log[TURNED, deal]))
    return read_position(rules, layout.cards(int(batch.log[HELD + seat, deal])), auction=auction, face_up=face_up)


def _example(position: RookPosition, call: Calls, chart: Chart, model: Player, runner: Runner) -> dict[str, Any]:
    advice = advised(RookQuery, position, (model, ROSTER.player("club")), runner)
    (length,), (points,) = chart.count(call)
    (limit,) = chart.limits(call)
    longest = list(COLOURS)[Deck(position.rules).longest(call.hands)[0]]
    heard = f"The calls so far are {', '.join(map(str, advice.auction))}" if advice.auction else "You speak first"
    if position.auction.bidder is not None:
        heard += f", and {'partner' if position.auction.bidder == position.seat ^ 2 else 'an opponent'} holds the bid"
    order = "Pass" if advice.best == PASS else f"Bid {advice.best}"
    goes_on = isinstance(advice.best, int) and advice.limit and advice.limit > advice.best
    gives = f"gives a limit of {limit}" if limit else "says to pass"
    counted = plural(points, "point").replace("-", "−")
    return {
        "hand": " ".join(position.hand),
        "situation": f"{heard}.{f' {position.face_up} is face up.' if position.face_up else ''}",
        "by_chart": f"With {length} cards in {longest} and {counted}, the chart {gives}.",
        "advice": f"{order}, and go up to {advice.limit}." if goes_on else f"{order}.",
        "reasons": " ".join(advice.reasons),
    }
