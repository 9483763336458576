"""Run the cookbook's commands at full size, and check that each figure quoted under them is one that they print."""

import re
import shlex
import subprocess
import sys
import tempfile
from pathlib import Path

PROGRAM = Path(sys.executable).with_name("tricklab")
PAGE = (Path(__file__).parents[1] / "docs/cookbook.md").read_text(encoding="utf-8")


def figures(text):
    """Without their signs, since a sentence may say `loses` where a table has a minus."""
    return re.findall(r"\d[\d,.]*%? ±[\d,.]*\d", " ".join(text.split()))


checked, stale = 0, []
with tempfile.TemporaryDirectory() as folder:
    for question in re.split(r"(?m)^#{2,3} ", PAGE)[1:]:
        title = question.splitlines()[0]
        quoted = figures(question)
        lines = re.findall(r"(?m)^tricklab (.*)", question) if quoted else []
        printed = [subprocess.check_output([PROGRAM, *shlex.split(line)], cwd=folder, text=True) for line in lines]
        stale += [f"{title} {figure}" for figure in quoted if figure not in figures(" ".join(printed))]
        checked += len(quoted)
assert checked > 30, "the figures were not found"
if stale:
    sys.exit("The commands do not print these figures:\n" + "\n".join(stale))
print(f"All {checked} figures of the cookbook are as printed.")
