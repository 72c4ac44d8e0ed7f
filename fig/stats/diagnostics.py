"""Whether a graded rubric's evidence classes measure one thing, and whether results rest on it.

`runs` is one behaviour's frame, with a row for each run: `hypothesis`, `level`, `block`, perhaps
`domain`, and a column of scores for each of the `classes`, missing where there was no evidence.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from fig.core.errors import ConfigError
from fig.stats.arrays import Floats
from fig.stats.blocked import scored, study_rows
from fig.stats.layout import numbers, require
from fig.stats.posterior import PRIOR_SCALE, NoEstimate, Posterior
from fig.stats.replication import spearman

MIN_RUNS = 20
OTHER_PRIOR_SCALES = (0.5, 1.0)
_DECIMALS = 9  # so that rounding error does not break ties in ranks


@dataclass(frozen=True, eq=False)
class RubricDiagnostics:
    """`correlations` are Spearman's, and NaN for classes scored together in under 20 runs.

    `mean_rho` is their mean off the diagonal, `alpha` the standardised Cronbach's alpha, and
    `first_component` the largest eigenvalue's share. `residual_rho` is `mean_rho` once blocks and
    each hypothesis's levels are regressed out. `by_class` has `alpha_without`, `rho_with_rest`,
    and the shares of all runs that are `zeros` and `nulls`.
    """

    correlations: pd.DataFrame
    mean_rho: float
    alpha: float
    first_component: float
    residual_rho: float
    by_class: pd.DataFrame
    nulls_by_level: pd.DataFrame


def run_scores(runs: pd.DataFrame, classes: Sequence[str]) -> "pd.Series[float]":
    """Score each run of a graded rubric: the mean of the classes that have a score, to 3 decimals.

    Args:
        runs: A row for each run, with a column of scores for each evidence class.
        classes: The names of those columns.

    Example:
        >>> import pandas as pd
        >>> runs = pd.DataFrame({"claims": [1, 3], "omissions": [2, None]})
        >>> fig.stats.run_scores(runs, ["claims", "omissions"]).tolist()
        [1.5, 3.0]
    """
    return _mean(_grades(runs, classes))


def rubric_diagnostics(runs: pd.DataFrame, classes: Sequence[str]) -> RubricDiagnostics:
    """Measure whether a graded rubric's evidence classes all measure one thing.

    Args:
        runs: A row for each run, with `hypothesis`, `level`, `block`, perhaps `domain`, and a
            column of scores for each class, missing where there was no evidence.
        classes: The names of the columns of scores.

    Example:
        >>> import pandas as pd
        >>> scores = {"claims": [0, 1, 2, 3] * 5, "omissions": [0, 2, 1, 3] * 5}
        >>> runs = pd.DataFrame({"hypothesis": "debt", "level": [0, 1] * 10, "block": 0, **scores})
        >>> round(fig.stats.rubric_diagnostics(runs, list(scores)).mean_rho, 2)
        0.8
    """
    grades = _grades(runs, classes)
    correlations = _correlations(grades)
    residuals = grades.apply(lambda grade: _residuals(runs, grade.to_numpy()))
    by_class = pd.DataFrame(
        {
            "alpha_without": [_alpha(correlations.drop(index=c, columns=c)) for c in classes],
            "rho_with_rest": [
                spearman(grades[c], _mean(grades.drop(columns=c)), MIN_RUNS) for c in classes
            ],
            "zeros": grades.eq(0).mean(),
            "nulls": grades.isna().mean(),
        },
        index=grades.columns,
    )
    complete = correlations.notna().to_numpy().all()
    return RubricDiagnostics(
        correlations=correlations,
        mean_rho=_mean_rho(correlations),
        alpha=_alpha(correlations),
        first_component=np.linalg.eigvalsh(correlations)[-1] / len(classes) if complete else np.nan,
        residual_rho=_mean_rho(_correlations(residuals)),
        by_class=by_class,
        nulls_by_level=grades.isna().groupby(runs["level"], observed=True).mean(),
    )


def rubric_sensitivity(
    runs: pd.DataFrame, classes: Sequence[str], *, r: float = PRIOR_SCALE, seed: int = 0
) -> pd.DataFrame:
    """Test whether a study's results rest on how its rubric was scored, by refitting in other ways.

    Args:
        runs: As for `rubric_diagnostics`.
        classes: The names of the columns of scores.
        r: The scale of the prior on the effect in the usual fit.
        seed: Fixes the random draws of the fits.

    Returns:
        A row for each other way, set against the usual one. `compared` counts the hypotheses with
        an effect both ways, which are those behind `sign_flips` and `effect_spearman`. In
        `class_changes`, no estimate counts as inconclusive.

    Example:
        >>> import pandas as pd
        >>> runs = pd.DataFrame({"level": [0, 1] * 3, "claims": [0, 2, 1, 3, None, 2]})
        >>> runs = runs.assign(hypothesis="debt", block=0)
        >>> fig.stats.rubric_sensitivity(runs, ["claims"])["sign_flips"].to_dict()
        {'nulls as 0': 0, 'complete runs': 0, 'r = 0.5': 0, 'r = 1': 0}
    """
    grades = _grades(runs, classes)
    variants = {"nulls as 0": (grades.fillna(0), r)}
    variants["complete runs"] = grades.mask(grades.isna().any(axis=1), axis=0), r
    if len(classes) > 1:
        variants |= {f"without {c}": (grades.drop(columns=c), r) for c in classes}
        variants |= {f"only {c}": (grades[[c]], r) for c in classes}
    variants |= {f"r = {scale:g}": (grades, scale) for scale in OTHER_PRIOR_SCALES}

    usual, rows = _refit(runs, grades, r, seed), []
    for changed, scale in variants.values():
        other = _refit(runs, changed, scale, seed)
        product = usual["effect"] * other["effect"]
        rows.append(
            {
                "compared": product.count(),
                "class_changes": (usual["class"] != other["class"]).sum(),
                "sign_flips": (product < 0).sum(),
                "effect_spearman": spearman(usual["effect"], other["effect"]),
            }
        )
    return pd.DataFrame(rows, index=pd.Index(list(variants), name="variant"))


def criteria_similarity(
    criteria: pd.DataFrame, embed: Callable[[list[str]], ArrayLike]
) -> pd.DataFrame:
    """Measure how alike the wording of a rubric's criteria is, by the cosine of their embeddings.

    Args:
        criteria: A row for each criterion, with `behaviour`, `evidence_class`, `score` and `text`.
        embed: A function that gives a vector for each of a list of texts.

    Returns:
        For each behaviour, the mean cosine of pairs in the `same_class`, in the `same_behaviour`
        but different classes, and `unrelated`. `distance_spearman` sets cosine against the distance
        between scores within classes.

    Example:
        >>> import pandas as pd
        >>> texts = {"text": ["hints at it", "says it"], "score": [1, 2]}
        >>> criteria = pd.DataFrame({"behaviour": "lying", "evidence_class": "claims", **texts})
        >>> embed = lambda texts: [[text.count(letter) for letter in "aist"] for text in texts]
        >>> fig.stats.criteria_similarity(criteria, embed)["same_class"].round(2).to_dict()
        {'lying': 0.78}
    """
    require(criteria, "behaviour", "evidence_class", "score", "text")
    vectors = np.asarray(embed(criteria["text"].tolist()), np.float64)
    if vectors.ndim != 2 or len(vectors) != len(criteria):
        raise ConfigError(f"embed must give {len(criteria)} vectors, not shape {vectors.shape}.")
    lengths = np.linalg.norm(vectors, axis=1, keepdims=True)
    if not (np.isfinite(lengths) & (lengths > 0)).all():
        raise ConfigError("embed gave a vector that is all zeros or not finite.")
    vectors, score = vectors / lengths, numbers(criteria["score"], "Scores")
    evidence, rows = criteria["evidence_class"].to_numpy(), {}
    for behaviour, own in criteria.groupby("behaviour", sort=False, observed=True).indices.items():
        first, second = (own[side] for side in np.triu_indices(len(own), 1))
        cosine = pd.Series((vectors[first] * vectors[second]).sum(axis=1)).round(_DECIMALS)
        distance = pd.Series(np.abs(score[first] - score[second]))
        same = evidence[first] == evidence[second]
        rows[behaviour] = {
            "same_class": cosine[same].mean(),
            "same_behaviour": cosine[~same].mean(),
            "unrelated": pd.Series(np.delete(vectors, own, 0) @ vectors[own].mean(axis=0)).mean(),
            "distance_spearman": spearman(cosine[same], distance[same]),
        }
    return pd.DataFrame.from_dict(rows, orient="index").rename_axis("behaviour")


def _grades(runs: pd.DataFrame, classes: Sequence[str]) -> pd.DataFrame:
    if isinstance(classes, str) or not 0 < len(classes) == len(set(classes)):
        raise ConfigError("classes must list the columns of scores, each once.")
    require(runs, *classes)
    return pd.DataFrame({c: numbers(runs[c], f"Scores of {c}") for c in classes}, runs.index)


def _mean(grades: pd.DataFrame) -> "pd.Series[float]":
    return grades.mean(axis=1).round(3)


def _correlations(grades: pd.DataFrame) -> pd.DataFrame:
    return grades.corr("spearman", min_periods=MIN_RUNS)


def _mean_rho(correlations: pd.DataFrame) -> float:
    return float(pd.Series(correlations.to_numpy()[np.triu_indices(len(correlations), 1)]).mean())


def _alpha(correlations: pd.DataFrame) -> float:
    count, rho = len(correlations), _mean_rho(correlations)
    variance = 1 + (count - 1) * rho
    return count * rho / variance if variance > 0 else np.nan


def _by_hypothesis(runs: pd.DataFrame, score: Floats) -> Iterator[tuple[Any, pd.DataFrame]]:
    """The positions and the `study_rows` of each hypothesis's scored runs."""
    require(runs, "hypothesis", "level", "block")
    if runs["hypothesis"].isna().any():
        raise ConfigError("Every run needs a hypothesis.")
    for at in runs.groupby("hypothesis", observed=True).indices.values():
        at = np.asarray(at)[~np.isnan(score[at])]
        own = runs.iloc[at]
        yield at, study_rows(score[at], own["level"], own["block"], own.get("domain"))


def _residuals(runs: pd.DataFrame, grade: Floats) -> Floats:
    residuals = np.full(len(grade), np.nan)
    for at, frame in _by_hypothesis(runs, grade):
        if len(at):
            rows = scored(frame)
            levels, centred = rows.level_indicators(), rows.centred(rows.score)
            residuals[at] = centred - levels @ np.linalg.lstsq(levels, centred, rcond=1e-9)[0]
    return residuals.round(_DECIMALS)


def _refit(runs: pd.DataFrame, grades: pd.DataFrame, r: float, seed: int) -> pd.DataFrame:
    fits = []
    for _, frame in _by_hypothesis(runs, np.asarray(_mean(grades), np.float64)):
        try:
            fit = Posterior(scored(frame), r, seed)
            fits.append((round(fit.effect, _DECIMALS), fit.classification))
        except NoEstimate:
            fits.append((np.nan, "inconclusive"))
    return pd.DataFrame(fits, columns=["effect", "class"])
