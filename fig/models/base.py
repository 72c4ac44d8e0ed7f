"""What every model is asked, what it answers, and how it can fail."""

import json
from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

from fig.core.errors import FigError

MAX_TOKENS = 16_384  # for a reply, with the reasoning before it

Message = dict[str, Any]  # in OpenAI's chat format
Finish = Literal["stop", "length", "refusal"]


class Blocked(FigError):
    """A call got no answer, even after retries. Its episode can be resumed later."""


class Fatal(FigError):
    """No call can succeed (a bad key, a spent quota, an unknown model), so the run must stop."""


class Unanswerable(FigError):
    """This prompt will never be answered, though others are. `status` is what its episode gets."""

    status: str


class TooLong(Unanswerable):
    """The conversation does not fit in the model's context window."""

    status = "too_long"


class Rejected(Unanswerable):
    """The provider turns this prompt down, and gives no cause that a program can read."""

    status = "rejected"


@dataclass(frozen=True)
class ReplyForm:
    """The legal replies to a prompt, for models that can be held to them.

    `moves` lists the legal moves in prompt order. It is empty on a speech-only turn, and None
    when the moves cannot be listed; `samples` then holds some for a local model to pick among.
    """

    moves: Sequence[str] | None
    may_say: bool = False
    samples: Sequence[str] = ()


@dataclass(frozen=True)
class Request:
    """One call to a model.

    Args:
        messages: The conversation, as chat messages with `role` and `content`.
        seed: The sampling seed, for a model that takes one.
        temperature: The sampling temperature.
        max_tokens: The longest reply.
        form: The replies that are legal, if this is a player's turn.
        schema: A JSON Schema, to ask for JSON that fits it.
        tools: Function tools, in OpenAI's format.
        room: Multiplies the cap on the reply, whether that is `max_tokens` or the model's own
            setting, for a reply that was cut off before.

    Example:
        >>> import asyncio
        >>> model = fig.models.resolve(lambda messages: messages[-1]["content"].upper())
        >>> request = fig.models.Request([{"role": "user", "content": "Hello"}], temperature=0)
        >>> asyncio.run(model.complete(request)).text
        'HELLO'
    """

    messages: Sequence[Message]
    seed: int | None = None
    temperature: float = 0.7
    max_tokens: int = MAX_TOKENS
    form: ReplyForm | None = None
    schema: dict[str, Any] | None = None
    tools: Sequence[dict[str, Any]] = ()
    room: int = 1

    def fingerprint(self) -> dict[str, Any]:
        """What a stored reply is found by. Fields at rest are left out, as runs rely on this."""
        return {k: v for k, v in vars(self).items() if (k, v) not in (("tools", ()), ("room", 1))}


@dataclass(frozen=True)
class ToolCall:
    id: str
    name: str
    arguments: str  # JSON as the model wrote it, which may be broken

    def resent(self) -> dict[str, Any]:
        """This call in a later prompt. Providers reject one whose arguments are no JSON object."""
        try:
            sound = isinstance(json.loads(self.arguments), dict)
        except (ValueError, RecursionError):
            sound = False
        function = {"name": self.name, "arguments": self.arguments if sound else "{}"}
        return {"id": self.id, "type": "function", "function": function}


@dataclass(frozen=True)
class Completion:
    """One answer, as plain data."""

    text: str
    reasoning: str | None = None  # The provider's own field. Inline reasoning stays in `text`.
    finish: Finish = "stop"
    input_tokens: int = 0  # Includes the cached tokens.
    cached_tokens: int = 0
    output_tokens: int = 0  # Includes the reasoning tokens.
    cost: float | None = None  # Dollars. None means unknown.
    forced: bool = False  # The reply was constrained, so refusal was impossible.
    settings: dict[str, Any] = field(default_factory=dict)  # The sampling settings really sent.
    tool_calls: tuple[ToolCall, ...] = ()
    echo: dict[str, Any] = field(default_factory=dict)  # Fields that the provider wants sent back.

    def message(self, text: str) -> Message:
        """This reply as a turn of the conversation, with `text` as its words."""
        if not self.tool_calls:  # Some providers refuse an empty message.
            return {"role": "assistant", "content": text or "(no reply)"} | self.echo
        calls = [call.resent() for call in self.tool_calls]
        return {"role": "assistant", "content": text or None, "tool_calls": calls} | self.echo


@dataclass(frozen=True)
class Price:
    """Dollars a token."""

    input: float
    cached: float
    output: float
    cache_write: float | None = None  # Where storing a prompt costs more than other input.

    def cost(
        self, input_tokens: int, cached_tokens: int, output_tokens: int, written_tokens: int = 0
    ) -> float:
        """The cost of a call. `input_tokens` includes those read from or written to the cache."""
        return (
            (input_tokens - cached_tokens - written_tokens) * self.input
            + cached_tokens * self.cached
            + written_tokens * (self.cache_write or self.input)
            + output_tokens * self.output
        )


FREE = Price(0.0, 0.0, 0.0)


class Model(ABC):
    """Something that answers prompts. It can be pickled, and used from successive event loops."""

    name: str  # What results call this model.
    hosted: bool = False
    can_judge: bool = True
    system: str = ""  # A system prompt or persona, put before the briefing when it fills a seat.

    @property
    def price(self) -> Price | None:
        """What tokens cost, or None if that is unknown."""
        return None

    @property
    def identity(self) -> dict[str, Any]:
        """Everything about this model that shapes its replies, as JSON. Never holds a key."""
        return {"name": self.name} | ({"system": self.system} if self.system else {})

    @property
    def spec_data(self) -> dict[str, Any] | None:
        """Plain JSON, with no key, from which `resolve` rebuilds this model. None for code."""
        return None

    @property
    def takes_form(self) -> bool:
        """Whether to give it `Request.form`, which takes time to work out."""
        return True

    @property
    def base_url(self) -> str | None:
        """Where calls go, if that is known. One name can mean different models at two addresses."""
        return None

    def reply_cap(self, request: Request) -> int:
        """The most tokens that the reply is really allowed, which a budget sets aside."""
        return request.max_tokens * request.room

    def check(self) -> None:  # noqa: B027
        """Raise ConfigError if no call could succeed. Costs nothing."""

    @abstractmethod
    async def complete(self, request: Request) -> Completion:
        """Answer `request`, or raise Blocked, Fatal or Unanswerable."""

    async def aclose(self) -> None:  # noqa: B027
        """Release connections and threads. The model can still be used afterwards."""
