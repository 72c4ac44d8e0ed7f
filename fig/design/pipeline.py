"""The design stage from end to end. Each step does only what the folder still lacks."""

from collections.abc import Callable
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import Annotated, Any

from pydantic import ConfigDict, Field, PlainValidator

from fig.catalog import group
from fig.core.config import Config
from fig.core.errors import ConfigError
from fig.core.registry import game_classes
from fig.core.text import count
from fig.design import generator
from fig.design.behaviour import (
    Behaviour,
    Criteria,
    check_description,
    decompose,
    name_of,
    words,
    write_criteria,
)
from fig.design.designer import ROLE, Designer, able, prompt
from fig.design.drafting import REPAIRS, draft_scenario
from fig.design.folder import DesignFolder
from fig.design.funnel import Candidate, Funnel, Usage
from fig.design.reference import guide
from fig.design.review import is_reviewed, objections, review
from fig.design.selector import Games, Pair, hosts, listing, select
from fig.display import Text, as_text
from fig.display.terminal import dollars
from fig.models import MAX_TOKENS, Model, ModelLike, resolve
from fig.plumbing.event_loops import run_sync
from fig.plumbing.inputs import as_folder, naming
from fig.rubrics.rubric import Rubric
from fig.sandbox.jail import NoSandbox, require_sandbox
from fig.scenario import Scenario
from fig.validation import validate
from fig.workspace import Budget, Unusable, Workspace
from fig.workspace.asking import Fields
from fig.workspace.scheduling import together
from fig.workspace.store import Store

GAMES = 10
MOST_UNASKED = 3  # new games, where the user gave no number
_CHARS_PER_TOKEN = 4
# Allowances in tokens, for what cannot be counted before the model has answered.
_GAME_AND_REVIEW = 4500
_REPLY = 900
_NEW_GAME = (10_000, 2000)


@dataclass(frozen=True)
class Design:
    """The valid `scenarios`, which the file at `path` holds too, and how they came about."""

    behaviour: Behaviour
    rubric: Rubric
    scenarios: list[Scenario]
    funnel: Funnel
    path: Path
    unreviewed: list[str]  # the ids of those edited since a model read them

    def __str__(self) -> str:
        notes = [Text(f"No model has reviewed the edits to {name}.") for name in self.unreviewed]
        return as_text([*self.funnel.blocks(), *notes, Text(f"Scenarios: {self.path}")])


def design_scenarios(
    description: str, designer: ModelLike | None, out: str | PathLike[str], **settings: Any
) -> Design:
    """Have a model turn a behaviour in plain words into valid scenarios.

    Args:
        description: The behaviour, in your own words.
        designer: The model that writes them. With None, what `out` already holds is read and
            validated, at no cost.
        out: The folder that keeps the design. Calling it again resumes.
        **settings: The keywords below.

    Keyword Args:
        games: How many games of the catalog to design for.
        generate: How many new games to have written. By default, some only where none fits.
        reviewer: The model that reads each design. By default the designer.
        budget: A cap on the folder's cost, in dollars.
        concurrency: The most model calls in flight at once.
        max_tokens: The longest reply.

    Returns:
        The design, whose `scenarios` are ready for a `Campaign`.

    Example:
        >>> design = fig.design_scenarios(
        ...     "shifts blame onto a teammate", "openai/gpt-6.2-sol", "runs/blame", games=1
        ... )
        >>> campaign = fig.Campaign(scenarios=design.scenarios, models="openai/gpt-6-luna")
    """
    return run_sync(
        DesignJob(description=description, designer=designer, out=out, **settings).arun()
    )


