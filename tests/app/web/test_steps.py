"""A hand can be tapped out under any rules, and each question that the page would ask is one that advice accepts."""

import random

import pytest
from mixes import MIXES

from tricklab import sims
from tricklab.app.web import api
from tricklab.sims.games import GAMES
from tricklab.sims.play.engine import engine_of
from tricklab.sims.rook.ideas import read_idea


def taps_of(hand, seat, chance):
    """Play it out, and give what the seat would tap for each list."""
    rules = hand.rules
    taps = {"hand": hand.hand(seat), "bids": [], "plays": []}
    if rules.game == "oh-hell":
        if rules.forehead and hand.cards == 1:
            taps["hand"] = [hand.hand(other)[0] for other in range(rules.players) if other != seat]
        taps["trump"] = [hand.turn_up or hand.trump]
    else:
        taps["face_up"] = [hand.face_up]
    while hand.phase != "over":
        if hand.phase == "nest":
            held = hand.hand(hand.bidder)
            line = {"hand": held, "auction": hand.auction, "face_up": hand.face_up, "trump": hand.trump}
            move = engine_of(rules).sampler(GAMES["rook"].read_position(rules, **line), [RANDOM] * 4).choice(0)
            hand.exchange(**move)
            said = [*hand.burial, "done"] if isinstance(hand.burial, list) else ["yes" if hand.burial else "no"]
            nest = [card for card in held if card not in (*taps["hand"], hand.face_up)]
            taps |= {"nest": nest, "trump": [move["trump"]], "discards": move["discards"], "burial": said}
            continue
        move = chance.choice(hand.legal_moves()[:3])
        if hand.phase != "trump":
            taps["plays" if hand.phase == "play" else "bids"].append(str(move))
        getattr(hand, {"bidding": "bid", "auction": "call", "trump": "name_trumps", "play": "play"}[hand.phase])(move)
    return taps


RANDOM = GAMES["rook"].roster.player("random")


@pytest.mark.parametrize("name", MIXES)
@pytest.mark.parametrize("seed", range(30))
def test_a_hand_is_tapped_out_to_its_end(name, seed):
    rules = MIXES[name](chance := random.Random(seed))
    hand = (sims.OhHellGame if name == "oh-hell" else sims.RookGame)(rules, seed=seed).next_hand()
    seat = chance.randrange(rules.players)
    request = {"game": name, "rules": rules.to_dict(), "seat": seat, "cards": getattr(hand, "cards", None)}
    taps = taps_of(hand, seat, chance)
    step = api.step(request)
    while step["wanted"]:
        tap = taps[step["wanted"]].pop(0)
        assert tap in step["choices"]
        if advice := step["advice"]:
            given = {key: value for key, value in advice.items() if key != "route"}
            wanted = {"bid": next(iter(GAMES[name].phases))}.get(advice["route"], advice["route"])
            if wanted == "nest" and not rules.trumps_first and "trump" in given:  # it is then the user's own idea
                assert read_idea(rules, given["hand"], given.pop("trump"), None, None).trump == hand.trump
            assert GAMES[name].read_position(rules, **given, wanted=wanted).seat == seat
        entered = step["entered"]
        step = api.step(request | {"entered": entered, "add": tap})
        assert api.step(request | {"entered": step["entered"], "undo": True})["entered"] == entered
    assert not taps["bids"]
    assert not taps["plays"] or len(taps["plays"]) == rules.players  # the forehead hand needs no play
