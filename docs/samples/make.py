"""Write the sample guides beside this file, and the README's picture of one: `make samples`. It needs Chromium."""

import shutil
import tempfile
from dataclasses import replace
from pathlib import Path

from playwright.sync_api import sync_playwright

from tricklab import analysis, reports, sims

HERE = Path(__file__).resolve().parent
KEPT = "chart", "habits", "mistakes"
NOTE = "To stay small, this sample leaves out most of the evidence."

for rules in (sims.OhHell(), sims.Rook()):
    survey = analysis.survey(rules)
    opening = replace(survey, studies={name: survey.studies[name] for name in KEPT}, notes=[NOTE])
    with tempfile.TemporaryDirectory() as folder:
        shutil.copy(reports.write_report(opening, folder), HERE / f"{rules.game}.html")

with sync_playwright() as browsers:
    browser = browsers.chromium.launch(executable_path=shutil.which("chromium"))
    page = browser.new_page(viewport={"width": 1000, "height": 600})
    page.goto((HERE / "oh-hell.html").as_uri())
    page.locator(".opening").screenshot(path=HERE.parent / "figures/guide.png")