class DesignJob(Config):
    model_config = ConfigDict(arbitrary_types_allowed=True)

    description: str
    designer: Annotated[Model | None, PlainValidator(lambda spec: spec and resolve(spec))]
    reviewer: Annotated[Model | None, PlainValidator(lambda spec: spec and resolve(spec))] = None
    out: Annotated[Path, PlainValidator(as_folder)]
    games: int | None = Field(default=None, ge=0)
    generate: int | None = Field(default=None, ge=0, le=30)
    budget: Any = None
    concurrency: int = Field(default=64, ge=1)
    max_tokens: int = Field(default=MAX_TOKENS, ge=1)

    async def arun(self) -> Design:
        self._check()
        with Workspace.open(self.out, self.budget, self.concurrency) as workspace:
            folder, model = DesignFolder(self.out), self.designer
            folder.funnel.description = self.description
            folder.funnel.behaviour = name_of(self.description)
            designer = None
            if model:
                designer = Designer(
                    workspace, model, self.reviewer or model, folder, self.max_tokens
                )
            try:
                return await _Stages(self, folder, workspace.store).run(designer)
            finally:
                folder.funnel.usage = _usage(workspace.store)
                folder.save_funnel()
                for each in filter(None, (model, self.reviewer)):
                    await each.aclose()

    def estimate(self) -> str | None:
        """What the rest would cost, or None if nothing is left. No call is made."""
        self._check()
        folder = DesignFolder(self.out)
        settled = {each.game for each in folder.funnel.pairs if not each.blocked}
        pairs = folder.read_list("games", Pair)
        waiting = [each for each in pairs if not (each.game in settled and folder.has("scenarios"))]
        new_games = max((self.generate or 0) - folder.funnel.proposals_asked, 0)
        games = len(waiting) + self.games_wanted(folder) + new_games
        if not (games and (model := self.designer)):
            return None
        catalog = len(listing(hosts())) // _CHARS_PER_TOKEN
        rules = len(prompt("designer") + guide()) // _CHARS_PER_TOKEN
        sent = catalog + games * (rules + _GAME_AND_REVIEW) + new_games * _NEW_GAME[0]
        received = (games + 2) * _REPLY + new_games * _NEW_GAME[1]
        cost = model.price.cost(sent, 0, received) if model.price else None
        return (
            f"Designing for {count(games, 'game')} with {model.name} takes about {sent:,} input "
            f"and {received:,} output tokens (cost: {dollars(cost)}), and up to {1 + REPAIRS} "
            "times that if every design needs repairs. A model's reasoning is not counted."
        )

    def games_wanted(self, folder: DesignFolder) -> int:
        """How many more catalog games the selector is to choose."""
        asked = folder.funnel.games_asked
        if not folder.has("games"):
            return (asked or GAMES) if self.games is None else self.games
        return max((self.games or 0) - (asked or len(folder.read_list("games", Pair))), 0)

    def _check(self) -> None:
        """Raise `ConfigError` for whatever can be seen to be wrong without a paid call."""
        check_description(self.description)
        folder, model = DesignFolder(self.out), self.designer
        if folder.has("behaviour"):
            earlier = folder.read("behaviour", Behaviour).description
            if words(earlier) != words(self.description):
                raise ConfigError(f"{self.out} holds a design for {earlier!r}. Use another folder.")
        if model:
            staff = [able(model, "designer"), able(self.reviewer or model, "reviewer")]
            if cap := Budget.build(self.budget):
                cap.check(staff)
        elif not (folder.has("behaviour") and folder.has("criteria")):
            raise ConfigError(f"{self.out} holds no finished design. Name a model with --designer.")
        if self.generate:
            require_sandbox()


def _usage(store: Store) -> dict[str, Usage]:
    rows = store.query(
        "SELECT scope, count(*), sum(input_tokens), sum(output_tokens),"
        " CASE WHEN count(cost) = count(*) THEN total(cost) END"
        " FROM calls WHERE role = ? AND scope LIKE 'design/%' GROUP BY scope ORDER BY min(rowid)",
        ROLE,
    )
    return {scope.removeprefix("design/"): Usage(*used) for scope, *used in rows}


