"""Whole practice games, and the tutor."""

import json

import pytest
from practising import shown_too_soon

from tricklab import analysis
from tricklab.sims.records.reading import parse_record

SHORT = {"oh-hell": {"schedule": [4, 3, 2]}, "rook": {"target": 100, "all_pass": "dealer-takes"}}


def begin(phone, game, rules, seed, **settings):
    """The page draws its own seeds, so it is handed a game to go on with."""
    begun = {"game": game, "rules": rules, "opponents": "club", "seed": seed, "hands": []}
    kept = {
        f"practice.{game}": {"version": 1, "game": begun, **settings},
        f"rules.{game}": {"version": 1, "rules": rules},
    }
    phone.forget(**kept)
    phone.go()
    phone.choose("#game", game)
    phone.open("practice")


def move(phone, bids=False):
    """The first key, which in Rook is a pass unless the player is to bid."""
    keys = phone.choices()
    phone.tap(keys[1] if bids and keys[0] == "pass" and keys[1:] else keys[0])


@pytest.mark.parametrize("game", SHORT)
def test_a_whole_game_survives_every_mishap_and_shows_no_hidden_card(phone, either_way, game, tmp_path):
    begin(phone, game, SHORT[game] if phone.by_keyboard else {}, 7, tutor="hints")
    mishaps = phone.mishaps()
    taps = 0
    while phone.text("#prompt") != "The game is over.":
        is_first_hand = phone.text("#facts").startswith("Hand 1.")
        if (taps := taps + 1) % 2 == 0 and mishaps:
            mishaps.pop()(lambda bids=is_first_hand: move(phone, bids))
        else:
            move(phone, is_first_hand)
        assert (phone.text("#error"), taps < 400) == ("", True)
        phone.look(f"practice-{game}-{taps}" if taps in (3, 12) else "")
    assert not mishaps
    totals = [*map(float, phone.texts("#board .total"))]
    verdict = phone.text("#sentence")
    phone.wait_for("#error-rate", "Over 1 game under")
    assert "your errors cost" in phone.text("#review")
    phone.press("#review summary")
    phone.look(f"practice-{game}-end")

    (path := tmp_path / "record.txt").write_text(record := phone.saved("#save-record"))
    assert (
        shown_too_soon(record, [(asked, json.loads(reply)) for asked, reply in phone.server.exchanges("practice")])
        == []
    )
    entries = parse_record(record).entries
    assert totals == [sum(each.hand.scores[each.seating.index(person)] for each in entries) for person in range(4)]
    assert verdict.endswith(f"the game, with {max(totals):g}.")
    (kept,) = phone.stored(f"lessons.{game}")["games"]
    if phone.by_keyboard:  # the shorter game
        assert kept["rate"]["value"] == pytest.approx(analysis.review(path).people["error"][0] / len(entries))

    phone.tap("next")
    phone.reload()
    assert phone.text("#facts").startswith("Hand 1.")
    assert "Over 1 game" in phone.text("#error-rate")


def test_the_tutor_comments_hints_and_keeps_the_position_as_a_drill(phone, either_way):
    begin(phone, "oh-hell", {"schedule": [5]}, 1)
    before = phone.state()
    phone.press("#hint")
    best = phone.wait_for("#sentence", r"^Bid \d:")[4]
    assert phone.texts("#choices .advised") == [best]
    assert phone.texts("#reasons li")
    phone.look("hint")
    phone.tap(5)
    assert phone.wait_for("#sentence", "was better").startswith(f"Bidding {best} was better. Bidding 5 cost ")
    assert phone.texts("#reasons li")[0].startswith("After bidding 5, your bid is made")
    phone.look("comment")
    phone.press("#again")
    assert phone.state() == before
    phone.tap(best)
    playing = phone.state()

    for answer, verdict in ((5, "was better"), (best, "tutor's choice"), (best, "tutor's choice")):
        phone.tap("next") if phone.choices() == ["next"] else phone.press("#drill")
        assert phone.state() == before
        phone.tap(answer)
        phone.wait_for("#sentence", verdict)
    phone.tap("next")
    assert "no drills now" in phone.text("#note")
    assert phone.state() == playing

    phone.press("#undo")
    assert phone.state() == before
    phone.tap(5)
    phone.wait_for("#drill", "1")
    playing = phone.state()
    phone.press("#drill")
    phone.press("#new-game")
    phone.press("#undo")
    assert phone.state() == playing
    phone.press("#undo")
    phone.choose("#tutor", "silent")
    phone.server.replies.clear()
    phone.tap(5)
    phone.press("#undo")
    assert (phone.server.exchanges("tutor"), phone.find("#hint").is_enabled()) == ([], False)


def test_a_new_game_can_be_taken_back_and_expert_plays(phone):
    begin(phone, "rook", {}, 2, tutor="silent")
    phone.choose("#against", "expert")
    for _ in range(3):
        move(phone)
    before = phone.state()
    phone.press("#new-game")
    phone.press("#undo")
    assert phone.state() == before
    assert phone.server.exchanges("practice")[-1][0]["opponents"] == "expert"


def test_a_double_tap_plays_one_card(phone):
    begin(phone, "oh-hell", {"schedule": [1, 5, 5], "hook": False}, 1, tutor="silent")
    while phone.choices() != ["next"]:
        move(phone)
    phone.double_tap("next")
    assert phone.text("#prompt") == "Your bid."
    phone.double_tap(0)
    phone.double_tap(phone.choices()[0])
    assert len(phone.texts("#choices .gone")) == 1
