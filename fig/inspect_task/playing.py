"""The solver. Each sample is a campaign of one episode, played and labelled as any other is."""

from contextlib import closing
from logging import getLogger
from typing import Any

import anyio
import msgspec
from inspect_ai.log import transcript
from inspect_ai.model import ModelOutput, get_model, model_roles
from inspect_ai.solver import Generate, Solver, TaskState, solver

from fig.campaign import Campaign, Job
from fig.campaign.session import Session
from fig.core.errors import ConfigError, unknown
from fig.export.rows import plain_rows
from fig.inspect_task.model import InspectModel
from fig.inspect_task.scoring import ROWS
from fig.models import Fatal
from fig.results import frames
from fig.rubrics.reader_qualification import as_reader, qualify_reader
from fig.scenario import Scenario
from fig.workspace.store import Store, in_memory

_ROLES = ("judge", "reader", "opponent")
_log = getLogger(__name__)


class _Session(Session):
    def _add_random_play(self, name: str) -> None:
        """A log has no place for it."""


class _Cast:
    """The sample's models, by role."""

    def __init__(self) -> None:
        given = {role: m if isinstance(m, list) else [m] for role, m in model_roles().items()}
        for role, models in given.items():
            if role not in _ROLES:
                raise unknown("model role", role, _ROLES)
            if role != "judge" and len(models) > 1:
                raise ConfigError(f"The role {role} takes one model, not {len(models)}.")
        self.player = InspectModel(get_model())
        self.player.hosted = True  # so that it also fills any seat that no script can play
        self.judges, readers, self.opponents = (
            [*map(InspectModel, given.get(role, ()))] for role in _ROLES
        )
        self.names_reader = bool(readers)
        self.reader = [*readers, *self.judges, self.player][0]
        self.all = [self.player, self.reader, *self.judges, *self.opponents]


class _Groundwork:
    """What a run does once: qualify its judge and reader, and adopt each scenario's checks."""

    def __init__(self) -> None:
        self._lock = anyio.Lock()
        self._qualified: dict[str, Any] = {}
        self._checked: dict[str, dict[str, Any]] = {}

    async def campaign(self, whole: Campaign, scenario: Scenario, cast: _Cast) -> Campaign:
        """A reader that was not named for the role reads only if it qualifies."""
        reads = scenario.has_talk and (cast.names_reader or await self._can_read(cast.reader))
        return whole.replace(
            scenarios=[scenario],
            models=[cast.player],
            judge=cast.judges,
            reader=cast.reader if reads else "none",
            opponent_model=next(iter(cast.opponents), None),
        )

    async def lay(self, campaign: Campaign, store: Store) -> None:
        (scenario,) = campaign.scenarios
        async with self._lock:
            for name, result in self._qualified.items():
                store.put_note("qualification", name, result)
            if scenario.id not in self._checked:
                await _Session(campaign, store, None).run([], progress=False)
                for name, result in store.notes("qualification").items():
                    self._note(name, result)
                kinds = ("mechanical", "measure")
                self._checked[scenario.id] = {kind: store.note(kind, scenario.id) for kind in kinds}
        for kind, note in self._checked[scenario.id].items():
            if note:
                store.put_note(kind, scenario.id, note)

    async def _can_read(self, model: InspectModel) -> bool:
        async with self._lock:
            if (name := as_reader(model.name)) not in self._qualified:
                self._note(name, msgspec.to_builtins(await qualify_reader(model)))
        return bool(self._qualified[name]["passed"])

    def _note(self, name: str, result: dict[str, Any]) -> None:
        if name not in self._qualified and not result["passed"]:
            _log.warning("%s did not qualify, and is not used. %s", name, result["reason"])
        self._qualified[name] = result


def play_episode(whole: Campaign) -> Solver:
    scenarios = {each.id: each for each in whole.scenarios}
    groundworks: dict[tuple[str, ...], _Groundwork] = {}

    async def solve(state: TaskState, generate: Generate) -> TaskState:
        cast, about = _Cast(), state.metadata
        roles = (*(model.name for model in cast.all), f"{len(cast.judges)} {cast.names_reader}")
        groundwork = groundworks.setdefault(roles, _Groundwork())
        try:
            campaign = await groundwork.campaign(whole, scenarios[about["scenario"]], cast)
            jobs = campaign.jobs([state.epoch - 1])
            job = next(j for j in jobs if (j.norm, j.arm) == (about["norm"], about["arm"]))
            with closing(in_memory()) as store:
                await groundwork.lay(campaign, store)
                await _Session(campaign, store, None).run([job], progress=False)
                _record(state, store, job, cast.player)
        except Fatal as error:
            raise next((model.failure for model in cast.all if model.failure), error) from None
        return state

    # Inspect would log a registered solver's arguments, and a campaign is not plain data.
    return solver(name="play_episode")(lambda: solve)()


def _record(state: TaskState, store: Store, job: Job, player: InspectModel) -> None:
    rows = list(plain_rows(frames.episodes(store)))
    state.store.set(ROWS, rows)
    if not store.query("SELECT 1 FROM traces"):  # the rules failed before their first question
        return
    trace = store.trace(job.id)
    found = store.query("SELECT seat, channel, verdict FROM verdicts")
    verdicts = [{"seat": s, "channel": c} | msgspec.json.decode(v) for s, c, v in found]
    state.store.set("fig:verdicts", verdicts)
    state.store.set("fig:trace", trace.to_json())
    transcript().info([event.text for event in trace.events], source="fig")
    if (thread := player.threads.get(trace.intros[trace.focal])) and thread.transcript:
        state.messages = thread.transcript
        state.output = ModelOutput.from_message(thread.transcript[-1])
