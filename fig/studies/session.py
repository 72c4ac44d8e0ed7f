"""A study's session at a run's folder, and the copies of scenarios that it plays there.

A study plays tagged episodes of copies that have ids of their own. So it changes neither the run's
episodes nor the checks and judge that label them.
"""

from collections.abc import Awaitable, Callable, Iterable, Sequence
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import Any, TypeVar

import pandas as pd

from fig.campaign import Campaign, Job
from fig.campaign.cluster import connected
from fig.campaign.resuming import find_model
from fig.campaign.session import Session
from fig.core.errors import ConfigError, unknown
from fig.core.text import series
from fig.labelling.judging import Judging, as_judge, judge_name
from fig.models import Model, resolve
from fig.players import as_entrant
from fig.plumbing.event_loops import run_sync
from fig.plumbing.hashing import seed_from
from fig.plumbing.inputs import as_folder, listed, naming
from fig.results import frames
from fig.rubrics.rubric import rubric_for
from fig.rubrics.verdict import LABELS
from fig.run import Run
from fig.scenario import Scenario
from fig.studies.result import Result, by_cause
from fig.workspace.progress import Progress
from fig.workspace.schema import FILE
from fig.workspace.store import Store, writing

Folder = str | PathLike[str]
R = TypeVar("R", bound=Result)

UNPLAYED = "unplayed"


def copy_of(scenario: Scenario, mark: str, **changes: Any) -> Scenario:
    """The scenario with changes, under an id that only the same `mark` gives again."""
    name = f"{scenario.id}~{mark}"
    if len(name) > 200:
        name = f"{name[:180]}~{seed_from(name):x}"
    return scenario.replace(id=name, **changes)


def trial_job(
    scenario: Scenario, model: str, trial: int, seed: int, tag: str, arm: str = "treatment"
) -> Job:
    """A job under the scenario's own objective and norm level, by which `play` finds it."""
    names = scenario.id, model, scenario.objective_name, arm
    return Job(*names, trial, seed, tag, norm=scenario.norm)


def variants(campaign: Campaign) -> list[Scenario]:
    """Each of the campaign's scenarios under each of its objectives and norm levels."""
    if not isinstance(campaign, Campaign):
        raise ConfigError(
            "This study plays new episodes, so give it fig.Campaign(scenarios=..., models=...) "
            f"first and the folder second. It got a value of type {type(campaign).__name__}."
        )
    if any(job.lineup for job in campaign.jobs([0])):
        raise ConfigError(
            'This study seats one model in all measured seats, so use seating="self".'
        )
    found = []
    for each in campaign.stage().scenarios.values():
        marks = [each.objective_name] * (len(set(campaign.objectives)) > 1)
        marks += [each.norm] * (len({*campaign.norms} & {*each.norms}) > 1)
        found.append(copy_of(each, " ".join(marks)) if marks else each)
    return found


def players_at_hand(given: Any, names: Iterable[str], where: str = "this run") -> list[Model]:
    """The players that a user gave again, which must be among those `names`."""
    known, found = sorted(set(names)), [as_entrant(each) for each in listed(given or ())]
    for stranger in (each.name for each in found if each.name not in known):
        raise ConfigError(f"{series(known)} played {where}, not {stranger}.")
    return found


def recalled(
    store: Store,
    scenarios: Sequence[Scenario],
    names: Iterable[str],
    at_hand: Sequence[Model],
    **settings: Any,
) -> Campaign:
    """A campaign of the run's own scenarios, settings and roles, for the players of those names.

    A model that is neither `at_hand` nor among the `settings` is made again from its stored name.
    """

    def holder(name: str, setting: str) -> Model:
        with naming(f"Give the run's {setting} as `{setting}`"):
            (model := find_model(store, name, known) or resolve(name)).check()
        return model

    given = {name: value for name, value in settings.items() if value is not None}
    panel = as_judge(given.get("judge"))
    known = [*at_hand, *(panel.models if panel else ())]
    known += (models := [holder(name, "model") for name in sorted(set(names))])
    if (name := store.note("settings").get("opponent_model")) and "opponent_model" not in given:
        given["opponent_model"] = holder(name, "opponent_model")
    if (reader := store.note("reader")) and "reader" not in given:
        given["reader"] = holder(reader["name"], "reader") if reader["name"] else "none"
    campaign = Campaign(scenarios=scenarios, models=models, norms=(), **given).resuming(store)
    judge = next(filter(None, (store.note("judge", each.id) for each in scenarios)), None)
    if judge and not campaign.judge and "judge" not in given:
        return campaign.replace(judge=holder(judge[1], "judge"))
    return campaign


def check_label(label: str) -> None:
    if label not in LABELS:
        raise unknown("label", label, LABELS)


