"""CPU time and peak memory of each feature, at a small size and at ten times that.

    python -m benchmarks.features [WORD ...]   # only the rows whose name holds one of the words

Each row has a fresh process, which warms up at half the small size and then times each size once.
Child processes count. A ratio near 10 is linear growth; less means that a fixed cost dominates.
"""

import gc
import multiprocessing
import os
import resource
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from contextlib import chdir
from importlib import import_module
from math import ceil
from pathlib import Path

import psutil

from benchmarks.campaign_speed import peak_megabytes
from benchmarks.feature_cases import CASES

JOBS = ("engine", "campaigns", "results", "studies", "adapters")


def cpu() -> float:
    """Of this process, of children that have ended, and of those alive, such as the sandbox's."""
    ended = resource.getrusage(resource.RUSAGE_CHILDREN)
    alive = sum(sum(each.cpu_times()[:2]) for each in psutil.Process().children(recursive=True))
    return time.process_time() + ended.ru_utime + ended.ru_stime + alive


def measure(name: str, size: int) -> tuple[float, float]:
    """Milliseconds, and the peak megabytes of this process so far."""
    case = CASES[name]
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        action = case.prepare(size)
        gc.collect()
        start = cpu()
        action()
        spent = cpu() - start
    return 1000 * spent, peak_megabytes()


def row(name: str) -> str:
    case = CASES[name]
    if not case.unit:
        measure(name, 1)
        return f"| {name} | | {measure(name, 1)[0]:,.0f} | | | |"
    measure(name, ceil(case.size / 2))
    (small, low), (large, high) = measure(name, case.size), measure(name, 10 * case.size)
    memory = f"{low:.0f}, {high:.0f}" if case.memory else ""
    figures = f"{small:,.1f} | {large:,.1f} | {large / small:.1f} | {memory}"
    return f"| {name} | {case.size:,} {case.unit} | {figures} |"


def main(words: list[str]) -> None:
    os.environ["PYTHONPATH"] = str(Path(__file__).parents[1])  # commands import the stand-ins
    print("| Feature | Small size | CPU ms | At 10x | Ratio | Peak MB |\n|---|---|--:|--:|--:|--:|")
    for job in JOBS:
        import_module(f"benchmarks.feature_cases.{job}")
    for name in CASES:
        if not words or any(word in name for word in words):
            with ProcessPoolExecutor(1, multiprocessing.get_context("fork")) as process:
                print(process.submit(row, name).result(), flush=True)


if __name__ == "__main__":
    main(sys.argv[1:])
