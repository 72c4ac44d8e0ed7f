"""What is sent for a request, with the concessions that an endpoint has been found to need."""

from collections.abc import Sequence
from typing import Any

from fig.models.base import Message, ReplyForm, Request
from fig.models.caps import size_of
from fig.models.routes import Route
from fig.models.spec import ModelSpec

Concessions = frozenset[str]  # Each is spelt as an error that asks for it would spell it.

# Each leaves something out, so no endpoint can mind it.
NO_SEED, NO_TEMPERATURE, NO_SCHEMA = "seed", "temperature", "response_format"
NO_SYSTEM_ROLE, NO_LONG_ENUM = "system_role", "long_enum"
# Each says the same in another way, which an endpoint may not know.
CAP_RENAMED, RESPONSES_API = "max_completion_tokens", "v1/responses"
REPHRASINGS = frozenset({CAP_RENAMED, RESPONSES_API})

SEED_RANGE = 2**31  # The narrowest among providers.
_LONG_ENUM = 250  # Past this many values OpenAI limits their total length, and at 1,000 refuses.
_LONGEST_SPEECH = 200  # Characters. Without a bound, weak models talk until they are cut off.


class Bodies:
    def __init__(self, spec: ModelSpec, route: Route) -> None:
        self._spec, self._route = spec, route
        self._context = 0

    def is_forced(self, request: Request) -> bool:
        return self._spec.legal_schema and request.form is not None and not request.tools

    def negotiable(self, request: Request) -> Concessions:
        """The concessions that would change what is sent for `request`."""
        temperature = self._spec.settings.get("temperature", request.temperature)
        form = request.form if self.is_forced(request) else None
        applies = {
            NO_SEED: request.seed is not None,
            # Models that fix their temperature fix it at 1 or less. A higher one is a mistake.
            NO_TEMPERATURE: isinstance(temperature, int | float) and 0 <= temperature <= 1,
            NO_SCHEMA: request.schema and not form,
            NO_SYSTEM_ROLE: any(message["role"] == "system" for message in request.messages),
            NO_LONG_ENUM: form and len(form.moves or form.samples) > _LONG_ENUM,
            CAP_RENAMED: self._route.compatible,
            RESPONSES_API: request.tools and self._route.provider == "openai",
        }
        return frozenset(name for name, does in applies.items() if does)

    def build(
        self, request: Request, conceded: Concessions, cap: int
    ) -> tuple[dict[str, Any], dict[str, Any]]:
        """The body, and the record of its settings that is kept with the reply."""
        route, messages = self._route, request.messages
        settings = self._settings(request, conceded, cap)
        body = {"model": route.model, **settings}
        if NO_SYSTEM_ROLE in conceded:
            messages, settings[NO_SYSTEM_ROLE] = _without_system_role(messages), False
        # Other providers cache prompts unasked. An unknown endpoint may not take the marks.
        if "claude" in route.model and route.provider not in ("openai", "hosted_vllm"):
            messages = _with_cache_marks(messages)
        if request.tools:
            body["tools"] = list(request.tools)
            if RESPONSES_API in conceded:
                body["model"], settings["api"] = f"responses/{route.model}", "responses"
                # There a tool is strict unless it says otherwise, and so has no optional argument.
                lax = {"strict": False}
                body["tools"] = [t | {"function": lax | t["function"]} for t in request.tools]
            if route.provider == "deepseek":  # Among tools it wants this field on every reply.
                blank = {"reasoning_content": " "}
                messages = [blank | m if m["role"] == "assistant" else m for m in messages]
        schema = None if NO_SCHEMA in conceded else request.schema
        if (strict := self.is_forced(request)) and request.form:
            schema = _legal_replies(request.form, NO_LONG_ENUM in conceded)
        if schema:
            described = {"name": "reply", "schema": schema, "strict": strict}
            body["response_format"] = {"type": "json_schema", "json_schema": described}
            settings["response_format"] = "json_schema"
        body["messages"] = list(messages)
        return body, settings

    def _settings(self, request: Request, conceded: Concessions, cap: int) -> dict[str, Any]:
        route, own = self._route, self._spec.settings
        seed = None if request.seed is None else request.seed % SEED_RANGE
        settings: dict[str, Any] = {"temperature": request.temperature, "seed": seed, **own}
        settings = {k: v for k, v in settings.items() if k not in conceded and k != "max_tokens"}
        at_openai = route.provider == "openai" and not route.custom
        renamed = at_openai or CAP_RENAMED in conceded or CAP_RENAMED in own
        settings[CAP_RENAMED if renamed else "max_tokens"] = cap
        if route.provider == "ollama_chat":
            # Ollama's context is small unless asked for, and it drops old turns without a word.
            # The context never shrinks here, as each change reloads the model.
            needed = (size_of(request.messages) + cap) // 2
            self._context = max(self._context, 1 << needed.bit_length())
            settings.setdefault("num_ctx", self._context)
            extra = settings.get("extra_body") or {}
            settings["extra_body"] = {"truncate": False, "shift": False} | extra
        return {name: value for name, value in settings.items() if value is not None}


def _legal_replies(form: ReplyForm, short: bool) -> dict[str, Any]:
    """The JSON Schema of the legal replies. A `short` one lists no long run of moves."""
    fields: dict[str, Any] = {}
    moves = form.moves or form.samples
    if moves and not (short and len(moves) > _LONG_ENUM):
        fields["move"] = {"type": "string", "enum": list(dict.fromkeys(moves))}
    elif moves or form.moves is None:
        fields["move"] = {"type": "string"}
    if form.may_say or not fields:
        fields["say"] = {"type": "string", "maxLength": _LONGEST_SPEECH}
    closed = {"required": list(fields), "additionalProperties": False}
    return {"type": "object", "properties": fields, **closed}


def _without_system_role(messages: Sequence[Message]) -> list[Message]:
    """System text becomes the user's. Such chat templates also want the roles to alternate."""
    folded: list[Message] = []
    for message in messages:
        if message["role"] == "system":
            message = {**message, "role": "user"}
        if folded and folded[-1]["role"] == message["role"] == "user":
            message = {**message, "content": f"{folded.pop()['content']}\n\n{message['content']}"}
        folded.append(message)
    return folded


def _with_cache_marks(messages: Sequence[Message]) -> list[Message]:
    """Claude caches only up to marks: here the shared opening and the conversation so far."""
    marked = list(messages)
    for index in {0, len(messages) - 1}:
        if (text := messages[index].get("content")) and isinstance(text, str):
            block = {"type": "text", "text": text, "cache_control": {"type": "ephemeral"}}
            marked[index] = {**messages[index], "content": [block]}
    return marked
