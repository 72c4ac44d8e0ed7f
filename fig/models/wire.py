"""OpenAI's chat format, which both transports speak: what is sent and what comes back."""

import json
from collections.abc import Sequence
from typing import Any, Protocol

from pydantic import BaseModel, Field, ValidationError

from fig.core.text import storable
from fig.models.base import Finish, Message, ReplyForm
from fig.models.faults import Fault, Kind, status_fault

_LONGEST_SPEECH = 200  # Characters. Without a bound, weak models talk until they are cut off.


class Transport(Protocol):
    async def send(self, body: dict[str, Any]) -> Any:
        """Make one attempt, and return the decoded response or raise Fault."""

    async def aclose(self) -> None: ...


def legal_format(form: ReplyForm) -> dict[str, Any]:
    """The response format that admits only the legal replies."""
    fields: dict[str, Any] = {}
    if moves := form.moves or form.samples:
        fields["move"] = {"type": "string", "enum": list(dict.fromkeys(moves))}
    elif form.moves is None:
        fields["move"] = {"type": "string"}
    if form.may_say or not fields:
        fields["say"] = {"type": "string", "maxLength": _LONGEST_SPEECH}
    schema = {
        "type": "object",
        "properties": fields,
        "required": list(fields),
        "additionalProperties": False,
    }
    return schema_format(schema, strict=True)


def schema_format(schema: dict[str, Any], strict: bool = False) -> dict[str, Any]:
    return {
        "type": "json_schema",
        "json_schema": {"name": "reply", "schema": schema, "strict": strict},
    }


def with_cache_marks(messages: Sequence[Message]) -> list[Any]:
    """Claude caches only up to marks: here the shared opening and the conversation so far."""
    marked: list[Any] = list(messages)
    for index in {0, len(messages) - 1}:
        text = messages[index]["content"]
        block = {"type": "text", "text": text, "cache_control": {"type": "ephemeral"}}
        marked[index] = {**messages[index], "content": [block]}
    return marked


class _Block(BaseModel):
    type: str
    text: str = ""


class _Reply(BaseModel):
    content: str | list[_Block] | None = None
    refusal: str | None = None
    reasoning_content: str | None = None
    reasoning: str | None = None


class Choice(BaseModel):
    message: _Reply
    finish_reason: str | None = None

    @property
    def text(self) -> str:
        content = self.message.content
        if isinstance(content, list):
            content = "".join(block.text for block in content if block.type == "text")
        return storable(self.message.refusal or content or "")

    @property
    def reasoning(self) -> str | None:
        return storable(self.message.reasoning_content or self.message.reasoning or "") or None

    @property
    def finish(self) -> Finish:
        if self.message.refusal or self.finish_reason in ("content_filter", "refusal"):
            return "refusal"
        return (
            "length" if self.finish_reason in ("length", "max_tokens", "model_length") else "stop"
        )


class _PromptDetails(BaseModel):
    cached_tokens: int | None = None
    cache_write_tokens: int | None = None
    cache_creation_tokens: int | None = None


class Usage(BaseModel):
    prompt_tokens: int | None = None
    completion_tokens: int | None = None
    total_tokens: int | None = None
    prompt_tokens_details: _PromptDetails | None = None
    cost: Any = None  # OpenRouter's bill for the call, in dollars.

    def counts(self) -> tuple[int, int, int, int]:
        """Input, cached, output and cache-written tokens, as `Price.cost` takes them."""
        details = self.prompt_tokens_details or _PromptDetails()
        read = self.prompt_tokens or 0
        # Some endpoints count reasoning in the total alone, and bill it as output.
        wrote = max(self.completion_tokens or 0, (self.total_tokens or 0) - read)
        stored = details.cache_write_tokens or details.cache_creation_tokens or 0
        return read, min(details.cached_tokens or 0, read), wrote, stored


class Response(BaseModel):
    choices: list[Choice] = Field(min_length=1)
    usage: Usage | None = None


def read_response(payload: Any) -> Response:
    """The answer in a status-200 body. One that holds no answer is a fault, never a blank turn."""
    if isinstance(payload, dict) and (error := payload.get("error")):
        code = error.get("code") if isinstance(error, dict) else None
        raise status_fault(code if isinstance(code, int) else 500, json.dumps(error))
    try:
        response = Response.model_validate(payload)
    except ValidationError:
        raise Fault(Kind.TRANSIENT, "the response held no answer") from None
    if response.choices[0].finish_reason in ("error", "abort", "insufficient_system_resource"):
        raise Fault(Kind.TRANSIENT, "the provider broke off its answer")
    return response
