"""The house-rules form, comparisons, and what the browser stores."""

import json
from pathlib import Path

from tricklab import analysis, sims
from tricklab.sims.oh_hell.scoring import SCHEMES

STORED = json.loads((Path(__file__).parents[1] / "formats" / "page-store-1.json").read_text())


def saved_rules(phone, kind, tmp_path):
    (path := tmp_path / "rules.toml").write_text(phone.saved("#save-rules"))
    return kind.load(path)


def test_a_familys_scoring_is_entered_remembered_saved_and_used(phone, either_way, tmp_path):
    phone.go()
    phone.open("rules")
    phone.choose("#rule-scoring", "")
    phone.write("#rule-scoring-made", 20)
    phone.write("#rule-scoring-made-times-0", 2.5)
    phone.choose("#rule-scoring-took_fewer-term-0", "d^2")
    phone.write("#rule-scoring-took_fewer-times-0", -3)
    phone.look("scoring")
    phone.press("#house details:nth-child(2) summary")
    phone.choose("#rule-schedule", "a list")
    phone.write("#rule-schedule-0-number", 4)
    phone.press("#rule-schedule-more")
    phone.look("schedule")
    phone.reload()
    scoring = {"made": "20 + 2.5b", "made_zero": "10", "took_more": "0", "took_fewer": "0 - 3d^2"}
    assert saved_rules(phone, sims.OhHell, tmp_path) == sims.OhHell(scoring=scoring, schedule=[4, 2, 2])
    phone.open("pad")
    phone.press("#start")
    phone.type("1 2 2 0 1 2 0 1")
    assert phone.texts("#board .total") == ["0", "22.5", "25", "-12"]


def test_every_scheme_is_shown_as_a_form_that_keeps_its_points(phone):
    phone.go("#rules")
    for name in SCHEMES:
        phone.choose("#rule-scoring", name)
        phone.choose("#rule-scoring", "")
        phone.js(
            "for (const box of document.querySelectorAll('#house .rule .rule .fields:not(.term) input')) box.onchange()"
        )
        phone.settle()
        rules = sims.OhHell.from_dict(phone.stored("rules.oh-hell")["rules"])
        assert rules.scores(10) == sims.OhHell(scoring=name).scores(10)


def test_rules_that_clash_wait_until_they_fit_and_a_file_is_opened(phone, tmp_path):
    phone.go("?game=rook#rules")
    for group in range(2, 7):
        phone.press(f"#house details:nth-child({group}) summary")
    phone.choose("#rule-face_up_saves", "true")
    assert phone.text("#rules-state").startswith("Not in force yet.")
    phone.look("clash")
    phone.choose("#rule-face_up", "true")
    phone.choose("#rule-redeal", "no-counters")
    phone.press("#rule-numbers-1")
    phone.write("#rule-counters-1", 15)
    phone.look("rook-rules")
    expected = sims.Rook(face_up=True, face_up_saves=True, redeal="no-counters", numbers="1,5-14")
    assert saved_rules(phone, sims.Rook, tmp_path) == expected.replace(**{"counters.1": 15})
    sims.Rook("thirteens", target=400).save(path := tmp_path / "ours.toml")
    script = "const files = new DataTransfer(); files.items.add(new File([arguments[0]], 'ours.toml'));"
    script += (
        "const box = document.getElementById('rules-file'); box.files = files.files; box.onchange({ target: box })"
    )
    phone.js(script, path.read_text())
    assert phone.wait_for("#rules-state", "thirteens").startswith("In force: thirteens, 1 house rule.")
    phone.press("#undo-rule")
    assert "kentucky, 5 house rules" in phone.text("#rules-state")


def test_a_comparison_can_be_run_for_longer(phone):
    phone.forget(**{"rules.oh-hell": {"version": 1, "rules": {"schedule": [3, 2]}}})
    phone.go("#rules")
    phone.press("#comparison summary")
    phone.press('#variants [value="penalty"]')
    variants = [sims.OhHell(schedule=[3, 2], scoring=name) for name in ("exact", "basic")]
    for button, games in (("#compare", 1000), ("#longer", 5000)):
        phone.press(button)
        phone.wait_for("#compare", "Compare")
        assert phone.text("#verdict") == analysis.compare(variants, games=games).verdict
    phone.look("compare")


def test_what_the_first_version_stored_opens(phone):
    phone.forget(**STORED["items"])
    for address, totals in STORED["totals"].items():
        phone.go(address)
        assert (phone.texts("#board .total"), phone.text("#error")) == (totals, "")
    assert "Over 1 game" in phone.text("#error-rate")
    phone.press("#drill")
    assert phone.text("#sentence").startswith("A drill")


def test_what_a_later_version_stored_is_left_alone(phone):
    later = {"version": 2, "evenings": ["of some other shape"]}
    phone.forget(**{"evening.oh-hell": later})
    phone.go("#pad")
    phone.press("#start")
    phone.tap(1)
    assert "A later tricklab" in phone.text("#note")
    assert (phone.stored("evening.oh-hell"), phone.text("#board .said")) == (later, "bid 1")
