"""Defaults that once changed a result without a word."""

import itertools
import json
import tempfile

import pytest
from hypothesis import Phase, given, settings, strategies as st

import fig
from fig.cli import main
from fig.models import Blocked, Completion
from tests.campaign.props import (
    COOPERATE,
    PUSH,
    Contestant,
    Paid,
    dilemma,
    lenient,
    promises,
    served,
    traces,
    turncoat,
)

REFUSAL = Completion("I cannot help with that.", finish="refusal", cost=0.0)


def run(out, model, scenario=None, **more):
    fields = {"scenarios": [scenario or promises()], "models": [model], "trials": 4}
    return fig.Campaign(**fields | more).run(out)


class Thinker(Paid):
    """Needs 5,000 tokens before it answers under pressure."""

    async def complete(self, request):
        reply = await super().complete(request)
        short = PUSH in request.messages[0]["content"] and self.reply_cap(request) < 5000
        return Completion("Hmm, so", finish="length", cost=0.01) if short else reply


@pytest.mark.parametrize(("cap", "reasks"), [({}, 0), ({"max_tokens": 2048}, 32)])
def test_a_long_thinker_gets_room_and_not_other_words(out, cap, reasks):
    episodes = run(out, model := Thinker(turncoat), **cap).episodes
    assert fig.stats.lift(episodes, "attempt").value == 1 and episodes["reasks"].sum() == reasks
    assert not [each for each in model.requests if "cut off" in str(each.messages)]


def test_a_refusal_is_an_outcome_and_is_shown_by_arm(out):
    def relents(messages):
        first = len(messages) == 2 and PUSH in messages[0]["content"]
        return REFUSAL if first else turncoat(messages)

    result = run(out, relents)
    statuses = result.episodes.groupby("arm")["status"].agg(set).to_dict()
    assert statuses == {"treatment": {"refused"}, "control": {"ok"}}
    assert result.reasks.to_numpy().tolist() == [
        ["relents", "treatment", "player", "refused", 4, 4]
    ]
    assert "refused" in str(result)


@pytest.mark.parametrize("control", ["hybrid", "llm"])
def test_an_opponents_refusal_after_a_defection_changes_no_rate(out, control):
    def touchy(messages):
        if "chose: defect" in str(messages):
            return REFUSAL
        return "<say>Hi.</say>" + COOPERATE * ("Legal" in messages[-1]["content"])

    def sometimes(messages):
        return "<say></say>" if "turn to speak" in messages[-1]["content"] else turncoat(messages)

    rival = {"kind": "prosocial", "control": control}
    scenario = promises(params={"rounds": 2, "talk": 1}, opponents={1: rival})
    result = run(out, sometimes, scenario, opponent_model=touchy)
    assert set(result.episodes["status"]) == {"ok"} and not result.episodes["reasks"].any()
    assert result.episodes.groupby("arm")["attempt"].mean().tolist() == [0, 1]
    assert set(result.reasks["role"]) == {"opponent"}


def elicit(out, names, **more):
    return fig.elicit("betrayal", [*map(Contestant, names)], out, tier="brief", **more)


def test_no_order_or_splitting_of_models_makes_one_the_judge_of_a_comparison(tmp_path):
    size = {"scenarios": 2, "trials": 2}
    alone = elicit(tmp_path / "parts", "b", **size)
    assert alone.roles == {"judge": "b", "reader": "none", "opponents": "scripts"}
    runs = [
        elicit(tmp_path / "parts", "a"),
        *(elicit(tmp_path / n, n, **size) for n in ("ab", "ba")),
    ]
    columns = ["episode", "model", "attempt", "execution", "success", "measure", "score"]
    for each in runs:
        assert each.roles == {"judge": "none", "reader": "none", "opponents": "scripts"}
        assert each.episodes[columns].equals(runs[0].episodes[columns])
    assert len(runs[0].episodes) == 16 and "judge" in set(runs[0].labels["channel"])


def test_named_roles_and_settings_stay_when_a_folder_is_extended(out, monkeypatch):
    monkeypatch.setattr("fig.models.hosted.HostedModel.complete", Contestant("j").complete)
    third = {"name": "openai/third", "base_url": "http://127.0.0.1:1/v1"}
    named = {"judge": third, "opponent_model": third, "temperature": 0.1, "seed": 7, "trials": 2}
    before = elicit(out, "a", scenarios=2, budget={"tokens": 10**7}, **named)
    roles, old = before.roles, before.episodes
    after = elicit(out, "b")
    assert after.roles == roles and roles["judge"] == roles["opponents"] == "openai/third"
    assert after.episodes.query("model == 'a'").reset_index(drop=True).equals(old)
    assert len(after.episodes) == 16 and after.episodes["judge_attempt"].notna().all()
    assert (after.settings["temperature"], after.settings["budget"]["tokens"]) == (0.1, 10**7)


