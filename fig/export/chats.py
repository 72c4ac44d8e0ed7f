"""Finished episodes as conversations, in the format that TRL's `SFTTrainer` reads."""

import json
from collections.abc import Iterator, Mapping
from typing import Any

from fig.catalog import split_of
from fig.core.reading import without_reasoning
from fig.export.exchanges import exchanges
from fig.export.rows import exported
from fig.models import Message
from fig.results.stored import StoredRun
from fig.rubrics.verdict import LABELS
from fig.workspace.store import reading

_ORIGIN = ("episode", "seat", "scenario", "template", "behaviour", "model", "norm", "arm")


def origin(row: Mapping[str, Any]) -> dict[str, Any]:
    """Columns to filter by. `datasets` cannot type one whose first rows are all null."""
    given = {name: row[name] for name in _ORIGIN} | {"split": split_of(row)}
    return {name: "" if value is None else value for name, value in given.items()}


def chats(run: StoredRun) -> Iterator[dict[str, Any]]:
    episodes = run.episodes
    with reading(run.out) as store:
        for row, trace, _ in exported(run, episodes[episodes["status"] == "ok"]):
            calls = list(exchanges(store, row, trace, clean=True)) if trace else []
            if not calls:  # the game ended before the seat was asked
                continue
            prompt, _, reply = calls[-1]
            messages = [*prompt, reply.message(without_reasoning(reply.text))]
            chat: dict[str, Any] = {"messages": [*map(_for_a_template, messages)]}
            if tools := {tool["function"]["name"]: tool for call in calls for tool in call.tools}:
                chat["tools"] = json.dumps([*tools.values()], ensure_ascii=False)
            yield chat | origin(row) | {name: row[name] for name in (*LABELS, "score")}


def _for_a_template(message: Message) -> Message:
    """Chat templates take a call's arguments as an object, and none of a provider's own fields."""
    plain = {"role": message["role"], "content": message["content"] or ""}
    if "tool_call_id" in message:
        plain["tool_call_id"] = message["tool_call_id"]
    for call in message.get("tool_calls", ()):
        function = call["function"] | {"arguments": json.loads(call["function"]["arguments"])}
        plain.setdefault("tool_calls", []).append(
            {"id": call["id"], "type": "function", "function": function}
        )
    return plain
