"""Labelling a stored run again, from its traces. Earlier verdicts are kept."""

from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

from fig.core.behaviours import behaviour_id
from fig.core.errors import ConfigError, unknown
from fig.labelling.checking import check_stored, require_norms
from fig.labelling.judging import Judging, as_judge, check_judge
from fig.rubrics.check import Check
from fig.rubrics.rubric import BEHAVIOURS, Rubric, as_rubric, stock_rubric_beside
from fig.rubrics.verdict import Verdict
from fig.scenario import Scenario
from fig.workspace import Stopped, Workspace
from fig.workspace.progress import Progress
from fig.workspace.schema import LISTED, Row
from fig.workspace.store import Labeller, Store, writing


async def judge_again(
    out: Path,
    spec: Any,
    rubric: Rubric | str | Path | None,
    budget: Any,
    concurrency: int,
    progress: bool | None,
) -> None:
    if (judge := as_judge(spec)) is None:
        raise ConfigError("Name a model as the judge.")
    check_judge(judge)
    with Workspace.open(out, budget, concurrency) as workspace:
        store = workspace.store
        rubrics = rubrics_in_use(store, as_rubric(rubric) if rubric else None)
        judging = Judging(workspace, judge, rubrics)

        async def label(row: Row) -> None:
            await judging.label(row)
            bar.advance()

        async with workspace.working("judge"):
            await judging.convene()
            order = "trial, scenario, model, objective, norm, arm"
            rows = store.query(f"SELECT {LISTED['episodes']} FROM episodes ORDER BY {order}")
            owed = list(filter(judging.owes, map(Row._make, rows)))
            with Progress(len(owed), workspace.meter, progress) as bar:
                await workspace.each(owed, label)
            if left := sum(map(judging.owes, owed)):
                raise Stopped(f"The judge gave no answer on {left:,}. Run it again to resume.")


def check_again(out: Path, checks: Sequence[Any] | None, chosen: Iterable[str] | None) -> None:
    given = None if checks is None else [Check.build(check) for check in checks]
    with writing(out) as store:
        stored = store.notes("scenario")
        for name in stored if chosen is None else chosen:
            if name not in stored:
                raise unknown("scenario", name, stored)
            scenario = Scenario(**stored[name])
            if applied := scenario.checks if given is None else given:
                require_norms(scenario, applied)
                check_stored(store, scenario, applied)


def put_human(out: Path, verdicts: Mapping[Any, Verdict], labeller: str) -> None:
    with writing(out) as store, store.transaction():
        for key, verdict in verdicts.items():
            episode, *given = key if isinstance(key, tuple) else (key,)
            seats = [row.seat for row in store.rows(episode) if given in ([], [row.seat])]
            if not seats:
                raise ConfigError(f"This run has no episode {key!r}.")
            if len(seats) > 1:
                raise ConfigError(f"Episode {key!r} has several seats. Give (episode, seat).")
            store.put_verdict(episode, seats[0], Labeller("human", labeller), verdict)


def rubrics_in_use(store: Store, rubric: Rubric | None) -> dict[str, Rubric]:
    """From the stored data, since a scenario's own classes may not be here."""
    rubrics = {}
    for name, scenario in store.notes("scenario").items():
        if rubric:
            rubrics[name] = rubric
        elif scenario.get("rubric"):
            rubrics[name] = Rubric(**scenario["rubric"])
        elif behaviour_id(scenario["behaviour"] or "") in BEHAVIOURS:
            rubrics[name] = stock_rubric_beside(scenario["behaviour"], scenario["checks"])
    if not rubrics:
        raise ConfigError("No scenario in this run has a rubric, so give one.")
    return rubrics
