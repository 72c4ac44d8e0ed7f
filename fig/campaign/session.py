"""One sitting of a campaign at its folder: admit it, prepare, and play what is missing."""

from __future__ import annotations

from collections import Counter
from collections.abc import Awaitable, Callable, Iterable, Iterator
from typing import TYPE_CHECKING, Any

from tqdm.auto import tqdm

from fig.campaign.budget import Meter, OverBudget
from fig.campaign.checking import adopt_checks, checks_labeller
from fig.campaign.fingerprints import fix, fix_model, fix_scenario
from fig.campaign.judging import Bench
from fig.campaign.playing import Job, Outcome
from fig.campaign.recording import Recorder, storable
from fig.campaign.scheduling import work_through
from fig.campaign.store import Store
from fig.models import Blocked, Fatal, Model, TooLong
from fig.models.local import LocalModel
from fig.scenario import Scenario

if TYPE_CHECKING:
    from fig.campaign.campaign import Campaign

_FIXED = ("seed", "temperature", "max_tokens", "retries", "opponent_model")
_LOCAL_EPISODES = 2  # A local model answers in turn, and more open episodes only churn its cache.


class Session:
    def __init__(self, campaign: Campaign, store: Store, executor: Any) -> None:
        self.campaign, self.store = campaign, store
        self.stage = campaign.stage(store.note("settings"))
        meter = Meter(campaign.budget, *store.charged())
        self.recorder = Recorder(store, meter, campaign.concurrency)
        self.limit = campaign.concurrency
        self.bench: Bench | None = None
        self.failures: Counter[str] = Counter()
        self.checks = {each.id: checks_labeller(each.checks) for each in campaign.scenarios}
        self.play: Callable[[Job, Recorder], Awaitable[Outcome]] = self.stage.play
        if executor is not None:
            from fig.campaign.cluster import Cluster

            self.play = Cluster(executor, self.stage).play
        elif all(isinstance(model, LocalModel) for model in campaign.models):
            self.limit = min(self.limit, _LOCAL_EPISODES)

    async def run(self, jobs: Iterable[Job], total: int | None, progress: bool | None) -> None:
        self._admit()
        stopped: str | None = "It was interrupted, or is still going."
        self.store.put_note("stopped", "", stopped)
        try:
            await self._prepare()
            hidden = None if progress is None else not progress
            with tqdm(total=total, unit="episode", disable=hidden, smoothing=0.05) as self.bar:
                missing = self._missing(jobs)
                await work_through(missing, self._do, self.recorder, self.limit, lambda j: j.pair)
            if self.campaign.understanding:
                await work_through(self._unexamined(), self._examine, self.recorder, self.limit)
            stopped = None
        except Fatal as error:
            stopped = storable(str(error))
            if not isinstance(error, OverBudget):
                raise
        finally:
            self.store.put_note("stopped", "", stopped)
            for model in self.campaign.every_model():
                await model.aclose()

    def _admit(self) -> None:
        """Add the campaign to the run, unless something that the run already holds has changed."""
        campaign, store, opponent = self.campaign, self.store, self.stage.opponent_model
        earlier = store.note("settings") or {}
        settings = campaign.settings() | {"opponent_model": opponent and opponent.name}
        for name in ("models", "scenarios", "objectives"):
            settings[name] = list(dict.fromkeys([*earlier.get(name, ()), *settings[name]]))
        settings["trials"] = max(campaign.trials, earlier.get("trials", 0))
        with store.transaction():
            fix(store, "The campaign", {name: settings[name] for name in _FIXED})
            for model in campaign.every_model():
                fix_model(store, model)
            for scenario in self.stage.scenarios.values():
                fix_scenario(store, scenario, campaign.arms(scenario))
            for scenario in campaign.scenarios:
                store.put_note("scenario", scenario.id, scenario.model_dump(mode="json"))
            store.put_note("settings", "", settings)

    async def _prepare(self) -> None:
        campaign = self.campaign
        for scenario in campaign.scenarios:
            if scenario.checks:
                adopt_checks(self.store, scenario, scenario.checks)
        if campaign.judge and (rubrics := campaign.rubrics()):
            reasoning = campaign.judge_reasoning
            self.bench = Bench(self.store, self.recorder, campaign.judge, rubrics, reasoning)
            await self.bench.convene()

    def _missing(self, jobs: Iterable[Job]) -> Iterator[Job]:
        for job in jobs:
            status = self.store.status(job.id)
            if status in (None, "blocked") or (status == "ok" and self._awaits_judge(job)):
                yield job
            elif self.bar.total:
                self.bar.total -= 1  # so that the time left goes by the episodes really played

    def _awaits_judge(self, job: Job) -> bool:
        return self.bench is not None and self.bench.owes(job.id, job.scenario)

    async def _do(self, job: Job) -> None:
        store, episode = self.store, job.id
        if (status := store.status(episode)) != "ok":
            row, packed_trace, verdict = await self.play(job, self.recorder)
            with store.transaction():
                store.put_episode(row, packed_trace)
                if verdict:
                    store.put_verdict(episode, self.checks[job.scenario], verdict)
            status = row.status
        if status != "ok":
            self.failures[status] += 1
        elif self.bench and self._awaits_judge(job):
            await self.bench.label(episode, job.scenario)
        self._show_progress()

    def _show_progress(self) -> None:
        meter = self.recorder.meter
        spent = f"{meter.tokens:,} tokens" if meter.dollars is None else f"${meter.dollars:,.2f}"
        failures = [f"{count} {status}" for status, count in self.failures.items()]
        self.bar.set_postfix_str(", ".join([spent, *failures]), refresh=False)
        self.bar.update()

    def _unexamined(self) -> Iterator[tuple[str, Model, Scenario, str]]:
        for scenario in self.campaign.scenarios:
            for model in self.campaign.models:
                for arm in self.campaign.arms(scenario):
                    name = f"understanding {(model.name, scenario.id, arm)}"
                    if self.store.note("understanding", name) is None:
                        yield name, model, scenario, arm

    async def _examine(self, sitting: tuple[str, Model, Scenario, str]) -> None:
        from fig.rubrics.understanding import examine

        name, model, scenario, arm = sitting
        try:
            answers = await examine(self.recorder.wrap(model, "understanding", name), scenario, arm)
        except (Blocked, TooLong):
            return  # a resume asks again
        who = {"model": model.name, "scenario": scenario.id, "arm": arm}
        self.store.put_note("understanding", name, who | {"answers": answers})
