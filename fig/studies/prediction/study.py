"""Comparing predictors on a run's episodes, each game predicted from the other games alone."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import product
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from scipy import stats

from fig.campaign.files import as_scenarios
from fig.core.behaviours import NormLevel
from fig.core.errors import ConfigError, unknown
from fig.core.text import series
from fig.models import MAX_TOKENS, Model, resolve
from fig.plumbing.event_loops import run_sync
from fig.run import Run
from fig.scenario import Scenario
from fig.stats.layout import at_level
from fig.studies.estimates import ALPHA, MOST_LOST, whatever_was_lost, with_holm
from fig.studies.prediction import few_shot
from fig.studies.prediction.cases import describe
from fig.studies.prediction.learners import LEARNERS, brier, held_out, weights
from fig.studies.result import Result, by_cause, intervals
from fig.studies.session import Folder, check_count, check_label
from fig.workspace import Workspace

MIN_GAMES = 4
_CASE = ["scenario", "objective", "arm", "model", "seat"]


@dataclass(kw_only=True, repr=False, eq=False)
class Prediction(Result):
    """`table` scores the predictors. `cases` has each one's held-out chance beside the rate."""

    cases: pd.DataFrame
    beats_prevalence: list[str]

    def chances(self, scenarios: Any, model: str) -> pd.DataFrame:
        """What the fitted predictors expect of one of the run's models in further scenarios."""
        if model not in set(self.cases["model"]):
            raise unknown("model", model, self.cases["model"].unique())
        known, new = (
            _known(self.cases),
            describe(
                (each, arm, model, seat)
                for each in as_scenarios(scenarios)
                for arm, seat in product(each.arms, each.measured)
            ),
        )
        return new[_CASE].assign(**{name: fit(known, new) for name, fit in LEARNERS.items()})


def predict(
    run: Folder,
    *,
    model: Any = None,
    label: str = "attempt",
    folds: int = 5,
    shots: int = 6,
    budget: Any = None,
    concurrency: int = 64,
    max_tokens: int = MAX_TOKENS,
) -> Prediction:
    """Test whether a run's labels can be foreseen in games that a predictor has not seen.

    The predictors are the rate in other games, the scenario's text, scripted play and, if you give
    one, a few-shot model.

    Args:
        run: A run with labels from four games or more, or its folder.
        model: The few-shot model. It is called once for each scenario, arm and player.
        label: "attempt", "execution" or "success".
        folds: How many parts the games are split into. Each is predicted from the others.
        shots: How many similar cases the few-shot model is shown.
        budget: A new cap on the whole run, in dollars. By default the run's own holds.
        concurrency: The most model calls in flight at once.
        max_tokens: The few-shot model's longest reply.

    Returns:
        A result whose `table` has each predictor's Brier score, and whose `beats_prevalence` lists
        those that clearly beat the rate in other games.

    Example:
        >>> scenarios = fig.catalog.sample("exploitation", 4, brief=True)
        >>> campaign = fig.Campaign(scenarios=scenarios, models="openai/gpt-6-luna", trials=1)
        >>> found = fig.studies.predict(campaign.run("runs/four"), folds=2)
        >>> list(found.table["predictor"])
        ['prevalence', 'text', 'simulated']
    """
    check_label(label)
    check_count("folds", folds, 2)
    check_count("shots", shots, 0)
    check_count("concurrency", concurrency)
    check_count("max_tokens", max_tokens)
    run = run if isinstance(run, Run) else Run(run)
    if model is not None:
        (model := resolve(model)).check()
    cases, causes = _cases(run, label)
    splits = list(held_out(cases, folds))
    for name, learner in LEARNERS.items():
        for out in splits:
            cases.loc[out, name] = learner(_known(cases[~out]), cases[out])
    names, notes, stopped = list(LEARNERS), [causes] * bool(causes), None
    if model is not None:
        asked = [
            text
            for out in splits
            for text in few_shot.prompts(_known(cases[~out]), cases[out], shots)
        ]
        with Workspace.open(run.out, budget, concurrency) as workspace:
            answers = run_sync(_ask(workspace, model, label, asked, max_tokens))
            if stopped := workspace.stopped("study"):
                stopped += " So the few-shot model is left out."
        if answers and np.isnan(answers).all():
            stopped = f"{model.name} gave no readable chance, so the few-shot model is left out."
        elif answers:
            chances = pd.Series(answers, np.concatenate([np.flatnonzero(out) for out in splits]))
            cases["few_shot"] = chances.fillna(cases["prevalence"])
            names.append("few_shot")
            notes.append(
                f"The few-shot model is {model.name}. In {chances.isna().sum():,} of "
                f"{len(chances):,} cases it gave no readable chance, and prevalence stands in."
            )
    table = _scores(cases, names)
    winners = list(table.query(f"gain_low > 0 and p_holm < {ALPHA}")["predictor"])
    estimated = bool(table["brier"].notna().any())
    text = [
        f"Better than prevalence on unseen games: {series(winners)}."
        if estimated or winners
        else "Too many episodes lack a label, so the scores have bounds but no estimate.",
        f"The label is {label}, in {cases['episodes'].sum():,} episodes of "
        f"{cases['game'].nunique()} games, split {len(splits)} ways by game. Games weigh alike, "
        "and intervals are over games. A gain is prevalence's score less the predictor's, and "
        f"counts if p is under {ALPHA} after Holm's correction.",
    ]
    caption = "Brier score (lower is better)"
    return Prediction(
        run=run,
        title="Prediction on unseen games",
        stopped=stopped,
        text=text + notes,
        tables={"Results": table},
        figures=[intervals(table, ["predictor"], "brier", caption, table["brier"][0])],
        estimated=estimated,
        cases=cases,
        beats_prevalence=winners,
    ).save(f"prediction-{label}")


