"""Compile every rule and player to a GPU's machine code, as `--device cuda` does. No GPU is needed."""

import os
import tempfile
from concurrent.futures import ThreadPoolExecutor

from tricklab.sims.gpu.library import code_for

KERNELS = [
    ("90", "play tricklab.sims.rook.compiled.engine learned"),
    ("80", "play tricklab.sims.oh_hell.compiled.engine learned"),
    ("90", "seat"),
    ("90", "count tricklab.sims.oh_hell.compiled.runs count_results 3"),
]

with tempfile.TemporaryDirectory() as empty, ThreadPoolExecutor(2) as pool:
    os.environ["TRICKLAB_CACHE"] = empty
    for (model, order), code in zip(KERNELS, pool.map(lambda kernel: code_for(*kernel), KERNELS), strict=True):
        assert code.startswith(b"\x7fELF"), order
        assert b".text.kernel" in code, order
        print(f"sm_{model} {order}: {len(code):,} bytes")
