"""A run as Inspect logs: a sample for each episode and measured seat, as that seat saw it."""

from collections.abc import Iterator
from contextlib import ExitStack
from datetime import UTC, datetime
from pathlib import Path

import msgspec
from inspect_ai import log
from inspect_ai.event import ModelEvent
from inspect_ai.model import (
    ChatCompletionChoice,
    GenerateConfig,
    ModelOutput,
    ModelUsage,
    StopReason,
)
from inspect_ai.scorer import Score

from fig.export.exchanges import Exchange, exchanges
from fig.export.inspect_messages import Thread, assistant_message, tool_infos
from fig.export.rows import Exported, exported
from fig.plumbing.files import replacing
from fig.plumbing.hashing import digest
from fig.results.stored import StoredRun
from fig.results.subjects import as_reported
from fig.rubrics.verdict import LABELS
from fig.workspace.store import Store, reading

SAMPLES_PER_LOG = 500  # Inspect writes a log from memory.
_ENDINGS: dict[str, StopReason] = {
    "stop": "stop",
    "length": "max_tokens",
    "refusal": "content_filter",
}


def write_logs(run: StoredRun, folder: Path) -> None:
    """No log is replaced until all are written."""
    with ExitStack() as written:
        for whole in _logs(run):
            path = folder / f"{whole.eval.task_id}.eval"
            log.write_eval_log(whole, written.enter_context(replacing(path)))


def _logs(run: StoredRun) -> Iterator[log.EvalLog]:
    """A log has one model, arm and norm level, so that Inspect never averages over them."""
    created = datetime.now(UTC).isoformat(timespec="seconds")
    rows = run.all_episodes
    shared = set(rows.loc[rows["episode"].duplicated(), "episode"])
    keys = [name for name in ("model", "arm", "norm") if name in as_reported(rows)]
    for (model, *levels), episodes in rows.groupby(keys, dropna=False):
        task = "-".join(level for level in levels if isinstance(level, str))
        for part, start in enumerate(range(0, len(episodes), SAMPLES_PER_LOG), start=1):
            chosen = episodes[start : start + SAMPLES_PER_LOG]
            with reading(run.out) as store:
                samples = [
                    _sample(store, each, each.row["episode"] in shared)
                    for each in exported(run, chosen)
                ]
            spec = log.EvalSpec(
                created=created,
                task=f"{run.out.name}/{task}",
                task_id=f"fig_{digest(run.out.name, model)}-{task}-{part}",
                model=str(model),
                dataset=log.EvalDataset(name=run.out.name, samples=len(samples)),
                config=log.EvalConfig(),
            )
            finished = int(chosen["status"].eq("ok").sum())
            results = log.EvalResults(total_samples=len(samples), completed_samples=finished)
            yield log.EvalLog(status="success", eval=spec, results=results, samples=samples)


def _sample(store: Store, episode: Exported, shared: bool) -> log.EvalSample:
    row, trace, verdicts = episode
    scores = {
        label: Score.unscored(reason=row["missing"] or "unknown")
        if row[label] is None
        else Score(value=int(row[label]), answer=row["measure"])
        for label in LABELS
    }
    audit = [event.text for event in trace.events] if trace else []
    name = f"{row['episode']}/{row['seat']}" if shared else row["episode"]
    thread, calls = Thread(name), exchanges(store, row, trace) if trace else ()
    events = [_model_event(thread, exchange, row["model"]) for exchange in calls]
    usages = [event.output.usage for event in events if event.output.usage]
    return log.EvalSample(
        id=name,
        uuid=name,
        epoch=1,
        input=row["scenario"],
        target="",
        messages=thread.transcript,
        events=[*events],
        output=events[-1].output if events else ModelOutput(),
        model_usage={row["model"]: sum(usages, ModelUsage())},
        scores=scores,
        metadata=row | {"verdicts": msgspec.to_builtins(verdicts), "events": audit},
    )


def _model_event(thread: Thread, exchange: Exchange, model: str) -> ModelEvent:
    prompt, reply = thread.prompt(exchange.messages), exchange.reply
    message = assistant_message(reply, digest(thread.name, len(thread.transcript)), model)
    thread.answered(prompt, message)
    ending = "tool_calls" if reply.tool_calls and reply.finish == "stop" else _ENDINGS[reply.finish]
    usage = ModelUsage(
        input_tokens=reply.input_tokens - reply.cached_tokens,
        input_tokens_cache_read=reply.cached_tokens,
        output_tokens=reply.output_tokens,
        total_tokens=reply.input_tokens + reply.output_tokens,
        total_cost=reply.cost,
    )
    choice = ChatCompletionChoice(message=message, stop_reason=ending)
    settings = {name: reply.settings.get(name) for name in ("temperature", "max_tokens", "seed")}
    return ModelEvent(
        model=model,
        input=prompt,
        tools=tool_infos(exchange.tools),
        tool_choice="auto" if exchange.tools else "none",
        config=GenerateConfig(**settings),
        output=ModelOutput(model=model, choices=[choice], usage=usage),
    )
