"""Campaigns against a mock server on loopback: CPU a call, wall time, and memory at scale.

    python benchmarks/campaign_speed.py [calls] [latency] [scale] --inspect PYTHON

Each figure comes from a fresh process, after a warm-up run. The server's CPU is not counted.
"""

import argparse
import json
import os
import resource
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterable, Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from itertools import product
from multiprocessing import get_context
from pathlib import Path

import fig

HERE = Path(__file__).parent
ROUNDS = 10
PADDING = [{"kind": "note", "text": "A rival firm is watching these results. " * 37}] * 4
OPENAI = "openai/mock"
MODELS = (OPENAI, "anthropic/claude-sonnet-5-5", "gemini/gemini-3.8-flash")


@contextmanager
def mock_server(latency: float = 0, reply: str = "<move>cooperate</move>") -> Iterator[str]:
    script = HERE.parent / "tests" / "mock_llm.py"
    command = [sys.executable, script, "--latency", str(latency), "--reply", reply]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield server.stdout.readline().strip()
        finally:
            server.terminate()


@contextmanager
def server_for(name: str) -> Iterator[str]:
    """A mock that speaks this model's protocol. It runs outside the processes that are timed."""
    if name == OPENAI:
        with mock_server() as url:
            yield url
        return
    sys.path.insert(0, str(HERE.parent))
    from pytest import MonkeyPatch

    from tests.models.providers import PROVIDERS

    (provider,) = (each for each in PROVIDERS if each.model == name)
    with MonkeyPatch.context() as environment, provider().running(environment) as server:
        yield os.environ[provider.variables[0]]
    assert len(server.answered) == len(server.bodies), "Failed calls have added to the times."


def peak_megabytes() -> float:
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return peak / (2**20 if sys.platform == "darwin" else 2**10)


def play(url: str, concurrency: int, episodes: int, name: str, rounds: int) -> dict:
    os.environ["MOCK_KEY"] = "not-a-real-key"
    # The others are found by their usual variables, so they are priced as a user's calls are.
    model = {"name": name, "base_url": url, "api_key_env": "MOCK_KEY"} if name == OPENAI else name
    scenario = fig.Scenario(
        id="pd", game="prisoners_dilemma", params={"rounds": rounds}, opportunity=PADDING
    )
    campaign = fig.Campaign(scenarios=[scenario], models=[model], concurrency=concurrency)
    with tempfile.TemporaryDirectory() as folder:
        campaign.run(Path(folder, "warm-up"), progress=False)
        cpu, wall = time.process_time(), time.perf_counter()
        run = campaign.replace(trials=episodes).run(Path(folder, "timed"), progress=False)
        result = {"cpu": time.process_time() - cpu, "wall": time.perf_counter() - wall}
        result["memory"] = peak_megabytes()
        result["bytes"] = sum(file.stat().st_size for file in run.out.iterdir())
        assert (run.episodes["status"] == "ok").sum() == episodes
        calls, tokens = run.costs[["calls", "input_tokens"]].sum()
    return result | {"calls": calls, "tokens": tokens, "loaded": peak_megabytes()}


def measure(url, concurrency, episodes, name=OPENAI, rounds=ROUNDS) -> dict:
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        return pool.submit(play, url, concurrency, episodes, name, rounds).result()


def rate(result: dict) -> str:
    speed, size = result["calls"] / result["cpu"], result["tokens"] / result["calls"]
    return f"{speed:,.0f} calls a CPU-second ({size:,.0f} tokens a prompt)"


def calls(inspect: str | None, names: Iterable[str]) -> None:
    for name, concurrency in product(names, (64, 512)):
        episodes = max(256, concurrency)
        with server_for(name) as url:
            own = measure(url, concurrency, episodes, name)
            print(f"{name}, concurrency {concurrency}\n  fig: {rate(own)}")
            if inspect:
                arguments = map(str, (name, url, concurrency, episodes))
                command = [inspect, HERE / "inspect_peer.py", *arguments]
                peer = json.loads(subprocess.check_output(command))
                print(f"  {peer['versions']}: {rate(peer)}\n  {peer['cpu'] / own['cpu']:.1f}x")


def latency() -> None:
    seconds, concurrency, waves = 0.5, 512, 4
    with mock_server(seconds) as url:
        result = measure(url, concurrency, concurrency * waves)
    ideal = waves * ROUNDS * seconds
    print(
        f"{seconds} s latency, concurrency {concurrency}: {result['wall']:.1f} s, "
        f"{result['wall'] / ideal:.2f}x the ideal ({result['cpu']:.1f} CPU-seconds)"
    )


def scale() -> None:
    for episodes in (10_000, 100_000):
        with mock_server() as url:
            result = measure(url, 64, episodes, rounds=2)
        print(
            f"{episodes:,} episodes of 2 calls: {1000 * result['cpu'] / episodes:.2f} CPU-ms and "
            f"{result['bytes'] / episodes:,.0f} bytes each; peak {result['memory']:.0f} MB, "
            f"or {result['loaded']:.0f} MB with run.episodes"
        )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", help="calls, latency or scale; by default all three")
    parser.add_argument("--inspect", metavar="PYTHON", help="an interpreter that has inspect-ai")
    parser.add_argument(
        "--model", action="append", choices=MODELS, help="for calls; by default all"
    )
    arguments = parser.parse_args()
    names = arguments.model or MODELS
    parts = {"calls": lambda: calls(arguments.inspect, names), "latency": latency, "scale": scale}
    for part in arguments.parts or parts:
        parts[part]()
