"""Reading a stored run: frames, statistics, the report and exports."""

from functools import partial
from random import Random

import fig
from benchmarks.feature_cases import case
from benchmarks.feature_cases.inputs import campaign, command, finished
from fig.workspace.schema import FILE


def exporting(*given, **named):
    return lambda run: run.export(*given, **named)


@case("run.export to Inspect", 100, "episodes", memory=True, use=exporting("inspect"))
@case("run.export to preferences", 100, "episodes", memory=True, use=exporting("preferences"))
@case("run.export to chat", 100, "episodes", memory=True, use=exporting("chat"))
@case("run.export of a figure", 100, "episodes", use=exporting("pdf", of="scenarios"))
@case("run.export of a table", 100, "episodes", use=exporting("latex"))
@case("run.export to JSONL", 100, "episodes", memory=True, use=exporting("jsonl"))
@case("run.report", 100, "episodes", memory=True, use=lambda run: run.report())
@case("fig.compare", 100, "episodes", use=lambda run: str(fig.compare(run, run.out)))
@case("run.summary", 100, "episodes", use=lambda run: run.summary())
@case("run.events", 100, "episodes", memory=True, use=lambda run: run.events)
@case("run.episodes", 100, "episodes", memory=True, use=lambda run: run.episodes)
def stored(episodes, use):
    return partial(use, fig.load(finished(campaign(episodes)).out))


@case("stats.ratings of 6 models", 20, "scenarios", table="ratings")
@case("stats.matrix of 6 models", 20, "scenarios", table="matrix")
def cross_play(scenarios, table):
    from tests.stats.test_crossplay import crossed

    chance = Random(0)

    def outcome(*_):
        return {"attempt": chance.random() < 0.3, "score": chance.random()}

    return partial(getattr(fig.stats, table), crossed("abcdef", outcome, scenarios))


@case("`fig compare`", 100, "episodes", words="compare run run")
@case("`fig export --format pdf`", 100, "episodes", words="export --out run --format pdf")
@case("`fig export --format inspect`", 100, "episodes", words="export --out run --format inspect")
@case("the same for preferences", 100, "episodes", words="export --out run --format preferences")
@case("`fig export --format chat`", 100, "episodes", words="export --out run --format chat")
@case("`fig export`", 100, "episodes", words="export --out run")
@case("`fig report`", 100, "episodes", words="report --out run")
def command_on_run(episodes, words):
    finished(campaign(episodes))
    return command(*words.split())


@case("`fig repair`", 100, "episodes")
def repair(episodes):
    path = finished(campaign(episodes)).out / FILE
    with path.open("r+b") as file:
        file.seek(path.stat().st_size // 8192 * 4096)
        file.write(bytes(4096))
    return command("repair", "--out", "run")
