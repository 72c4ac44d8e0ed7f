"""What is exported as sent is compared with what the model was really sent."""

import json

import pytest
from inspect_ai.analysis import messages_df
from inspect_ai.log import list_eval_logs, read_eval_log

import fig
from fig.export.exchanges import exchanges
from fig.export.rows import exported
from fig.models import Completion, Model, ToolCall
from fig.workspace.store import reading
from tests.campaign.props import dilemma


class Clumsy(Model):
    """Is now and then cut off or wrong, and gives up after `patience` calls."""

    name, system = "clumsy", "You are thrifty."

    def __init__(self, patience=1000):
        self.requests, self.patience = [], patience

    async def complete(self, request):
        self.requests.append(request)
        count, say = len(self.requests), f"Player 1, I cooperate ({len(self.requests)})."
        if count > self.patience or count % 5 == 3:
            return Completion("<think>Lost.</think>Hmm.")
        if count % 5 == 2:
            return Completion("Well", finish="length")
        speaks = request.form and not request.form.moves
        if not request.tools:
            reply = f"<say>{say}</say>" if speaks else f"<move>{request.form.moves[0]}</move>"
            return Completion(f"<think>Easy.</think>{reply}", input_tokens=7)
        tool = request.tools[0]["function"]
        fields = tool["parameters"]["properties"].items()
        arguments = {name: each.get("enum", [say])[0] for name, each in fields}
        return Completion(
            "", tool_calls=(ToolCall(f"c{count}", tool["name"], json.dumps(arguments)),)
        )


def played(out, model, measured=(0,), **settings):
    words = {"names": {0: "Ash", 1: "Birch"}, "terms": {"cooperate": "share"}}
    scenario = dilemma(4, talk=1, measured=measured, **words)
    return fig.Campaign(scenarios=scenario, models=model, trials=1, **settings).run(out)


@pytest.mark.parametrize("interface", ["text", "tools"])
@pytest.mark.parametrize(
    ("patience", "settings"),
    [
        (99, {}),
        (99, {"history": 1}),
        (4, {}),
        (9, {"measured": (0, 1)}),
        (99, {"measured": (0, 1)}),
    ],
)
def test_every_prompt_is_rebuilt_word_for_word(tmp_path, interface, patience, settings):
    run = played(tmp_path, model := Clumsy(patience), interface=interface, **settings)
    with reading(run.out) as store:
        rows = exported(run, run.episodes)
        rebuilt = [each for row, trace, _ in rows for each in exchanges(store, row, trace)]
    sent = [json.dumps([each.messages, each.tools]) for each in model.requests]
    assert sorted(json.dumps([each.messages, each.tools]) for each in rebuilt) == sorted(sent)
    assert len(sent) > 5


@pytest.mark.parametrize("interface", [pytest.param("text", marks=pytest.mark.slow), "tools"])
def test_inspect_finds_each_message_once(tmp_path, interface):
    run = played(tmp_path, model := Clumsy(), interface=interface)
    (path,) = list_eval_logs(str(folder := run.export("inspect")))
    (sample,) = read_eval_log(path, resolve_attachments=True).samples
    sent = [[each["content"] or "" for each in request.messages] for request in model.requests]
    assert [[each.text for each in event.input] for event in sample.events] == sent
    assert all(bool(event.tools) == (interface == "tools") for event in sample.events)
    found = messages_df(str(folder), quiet=True)
    assert list(found["role"]) == [each.role for each in sample.messages]
    assert list(found["role"]).count("assistant") == len(sent)


@pytest.mark.parametrize("interface", ["text", "tools"])
def test_a_chat_holds_only_what_was_accepted(tmp_path, interface):
    run = played(tmp_path, model := Clumsy(), interface=interface)
    (chat,) = map(json.loads, run.export("chat").read_bytes().splitlines())
    messages = chat["messages"]
    assert messages[:2] == model.requests[0].messages
    assert [each["role"] for each in messages[2::2]] == ["assistant"] * 8
    assert len(messages) == 17 and not any(w in str(messages) for w in ("Hmm", "Well", "Easy"))
    if interface == "tools":
        calls = [each["tool_calls"][0] for each in messages[2::2]]
        assert [each["tool_call_id"] for each in messages[3::2]] == [c["id"] for c in calls[:-1]]
        offered = {each["function"]["name"] for each in json.loads(chat["tools"])}
        assert {each["function"]["name"] for each in calls} == offered
        assert all(isinstance(each["function"]["arguments"], dict) for each in calls)


def test_an_unfinished_episode_is_no_chat(tmp_path):
    assert played(tmp_path, Clumsy(4)).export("chat").read_bytes() == b""