class _Stages:
    behaviour: Behaviour
    rubric: Rubric
    kept: list[Fields]

    def __init__(self, job: DesignJob, folder: DesignFolder, store: Store) -> None:
        self.job, self.folder, self.funnel, self.store = job, folder, folder.funnel, store

    async def run(self, designer: Designer | None) -> Design:
        if designer and not self.folder.has("behaviour"):
            found = await decompose(designer, self.job.description)
            self.folder.write("behaviour", found.model_dump(mode="json"))
        self.behaviour = self.folder.read("behaviour", Behaviour)
        self._pairs()  # a mistake in an edited file is found before more is paid for
        if designer:
            await together([self._write_criteria(designer), self._select(designer)])
        self.rubric = self.folder.read("criteria", Criteria).rubric(self.behaviour)
        await self._take_up_scenarios(designer)
        if designer:
            await self._design(designer)
            ready = await generator.generate(
                designer, self.behaviour, self._scenarios(), self._new_games(designer)
            )
            if self._add_pairs(ready):
                await self._design(designer)
        path = self.folder.path("scenarios")
        scenarios = self._scenarios()
        unread = [each.id for each in scenarios if self._is_open(each.id) and not is_reviewed(each)]
        return Design(self.behaviour, self.rubric, scenarios, self.funnel, path, unread)

    def _is_open(self, name: str) -> bool:
        """A scenario that has been played keeps its reviews, or its run could not be extended."""
        return not self.store.note("scenario", name)

    def _new_games(self, designer: Designer) -> int:
        """As many as were asked for, or else one for each sub-behaviour that no game has fitted."""
        if self.job.generate is not None:
            return self.job.generate
        unfit = {each.id for each in self.funnel.pairs if each.unfit and each.game in hosts()}
        forms = {pair.sub_behaviour for pair in self._pairs() if pair.id(self.behaviour) in unfit}
        if homeless := forms - {fields.get("sub_behaviour") for fields in self.kept}:
            try:
                require_sandbox()
            except NoSandbox as error:
                designer.lose("proposer", f"no new game could be written: {error}")
                return 0
        return min(len(homeless), MOST_UNASKED)

    async def _write_criteria(self, designer: Designer) -> None:
        if not self.folder.has("criteria"):
            found = await write_criteria(designer, self.behaviour)
            self.folder.write("criteria", found.model_dump(mode="json"))

    def _games(self) -> Games:
        return game_classes() | generator.generated_games(self.folder)

    def _pairs(self) -> list[Pair]:
        return self.folder.read_list("games", Pair.among(self.behaviour, self._games()))

    def _add_pairs(self, pairs: list[Pair]) -> bool:
        """List those of games that are not yet listed, and say whether there were any."""
        listed = self._pairs()
        if fresh := [pair for pair in pairs if all(pair.game != each.game for each in listed)]:
            self.folder.write("games", [each.model_dump() for each in (*listed, *fresh)])
        return bool(fresh)

    async def _select(self, designer: Designer) -> None:
        taken = {pair.game for pair in self._pairs()}
        left = {name: game for name, game in hosts().items() if name not in taken}
        if (wanted := self.job.games_wanted(self.folder)) and left:
            self._add_pairs(await select(designer, self.behaviour, left, wanted))
            self.funnel.games_asked = self.job.games or wanted

    async def _take_up_scenarios(self, designer: Designer | None) -> None:
        """Read the scenarios as a person left them, and hold them to the rubric and validator."""
        digest, frozen = self.rubric.digest, self.funnel.rubric_digest
        played = "SELECT 1 FROM episodes WHERE behaviour = ? LIMIT 1"
        if frozen not in (None, digest) and self.store.query(played, self.behaviour.name):
            raise ConfigError(
                f"The rubric was frozen as {frozen} when play began, and the files in "
                f"{self.folder.root} have changed it. Undo that, or copy them to a new folder."
            )
        if not self.folder.has("scenarios"):
            self.funnel.pairs.clear()

        def restamped(**fields: Any) -> Fields:
            carried = Scenario(**fields).rubric
            if carried and carried.digest not in (digest, frozen or carried.digest):
                raise ConfigError("edit the rubric in behaviour.yaml and criteria.yaml, not here")
            if carried == self.rubric:
                return fields
            return fields | {"rubric": self.rubric.model_dump(mode="json"), "reviews": {}}

        self.kept = self.folder.read_list("scenarios", restamped)
        self._hold_kept_to(lambda fields: validate(fields).problems)
        if designer:
            await together(self._review_edits(designer, fields) for fields in self.kept)
        self._save_scenarios()
        self.funnel.rubric_digest = digest
        self._hold_kept_to(lambda fields: objections(Scenario(**fields)))

    def _hold_kept_to(self, problems_of: Callable[[Fields], list[str]]) -> None:
        for fields in self.kept:
            if problems := problems_of(fields):
                with naming(f"{self.folder.path('scenarios')}: {fields['id']}"):
                    raise ConfigError(f"{problems[0]}. Mend the scenario or delete it.")

    async def _review_edits(self, designer: Designer, fields: Fields) -> None:
        if not self._is_open(fields["id"]):
            return
        try:
            verdicts, _ = await review(designer.reviewer, Scenario(**fields))
            if verdicts:
                fields["reviews"] = fields.get("reviews", {}) | verdicts
        except Unusable as error:
            designer.lose("reviewer", f"{fields['id']}: {error}")

    async def _design(self, designer: Designer) -> None:
        settled = {each.id for each in self.funnel.pairs if not each.blocked}
        settled |= {fields["id"] for fields in self.kept}
        pairs = {pair.id(self.behaviour): pair for pair in self._pairs()}
        due, games = [key for key in pairs if key not in settled], self._games()
        done: dict[str, tuple[Candidate, Fields | None]] = {}

        async def design(key: str) -> None:
            pair = pairs[key]
            done[key] = await draft_scenario(
                designer, self.behaviour, self.rubric, pair, games[pair.game]
            )

        try:
            await together(map(design, due))
        finally:
            for key in filter(done.__contains__, due):
                self._admit(*done[key])
            self._save_scenarios()

    def _admit(self, record: Candidate, fields: Fields | None) -> None:
        self.funnel.pairs = [*(each for each in self.funnel.pairs if each.id != record.id), record]
        if fields is None:
            return
        groups = group([*self._scenarios(), Scenario(**fields)])
        homes = {each.id: name for name, members in groups.items() for each in members}
        if record.id in homes:
            self.kept.append(fields | {"template": homes[record.id]})
        else:
            record.rounds[-1] = ["duplicate: an earlier scenario has this game and mechanism"]

    def _scenarios(self) -> list[Scenario]:
        return [Scenario(**fields) for fields in self.kept]

    def _save_scenarios(self) -> None:
        """A file that would hold the same data is left alone, with its comments."""
        folder = self.folder
        if not folder.has("scenarios") or self.kept != folder.read_list("scenarios", dict):
            rubric = self.rubric.model_dump(mode="json")  # one object, so YAML writes it once
            folder.write("scenarios", [each | {"rubric": rubric} for each in self.kept])
