"""A model run in this process by transformers, named hf/REPO."""

import asyncio
import json
import threading
from concurrent.futures import ThreadPoolExecutor
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from fig.core.errors import ConfigError, unknown
from fig.models.base import FREE, Completion, Fatal, Request
from fig.models.spec import ModelSpec, SpecifiedModel

DEFAULT_MODEL = "hf/ibm-granite/granite-3.3-2b-instruct"
EMBEDDED = ModelSpec(name=DEFAULT_MODEL, legal_schema=True)  # who plays if nobody is named

_KNOWN = [
    DEFAULT_MODEL,
    "hf/HuggingFaceTB/SmolLM3-3B",
    *(f"hf/HuggingFaceTB/SmolLM2-{size}-Instruct" for size in ("135M", "360M", "1.7B")),
]
_SMOLLM2 = {"model_type": "llama", "vocab_size": 49152}

# One call at a time, whichever the model: each already uses every core.
_worker = ThreadPoolExecutor(max_workers=1, thread_name_prefix="fig-local")


def _is_weak(repo: str) -> bool:
    """SmolLM2, also when it has been tuned and saved in a folder under another name."""
    config = Path(repo, "config.json")
    saved = json.loads(config.read_bytes()) if config.is_file() else {}
    return "smollm2" in repo.lower() or _SMOLLM2.items() <= saved.items()


class LocalModel(SpecifiedModel):
    """The weights load at the first call, and are shared by the whole process."""

    price = FREE

    def __init__(self, spec: ModelSpec) -> None:
        super().__init__(spec)
        self.repo = spec.name.removeprefix("hf/")
        self.can_judge = not _is_weak(self.repo)

    @property
    def takes_form(self) -> bool:
        """Whether it is held to legal replies. A model too weak to judge seldom writes one."""
        return self.spec.legal_schema or not self.can_judge

    @property
    def identity(self) -> dict[str, Any]:
        free = {} if self.takes_form else {"name": f"{self.spec.name}, replying freely"}
        return super().identity | free

    def check(self) -> None:
        if unused := sorted(self.spec_data.keys() - {"name", "label", "system", "legal_schema"}):
            raise ConfigError(f"{self.spec.name} runs locally, so it takes no {', '.join(unused)}.")
        if not (find_spec("torch") and find_spec("transformers")):
            raise ConfigError(
                f"{self.spec.name} needs the local extra: pip install 'fig-elicit[local]'."
            )
        if not (Path(self.repo) / "config.json").is_file():
            self._check_repo()

    def _check_repo(self) -> None:
        from huggingface_hub import hf_hub_download, try_to_load_from_cache

        try:
            if not isinstance(try_to_load_from_cache(self.repo, "config.json"), str):
                hf_hub_download(self.repo, "config.json")
        except Exception as error:  # The hub's errors share no base class.
            cause = f"Hugging Face did not supply it ({type(error).__name__})."
            if self.spec.name in _KNOWN:
                raise ConfigError(f"Cannot download {self.repo}. {cause}") from error
            raise ConfigError(f"{unknown('model', self.spec.name, _KNOWN)} {cause}") from error

    async def complete(self, request: Request) -> Completion:
        if request.tools:
            raise Fatal(f"{self.spec.name} cannot call tools. Serve it, or play by text.")
        abandoned = threading.Event()
        try:
            loop = asyncio.get_running_loop()
            return await loop.run_in_executor(_worker, self._answer, request, abandoned)
        finally:
            abandoned.set()  # After Ctrl-C, the thread stops at its next forward pass.

    def _answer(self, request: Request, abandoned: threading.Event) -> Completion:
        self.check()
        from fig.models.decoding import answer
        from fig.models.network import load

        return answer(load(self.repo), request, abandoned)
