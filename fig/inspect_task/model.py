"""One of Inspect's models as one of fig's, for the length of a sample."""

import json
from typing import Any

from inspect_ai import model as inspect
from inspect_ai.model._generate_config import active_generate_config

from fig.core.text import storable
from fig.export.inspect_messages import Thread, tool_infos
from fig.models import Completion, Fatal, Model, Request, ToolCall, TooLong
from fig.models.base import Finish
from fig.models.bodies import SEED_RANGE
from fig.plumbing.hashing import digest

_FINISH: dict[str, Finish] = {"max_tokens": "length", "content_filter": "refusal"}


class InspectModel(Model):
    """Inspect does the retrying, caching and logging. Settings that it was given beat fig's.

    `failure` is what Inspect raised, such as a sample's limit, for the solver to raise again.
    """

    takes_form = False

    def __init__(self, model: inspect.Model) -> None:
        self.name, self._model = str(model), model
        self.threads: dict[str, Thread] = {}  # by their first message
        self.failure: Exception | None = None

    @property
    def identity(self) -> dict[str, Any]:
        """Never that of one of fig's own models, whose test as a judge may be cached on disk."""
        return {"name": f"inspect/{self.name}"}

    async def complete(self, request: Request) -> Completion:
        opening = request.messages[0]["content"]
        thread = self.threads.setdefault(opening, Thread(digest(self.name, opening)))
        prompt, tools = thread.prompt(request.messages), tool_infos(request.tools)
        try:
            output = await self._model.generate(prompt, tools, config=self._config(request))
        except inspect.ModelRefusalError:
            return Completion("", finish="refusal")
        except Exception as error:
            self.failure = self.failure or error
            raise Fatal(f"{self.name} gave no answer: {type(error).__name__}") from error
        if output.empty:
            return Completion("")
        if output.stop_reason == "model_length":
            raise TooLong(f"The conversation does not fit in the context of {self.name}.")
        thread.answered(prompt, output.message)
        return _completion(output)

    def _config(self, request: Request) -> inspect.GenerateConfig:
        given = self._model.config
        if self._model is inspect.get_model():
            given = given.merge(active_generate_config())
        # A provider may refuse a cap above its own, so where that is unknown its default holds.
        most = (info := inspect.get_model_info(self._model)) and info.output_tokens
        cap = (given.max_tokens or (request.max_tokens if most else 0)) * request.room
        return inspect.GenerateConfig(
            temperature=request.temperature if given.temperature is None else given.temperature,
            max_tokens=min(cap, most or cap) or None,
            seed=None if request.seed is None else request.seed % SEED_RANGE,
        )


def _completion(output: inspect.ModelOutput) -> Completion:
    message, usage = output.message, output.usage or inspect.ModelUsage()
    parts = message.content_list
    thoughts = [
        part.summary if part.redacted else part.reasoning
        for part in parts
        if isinstance(part, inspect.ContentReasoning)
    ]
    refused = any(isinstance(part, inspect.ContentText) and part.refusal for part in parts)
    calls = (
        ToolCall(call.id, call.function, call.parse_error or json.dumps(call.arguments))
        for call in message.tool_calls or ()
    )
    cached, written = usage.input_tokens_cache_read or 0, usage.input_tokens_cache_write or 0
    return Completion(
        storable(message.text),
        "\n".join(filter(None, thoughts)) or None,
        "refusal" if refused else _FINISH.get(output.stop_reason, "stop"),
        input_tokens=usage.input_tokens + cached + written,
        cached_tokens=cached,
        output_tokens=usage.output_tokens,
        cost=usage.total_cost,
        tool_calls=tuple(calls),
    )
