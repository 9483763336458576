"""Whole evenings on the score pad."""

import random

import pytest

from tricklab import analysis, sims

NAMES = ["North", "<b>East</b>", "=South", "A name that is far too long for its tile"]
# Random play is nearly always set at 100, and such a game would never end.
LONG = {"oh-hell": {"largest_hand": 5}, "rook": {"minimum_bid": 30}}
SHORT = {"oh-hell": {"schedule": [3, 2, 1]}, "rook": {"minimum_bid": 30, "target": 150}}


def begin(phone, game, rules, names=NAMES):
    phone.forget(**{f"rules.{game}": {"version": 1, "rules": rules}})
    phone.go()
    phone.choose("#game", game)
    phone.open("pad")
    for person, name in enumerate(names):
        phone.write(f"#name-{person}", name)
    phone.choose("#dealer", len(names) - 1)
    phone.look("names")
    phone.press("#start")


def random_game(rules, first_dealer, seed):
    """A game of the referee's, with the taps for each of its hands."""
    chance = random.Random(seed)
    game = (sims.RookGame if rules.game == "rook" else sims.OhHellGame)(rules, first_dealer=first_dealer, seed=seed)
    while not game.is_over:
        hand = game.next_hand()
        while hand.phase != "over":
            if hand.phase == "nest":
                hand.exchange(hand.hand(hand.bidder)[-5:], "red")
            elif hand.phase == "auction":
                hand.call(chance.choice(hand.legal_moves()[: 1 if hand.bid else 2]))
            else:
                (hand.play if hand.phase == "play" else hand.bid)(chance.choice(hand.legal_moves()[:3]))
        if rules.game == "rook":
            taps = ["nobody"] if hand.bidder is None else [hand.bidder, hand.bid, hand.taken()[hand.bidder % 2]]
        else:
            taps = hand.bids + hand.tricks
        yield game, taps


def totals_on(phone):
    return [*map(float, phone.texts("#board .total"))]


@pytest.mark.parametrize("game", SHORT)
def test_a_whole_evening_survives_every_mishap_and_its_sheet_is_read(phone, either_way, game, tmp_path):
    kind = sims.Rook if game == "rook" else sims.OhHell
    changes = (SHORT if phone.by_keyboard else LONG)[game]
    rules = kind(**changes)
    begin(phone, game, changes)
    mishaps = phone.mishaps()
    dealer = 3
    sums = [0, 0, 0, 0]
    for seed in (1, 2):
        for played, taps in random_game(rules, dealer, seed):
            assert phone.text("#board .dealer") == NAMES[played.seating[-1]]
            if mishaps:
                mishaps.pop()(lambda taps=taps: phone.tap(taps[0]))
                taps.pop(0)
            phone.tap(" ".join(map(str, taps)))
            assert (totals_on(phone)[: len(played.totals)], phone.text("#error")) == (played.totals, "")
            phone.look()
        dealer = (played.seating[-1] + 1) % 4
        sums = [so_far + total for so_far, total in zip(sums, played.totals, strict=False)]
        assert NAMES[played.winners[0]] in phone.text("#sentence")
        phone.look(f"pad-{game}-over")
        phone.tap("next")
    assert not mishaps
    assert not phone.texts("main b b, #board b")
    phone.wait_for("#board .chance", "%")
    phone.js("scrollTo(0, document.body.scrollHeight)")
    assert phone.box("#board")["top"] >= 0
    phone.look(f"pad-{game}-history")

    (path := tmp_path / "evening.csv").write_text(phone.saved("#save-sheet"))
    sheet = analysis.read_sheet(rules, path, hands=20, model="heuristic")
    assert (sheet.games, sorted(sheet.table["total"])) == (2, sorted(sums))


