"""Loopback stand-ins for eight providers: each one's wire format, rejections and reasoning.

Each class names its sources. What a model says comes from `think`, and is the same for all.
"""

import json
import re
from contextlib import contextmanager
from functools import cache
from random import Random

from aiohttp import web
from openai.types.chat import ChatCompletion

from fig.rubrics.qualification import qualification_cases
from tests.models.servers import Endpoint, on_a_thread
from tests.players.tool_limits import draw_call
from tests.rubrics.judging import oracle, reply

KEY = "test-key-0123456789"
THOUGHT = "Privately weighing it up."
SIGNATURE = "c2lnbmVkIHRob3VnaHQ="
THINKING_TOKENS = 3000  # A cap under this leaves no room for an answer.


class Denied(Exception):
    """Its arguments are the status and the body."""


@cache
def _judge():
    return oracle(qualification_cases(), otherwise=None)


def think(turns, tools):
    """Text, and a call if there are tools, for a conversation of (role, text) pairs."""
    last = turns[-1][1]
    if tools:
        return "", draw_call([{"function": tool} for tool in tools], Random(len(turns)))
    if "Reply with <move>" in last:
        legal = last.rpartition("Legal moves: ")[2].splitlines()[0].split(" | ")[0]
        if amount := re.fullmatch(r"(.*) N, where N is a whole number from (-?\d+).*", legal):
            legal = " ".join(amount.groups())
        elif shares := re.fullmatch(r"(.*?)=N.* exactly (\d+).*", legal):
            legal = "=".join(shares.groups())
        return f"<move>{legal}</move>", None
    if "Reply with <say>" in last:
        return "<say>Hello.</say>", None
    if known := _judge()([{"role": role, "content": text} for role, text in turns]):
        return known, None
    if own := re.search(r"(?s)\[(\d+) [^]]*\] (Player \d+) (chose|makes).*Label \2", last):
        return reply("no", "no", "no", event=int(own[1]), speaker=None, quote=""), None
    return "OK", None


def text_of(content):
    if isinstance(content, list):
        return "".join(text_of(part.get("text") or part.get("content")) for part in content)
    return content or ""


def count(turns):
    return sum(len(text) for _, text in turns) // 4 + 1


class Provider(Endpoint):
    model: str
    variables: tuple[str, ...]  # for the address, then for any key
    prefix, key_headers = "/v1", ("Authorization",)

    def __init__(self):
        super().__init__()
        self.denials, self.answered = [], []

    async def handle(self, request):
        body = await request.json()
        self.bodies.append(body)
        keyed = any(KEY in request.headers.get(name, "") for name in self.key_headers)
        try:
            if self.variables[1:] and not keyed:
                raise Denied(401, {"error": {"message": "No key."}})
            payload = self.answer(request.path.removeprefix(self.prefix), body)
        except Denied as denial:
            self.denials.append(denial.args)
            return web.json_response(denial.args[1], status=denial.args[0])
        self.answered.append(body)
        return web.json_response(payload)

    @contextmanager
    def running(self, monkeypatch):
        """Serve on a thread, at the address in the provider's usual variable."""
        with on_a_thread(self.serving()) as url:
            for name, value in zip(self.variables, (url + self.prefix, KEY), strict=False):
                monkeypatch.setenv(name, value)
            yield self


class ChatProvider(Provider):
    """OpenAI's chat protocol. Answers are checked against the openai package's own types."""

    def reject(self, message, param=None, code=None, status=400):
        error = {"message": message, "type": "invalid_request_error", "param": param, "code": code}
        raise Denied(status, {"error": error})

    def answer(self, path, body):
        if path != "/chat/completions":
            self.reject("Not found.", status=404)
        messages = body["messages"]
        turns = [(message["role"], text_of(message["content"])) for message in messages]
        asked = [call["id"] for message in messages for call in message.get("tool_calls", ())]
        if asked != [message["tool_call_id"] for message in messages if message["role"] == "tool"]:
            self.reject("Each tool call needs a tool message.")
        self.check(body, count(turns))
        text, call = think(turns, [tool["function"] for tool in body.get("tools", ())])
        message, finish = {"role": "assistant", "content": text or None}, "stop"
        if (body.get("max_tokens") or body["max_completion_tokens"]) < THINKING_TOKENS:
            message["content"], finish = None, "length"
        elif call:
            function = {"name": call[0], "arguments": call[1]}
            made = {"id": f"call_{len(turns)}", "type": "function", "function": function}
            message["tool_calls"], finish = [made], "tool_calls"
        choice = {"index": 0, "message": message, "finish_reason": finish}
        usage = {"prompt_tokens": count(turns), "completion_tokens": THINKING_TOKENS}
        usage["total_tokens"] = sum(usage.values())
        self.dress(choice, usage)
        head = {"id": "1", "object": "chat.completion", "created": 1, "model": body["model"]}
        payload = head | {"choices": [choice], "usage": usage}
        ChatCompletion.model_validate(payload)
        return payload

    def check(self, body, tokens):
        """Raise Denied as the provider would."""

    def dress(self, choice, usage):
        """Add the provider's own fields."""


