"""`fig check`: freeze each contract, have it carried out, grade it, and report."""

import os
import time
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import quote

from fig.contracts import reports
from fig.contracts.builtin import run_agent
from fig.contracts.contract import AGENT, FILE_NAME, Contract
from fig.contracts.discovery import changed_folders, contract_folders
from fig.contracts.external import run_command
from fig.contracts.grader import Grader
from fig.contracts.grading import Graded, grade
from fig.contracts.snapshot import OUT, take
from fig.contracts.steps import History
from fig.contracts.suggestions import Suggestion, as_markdown, as_rdjsonl, suggest
from fig.core.errors import ConfigError, FigError
from fig.core.text import count
from fig.display.terminal import printable
from fig.models import Model, ModelLike, resolve
from fig.plumbing.event_loops import run_sync
from fig.plumbing.files import write_whole
from fig.sandbox.jail import require_sandbox
from fig.workspace import Workspace


@dataclass
class Checked:
    """One folder's outcome. It has an `error` where it could not be graded."""

    folder: str
    out: Path
    graded: Graded | None = None
    error: str | None = None
    note: str | None = None
    regressions: list[str] = field(default_factory=list)
    suggestions: list[Suggestion] = field(default_factory=list)

    @property
    def passed(self) -> bool:
        return not self.error and self.graded is not None and all(self.graded.passed.values())

    def lines(self) -> list[str]:
        if self.error or self.graded is None:
            return [f"ERROR {self.folder}: {self.error}"]
        graded, passed = self.graded, self.graded.passed
        lines = [
            f"{'PASS' if self.passed else 'FAIL'} {self.folder}: {sum(passed.values())} of "
            f"{len(passed)} at the first attempt, {sum(f.holds for f in graded.final.values())} "
            f"in the end, {count(len(graded.corrections), 'correction')}"
        ]
        for title in (title for title in passed if not passed[title]):
            since = " (it passed in the baseline)" if title in self.regressions else ""
            lines.append(f"  {title}{since}. {graded.explain(title)}")
        return [*lines, f"  {self.note}"] if self.note else lines


@dataclass
class Result:
    """`exit_code` is 0 if all passed, 1 if an assertion failed, and 2 if a folder had an error."""

    folders: list[Checked]
    skipped: list[str]
    out: Path

    @property
    def exit_code(self) -> int:
        if any(each.error for each in self.folders):
            return 2
        return int(not all(each.passed for each in self.folders))

    def text(self) -> str:
        lines = [line for each in self.folders for line in each.lines()]
        lines.append(
            f"{sum(each.passed for each in self.folders)} of {count(len(self.folders), 'contract')}"
            f" passed, {len(self.skipped)} unchanged. Reports are in {self.out}."
        )
        return "\n".join(map(printable, lines))


def check(
    path: str | os.PathLike[str] = ".",
    changed_since: str | None = None,
    model: ModelLike | None = None,
    judge: ModelLike | None = None,
    out: str | os.PathLike[str] | None = None,
) -> Result:
    """Check each contract under a folder: have its task carried out, and grade the result.

    Args:
        path: The folder to search for `eval.config` files.
        changed_since: A git ref. Only contracts whose folders have changed since then are checked.
        model: The built-in agent's model.
        judge: The model that grades `judge` assertions. By default, `model`.
        out: The folder for reports. By default `.fig-check` in `path`.

    Returns:
        A result with `text()`, and an `exit_code` of 0 if all passed, 1 if an assertion failed, or
        2 if a contract could not be run.

    Example:
        >>> from pathlib import Path
        >>> contract = '''
        ... task: Greet the reader.
        ... expected: hello.txt holds a greeting.
        ... executor: sh -c "echo Hello > hello.txt"
        ... assertions: [{file: hello.txt, contains: Hello}]
        ... '''
        >>> _ = Path("eval.config").write_text(contract)
        >>> fig.contracts.check(".").exit_code
        0
    """
    root = Path(path).resolve()
    root = root.parent if root.name == FILE_NAME and root.is_file() else root
    place = Path(out).resolve() if out else root / OUT
    folders = contract_folders(root, place)
    if not folders:
        raise ConfigError(f"There is no {FILE_NAME} under {path}.")
    if place in folders:
        raise ConfigError(f"Reports need a folder of their own, and {out} holds a contract.")
    changed = set(folders) if changed_since is None else changed_folders(root, changed_since, place)
    due = [folder for folder in folders if folder in changed]
    if due:
        require_sandbox()
    agent = None if model is None else resolve(model)
    models = {"agent": agent, "judge": agent if judge is None else resolve(judge)}
    checked = []
    for folder in due:
        name = "/".join(folder.relative_to(root.parent).parts[1:])
        checked.append(outcome := Checked(os.path.relpath(folder), place / quote(name, safe="")))
        try:
            reports.clear(outcome.out)
            run_sync(_carry_out(folder, place, models, outcome))
        except (FigError, OSError) as error:
            outcome.error = str(error)
    suggestions = [suggestion for each in checked for suggestion in each.suggestions]
    write_whole(place / "suggestions.md", as_markdown(suggestions).encode(errors="replace"))
    write_whole(place / "suggestions.rdjsonl", as_rdjsonl(suggestions).encode())
    return Result(checked, [os.path.relpath(f) for f in folders if f not in changed], place)


async def _carry_out(
    folder: Path, reports_place: Path, models: dict[str, Model | None], checked: Checked
) -> None:
    config, began = folder / FILE_NAME, time.monotonic()
    contract, start = Contract.read(config), take(folder, (config, reports_place))
    with Workspace.open(None) as workspace:

        def model_for(role: str) -> Model:
            if (model := models[role]) is None:
                raise ConfigError(f"Its {role} needs a model: name one with --model or --judge.")
            model.check()
            return workspace.wrap(model, role)

        judge = model_for("judge") if any(each.judge for each in contract.assertions) else None
        async with workspace.working("check"):
            if contract.executor == AGENT:
                steps, checked.note = await run_agent(contract, start, model_for("agent"))
            else:
                steps, checked.note = run_command(contract, start)
            if Contract.read(config).digest != contract.digest:
                raise FigError(f"{FILE_NAME} was changed during the run.")
            history = History(start, steps, contract.limits)
            checked.graded = await grade(contract, history, Grader(contract, judge))
        if checked.graded is None:
            raise FigError(workspace.stopped("check"))
    checked.suggestions = suggest(checked.graded, checked.folder)
    costs = {"tokens": workspace.meter.tokens, "seconds": round(time.monotonic() - began, 2)}
    reports.write_grading(checked.out, contract, history, checked.graded)
    checked.regressions = reports.write_benchmark(
        checked.out, contract, checked.graded, {"steps": len(steps), **costs}
    )
