"""Hands a second on a GPU, beside all of the processor's cores in the same run: `python benchmarks/gpu.py`.

Each workload goes through the public function, with its statistics. The two must also agree on the processor's share.
"""

import sys
import time
from functools import partial

from tricklab import analysis, sims
from tricklab.sims.running import devices
from tricklab.sims.running.runner import Runner

OH_HELL, ROOK = sims.OhHell(), sims.Rook("tournament")
ROUNDS = 2


def simulate(rules, table, count, unit="hands", **how):
    result = analysis.simulate(rules, table=table, **{unit: count}, **how)
    return result, result.hands


def arena(count, **how):
    result = analysis.arena(OH_HELL, "strong", "heuristic", hands=count, **how)
    return result, result.hands * result.rotations


def advice(count, **how):
    result = analysis.advise_bid(OH_HELL, "AS KS 8S AH 9H 4H KD 3D 7C 2C", turn_up="5S", bids=[2], deals=count, **how)
    return result, count * len(result.table)


# With the count for the processor and for the GPU.
WORKLOADS = {
    "Oh Hell, heuristic": (partial(simulate, OH_HELL, "heuristic"), 20_000_000, 1_000_000_000),
    "Oh Hell, strong": (partial(simulate, OH_HELL, "strong"), 1_000_000, 30_000_000),
    "Oh Hell, heuristic, whole games": (partial(simulate, OH_HELL, "heuristic", unit="games"), 500_000, 3_000_000),
    "Oh Hell, strong, whole games": (partial(simulate, OH_HELL, "strong", unit="games"), 70_000, 1_000_000),
    "Oh Hell, arena of strong and heuristic": (arena, 500_000, 10_000_000),
    "Oh Hell, advice among strong": (advice, 100_000, 1_000_000),
    "Rook, tournament, heuristic": (partial(simulate, ROOK, "heuristic"), 5_000_000, 50_000_000),
    "Rook, tournament, strong": (partial(simulate, ROOK, "strong"), 500_000, 15_000_000),
}


def rate(work, count, device):
    start = time.perf_counter()
    return work(count, device=device)[1] / (time.perf_counter() - start)


def main():
    try:
        print(f"{devices.opened('cuda').name}, and {Runner.checked(0).threads} cores")
    except sims.InputError as error:
        print(f"Not measured. {error}")
        return
    print(f"{'Hands a second':<40}{'Processor':>14}{'GPU':>16}{'Times':>8}")
    for name, (work, few, many) in WORKLOADS.items():
        if work(few, device="cuda")[0].to_dict() != work(few, device="cpu")[0].to_dict():
            sys.exit(f"{name}: the GPU's numbers are not the processor's.")
        cpu, gpu = (max(rate(work, *each) for _ in range(ROUNDS)) for each in ((few, "cpu"), (many, "cuda")))
        print(f"{name:<40}{cpu:>14,.0f}{gpu:>16,.0f}{gpu / cpu:>8.1f}", flush=True)


if __name__ == "__main__":
    main()