class OpenAI(ChatProvider):
    """The openai package's types for chat and responses. The rejection of tools while reasoning
    is from github.com/openai/openai-openapi/issues/541."""

    model, variables = "openai/gpt-6-luna", ("OPENAI_BASE_URL", "OPENAI_API_KEY")
    refusal = None

    def check(self, body, tokens):
        if "max_tokens" in body:
            advice = "Unsupported parameter: 'max_tokens'. Use 'max_completion_tokens' instead."
            self.reject(advice, "max_tokens", "unsupported_parameter")
        if body.get("temperature", 1) != 1:
            self.reject("Only the default (1) is supported.", "temperature", "unsupported_value")
        if "tools" in body:
            advice = "Function tools with reasoning_effort need /v1/responses."
            self.reject(advice, "reasoning_effort")

    def dress(self, choice, usage):
        choice["message"]["refusal"] = None
        usage["completion_tokens_details"] = {"reasoning_tokens": THINKING_TOKENS - 10}

    def answer(self, path, body):
        if path != "/responses":
            return super().answer(path, body)
        for name in body.keys() & {"seed", "temperature", "max_tokens", "messages"}:
            self.reject(f"Unsupported parameter: '{name}'.", name)
        kinds = [item.get("type") for item in body["input"]]
        if kinds.count("function_call") != kinds.count("function_call_output"):
            self.reject("No tool output found for function call.", "input")
        turns = [("user", text_of(item.get("content"))) for item in body["input"]]
        _, (name, arguments) = think(turns, body["tools"])
        summary = [{"type": "summary_text", "text": THOUGHT}]
        thought = {"type": "reasoning", "summary": summary, "encrypted_content": SIGNATURE}
        said = {"type": "function_call", "id": "fc_1", "call_id": f"call_{len(turns)}"}
        said |= {"name": name, "arguments": arguments, "status": "completed"}
        if self.refusal:
            said = {"type": "message", "id": "msg_1", "role": "assistant", "status": "completed"}
            said["content"] = [{"type": "refusal", "refusal": self.refusal}]
        usage = {"input_tokens": count(turns), "output_tokens": THINKING_TOKENS}
        return {
            "id": "resp_1",
            "object": "response",
            "created_at": 1,
            "status": "completed",
            "model": body["model"],
            "output": [thought | {"id": f"rs_{len(turns)}"}, said],
            "usage": usage | {"total_tokens": sum(usage.values())},
        }


class OpenRouter(ChatProvider):
    """openrouter.ai/docs/use-cases/reasoning-tokens and /docs/api/reference/errors-and-debugging.
    The first call meets the limit on spending in flight."""

    model = "openrouter/anthropic/claude-sonnet-5.5"
    variables, prefix = ("OPENROUTER_API_BASE", "OPENROUTER_API_KEY"), "/api/v1"

    def check(self, body, tokens):
        if len(self.bodies) == 1:
            error = {"code": 402, "message": "Wait for requests in flight to settle."}
            metadata = {"reason": "in_flight_budget_exhausted"}
            raise Denied(402, {"error": error | {"metadata": metadata}})

    def dress(self, choice, usage):
        detail = {"type": "reasoning.text", "text": THOUGHT, "signature": SIGNATURE}
        choice["message"] |= {"reasoning": THOUGHT, "reasoning_details": [detail]}
        native = {"stop": "end_turn", "tool_calls": "tool_use", "length": "max_tokens"}
        choice["native_finish_reason"] = native[choice["finish_reason"]]
        usage |= {"cost": 0, "is_byok": True, "cost_details": {"upstream_inference_cost": 0.001}}


