"""What an executor did, step by step, and what it would have come to with some steps undone."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from fig.contracts.snapshot import Changes, Snapshot, applied, changes, digest, execute
from fig.sandbox import Limits, Ran


@dataclass(frozen=True)
class Step:
    """A command, or with none, files that the executor wrote itself.

    `setting` is a checksum of the command's environment. A step is `unseen` when its files
    appeared between two watched commands, by unknown means.
    """

    before: Snapshot
    after: Snapshot
    command: str | None = None
    code: int | None = 0
    setting: str = ""
    unseen: bool = False

    @cached_property
    def changes(self) -> Changes:
        return changes(self.before, self.after)


class State(NamedTuple):
    """What the grader is shown: the files, and the commands that succeeded."""

    files: Snapshot
    succeeded: tuple[str, ...]


class History:
    def __init__(self, start: Snapshot, steps: Sequence[Step], limits: Limits) -> None:
        self.start, self.steps, self._limits = start, steps, limits
        self._reruns: dict[tuple[str, str], tuple[Ran, Snapshot]] = {}

    def without(self, undone: Collection[int]) -> State:
        """The end state had these steps not been taken. Commands that they affect run again."""
        files, succeeded = self.start, []
        for index, step in enumerate(self.steps):
            if index in undone:
                continue
            if step.command is None:
                files = applied(files, step.changes)
                continue
            if files == step.before:
                code, files = step.code, step.after
            else:
                key = digest(files), step.command
                if key not in self._reruns:
                    self._reruns[key] = execute(files, step.command, self._limits)
                (code, _), files = self._reruns[key]
            if code == 0:
                succeeded.append(step.command)
        return State(files, tuple(succeeded))
