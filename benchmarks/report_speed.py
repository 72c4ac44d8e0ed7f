"""Time building, opening and exporting a report: python -m benchmarks.report_speed [COPIES ...]

A made-up player takes 102 suite scenarios for 15 trials of both arms, which is 3,060 episodes. A
larger run repeats those episodes under more models' names. Browser times need chromium and
chromedriver on the PATH.
"""

import random
import shutil
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import msgspec
import psutil

import fig
from benchmarks.feature_cases.stand_ins import Rambler
from fig.rubrics.verdict import Verdict
from fig.workspace.store import Labeller, writing
from tests.report.browsers import installed, launched

SCENARIOS, TRIALS = 102, 15


def repeat(out: Path, copies: int) -> None:
    with writing(out) as store, store.transaction():
        verdicts = store.query(
            "SELECT episode, seat, channel, labeller, rubric, verdict FROM verdicts"
        )
        traces = store.query("SELECT episode, trace FROM traces")
        for mark in (f"+{copy}" for copy in range(1, copies)):
            for episode, trace in traces:
                rows = store.rows(episode)
                copied = [
                    row._replace(episode=episode + mark, model=row.model + mark) for row in rows
                ]
                store.put_episode(copied, trace)
            for episode, seat, *labeller, verdict in verdicts:
                given = msgspec.json.decode(verdict, type=Verdict)
                store.put_verdict(episode + mark, seat, Labeller(*labeller), given)


def cpu() -> float:
    """Of this process and its children, among them the browser."""
    own = psutil.Process()
    return sum(sum(each.cpu_times()[:2]) for each in (own, *own.children(recursive=True)))


def timed(name: str, action: Callable[[], object]) -> None:
    wall, used = time.perf_counter(), cpu()
    action()
    print(f"  {name}: {cpu() - used:.2f} CPU-s, {time.perf_counter() - wall:.2f} s", flush=True)


def browse(report: Path) -> None:
    with tempfile.TemporaryDirectory() as downloads, launched("chromium", Path(downloads)) as page:
        time.sleep(3)  # for the browser to finish starting

        def visit(view: str) -> None:
            page.run("location.hash = arguments[0]", view)
            page.settle()

        timed("open", lambda: page.open(report))
        timed("list", lambda: visit("episodes"))
        timed("pair", lambda: page.click("#rows a"))
        timed("search", lambda: visit("episodes?q=absent+words"))


def measure(run: fig.Run) -> None:
    episodes = run.episodes
    print(f"{len(episodes):,} episodes, {episodes['status'].eq('ok').sum():,} finished")
    timed("build", fig.load(run.out).report)
    print(f"  size: {(run.out / 'report.html').stat().st_size / 1e6:.1f} MB")
    for format in ("jsonl", "csv", "parquet"):
        timed(format, lambda format=format: run.export(format))
    if installed("chromium"):
        browse(run.out / "report.html")


def main() -> None:
    scenarios = random.Random(0).sample(fig.suite(), SCENARIOS)
    with tempfile.TemporaryDirectory() as folder:
        base = Path(folder, "base")
        fig.Campaign(scenarios=scenarios, models=[Rambler()], trials=TRIALS).run(base).report()
        for copies in map(int, sys.argv[1:] or (1, 10)):
            out = shutil.copytree(base, Path(folder, str(copies)))
            repeat(out, copies)
            measure(fig.load(out))


if __name__ == "__main__":
    main()