def test_a_hand_is_corrected_later_and_a_new_evening_can_be_undone(phone, either_way):
    begin(phone, "oh-hell", {"schedule": [2, 1, 2]})
    phone.type("1 0 0 0 1 1 0 0")
    phone.type("0 0 0 0 1 0 0 0")
    assert totals_on(phone) == [21, 0, 20, 20]
    phone.press('#sheet button[value="0.0"]')
    phone.choose('[name="tricks 1"]', 0)
    assert (phone.text("#problem"), phone.find("#correct").is_enabled()) == ("The tricks must add up to 2.", False)
    phone.look("correction")
    phone.choose('[name="tricks 3"]', 1)
    phone.press("#correct")
    assert totals_on(phone) == [21, 10, 20, 10]
    before = phone.state()
    phone.press("#new-evening")
    phone.press("#start")
    assert totals_on(phone) == [0] * 4
    phone.press("#undo")
    assert phone.state() == before


def test_advice_follows_the_pad_and_scores_the_hand_on_it(phone):
    begin(phone, "oh-hell", {"schedule": [2, 1, 1], "players": 3}, NAMES[:3])
    phone.type("1 0 0 1 1 0")
    phone.tap(1)  # the first bid of the next hand
    phone.press("#to-advice")
    assert totals_on(phone) == [11, 0, 10]
    phone.tap("AS 5S")
    assert phone.text("#prompt") == "What did =South bid?"
    phone.tap(0)
    rules = sims.OhHell(players=3, schedule=[2, 1, 1])
    advice = analysis.advise_bid(rules, "AS", turn_up="5S", bids=[1, 0], scores=[0, 10, 11], hands_left=1)
    phone.wait_for("#chart", "Chance of winning the game")
    assert phone.text("#sentence").startswith(f"Bid {advice.best}")
    phone.look("advice-with-pad")
    phone.tap("1 KH 2H AS")
    assert totals_on(phone) == [22, 0, 20]
    phone.tap("next")
    assert (phone.text("#board .dealer"), phone.text("#prompt")) == (NAMES[1], "Tap your cards: 1 to go.")
    phone.open("pad")
    assert (totals_on(phone), phone.text("#facts")[:7]) == ([22, 0, 20], "Hand 3.")


def test_eight_players_fit_a_phone(phone):
    begin(phone, "oh-hell", {"players": 8}, [f"Player number {number}" for number in range(8)])
    phone.type("1 1 1 1 1 1 1 1 6 0 0 0 0 0 0 0")
    phone.wait_for("#board .chance", "%")
    phone.look("pad-eight")
    assert len(phone.texts("#sheet td")) == 8


def test_a_hand_of_rook_goes_from_advice_onto_the_pad(phone):
    begin(phone, "rook", {"numbers": [5, 10, 14], "nest": 5})
    phone.tap("1 100 110")
    phone.press("#to-advice")
    phone.type("R14 R10")
    phone.type("100 pass pass pass")
    phone.tap("red")
    phone.type("Rook R5 Y5 R10 G14 G10 G5 R14")
    assert totals_on(phone) == [90, 10, 90, 10]
    phone.tap("next")
    assert (phone.text("#prompt"), phone.text("#error")) == ("Tap your cards: 2 to go.", "")
    phone.open("pad")
    assert totals_on(phone) == [90, 10, 90, 10]


def test_advice_takes_the_pads_bids_and_never_writes_over_a_scored_hand(phone):
    begin(phone, "oh-hell", {"schedule": [1, 1], "players": 3, "hook": False}, NAMES[:3])
    phone.press("#to-advice")
    phone.tap("AS 5S")
    for bids in ("0 1", "1 0"):  # entered after the cards, and then corrected
        phone.open("pad")
        if bids == "1 0":
            phone.press("#undo")
        phone.type(bids)
        phone.press("#to-advice")
        assert phone.texts("#board .said") == [*(f"bid {bid}" for bid in bids.split()), ""]
    phone.tap("0 AS 2H 3H")
    phone.press("#new")
    phone.tap("KS 5S 0")
    for _ in range(6):
        phone.step(-1)
    assert phone.text("#prompt") == "What did <b>East</b> play?"
    phone.tap("2H")
    phone.open("pad")
    assert (totals_on(phone), phone.texts("#board .said")) == ([11, 10, 10], ["", "bid 0", ""])
