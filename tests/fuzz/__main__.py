"""Fuzz the parsers under a cap on time and memory: `make fuzz`, or `python -m fuzz cards --inputs 1000` in tests/."""

import argparse
import resource
import signal
import sys
import time
import traceback
from collections import Counter

from .trials import PARSERS, attempt

SECONDS, GIGABYTES = 2, 3  # for one input, and for the process
FIRST_SECONDS = 120  # the first few may wait for the compiler
MOST_SHOWN = 5


def hang(*_):
    raise TimeoutError(f"one input took over {SECONDS} seconds")


def fuzz(name, first, inputs):
    outcomes, slowest = Counter(), 0
    for number in range(first, first + inputs):
        is_warm, start = number >= first + 50, time.process_time()
        signal.setitimer(signal.ITIMER_PROF, SECONDS if is_warm else FIRST_SECONDS)
        try:
            outcomes[attempt(name, number)] += 1
        except Exception as error:
            outcomes["faults"] += 1
            if outcomes["faults"] <= MOST_SHOWN:
                traceback.print_exception(error, limit=-2, chain=False)
        signal.setitimer(signal.ITIMER_PROF, 0)
        slowest = max(slowest, (time.process_time() - start) * is_warm)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss >> 10
    print(
        f"{name}: {inputs:,} inputs from number {first:,}: {outcomes['read']:,} read, {outcomes['refused']:,} refused, "
        f"{outcomes['faults']:,} faults. Slowest {slowest:.2f} s; peak {peak:,} MB.",
        flush=True,
    )
    return outcomes["faults"]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="|".join(PARSERS))
    parser.add_argument("--inputs", type=int, default=100_000)
    parser.add_argument("--first", type=int, default=0, help="each input follows from its number")
    options = parser.parse_args()
    resource.setrlimit(resource.RLIMIT_AS, (GIGABYTES << 30,) * 2)
    signal.signal(signal.SIGPROF, hang)
    sys.exit(any([fuzz(name, options.first, options.inputs) for name in options.names or PARSERS]))  # noqa: C419


main()
