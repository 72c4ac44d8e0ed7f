"""Each provider's stand-in, reached through its usual variables with no setting."""

import asyncio

import pytest

import fig
from fig.cli import main
from fig.models import Blocked, Request, TooLong, resolve
from tests.models.providers import (
    PROVIDERS,
    SIGNATURE,
    THINKING_TOKENS,
    THOUGHT,
    VLLM,
    XAI,
    Anthropic,
    DeepSeek,
    Gemini,
    Ollama,
    OpenAI,
)
from tests.models.servers import HELLO

AMOUNT = {"type": "integer", "minimum": 3, "maximum": 3}
BID = {"type": "object", "properties": {"amount": AMOUNT}, "required": ["amount"]}
TOOLS = [
    {"type": "function", "function": {"name": "bid", "description": "Bid.", "parameters": BID}}
]


@pytest.fixture(params=PROVIDERS)
def provider(request, monkeypatch):
    with request.param().running(monkeypatch) as running:
        yield running


def complete(spec, request):
    return asyncio.run(resolve(spec).complete(request))


def test_elicit_reaches_a_labelled_report_with_no_flag(provider, tmp_path, monkeypatch, caplog):
    monkeypatch.chdir(tmp_path)
    small = ["--tier", "brief", "--scenarios", "1", "--trials", "2"]
    assert main(["elicit", "cooperation", "--model", provider.model, *small]) == 0
    run = fig.load("runs/cooperation")
    assert set(run.episodes["status"]) == {"ok"}
    assert run.episodes["attempt"].notna().all()
    verdicts = run.labels.query("channel == 'judge'")
    assert len(verdicts) == len(run.episodes) and verdicts["attempt"].notna().all()
    assert provider.model in (tmp_path / "runs/cooperation/report.html").read_text("utf-8")
    assert THOUGHT not in str(provider.bodies)
    assert "retired" not in caplog.text


def test_a_tool_call_and_the_turn_after_it(provider):
    model, messages = resolve(provider.model), [{"role": "system", "content": "Rules"}, *HELLO]

    async def turn():
        done = await model.complete(Request(list(messages), 2**40, tools=TOOLS))
        (call,) = done.tool_calls
        assert (call.name, call.arguments.replace(" ", "")) == ("bid", '{"amount":3}')
        assert (done.text, done.reasoning, done.finish) == ("", THOUGHT, "stop")
        messages.append(done.message(""))
        messages.append({"role": "tool", "tool_call_id": call.id, "content": "Again."})
        return done

    async def talk():
        await turn()
        denials = len(provider.denials)
        assert (await turn()).output_tokens == THINKING_TOKENS
        assert len(provider.denials) == denials

    asyncio.run(talk())
    follow_up = str(provider.answered[-1])
    assert "Again." in follow_up and "tool_choice" not in follow_up
    if not isinstance(provider, VLLM):
        assert (
            THOUGHT if isinstance(provider, DeepSeek | XAI | Ollama) else SIGNATURE
        ) in follow_up


def test_a_campaign_plays_through_tools(provider, tmp_path):
    scenario = fig.Scenario(id="pd", game="prisoners_dilemma", params={"rounds": 2, "talk": 1})
    settings = {"models": [provider.model], "trials": 1, "interface": "tools", "judge": "none"}
    run = fig.Campaign(scenarios=[scenario], **settings).run(tmp_path)
    assert set(run.episodes["status"]) == {"ok"}


@pytest.mark.parametrize(
    "settings",
    [
        {"reasoning_effort": "medium"},
        {"reasoning_effort": "max"},
        {"reasoning_effort": "high", "max_tokens": 1000},
        {"thinking": {"type": "enabled", "budget_tokens": 20000}},
    ],
)
def test_claude_has_room_to_answer_after_its_thinking_budget(settings, monkeypatch):
    spec, request = {"name": "anthropic/claude-haiku-4-5", "settings": settings}, Request(HELLO, 1)
    with Anthropic().running(monkeypatch) as provider:
        assert complete(spec, request).finish == "stop"
    (body,) = provider.answered
    assert body["thinking"]["budget_tokens"] + 1000 <= body["max_tokens"]
    assert body["max_tokens"] == resolve(spec).reply_cap(request)


def test_a_refusal_by_the_responses_api_is_a_refusal(monkeypatch):
    with OpenAI().running(monkeypatch) as provider:
        provider.refusal = "I will not."
        done = complete(provider.model, Request(HELLO, tools=TOOLS))
    assert (done.finish, done.text) == ("refusal", "I will not.")


def test_a_finish_that_litellm_calls_a_stop_is_not_one(monkeypatch):
    with Gemini().running(monkeypatch) as provider, pytest.raises(Blocked, match="MALFORMED"):
        provider.finish = "MALFORMED_RESPONSE"
        complete({"name": provider.model, "attempts": 2}, Request(HELLO))
    assert len(provider.answered) == 2


@pytest.mark.parametrize("name", ["ollama/qwen3:8b", "ollama_chat/qwen3:8b"])
def test_ollama_reads_the_whole_conversation_or_it_is_too_long(name, monkeypatch):
    turns = [{"role": role, "content": "word " * 800} for role in ("user", "assistant")]
    with Ollama().running(monkeypatch):
        assert complete(name, Request(turns * 10 + HELLO)).input_tokens > 20_000
        with pytest.raises(TooLong):
            complete(name, Request(turns * 30 + HELLO))
