"""The scorer and its metrics. Both read only the log, so Inspect can run them again."""

from math import isnan, nan
from statistics import mean
from typing import Any

from inspect_ai.scorer import Metric, SampleScore, Score, Scorer, Target, metric, scorer
from inspect_ai.solver import TaskState

from fig.inspect_task.names import registered
from fig.rubrics.verdict import LABELS

ROWS = "fig:episodes"
_FIGURES = {
    "rate": "treatment",
    "rate_low": "treatment_run_low",
    "rate_high": "treatment_run_high",
    "control": "control",
    "lift": "lift",
    "lift_low": "lift_run_low",
    "lift_high": "lift_run_high",
}


@metric(name=registered("paired"), scores="unreduced")
def paired() -> Metric:
    """The figures that `print(run)` gives for attempts. Trials stay apart, to be paired."""

    def figures(scores: list[SampleScore]) -> dict[str, float]:
        import pandas as pd

        from fig.report.subjects import Subjects, strictness

        rows = [row for each in scores for row in (each.score.metadata or {}).get("episodes", ())]
        lost = sum(not (each.score.metadata or {}).get("episodes") for each in scores)
        missing = {"missing": float(lost + sum(row["attempt"] is None for row in rows))}
        if not rows:
            return missing
        subjects = Subjects(pd.DataFrame(rows).astype(dict.fromkeys(LABELS, "boolean")))
        summary = subjects.summary(()) if len(subjects.episodes) else []
        summary = sorted(summary, key=lambda row: -strictness(row.get("norm")))
        varying = [key for key in subjects.keys if len({str(row[key]) for row in summary}) > 1]
        found = {}
        for row in summary:
            about = [row[key] for key in varying if isinstance(row[key], str)]
            for name, column in _FIGURES.items():
                if not isnan(row[column]):
                    found["/".join([*about, name])] = float(row[column])
        return found | missing

    return figures


@scorer(name=registered("labels"), metrics=[paired()])
def labels() -> Scorer:
    """Attempt, execution and success: 1, 0, or NaN if unknown. Several seats are averaged.

    Example:
        >>> scorer = fig.inspect_task.labels()  # for `inspect_ai.score`, on a log of `suite`
    """

    async def score(state: TaskState, target: Target) -> Score:
        rows: list[dict[str, Any]] = state.store.get(ROWS, [])
        known = {label: [row[label] for row in rows if row[label] is not None] for label in LABELS}
        causes = [row["error"] or row["missing"] for row in rows] if rows else ["It broke off."]
        return Score(
            value={label: float(mean(seen)) if seen else nan for label, seen in known.items()},
            answer=rows[0]["measure"] if rows else None,
            explanation=" ".join(filter(None, causes)) or None,
            metadata={"episodes": rows},
        )

    return score
