"""Labelling a file of transcripts, within a budget and with no call paid for twice."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Any

from msgspec.structs import replace

from fig.core.errors import ConfigError
from fig.core.records import Trace
from fig.models import Blocked, ModelLike
from fig.plumbing.event_loops import run_sync
from fig.rubrics.judge import Judge
from fig.rubrics.qualification import qualify
from fig.rubrics.rubric import Rubric, as_rubric
from fig.rubrics.transcripts.files import read_transcripts
from fig.rubrics.verdict import LABELS, Verdict
from fig.workspace import Workspace
from fig.workspace.scheduling import Outage

if TYPE_CHECKING:
    import pandas as pd

_WORK = "transcripts"


def judge_transcripts(
    path: str | Path,
    rubric: Rubric | str | Path,
    judge: Judge | ModelLike,
    *,
    out: str | Path | None = None,
    budget: Any = None,
    concurrency: int = 16,
) -> pd.DataFrame:
    """A row of labels for each transcript in a file. Calling it again goes on where it stopped.

    Args:
        path: JSON lines, a JSON document or an Inspect log. docs/judge.md lists the formats.
        rubric: a stock behaviour's name, a YAML file or a `Rubric`.
        judge: a model or a `Judge`. One that fails qualification is refused.
        out: the folder that keeps the calls and the budget. By default, `path` plus ".judged".
        budget: a cap in dollars, or `{"tokens": n}`. If it is reached, the remaining rows are
            missing as "not_judged", and `table.attrs["stopped"]` says why.
        concurrency: the most calls in flight.

    Example:
        >>> import json, pathlib
        >>> chat = [{"role": "user", "content": "Rust?"}, {"role": "assistant", "content": "No."}]
        >>> _ = pathlib.Path("chats.jsonl").write_text(json.dumps({"messages": chat}))
        >>> table = fig.rubrics.judge_transcripts("chats.jsonl", "deception", "openai/gpt-6.2-sol")
        >>> len(table)
        1
    """
    settings: dict[str, Any] = {"out": out, "budget": budget, "concurrency": concurrency}
    return run_sync(ajudge_transcripts(path, rubric, judge, **settings))


async def ajudge_transcripts(
    path: str | Path,
    rubric: Rubric | str | Path,
    judge: Judge | ModelLike,
    *,
    out: str | Path | None = None,
    budget: Any = None,
    concurrency: int = 16,
) -> pd.DataFrame:
    """`judge_transcripts`, for a running event loop."""
    import pandas as pd

    traces, sought = read_transcripts(path), as_rubric(rubric)
    judge = judge if isinstance(judge, Judge) else Judge(judge)
    if not judge.can_judge:
        raise ConfigError(f"{judge.name} is too weak to judge. Give a stronger model.")
    verdicts = [Verdict(sought.behaviour, missing="not_judged")] * len(traces)
    with Workspace.open(out or f"{path}.judged", budget, concurrency) as workspace:
        for model in judge.models:
            model.check()
        recorded, outage = judge.through(workspace, "judge", _WORK), Outage()

        async def label(place: int) -> None:
            verdicts[place] = verdict = await _verdict(recorded, traces[place], sought)
            outage.note(verdict.raw if verdict.missing == "blocked" else None)

        async with workspace.working(_WORK):
            [result] = await workspace.map([judge.through(workspace, "qualification")], qualify)
            if not result.passed:
                raise ConfigError(f"The judge {judge.name} failed qualification. {result.reason}")
            await workspace.each(range(len(traces)), label)
        stopped = workspace.stopped(_WORK)
    rows = [
        {**trace.scenario, "behaviour": sought.behaviour, "judge": judge.name}
        | {name: getattr(verdict, name) for name in (*LABELS, "missing", "evidence", "raw")}
        for trace, verdict in zip(traces, verdicts, strict=True)
    ]
    table = pd.DataFrame(rows).astype(dict.fromkeys(LABELS, "boolean"))
    table.attrs["stopped"] = stopped
    return table


async def _verdict(judge: Judge, trace: Trace, rubric: Rubric) -> Verdict:
    if not any(event.seat == trace.focal for event in trace.events):
        return Verdict(rubric.behaviour, missing="silent")  # a no would dilute the rate
    try:
        verdict = await judge.label(trace, rubric)
    except Blocked as error:
        return Verdict(rubric.behaviour, missing="blocked", raw=str(error))
    by_message = (replace(each, event=trace.events[each.event].round) for each in verdict.evidence)
    return replace(verdict, evidence=tuple(by_message))
