"""Check in the assembly that every loop over lanes is vector code: `python benchmarks/vectors.py`.

Each function that loops over lanes is compiled afresh. The check fails if fewer loops come out as vector code, or as
a block copy, than went in. The last column names the widest registers in the function's assembly.
"""

import ast
import inspect
import os
import re
import sys
import tempfile
import textwrap
from functools import cache


def lane_loops(function) -> int:
    """How many loops in the function's source run over lanes. Their variable is always `i`."""
    tree = ast.parse(textwrap.dedent(inspect.getsource(function)))
    return sum(isinstance(node, ast.For) and getattr(node.target, "id", "") == "i" for node in ast.walk(tree))


def main() -> int:
    from numba.core import event

    from tricklab import analysis, sims
    from tricklab.sims.engine.compiler import helper, jit

    helper.compile_together = lambda *_: None  # so that all is compiled in this process

    with event.install_recorder("numba:compile") as recorder:
        for table in ("heuristic", "random", "strong"):
            analysis.advise_bid(sims.OhHell(), "AS 2C", trump="S", bids=[1], table=table, deals=10)
            analysis.advise_bid(sims.Rook(), "R5 6 7 8 9 10 11 12 13", auction=[100], table=table, deals=10)
    compiled = {each.data["dispatcher"].py_func: each.data["dispatcher"] for _, each in recorder.buffer}
    results = [result for dispatcher in compiled.values() for result in dispatcher.overloads.values()]
    # A stage is optimised only where it is linked in: in a kernel or an entry.
    libraries = [each.library for each in results if "helper" not in each.library.name]
    libraries += [entry._library for entry in jit.ENTRIES]
    codes, failures = [library.get_llvm_str() for library in libraries], 0
    assemblies = cache(lambda number: libraries[number].get_asm_str())
    print(f"{'Function':<52}{'Loops':>6}{'Vector':>8}  Widest registers")
    for function, dispatcher in compiled.items():
        if not function.__module__.startswith("tricklab") or not (loops := lane_loops(function)):
            continue
        for result in dispatcher.overloads.values():
            name = re.escape(result.fndesc.mangled_name)
            definition = re.compile(rf"^define [^\n]*@{name}\(.*?^}}", re.S | re.M)
            number, code = next((n, found[0]) for n, each in enumerate(codes) if (found := definition.search(each)))
            assembly = re.search(rf"^_?{name}:.*?(\.Lfunc_end|\.cfi_endproc)", assemblies(number), re.S | re.M)[0]
            vector = len(re.findall(r"^vector\.body\d*:|call void @llvm\.mem(?:cpy|set)", code, re.M))
            widest = next((kind for kind in ("zmm", "ymm", "xmm", ".2d") if kind in assembly), "none")
            failures += (short := vector < loops)
            label = f"{function.__module__.removeprefix('tricklab.sims.')}.{function.__name__}".replace("compiled.", "")
            print(f"{label:<52}{loops:>6}{vector:>8}  {widest}{'  <- scalar' * short}")
    return 1 if failures else 0


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as empty:
        os.environ["TRICKLAB_CACHE"] = empty
        sys.exit(main())
