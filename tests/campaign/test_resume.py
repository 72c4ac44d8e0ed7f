import json
import random
import signal
import subprocess
import sys
import time

import pytest

import fig
from fig.campaign import recording
from fig.games.dilemmas.prisoners_dilemma import PrisonersDilemma
from fig.models import Blocked, Fatal, Request
from fig.plumbing.event_loops import run_sync
from tests.campaign.props import COOPERATE, Paid, dilemma, served, traces

CHILD = """
import fig, signal, sys
signal.signal(signal.SIGINT, signal.default_int_handler)  # a background job starts out ignoring it
fig.Campaign.from_file(sys.argv[1]).run(sys.argv[2])
"""


def run(out, model, **settings):
    defaults = {"scenarios": [dilemma()], "models": [model], "trials": 10, "concurrency": 1}
    return fig.Campaign(**defaults | settings).run(out)


def failing_after(calls, error):
    def reply(messages):
        if len(model.requests) > calls:
            raise error
        return COOPERATE

    return (model := Paid(reply))


def test_six_of_ten_then_a_failed_resume_then_the_rest(out):
    for calls in (18, 0):
        with pytest.raises(Fatal):
            run(out, failing_after(calls, Fatal("the quota is spent")))
        assert len(fig.load(out).episodes) == 6
    assert fig.load(out).stopped == "the quota is spent"
    finished = run(out, model := Paid())
    assert (len(model.requests), len(finished.episodes), finished.stopped) == (12, 10, None)


def test_a_blocked_episode_resumes_where_it_stopped(out):
    blocked = run(out, failing_after(2, Blocked("gave up")), trials=1)
    assert blocked.episodes[["status", "reasks"]].to_numpy().tolist() == [["blocked", 0]]
    assert "or been mended. The commonest error: gave up" in str(blocked)
    assert run(out, model := Paid(), trials=1).episodes["status"].tolist() == ["ok"]
    assert len(model.requests) == 1


def test_more_trials_and_models_extend_a_run_and_keep_its_opponent(out):
    run(out, Paid(), trials=2, opponent_model=Paid())
    old, new = Paid(), Paid(name="new")
    extended = run(out, None, models=[new, old], trials=3)
    assert (len(old.requests), len(new.requests), len(extended.episodes)) == (3, 9, 6)
    assert extended.settings["opponent_model"] == "paid"
    with pytest.raises(fig.ConfigError, match="paid has a role in this run"):
        run(out, new)


class Retuned(Paid):
    identity = {"name": "other"}


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"temperature": 0.2}, "temperature changed from 0.7 to 0.2"),
        ({"seed": 1}, "seed changed"),
        ({"opponent_model": Paid()}, "opponent_model changed from None to paid"),
        ({"interface": "tools"}, "interface changed from text to tools"),
        ({"scenarios": [dilemma(measured=[0, 1])]}, "Scenario 'pd': measured changed"),
        ({"models": [Retuned()]}, "Model 'paid': name changed"),
        ({"scenarios": [dilemma(id="new"), dilemma(4)]}, "Scenario 'pd': params changed"),
    ],
)
def test_a_change_is_refused_by_name(out, change, message):
    settings = run(out, Paid(), trials=1).settings
    with pytest.raises(fig.ConfigError, match=message):
        run(out, model := Paid(), **change)
    after = fig.load(out)
    assert (model.requests, after.settings, list(after.scenarios)) == ([], settings, ["pd"])


@pytest.mark.parametrize(
    ("edit", "message"),
    [
        ({"version": 2}, "the rules version changed from 1 to 2"),
        ({"rules": lambda self: "New words."}, "the briefing changed"),
        ({"payoff": lambda self, mine, theirs: 7}, "the way that it plays changed"),
    ],
)
def test_an_edited_game_is_refused(out, edit, message):
    def scenario(**members):
        game = type("Edited", (PrisonersDilemma,), {"__module__": __name__, **members})
        return [fig.Scenario(id="edited", game=game, params={"rounds": 2})]

    run(out, Paid(), scenarios=scenario(), trials=1)
    with pytest.raises(fig.ConfigError, match=message):
        run(out, Paid(), scenarios=scenario(**edit))


def test_a_run_can_be_read_but_not_written_while_it_goes_on(out):
    seen = []

    def onlooker(messages):
        seen.append(len(fig.load(out).episodes))
        with pytest.raises(fig.ConfigError, match="Another run is writing"):
            run(out, Paid())
        return COOPERATE

    run(out, Paid(onlooker), scenarios=[dilemma(1)], trials=3)
    assert seen == [0, 1, 2]


def test_calls_outside_a_campaign_are_stored_and_counted(out):
    hello, model = Request([{"role": "user", "content": "Hello"}]), Paid()
    for _ in range(2):
        with recording(out) as recorder:
            designer = recorder.wrap(model, "designer")
            assert [run_sync(designer.complete(hello)).text for _ in range(2)] == [COOPERATE] * 2
    assert len(model.requests) == 2
    assert run(out, Paid(), budget={"tokens": 200}).costs["role"].tolist() == ["designer"]


@pytest.mark.parametrize(
    "signals",
    [
        (signal.SIGKILL, signal.SIGINT),
        pytest.param((signal.SIGKILL,) * 10, marks=pytest.mark.slow),
    ],
)
def test_a_killed_run_equals_an_unbroken_one(tmp_path, out, signals):
    rng, file, concurrency = random.Random(0), tmp_path / "campaign.yaml", 8
    with served(latency=0.01) as (mock, model):
        scenario, trials = dilemma(5).model_dump(mode="json"), 30 * len(signals)
        fields = {"models": [model], "trials": trials, "concurrency": concurrency}
        file.write_text(json.dumps({"scenarios": [scenario], **fields}))
        for each in signals:
            moment = mock.requests + rng.randint(1, 100)
            command = [sys.executable, "-c", CHILD, file, out]
            with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as child:
                while mock.requests < moment and child.poll() is None:
                    time.sleep(rng.random() / 100)
                child.send_signal(each)
                assert "never retrieved" not in child.stderr.read()
            assert child.returncode == -each
        resumed = fig.Campaign.from_file(file).run(out)
        assert mock.requests - 5 * trials <= concurrency * len(signals)
        unbroken = fig.Campaign.from_file(file).run(tmp_path / "unbroken")
    assert traces(resumed) == traces(unbroken)
    assert resumed.episodes.equals(unbroken.episodes)
    assert resumed.episodes["score"].nunique() > 3
