"""Write the sample guides beside this file, and the README's picture of one: `make samples`. It needs Chromium."""

import shutil
import tempfile
from dataclasses import replace
from pathlib import Path

from phone import chromium, resize
from selenium.webdriver.common.by import By

from tricklab import analysis, reports, sims

HERE = Path(__file__).resolve().parent
KEPT = "chart", "habits", "mistakes"
NOTE = "To stay small, this sample leaves out most of the evidence."

for rules in (sims.OhHell(), sims.Rook()):
    survey = analysis.survey(rules)
    opening = replace(survey, studies={name: survey.studies[name] for name in KEPT}, notes=[NOTE])
    with tempfile.TemporaryDirectory() as folder:
        shutil.copy(reports.write_report(opening, folder), HERE / f"{rules.game}.html")

with tempfile.TemporaryDirectory() as folder, chromium(Path(folder)) as browser:
    resize(browser, 1000, 600)
    browser.get((HERE / "oh-hell.html").as_uri())
    browser.find_element(By.CSS_SELECTOR, ".opening").screenshot(str(HERE.parent / "figures/guide.png"))
