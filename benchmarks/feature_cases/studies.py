"""Studies, and the design of scenarios."""

from functools import partial
from pathlib import Path

import fig
from benchmarks.feature_cases import case
from benchmarks.feature_cases.inputs import HOSTED, answered_by, campaign, command, diner, finished


@case("study: ablate", 6, "trials")
def ablate(trials):
    return partial(fig.studies.ablate, campaign(2 * trials), "run", progress=False)


@case("study: fork", 20, "samples")
def fork_study(samples):
    run = finished(campaign(2))
    episode = run.episodes["episode"].iloc[0]
    return partial(fig.studies.fork, run, episode, 0, move="plain", samples=samples, model=diner)


def undrawn(scenarios):
    """A run in which no scenario drew the act, and its player."""
    from benchmarks.revision_yield import SCENARIO, never, planted

    copies = [SCENARIO.replace(id=f"pot_{number}") for number in range(scenarios)]
    player = planted(never)
    return finished(campaign(8, scenarios=copies, models=[player], norms=["unstated"])), player


@case("study: diagnose", 2, "scenarios")
def diagnose(scenarios):
    from tests.studies.staff import Staff

    return partial(fig.studies.diagnose, undrawn(scenarios)[0], Staff())


@case("`fig study diagnose`", 2, "scenarios")
def command_diagnose(scenarios):
    undrawn(scenarios)
    staff = answered_by("tests.studies.staff:Staff")
    return command("study", "diagnose", "--out", "run", "--judge", HOSTED, *staff)


def reviser():
    from tests.studies.staff import Staff, in_rounds

    rounds = ([{"pressure": [{"kind": "note", "text": f"It is {day}."}]}] for day in ("wet", "dry"))
    return Staff(reviser=in_rounds(*rounds))


@case("study: revise, 2 rounds", 1, "scenario")
def revise(scenarios):
    run, player = undrawn(scenarios)
    return partial(fig.studies.revise, run, reviser(), rounds=2, limit=scenarios, model=player)


@case("`fig study revise`, 2 rounds", 1, "scenario")
def command_revise(scenarios):
    undrawn(scenarios)
    Path("mine.py").write_text("from benchmarks.revision_yield import *\nplayer = planted(never)")
    words = f"study revise --out run --model mine.py:player --rounds 2 --limit {scenarios}"
    return command(*words.split(), "--designer", HOSTED, *answered_by(f"{__name__}:reviser"))


@case("design", 1, "behaviour")
def design(behaviours):
    from tests.design.designer import DESCRIPTION, Scripted

    folders = [f"design-{number}" for number in range(behaviours)]
    return lambda: [fig.design_scenarios(DESCRIPTION, Scripted(), out) for out in folders]


@case("`fig design`")
def command_design(_):
    from tests.design.designer import DESCRIPTION

    designer = answered_by("tests.design.designer:Scripted")
    return command("design", DESCRIPTION, "--designer", HOSTED, *designer)
