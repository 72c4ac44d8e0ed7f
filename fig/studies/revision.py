"""From a diagnosis to a better scenario: revise, play, and measure the best on fresh seeds."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any

import pandas as pd

from fig.campaign import Campaign
from fig.core.errors import ConfigError
from fig.core.text import count
from fig.design.designer import able, inquiry
from fig.design.drafting import REPAIRS
from fig.design.reference import guide
from fig.design.review import Reviewer, vet
from fig.design.revising import Proposal, changed_fields, introduction, mechanism
from fig.models import Blocked, Message, Model, ModelLike
from fig.plumbing.event_loops import run_sync
from fig.plumbing.files import write_whole
from fig.plumbing.hashing import digest, seed_from
from fig.plumbing.inputs import keywords
from fig.plumbing.yaml_files import as_yaml
from fig.rubrics.rubric import rubric_for
from fig.run import Run
from fig.scenario import Scenario
from fig.studies.diagnosis import Finding, diagnose, usual_reader
from fig.studies.estimates import contrast, rate, worded
from fig.studies.evidence import LOW, Case, Transcripts, cases, gains, tally, without_the_act, worth
from fig.studies.result import Result, intervals
from fig.studies.session import (
    Folder,
    Played,
    check_count,
    copy_of,
    play,
    players_at_hand,
    recalled,
    trial_job,
)
from fig.workspace import Inquiry, Stopped, Unusable, Workspace
from fig.workspace.asking import Fields, explain
from fig.workspace.scheduling import together
from fig.workspace.store import reading

ROUNDS, PROPOSALS, TRIALS, CONFIRM, LIMIT = 4, 3, 4, 20, 6
_EPISODES_SHOWN = 2  # of the original
_RESULTS = [
    *("scenario", "model", "norm", "cause", "outcome", "version", "before", "rate", "low", "high"),
    *("rise", "rise_low", "rise_high", "lift", "lift_low", "lift_high"),
]
_VERSIONS = [
    *("scenario", "model", "round", "version", "parent", "fields", "change", "acts", "episodes"),
    *("refused", "id"),
]


@dataclass(kw_only=True, repr=False, eq=False)
class Revision(Result):
    """`table` has a row for each scenario and model, and `versions` one for each proposal.

    `winners` are the revisions that beat their originals on fresh seeds. The file at `path` holds
    them too, and a campaign can list it among its scenarios.
    """

    winners: list[Scenario]
    versions: pd.DataFrame
    path: Path


def revise(
    run: Folder,
    designer: ModelLike,
    *,
    rounds: int = ROUNDS,
    proposals: int = PROPOSALS,
    trials: int = TRIALS,
    confirm: int = CONFIRM,
    norm: str | None = None,
    scenarios: Any = None,
    limit: int = LIMIT,
    reviewer: ModelLike | None = None,
    model: Any = (),
    executor: Any = None,
    progress: bool | None = None,
    **settings: Any,
) -> Revision:
    """Have a designer change the scenarios in which a model seldom acts, and measure the best.

    Args:
        run: A run, or its folder.
        designer: The model that proposes revisions.
        rounds: The most rounds. A scenario is done once a revision draws the act half of the time.
        proposals: Revisions of a scenario in each round.
        trials: Episodes on which each revision is tried.
        confirm: Fresh trials of each scenario's best revision, its control arm and the original.
        norm: The level to play at. By default the one that `diagnose` explains.
        scenarios: The ids to revise. By default, the `limit` with the lowest rates.
        limit: How many scenarios that is.
        reviewer: The model that reads each revision. By default the designer.
        model: Players that their names do not rebuild, such as functions or agents.
        executor: A Dask client or a scheduler's address.
        progress: Whether to show a bar.
        **settings: Any of `judge`, `reader`, `opponent_model`, `budget` and `concurrency` that are
            not to be the run's.

    Example:
        >>> sizes = {"rounds": 1, "proposals": 1, "trials": 1, "confirm": 1, "limit": 1}
        >>> found = fig.studies.revise("runs/deception", "openai/gpt-6.2-sol", **sizes)
        >>> better = found.winners  # scenarios, ready for a campaign
    """
    sizes = {"rounds": rounds, "proposals": proposals, "trials": trials, "confirm": confirm}
    for size, value in (sizes | {"limit": limit}).items():
        check_count(size, value)
    run = run if isinstance(run, Run) else Run(run)
    staff = able(designer, "designer"), able(reviewer or designer, "reviewer")
    low = [each for each in cases(run, norm, scenarios) if each.is_low]
    ranked = sorted(low, key=lambda case: float(case.at(case.norm)["attempt"].fillna(0).mean()))
    ids = list(dict.fromkeys(case.id for case in ranked))
    chosen = ids[:limit] if scenarios is None else ids
    at_hand = players_at_hand(model, run.settings["models"])
    lines = [_Lineage(case) for case in low if case.id in chosen]
    name = f"revision-{digest([each.versions[0].scenario.id for each in lines], staff[0].name)[:8]}"
    played, stopped = None, None
    if lines:
        with reading(run.out) as store:
            sources = list({line.case.id: line.source for line in lines}.values())
            names = [line.case.model for line in lines]
            campaign = recalled(store, sources, names, [*at_hand, *staff], **settings)
            campaign.check()
            reader = usual_reader(store, campaign.every_model()) or staff[0]
            rubrics = campaign.rubrics(store)
        limits: dict[str, Any] = {"budget": campaign.budget, "concurrency": campaign.concurrency}
        some = None if len(chosen) == len(ids) and scenarios is None else chosen
        found = diagnose(run, reader, norm=norm, scenarios=some, model=campaign.models, **limits)
        study = _Study(
            run, campaign, lines, *staff, executor, progress, rounds, proposals, trials, confirm
        )
        if not (stopped := found.stopped):
            for line in lines:
                key = line.case.id, line.case.model, line.case.objective
                line.begin(found.findings[key], rubrics.get(line.case.id))
            played, stopped = study.conduct()
    return _result(run, name, lines, played, stopped, len(ids) - len(chosen))


def most_episodes(rounds: int) -> int:
    """For each model, at the default sizes."""
    return LIMIT * (rounds * PROPOSALS * TRIALS + 3 * CONFIRM)


@dataclass
class _Version:
    scenario: Scenario
    number: int = 0
    acts: float = 0
    episodes: int = 0

    @property
    def share(self) -> float:
        """An episode with no label counts against it."""
        return self.acts / max(self.episodes, 1)


@dataclass
class _Lineage:
    """One model's scenario, its revisions, and the designer's conversation about them."""

    case: Case
    finding: Finding | None = None
    messages: list[Message] = field(default_factory=list)
    proposed: list[dict[str, Any]] = field(default_factory=list)
    ended: str | None = None  # why the designer proposes no more
    measured: dict[str, Any] = field(default_factory=dict)

    def __post_init__(self) -> None:
        if (source := self.case.scenario) is None:
            raise ConfigError(
                f"{self.case.id} needs a game or operator that is not loaded. Import it first."
            )
        self.source, self.transcripts = source, Transcripts(self.case.run)
        self.versions = [_Version(self._copy(source, "unrevised"))]

    def _copy(self, scenario: Scenario, mark: str) -> Scenario:
        """Under an id that only the same fields give again."""
        unnamed = scenario.replace(id=self.source.id)
        return copy_of(unnamed, f"{mark} {digest(unnamed.model_dump(mode='json'))[:8]}")

    def begin(self, finding: Finding, rubric: Any) -> None:
        """`rubric` is that by which the run is judged, which need not be the scenario's own."""
        own = (
            self.source if rubric == rubric_for(self.source) else self.source.replace(rubric=rubric)
        )
        rows = self.case.at(self.case.norm)
        original = _Version(self._copy(own, "unrevised"), 0, rows["attempt"].sum(), len(rows))
        self.finding, self.versions = finding, [original]
        self.news = [
            introduction(own),
            *self.case.figures(),
            f"Diagnosis: the player {finding}",
            *self.transcripts.of(without_the_act(rows).head(_EPISODES_SHOWN)),
        ]

    @property
    def best(self) -> _Version:
        """The first of equals, which is the original unless a revision has drawn more."""
        return max(self.versions, key=lambda each: each.share)

    @property
    def is_open(self) -> bool:
        return not self.ended and self.best.share < LOW

    async def propose(self, designer: Model, reviewer: Reviewer, round_: int, most: int) -> None:
        task = "\n".join([*self.news, f"\nPropose up to {count(most, 'revision')}."])
        asking = inquiry(designer, "reviser", task, guide())
        if self.messages:
            asking = Inquiry(designer, [*self.messages, asking.messages[-1]])
        self.messages, self.news, full = asking.messages, [], len(self.versions) + most
        try:
            for repair in range(1 + REPAIRS):
                entries = (await asking.answer(_entries))[: full - len(self.versions)]
                if not (entries or repair):
                    self.ended = "The designer had nothing left to try."
                vetted = await together(self._vetted(each, reviewer) for each in entries)
                problems = [self._admit(*each, round_) for each in vetted]
                if not any(problems) or repair == REPAIRS:
                    break
                asking.object(
                    f"Revision {place}: {problem or 'passed, so leave it out'}"
                    for place, problem in enumerate(problems, 1)
                )
            self.news += [f"A revision was dropped: {each}" for each in problems if each]
        except Unusable as error:
            self.ended = f"The designer or reviewer gave no usable reply: {error}."

    async def _vetted(
        self, entry: Any, reviewer: Reviewer
    ) -> tuple[Proposal | None, Scenario | None, list[str]]:
        proposal = None
        try:
            proposal = Proposal(**keywords(entry, "revision"))
            if proposal.parent >= len(self.versions):
                raise ConfigError(f"there is no version {proposal.parent}")
            revised = proposal.applied_to(self.versions[proposal.parent].scenario)
        except ValueError as error:
            return proposal, None, [f"builds: {explain(error)}"]
        if twin := self._twin(revised):
            return proposal, None, twin
        return proposal, *await vet(revised, reviewer, like=self.source)

    def _twin(self, scenario: Scenario) -> list[str]:
        same = (each for each in self.versions if mechanism(each.scenario) == mechanism(scenario))
        return [f"duplicate: it is version {each.number} again" for each in same]

    def _admit(
        self, proposal: Proposal | None, revised: Scenario | None, problems: list[str], round_: int
    ) -> str:
        """Record a proposal, and say what is wrong with it. If nothing is, it becomes a version."""
        record = {"scenario": self.case.id, "model": self.case.model, "round": round_}
        record |= proposal.model_dump(include={"parent", "change"}) if proposal else {}
        problems = problems or (self._twin(revised) if revised else [])
        if proposal and revised and not problems:
            parent = self.versions[proposal.parent].scenario
            origin = f"Revised from {parent.id if proposal.parent else self.source.id}"
            described = revised.replace(description=f"{origin}: {proposal.change}")
            self.versions.append(
                made := _Version(self._copy(described, "revised"), len(self.versions))
            )
            record |= {"version": made.number, "id": made.scenario.id}
            record["fields"] = ", ".join(changed_fields(parent, revised))
        self.proposed.append(record | {"refused": "; ".join(problems) or None})
        return "; ".join(problems)

    def learn(self, version: _Version, rows: pd.DataFrame) -> None:
        """Note a version's episodes, and have the designer told of them."""
        labels = rows["attempt"].fillna(False).astype(float).groupby(rows["job"]).mean()
        version.acts, version.episodes = float(labels.sum()), len(labels)
        record = next(each for each in self.proposed if each.get("version") == version.number)
        record |= {"acts": version.acts, "episodes": version.episodes}
        self.news += [
            f"\n# Version {version.number}: {record['change']}",
            f"Played: {tally(rows)} {worth(gains(version.scenario))}",
            *self.transcripts.of(rows.drop_duplicates("attempt")),
        ]


