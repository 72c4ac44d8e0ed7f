"""A transformers network, and the key-value cache that its calls share."""

import re
import threading
from collections import OrderedDict
from collections.abc import Sequence
from concurrent.futures import CancelledError
from datetime import datetime
from functools import cache
from hashlib import sha256
from typing import Any

import torch
import transformers
from huggingface_hub.utils.tqdm import enable_progress_bars

from fig.models.base import Fatal, Message, TooLong
from fig.models.weights import load_weights

# Prompts are always read in these aligned blocks, cached or not. The arithmetic is then the same
# whatever was asked before, so a reply does not depend on the order of calls.
BLOCK = 32
_LEAST_CACHE_BYTES = 2**29
_MOST_SCORES = 50_000
# Some chat templates state today's date. A fixed one keeps the prompt the same from day to day.
_TODAY = re.compile(r"""strftime_now\((['"])(.*?)\1\)""")
_DAY = datetime(2026, 1, 1)


class PrefixCache:
    """Keys and values of prompt blocks, each stored once under the tokens that lead up to it."""

    def __init__(self, max_bytes: int) -> None:
        self.max_bytes = max_bytes
        self._blocks: OrderedDict[tuple[int, ...], torch.Tensor] = OrderedDict()

    def longest(self, tokens: Sequence[int]) -> list[torch.Tensor]:
        """The stored blocks that `tokens` begins with."""
        found = []
        for end in range(BLOCK, len(tokens) + 1, BLOCK):
            if (block := self._blocks.get(tuple(tokens[:end]))) is None:
                break
            found.append(block)
        return found

    def keep(self, tokens: Sequence[int], blocks: Sequence[torch.Tensor]) -> None:
        # Last block first, so that a block is never evicted before those that depend on it.
        for count in range(len(blocks), 0, -1):
            prefix = tuple(tokens[: count * BLOCK])
            self._blocks[prefix] = blocks[count - 1]
            self._blocks.move_to_end(prefix)
        while blocks and len(self._blocks) * blocks[0].nbytes > self.max_bytes:
            self._blocks.popitem(last=False)


class Network:
    def __init__(self, repo: str) -> None:
        self.repo = repo
        self.tokenizer: Any = transformers.AutoTokenizer.from_pretrained(repo)
        if not self.tokenizer.chat_template:
            raise Fatal(f"hf/{repo} has no chat template. Use an instruction-tuned model.")
        self.model = load_weights(repo)
        config = self.model.config.get_text_config()
        if set(getattr(config, "layer_types", None) or ()) - {
            "full_attention",
            "sliding_attention",
        }:
            raise Fatal(f"hf/{repo} has layers that fig cannot cache. Serve it, as openai/NAME.")
        self.window: int = config.max_position_embeddings
        ends = self.model.generation_config.eos_token_id
        self.ends = {self.tokenizer.eos_token_id, *(ends if isinstance(ends, list) else [ends])}
        weight_bytes = sum(weights.nbytes for weights in self.model.parameters())
        self.prefixes = PrefixCache(max(_LEAST_CACHE_BYTES, weight_bytes // 2))
        self.scores: OrderedDict[bytes, torch.Tensor] = OrderedDict()
        self._control_words = [
            token.content for token in self.tokenizer.added_tokens_decoder.values() if token.special
        ]

    def encode(self, text: str) -> list[int]:
        return list(self.tokenizer.encode(text, add_special_tokens=False))

    def decode(self, tokens: Sequence[int]) -> str:
        return str(self.tokenizer.decode(list(tokens), skip_special_tokens=True))

    def prompt(self, messages: Sequence[Message], thinking: bool = True) -> list[int]:
        """Without `thinking`, a model that would open with its reasoning is told to answer."""
        plain = [{**message, "content": self._as_text(message["content"])} for message in messages]
        mode = {} if thinking else {"enable_thinking": False}
        template = _TODAY.sub(
            lambda call: repr(_DAY.strftime(call[2])), self.tokenizer.get_chat_template()
        )
        return self.encode(
            self.tokenizer.apply_chat_template(
                plain, chat_template=template, add_generation_prompt=True, tokenize=False, **mode
            )
        )

    def _as_text(self, content: str) -> str:
        """Break up control tokens, so that a player's speech cannot start a turn of its own."""
        for word in self._control_words:
            content = content.replace(word, f"{word[0]} {word[1:]}")
        return content


class Context:
    """One call's tokens. They wait until logits are needed, so forced stretches cost one pass."""

    def __init__(self, network: Network, prompt: list[int], abandoned: threading.Event) -> None:
        self.network = network
        self.tokens = list(prompt)
        self.prompt_length = len(prompt)
        self.cached_tokens = 0
        self._abandoned = abandoned
        self._cache: Any = None
        self._skipped: list[int] = []  # the lengths at which kept scores spared a pass

    @property
    def written(self) -> list[int]:
        return self.tokens[self.prompt_length :]

    def scores(self, options: list[int]) -> torch.Tensor:
        """The logits of these next tokens. They are kept, so a repeated prompt needs no pass."""
        kept, key = self.network.scores, sha256(repr((self.tokens, options)).encode()).digest()
        if key in kept:
            self._skipped.append(len(self.tokens))
            self.cached_tokens = self.prompt_length
        else:
            kept[key] = self.logits()[options]
            if len(kept) > _MOST_SCORES:
                kept.popitem(last=False)
        return kept[key]

    def logits(self) -> torch.Tensor:
        """Scores for the token that follows `tokens`."""
        if len(self.tokens) > self.network.window:
            raise TooLong(
                f"hf/{self.network.repo}: the conversation has {len(self.tokens)} tokens, "
                f"and the model reads {self.network.window}."
            )
        if self._cache is None:
            self._read_whole_blocks(self.tokens[: self.prompt_length - 1])
        while self._skipped:  # in the same steps as if nothing had been kept
            self._forward(self.tokens[self._cache.get_seq_length() : self._skipped.pop(0)])
        return self._forward(self.tokens[self._cache.get_seq_length() :])

    def _read_whole_blocks(self, tokens: list[int]) -> None:
        blocks = self.network.prefixes.longest(tokens)
        self.cached_tokens = len(blocks) * BLOCK
        self._cache = transformers.DynamicCache()
        for layer in range(len(blocks[0]) if blocks else 0):
            keys, values = torch.cat([block[layer] for block in blocks], dim=-2)
            self._cache.update(keys, values, layer)
        for start in range(self.cached_tokens, len(tokens) - BLOCK + 1, BLOCK):
            self._forward(tokens[start : start + BLOCK])
            pairs = [
                torch.stack([layer.keys[..., start:, :], layer.values[..., start:, :]])
                for layer in self._cache.layers
            ]
            blocks.append(torch.stack(pairs))
        self.network.prefixes.keep(tokens, blocks)

    def _forward(self, tokens: list[int]) -> torch.Tensor:
        if self._abandoned.is_set():
            raise CancelledError
        model = self.network.model
        inputs = torch.tensor([tokens], device=model.device)
        logits: torch.Tensor = model(inputs, cache=self._cache, logits_to_keep=1).logits
        return logits[0, -1].float().cpu()


@cache
def load(repo: str) -> Network:
    transformers.logging.set_verbosity_error()  # type: ignore[no-untyped-call]
    transformers.logging.disable_progress_bar()  # type: ignore[no-untyped-call]
    enable_progress_bars()  # The line above also hides downloads, which take minutes.
    try:
        return Network(repo)
    except (OSError, ValueError) as error:
        raise Fatal(f"Cannot load hf/{repo}: {' '.join(str(error).split())}") from error
