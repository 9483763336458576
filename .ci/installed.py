"""Use the installed wheel, from a folder that has files named like the project's packages."""

import json
import subprocess
import sys
from pathlib import Path

from tricklab import analysis, reports, sims
from tricklab.app.web import server


def command(*arguments):
    program = Path(sys.executable).with_name("tricklab")
    return json.loads(subprocess.check_output([program, *arguments, "--json"]))


assert Path(sims.__file__).is_relative_to(sys.prefix), sims.__file__
advice = analysis.advise_bid(sims.OhHell(), "AS", turn_up="5S")
reports.show(advice)
assert advice.best == 1
assert command("bid", "oh-hell", "AS", "--turn-up", "5S") == advice.to_dict()
assert command("simulate", "oh-hell", "--games", "1k")["hands"] == 19_000
assert command("simulate", "rook", "--hands", "1k", "--table", "random")["played"] > 990
assert sims.player("rook", "strong").to_dict()["weights"]
assert command("sweep", "oh-hell", "--vary", "optimism=0,1", "--hands", "1k", "--out", "report")["points"]
assert "data:image/svg+xml" in Path("report/index.html").read_text(encoding="utf-8")
assert command("sheet", "rook", "samples/rook.csv", "--out", "sheet.html")["hands"] == 15
assert command("review", "samples/oh-hell-record.txt", "--deals", "50")["mistakes"]
assert server.create_app("127.0.0.1").routes  # it reads the page's files