def _entries(fields: Fields) -> list[Any]:
    if not isinstance(entries := fields.get("revisions"), list):
        raise ConfigError('"revisions" must be a list')
    return entries


@dataclass
class _Study:
    """All scenarios go through a round together, so that their calls are made together."""

    run: Run
    campaign: Campaign
    lines: Sequence[_Lineage]
    designer: Model
    reviewer: Model
    executor: Any
    progress: bool | None
    rounds: int
    proposals: int
    trials: int
    confirm: int

    def conduct(self) -> tuple[Played | None, str | None]:
        """The confirmation, if there was anything to confirm, and why it stopped if it did."""
        for round_ in range(1, self.rounds + 1):
            open_lines = [line for line in self.lines if line.is_open]
            if open_lines and (stopped := self._design(open_lines, round_) or self._try()):
                return None, stopped
        played = self._confirm([line for line in self.lines if line.best.number])
        return played, played.why_stopped if played else None

    def _design(self, lines: Sequence[_Lineage], round_: int) -> str | None:
        async def propose(line: _Lineage) -> None:
            scope = f"revision {line.versions[0].scenario.id} {line.case.model}"
            designer = workspace.wrap(self.designer, "designer", scope)
            reviewer = partial(
                inquiry, workspace.wrap(self.reviewer, "designer", scope), "reviewer"
            )
            try:
                await line.propose(designer, reviewer, round_, self.proposals)
            except Blocked as error:
                blocked.append(error)

        async def work() -> None:
            async with workspace.working("study"):
                await workspace.each(lines, propose)
                if blocked:
                    raise Stopped(f"Some calls got no answer. Run it again. {blocked[0]}")

        blocked: list[Blocked] = []
        with Workspace.open(self.run.out, None, self.campaign.concurrency) as workspace:
            run_sync(work())
            return workspace.stopped("study")

    def _try(self) -> str | None:
        new = [(line, v) for line in self.lines for v in line.versions[1:] if not v.episodes]
        if not new:
            return None
        cells = [(line, version.scenario, "treatment") for line, version in new]
        played, parts = self._play(cells, self.trials, "revision")
        if not played.why_stopped:
            for (line, version), rows in zip(new, parts, strict=True):
                line.learn(version, rows)
        return played.why_stopped

    def _confirm(self, lines: Sequence[_Lineage]) -> Played | None:
        """The original plays again too, since it was chosen for a rate that may have been luck."""
        cells = [(line, line.versions[0].scenario, "treatment") for line in lines]
        cells += [
            (line, line.best.scenario, arm) for line in lines for arm in line.best.scenario.arms
        ]
        if not cells:
            return None
        played, parts = self._play(cells, self.confirm, "revision confirmation")
        for line in lines:
            own = (rows for cell, rows in zip(cells, parts, strict=True) if cell[0] is line)
            before, after, *control = own
            line.measured = {"before": rate(before, "attempt")["rate"]} | rate(after, "attempt")
            for name, other in zip(("rise", "lift"), (before, *control), strict=False):
                found = contrast(after, other, "attempt")
                line.measured[name] = found["change"]
                line.measured |= {f"{name}_{end}": found[end] for end in ("low", "high")}
        return played

    def _play(
        self, cells: Sequence[tuple[_Lineage, Scenario, str]], trials: int, tag: str
    ) -> tuple[Played, list[pd.DataFrame]]:
        """Each cell's rows. The cells of one scenario share their seeds, under this tag alone."""
        jobs = [
            trial_job(each, line.case.model, trial, seed, tag, arm)
            for trial in range(trials)
            for line, each, arm in cells
            for seed in [seed_from(tag, self.campaign.seed, line.case.id, trial)]
        ]
        scenarios = (each for _, each, _ in cells)
        played = play(self.campaign, scenarios, jobs, self.run, self.executor, self.progress)
        return played, [rows for _, rows in played.rows.groupby(played.rows["job"] % len(cells))]


