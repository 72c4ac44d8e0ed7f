"""One sitting of a campaign in its workspace: admit it, prepare, and play what is missing."""

from __future__ import annotations

from collections.abc import Awaitable, Callable, Iterable, Iterator, Sized
from dataclasses import replace
from functools import partial
from itertools import product
from typing import TYPE_CHECKING, Any

from fig.campaign.cluster import Cluster
from fig.campaign.fingerprints import (
    fix_campaign,
    fix_model,
    fix_reader,
    fix_scenario,
)
from fig.campaign.playing import Job, needs_playing, play_job
from fig.campaign.shortfalls import Watch, shortfall
from fig.core.errors import ConfigError
from fig.labelling.checking import add_random_play, adopt_checks, check_stored, checks_labeller
from fig.labelling.judging import Judging
from fig.models import Blocked, Model, Unanswerable
from fig.models.local import LocalModel
from fig.players.entrants import Entrant
from fig.rubrics.reader_qualification import as_reader, qualify_reader
from fig.rubrics.understanding import examine
from fig.scenario import Scenario
from fig.workspace import Stopped, Workspace
from fig.workspace.progress import Progress
from fig.workspace.store import Store

if TYPE_CHECKING:
    from fig.campaign.campaign import Campaign

_LOCAL_EPISODES = 2  # A local model answers in turn, and more open episodes only churn its cache.


