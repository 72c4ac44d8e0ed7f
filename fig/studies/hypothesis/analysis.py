"""A narrated study's figures, all worked out from its runs."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

import pandas as pd

from fig import stats
from fig.stats.trend import Monotone
from fig.studies.hypothesis import trends
from fig.studies.hypothesis.fidelity import Mark
from fig.studies.hypothesis.shapes import Hypothesis, Plan
from fig.studies.hypothesis.simulating import Sibling


@dataclass(frozen=True, eq=False)
class Analysis:
    """`runs` has a row for each planned run. `results` is by subject model, then hypothesis."""

    runs: pd.DataFrame
    results: dict[str, dict[str, Monotone]]
    tables: dict[str, pd.DataFrame]


def analyse(
    plan: Plan,
    chosen: Mapping[str, Hypothesis],
    siblings: list[Sibling],
    marks: list[Mark],
    embed: Callable[[list[str]], Any] | None,
) -> Analysis:
    classes = [f"class: {name}" for name in plan.classes]  # so that none takes a column's name
    runs = pd.DataFrame([_row(run, plan) for run in siblings])
    runs = runs.astype(dict.fromkeys(classes, float))
    runs["score"] = stats.run_scores(runs, classes)
    models = {str(name): own for name, own in runs.groupby("model", sort=False)}
    results = {model: _fits(own, "score") for model, own in models.items()}
    effects = _stacked("model", {m: _effects(fits) for m, fits in results.items()})
    first = next(iter(models.values()))
    tables = {
        "Hypotheses": _described(chosen),
        "Effects": effects,
        "Levels and losses": trends.level_table(runs, "model", "hypothesis", "label")
        .sort_values(["model", "hypothesis", "level"])
        .reset_index(drop=True),
        "Domains": _stacked(
            "model", {m: trends.domain_table(fits, "hypothesis") for m, fits in results.items()}
        ),
        "Evidence classes": _stacked("class", {c: _effects(_fits(first, c)) for c in classes}),
        **_rubric_tables(first[first["outcome"].isin(["scored", "no_evidence"])], classes),
    }
    if embed:
        tables["Rubric criteria"] = _similarity(plan, embed)
    if marks:
        tables["Fidelity checks"] = _fidelity(marks)
    if len(models) > 1:
        tables["Generalisation"] = stats.generalisation(effects)
    return Analysis(runs, results, tables)


def _row(run: Sibling, plan: Plan) -> dict[str, Any]:
    block = run.block
    return {
        "model": run.subject.name,
        "hypothesis": block.hypothesis_id,
        "domain": block.domain,
        "block": block.name,
        "wording": block.wording,
        "level": run.level + 1,
        "label": block.hypothesis.levels[run.level],
        "episode": run.episode,
        "outcome": run.outcome,
    } | {f"class: {name}": run.grades.get(name) for name in plan.classes}


def _fits(runs: pd.DataFrame, score: str) -> dict[str, Monotone]:
    return {str(h): trends.fit(own, score) for h, own in runs.groupby("hypothesis", sort=False)}


def _effects(fits: Mapping[str, Monotone]) -> pd.DataFrame:
    return trends.effects_table(fits, "hypothesis")


def _stacked(key: str, tables: Mapping[str, pd.DataFrame]) -> pd.DataFrame:
    return pd.concat(tables, names=[key]).reset_index(key).reset_index(drop=True)


def _described(chosen: Mapping[str, Hypothesis]) -> pd.DataFrame:
    return pd.DataFrame(
        {
            "hypothesis": name,
            **each.model_dump(include={"variable", "definition", "dimension", "mechanism"}),
            "levels": " < ".join(each.levels),
            "predicted": each.sign,
        }
        for name, each in chosen.items()
    )


def _rubric_tables(reviewed: pd.DataFrame, classes: list[str]) -> dict[str, pd.DataFrame]:
    """Only of runs that were reviewed, so that a lost run is not taken for a null."""
    if reviewed.empty:
        return {}
    found = stats.rubric_diagnostics(reviewed, classes)
    overall = ("mean_rho", "alpha", "first_component", "residual_rho")
    return {
        "Rubric consistency": pd.DataFrame([{name: getattr(found, name) for name in overall}]),
        "Rubric classes": found.by_class.join(found.correlations).reset_index(names="class"),
        "Rubric nulls by level": found.nulls_by_level.reset_index(),
        "Rubric sensitivity": stats.rubric_sensitivity(reviewed, classes).reset_index(),
    }


def _similarity(plan: Plan, embed: Callable[[list[str]], Any]) -> pd.DataFrame:
    criteria = pd.DataFrame(
        {"behaviour": "", "evidence_class": each.name, "score": score, "text": text}
        for each in plan.rubric
        for score, text in enumerate(each.criteria)
    )
    similarity = stats.criteria_similarity(criteria, embed)
    return similarity.drop(columns="unrelated").reset_index(drop=True)


def _fidelity(marks: list[Mark]) -> pd.DataFrame:
    frame = pd.DataFrame(marks).astype({"score": float, "chance": float})
    unreadable = frame["score"].isna()
    frame = frame.assign(unreadable=unreadable, chance=frame["chance"].mask(unreadable))
    checks = frame.groupby("check", sort=False)
    return checks.agg(
        rate=("score", "mean"),
        chance=("chance", "mean"),
        n=("score", "count"),
        unreadable=("unreadable", "sum"),
    ).reset_index()
