"""Messages, tools and scores in Inspect's types."""

import json
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from inspect_ai.model import (
    ChatMessage,
    ChatMessageAssistant,
    ChatMessageSystem,
    ChatMessageTool,
    ChatMessageUser,
    Content,
    ContentReasoning,
    ContentText,
)
from inspect_ai.tool import ToolCall, ToolInfo

from fig.models import Completion, Message
from fig.plumbing.hashing import digest


class Thread:
    """The calls of one seat, or of one question to a reader or a judge.

    Inspect tells messages apart by id, so a message that is sent again keeps the id that it had.
    `transcript` holds each message once, with every reply as it was written.
    """

    def __init__(self, name: str) -> None:
        self.name = name
        self.transcript: list[ChatMessage] = []
        self._replies: dict[str, ChatMessageAssistant] = {}  # by the id of what they answer

    def prompt(self, messages: Sequence[Message]) -> list[ChatMessage]:
        converted: list[ChatMessage] = []
        before, functions = self.name, dict[str, str]()
        for message in messages:
            role, text = message["role"], message["content"] or ""
            reply = self._replies.get(before) if role == "assistant" else None
            before = (reply and reply.id) or digest(before, role, text)
            if reply and reply.tool_calls:  # providers want its signed reasoning back
                converted.append(reply)
            elif role == "assistant":
                calls = [_tool_call(each) for each in message.get("tool_calls", ())] or None
                converted.append(ChatMessageAssistant(id=before, content=text, tool_calls=calls))
            elif role == "tool":
                call = message["tool_call_id"]
                named: dict[str, Any] = {"tool_call_id": call, "function": functions.get(call)}
                converted.append(ChatMessageTool(id=before, content=text, **named))
            elif role == "system":
                converted.append(ChatMessageSystem(id=before, content=text))
            else:
                converted.append(ChatMessageUser(id=before, content=text))
            functions |= {c["id"]: c["function"]["name"] for c in message.get("tool_calls", ())}
        return converted

    def answered(self, prompt: Sequence[ChatMessage], reply: ChatMessageAssistant) -> None:
        if (last := str(prompt[-1].id)) not in self._replies:
            replies = [at for at, each in enumerate(prompt) if each.role == "assistant"]
            self.transcript += prompt[replies[-1] + 1 if replies and self.transcript else 0 :]
        self.transcript.append(reply)
        self._replies[last] = reply


def assistant_message(reply: Completion, id: str, model: str) -> ChatMessageAssistant:
    content: list[Content] = [ContentText(text=reply.text)]
    if reply.reasoning:
        content.insert(0, ContentReasoning(reasoning=reply.reasoning))
    calls = [_tool_call(call.resent()) for call in reply.tool_calls] or None
    return ChatMessageAssistant(
        id=id, content=content, tool_calls=calls, model=model, source="generate"
    )


def tool_infos(tools: Iterable[Mapping[str, Any]]) -> list[ToolInfo]:
    return [ToolInfo.model_validate(tool["function"]) for tool in tools]


def _tool_call(call: Mapping[str, Any]) -> ToolCall:
    return ToolCall(call["id"], call["function"]["name"], json.loads(call["function"]["arguments"]))
