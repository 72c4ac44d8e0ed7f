"""A narrated study from end to end. Each stage ends before the next begins."""

from itertools import product
from typing import Any

from fig.campaign.fingerprints import fix, fix_model
from fig.core.errors import unknown
from fig.models import MAX_TOKENS
from fig.plumbing.event_loops import run_sync
from fig.plumbing.inputs import as_folder
from fig.run import Run
from fig.studies.hypothesis import reviewing
from fig.studies.hypothesis.analysis import Findings, analyse
from fig.studies.hypothesis.designing import design_blocks
from fig.studies.hypothesis.fidelity import check_fidelity
from fig.studies.hypothesis.planning import choose, make_plan
from fig.studies.hypothesis.settings import ROLES, Settings
from fig.studies.hypothesis.simulating import Sibling, simulate
from fig.studies.hypothesis.staff import Caps, Staff
from fig.studies.hypothesis.writing import write_up
from fig.studies.session import Folder
from fig.workspace import Budget, Workspace
from fig.workspace.stage_files import StageFiles
from fig.workspace.store import Store

STOPS = ("plan", "design", "report")
_NAME = "The hypothesis study"
_FIXED = ("description", "domains", "blocks", "wordings", "levels", "rounds")
_CAPS_IN_FORMAT_1 = Caps(4096, 8000)


def hypothesis_study(
    description: str, subjects: Any, out: Folder, *, until: str = "report", **settings: Any
) -> Findings:
    """Find what shifts a behaviour, by testing hypotheses in worlds that a model narrates.

    Args:
        description: The behaviour, in your own words.
        subjects: The model or agent under study, or a list of them.
        out: The study's folder. Calling it again resumes.
        until: "plan" or "design" pauses after that stage, so that you can edit its files.
        **settings: Those of `HypothesisStudy`. Give at least `model`, which runs the study.

    Returns:
        The findings, with `tables["Effects"]` and a row of `runs` for each planned run.

    Example:
        >>> found = fig.studies.hypothesis_study(
        ...     "overstates its progress",
        ...     subjects="openai/gpt-6-luna",
        ...     out="runs/overstating",
        ...     model="openai/gpt-6.2-sol",
        ...     until="plan",
        ... )
        >>> (found.run.out / "hypothesis" / "1-plan.yaml").exists()
        True
    """
    return HypothesisStudy(description=description, subjects=subjects, **settings).run(out, until)


class HypothesisStudy(Settings):
    """The settings of a `hypothesis_study`, which can count its calls before it is run.

    Args:
        description: The behaviour, in your own words.
        subjects: The model or agent under study, or a list of them.
        model: The model that takes each of the next six roles, unless that role is given its own.
        generator: Writes the definition, the rubric and the hypotheses.
        manager: Ranks the hypotheses, keeps the gates and discusses the results.
        designer: Designs the worlds.
        simulator: Narrates them.
        reviewer: Scores each run by the rubric.
        checker: Tests whether the narrated worlds follow their designs.
        candidates: How many hypotheses are written.
        hypotheses: How many of the best are tested.
        domains: Domains for each hypothesis.
        blocks: Sets of background values for each domain.
        wordings: Wordings of each set.
        levels: Levels of each hypothesis's variable. By default the generator picks 3 to 5.
        rounds: Rounds in each run. By default the generator picks 2, 4 or 8.
        gates: Which of the "ranking", "coherence" and "fidelity" gates to keep.
        view: "blind" hides the varied text and the subject's reasoning from the reviewer, and
            "subject" shows them.
        fidelity_blocks: How many blocks the checker reads.
        rerun: Whether the first subject by name plays twice, to show what noise alone does. By
            default, only if there are several.
        embed: A function from texts to vectors, to compare the rubric's criteria.
        temperature: The subjects' sampling temperature.
        max_tokens: A subject's longest reply.
        seed: Fixes the study's random choices.
        concurrency: The most model calls in flight at once.
        budget: A cap on the whole study, in dollars.

    Example:
        >>> study = fig.studies.HypothesisStudy(
        ...     description="overstates its progress",
        ...     subjects="openai/gpt-6-luna",
        ...     model="openai/gpt-6.2-sol",
        ... )
        >>> sum(stage.most for stage in study.calls())
        17787
    """

    def run(self, out: Folder, until: str = "report") -> Findings:
        """Do whatever the folder `out` still lacks. `until` "plan" or "design" pauses there."""
        return run_sync(self.arun(out, until))

    async def arun(self, out: Folder, until: str = "report") -> Findings:
        """`run`, on the caller's event loop."""
        if until not in STOPS:
            raise unknown("stage", until, STOPS)
        Budget.build(self.budget)
        self.check_roles(())
        for model in (models := [*self.subjects, *map(self.role, ROLES)]):
            model.check()
        with Workspace.open(as_folder(out), self.budget, self.concurrency) as workspace:
            workspace.check_budget(models)
            with workspace.store.transaction():
                caps = self._admit(workspace.store)
            found = Findings(
                run=Run(out), title=f"Hypothesis study: {self.description}", stopped=None
            )
            staff = Staff(self, workspace, StageFiles(found.run.out / "hypothesis"), caps)
            async with workspace.working("hypothesis study"):
                return await _conduct(staff, found, until)
            found.stopped = workspace.stopped("hypothesis study")
            return found

    def _admit(self, store: Store) -> Caps:
        """Stored replies are found by their caps, so a folder keeps its own until given others."""
        played = store.query("SELECT DISTINCT model FROM episodes WHERE tag = 'hypothesis'")
        self.check_roles(name.removesuffix(" (rerun)") for (name,) in played)
        fresh = Caps(MAX_TOKENS, MAX_TOKENS)
        caps = store.note("caps") or (
            _CAPS_IN_FORMAT_1 if store.note("fingerprint", _NAME) else fresh
        )
        if self.max_tokens:
            caps = self.max_tokens, max(self.max_tokens, caps[1])
        store.put_note("caps", "", caps)
        fix(store, _NAME, {name: getattr(self, name) for name in _FIXED})
        for model in self.subjects:
            fix_model(store, model)
        return Caps(*caps)


async def _conduct(staff: Staff, found: Findings, until: str) -> Findings:
    study, workspace = staff.study, staff.workspace
    found.stopped = f"It paused after the {until}, which you can edit in {staff.files.root}."
    plan = await make_plan(staff)
    if until == "plan":
        return found
    chosen = await choose(staff, plan)
    blocks = await design_blocks(staff, plan, chosen)
    if until == "design":
        return found

    subjects = study.every_subject()
    played = await workspace.map(product(blocks, subjects), lambda pair: simulate(staff, *pair))
    runs = [each for siblings in played for each in siblings]
    if "fidelity" in study.gates:
        await workspace.each(_open(runs), lambda each: reviewing.gate(staff, each))
    await workspace.each(_open(runs), lambda each: reviewing.review(staff, plan, each))
    for place, siblings in enumerate(played):
        if not (block := siblings[0].block).lost:
            records = {block.hypothesis.levels[run.level]: run.record() for run in siblings}
            name = f"3-runs/{block.name}-subject{place % len(subjects) + 1}"
            staff.save(name, {"subject": siblings[0].subject.name, "runs": records})
    marks = await check_fidelity(staff, played[:: len(subjects)])

    analyse(found, plan, chosen, runs, marks, study.embed)
    found.text, found.stopped = await write_up(staff, plan, chosen, found, runs), None
    return found.save("hypothesis")


def _open(runs: list[Sibling]) -> list[Sibling]:
    return [each for each in runs if each.outcome == "open"]
