import asyncio
import pickle
import socket
import traceback

import msgspec
import pytest
from aiohttp import web

from fig.models import Blocked, Completion, Fatal, ReplyForm, Request, TooLong, resolve
from fig.models.faults import status_fault
from tests.mock_llm import MockLLM
from tests.models.servers import HELLO, Endpoint, answer, failure, on_a_thread, serving_mock

KEY = "abc123-very-secret-456"
UPSTREAM = {"cost_details": {"upstream_inference_cost": 2}}
PRICE = {"input": 1, "cached": 0.1, "output": 10}


def ok(body):
    return answer()


def claude(body):
    usage = {
        "input_tokens": 50,
        "cache_read_input_tokens": 900,
        "cache_creation_input_tokens": 50,
        "output_tokens": 10,
    }
    content = [{"type": "text", "text": "OK"}]
    return web.json_response(
        {"id": "1", "type": "message", "role": "assistant", "model": body["model"]}
        | {"content": content, "stop_reason": "end_turn", "usage": usage}
    )


@pytest.fixture(params=["openai/test", "mistral/test", "anthropic/claude-haiku-4-5"])
def provider(request, monkeypatch):
    """The openai transport, and litellm on two protocols."""
    monkeypatch.setenv("MY_KEY", KEY)
    return {"name": request.param, "api_key_env": "MY_KEY"}


def success(provider):
    return claude if "claude" in provider["name"] else ok


def test_completion_records_what_was_sent_and_round_trips():
    endpoint = Endpoint(lambda body: answer("Hi", reasoning_content="hmm"))
    done = endpoint.ask(Request(HELLO, 2**40 + 7), settings={"top_p": 0.9})
    assert (done.text, done.reasoning, done.finish, done.cost) == ("Hi", "hmm", "stop", None)
    assert done.settings == {"temperature": 0.7, "max_tokens": 16384, "seed": 7, "top_p": 0.9}
    assert endpoint.bodies == [{"model": "test", "messages": HELLO} | done.settings]
    assert msgspec.json.decode(msgspec.json.encode(done), type=Completion) == done


@pytest.mark.parametrize(
    ("usage", "cost"),
    [
        ({"prompt_tokens": 1000, "prompt_tokens_details": {"cached_tokens": 900}}, 0.00019),
        (
            {"prompt_tokens": 1, "completion_tokens": 1000}
            | {"completion_tokens_details": {"reasoning_tokens": 900}},
            0.010001,
        ),
        ({"prompt_tokens": 1, "completion_tokens": 100, "total_tokens": 1001}, 0.010001),
        (None, None),
    ],
)
def test_cost(usage, cost):
    assert Endpoint(lambda body: answer(usage=usage)).ask(price=PRICE).cost == pytest.approx(cost)


def test_openrouter_bill_is_the_cost():
    endpoint = Endpoint(lambda body: answer(usage={"prompt_tokens": 5, "cost": 0.25}))
    assert endpoint.ask(name="openrouter/some/model").cost == 0.25


@pytest.mark.parametrize(
    ("reply", "finish"),
    [
        (lambda body: answer("<move>bid 1", "length"), "length"),
        (lambda body: answer(None, "length"), "length"),
        (lambda body: answer(None, refusal="No."), "refusal"),
        (lambda body: answer(None, "content_filter"), "refusal"),
    ],
)
def test_truncation_and_refusal_are_answers(reply, finish):
    endpoint = Endpoint(reply)
    assert endpoint.ask().finish == finish
    assert len(endpoint.bodies) == 1


def test_only_text_blocks_are_the_reply():
    blocks = [{"type": "thinking", "text": "private"}, {"type": "text", "text": "Hi"}]
    assert Endpoint(lambda body: answer(blocks)).ask().text == "Hi"


def test_half_a_surrogate_pair_can_still_be_stored():
    assert Endpoint(lambda body: answer("Hi \ud83d")).ask().text.encode() == b"Hi ?"