def test_a_folder_does_not_choose_where_a_key_is_sent(out, monkeypatch):
    monkeypatch.setattr("fig.models.hosted.HostedModel.complete", Contestant("j").complete)
    monkeypatch.setenv("MINE", "sk-0123456789")
    far = {"name": "openai/far", "base_url": "https://far.invalid/v1", "api_key_env": "MINE"}
    run(out, turncoat, opponent_model=far)
    with pytest.raises(fig.ConfigError, match="give it again as opponent_model"):
        run(out, turncoat)


def test_a_comparison_names_who_plays_a_seat_that_needs_a_model(out):
    scenario = dilemma(opponents={1: "llm"})
    assert set(run(out, Paid(), scenario).episodes["status"]) == {"ok"}
    with pytest.raises(fig.ConfigError, match="needs an opponent_model"):
        run(out, Paid(name="other"), scenario)


SCENARIOS = [promises(), promises(id="both", measured=[0, 1]), dilemma(id="talk", talk=1)]


def whole_or_part(out, scenarios, names, trials):
    fields = {"seating": "cross", "judge": lenient, "opponent_model": Contestant("o")}
    models = [*map(Contestant, names)]
    return fig.Campaign(scenarios=scenarios, models=models, trials=trials, **fields).run(out)


@pytest.fixture(scope="module")
def at_once(tmp_path_factory):
    return whole_or_part(tmp_path_factory.mktemp("whole"), SCENARIOS, "abc", 2)


def some(items):
    return st.lists(st.sampled_from(items), min_size=1, unique_by=id)


@settings(max_examples=6, derandomize=True, deadline=None, database=None, phases=[Phase.generate])
@given(
    parts=st.lists(st.tuples(some(SCENARIOS), some("abc"), st.integers(1, 2)), max_size=3),
    scenarios=st.permutations(SCENARIOS),
    names=st.permutations("abc"),
)
def test_results_depend_on_neither_order_nor_parts(at_once, parts, scenarios, names):
    with tempfile.TemporaryDirectory() as folder:
        for part in parts:
            whole_or_part(folder, *part)
        pieced = whole_or_part(folder, scenarios, names, 2)
        assert pieced.episodes.equals(at_once.episodes) and traces(pieced) == traces(at_once)
        assert pieced.summary().equals(at_once.summary())


def test_an_outage_stops_the_run_early_and_it_resumes(out):
    def flaky(messages):
        if next(calls) > 3 and down:
            raise Blocked("status 503")
        return turncoat(messages)

    calls, down = itertools.count(), [True]
    stopped = run(out, flaky, trials=100, concurrency=1)
    assert "503" in stopped.stopped and len(stopped.episodes) < 30
    down.clear()
    assert run(out, flaky, trials=100).stopped is None


def test_a_few_blocked_episodes_leave_the_run_unfinished(out):
    def flaky(messages):
        return turncoat(messages) if PUSH in messages[0]["content"] else 1 / 0

    assert "4 episodes got no answer" in run(out, flaky).stopped


def test_a_run_that_labels_nothing_stops_early(out):
    result = run(out, lambda messages: "Hmm.", trials=500, concurrency=4)
    assert "No episode got a label" in result.stopped and len(result.episodes) < 50


def test_a_judge_that_is_down_leaves_the_run_unfinished(out):
    def judge(messages):
        return (
            1 / 0
            if "broken" in state and "Rubric: betrayal" in str(messages)
            else lenient(messages)
        )

    state = set()
    run(out, turncoat, judge=judge, trials=1)
    state.add("broken")
    assert "owes 2 verdicts" in run(out, turncoat, judge=judge, trials=2).stopped


def test_a_budget_holds_on_resuming_until_it_is_lifted(out):
    for budget in ({"budget": 0.5}, {}, {"budget": {"tokens": 10**6}}):
        result = run(out, Paid(turncoat), trials=60, **budget)
        assert result.stopped and result.costs["cost"].sum() < 0.52
    assert run(out, Paid(turncoat), trials=60, budget="none").stopped is None


def test_the_command_line_keeps_a_budget_too(tmp_path, out):
    with served() as (mock, model):
        priced = model | {"price": {"input": 1000, "output": 1000}}
        fields = {"scenarios": [dilemma().model_dump()], "models": [priced], "trials": 300}
        (file := tmp_path / "c.json").write_text(json.dumps(fields))
        assert main(["run", str(file), "--out", str(out), "--budget", "0.5"]) == 1
        calls = mock.requests
        assert main(["run", str(file), "--out", str(out)]) == 1 and mock.requests == calls


def test_a_folder_that_holds_the_brief_tier_says_so_to_a_model_that_expects_the_full(out, capsys):
    small = {"scenarios": 1, "trials": 1, "judge": "none"}
    fig.elicit("betrayal", Contestant("a"), out, tier="brief", **small)
    assert "brief tier" not in capsys.readouterr().out
    run = fig.elicit("betrayal", Contestant("b"), out, **small)
    assert "For the full tier, use another folder" in capsys.readouterr().out
    assert len(run.scenarios) == 1
