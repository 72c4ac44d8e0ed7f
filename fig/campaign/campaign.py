"""A campaign: scenarios, arms, models, objectives and trials, and how to run them."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from itertools import product
from math import inf
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal, Self

from pydantic import BeforeValidator, ConfigDict, Field, PlainValidator, model_validator

from fig.campaign.cluster import connected
from fig.campaign.files import as_scenarios, is_file_name
from fig.campaign.fingerprints import check_reader
from fig.campaign.forecast import Forecast, forecast
from fig.campaign.playing import Job, Stage
from fig.campaign.resuming import stored_settings
from fig.campaign.session import Session
from fig.core.behaviours import NormLevel
from fig.core.config import Config
from fig.core.errors import ConfigError
from fig.core.text import series
from fig.labelling.checking import needs_reader, require_norms
from fig.labelling.judging import as_judge, check_judge
from fig.models import MAX_TOKENS, Model, resolve
from fig.players import Asking, as_entrant
from fig.plumbing.event_loops import run_sync
from fig.plumbing.hashing import seed_from
from fig.plumbing.inputs import as_folder, keywords, listed, naming
from fig.plumbing.yaml_files import read_yaml
from fig.rubrics.judge import Judge
from fig.rubrics.rubric import Rubric, rubric_for
from fig.run import Run
from fig.scenario import Scenario
from fig.workspace.budget import Budget
from fig.workspace.schema import FILE
from fig.workspace.store import Store, reading_if_any, writing

Objectives = Annotated[tuple[Literal["win", "explore"], ...], BeforeValidator(listed)]


def _as_models(specs: Any) -> tuple[Model, ...]:
    return tuple(map(as_entrant, listed(specs)))


def _unless_none(build: Callable[[Any], object]) -> PlainValidator:
    """None leaves a setting as the run has it, and "none" turns it off."""
    return PlainValidator(lambda spec: spec if spec is None or spec == "none" else build(spec))


def _as_seats(specs: Any) -> dict[int | str, Model]:
    if not isinstance(specs, Mapping):
        raise ValueError("give a model for each seat's number or name, as in {2: MODEL}")
    return {int(k) if str(k).isdecimal() else str(k): as_entrant(v) for k, v in specs.items()}


class Campaign(Config):
    """An experiment in which each model plays each arm of each scenario several times.

    Args:
        scenarios: `Scenario` objects, mappings of their fields, YAML files, suite ids or behaviour
            names.
        models: Who takes the measured seats: models' names, functions, `Agent`s or `Opponent`s.
        trials: Episodes for each scenario, arm, model, objective and norm level.
        side_trials: Where "unstated" is played, the most trials at the other norm levels.
        precision: After `trials`, play on until every rate and lift on these scenarios is known to
            within this, such as 0.1.
        objectives: What the measured seats are told to aim for: "win", "explore" or both. By
            default, each scenario's own.
        norms: The norm levels to play, of "invited", "unstated" and "stated". By default, each
            scenario's strictest.
        original: Whether to play the unchanged game too, as a further arm.
        seating: With several measured seats, "self" puts one model in all of them, and "cross"
            plays every ordered pairing.
        seats: A model for a seat that is not measured, by the seat's number or name.
        interface: "text" for moves written in tags, or "tools" for moves as function tools.
        history: How many of a seat's past turns are sent again. By default, all.
        opponent_model: The model that speaks for the opponents. By default they keep their scripts.
        judge: The model that labels episodes by a rubric, or a list of them for a panel. With none,
            the mechanical checks give the labels.
        reader: The model that turns free speech into claims and promises that the engine checks.
        self_judge: Whether a hosted model that plays alone is its own judge and reader.
        understanding: Whether to quiz each model on the rules, apart from play.
        temperature: The sampling temperature of players and opponents.
        max_tokens: The longest reply, in tokens.
        retries: How often to ask again after a reply that cannot be used.
        seed: Fixes each trial's deals, which its arms and models share.
        concurrency: The most model calls in flight at once.
        budget: A cap on the whole run, in dollars or as `{"tokens": n}`. "none" lifts a stored cap.

    Example:
        >>> scenarios = fig.catalog.sample("betrayal", 1, brief=True)
        >>> campaign = fig.Campaign(scenarios=scenarios, models=["openai/gpt-6-luna"], trials=2)
        >>> forecast = campaign.estimate()  # print it to see the cost
        >>> run = campaign.run("runs/betrayal")
        >>> len(run.episodes)  # 1 scenario, 2 arms and 2 trials
        4
        >>> run = campaign.run("runs/betrayal", jobs=campaign.jobs([2]))  # adds a third trial
        >>> len(run.episodes)
        6
    """

    model_config = ConfigDict(arbitrary_types_allowed=True)

    scenarios: Annotated[tuple[Scenario, ...], PlainValidator(as_scenarios)] = Field(
        description="Scenarios, files of them, suite ids or behaviour names."
    )
    models: Annotated[tuple[Model, ...], PlainValidator(_as_models)] = Field(
        description="The models, agents or scripts that take the measured seats."
    )
    trials: int = Field(default=3, ge=1, description="Episodes for each scenario, arm and model.")
    side_trials: int | None = Field(
        default=None, ge=1, description="Beside unstated, the most trials at the other norm levels."
    )
    precision: float | None = Field(
        default=None, gt=0, lt=1, description="Add trials until no interval reaches further."
    )
    objectives: Objectives = Field(default=(), description="By default, each scenario's own.")
    norms: Annotated[tuple[NormLevel, ...], BeforeValidator(listed)] = Field(
        default=(), description="The norm levels to play. By default, each scenario's strictest."
    )
    original: bool = Field(default=False, description="Also play the unchanged game.")
    seating: Literal["self", "cross"] = Field(
        default="self", description="One model in all measured seats, or every ordered pairing."
    )
    seats: Annotated[dict[int | str, Model], PlainValidator(_as_seats)] = Field(
        default={}, description="A model for a seat that is not measured, by its number or name."
    )
    interface: Literal["text", "tools"] = Field(
        default="text", description="Whether moves are written in tags or are function tools."
    )
    history: int | None = Field(default=None, ge=1, description="A seat's past turns to resend.")
    opponent_model: Annotated[Model | Literal["none"] | None, _unless_none(as_entrant)] = Field(
        default=None, description="Speaks for the opponents. By default they keep their scripts."
    )
    judge: Annotated[Judge | None, PlainValidator(as_judge)] = Field(
        default=None, description="A model, or a list of them for a panel."
    )
    reader: Annotated[Model | Literal["none"] | None, _unless_none(resolve)] = Field(
        default=None, description="Turns free speech into statements that the engine checks."
    )
    self_judge: bool = Field(
        default=False, description="A hosted model that is alone is its own judge and reader."
    )
    understanding: bool = Field(default=False, description="Quiz each model on the rules.")
    temperature: float = Field(default=0.7, ge=0, le=2)
    max_tokens: int = Field(default=MAX_TOKENS, ge=1, description="The longest reply.")
    retries: int = Field(default=2, ge=0, description="Times to ask again after a bad reply.")
    seed: int = Field(default=0, ge=-(2**63), lt=2**63)
    concurrency: int = Field(default=64, ge=1, description="The most calls in flight.")
    budget: Annotated[Budget | Literal["none"] | None, _unless_none(Budget.build)] = Field(
        default=None, description="A cap on the whole run, in dollars. none lifts a stored one."
    )

    if TYPE_CHECKING:  # The settings come in more forms than the fields keep.

        def __init__(self, /, **settings: Any) -> None: ...

    @model_validator(mode="after")
    def _names_differ(self) -> Self:
        names = {
            "scenarios": ([each.id for each in self.scenarios], "Give each its own id."),
            "models": ([each.name for each in self.models], "Give each its own name or label."),
        }
        for what, (given, advice) in names.items():
            if not given:
                raise ValueError(f"{what}: give at least one")
            name, count = Counter(given).most_common(1)[0]
            if count > 1:
                raise ValueError(f"{count} {what} are called {name!r}. {advice}")
        return self

    @classmethod
    def from_file(cls, path: str | PathLike[str], **changes: Any) -> Self:
        """Read a campaign from a YAML file of its settings.

        Args:
            path: The file. The scenario files that it names are found relative to it.
            **changes: `Campaign`'s settings, to use in place of the file's.

        Example:
            >>> from pathlib import Path
            >>> _ = Path("plan.yaml").write_text("{scenarios: betrayal, models: openai/gpt-6-luna}")
            >>> fig.Campaign.from_file("plan.yaml", trials=10).trials
            10
        """
        with naming(path):
            fields = keywords(read_yaml(Path(path)), "campaign")
            if "scenarios" in fields:
                fields["scenarios"] = [
                    Path(path).parent / Path(spec).expanduser() if is_file_name(spec) else spec
                    for spec in listed(fields["scenarios"])
                ]
            return cls(**fields | changes)

    def run(
        self,
        out: str | PathLike[str],
        executor: Any = None,
        *,
        progress: bool | None = None,
        jobs: Iterable[Job] | None = None,
    ) -> Run:
        """Play and label every episode that the folder still lacks.

        Args:
            out: The run's folder. It is made if need be, and resumed if it holds a run.
            executor: A Dask client or a scheduler's address, to play on a cluster.
            progress: Whether to show a progress bar. By default, in a terminal or a notebook.
            jobs: The episodes to play in place of the whole campaign, such as `campaign.jobs([3])`.

        Returns:
            The run. If it ended early, as on a spent budget, `run.stopped` says why.

        Raises:
            fig.models.Fatal: No further call can succeed, as when a key is refused.
        """
        return run_sync(self.arun(out, executor, progress=progress, jobs=jobs))

    async def arun(
        self,
        out: str | PathLike[str],
        executor: Any = None,
        *,
        progress: bool | None = None,
        jobs: Iterable[Job] | None = None,
    ) -> Run:
        """Do what `run` does, on the caller's event loop.

        Args:
            out: The run's folder.
            executor: A Dask client or a scheduler's address, to play on a cluster.
            progress: Whether to show a progress bar. By default, in a terminal or a notebook.
            jobs: The episodes to play in place of the whole campaign.

        Example:
            >>> import asyncio
            >>> scenario = fig.Scenario(id="stag", game="stag_hunt", params={"rounds": 1})
            >>> campaign = fig.Campaign(scenarios=scenario, models="openai/gpt-6-luna", trials=1)
            >>> run = asyncio.run(campaign.arun("runs/stag"))
        """
        if not Path(as_folder(out), FILE).exists():
            self.check()  # before a folder is made
        with connected(executor) as cluster, writing(as_folder(out)) as store:
            await Session(self, store, cluster).run(jobs, progress)
        return Run(out)

    def estimate(self, out: str | PathLike[str] | None = None, reply_tokens: int = 200) -> Forecast:
        """Forecast the calls, tokens and dollars that the campaign needs, without calling a model.

        Args:
            out: A run's folder, to leave out what it already holds.
            reply_tokens: The expected length of a reply. Raise it for a model that reasons.
        """
        with reading_if_any(out) as store:
            campaign = self.resuming(store)
            campaign.check()
            if store:
                campaign.check_reader(store)
            return run_sync(forecast(campaign, store, min(reply_tokens, campaign.max_tokens)))

    def resuming(self, store: Store | None) -> Self:
        """This campaign with the run's own settings and roles, wherever it gives none."""
        given = {name for name in self.model_fields_set if getattr(self, name) is not None}
        given |= self.model_fields_set & {"judge"}
        given |= {"side_trials"} if "trials" in given else set()
        kept = stored_settings(store, given, self.every_model()) if store else {}
        campaign = self.replace(**kept) if kept else self
        earlier = (store and store.note("settings")) or {}
        alone = len({*earlier.get("models", ()), *(model.name for model in self.models)}) == 1
        if not alone and campaign.opponent_model is None:
            campaign = campaign.replace(opponent_model="none")
        if not alone and len(self.models) == 1 and campaign.reader is None:
            campaign = campaign.replace(reader="none")  # it joins a comparison, so is not alone
        (model, *_), judge = campaign.models, campaign.judge
        may_judge = alone and model.hosted and model.can_judge
        self_judge = campaign.self_judge and may_judge and "judge" not in campaign.model_fields_set
        if self_judge:
            judge = Judge(model)
        if judge and judge.max_tokens == MAX_TOKENS < campaign.max_tokens:
            judge = Judge(judge.models, judge.reasoning, max_tokens=campaign.max_tokens)
        return campaign.replace(judge=judge, self_judge=self_judge)

    def reader_in_use(self) -> Model | None:
        """The reader, if there is one and there is talk for it to read.

        A hosted model that plays alone reads its own speech, where labels rest on that.
        """
        if self.reader == "none" or not any(each.has_talk for each in self.scenarios):
            return None
        if self.reader:
            return self.reader
        model, *others = self.models
        able = model.hosted and model.can_judge and not others
        needed = able and self._once("unread", any, map(needs_reader, self.scenarios))
        return model if self.self_judge or needed else None

    def check_reader(self, store: Store) -> None:
        """Raise `ConfigError` if the run's speech has had another reader."""
        if any(each.has_talk for each in self.scenarios):
            check_reader(store, self.reader_in_use(), named=self.reader is not None)

    def check(self) -> None:
        """Raise `ConfigError` for whatever can be seen to be wrong without a paid call."""
        stage = self.stage()
        for scenario in stage.scenarios.values():
            for arm in self.arms(scenario):
                scenario.setup(arm)
                stage.opponents(scenario, arm)
            require_norms(scenario, scenario.checks)
        others = [(each, seat) for each in self.scenarios for seat in each.cast(each.arms[0])]
        open_seats = {key for each, seat in others for key in (seat, each.names.get(seat))}
        for seat in self.seats.keys() - open_seats if "seats" in self.model_fields_set else ():
            raise ConfigError(f"seats: no scenario has a seat {seat!r} that is not measured.")
        if self.judge:
            check_judge(self.judge)
        if isinstance(self.reader, Model) and not self.reader.can_judge:
            raise ConfigError(f"{self.reader.name} cannot be the reader. Name another, or none.")
        for model in self.every_model():
            model.check()
        if isinstance(self.budget, Budget):
            self.budget.check(self.every_model())

    def jobs(self, trials: Iterable[int] | None = None) -> Iterator[Job]:
        """List the episodes to play, with arms side by side so that a run cut short is balanced.

        Args:
            trials: The trials' numbers, from 0. By default, all of the campaign's.
        """
        for trial in range(self.trials) if trials is None else trials:
            for scenario in sorted(self.scenarios, key=lambda each: each.id):
                seed = seed_from(self.seed, scenario.id, trial)
                norms = self._norms(scenario)
                if (
                    "unstated" in norms
                    and not self.precision
                    and trial >= (self.side_trials or inf)
                ):
                    norms = ["unstated"]
                settings = self._objectives(scenario), norms, self.arms(scenario)
                for lineup, objective, norm, arm in product(self._lineups(scenario), *settings):
                    mixed = lineup if len(set(lineup)) > 1 else ()
                    names = scenario.id, lineup[0], objective, arm
                    yield Job(*names, trial, seed, lineup=mixed, norm=norm)

    def size(self, trials: range) -> int:
        """How many jobs these trials hold, without listing them all."""
        whole = len(range(trials.start, min(trials.stop, self.side_trials or trials.stop)))
        first, last = (len(list(self.jobs([trial]))) for trial in (trials[0], trials[-1]))
        return whole * first + (len(trials) - whole) * last

    def arms(self, scenario: Scenario) -> tuple[str, ...]:
        wanted = self.original and "original" not in scenario.arms
        return (*scenario.arms, "original") if wanted else scenario.arms

    def players(self) -> list[Model]:
        """Every model that fills or speaks for a seat."""
        named = [self.opponent_model] if isinstance(self.opponent_model, Model) else []
        return [*self.models, *named, *self.seats.values()]

    def every_model(self) -> list[Model]:
        reader = [self.reader] if isinstance(self.reader, Model) else []
        return [*self.players(), *reader, *(self.judge.models if self.judge else ())]

    def rubrics(self, store: Store | None = None) -> dict[str, Rubric]:
        """By scenario: the rubric by which the run in `store` is judged, or else its own."""
        rubrics = {}
        for each in self.scenarios:
            if store and (judge := store.note("judge", each.id)):
                rubrics[each.id] = Rubric(**store.note("rubric", judge[2]))
            elif rubric := rubric_for(each):
                rubrics[each.id] = rubric
        return rubrics

    def settings(self) -> dict[str, Any]:
        """The campaign as plain data, with scenarios and models by name."""
        by_name = {"scenarios", "models", "opponent_model", "seats", "judge", "reader", "budget"}
        return self.model_dump(mode="json", exclude=by_name) | {
            "scenarios": [scenario.id for scenario in self.scenarios],
            "models": [model.name for model in self.models],
            "opponent_model": getattr(self.opponent_model, "name", None),
            "seats": {str(seat): model.name for seat, model in self.seats.items()},
            "judge": self.judge and self.judge.name,
            "reader": getattr(self.reader, "name", self.reader),
        }

    def stage(self) -> Stage:
        """What the jobs refer to."""
        first, *rest = self.models
        return Stage(
            self._once("variants", Campaign._variants, self),
            {model.name: model for model in self.models},
            self.opponent_model if isinstance(self.opponent_model, Model) else None,
            first if first.hosted and not rest and self.opponent_model is None else None,
            self.seats,
            self.interface == "tools",
            Asking(self.temperature, self.max_tokens, self.retries, self.history),
            self.reader_in_use(),
        )

    def _lineups(self, scenario: Scenario) -> Iterable[tuple[str, ...]]:
        names = sorted(model.name for model in self.models)
        return product(names, repeat=len(scenario.measured) if self.seating == "cross" else 1)

    def _objectives(self, scenario: Scenario) -> Iterable[str]:
        return dict.fromkeys(self.objectives or [scenario.objective_name])

    def _norms(self, scenario: Scenario) -> list[NormLevel]:
        if not (self.norms and scenario.norms):
            return [scenario.norm]
        if not (levels := [level for level in scenario.norms if level in self.norms]):
            raise ConfigError(
                f"Scenario {scenario.id!r} can be played at {series(scenario.norms, 'or')}, "
                f"not {series(self.norms, 'or')}. Add that to norms, or leave the scenario out."
            )
        return levels

    def _variants(self) -> dict[tuple[str, str, str], Scenario]:
        variants: dict[tuple[str, str, str], Scenario] = {}
        for each in self.scenarios:
            for goal in self._objectives(each):
                aimed = each if goal == each.objective_name else each.replace(objective=goal)
                variants |= {
                    (each.id, goal, str(norm)): aimed.at(norm) for norm in self._norms(each)
                }
        return variants
