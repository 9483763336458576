"""Lines for the bot: true positions, against the step-by-step game, and those with a value or some bytes spoilt."""

import io
import json

from tricklab.app import bot
from tricklab.sims import InputError

from .hands import OH_HELLS, ROOK, SMALL_DECK, dealt, move
from .noise import Trial, mangled

# None of these can be what any key means.
WRONG = [
    True,
    1.5,
    1e400,
    float("nan"),
    10**40,
    "∞",
    [[]],
    [{}],
    [None],
    [True],
    {"a": 1},
    "x" * 3000,
    "\ud800",
    ["AS"] * 600,
]
ANY = [
    None,
    0,
    1,
    -1,
    2,
    7,
    "",
    "1",
    "none",
    "pass",
    "S",
    "red",
    [],
    [0],
    [0] * 4,
    ["pass"] * 4,
    ["Rook"],
    {},
    "AS",
    "rook",
]


def position_in(chance):
    rules = chance.choice([*OH_HELLS, ROOK])
    hand, discards = dealt(chance, rules), None
    for _ in range(chance.randrange(16)):
        is_last = sum(len(hand.hand(seat)) for seat in range(rules.players)) == 1
        if is_last or (rules is ROOK and hand.auction == ["pass"] * 3):
            break
        made = move(chance, hand)
        discards = made[0] if isinstance(made, tuple) else discards
    line = {"game": rules.game, "seat": hand.turn, "hand": hand.hand(hand.turn), "plays": hand.plays}
    if rules is ROOK:
        line |= {"rules": SMALL_DECK, "auction": hand.auction, "trump": hand.trump, "scores": [10, -5]}
        line["discards"] = discards if hand.turn == hand.bidder else None
    else:
        line |= {"rules": {"hook": rules.hook}, "players": rules.players, "cards": hand.cards, "bids": hand.bids}
        line |= {"turn_up": hand.turn_up, "scores": [0] * rules.players, "hands_left": 2}
    return line, hand


def answered(data):
    bot.serve("heuristic", "0", io.BytesIO(data), out := io.StringIO())
    answers = [json.loads(line) for line in out.getvalue().splitlines()]
    assert len(answers) == sum(
        bool(line.removeprefix(b"\xef\xbb\xbf").strip(b" \t\r\x1a")) for line in data.split(b"\n")
    )
    if not answers or "error" in answers[0]:
        raise InputError(answers[0]["error"] if answers else "There was only a blank line.")
    return answers[0]


def trial(chance):
    (line, hand), kind = position_in(chance), chance.random()
    key = chance.choice(list(line))
    if is_wrong := kind < 0.2:
        line[key] = chance.choice(WRONG)
    elif kind < 0.35:
        line[key] = chance.choice(ANY)
    elif kind < 0.45:
        line["rules"] = line["rules"] | {chance.choice(list(hand.rules.to_dict())): chance.choice(WRONG + ANY)}
    text = json.dumps(line)
    if 0.45 <= kind < 0.75:
        text = mangled(chance, text)

    def check(answer):
        assert not is_wrong, answer
        action, legal = answer["action"], answer["legal"]
        if isinstance(legal, dict):
            assert set(action["discards"]) <= set(legal["discards"])
            assert action["trump"] in legal["trump"]
        else:
            assert action in legal
        if kind >= 0.75:
            assert legal["discards"] == line["hand"] if hand.phase == "nest" else legal == hand.legal_moves()

    return Trial(text.encode(errors="surrogatepass"), answered, check, kind >= 0.75)
