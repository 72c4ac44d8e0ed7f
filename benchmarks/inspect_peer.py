"""Inspect's side of campaign_speed.py: model, URL, concurrency and conversations in, JSON out.

It runs under an interpreter that has inspect-ai, openai, anthropic and google-genai. Each protocol
goes through Inspect's own provider for it, unstreamed as in fig, with Inspect's default logging.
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
KEY = "test-key-0123456789"  # The mocks' own. Given none, Inspect may send one of the user's.
BRIEFING = "Both players choose at once, and then both learn what was paid. " * 100
NEWS = "The other player cooperated, and each of you gets 3. Choose again. " * 2
ASK = "\nLegal moves: cooperate | defect\nReply with <move>, as before."  # The mocks answer this.
# By fig's name for a provider: Inspect's name, the client that it uses, and the model's arguments.
PROVIDERS = {
    "openai": ("openai-api/mock", "openai", {"stream": False}),
    "anthropic": ("anthropic", "anthropic", {"streaming": False}),
    "gemini": ("google", "google-genai", {"streaming": False}),
}


@solver
def rounds():
    async def solve(state, generate):
        for number in range(ROUNDS):
            news = f"{state.sample_id}/{number}: {NEWS}{ASK}"
            state.messages.append(ChatMessageUser(content=news))
            state = await generate(state)
        return state

    return solve


def measure(name: str, url: str, concurrency: int, conversations: int) -> dict[str, object]:
    provider, model = name.split("/")
    prefix, client, arguments = PROVIDERS[provider]
    samples = [Sample([ChatMessageSystem(content=BRIEFING)]) for _ in range(conversations)]
    with tempfile.TemporaryDirectory() as folder:
        start = time.process_time()
        (log,) = inspect_ai.eval(
            inspect_ai.Task(dataset=samples, solver=rounds()),
            model=f"{prefix}/{model}",
            model_base_url=url.removesuffix("/v1beta"),
            model_args=arguments | {"api_key": KEY},
            max_tokens=16_384,  # fig's. Anthropic's client would stream for Inspect's own.
            max_connections=concurrency,
            max_samples=concurrency,
            display="none",
            log_dir=folder,
        )
        cpu = time.process_time() - start
    if log.status != "success":
        raise SystemExit(f"Inspect failed: {log.error}")
    tokens = sum(usage.input_tokens for usage in log.stats.model_usage.values())
    versions = f"Inspect {version('inspect-ai')}, with {client} {version(client)}"
    return {"cpu": cpu, "calls": conversations * ROUNDS, "tokens": tokens, "versions": versions}


if __name__ == "__main__":
    name, url, concurrency, conversations = sys.argv[1:]
    measure(name, url, 2, 2)
    print(json.dumps(measure(name, url, int(concurrency), int(conversations))))