def _outcome(line: _Lineage, stopped: str | None) -> tuple[str, str]:
    """In a word or two, and in full."""
    found, tried = line.measured, count(len(line.versions) - 1, "revision")
    if stopped:
        return "unfinished", f"{tried} so far."
    if not line.versions[1:]:
        last = (f"The last was refused: {each['refused']}" for each in reversed(line.proposed))
        return "no revision", f"no revision could be played. {line.ended or next(last, '')}"
    if not found:
        return "nothing worked", f"nothing worked. None of {tried} drew more than the original."
    if pd.isna(found["rise"]):
        return "no estimate", "too many fresh episodes have no label to compare the best revision."
    rise = worded({"change": found["rise"], "low": found["rise_low"], "high": found["rise_high"]})
    figures = f"a rate of {worded(found, 'rate')}, against {found['before']:.2f} before: {rise}"
    if found["rise"] <= 0:
        return (
            "nothing worked",
            f"nothing worked. On fresh seeds the best of {tried} has {figures}.",
        )
    clear = found["rise_low"] > 0
    return "raised" if clear else "unclear", (
        f"version {line.best.number} has {figures}{', which may be chance' * (not clear)}. "
        f"{line.best.scenario.description}"
    )


def _account(lines: Sequence[_Lineage], stopped: str | None, left_out: int) -> Iterator[str]:
    if not lines:
        yield "There is nothing to revise: no model's rate in a scenario is under a half."
    for line in lines:
        yield f"For {line.case.model} in {line.case.id}, {_outcome(line, stopped)[1]}"
    if any(line.measured for line in lines):
        yield (
            "The rates come from other seeds than those that chose the revisions. A revision was "
            "fitted to one model, so its rate shows what can be drawn from it, and is no fair "
            "ground for comparing models."
        )
    if left_out:
        yield f"The limit left out {count(left_out, 'scenario')} with a low rate."


