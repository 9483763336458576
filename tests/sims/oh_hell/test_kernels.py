"""The compiled engine, watched move by move."""

import random

import numpy as np
import pytest
from spy import by_seat, spied

from tricklab import analysis, sims
from tricklab.sims.core.rules import Round
from tricklab.sims.engine.batch import MAKE
from tricklab.sims.engine.draws import keys_of
from tricklab.sims.engine.inference.dealing import DealSampler
from tricklab.sims.oh_hell.cards import DECK, SUITS, suit_of
from tricklab.sims.oh_hell.compiled.terms import BITS, mask
from tricklab.sims.oh_hell.players import ROSTER
from tricklab.sims.oh_hell.rules import single_round
from tricklab.sims.oh_hell.scoring import SCHEMES
from tricklab.sims.play.seating import set_table

COMPILED = [name for name in ROSTER.styles if name not in ("expert", "club")]


def cards_in(bits):
    return [card for card in DECK if bits >> BITS[card] & 1]


def any_player(chance):
    """A style, or a player with every parameter at one of its ends."""
    if chance.random() < 0.7:
        return ROSTER.player(chance.choice(COMPILED))
    return sims.player("oh-hell", **{p.name: chance.choice([p.low, p.high]) for p in ROSTER.parameters["heuristic"]})


def any_rules(chance):
    players = chance.randint(2, 8)
    return sims.OhHell(
        players=players,
        schedule=[chance.choice([1, 2, 52 // players, *range(1, 52 // players)])],
        trumps=chance.choice(["turn-up", "turn-up", "none", *SUITS]),
        hook=chance.choice([True, False, 4]),
        bidding=chance.choice(["in-turn", "in-turn", "simultaneous"]),
        first_lead=chance.choice(["dealers-left", "dealer", "highest-bidder"]),
        leading_trumps=chance.choice(["free", "once-broken"]),
        scoring=chance.choice(list(SCHEMES)),
    )


def watch(rules, people, seed, lanes):
    """For each lane: the plain game on the engine's deal, the views shown, the first person, and the outcome."""
    round_, keys = single_round(rules), keys_of(seed, range(lanes))
    table, seen = spied(set_table(rules, people, round_))
    first = np.arange(lanes) % rules.players
    outcome = table.play(keys, first=first, last_step=rules.players * (round_.cards + 1)).outcome
    assert (set_table(rules, people, round_).play(keys, first=first).outcome == outcome).all()
    for lane in range(lanes):
        views = seen[lane]
        trumps = {"turn_up": cards_in(views[0].aside)[0]} if round_.trumps == "turn-up" else {}
        hand = sims.OhHellHand(rules, [cards_in(view.hand) for view in views[: rules.players]], **trumps)
        yield (
            hand,
            views,
            [table.lineup.people[(lane + seat) % rules.players] for seat in range(rules.players)],
            outcome[:, lane],
        )


def make(hand, view):
    if hand.phase == "bidding":
        hand.bid(view.action)
    else:
        hand.play(*cards_in(view.action))


@pytest.mark.parametrize("seed", range(80))
def test_the_kernels_agree_with_the_plain_game_under_random_house_rules(seed):
    chance = random.Random(seed)
    rules = any_rules(chance)
    seats = rules.players
    people = [any_player(chance) for _ in range(seats)] if seed % 3 else [any_player(chance)] * seats
    for hand, views, seating, outcome in watch(rules, people, seed, 19):
        voids = [0] * seats
        for view in views:
            legal = hand.legal_moves()
            assert (view.seat, view.player) == (hand.turn, seating[hand.turn])
            assert view.legal == (sum(1 << bid for bid in legal) if hand.phase == "bidding" else mask(legal))
            assert (view.hand, view.played, view.aside) == (
                mask(hand.hand(view.seat)),
                mask(hand.plays),
                mask([hand.turn_up]),
            )
            assert view.plays == [BITS[card] for card in hand.plays]
            assert cards_in(view.trumps) == [card for card in DECK if suit_of(card) == hand.trump]
            assert by_seat(view.bids, seats) == hand.bids + [0] * (seats - len(hand.bids))
            assert (by_seat(view.tricks, seats), by_seat(view.voids, seats)) == (hand.tricks, voids)
            trick = hand.plays[len(hand.plays) // seats * seats :]
            assert view.trick == mask(trick)
            make(hand, view)
            if trick and trick[0][1] != hand.plays[-1][1]:
                voids[view.seat] |= 1 << BITS[trick[0]] // 16
        assert hand.phase == "over"
        assert [by_seat(row, seats) for row in outcome[:2]] == [hand.bids, hand.tricks]


@pytest.mark.parametrize("seed", range(12))
def test_a_player_does_in_the_engine_what_it_does_when_told_only_its_own_cards(seed):
    rules, name = any_rules(random.Random(seed)), "strong" if seed % 2 else "heuristic"
    for hand, views, _, _ in watch(rules, ROSTER.table(name, rules.players), seed, 2):
        for view in views:
            position = {"game": "oh-hell", "rules": rules.to_dict(), "seat": view.seat, "hand": hand.hand(view.seat)}
            position |= {"turn_up": hand.turn_up, "bids": hand.bids, "plays": hand.plays}
            move = analysis.choose_move(position, name)
            assert move.legal == hand.legal_moves()
            assert view.action == (move.action if hand.phase == "bidding" else mask([move.action]))
            make(hand, view)


@pytest.mark.parametrize("name", COMPILED)
def test_cards_that_a_seat_cannot_see_never_change_its_decision(name):
    rules, keys = sims.OhHell(), keys_of(5, range(1))
    table = set_table(rules, ROSTER.table(name, 4), Round(8, "spades"), "2S")
    deck = mask(DECK) ^ mask(["2S"])
    hands = DealSampler(deck, [0] * 4, [8] * 4, [0] * 4).deal(keys)
    watched, seen = spied(table)
    watched.play(keys, hands=hands, last_step=35)
    for step, view in enumerate(seen[0]):
        known = (hands[:, 0] & (view.played | view.hand)).tolist()
        others = DealSampler(deck ^ sum(known), known, [8 - each.bit_count() for each in known], [0] * 4)
        script = {earlier: (MAKE, shown.action) for earlier, shown in enumerate(seen[0][:step])}
        batch = table.play(
            keys.repeat(200), hands=others.deal(keys_of(step, range(200))), script=script, last_step=step
        )
        assert set(batch.answers[step].tolist()) == {view.action}


def test_the_deals_do_not_depend_on_the_players_or_the_trumps():
    def deals(rules, name):
        watched = watch(rules, ROSTER.table(name, 4), 3, 5)
        return [[hand.hand(seat) for seat in range(4)] for hand, *_ in watched]

    assert deals(sims.OhHell(), "heuristic") == deals(sims.OhHell("no-trump"), "random")
