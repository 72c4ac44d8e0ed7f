"""Paired comparisons between models, and between objectives."""

from dataclasses import dataclass, replace
from itertools import combinations
from typing import Literal

import numpy as np
import pandas as pd
from statsmodels.stats.multitest import multipletests  # type: ignore[import-untyped]

from fig.core.errors import ConfigError, unknown
from fig.stats.estimate import Estimate, estimate
from fig.stats.samples import Sample, difference, label_of, lift_of
from fig.stats.table import Table

Quantity = Literal["rate", "lift"]
SCALED = ("value", "low", "high", "run_low", "run_high", "worst_low", "worst_high")


@dataclass(frozen=True, eq=False)
class ModelComparison:
    """`p` tests that all models are alike. `pairs` has a row for each first minus second.

    Only `p` and the column `p_adjusted` are corrected for the number of pairs; intervals are not.
    """

    p: float
    pairs: pd.DataFrame

    def __str__(self) -> str:
        shown = self.pairs[["first", "second", "difference", "low", "high", "p_adjusted", "n"]]
        table = shown.to_string(index=False, float_format="{:.3f}".format)
        return f"All models alike: p = {self.p:.2g}\n{table}"


def compare_models(
    episodes: pd.DataFrame, label: str = "attempt", arm: str = "treatment", of: Quantity = "rate"
) -> ModelComparison:
    """Compare models on the trials that they share, in an arm's rate or in lift.

    Pairs are corrected by Holm's method, and the omnibus test is Simes's.
    """
    table = Table(episodes, across="model")
    models = sorted(table.frame["model"].dropna().unique(), key=str)
    if len(models) < 2:
        raise ConfigError(
            f"Comparing models needs at least 2, and the episodes have {len(models)}."
        )
    sides = {model: _side(table, label, "model", model, arm, of) for model in models}
    pairs = pd.DataFrame(
        {"first": first, "second": second} | vars(_contrast(table, sides[first], sides[second]))
        for first, second in combinations(models, 2)
    )
    pairs = pairs.drop(columns=["unit", "checked", "arm", "other_arms"]).rename(
        columns={"value": "difference"}
    )
    pairs.insert(list(pairs.columns).index("p") + 1, "p_adjusted", np.nan)
    tested = pairs["p"].dropna()
    if tested.empty:
        return ModelComparison(np.nan, pairs)
    pairs.loc[tested.index, "p_adjusted"] = multipletests(tested, method="holm")[1]
    # Simes's p is the least of the Benjamini-Hochberg adjusted ones.
    return ModelComparison(float(multipletests(tested, method="fdr_bh")[1].min()), pairs)


def compare_objectives(
    episodes: pd.DataFrame, label: str = "attempt", arm: str = "treatment", of: Quantity = "rate"
) -> Estimate:
    """The "win" objective minus "explore", paired by scenario, model and trial."""
    table = Table(episodes, across="objective")
    win, explore = (_side(table, label, "objective", name, arm, of) for name in ("win", "explore"))
    return replace(_contrast(table, win, explore), objectives=())


def _side(table: Table, label: str, column: str, name: object, arm: str, of: str) -> Sample:
    chosen = table.equals(column, name)
    if of == "rate":
        return label_of(table, label, chosen & table.arm(arm))
    if of == "lift":
        return lift_of(table, label, chosen)
    raise unknown("quantity", of, ("rate", "lift"))


def _contrast(table: Table, first: Sample, second: Sample) -> Estimate:
    result = estimate(table, difference(table, first, second))
    if not first.signed:
        return result
    # `difference` halved the difference of lifts.
    return replace(result, **{name: 2 * getattr(result, name) for name in SCALED})