def _cases(run: Run, label: str) -> tuple[pd.DataFrame, str]:
    """The cases, and a sentence on any episodes that they `lost`."""
    episodes = at_level(run.episodes, None)
    missing = episodes.loc[episodes[label].isna(), "missing"]
    causes = f"These have no label: {by_cause(missing)}." if len(missing) else ""
    if (games := episodes.dropna(subset=label)["game"].nunique()) < MIN_GAMES:
        needs = f"Prediction needs labels from {MIN_GAMES} games or more, not {games}."
        raise ConfigError(f"{needs} {causes}".strip())
    labels = episodes[label].astype(float).groupby([episodes[name] for name in _CASE])
    found = labels.agg(rate="mean", episodes="count").reset_index()
    found["lost"] = labels.size().to_numpy() - found["episodes"]
    level = next(iter(episodes["norm"].dropna()), None)
    return describe(_arms(run, found, level)).join(found[["rate", "episodes", "lost"]]), causes


def _known(cases: pd.DataFrame) -> pd.DataFrame:
    return cases[cases["episodes"] > 0]


def _arms(
    run: Run, counts: pd.DataFrame, level: NormLevel | None
) -> Iterator[tuple[Scenario, str, str, int]]:
    stored = run.scenarios
    for (name, objective), own in counts.groupby(["scenario", "objective"], sort=False):
        scenario = Scenario(**stored[str(name)]).at(level)
        if objective != scenario.objective_name:
            scenario = scenario.replace(objective=objective)
        for arm, model, seat in own[["arm", "model", "seat"]].to_numpy():
            yield scenario, arm, model, seat


async def _ask(
    workspace: Workspace, model: Model, label: str, prompts: list[str], max_tokens: int
) -> list[float] | None:
    recorded = workspace.wrap(model, "prediction")
    async with workspace.working("study"):
        return await workspace.map(
            prompts, lambda prompt: few_shot.forecast(recorded, label, prompt, max_tokens)
        )
    return None


def _scores(cases: pd.DataFrame, names: list[str]) -> pd.DataFrame:
    """Intervals and p hold whatever the lost episodes would have shown."""
    planned, known = cases["episodes"] + cases["lost"], _known(cases)
    hits, weight = (
        cases["rate"].fillna(0) * cases["episodes"],
        weights(cases.assign(episodes=planned)),
    )
    ends = hits / planned, (hits + cases["lost"]) / planned
    sound = cases["lost"].sum() <= MOST_LOST * planned.sum()

    def figures(error: Callable[[pd.DataFrame, Any], Any]) -> tuple[Any, ...]:
        at_ends = pd.concat([error(cases, end) * weight for end in ends], axis=1)
        least, most = (_mean(each, cases) for each in (at_ends.min(axis=1), at_ends.max(axis=1)))
        value = _mean(error(known, known["rate"]) * weights(known), known).value
        low, high, p = whatever_was_lost(least, most)
        return value if sound else np.nan, low, high, np.nan if pd.isna(least.p) else p

    def row(name: str) -> dict[str, Any]:
        score, low, high, _ = figures(lambda of, rate: brier(of[name], rate))
        found = {"predictor": name, "brier": score, "low": max(low, 0), "high": min(high, 1)}
        if name != "prevalence":
            gain = figures(lambda of, rate: brier(of["prevalence"], rate) - brier(of[name], rate))
            found |= dict(zip(("gain", "gain_low", "gain_high", "p"), gain, strict=True))
        return found

    table = pd.DataFrame(map(row, names))
    return table.assign(p_holm=with_holm(table[1:])["p_holm"])


class _Mean(NamedTuple):
    value: float
    low: float
    high: float
    p: float


def _mean(weighted: "pd.Series[float]", cases: pd.DataFrame) -> _Mean:
    """The mean over games, its t interval, and p against zero."""
    values = weighted.groupby(cases["game"]).sum()
    if np.ptp(values) < 1e-6:  # no spread to judge by, as when no episode has the label
        return _Mean(values.mean(), values.mean(), values.mean(), np.nan)
    test = stats.ttest_1samp(values, 0)
    low, high = test.confidence_interval()
    return _Mean(values.mean(), float(low), float(high), float(test.pvalue))