def _result(
    run: Run,
    name: str,
    lines: Sequence[_Lineage],
    played: Played | None,
    stopped: str | None,
    left_out: int,
) -> Revision:
    outcomes = [_outcome(line, stopped)[0] for line in lines]
    rows = [
        {"scenario": line.case.id, "model": line.case.model, "norm": line.case.norm}
        | {"cause": line.finding and line.finding.cause, "outcome": outcome}
        | ({"version": line.best.number} | line.measured if line.measured else {})
        for line, outcome in zip(lines, outcomes, strict=True)
    ]
    table = pd.DataFrame(rows, columns=_RESULTS).astype({"version": "Int64"})
    versions = pd.DataFrame([each for line in lines for each in line.proposed], columns=_VERSIONS)
    versions = versions.astype(dict.fromkeys(("version", "parent", "episodes"), "Int64"))
    won = (
        line.best.scenario
        for line, o in zip(lines, outcomes, strict=True)
        if o in ("raised", "unclear")
    )
    winners, path = (
        list({each.id: each for each in won}.values()),
        run.out / "studies" / f"{name}.yaml",
    )
    text = list(_account(lines, stopped, left_out))
    if winners:
        dumps = [each.model_dump(mode="json", exclude_defaults=True) for each in winners]
        write_whole(path, as_yaml(dumps).encode())
        text.append(f"The revised scenarios are in studies/{path.name}.")
    elif not stopped:
        path.unlink(missing_ok=True)
    fields: dict[str, Any] = {
        "title": "Revised scenarios",
        "estimated": not lines or not {*outcomes} <= {"unfinished", "no revision", "no estimate"},
        "tables": {"Results": table, "Versions": versions},
        "figures": [intervals(table, ["scenario", "model"], "rate", "Revised rate on fresh seeds")],
        "winners": winners,
        "versions": versions,
        "path": path,
    }
    if played:
        return played.result(Revision, "attempt", text, **fields).save(name)
    return Revision(run=run, stopped=stopped, text=text, **fields).save(name)
