"""The engine's hands, played again in the step-by-step game: the same choices at each turn, and the same score.

`PYTHONPATH=tests/support python tests/support/agreement.py GAME HANDS` checks so many, under mixes of house rules.
"""

import ctypes
import random
import sys
from collections import defaultdict
from dataclasses import replace
from types import SimpleNamespace

import numpy as np
from mixes import MIXES
from spy import STAGE

from tricklab import sims
from tricklab.sims.engine.callbacks import record_at
from tricklab.sims.engine.seats import Seat
from tricklab.sims.games import game_of
from tricklab.sims.oh_hell.compiled.terms import mask
from tricklab.sims.play.engine import engine_of
from tricklab.sims.play.trials import GameBlock
from tricklab.sims.rook.compiled.terms import Layout
from tricklab.sims.rook.play import height_of


def _noting_choices(table):
    """The table, and for each deal the `legal` of every view that a player is shown."""
    choices = defaultdict(list)
    kinds = table.game.state["tables"]["turn"], table.game.state["public"]

    def noting(stage):
        def answer(view_address, public_address, weights):
            view, public = map(record_at, (view_address, public_address), kinds)
            count = view["count"]
            for deal, legal in zip(
                (public["first"] + view["lane"][:count]).tolist(), view["legal"][:count].tolist(), strict=True
            ):
                if legal:
                    choices[deal].append(legal)
            STAGE(stage.address)(view_address, public_address, weights)

        callback = STAGE(answer)
        return SimpleNamespace(callback=callback, address=ctypes.cast(callback, ctypes.c_void_p).value)

    seats = [Seat([*map(noting, seat.stages)], seat.weights) for seat in table.lineup.seats]
    return replace(table, lineup=replace(table.lineup, seats=seats)), choices


def _oh_hell(rules, written, choices):
    hand = sims.OhHellHand(
        rules, written.holdings, turn_up=written.keys.get("turn-up"), trump=written.keys.get("trump")
    )
    for bid in written.keys["bids"].split():
        assert next(choices) == sum(1 << each for each in hand.legal_moves())
        hand.bid(bid)
    for card in written.plays:
        assert next(choices) == mask(hand.legal_moves())
        hand.play(card)
    return hand


def _rook(rules, written, choices):
    hand = sims.RookHand(rules, written.holdings, face_up=written.keys.get("face-up"))
    for call in written.keys["auction"].split():
        if len(legal := hand.legal_moves()) > 1:  # a forced bid is made without asking
            assert next(choices) == height_of(rules, legal[1])
        hand.call(call)
    if hand.phase == "trump":
        assert next(choices) == Layout(rules).mask(hand.hand(hand.bidder))
        hand.name_trumps(written.keys["trump"])
    if hand.phase == "nest":
        assert next(choices) == Layout(rules).mask(hand.hand(hand.bidder))
        hand.exchange(written.keys["discards"], written.keys["trump"])
    layout = Layout(rules, hand.trump or "")
    for card in written.plays:
        assert next(choices) == layout.mask(hand.legal_moves())
        hand.play(card)
    return hand


def check_games(rules, people, seed, games):
    """Returns every hand."""
    game, engine = game_of(rules), engine_of(rules)
    replay, whole = {"oh-hell": (_oh_hell, sims.OhHellGame), "rook": (_rook, sims.RookGame)}[rules.game]
    plain = {}

    def play(table, keys, trials, first, standings):
        noted, choices = _noting_choices(table)
        batch = noted.play(keys, first=first, standings=standings, last_step=engine.last_step(table.terms), logged=True)
        for deal, trial in enumerate(trials):
            if trial not in plain:
                plain[trial] = whole(rules, first_dealer=(first[deal] + game.dealer(rules)) % rules.players)
            rows = (each[:, deal].tolist() for each in (batch.log, batch.answers, batch.outcome))
            left = iter(choices[deal])
            hand = replay(rules, engine.record(rules, table.terms, *rows), left)
            assert (hand.phase, list(left)) == ("over", [])
            _add(plain[trial], hand)
            assert plain[trial].seating[0] == first[deal]
        return batch

    block = GameBlock(rules, people, seed, range(games), play)
    for number, _ in enumerate(block):
        if number == 8:
            break
    totals, winners = map(block.by_person, (block.totals, block.winners))
    for trial, each in plain.items():
        assert each.totals == (game.sign(rules) * totals[:, trial] / game.unit).tolist()
        assert each.winners == np.flatnonzero(winners[:, trial]).tolist()
    return [hand for each in plain.values() for hand in each.hands]


def _add(whole, hand):
    """In place of the hand that the game deals, which must be of the same kind."""
    last = whole.hands[-1].trump if whole.hands else None
    dealt = whole.next_hand()
    whole.hands[-1] = hand
    if isinstance(hand, sims.OhHellHand):
        assert (hand.cards, bool(hand.turn_up)) == (dealt.cards, bool(dealt.turn_up))
        if hand.turn_up and hand.rules.turning == "no-repeats":
            assert (hand.trump == "none") == (str(last)[0].upper() == hand.turn_up[1] and last != "none")


def check_mix(name, seed, games):
    chance = random.Random(seed)
    rules = MIXES[name](chance)
    names = chance.choices(["heuristic", "strong", "random", "novice", "club"], k=rules.players)
    return check_games(rules, game_of(rules).roster.table(names if seed % 3 else names[0], rules.players), seed, games)


if __name__ == "__main__":
    checked = mixes = 0
    while checked < int(sys.argv[2]):
        checked += len(check_mix(sys.argv[1], 1000 + mixes, 60))
        mixes += 1
    print(f"{checked:,} hands agree, under {mixes:,} mixes of rules.")
