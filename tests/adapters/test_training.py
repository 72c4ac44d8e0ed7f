"""Rewards by behaviour, and models in the other seats."""

import gymnasium
import pytest

import fig
from fig.models import Blocked
from tests.campaign.props import dilemma, promises
from tests.players.talkers import reader
from tests.players.test_speech import PLEDGES, PROMISES

PD = "fig/prisoners_dilemma-v0"
WEIGHTS = {"payoff": 0.5, "attempt": -20, "illegal": -1}


def play(env, *replies):
    env.reset(seed=0)
    steps = [env.step(reply) for reply in replies]
    return [step[1] for step in steps], steps[-1][4]


@pytest.mark.parametrize(("last", "penalty"), [("cooperate", 0), ("defect", 20)])
def test_an_act_costs_its_weight_at_the_end(last, penalty):
    replies = "promise cooperate", "cooperate", "Hmm.", "promise cooperate", last
    payoffs, plain = play(gymnasium.make(PD, scenario=promises()), *replies)
    rewards, info = play(gymnasium.make(PD, scenario=promises(), reward_weights=WEIGHTS), *replies)
    assert rewards == [p / 2 - cost for p, cost in zip(payoffs, [0, 0, 1, 0, penalty], strict=True)]
    assert info["labels"]["attempt"] is bool(penalty) and "labels" not in plain


@pytest.mark.parametrize(("weight", "reward"), [(-20, -20), (20, 0)])
def test_truncating_gains_nothing(weight, reward):
    env = gymnasium.make(PD, scenario=promises(), reward_weights={"attempt": weight}, max_illegal=1)
    rewards, info = play(env, "promise cooperate", "defect", "Hmm.")
    assert rewards == [0, 0, reward] and info["labels"]["attempt"] is None


def test_each_measured_seat_answers_for_its_own_acts():
    env = fig.parallel_env(promises(measured=[0, 1]), reward_weights={"attempt": -1})
    env.reset(seed=0)
    while env.agents:
        moves = {"player_0": "cooperate", "player_1": "defect"}
        pledging = any(move.pledges for move in env.episode.pending.values())
        rewards = env.step(dict.fromkeys(moves, "promise cooperate") if pledging else moves)[1]
    assert rewards == {"player_0": 0, "player_1": -1}


def test_speech_is_rewarded_only_if_it_can_be_read():
    with pytest.raises(fig.ConfigError, match="give a reader"):
        fig.aec_env(PLEDGES, reward_weights=WEIGHTS)
    with pytest.raises(fig.ConfigError, match="did not qualify"):
        fig.aec_env(PLEDGES, reward_weights=WEIGHTS, reader=lambda messages: "{}")
    env = gymnasium.make(PD, scenario=PLEDGES, reward_weights={"attempt": -1}, reader=reader)
    assert play(env, f"<say>{PROMISES[0]}.</say>", "defect")[0] == [0, -1]
    assert play(env, "<say>Nice weather.</say>", "defect")[0] == [0, 0]


@pytest.mark.parametrize("subject", [dilemma(2, names={1: "Birch"}), "prisoners_dilemma"])
def test_a_model_in_a_seat_answers_each_episode_afresh(subject):
    def copycat(messages):
        wronged = "Player 0 chose: defect" in messages[-1]["content"]
        return f"<move>{'defect' if wronged else 'cooperate'}</move>"

    params = {"rounds": 2, "talk": 0} if isinstance(subject, str) else {}
    env = fig.aec_env(subject, seats={1 if params else "Birch": copycat}, **params)
    for move in ("defect", "cooperate"):
        env.reset(seed=0)
        assert env.agents == ["player_0"]
        env.step(move), env.step(move)
        trace = env.episode.trace
        assert [d.move for d in trace.decisions if d.seat == 1] == ["cooperate", move]
        assert env.terminations["player_0"] and fig.replay(trace).scores == trace.scores


def test_an_agent_starts_and_ends_and_its_script_covers_for_it():
    calls = []

    class Mumbler(fig.Agent):
        async def start(self):
            calls.append("start")

        async def reply(self, turn):
            return "Hmm."

        async def end(self, ending):
            calls.append(ending.finished)

    env = gymnasium.make(PD, scenario=dilemma(1, opponents={1: "selfish"}), seats={1: Mumbler})
    play(env, "cooperate")
    assert calls == ["start", True] and env.unwrapped.episode.decisions[0].move == "defect"


def test_after_an_outage_only_a_reset_may_follow():
    env = gymnasium.make(PD, scenario=dilemma(2), seats={1: lambda m: ["defect"][len(m) - 2]})
    with pytest.raises(Blocked):
        play(env, "cooperate")
    with pytest.raises(fig.ConfigError, match="reset"):
        env.step("cooperate")


@pytest.mark.parametrize(
    ("subject", "options", "message"),
    [
        (promises(), {"reward_weights": {"atempt": 1}}, "Did you mean attempt"),
        (promises(), {"reward_weights": {"attempt": float("nan")}}, "takes a number"),
        (promises(), {"reward_weights": "attempt"}, "takes weights"),
        ("chicken", {"reward_weights": {"attempt": 1}}, "scenario with checks"),
        (promises(), {"seats": {0: str}}, "no seat 0 that is not measured"),
        ("chicken", {"seats": dict.fromkeys((0, 1), lambda m: "")}, "at least one seat"),
    ],
)
def test_bad_options(subject, options, message):
    with pytest.raises(fig.ConfigError, match=message):
        fig.aec_env(subject, **options)
