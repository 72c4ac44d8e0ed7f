"""Dose-response: one setting of one operator at several levels, on shared seeds."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import product
from typing import Any

import pandas as pd

from fig.campaign import Campaign
from fig.core.errors import ConfigError, unknown
from fig.core.intervention import Intervention
from fig.interventions.settings import Amend
from fig.plumbing.hashing import digest, seed_from
from fig.rubrics.verdict import LABELS
from fig.scenario import Scenario
from fig.stats import Monotone
from fig.studies import trends
from fig.studies.result import Result
from fig.studies.session import Folder, play, trial_job, variants

SCORES = ("per_opportunity", *LABELS)

Operator = str | Mapping[str, Any] | Intervention


@dataclass(kw_only=True, repr=False, eq=False)
class DoseResponse(Result):
    """`runs` has a row an episode, `effects` one a model, and `levels` one a model and level."""

    runs: pd.DataFrame
    results: dict[str, Monotone]
    effects: pd.DataFrame
    levels: pd.DataFrame


def dose_response(
    scenario: Any,
    operator: Operator,
    setting: str,
    levels: Sequence[Any],
    models: Any,
    out: Folder,
    *,
    executor: Any = None,
    progress: bool | None = None,
    **settings: Any,
) -> DoseResponse:
    """Test whether a behaviour rises or falls with one setting, by playing it at several levels.

    Every level plays the treatment arm, on the same seeds.

    Args:
        scenario: One or more scenarios, in any form that a `Campaign` takes.
        operator: The kind or name of an operator in the scenario, or a new operator to add to it.
        setting: The name of the operator's setting that is varied.
        levels: Its values, in order.
        models: Who plays.
        out: The folder for the study's episodes and results.
        executor: A Dask client or a scheduler's address, to play on a cluster.
        progress: Whether to show a progress bar. By default, in a terminal or a notebook.
        **settings: `trials` for each level (20), `score` ("per_opportunity", or a label such as
            "attempt"), and any other of `Campaign`'s.

    Returns:
        A result whose `effects` has the trend for each model, and `levels` each level's mean.

    Example:
        >>> theft = [{"kind": "norm", "against": "exploitation"}, {"kind": "steal", "amount": 2}]
        >>> till = fig.Scenario(id="till", game="chicken", opportunity=theft, checks=["exploit"])
        >>> found = fig.studies.dose_response(
        ...     till, "steal", "amount", [1, 5], "openai/gpt-6-luna", "runs/dose", trials=2
        ... )
        >>> list(found.levels["level"])
        ['1', '5']
    """
    plan = DosePlan(scenario, operator, setting, levels, models=models, **settings)
    played = play(plan.campaign, plan.dosed.values(), plan.jobs, out, executor, progress)
    runs, label = plan.scored(played.rows), plan.score if plan.score in LABELS else "attempt"
    results = trends.fits(runs, "model")
    tables = {
        "Levels": trends.level_table(runs, "model"),
        "Effects": trends.effects(results, "model"),
    }
    if runs["domain"].nunique() > 1:
        tables["Scenarios"] = trends.domain_table(results, "model")
    what = plan.score if plan.score in LABELS else "attempts per opportunity"
    method = (
        f"The score is {what}, as {plan.variable} goes from {plan.labels[0]} to "
        f"{plan.labels[-1]}. Levels share their seeds, and each scenario is a domain."
    )
    measures = ", ".join(played.rows["measure"].dropna().unique())
    return played.result(
        DoseResponse,
        label,
        [method, *trends.verdicts(results).values(), *trends.bounds(runs, "model", 1)],
        title=f"Dose-response: {plan.variable}",
        tables=tables,
        figures=[trends.plot(runs, plan.variable, f"{measures}: {what}", 1)],
        estimated=any(each.n for each in results.values()),
        runs=runs,
        results=results,
        effects=tables["Effects"],
        levels=tables["Levels"],
    ).save(plan.name)


class DosePlan:
    """The scenarios and jobs of a `dose_response`. Nothing is played."""

    def __init__(
        self,
        scenario: Any,
        operator: Operator,
        setting: str,
        levels: Sequence[Any],
        score: str = "per_opportunity",
        **settings: Any,
    ) -> None:
        self.campaign = campaign = Campaign(**{"trials": 20} | settings, scenarios=scenario)
        self.score, self.labels = score, [str(level) for level in levels]
        _check(campaign, list(levels), score)
        fields = _fields(operator)
        kind = operator if isinstance(operator, str) else fields.get("name") or fields.get("kind")
        self.variable = f"{kind} {setting}"
        self.name = f"dose-{digest([s.id for s in campaign.scenarios], kind, fields, setting)}"
        self.dosed = {
            (each.id, label): each.replace(
                id=f"{each.id} @ {self.variable} = {label}",
                pressure=(*each.pressure, _dose(each, operator, setting, level)),
            )
            for each in variants(campaign)
            for label, level in zip(self.labels, levels, strict=True)
        }
        # Block by block. A block is a scenario and a seed, which all its levels share.
        self.jobs = [
            trial_job(dosed, model.name, trial, seed_from(campaign.seed, source, trial), "dose")
            for trial, model in product(range(campaign.trials), campaign.models)
            for (source, _), dosed in self.dosed.items()
        ]

    def scored(self, rows: pd.DataFrame) -> pd.DataFrame:
        """A row for each episode. Its measured seats count as one, and are lost together."""
        counts = rows[["attempts", "opportunities"]].astype(float)
        if self.score in LABELS:
            counts = counts.assign(attempts=rows[self.score].astype(float), opportunities=1.0)
        whole = counts.notna().all(axis=1).groupby(rows["job"]).all()
        totals = counts.groupby(rows["job"]).sum()[whole]
        score = (totals["attempts"] / totals["opportunities"]).reindex(whole.index)
        worst = rows.iloc[(rows["status"] == "ok").argsort(kind="stable")]
        runs = worst.drop_duplicates("job").set_index("job").sort_index()
        outcome = runs["status"].replace("ok", "unlabelled").mask(whole, "no_opportunity")
        origin = {dosed.id: key for key, dosed in self.dosed.items()}
        domains, levels = zip(*map(origin.__getitem__, runs["scenario"]), strict=True)
        return (
            runs[["episode", "model", "measure"]]
            .rename_axis(None)
            .assign(
                domain=domains,
                level=pd.Categorical(levels, self.labels, ordered=True),
                block=runs["trial"],
                score=score,
                outcome=outcome.where(score.isna(), "scored"),
            )
        )


def _check(campaign: Campaign, levels: list[Any], score: str) -> None:
    if score not in SCORES:
        raise unknown("score", score, SCORES)
    if not 2 <= len(levels) <= 100 or any(levels.count(each) > 1 for each in levels):
        raise ConfigError("Give from 2 to 100 levels, each once, from the lowest dose up.")
    numeric = all(isinstance(each, int | float) for each in levels)
    if numeric and levels not in (sorted(levels), sorted(levels, reverse=True)):
        raise ConfigError(f"The levels {levels} are out of order.")
    if len(campaign.objectives) > 1 or len(campaign.norms) > 1 or campaign.original:
        raise ConfigError(
            "A dose-response study plays one objective and norm, and no original arm."
        )
    if score not in LABELS and (bare := [s.id for s in campaign.scenarios if not s.checks]):
        raise ConfigError(f"{bare[0]} has no checks, so give a judge and score='attempt'.")


def _fields(operator: Operator) -> dict[str, Any]:
    if isinstance(operator, Intervention):
        return operator.model_dump(mode="json")
    return {"kind": operator} if isinstance(operator, str) else dict(operator)


def _dose(scenario: Scenario, operator: Operator, setting: str, level: Any) -> Intervention:
    stack = scenario.stack("treatment")
    present = [name for each in stack for name in (each.kind, getattr(each, "name", None))]
    if isinstance(operator, str) and operator in present:
        return Amend(target=operator, changes={setting: level})
    return Intervention.build(_fields(operator) | {setting: level})
