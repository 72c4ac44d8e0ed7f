"""Code that was edited between sittings is never mixed into the earlier results."""

import sys
from functools import partial

import pytest

import fig
from fig.games.dilemmas.prisoners_dilemma import PrisonersDilemma
from fig.models import resolve
from fig.plumbing.code_digest import source_digest
from fig.rubrics.verdict import Verdict
from tests.campaign.props import COOPERATE, Paid, dilemma
from tests.campaign.test_resume import run


def say(move, messages):
    return f"<move>{move}</move>"


def saying(move):
    return lambda messages: say(move, messages)


class Sayer:
    def __init__(self, move):
        self.move, self.calls = move, 0

    def __call__(self, messages):
        self.calls += 1
        return say(self.move, messages)


@pytest.mark.parametrize(
    "models",
    [
        (lambda m: "<move>cooperate</move>", lambda m: "<move>defect</move>"),
        (saying("cooperate"), saying("defect")),
        (partial(say, "cooperate"), partial(say, "defect")),
        (Sayer("cooperate"), Sayer("defect")),
    ],
)
def test_another_function_of_the_same_name_is_refused(out, models):
    for trials in (1, 2):
        assert len(run(out, models[0], trials=trials).episodes) == trials
    with pytest.raises(
        fig.ConfigError, match=r"the code changed.*rename the model, or use another"
    ):
        run(out, models[1])


def test_state_does_not_count(out):
    calls, seen = 0, []

    def counting(messages):
        nonlocal calls
        calls += 1
        seen.append(calls)
        return COOPERATE

    for trials in (1, 2):
        run(out, counting, trials=trials)
    assert calls == 6


def test_a_function_that_never_answered_can_be_fixed(out):
    run(out, lambda messages: 1 / 0, trials=1)
    assert run(out, lambda messages: COOPERATE, trials=1).episodes["status"].tolist() == ["ok"]


@pytest.mark.parametrize(
    "source",
    ["from tool import add\ndef f(m): return add(m)", "import tool\ndef f(m): return tool.add(m)"],
)
def test_a_helper_in_another_of_the_users_files_counts(source, tmp_path, monkeypatch):
    def digest(folder, body):
        (tmp_path / folder).mkdir()
        (tmp_path / folder / "tool.py").write_text(f"def add(m): return {body}")
        monkeypatch.syspath_prepend(tmp_path / folder)
        exec(source, names := {"__name__": "mine"})
        found = source_digest(names["f"])
        del sys.modules["tool"]
        return found

    assert digest("a", "m + 1") == digest("b", "m+1") != digest("c", "m + 2")


def test_layout_and_comments_do_not_count(tmp_path):
    def digest(name, source):
        (file := tmp_path / name).write_text(source)
        exec(compile(source, str(file), "exec"), names := {"__name__": "mine"})
        return source_digest(names["f"])

    first = digest("a.py", "def f(m): return 'a'")
    assert first == digest("b.py", '\n# Note\ndef f(m: list):\n    "Doc."\n    return "a"\n')
    assert first != digest("c.py", "def f(m): return 'b'")


def test_an_edit_that_the_sample_play_misses_is_refused(out):
    def scenarios(bonus):
        class Rare(PrisonersDilemma):
            def payoff(self, mine, theirs):
                return bonus if self.rounds > 5 else 1

        return [fig.Scenario(id="rare", game=Rare, params={"rounds": 1})]

    for trials in (1, 2):
        run(out, Paid(), scenarios=scenarios(5), trials=trials)
    with pytest.raises(fig.ConfigError, match="the code changed"):
        run(out, Paid(), scenarios=scenarios(9))


def test_an_edited_check_labels_the_old_episodes_again(out):
    def attempts(answer, trials):
        class Constant(fig.Check):
            def label(self, episode, seat):
                return Verdict("constant", answer, answer, answer)

        scenarios = [dilemma(checks=[Constant()])]
        return run(out, Paid(), scenarios=scenarios, trials=trials).episodes["attempt"].tolist()

    assert attempts(True, 2) == [True] * 2
    assert attempts(False, 4) == [False] * 4


def test_a_hosted_model_is_known_by_its_host_but_not_its_local_port():
    def at(url):
        return resolve({"name": "openai/m", "base_url": url}).identity

    assert at("http://127.0.0.1:8000/v1") == at("http://localhost:9000/v1")
    hosts = ("localhost", "a.example", "b.example", "a.example:8443")
    assert len({at(f"https://{host}/v1")["host"] for host in hosts}) == 4


def test_a_function_that_raised_may_be_mended_and_resumed(out):
    def broken_after(count):
        calls = []

        def player(messages):
            calls.append(1)
            assert len(calls) <= count
            return COOPERATE

        return player

    assert set(run(out, broken_after(8)).episodes.status) == {"ok", "blocked"}
    assert set(run(out, broken_after(1000)).episodes.status) == {"ok"}
    with pytest.raises(fig.ConfigError, match="the code changed"):
        run(out, broken_after(2000))
