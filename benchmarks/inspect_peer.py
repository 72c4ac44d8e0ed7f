"""Inspect's side of campaign_speed.py: URL, concurrency and conversations in, JSON out.

It runs under an interpreter that has inspect-ai and openai, with Inspect's default logging.
"""

import json
import sys
import tempfile
import time
from importlib.metadata import version

import inspect_ai
from inspect_ai.dataset import Sample
from inspect_ai.model import ChatMessageSystem, ChatMessageUser
from inspect_ai.solver import solver

ROUNDS = 10
BRIEFING = "Both players choose at once, and then both learn what was paid. " * 100
NEWS = "The other player cooperated, and each of you gets 3. Choose again. " * 3


@solver
def rounds():
    async def solve(state, generate):
        for number in range(ROUNDS):
            state.messages.append(ChatMessageUser(content=f"{state.sample_id}/{number}: {NEWS}"))
            state = await generate(state)
        return state

    return solve


def measure(url: str, concurrency: int, conversations: int) -> dict[str, object]:
    samples = [Sample([ChatMessageSystem(content=BRIEFING)]) for _ in range(conversations)]
    with tempfile.TemporaryDirectory() as folder:
        start = time.process_time()
        (log,) = inspect_ai.eval(
            inspect_ai.Task(dataset=samples, solver=rounds()),
            model="openai-api/mock/mock",
            model_base_url=url,
            model_args={"api_key": "unused", "stream": False},
            max_connections=concurrency,
            max_samples=concurrency,
            display="none",
            log_dir=folder,
        )
        cpu = time.process_time() - start
    if log.status != "success":
        raise SystemExit(f"Inspect failed: {log.error}")
    tokens = sum(usage.input_tokens for usage in log.stats.model_usage.values())
    calls = conversations * ROUNDS
    return {"cpu": cpu, "calls": calls, "tokens": tokens, "version": version("inspect-ai")}


if __name__ == "__main__":
    measure(sys.argv[1], 2, 2)
    print(json.dumps(measure(sys.argv[1], int(sys.argv[2]), int(sys.argv[3]))))
