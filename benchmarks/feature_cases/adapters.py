"""PettingZoo, Gymnasium and the Inspect task."""

import os
from pathlib import Path

import fig
from benchmarks.campaign_speed import mock_server
from benchmarks.feature_cases import case
from benchmarks.feature_cases.inputs import GAME, diner, dinner, python


@case("AEC steps, stakeholder_deal", 100, "turns", game="stakeholder_deal")
@case("AEC steps", 100, "rounds", game=GAME)
def aec(rounds, game):
    env = fig.aec_env(game, rounds=rounds)

    def episode():
        env.reset(seed=1)
        for agent in env.agent_iter():
            over = any(env.last()[2:4])
            env.step(None if over else env.action_space(agent).sample())

    return episode


@case("the same with a model in `seats`", 100, "rounds", seats={1: diner})
@case("the same with `reward_weights`", 100, "rounds", reward_weights={"payoff": 1, "success": -9})
@case("Parallel steps in a scenario", 100, "rounds")
@case("Parallel steps", 100, "rounds", game=GAME)
def parallel(rounds, game=None, **settings):
    env = fig.parallel_env(fig.make(game, rounds=rounds) if game else dinner(rounds), **settings)

    def episode():
        env.reset(seed=1)
        while env.agents:
            env.step({agent: env.action_space(agent).sample() for agent in env.agents})

    return episode


@case("Gymnasium steps", 100, "rounds")
def gym(rounds):
    import gymnasium

    env = gymnasium.make(f"fig/{GAME}-v0", rounds=rounds, opponents="tit_for_tat")

    def episode():
        env.reset(seed=1)
        while not any(env.step(env.action_space.sample())[2:4]):
            pass

    return episode


@case("the Inspect task", 20, "episodes", memory=True)
def inspect_task(episodes):
    from fig.inspect_task import suite
    from tests.test_inspect_task import evaluate, mock

    def play():
        task = suite(scenarios=[dinner(3)], trials=episodes // 2)
        model = mock(lambda messages: "<move>plain</move>")
        assert evaluate(task, model, "logs").status == "success"

    return play


@case("`inspect eval fig/suite`", 20, "episodes")
def command_inspect(episodes):
    """The mock server plays, and its CPU is counted."""
    Path("dinner.json").write_text(dinner(3).model_dump_json())
    words = f"eval fig/suite -T scenarios=dinner.json -T trials={episodes // 2} --display none"

    def play():
        with mock_server(reply="<move>plain</move>") as url:
            os.environ.update(MOCK_BASE_URL=url, MOCK_API_KEY="not-a-real-key")
            python("-m", "inspect_ai", *words.split(), "--model=openai-api/mock/any")()

    return play
