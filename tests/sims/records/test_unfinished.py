"""A record that stops part way has the decisions that the whole one has up to there, where the cards are known."""

import random
import re
from pathlib import Path

import pytest

from tricklab import sims
from tricklab.sims.games import game_of
from tricklab.sims.records.reading import parse_record
from tricklab.sims.records.writing import hand_lines, record_text

SAMPLES = Path(__file__).parents[3] / "samples"
OH_HELL, ROOK = ((SAMPLES / f"{game}-record.txt").read_text() for game in ("oh-hell", "rook"))
SMALL = {"numbers": "10-14", "minimum_bid": 40}
RULES = [
    sims.OhHell(schedule=[3]),
    sims.OhHell(schedule=[3], players=3, bidding="simultaneous", first_lead="highest-bidder"),
    sims.OhHell(schedule=[2], turning="after-bids", must_trump=True),
    sims.OhHell(schedule=[2], dealers_card="always", first_bid="dealer"),
    sims.OhHell(schedule=[1], forehead=True),
    sims.Rook(**SMALL),
    sims.Rook(**SMALL, trumps_first=True, face_up=True, first_lead="bidder"),
    sims.Rook(**SMALL, burial_shown="trumps", all_pass="dealer-takes"),
]


def played_at_random(rules, chance):
    """The lines of one hand."""
    game = game_of(rules)
    live = game.deal(game.scorecard(rules, 0), chance)
    while live.turn is not None:
        legal = game.read_position(rules, **live.decision().seen).legal() if not live.is_blind else None
        if isinstance(legal, dict):
            move = {
                "trump": chance.choice(legal["trump"]),
                "discards": chance.sample(legal["discards"], rules.nest_size),
            }
        else:
            move = chance.choice(legal[:3] if legal else live.decision().seen["hand"])
        for word in live.words(move):
            live.add(word)
    return hand_lines(rules, list("ABCD"[: rules.players]), live.written())


def stops(lines):
    """Every way to end after the deal: at a line's end, or within a line of bids or of cards played."""
    for place, line in enumerate(lines):
        if line.startswith(("bids", "auction", "trick")):
            words = line.split()
            yield from ([*lines[:place], " ".join(words[:count])] for count in range(1, len(words)))
        if line.startswith(("discards", "trump", "trick")):
            yield lines[:place]


def last_hand(rules, lines):
    return parse_record(record_text(rules, list("ABCD"[: rules.players]), "", [[lines]])).entries[-1].hand


@pytest.mark.parametrize("rules", RULES, ids=str)
def test_a_hand_is_read_up_to_wherever_it_stops(rules):
    chance = random.Random(1)
    for _ in range(3):
        lines = played_at_random(rules, chance)
        whole = last_hand(rules, lines).decisions
        lengths = set()
        for cut in stops(lines):
            hand = last_hand(rules, cut)
            assert (hand.decisions, hand.scores, hand.stop.unjudged) == (whole[: len(hand.decisions)], [], [])
            lengths.add(len(hand.decisions))
            shown = chance.sample("ABCD"[: rules.players], chance.randint(1, rules.players - 1))
            partly = last_hand(rules, [line for line in cut if line[0] in shown or line[1] != ":"])
            assert [each for each in hand.decisions if each in partly.decisions] == partly.decisions
            assert partly.stop.unjudged == [each[:2] for each in hand.decisions if each not in partly.decisions]
            own = [each for each in hand.decisions if "ABCD"[each.seat] in shown and each.kind == "bid"]
            assert all(each in partly.decisions for each in own if each.seen["hand"])
        assert len(set(range(len(whole))) - lengths) <= 1  # a dealer's forced bid needs no word


def without(text, *starts):
    return "".join(line for line in text.splitlines(keepends=True) if not line.startswith(starts))


def up_to(text, end):
    return text[: text.index(end)]


TWO_TRICKS = up_to(ROOK, "trick: R12")
NEST = "nest: R12 R8 R7 B6 B5\n"
ON_SCHEDULE = without(OH_HELL, "East").replace("scoring: basic", "set: schedule=3,2")


