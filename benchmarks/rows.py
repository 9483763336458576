"""How fast raw rows are written, and in how much memory: `python benchmarks/rows.py`. Each run is a new process."""

import json
import subprocess
import sys
import tempfile
from pathlib import Path

RUN = """
import json, resource, sys, time
from tricklab import analysis
from tricklab.sims.games import game_named

game, rows, path = sys.argv[1:]
rules = game_named(game).rules.load()
analysis.simulate(rules, hands=10, rows=path)
start = time.perf_counter()
analysis.simulate(rules, hands=int(rows) // rules.players, rows=path)
written = time.perf_counter()
analysis.simulate(rules, hands=int(rows) // rules.players)
times = written - start, time.perf_counter() - written
print(json.dumps([*times, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss]))
"""


def measured(game, rows, path):
    return json.loads(subprocess.check_output([sys.executable, "-c", RUN, game, str(rows), path]))


def main():
    with tempfile.TemporaryDirectory() as folder:
        for game in ("oh-hell", "rook"):
            for ending, sizes in ((".parquet", (10**6, 10**7)), (".csv", (10**6, 3 * 10**6))):
                path = Path(folder, f"rows{ending}")
                measured(game, 40, path)  # so that no run has the compiler in its memory
                (*_, fewer), (seconds, plain, more) = (measured(game, rows, path) for rows in sizes)
                print(
                    f"{game:<8}{ending:<9}{sizes[1] / seconds:>11,.0f} rows a second, in {seconds / plain:.1f} times "
                    f"the time of the totals alone; {sizes[1]:,} rows take {more / fewer:.2f} times the memory of "
                    f"{sizes[0]:,}"
                )


if __name__ == "__main__":
    main()