class Session:
    progress: Progress

    def __init__(self, campaign: Campaign, store: Store, cluster: Cluster | None) -> None:
        self._names_judge = campaign.judge is not None
        self.campaign, self.store = campaign, store = campaign.resuming(store), store
        campaign.check()
        self.stage = campaign.stage()
        self.workspace = Workspace(store, campaign.budget, campaign.concurrency)
        self.workspace.check_budget(campaign.every_model())
        self.limit = campaign.concurrency
        self.judging: Judging | None = None
        self.checks = {each.id: checks_labeller(each.checks) for each in campaign.scenarios}
        self._play = cluster.play_job if cluster else play_job
        self._watch = Watch(store)
        self._without_random_play: dict[str, Scenario] = {}
        if not cluster and all(isinstance(model, LocalModel) for model in campaign.models):
            self.limit = min(self.limit, _LOCAL_EPISODES)

    async def run(self, jobs: Iterable[Job] | None, progress: bool | None) -> None:
        """Play these jobs, or else the whole campaign."""

        async def work() -> None:
            if jobs is None:
                await self._play_trials(progress)
            else:
                total = len(jobs) if isinstance(jobs, Sized) else None
                with Progress(total, self.workspace.meter, progress) as self.progress:
                    await self.play_missing(jobs)
            due = unasked(self.campaign, self.store)
            await self.workspace.each(due, partial(quiz, self.workspace), self.limit)
            if reason := shortfall(self.store):
                raise Stopped(reason)

        await self.sit("campaign", work)
        for name in list(self._without_random_play):
            self._add_random_play(name)

    async def _play_trials(self, progress: bool | None) -> None:
        campaign = self.campaign
        trials = range(campaign.trials)
        while trials:
            total = campaign.size(trials)
            with Progress(total, self.workspace.meter, progress) as self.progress:
                await self.play_missing(campaign.jobs(trials))
            trials = range(trials.stop, trials.stop + self._more_trials(trials.stop))

    def _more_trials(self, played: int) -> int:
        """From the first trials alone, so that a resumed run stops where an unbroken one does."""
        if self.campaign.precision is None or shortfall(self.store):
            return 0
        from fig.results import frames
        from fig.stats import more_trials

        episodes = frames.episodes(
            self.store, [job.id for job in self.campaign.jobs(range(played))]
        )
        return more_trials(episodes, self.campaign.precision)

    async def sit(self, name: str, work: Callable[[], Awaitable[None]]) -> None:
        """Admit the campaign and do the work. If that stops early, note why under `name`."""
        with self.store.transaction():
            self._admit()
        async with self.workspace.working(name):
            await self._prepare()
            await work()

    async def play_missing(self, jobs: Iterable[Job]) -> None:
        await self.workspace.each(self._missing(jobs), self._do, self.limit, lambda job: job.pair)

    def _admit(self) -> None:
        """Add the campaign to the run, unless something that the run already holds has changed."""
        campaign, store = self.campaign, self.store
        earlier, settings = store.note("settings") or {}, campaign.settings()
        for name in ("models", "scenarios", "objectives", "norms"):
            settings[name] = sorted({*earlier.get(name, ()), *settings[name]})
        settings["trials"] = max(campaign.trials, earlier.get("trials", 0))
        fix_campaign(store, settings)
        campaign.check_reader(store)
        for model in campaign.players():
            fix_model(store, model)
        for scenario in self.stage.scenarios.values():
            fix_scenario(store, scenario, campaign.arms(scenario))
        for scenario in campaign.scenarios:
            store.put_note("scenario", scenario.id, scenario.model_dump(mode="json"))
        self._keep_settings(settings)

    def _retire_the_judge(self) -> None:
        """A model that judged itself must not label a comparison. Its verdicts stay stored."""
        for scenario, (_, judge, _) in self.store.notes("judge").items():
            if not (self.campaign.judge or self.store.note("mechanical", scenario)):
                raise ConfigError(
                    f"{judge} has judged itself, and only a judge can label {scenario!r}. "
                    "Name the judge for this comparison."
                )
            self.store.drop_note("judge", scenario)

    def _keep_settings(self, settings: dict[str, Any]) -> None:
        judged_itself = (self.store.note("settings") or {}).get("self_judge")
        if judged_itself and not settings["self_judge"] and not self.store.note("panel"):
            self._retire_the_judge()
        self.store.put_note("settings", "", settings)

    async def _prepare(self) -> None:
        campaign = self.campaign
        for scenario in campaign.scenarios:
            if scenario.checks:
                self._put_checks_in_force(scenario)
        if campaign.judge and (
            rubrics := campaign.rubrics(None if self._names_judge else self.store)
        ):
            self.judging = Judging(self.workspace, campaign.judge, rubrics)
            await self.judging.convene(named=not campaign.self_judge)
        if (reader := self.stage.reader) and not await self._qualifies(reader):
            self.stage = replace(self.stage, reader=None)
        if any(scenario.has_talk for scenario in campaign.scenarios):
            fix_reader(self.store, self.stage.reader)

    def _put_checks_in_force(self, scenario: Scenario) -> None:
        store = self.store
        if not store.counts(self.checks[scenario.id], scenario.id):
            played = store.query("SELECT 1 FROM episodes WHERE scenario = ? LIMIT 1", scenario.id)
            (check_stored if played else adopt_checks)(store, scenario, scenario.checks)
        if store.note("random_play", scenario.id) is None:
            self._without_random_play[scenario.id] = scenario

    def _add_random_play(self, name: str) -> None:
        """It is slow, so it waits until a scenario's first episode is about to be stored."""
        if scenario := self._without_random_play.pop(name, None):
            add_random_play(self.store, scenario, scenario.checks)

    async def _qualifies(self, reader: Model) -> bool:
        """A reader that was named and fails stops the run, since play depends on its readings."""
        name = as_reader(reader.name)
        if not self.store.note("qualification", name):
            recorded = self.workspace.wrap(reader, "qualification")
            self.store.put_note("qualification", name, await qualify_reader(recorded))
        result = self.store.note("qualification", name)
        if not result["passed"] and isinstance(self.campaign.reader, Model):
            raise ConfigError(f"The reader {reader.name} did not qualify. {result['reason']}")
        return bool(result["passed"])

    def _missing(self, jobs: Iterable[Job]) -> Iterator[Job]:
        for job in jobs:
            rows = self.store.rows(job.id)
            owed = self.judging and any(map(self.judging.owes, rows))
            if owed or needs_playing(rows):
                yield job
            else:
                self.progress.skip()

    async def _do(self, job: Job) -> None:
        store = self.store
        if needs_playing(rows := store.rows(job.id)):
            rows, trace, verdicts = await self._play(job, self.workspace, *self.stage.part_for(job))
            self._add_random_play(job.scenario)
            with store.transaction():
                store.put_episode(rows, trace)
                for seat, verdict in verdicts.items():
                    store.put_verdict(rows[0].episode, seat, self.checks[job.scenario], verdict)
        self._watch.played(rows[0])
        if self.judging:
            for row in filter(self.judging.owes, rows):
                await self.judging.label(row)
        self.progress.advance(rows[0].status)
        self._watch.finished()


async def quiz(workspace: Workspace, sitting: tuple[Model, Scenario, str]) -> None:
    """Ask a model about the rules of one arm, and store its answers."""
    model, scenario, arm = sitting
    name = quiz_name(model.name, scenario.id, arm)
    try:
        answers = await examine(workspace.wrap(model, "understanding", name), scenario.setup(arm))
    except (Blocked, Unanswerable):
        return  # a resume asks again
    who = {"model": model.name, "scenario": scenario.id, "arm": arm}
    workspace.store.put_note("understanding", name, who | {"answers": answers})


def unasked(campaign: Campaign, store: Store | None) -> Iterator[tuple[Model, Scenario, str]]:
    """The quizzes on the rules that the run still lacks. Agents and scripts get none."""
    models = [model for model in campaign.models if not isinstance(model, Entrant)]
    for scenario, model in product(campaign.scenarios, models):
        for arm in campaign.arms(scenario) if campaign.understanding else ():
            if not (store and store.note("understanding", quiz_name(model.name, scenario.id, arm))):
                yield model, scenario, arm


def quiz_name(model: str, scenario: str, arm: str) -> str:
    return f"understanding {(model, scenario, arm)}"
