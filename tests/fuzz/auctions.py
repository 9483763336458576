"""Rook's auctions and Oh Hell's bids, against a referee of this file's own."""

import re

from tricklab import sims
from tricklab.sims.oh_hell import position as oh_hell
from tricklab.sims.rook import position as rook

from .noise import Trial, in_any_case, mangled

ROOKS, OH_HELL = [sims.Rook("tournament"), sims.Rook(all_pass="dealer-takes")], sims.OhHell(players=6)


def is_open(calls, rules):
    """Whether these calls are legal, and someone has still to speak."""
    high, passes = 0, 0
    for call in calls:
        is_forced = rules.all_pass == "dealer-takes" and passes == 3 and not high
        if is_forced or (call != "pass" and not (max(high + 5, rules.minimum_bid) <= call <= 120 and call % 5 == 0)):
            return False
        high, passes = (high, passes + 1) if call == "pass" else (call, passes)
        if high == 120 or passes + bool(high) == 4:
            return False
    return True


def plainly(text):
    """The entries of a list, or None if any is no number and no pass, or is missing."""
    text = re.sub("[\u200b\ufeff]", "", text).replace("５", "5").strip().strip("[]() \xa0").rstrip(",;").lower()
    words = re.findall(r"[^\s,;]+", text)
    if re.search(r"(^|[,;])\s*[,;]", text) or not all(
        re.fullmatch(r"[+-]?[0-9]+|p|pass(e[sd])?", w.replace("'", "")) for w in words
    ):
        return None
    return ["pass" if "p" in word else int(word) for word in words]


def trial(chance):
    if is_rook := chance.random() < 0.7:
        rules = chance.choice(ROOKS)
        bids = sorted(chance.sample(rules.bids, chance.randint(0, 4)))
        calls = [each for bid in bids for each in [*["pass"] * (chance.random() < 0.4), bid]]
        calls += ["pass"] * chance.randint(0, 2)
    else:
        calls = [chance.randint(0, 4) for _ in range(chance.randint(0, 6))]

    def is_legal(calls):
        return is_open(calls, rules) if is_rook else len(calls) < 6 and all(call in range(4) for call in calls)

    def read(text):
        if is_rook:
            found = rook.read_position(rules, "R14 13 12 10 7 Y14 6 B9 Rook", auction=text, wanted="auction")
            return [call for _, call in found.auction.calls]
        return oh_hell.read_position(OH_HELL, "AS KS 2C", trump="S", bids=text, wanted="bid").bidding.bids

    passing, gap = chance.choice(["pass", "p", "passed"]), chance.choice([",", ", ", " ", ";", "\t"])
    text = in_any_case(
        chance, chance.choice(["{}", "[{}]", " {} "]).format(gap.join(map(str, calls)).replace("pass", passing))
    )
    if is_spoilt := chance.random() < 0.6:
        text = mangled(chance, text)

    def check(found):
        assert found == (plainly(text) if is_spoilt else calls), found
        assert is_legal(found), found

    return Trial(text, read, check, not is_spoilt and is_legal(calls))