@pytest.mark.parametrize(
    "fault",
    [
        lambda body: web.json_response({"choices": []}),
        lambda body: web.json_response({"error": {"code": 502, "message": "upstream"}}),
        lambda body: web.json_response([]),
        lambda body: web.Response(text="<html>Gateway</html>"),
        lambda body: answer("<move>bid 1", "error"),
    ],
)
def test_a_response_without_an_answer_is_retried(fault):
    assert Endpoint(fault, ok).ask().text == "OK"


@pytest.mark.parametrize(
    ("status", "message", "error", "cause", "calls"),
    [
        (429, "insufficient_quota", Fatal, "quota", 1),
        (400, "Your credit balance is too low", Fatal, "credit", None),
        (402, "No.", Fatal, "credit", 1),
        (401, "No.", Fatal, "MY_KEY", 1),
        (404, "No.", Fatal, "no such model", None),
        (400, "temperature must be at most 2", Fatal, "at most 2", None),
        (413, "No.", TooLong, "too long", None),
        (429, "Slow down", Blocked, "Slow down", 3),
        (500, "Oops", Blocked, "Oops", 3),
    ],
)
def test_failures_name_the_cause_and_never_the_key(
    provider, status, message, error, cause, calls, caplog, capsys
):
    endpoint = Endpoint(lambda body: failure(status, f"{message}\nYou sent {KEY}"))
    with pytest.raises(error, match=cause) as caught:
        endpoint.ask(attempts=3, **provider)
    assert len(endpoint.bodies) == calls if calls else len(endpoint.bodies) <= 8  # with probes
    assert "\n" not in str(caught.value)
    assert KEY not in "".join(traceback.format_exception(caught.value)) + caplog.text
    assert capsys.readouterr() == ("", "")


def test_retry_after_is_honoured(provider, monkeypatch):
    waits, sleep = [], asyncio.sleep
    monkeypatch.setattr(asyncio, "sleep", lambda delay: waits.append(delay) or sleep(0))
    endpoint = Endpoint(
        lambda body: failure(429, "Wait", **{"Retry-After": "17"}), success(provider)
    )
    assert endpoint.ask(**provider).text == "OK"
    assert 17 in waits


def test_a_wait_of_years_blocks_at_once():
    date = {"Retry-After": "Fri, 01 Jan 2100 00:00:00 GMT"}
    endpoint = Endpoint(lambda body: failure(429, "Wait", **date))
    with pytest.raises(Blocked):
        endpoint.ask()
    assert len(endpoint.bodies) == 1
    assert status_fault(429, "", {"retry-after": "soon"}).retry_after == 0


def test_a_slow_answer_times_out_and_is_retried():
    assert Endpoint(lambda body: asyncio.sleep(60), ok).ask(timeout=0.5).text == "OK"


def test_an_endpoint_that_never_answered_stops_the_run(provider):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        model = resolve(provider | {"base_url": f"http://127.0.0.1:{closed.getsockname()[1]}"})
        with pytest.raises(Fatal, match="cannot be reached"):
            asyncio.run(model.complete(Request(HELLO, 0)))


def test_an_echoed_key_is_hidden_but_a_placeholder_is_not(monkeypatch):
    endpoint = Endpoint(lambda body: answer(f"{KEY} anything", reasoning=KEY))
    monkeypatch.setenv("MY_KEY", KEY)
    monkeypatch.setenv("OTHER_API_KEY", "anything")
    done = endpoint.ask(api_key_env="MY_KEY")
    assert (done.text, done.reasoning) == ("[key] anything", "[key]")
    assert endpoint.headers[0]["Authorization"] == f"Bearer {KEY}"


