"""Requests of the page's pad, practice and form: true ones, and those with some part of the JSON spoilt."""

import base64
import json
from copy import deepcopy

from tricklab.app.web import forms, hands, pad, practice

from .bot import ANY, WRONG
from .noise import Trial, mangled

ODD = [*WRONG, *ANY, "#00ff00ff", "#", "moon", "nobody", "?", "9" * 9, 500, [[]] * 3, {"bid 0": "9"}, {"bidder": "7"}]
OH_HELL = {"game": "oh-hell", "rules": {"players": 3, "schedule": [2, 1], "doubled_suit": "hearts"}}
ROOK = {"game": "rook", "rules": {"moon": 500, "moon_takes": "tricks", "nest_to": "nobody"}}
BIDS = {"bid 0": "1", "bid 1": "0", "bid 2": "2", "trump": "hearts", "tricks 0": "1", "tricks 1": "0", "tricks 2": "1"}
CONTRACT = {"bidder": "1", "bid": "100", "took": "105", "defended": "5"}
EVENINGS = (
    OH_HELL | {"names": ["N", "E", "S"], "dealer": 1, "games": [[BIDS, {"bid 0": "1"}]]},
    ROOK
    | {
        "names": ["N", "E", "S", "W"],
        "dealer": 0,
        "games": [[CONTRACT, {"bidder": "nobody"}], [{"bidder": "1", "bid": "100"}]],
    },
)
ENTERED = {"hand": ["AS", "2H"], "trump": ["5S"], "bids": ["1", "0", "2"], "plays": ["KH", "2H", "3H", "4C", "AS"]}
FILE = 'game = "oh-hell"\nplayers = 5\n[scoring]\nname = "basic"\n'


def request_in(chance):
    evening = chance.choice(EVENINGS)
    correction = {"game": 0, "hand": 0, "answers": evening["games"][0][0]}
    standings = {"scores": [1, 2, 3], "hands_left": 1, "cards": 2}
    return chance.choice(
        [
            (pad.pad, evening | {"add": "0"}),
            (pad.pad, evening | {"correct": correction}),
            (pad.pad, evening | {"sheet": True}),
            (hands.step, OH_HELL | standings | {"seat": 1, "entered": ENTERED, "add": "9C", "names": ["N", "E", "S"]}),
            (
                forms.form,
                {"game": "oh-hell", "file": base64.b64encode(mangled(chance, FILE).encode(errors="replace")).decode()},
            ),
            (practice.practice, OH_HELL | {"seed": 1, "opponents": "strong", "hands": [["0"]], "undo": True}),
            (practice.practice, ROOK | {"seed": 1, "opponents": "strong", "hands": [["pass", "100"]], "undo": False}),
        ]
    )


def spoil(chance, value):
    key = chance.choice(list(value) if isinstance(value, dict) else range(len(value)))
    if value[key] and isinstance(value[key], dict | list) and chance.random() < 0.8:
        spoil(chance, value[key])
    elif chance.random() < 0.15:
        del value[key]
    elif isinstance(value[key], str) and chance.random() < 0.3:
        value[key] = mangled(chance, value[key])
    else:
        value[key] = deepcopy(chance.choice(ODD))


def trial(chance):
    route, request = request_in(chance)
    request = deepcopy(request)
    is_sound = chance.random() < 0.05 and route is not forms.form
    for _ in range(0 if is_sound else chance.randint(1, 2)):
        spoil(chance, request)

    def check(reply):
        assert json.dumps(reply, allow_nan=False, ensure_ascii=False).encode()

    return Trial(json.dumps(request), lambda text: route(json.loads(text)), check, is_sound)