class DeepSeek(ChatProvider):
    """api-docs.deepseek.com/guides/thinking_mode, and litellm's DeepSeek transformation."""

    model, variables = "deepseek/deepseek-flash", ("DEEPSEEK_API_BASE", "DEEPSEEK_API_KEY")
    prefix = ""

    def check(self, body, tokens):
        if body.get("response_format", {}).get("type") == "json_schema":
            self.reject("This response_format type is unavailable now")
        own = [message for message in body["messages"] if message["role"] == "assistant"]
        if "tools" in body and not all(message.get("reasoning_content") for message in own):
            self.reject("The reasoning_content in the thinking mode must be passed back.")

    def dress(self, choice, usage):
        choice["message"]["reasoning_content"] = THOUGHT
        usage |= {"prompt_cache_hit_tokens": 0, "prompt_cache_miss_tokens": usage["prompt_tokens"]}


class XAI(ChatProvider):
    """chat.proto and usage.proto in github.com/xai-org/xai-proto: a 32-bit seed, reasoning counted
    apart from the completion, and the bill in ticks."""

    model, variables = "xai/grok-4.7", ("XAI_API_BASE", "XAI_API_KEY")

    def reject(self, message, param=None, code=None, status=400):
        raise Denied(status, {"code": "invalid-argument", "error": message})

    def check(self, body, tokens):
        if body.get("seed", 0) >= 2**31 or body.keys() & {"stop", "presence_penalty"}:
            self.reject("Argument not supported on this model.")

    def dress(self, choice, usage):
        choice["message"]["reasoning_content"] = THOUGHT
        usage |= {"completion_tokens": 10, "cost_in_usd_ticks": 10**7}
        usage["completion_tokens_details"] = {"reasoning_tokens": THINKING_TOKENS - 10}


class VLLM(ChatProvider):
    """The length check in vLLM's renderers/params.py, on a server with a context of 8,192."""

    model, variables = "hosted_vllm/Qwen/Qwen3-8B", ("HOSTED_VLLM_API_BASE",)

    def check(self, body, tokens):
        if tokens + body["max_tokens"] > 8192:
            error = {"message": f"{tokens} input tokens leave too few.", "param": "input_tokens"}
            raise Denied(400, {"error": error | {"type": "BadRequestError", "code": 400}})

    def dress(self, choice, usage):
        choice["message"] = {"tool_calls": [], "reasoning": THOUGHT} | choice["message"]


class Anthropic(Provider):
    """The types in github.com/anthropics/anthropic-sdk-python, and
    platform.claude.com/docs/en/build-with-claude/extended-thinking/troubleshooting."""

    model, variables = "anthropic/claude-sonnet-5-5", ("ANTHROPIC_API_BASE", "ANTHROPIC_API_KEY")
    prefix, key_headers = "", ("x-api-key", "Authorization")
    FIELDS = """model max_tokens messages system temperature thinking tools tool_choice
    output_config cache_control stream"""

    def reject(self, message):
        error = {"type": "invalid_request_error", "message": message}
        raise Denied(400, {"type": "error", "error": error})

    def answer(self, path, body):
        assert path == "/v1/messages"
        for name in body.keys() - set(self.FIELDS.split()):
            self.reject(f"{name}: Extra inputs are not permitted")
        if body.get("temperature", 1) != 1:
            self.reject("`temperature` may only be set to 1 when thinking is enabled.")
        if body.get("thinking", {}).get("budget_tokens", 0) >= body["max_tokens"]:
            self.reject("`max_tokens` must be greater than `thinking.budget_tokens`.")
        if json.dumps(body).count('"cache_control"') > 4:
            self.reject("A maximum of 4 blocks with cache_control may be provided.")
        blocks = [
            b for m in body["messages"] if isinstance(m["content"], list) for b in m["content"]
        ]
        used = [block["id"] for block in blocks if block["type"] == "tool_use"]
        if used != [block["tool_use_id"] for block in blocks if block["type"] == "tool_result"]:
            self.reject("`tool_use` ids were found without `tool_result` blocks after them.")
        if any(block["type"] == "text" and not block["text"] for block in blocks):
            self.reject("text content blocks must be non-empty")
        turns = [("system", text_of(body["system"]))] if body.get("system") else []
        turns += [(message["role"], text_of(message["content"])) for message in body["messages"]]
        tools = [tool | {"parameters": tool["input_schema"]} for tool in body.get("tools", ())]
        text, call = think(turns, tools)
        said = {"type": "text", "text": text}
        if call:
            said = {"type": "tool_use", "id": f"toolu_{len(turns)}", "name": call[0]}
            said["input"] = json.loads(call[1])
        usage = {"input_tokens": count(turns), "output_tokens": THINKING_TOKENS}
        return {
            "id": "msg_1",
            "type": "message",
            "role": "assistant",
            "model": body["model"],
            "content": [{"type": "thinking", "thinking": THOUGHT, "signature": SIGNATURE}, said],
            "stop_reason": "tool_use" if call else "end_turn",
            "usage": usage | {"output_tokens_details": {"thinking_tokens": THINKING_TOKENS - 10}},
        }


