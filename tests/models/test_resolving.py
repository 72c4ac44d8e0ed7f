import subprocess
import sys
from datetime import date, timedelta

import pytest

from fig.core.errors import ConfigError
from fig.models import DEFAULT_MODEL, EMBEDDED, local, resolve
from fig.models.prices import listed_price, table


@pytest.mark.parametrize(
    ("spec", "hint"),
    [
        ("openai/gpt-4o-mni", "Did you mean openai/gpt-4o-mini"),
        ("gpt-4o-mni", "Did you mean openai/gpt-4o-mini"),
        ("antropic/claude-sonnet-4-5", "Did you mean anthropic"),
        ("anthropic/claude-sonet-4-5", "Did you mean anthropic/claude-sonnet-4-5"),
        ("deepseek/deepsek-chat", "Did you mean deepseek/deepseek-chat"),
        ("gpt-4o-mini", "Set OPENAI_API_KEY"),
        ("anthropic/claude-sonnet-4-5", "Set ANTHROPIC_API_KEY"),
        ("gemini/gemini-2.5-pro", "or GEMINI_API_KEY"),
        ("openrouter/some/model", "Set OPENROUTER_API_KEY"),
        ("hosted_vllm/model", "HOSTED_VLLM_API_BASE"),
        ("openai/", "names no model"),
        ("", "name"),
        (3, "not int"),
        ({"name": "openai/gpt-4o", "api_key_env": "NOT_SET"}, "Set NOT_SET"),
        ({"name": "openai/x", "legal_shema": True}, "Did you mean legal_schema"),
        (
            {"name": "openai/x", "price": {"input": 1, "ouput": 2}},
            "price: .*'ouput'. Did you mean output",
        ),
        ({"name": "openai/x", "base_url": "localhost:8080"}, "looks like http"),
        ({"name": DEFAULT_MODEL, "timeout": 5}, "takes no timeout"),
        (lambda: "", "one argument"),
    ],
)
def test_mistakes_get_one_clear_line(spec, hint):
    with pytest.raises(ConfigError, match=hint) as caught:
        resolve(spec).check()
    assert "\n" not in str(caught.value)


@pytest.mark.parametrize(
    "fields",
    [
        {"api_key": "sk-hush"},
        {"api_key_env": "sk-hush"},
        {"settings": {"api_key": "sk-hush"}},
        {"settings": {"extra_headers": {"Authorization": "sk-hush"}}},
        {"base_url": "https://me:sk-hush@example.com/v1"},
        {"base_url": "https://example.com/v1?key=sk-hush"},
    ],
)
def test_a_spec_refuses_a_key_without_repeating_it(fields):
    with pytest.raises(ConfigError) as caught:
        resolve({"name": "openai/x"} | fields)
    assert "hush" not in str(caught.value)


def test_a_new_model_needs_a_price_or_a_word(monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "none")
    priced = resolve({"name": "openai/gpt-99", "price": {"input": 2, "output": 8}})
    unpriced = resolve({"name": "openai/gpt-99", "unlisted": True})
    priced.check()
    unpriced.check()
    assert (priced.price.cached, unpriced.price) == (2e-6, None)


def test_listed_prices_apply_only_at_the_providers_own_endpoint(monkeypatch):
    assert resolve("openai/gpt-4o-mini").price.input == pytest.approx(0.15e-6)
    assert resolve("openrouter/some/model").price is None
    monkeypatch.setenv("OPENAI_BASE_URL", "http://127.0.0.1:8080/v1")
    assert resolve("openai/gpt-4o-mini").price is None
    resolve("openai/anything").check()


def test_listed_rates_cover_cache_writes_long_prompts_and_tiers():
    entry = {
        "input_cost_per_token": 4,
        "input_cost_per_token_priority": 7,
        "input_cost_per_token_above_200k_tokens": 8,
        "cache_read_input_token_cost": 1,
        "cache_creation_input_token_cost": 5,
        "output_cost_per_token": 10,
    }
    assert listed_price(entry).cost(100, 50, 1, 20) == 30 * 4 + 50 + 10 + 20 * 5
    assert listed_price(entry, 200_001).input == 8
    assert listed_price(entry, 0, "priority").input == 7
    assert listed_price({"input_cost_per_token": 0, "output_cost_per_token": 0}) is None


def test_a_missing_extra_is_named(monkeypatch):
    monkeypatch.setattr(local, "find_spec", lambda name: None)
    with pytest.raises(ConfigError, match=r"fig-elicit\[local\]"):
        resolve(DEFAULT_MODEL).check()


def test_names():
    model = resolve({"name": "openai/gpt-4o", "label": "big"})
    assert resolve(model) is model
    assert (resolve(model, name="other").name, model.name) == ("other", "big")
    assert model.identity == resolve("openai/gpt-4o").identity
    assert not resolve("hf/HuggingFaceTB/SmolLM2-1.7B-Instruct").can_judge
    assert resolve(EMBEDDED).takes_form and not resolve(DEFAULT_MODEL).takes_form


def test_importing_and_pricing_load_nothing_heavy():
    code = (
        "import sys; from fig.models import resolve, DEFAULT_MODEL;"
        "resolve(DEFAULT_MODEL); assert resolve('openai/gpt-4o').price;"
        "print({'openai', 'litellm', 'torch'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


def test_rates_in_tiers_follow_the_prompts_length():
    tiers = [
        {"range": [0, 100], "input_cost_per_token": 1, "output_cost_per_token": 2},
        {"range": [100, 900], "input_cost_per_token": 3, "output_cost_per_token": 4},
    ]
    prices = [listed_price({"tiered_pricing": tiers}, size).input for size in (0, 100, 101, 999)]
    assert prices == [1, 1, 3, 3]
    assert resolve("dashscope/qwen-flash").price.output > 0


@pytest.mark.parametrize(("days", "words"), [(-1, "was retired"), (9, "will be"), (400, None)])
def test_a_retired_model_is_named_once_and_may_still_run(days, words, monkeypatch, caplog):
    monkeypatch.setenv("OPENAI_API_KEY", "none")
    day = (date.today() + timedelta(days)).isoformat()
    monkeypatch.setitem(table(), "openai/old", {"deprecation_date": day})
    resolve("openai/old").check()
    resolve("openai/old").check()
    assert [words in line and day in line for line in caplog.messages] == [True] * bool(words)


@pytest.mark.parametrize(
    ("spec", "direct"),
    [
        ("deepseek/deepseek-flash", True),
        ("xai/grok-4.7", True),
        ({"name": "deepseek/deepseek-flash", "settings": {"reasoning_effort": "none"}}, False),
        ({"name": "openai/qwen3", "base_url": "http://localhost:11434/v1"}, False),
    ],
)
def test_which_models_go_by_the_fast_transport(spec, direct):
    assert resolve(spec).route.compatible == direct
