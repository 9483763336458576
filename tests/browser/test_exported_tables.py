"""On a phone, the rows of an exported page's wide tables become labelled cards."""

from pathlib import Path

from phone import TOO_WIDE

from tricklab import analysis, reports, sims

SAMPLES = Path(__file__).parents[2] / "samples"
LONG_NAME = "<b>N</b>" + "o" * 30 + "rth"
LABELS = """
const cells = [...document.querySelectorAll("table.wide")].at(-1).querySelectorAll("tbody tr:first-child td");
return [...cells].map((cell) => getComputedStyle(cell, "::before").content !== "none" && cell.dataset.label);
"""


def exported_pages(folder):
    record = folder / "record.txt"
    record.write_text((SAMPLES / "oh-hell-record.txt").read_text().replace("North", LONG_NAME))
    sheet = folder / "sheet.csv"
    sheet.write_text((SAMPLES / "oh-hell-by-player.csv").read_text().replace("North", "<img src=x onerror=alert(1)>"))
    results = {
        "sheet-oh-hell": analysis.read_sheet(sims.OhHell(), sheet, hands=20, model="heuristic"),
        "sheet-rook": analysis.read_sheet(sims.Rook(), SAMPLES / "rook.csv", hands=20, model="heuristic"),
        "review-rook": analysis.review(SAMPLES / "rook-record.txt", table="heuristic", deals=50),
        "review-oh-hell": analysis.review(record, table="heuristic", deals=50),
    }
    for name, result in results.items():
        reports.export(result, folder / f"{name}.html")
        yield folder / f"{name}.html"


def test_no_exported_page_scrolls_sideways_or_takes_a_name_for_markup(driver, tmp_path):
    for page in exported_pages(tmp_path):
        driver.get(page.as_uri())
        assert driver.execute_script(TOO_WIDE) == [], page.name
        assert not driver.execute_script("return document.querySelector('img, b')")
    assert LONG_NAME in driver.execute_script("return document.body.textContent")
    assert driver.execute_script(LABELS)[:3] == ["Player", "Turn", "Chose"]