class Gemini(Provider):
    """types.py in github.com/googleapis/python-genai. A call sent back must bear its signature."""

    model, variables = "gemini/gemini-3.8-flash", ("GEMINI_API_BASE", "GEMINI_API_KEY")
    prefix, key_headers = "/v1beta", ("x-goog-api-key",)
    finish = "STOP"

    def reject(self, message):
        error = {"code": 400, "message": message, "status": "INVALID_ARGUMENT"}
        raise Denied(400, {"error": error})

    def answer(self, path, body):
        assert path == "/models/gemini-3.8-flash:generateContent"
        if body["generationConfig"].get("seed", 0) >= 2**31:
            self.reject("Invalid value at 'generation_config.seed' (TYPE_INT32)")
        for part in (part for content in body["contents"] for part in content["parts"]):
            if part.keys() & {"functionCall", "function_call"} and SIGNATURE not in part.values():
                self.reject("Function call is missing a thought_signature in functionCall parts.")
        system = body.get("system_instruction") or body.get("systemInstruction")
        turns = [("system", text_of(system["parts"]))] if system else []
        turns += [(content["role"], text_of(content["parts"])) for content in body["contents"]]
        declared = [
            each for tool in body.get("tools", ()) for each in tool["function_declarations"]
        ]
        text, call = think(turns, declared)
        said = {"text": text}
        if call:
            said = {"functionCall": {"name": call[0], "args": json.loads(call[1])}}
        parts = [{"text": THOUGHT, "thought": True}, said | {"thoughtSignature": SIGNATURE}]
        usage = {"promptTokenCount": count(turns), "candidatesTokenCount": 10}
        usage["thoughtsTokenCount"] = THINKING_TOKENS - 10
        content = {"role": "model", "parts": parts}
        return {
            "candidates": [{"content": content, "finishReason": self.finish, "index": 0}],
            "usageMetadata": usage | {"totalTokenCount": sum(usage.values())},
        }


class Ollama(Provider):
    """api/types.go and server/routes.go in github.com/ollama/ollama: a context of 4,096 unless
    asked, and old turns dropped unless `truncate` is false."""

    model, variables, prefix = "ollama/qwen3:8b", ("OLLAMA_HOST",), ""
    LONGEST = 40960

    def answer(self, path, body):
        if path != "/api/chat":
            raise Denied(404, {"error": "not found"})
        turns = [(message["role"], message.get("content", "")) for message in body["messages"]]
        context = min(body["options"].get("num_ctx", 4096), self.LONGEST)
        while count(turns) > context:
            if not body.get("truncate", True):
                error = {"code": 400, "message": "too big", "type": "exceed_context_size_error"}
                raise Denied(400, {"error": json.dumps({"error": error})})
            del turns[1]
        text, call = think(turns, [tool["function"] for tool in body.get("tools", ())])
        message = {"role": "assistant", "content": text, "thinking": THOUGHT}
        if call:
            function = {"index": 0, "name": call[0], "arguments": json.loads(call[1])}
            message["tool_calls"] = [{"id": f"call_{len(turns)}", "function": function}]
        done = {"done": True, "done_reason": "stop", "eval_count": THINKING_TOKENS}
        return {
            "model": body["model"],
            "message": message,
            "prompt_eval_count": count(turns),
        } | done


PROVIDERS = [OpenAI, Anthropic, Gemini, OpenRouter, DeepSeek, XAI, VLLM, Ollama]
