"""Seeded random mixes of house rules."""

from tricklab import sims
from tricklab.sims.oh_hell.cards import SUITS
from tricklab.sims.oh_hell.scoring import SCHEMES


def _playable(kind, draw, chance):
    while True:
        try:
            return kind(**draw(chance))
        except sims.InputError:
            continue


def _some(chance, **choices):
    return {key: chance.choice(values) for key, values in choices.items() if chance.random() < 0.35}


def _oh_hell(chance):
    players = chance.randint(2, 8)
    deck = chance.choice([52, 52, 52, 40, 32, 24, 8])
    most = deck // players
    sizes = [chance.choice([1, 2, most, chance.randint(1, most)]) for _ in range(chance.randint(1, 3))]
    return {"players": players, "deck_size": deck, "schedule": sizes} | _some(
        chance,
        trumps=["none", *SUITS],
        hook=[False, 4],
        bidding=["in-turn", "simultaneous"],
        first_lead=["second-left", "dealer", "highest-bidder"],
        leading_trumps=["once-broken", "not-first"],
        scoring=list(SCHEMES),
        target=[15, 40],
        play_off=[True],
        turning=["no-court-cards", "no-repeats", "after-bids"],
        dealers_card=["always", "when-none-left"],
        over_hook=[True],
        first_bid=["dealer"],
        forehead=[True],
        must_trump=[True],
        must_beat=[True],
        doubled_suit=list(SUITS),
    )


def _rook(chance):
    points = chance.choice([100, 120, 180])
    return {"preset": chance.choice(list(sims.Rook.presets)), "minimum_bid": points // 2} | _some(
        chance,
        numbers=["5-14", "1,5-14", "1-14", "4,5,6,7,10,14"],
        ones=["low"],
        rook=["top", "lowest", 12.5, "none"],
        rook_plays=["any-time", "follows"],
        extra_trump=["R1", "B5", "Y14", "none", "none"],
        extra_trump_rank=["below"],
        extra_trump_value=[0, 30],
        face_up=[True],
        redeal=["no-counters", "six-to-nine"],
        face_up_saves=[True, False],
        maximum_bid=[points - 20],
        moon=[500, "game"],
        moon_takes=["tricks"],
        all_pass=["throw-in", "dealer-takes"],
        trumps_first=[True],
        no_trumps=[True],
        nest_to=["bidder", "nobody"],
        bury_counters=[True, False],
        burial_limit=[0, 1, 2, "last-resort"],
        burial_shown=["counters", "trumps", "any-counter"],
        first_lead=["dealer", "bidder", "bidders-left"],
        last_trick_bonus=[20],
        most_tricks_bonus=[20],
        all_points_score=[300],
        all_points_to=["either-side", "bidders"],
        target=[200, "none"],
        going_out=["bidders", "bidders-or-setters"],
        ceiling=[150, "none"],
        winning_lead=[200],
        game_hands=[1, 3],
        floor=[-200],
    )


MIXES = {
    "oh-hell": lambda chance: _playable(sims.OhHell, _oh_hell, chance),
    "rook": lambda chance: _playable(sims.Rook, _rook, chance),
}
