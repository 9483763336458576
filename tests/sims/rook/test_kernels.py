"""The compiled engine, watched move by move."""

import random

import numpy as np
import pytest
from spy import by_seat, spied

from tricklab import analysis, sims
from tricklab.sims.engine.batch import MAKE, TRY
from tricklab.sims.engine.draws import keys_of
from tricklab.sims.engine.inference.dealing import DealSampler
from tricklab.sims.engine.seats import BID, PLAY
from tricklab.sims.play.seating import set_table
from tricklab.sims.rook.compiled.hand import BIDDER, EXCHANGE, SCORE, TAKEN, WINNING_BID
from tricklab.sims.rook.compiled.terms import Layout, terms_of, trump_of
from tricklab.sims.rook.players import ROSTER
from tricklab.sims.rook.rules import points_of

PRESETS = [sims.Rook(preset) for preset in list(sims.Rook.presets)[:9]]  # the rest are in tests/every_game
COMPILED = [name for name in ROSTER.styles if name not in ("expert", "club")]


def any_player(chance):
    if chance.random() < 0.7:
        return ROSTER.player(chance.choice(COMPILED))
    return sims.player("rook", **{p.name: chance.choice([p.low, p.high]) for p in ROSTER.parameters["heuristic"]})


def any_rules(chance):
    numbers, rook = (
        chance.sample(range(1, 15), chance.randint(4, 14)),
        chance.choice(["top", "lowest", "ten-and-a-half", "none"]),
    )
    counters = {
        number: chance.choice([1, 5, 10, 100]) for number in chance.sample(numbers, chance.randint(1, len(numbers)))
    }
    points = 4 * sum(counters.values())
    return sims.Rook(
        numbers=numbers,
        ones=chance.choice(["high", "low"]),
        rook=rook,
        rook_plays=chance.choice(["any-time", "follows"]),
        nest=chance.choice([0, 4, 8]) + (rook != "none"),
        counters=counters | {"rook": chance.choice([0, 20])},
        minimum_bid=max(1, int(points * chance.uniform(0.4, 0.9))),
        maximum_bid=chance.choice(["points", points, points + 7]),
        bid_step=1 + points // chance.choice([5, 24, 60]) + 1,
        all_pass=chance.choice(["throw-in", "dealer-takes"]),
        nest_to=chance.choice(["last-trick", "bidder", "nobody"]),
        bury_counters=chance.random() < 0.5,
        first_lead=chance.choice(["dealers-left", "bidder", "bidders-left"]),
        last_trick_bonus=chance.choice([0, 20]),
        most_tricks_bonus=chance.choice([0, 20]),
        all_points_score=chance.choice(["none", 5000]),
    )


def shuffled(rules, keys):
    room = [rules.hand_size] * 4 + [rules.nest_size]
    return DealSampler(Layout(rules).mask(rules.deck), [0] * 5, room, [0] * 5).deal(keys)


def last_step(rules):
    return terms_of(rules).exchange_step + 4 * rules.hand_size


def watch(rules, people, seed, lanes):
    """For each lane: the plain game on the engine's deal, the views shown, who sat where, and the outcome."""
    keys, first = keys_of(seed, range(lanes)), np.arange(lanes) % 4
    table, seen = spied(set_table(rules, people))
    outcome = table.play(keys, first=first, last_step=last_step(rules)).outcome
    played = outcome[WINNING_BID] > 0
    assert (set_table(rules, people).play(keys, first=first).outcome == outcome)[:, played].all()
    for lane, piles in enumerate(shuffled(rules, keys).T.tolist()):
        hand = sims.RookHand(rules, [Layout(rules).cards(pile) for pile in piles[:4]])
        yield hand, seen[lane], [table.lineup.people[(lane + seat) % 4] for seat in range(4)], outcome[:, lane]


def turns(hand, views):
    """Each view with the move that it led to, which is made in the plain game when the next is asked for."""
    for view in views:
        if hand.legal_moves() == [hand.rules.minimum_bid] and hand.phase == "auction":
            hand.call(hand.rules.minimum_bid)  # the engine makes a forced bid without asking
        cards = Layout(hand.rules, hand.trump or "").cards(view.action)
        if view.task == BID:
            yield view, view.action or "pass"
            hand.call(view.action or "pass")
        elif view.task == EXCHANGE:
            yield view, {"discards": cards, "trump": trump_of(view.action)}
            hand.exchange(cards, trump_of(view.action))
        else:
            yield view, cards[0]
            hand.play(*cards)


