"""The pages that a review and a sheet are written to."""

from pathlib import Path

from tricklab import analysis, reports, sims

SAMPLES = Path(__file__).parents[2] / "samples"


def test_exported_pages_fit_a_phone_and_keep_names_as_text(phone, tmp_path):
    name = "<img src=x onerror=alert(1)>"
    (tmp_path / "sheet.csv").write_text((SAMPLES / "oh-hell-by-player.csv").read_text().replace("North", name))
    (tmp_path / "record.txt").write_text((SAMPLES / "oh-hell-record.txt").read_text().replace("North", "<b>N</b>"))
    for kind, shown, result in (
        ("sheet", name, analysis.read_sheet(sims.OhHell(), tmp_path / "sheet.csv", hands=200)),
        ("review", "<b>N</b>", analysis.review(tmp_path / "record.txt", deals=100)),
    ):
        reports.export(result, path := tmp_path / f"{kind}.html")
        phone.driver.get(path.as_uri())
        assert shown in phone.texts("td")
        assert not phone.texts("img, b")
        phone.look(kind)
