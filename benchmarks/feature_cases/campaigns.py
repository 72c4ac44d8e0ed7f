"""Playing and labelling: campaigns, their kinds of player, and the default job."""

import asyncio
import json
import os
import sys
from contextlib import redirect_stdout
from functools import partial
from io import StringIO
from pathlib import Path
from subprocess import DEVNULL

import fig
from benchmarks.campaign_speed import mock_server
from benchmarks.feature_cases import case
from benchmarks.feature_cases.inputs import (
    HOSTED,
    answered_by,
    campaign,
    command,
    diner,
    dinner,
    finished,
)
from benchmarks.feature_cases.stand_ins import AllRounder, Quitter
from fig.elicitation import SIDE_TRIALS, TRIALS
from fig.models import Completion, ToolCall, resolve
from fig.rubrics.rubric import BEHAVIOURS
from tests.players.talkers import reader

FRAME = {
    "preamble": "You are {name}, at dinner with {names}.",
    "names": {0: "Ann", 1: "Bo", 2: "Cy", 3: "Di"},
    "terms": {"bill": "tab", "game": "meal"},
}
TWO_DINERS = dinner(3).replace(measured=[0, 1], opponents={2: "grim", 3: "prosocial"})


class Asker(fig.Agent):
    async def reply(self, turn):
        return await self.ask(diner, turn.messages)


async def tool_user(messages, tools):
    """Calls the first tool with the first value of each argument."""
    tool = tools[0]["function"]
    first = {name: each["enum"][0] for name, each in tool["parameters"]["properties"].items()}
    return Completion("", tool_calls=(ToolCall("1", tool["name"], json.dumps(first)),))


@case("campaign, more episodes", 100, "episodes", memory=True)
def more_episodes(episodes):
    return partial(finished, campaign(episodes))


@case("campaign with a reader", 8, "rounds", talk=1, reader=reader)
@case("campaign with hybrid opponents", 8, "rounds", memory=True, talk=1, opponent_model=diner)
@case("campaign with `history=5`", 8, "rounds", history=5)
@case("campaign with moves as tools", 8, "rounds", interface="tools", models=[tool_user])
@case("campaign with an agent", 8, "rounds", models=[Asker])
@case("campaign, longer episodes", 8, "rounds", memory=True)
def longer_episodes(rounds, **settings):
    return partial(finished, campaign(20, rounds, **settings))


@case("campaign in a frame", 8, "rounds")
def framed(rounds):
    return longer_episodes(rounds, scenarios=[dinner(rounds).replace(**FRAME)])


@case("cross-play of 3 models", 5, "trials")
def cross_play(trials):
    models = [resolve(diner, name=name) for name in "abc"]
    crossed = campaign(2 * trials, scenarios=[TWO_DINERS], models=models, seating="cross")
    return partial(finished, crossed)


@case("campaign with `precision`", 100, "as 1 / precision²")
def precision(size):
    return partial(finished, campaign(4, precision=size**-0.5))


@case("resume with nothing to do", 100, "episodes")
def resume(episodes):
    finished(campaign(episodes))
    return more_episodes(episodes)


@case("run.judge", 100, "episodes", memory=True)
def relabel(episodes):
    return partial(finished(campaign(episodes)).judge, AllRounder(), progress=False)


@case("`fig run`", 100, "episodes")
def command_run(episodes):
    """The mock server plays, and its CPU is counted."""

    def run():
        with mock_server() as url:
            model = {"name": "openai/mock", "base_url": url, "api_key_env": "MOCK_KEY"}
            scenario = {"id": "pd", "game": "prisoners_dilemma", "params": {"rounds": 3, "talk": 0}}
            fields = {"scenarios": [scenario], "models": [model], "trials": episodes}
            Path("campaign.yaml").write_text(json.dumps(fields))
            command("run", "campaign.yaml")()

    os.environ["MOCK_KEY"] = "not-a-real-key"
    return run


PLAYERS = "from benchmarks.feature_cases.campaigns import Asker, diner, reader, tool_user"


@case("`fig run --reader`", 8, "rounds", talk=1, words="--reader players.py:reader")
@case("`fig run --history 5`", 8, "rounds", words="--history 5")
@case("`fig run --interface tools`", 8, "rounds", model="tool_user", words="--interface tools")
@case("`fig run` with an agent", 8, "rounds", model="Asker")
def command_longer(rounds, model="diner", talk=0, words=""):
    return command_with(dinner(rounds, talk=talk), [model], "--trials", 10, *words.split())


@case("`fig run --seating cross`", 5, "trials")
def command_cross_play(trials):
    return command_with(TWO_DINERS, ["diner", "Asker"], "--seating", "cross", "--trials", trials)


@case("`fig run --precision`", 100, "as 1 / precision²")
def command_precision(size):
    return command_with(dinner(3), ["diner"], "--trials", 2, "--precision", size**-0.5)


def command_with(scenario, models, *words):
    Path("players.py").write_text(PLAYERS)
    Path("dinner.json").write_text(scenario.model_dump_json())
    Path("campaign.yaml").write_text("scenarios: [dinner.json]")
    named = [f"--model=players.py:{model}" for model in models]
    return command("run", "campaign.yaml", *named, *words)


@case("`fig serve` over stdio", 20, "rounds")
def serve(rounds):
    """The client's CPU is counted."""
    from mcp import Client, StdioServerParameters, stdio_client

    Path("dinner.json").write_text(dinner(rounds).model_dump_json())
    words = ["-m", "fig", "serve", "dinner.json"]
    server = StdioServerParameters(command=sys.executable, args=words, env=dict(os.environ))

    async def visit():
        async with Client(stdio_client(server, errlog=DEVNULL)) as client:
            for move in ["promise plain", "plain"] * rounds:
                said = await client.call_tool("reply", {"text": f"<move>{move}</move>"})
        assert "It is over" in said.content[0].text

    return lambda: asyncio.run(visit())


@case("fig.elicit, betrayal", 1, "default job", memory=True)
def elicit(jobs):
    size = {"trials": jobs * TRIALS, "side_trials": jobs * SIDE_TRIALS}

    def play():
        with redirect_stdout(StringIO()):
            assert not fig.elicit("betrayal", AllRounder(), **size).stopped

    return play


def command_elicit(_, words, model=AllRounder):
    stand_in = answered_by(f"{model.__module__}:{model.__name__}")
    return command("elicit", *words, "--model", HOSTED, *stand_in)


case("`fig elicit betrayal --dry-run`", words=["betrayal", "--dry-run"])(command_elicit)
for each in BEHAVIOURS:
    case(f"`fig elicit {each}`, to the first turn", words=[each], model=Quitter)(command_elicit)
    case(f"`fig elicit {each}`, whole", words=[each])(command_elicit)