@pytest.mark.parametrize("seed", range(120))
def test_the_kernels_agree_with_the_plain_game_under_every_preset_and_random_house_rules(seed):
    chance = random.Random(seed)
    rules = PRESETS[seed // 3] if seed < 3 * len(PRESETS) else any_rules(chance)
    people = [any_player(chance) for _ in range(4)] if seed % 3 else [any_player(chance)] * 4
    for hand, views, seating, outcome in watch(rules, people, seed, 19):
        buried, voids = [], [0] * 4
        for view, move in turns(hand, views):
            layout, legal = Layout(rules, hand.trump or ""), hand.legal_moves()
            assert (view.seat, view.player, view.hand) == (
                hand.turn,
                seating[hand.turn],
                layout.mask(hand.hand(hand.turn)),
            )
            assert (view.high, view.bidder, view.played) == (hand.bid or 0, hand.bidder or 0, layout.mask(hand.plays))
            assert view.aside == layout.mask(buried) * (view.seat == hand.bidder)
            assert (by_seat(view.tricks, 4), by_seat(view.voids, 4)) == (hand.tricks, voids)
            if view.task == BID:
                assert legal == ["pass", *range(view.legal, rules.bids.stop, rules.bid_step)]
            elif view.task == EXCHANGE:
                buried = move["discards"]
            else:
                assert view.legal == layout.mask(legal)
                if view.led and not view.action & view.led and (move, rules.rook_plays) != ("Rook", "any-time"):
                    voids[view.seat] |= 1 << (view.led.bit_length() - 1) // 16
        assert hand.phase == "over"
        assert (outcome[WINNING_BID], outcome[BIDDER]) == (hand.bid or 0, hand.bidder or 0)
        assert (list(outcome[TAKEN : TAKEN + 2]), list(outcome[SCORE : SCORE + 2])) == (hand.taken(), hand.scores())
        lost = points_of(rules, buried) * (rules.nest_to == "nobody")
        lost += rules.most_tricks_bonus * (2 * sum(hand.tricks[::2]) == rules.hand_size)
        assert sum(hand.taken()) + lost == rules.points_in_play * (hand.bid is not None)


@pytest.mark.parametrize("rules", PRESETS, ids=str)
def test_points_always_add_up(rules):
    outcome = set_table(rules, ROSTER.table("heuristic,novice,random,bold", 4)).play(keys_of(1, range(50_000))).outcome
    assert (outcome[TAKEN] + outcome[TAKEN + 1] == rules.points_in_play * (outcome[WINNING_BID] > 0)).all()


def test_the_deal_of_41_cards():
    rules = sims.Rook()
    piles, bits = shuffled(rules, keys_of(2, range(1_000_000))), Layout(rules).bits
    points = sum((piles[0] & bit != 0) * points_of(rules, [card]) for card, bit in bits.items())
    assert (piles[4] & bits["Rook"] != 0).mean() == pytest.approx(5 / 41, abs=0.001)
    assert (points.mean(), (points == 0).mean()) == (
        pytest.approx(26.341, abs=0.05),
        pytest.approx(0.0197146, abs=5e-4),
    )


@pytest.mark.parametrize("seed", range(16))
def test_a_player_does_in_the_engine_what_it_does_when_told_only_its_own_cards(seed):
    rules = PRESETS[seed] if seed < len(PRESETS) else any_rules(random.Random(seed))
    name = "strong" if seed % 2 else "bold"
    for hand, views, _, _ in watch(rules, ROSTER.table(name, 4), seed, 2):
        buried = None
        for view, move in turns(hand, views):
            position = {"game": "rook", "rules": rules.to_dict(), "seat": view.seat, "hand": hand.hand(view.seat)}
            position |= {"auction": hand.auction, "trump": hand.trump, "plays": hand.plays}
            answer = analysis.choose_move(position | {"discards": buried if view.seat == hand.bidder else None}, name)
            assert answer.action == move
            if view.task == EXCHANGE:
                buried = move["discards"]
            else:
                assert answer.legal == hand.legal_moves()


@pytest.mark.parametrize("name", COMPILED)
def test_cards_that_a_seat_cannot_see_never_change_its_decision(name):
    rules, keys = sims.Rook("one-high"), keys_of(5, range(1))
    table, piles, exchange_step = (
        set_table(rules, ROSTER.table(name, 4)),
        shuffled(rules, keys),
        terms_of(rules).exchange_step,
    )
    watched, seen = spied(table)
    watched.play(keys, last_step=last_step(rules))
    calls = sum(view.task == BID for view in seen[0])
    steps = [*range(calls), *range(exchange_step, last_step(rules) + 1)]
    moves, layout = dict(zip(steps, (view.action for view in seen[0]), strict=True)), Layout(rules)
    named, bidder = Layout(rules, trump_of(moves[exchange_step])), seen[0][-1].bidder
    for step, view in zip(steps, seen[0], strict=True):
        held = piles[:, 0].tolist()
        script = {earlier: (MAKE, move) for earlier, move in moves.items() if earlier < step}
        if view.task == PLAY:  # deal the bidder the hand that it kept, and leave the discards in the nest
            held[bidder], held[4] = (
                (held[bidder] | held[4]) & ~moves[exchange_step],
                layout.mask(layout.cards(moves[exchange_step])),
            )
        shown = layout.mask((named if view.task == PLAY else layout).cards(view.hand | view.played | view.aside))
        known = [pile & shown for pile in held]
        room = [(pile & ~shown).bit_count() for pile in held]
        others = DealSampler(sum(held) & ~shown, known, room, [0] * 5).deal(keys_of(step, range(200)))
        tries = others[4] | moves[exchange_step] & ~layout.mask(rules.deck)
        script |= {exchange_step: (TRY, 0)} if view.task == PLAY else {}
        batch = table.play(keys.repeat(200), hands=others, script=script, tries=tries[None], last_step=step)
        assert set(batch.answers[step].tolist()) == {view.action}