def test_a_base_url_in_a_spec_is_not_sent_the_openai_key(monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", KEY)
    endpoint = Endpoint(ok)
    endpoint.ask()
    assert KEY not in str(endpoint.headers)


def test_rejected_settings_are_learned_once():
    def reasoner(body):
        if "max_tokens" in body:
            return failure(400, "Unsupported parameter: 'max_tokens'. Use 'max_completion_tokens'.")
        if "temperature" in body:
            return failure(400, "Unsupported value: 'temperature' does not support 0.7.")
        return answer()

    endpoint = Endpoint(reasoner)
    assert endpoint.ask(times=2).settings == {"seed": 7, "max_completion_tokens": 16384}
    assert len(endpoint.bodies) == 4


@pytest.mark.parametrize(
    ("model", "sent"),
    [
        ("claude-sonnet-4-5", {"temperature": 0.7, "max_tokens": 16384}),
        ("claude-sonnet-5-5", {"max_tokens": 16384}),
    ],
)
def test_claude_is_cached_and_its_settings_recorded(model, sent, monkeypatch):
    monkeypatch.setenv("ANTHROPIC_API_KEY", KEY)
    endpoint = Endpoint(claude)
    done = endpoint.ask(name=f"anthropic/{model}", price=PRICE)
    (body,) = endpoint.bodies
    assert done.settings == sent == {k: body[k] for k in body.keys() - {"model", "messages"}}
    assert body["messages"][-1]["content"][0]["cache_control"] == {"type": "ephemeral"}
    assert (done.input_tokens, done.cached_tokens, done.output_tokens) == (1000, 900, 10)
    assert HELLO == [{"role": "user", "content": "Hello"}]


@pytest.mark.parametrize(
    ("form", "moves", "fields"),
    [
        (ReplyForm(["b", "a"]), ["b", "a"], ["move"]),
        (ReplyForm(["a"], may_say=True), ["a"], ["move", "say"]),
        (ReplyForm([], may_say=True), None, ["say"]),
        (ReplyForm(None, samples=["x", "y", "x"]), ["x", "y"], ["move"]),
    ],
)
def test_legal_schema(form, moves, fields):
    endpoint, request = Endpoint(ok), Request(HELLO, 0, form=form)
    assert endpoint.ask(request, legal_schema=True).forced
    assert not endpoint.ask(request).forced
    held, free = endpoint.bodies
    schema = held["response_format"]["json_schema"]["schema"]
    assert (schema["required"], schema["properties"].get("move", {}).get("enum")) == (fields, moves)
    assert "response_format" not in free


def test_a_rejected_schema_is_dropped_for_a_judge_but_never_for_legal_moves():
    endpoint = Endpoint(
        lambda body: (
            failure(400, "response_format is not supported")
            if "response_format" in body
            else answer()
        )
    )
    assert endpoint.ask(Request(HELLO, 0, schema={"type": "object"})).text == "OK"
    with pytest.raises(Fatal, match="response_format"):
        endpoint.ask(Request(HELLO, 0, form=ReplyForm(["a"])), legal_schema=True)


def test_every_call_survives_a_mix_of_faults(provider):
    if "claude" in provider["name"]:
        provider["name"] = "nebius/test"
    mock = MockLLM(faults=dict.fromkeys(["429", "500", "drop", "empty"], 0.05), retry_after=0)

    async def call():
        async with serving_mock(mock) as url:
            model = resolve(provider | {"base_url": url})
            return await asyncio.gather(*(model.complete(Request(HELLO, n)) for n in range(100)))

    assert {done.text for done in asyncio.run(call())} == {"OK"}
    assert len(mock.served) == 4
    assert mock.requests == 100 + mock.served.total()


def test_no_connection_pool_caps_concurrency():
    calls, everyone = 300, asyncio.Barrier(300)

    async def together(body):
        await everyone.wait()
        return answer()

    async def call():
        async with Endpoint(together).serving() as url, asyncio.timeout(30):
            model = resolve({"name": "openai/test", "base_url": url})
            return await asyncio.gather(*(model.complete(Request(HELLO, 0)) for _ in range(calls)))

    assert len(asyncio.run(call())) == calls


def test_models_pickle_without_their_key_and_outlive_event_loops(provider):
    async def use(model):
        assert (await model.complete(Request(HELLO, 0))).text == "OK"
        return pickle.dumps(model)

    async def use_after_closing():
        await use(model)
        await model.aclose()
        return await use(model)

    with on_a_thread(Endpoint(success(provider)).serving()) as url:
        model = resolve(provider | {"base_url": url})
        asyncio.run(use(pickle.loads(pickle.dumps(model))))
        asyncio.run(use(model))
        pickled = asyncio.run(use_after_closing())
        asyncio.run(use(pickle.loads(pickled)))
    assert KEY.encode() not in pickled


@pytest.mark.parametrize(
    ("name", "usage", "cost"),
    [
        ("openrouter/a/b", {"cost": 0, "is_byok": True} | UPSTREAM, 2),
        ("openrouter/a/b", {"cost": 0.1, "is_byok": True} | UPSTREAM, 2.1),
        ("openrouter/a/b", {"cost": 2, "is_byok": False} | UPSTREAM, 2),
        ("openrouter/a/b", {"cost": 0, "is_byok": True}, None),
        ("xai/grok-4.7", {"cost_in_usd_ticks": 5 * 10**9}, 0.5),
    ],
)
def test_all_that_a_provider_bills_is_counted(name, usage, cost):
    endpoint = Endpoint(lambda body: answer(usage={"prompt_tokens": 5} | usage))
    assert endpoint.ask(name=name).cost == cost


@pytest.mark.parametrize("name", ["openai/test", "together_ai/test"])
@pytest.mark.parametrize("finish", ["error", "abort", "network_error", "MALFORMED_RESPONSE"])
def test_a_broken_off_answer_is_retried_and_paid_for(name, finish, monkeypatch):
    monkeypatch.setenv("TOGETHERAI_API_KEY", KEY)
    endpoint = Endpoint(lambda body: answer("<move>bid 1</move>", finish), ok)
    done = endpoint.ask(name=name)
    assert (done.text, done.output_tokens) == ("OK", 10)


def test_a_refusal_survives_litellm(monkeypatch):
    monkeypatch.setenv("TOGETHERAI_API_KEY", KEY)
    done = Endpoint(lambda body: answer(None, refusal="No.")).ask(name="together_ai/test")
    assert (done.finish, done.text) == ("refusal", "No.")


@pytest.mark.parametrize("name", ["openai/test", "mistral/test"])
def test_reasoning_in_content_chunks_is_kept_apart(name, monkeypatch):
    monkeypatch.setenv("MISTRAL_API_KEY", KEY)
    thinking = {"type": "thinking", "thinking": [{"type": "text", "text": "private"}]}
    chunks = [thinking, {"type": "text", "text": "Hi"}]
    done = Endpoint(lambda body: answer(chunks)).ask(name=name)
    assert (done.text, done.reasoning) == ("Hi", "private")


def test_a_loopback_model_is_not_sent_to_the_proxy(provider, monkeypatch):
    proxy, endpoint = Endpoint(lambda body: failure(502, "Proxy")), Endpoint(success(provider))

    async def call():
        async with proxy.serving() as proxy_url, endpoint.serving() as url:
            for name in ("http_proxy", "HTTP_PROXY"):
                monkeypatch.setenv(name, proxy_url)
            for name in ("no_proxy", "NO_PROXY"):
                monkeypatch.setenv(name, "")
            # By name, since litellm remembers its choice for the address that other tests use.
            model = resolve(provider | {"base_url": url.replace("127.0.0.1", "localhost")})
            return await model.complete(Request(HELLO))

    assert asyncio.run(call()).text == "OK"
    assert not proxy.bodies


def test_another_host_is_reached_through_the_proxy(monkeypatch):
    proxy = Endpoint(ok)

    async def call():
        async with proxy.serving() as url:
            monkeypatch.setenv("http_proxy", url)
            monkeypatch.setenv("no_proxy", "localhost")
            model = resolve({"name": "openai/test", "base_url": "http://model.invalid/v1"})
            return await model.complete(Request(HELLO))

    assert asyncio.run(call()).text == "OK"
    assert proxy.headers[0]["Host"] == "model.invalid"


def test_openais_project_goes_with_its_key(monkeypatch):
    monkeypatch.setenv("OPENAI_PROJECT_ID", "proj_1")
    monkeypatch.setenv("MY_KEY", KEY)
    endpoint = Endpoint(ok)
    endpoint.ask(api_key_env="MY_KEY")
    endpoint.ask()
    assert [headers.get("OpenAI-Project") for headers in endpoint.headers] == ["proj_1", None]
