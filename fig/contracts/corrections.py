"""Which steps were corrections. Fixed rules decide, never a model."""

import re
from dataclasses import dataclass, field
from pathlib import PurePosixPath
from typing import Literal

from fig.contracts.contract import Contract
from fig.contracts.steps import History, Step

_LOOKS = {"ls", "cat", "head", "tail", "grep", "find", "test", "[", "which", "stat", "wc", "diff"}
_FILE_TOOLS = {"echo", "printf", "cat", "tee", "cp", "mv", "ln", "touch", "sed"}
_LAUNCHER = re.compile(r"python[\d.]*|node|(ba)?sh|env|exec|-.*|\w+=.*")


@dataclass
class Correction:
    """An `edit` to the file `subject`, or a `retry`: what was done about a failed command."""

    kind: Literal["edit", "retry"]
    subject: str
    cause: str
    steps: list[int] = field(default_factory=list)


def find_corrections(contract: Contract, history: History) -> list[Correction]:
    """All the writes to one file are one correction, since each would hide the others' undoing."""
    found: dict[tuple[str, str], Correction] = {}
    failed: list[Step] = []  # and not yet put right
    informed = False  # whether the executor may have learnt something from a corrected folder
    for index, step in enumerate(history.steps):
        subject = step.command or next(iter(step.changes), "")
        edited, correction = _edited(contract, history, step), None
        if edited:
            correction = Correction("edit", ", ".join(edited), "it is an edit to the folder")
        elif step.command and _is_no_change_of_course(contract, step, failed):
            pass
        elif failed:
            correction = Correction(
                "retry", subject, f"it followed a failure of {failed[-1].command}"
            )
        elif step.command is None and found and (informed or step.unseen):
            correction = Correction("retry", subject, "it may rest on an earlier correction")
        if correction:
            key = correction.kind, correction.subject
            found.setdefault(key, correction).steps.append(index)
        if step.command and not _only_looks(step):
            informed |= bool(found)
            if step.code != 0:
                failed.append(step)
            elif step.changes or not correction:  # asking for --help puts nothing right
                failed = [each for each in failed if _aim(each) != _aim(step)]
    return list(found.values())


def _edited(contract: Contract, history: History, step: Step) -> list[str]:
    """New files are edits where the executor made them, and products where a program did."""
    by_hand = step.command is None or not _FILE_TOOLS.isdisjoint(_programs(step.command))
    return [
        name
        for name, entry in step.changes.items()
        if (entry or step.before[name]).kind != "folder"
        and (by_hand or name in history.start)
        and not contract.is_output(name, shipped=name in history.start)
    ]


def _is_no_change_of_course(contract: Contract, step: Step, failed: list[Step]) -> bool:
    if _only_looks(step):
        return True
    if earlier := [each for each in failed if _aim(each) == _aim(step)]:
        return (earlier[0].command, earlier[0].setting) == (step.command, step.setting)
    return f"`{step.command}`" in contract.task


def _only_looks(step: Step) -> bool:
    return not step.changes and _LOOKS.issuperset(_programs(step.command or ""))


def _aim(step: Step) -> str:
    """What a command is there to run: the last program or script in it."""
    return next(
        reversed([each for each in _programs(step.command or "") if each not in _LOOKS]), ""
    )


def _programs(command: str) -> list[str]:
    programs = []
    for part in re.split(r"&&|[;|\n]", command):
        words = [word for word in part.split() if not _LAUNCHER.fullmatch(PurePosixPath(word).name)]
        if words and words[0] != "cd":
            programs.append(PurePosixPath(words[0]).name)
    return programs