@pytest.mark.parametrize(
    ("text", "place", "judged"),
    [
        (up_to(ROOK, "dealer"), "before the bidding", ""),
        (up_to(ROOK, " pass pass\n"), "in the bidding, after 2 calls", "b0 b1"),
        (up_to(ROOK, " B6 B5"), "at the nest", "b0 b1 b2 b3"),
        (up_to(ROOK, "trick"), "before the first lead", "b0 b1 b2 b3 n0"),
        (without(TWO_TRICKS, "North", "South", "West", "discards"), "after trick 2", "b1 c1 c1"),
        (without(TWO_TRICKS, "East", "South", "West"), "after trick 2", "b0"),
        (without(TWO_TRICKS, "East", "South", "West") + NEST, "after trick 2", "b0 n0 c0 c0"),
        (without(up_to(ROOK, " R13\n"), "North") + "\n" + NEST, "in trick 1, after 3 cards", "b0 b1 b2 b3 n0 c0 c1 c2"),
        (without(TWO_TRICKS, "North", "East", "South", "West"), "after trick 2", ""),
        (up_to(OH_HELL, " 0\nplays"), "in the bidding, after 3 bids", "b0"),
        (up_to(OH_HELL, "  AS 9C"), "after trick 1", "b0 c0"),
        (up_to(OH_HELL, " QD 8C"), "in trick 2, after 2 cards", "b0 b1 c0 c1 c0 c1"),
        (up_to(ON_SCHEDULE, "  AS 9C"), "after trick 1", ""),
        (up_to(ON_SCHEDULE, " 9C"), "in trick 2, after 1 card", "b0 c0 c0"),
        (up_to(OH_HELL, " 7C AC"), "in trick 2, after 1 card", ""),
        (up_to(OH_HELL, "trick: 2C"), "after trick 1", ""),  # a bid of 2 shows that there were more
    ],
    ids=range(16),
)
def test_where_it_stops_and_whose_choices_can_be_judged(text, place, judged):
    hand = parse_record(text).entries[-1].hand
    assert hand.stop.place == place
    assert " ".join(f"{each.kind[0]}{each.seat}" for each in hand.decisions) == judged


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (up_to(OH_HELL, " 7H").replace("KS 4D", "QS 4D"), "Line 19: East cannot play QS: it is not in the hand"),
        (up_to(OH_HELL, " 7H").replace("KS 4D", "KS AS"), "Line 19: South cannot play AS: East has it"),
        (
            without(up_to(ROOK, " Y5 R5"), "East", "West").replace("R14 B9", "R14 R5"),
            "plays are impossible: East has R5",
        ),
        (up_to(OH_HELL, " 7H").replace("turn-up: 9S", "turn-up: AS"), "AS is the turn-up"),
        (up_to(OH_HELL, " 7H").replace("bids: 0 0 1 0\n", ""), "`bids: 1 0 2 1` is missing"),
        (up_to(OH_HELL, " 7H") + "\nWest: 2S", "Line 20: each player is dealt 2 cards, but West has 1"),
        (up_to(OH_HELL, " 7H") + "\nWest: 2S KS", "Line 20: KS was dealt to East already"),
        (without(TWO_TRICKS, "trump"), "`trump: red` is missing"),
        (without(TWO_TRICKS, "auction"), "`bids: 100 pass pass pass` is missing"),
        (without(TWO_TRICKS, "East").replace("R10 R13", "R10 B7"), "West cannot play B7.*ended at a renege"),
        (without(TWO_TRICKS, "East", "South").replace("R14 B9", "R14 Y7"), "Line 15: Y7 was put back"),
        (without(TWO_TRICKS, "East", "South").replace("R14 B9", "R14 B11"), "Line 15: B11 was the bidder's"),
        (without(TWO_TRICKS, "East", "South").replace("B6 B5", "B6 B7"), "B7 was not the bidder's"),
    ],
    ids=range(13),
)
def test_what_could_not_have_happened_is_refused(text, cause):
    with pytest.raises(sims.InputError, match=cause):
        parse_record(text)


@pytest.mark.parametrize("text", [ON_SCHEDULE, ROOK + "hand 2\n"], ids=["oh-hell", "rook"])
def test_an_earlier_hand_that_has_lost_a_line_is_refused_or_remarked_on(text):
    lines = text.splitlines()
    for place in range(lines.index("hand 1"), lines.index("hand 2")):
        if re.match("turn-up|bids|auction|discards|trump|trick", lines[place]):
            try:
                remark = parse_record("\n".join(lines[:place] + lines[place + 1 :])).entries[0].hand.doubt
            except sims.InputError as error:
                remark = str(error)
            assert re.match(r"Line \d+: |It is read as a whole hand of 2 cards|It is one trick short", remark)


def test_whole_tricks_with_nobodys_cards_are_a_whole_hand_with_a_remark():
    hand = parse_record(up_to(OH_HELL, "hand 2")).entries[0].hand
    assert hand.scores == [11, 10, 12, 0]
    assert "If it stopped early, give any player's cards" in hand.doubt
    assert not any(entry.hand.doubt for text in (OH_HELL, ON_SCHEDULE) for entry in parse_record(text).entries)
