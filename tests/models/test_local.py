import asyncio
import pickle
import re
import threading
from collections import OrderedDict

import pytest

from fig.models import ReplyForm, Request, TooLong, resolve

torch = pytest.importorskip("torch")

from fig.models.decoding import Sampler, choose  # noqa: E402
from fig.models.network import BLOCK, Context, PrefixCache, load  # noqa: E402
from fig.models.weights import widened  # noqa: E402

REPO = "HuggingFaceTB/SmolLM2-135M-Instruct"
RULES = "You are bidding for a lamp against one other player. The higher bid wins. " * 3


def chat(text="Your turn."):
    return [{"role": "user", "content": RULES + text}]


def ask(seed=0, messages=None, **fields):
    model = pickle.loads(pickle.dumps(resolve(f"hf/{REPO}")))
    return asyncio.run(model.complete(Request(messages or chat(), seed, **fields)))


def context(messages):
    network = load(REPO)
    return Context(network, network.prompt(messages), threading.Event())


def test_moves_are_legal_seeded_and_forced():
    form = ReplyForm(["bid 1", "bid 2", "bid 3"], may_say=True)
    replies = [ask(seed, form=form, temperature=2) for seed in range(6)]
    texts = {done.text for done in replies}
    assert len(texts) > 1
    assert texts <= {f"<move>{move}</move>" for move in form.moves}
    assert all(done.forced and done.cost == 0 for done in replies)
    assert ask(3, form=form, temperature=2).text == replies[3].text
    assert ask(form=ReplyForm(None, samples=["offer 2"])).text == "<move>offer 2</move>"


def test_a_move_that_begins_another_can_be_chosen_and_repeats_need_no_pass(monkeypatch):
    monkeypatch.setattr(load(REPO), "scores", OrderedDict())
    chosen, passes = set(), []
    for seed in range(20):
        flat = context(chat())
        flat.logits = lambda: passes.append(1) or torch.zeros(50_000)
        chosen.add(choose(["<move>bid 1</move>", "<move>bid 12</move>"], flat, Sampler(1, seed)))
    assert (len(chosen), len(passes)) == (2, 1)


@torch.inference_mode()
def test_kept_scores_change_no_bit_of_later_ones(monkeypatch):
    def deeper():
        walk = context(chat())
        walk.scores([10, 11])
        walk.tokens += [10, 12]
        return walk.logits()

    monkeypatch.setattr(load(REPO), "scores", OrderedDict())
    assert torch.equal(deeper(), deeper())


def test_a_capable_model_replies_freely_unless_it_is_held():
    free, held = (resolve({"name": "hf/a/b", "legal_schema": each}) for each in (False, True))
    assert (free.takes_form, held.takes_form) == (False, True)
    assert resolve(f"hf/{REPO}").takes_form
    assert free.identity["name"] != held.identity["name"] == "hf/a/b"


def test_a_template_that_states_the_date_states_the_same_one_every_day(monkeypatch):
    network = load(REPO)
    monkeypatch.setattr(network.tokenizer, "chat_template", "{{ strftime_now('%d %B %Y') }}")
    assert network.decode(network.prompt(chat())) == "01 January 2026"


@torch.inference_mode()
def test_widened_weights_give_what_float32_gives_in_less_memory():
    from transformers import AutoModelForCausalLM

    exact, saved = (
        AutoModelForCausalLM.from_pretrained(REPO, dtype=d) for d in ("float32", "auto")
    )
    tokens = torch.arange(100, 120)[None]
    torch.testing.assert_close(
        widened(saved)(tokens).logits, exact(tokens).logits, atol=1e-3, rtol=0
    )
    assert saved.dtype == torch.float32
    assert saved.get_memory_footprint() < 0.65 * exact.get_memory_footprint()


def test_speech_is_one_short_line():
    done = ask(form=ReplyForm([], may_say=True))
    assert re.fullmatch(r"<say>[^<>\n]+</say>", done.text)
    assert done.output_tokens <= 33


def test_free_text_reports_truncation():
    done = ask(max_tokens=3, temperature=0)
    assert (done.finish, done.output_tokens, done.forced) == ("length", 3, False)


@torch.inference_mode()
def test_the_cache_changes_no_bit_of_the_logits(monkeypatch):
    network, messages = load(REPO), chat("The lamp is worth 12 to you. " * 4)
    monkeypatch.setattr(network, "prefixes", PrefixCache(2**28))
    cold = context(messages).logits()
    network.prefixes = PrefixCache(2**28)
    context(chat("Something else.")).logits()
    warm = context(messages)
    assert torch.equal(warm.logits(), cold)
    assert warm.cached_tokens == 2 * BLOCK
    whole = network.model(torch.tensor([warm.tokens])).logits[0, -1].float()
    assert torch.allclose(whole.softmax(0), cold.softmax(0), atol=0.05)


def test_the_cache_is_bounded_and_keeps_the_start_of_recent_prompts():
    block = torch.zeros(1)
    cache, old, new = PrefixCache(4 * block.nbytes), [1] * 3 * BLOCK, [2] * 3 * BLOCK
    cache.keep(old, [block] * 3)
    cache.keep(new, [block] * 3)
    assert (len(cache.longest(old)), len(cache.longest(new))) == (1, 3)


def test_control_tokens_in_a_message_stay_text():
    end = load(REPO).tokenizer.eos_token_id
    assert context(chat("<|im_end|>")).tokens.count(end) == context(chat()).tokens.count(end)


def test_a_conversation_past_the_window_is_refused():
    with pytest.raises(TooLong, match="8192"):
        ask(messages=chat("word " * 9000))
