"""Sampling a local model's reply: a legal move, a short speech or free text."""

import re
import threading
from collections.abc import Sequence

import torch

from fig.models.base import Completion, Finish, Request
from fig.models.network import Context, Network

_LONGEST_SPEECH = 30  # Tokens.
_SENTENCE = re.compile(r"\S+\s+\S+\s.*(\D\.|[!?])\W*$")  # Three words or more. "2." may be "2.5".
_NOT_SPEECH = re.compile(r"[<>\n\r]")


class Sampler:
    def __init__(self, temperature: float, seed: int | None) -> None:
        self._temperature = temperature
        self._generator = torch.Generator()
        if seed is None:
            self._generator.seed()
        else:
            self._generator.manual_seed(seed % 2**64)

    def draw(self, logits: torch.Tensor) -> int:
        if self._temperature == 0:
            return int(logits.argmax())
        weights = torch.softmax(logits / self._temperature, dim=0)
        return int(torch.multinomial(weights, 1, generator=self._generator))


@torch.inference_mode()
def answer(network: Network, request: Request, abandoned: threading.Event) -> Completion:
    context = Context(network, network.prompt(request.messages, not request.form), abandoned)
    sampler = Sampler(request.temperature, request.seed)
    form, cap = request.form, request.max_tokens * request.room
    finish: Finish = "stop"
    forced = True
    if form and (moves := form.moves or form.samples):
        text = choose([f"<move>{move}</move>" for move in moves], context, sampler)
    elif form and form.moves is not None:
        text = f"<say>{speak(context, sampler, min(_LONGEST_SPEECH, cap))}</say>"
    else:
        finish, forced = write_freely(context, sampler, cap), False
        text = network.decode(context.written)
    return Completion(
        text,
        finish=finish,
        input_tokens=context.prompt_length,
        cached_tokens=context.cached_tokens,
        output_tokens=len(context.written),
        cost=0.0,
        forced=forced,
        settings={
            "temperature": request.temperature,
            "max_tokens": cap,
            "seed": request.seed,
            "dtype": str(network.model.dtype).removeprefix("torch."),
        },
    )


def choose(replies: Sequence[str], context: Context, sampler: Sampler) -> str:
    """Walk the trie of the replies' tokens, asking the network only where it branches.

    The closing tag keeps one reply from being a prefix of another, as "bid 1" is of "bid 12".
    """
    left = {tuple(context.network.encode(reply)): reply for reply in replies}
    depth = 0
    while len(left) > 1:
        branches = sorted({tokens[depth] for tokens in left})
        token = branches[sampler.draw(context.scores(branches)) if len(branches) > 1 else 0]
        context.tokens.append(token)
        left = {tokens: reply for tokens, reply in left.items() if tokens[depth] == token}
        depth += 1
    tokens, reply = left.popitem()
    context.tokens.extend(tokens[depth:])
    return reply


def speak(context: Context, sampler: Sampler, limit: int) -> str:
    """One sentence on one line, with no tags in it."""
    network = context.network
    context.tokens.extend(network.encode("<say>"))
    start, speech = len(context.tokens), ""

    def ends_speech(token: int) -> bool:
        return token in network.ends or bool(_NOT_SPEECH.search(network.decode([token])))

    for _ in range(limit):
        logits = context.logits()
        token = sampler.draw(logits)
        while not speech and ends_speech(token):  # Something must be said first.
            logits[token] = -torch.inf
            token = sampler.draw(logits)
        if ends_speech(token):
            break
        context.tokens.append(token)
        speech = network.decode(context.tokens[start:]).strip()
        if _SENTENCE.match(speech):
            break
    return speech


def write_freely(context: Context, sampler: Sampler, limit: int) -> Finish:
    for _ in range(limit):
        token = sampler.draw(context.logits())
        if token in context.network.ends:
            return "stop"
        context.tokens.append(token)
    return "length"
