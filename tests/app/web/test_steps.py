"""A hand can be tapped out under any rules, and each question that the page would ask is one that advice accepts."""

import random

import pytest
from mixes import MIXES

from tricklab import sims
from tricklab.app.web.hands import step as step_of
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
    is_blind = name == "oh-hell" and rules.forehead and hand.cards == 1
    own = hand.hand(seat)
    taps = taps_of(hand, seat, chance) | ({"plays": own} if is_blind else {})
    step = step_of(request)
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
        step = step_of(request | {"entered": entered, "add": tap})
        assert step_of(request | {"entered": step["entered"], "undo": True})["entered"] == entered
    assert not taps["bids"]
    assert not taps["plays"]
    totals = {tile["seat"]: tile["total"] for tile in step["board"]["tiles"]}
    if name == "oh-hell" or rules.ceiling == "none":
        assert [totals[side] for side in range(len(hand.scores()))] == hand.scores()


def test_the_last_card_brings_the_result_and_the_totals_follow_the_players():
    entered = {"hand": "AS 2H", "trump": "5S", "bids": "1 0 2", "plays": "KH 2H 3H 4C AS"}
    request = {
        "game": "oh-hell",
        "rules": {"players": 3, "schedule": "3,2,1"},
        "seat": 1,
        "cards": 2,
        "entered": entered,
    }
    request |= {"scores": "10,20,30", "hands_left": 1}
    before = step_of(request)
    assert [(tile["name"], tile["last"], tile["won_last"]) for tile in before["board"]["tiles"]] == [
        ("You", "2H", False),
        ("Left", "3H", False),
        ("Right", "KH", True),
    ]
    step = step_of(request | {"add": "9C"})
    assert step["result"]["sentence"] == "Right +11, You 0, Left 0."
    assert step["result"]["next"] == {"seat": 0, "cards": 1, "scores": [20, 30, 21], "hands_left": 0}


def test_the_last_hand_names_the_winner_and_leads_to_a_new_game():
    entered = {"hand": "AS", "trump": "5S", "bids": "1 1", "plays": "AS 2C"}
    request = {"game": "oh-hell", "rules": {"players": 2, "schedule": "2,1"}, "cards": 1, "entered": entered}
    result = step_of(request | {"scores": "0,10", "hands_left": 0})["result"]
    assert result["sentence"].endswith("You won the game, with 11.")
    assert result["next"] == {"seat": 1, "cards": 2, "scores": [0, 0], "hands_left": 1}


@pytest.mark.parametrize(("more", "named"), [({}, "The 2nd player"), ({"names": ["N", "E", "S", "W"]}, "E")])
def test_a_refusal_names_no_seat_by_its_number(more, named):
    entered = {"hand": "AS", "trump": "5S", "bids": "0"}
    with pytest.raises(sims.InputError, match=f"^{named} cannot bid 7"):
        step_of({"game": "oh-hell", "cards": 1, "entered": entered, "add": "7", **more})