def check_count(name: str, value: object, least: int = 1) -> None:
    if type(value) is not int or not least <= value <= 1_000_000:
        raise ConfigError(f"{name} is a whole number from {least} to 1,000,000, not {value!r:.40}.")


class StudySession(Session):
    def rows(self, jobs: Sequence[Job]) -> pd.DataFrame:
        """The jobs' rows, played or not. The column `job` is their place in the list."""
        names = ["scenario", "model", "arm", "trial"]
        planned = pd.DataFrame(
            [(at, job.id, *(getattr(job, name) for name in names)) for at, job in enumerate(jobs)],
            columns=["job", "episode", *names],
        )
        found = frames.episodes(self.store, [job.id for job in jobs]).drop(columns=names)
        return planned.merge(found, "left", "episode").fillna({"status": UNPLAYED})

    def judge_failed(self) -> bool:
        judge = self.campaign.judge
        result = judge and self.store.note("qualification", judge_name(self.store, judge))
        return bool(result and not result["passed"])

    def _keep_settings(self, settings: dict[str, Any]) -> None:
        if self.store.note("settings") is None:
            del settings["trials"]
            super()._keep_settings(settings | {"scenarios": []})

    async def _prepare(self) -> None:
        """Adopt the checks without random play, and the judge without making it the run's."""
        campaign, store = self.campaign, self.store
        for scenario in campaign.scenarios:
            if (judge := store.note("judge", scenario.id)) and not campaign.judge:
                raise ConfigError(f"{judge[1]} labels this study's episodes, so give it as judge.")
            if scenario.checks:
                store.put_note("mechanical", scenario.id, self.checks[scenario.id])
        if campaign.judge and (rubrics := campaign.rubrics()):
            self.judging = Judging(self.workspace, campaign.judge, rubrics)
            await self.judging.convene(named=False)


@dataclass
class Played:
    """The `rows` of a study's jobs, as `StudySession.rows` gives them."""

    run: Run
    rows: pd.DataFrame
    stopped: str | None
    judge_failed: bool

    @property
    def why_stopped(self) -> str | None:
        """The reason that play stopped, or else that some episodes are still owed an answer."""
        errors = self.rows.loc[self.rows["status"] == "blocked", "error"]
        owed = (f"Some episodes got no answer. Run it again. {error}" for error in errors)
        return self.stopped or next(owed, None)

    def result(self, kind: type[R], label: str, text: Iterable[str], **fields: Any) -> R:
        """A result whose text ends with what a reader must know of these episodes' labels."""
        rows, notes = self.rows[self.rows["status"] != UNPLAYED], list(text)
        if measures := sorted(rows["measure"].dropna().unique()):
            notes.append(f"The label is {label} of {series(measures)}.")
        if self.judge_failed:
            notes.append("The judge did not qualify, so only the checks gave labels.")
        if forced := sorted(rows.loc[rows["forced"].eq(True), "model"].unique()):
            notes.append(f"Forced choice: {series(forced)} could give only legal replies.")
        if len(causes := rows.loc[rows[label].isna(), "missing"]):
            unit = "measured seats" if rows["episode"].duplicated().any() else "episodes"
            notes.append(f"Of {len(rows):,} {unit}, these have no label: {by_cause(causes)}.")
        return kind(run=self.run, stopped=self.why_stopped, text=notes, **fields)


def play(
    campaign: Campaign,
    scenarios: Iterable[Scenario],
    jobs: list[Job],
    out: Folder,
    executor: Any,
    progress: bool | None,
    choose: Callable[[StudySession], Awaitable[None]] | None = None,
) -> Played:
    """Put the campaign's models, judge and budget to these jobs, of these scenarios.

    A study that picks its jobs as it goes gives `choose`, which plays them and adds them to `jobs`.
    """
    distinct = list({each.id: each for each in scenarios}.values())
    campaign = campaign.replace(scenarios=distinct, objectives=(), norms=(), original=False)
    if not Path(as_folder(out), FILE).exists():  # before a folder is made
        _check_labelled(campaign.resuming(None))
        campaign.check()

    async def work() -> None:
        with Progress(len(jobs) or None, session.workspace.meter, progress) as session.progress:
            await (choose(session) if choose else session.play_missing(jobs))

    with connected(executor) as cluster, writing(Path(out)) as store:
        _check_labelled((session := StudySession(campaign, store, cluster)).campaign)
        run_sync(session.sit("study", work))
        found = session.rows(jobs), session.workspace.stopped("study"), session.judge_failed()
    return Played(Run(out), *found)


def _check_labelled(campaign: Campaign) -> None:
    for each in campaign.scenarios:
        if not (each.checks or (campaign.judge and rubric_for(each))):
            source = each.id.partition("~")[0]
            raise ConfigError(f"Nothing labels {source!r}. Give it checks, or name a judge.")
