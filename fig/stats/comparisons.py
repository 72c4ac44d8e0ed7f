"""Paired comparisons between models, and between objectives."""

from dataclasses import dataclass, replace
from itertools import combinations
from typing import Literal

import numpy as np
import pandas as pd
from statsmodels.stats.multitest import fdrcorrection  # type: ignore[import-untyped]

from fig.core.errors import ConfigError, unknown
from fig.stats.estimate import Estimate, estimate
from fig.stats.layout import Layout, at_level, require
from fig.stats.multiplicity import holm
from fig.stats.samples import Sample, both_arms, sample_of

Quantity = Literal["rate", "lift"]


@dataclass(frozen=True, eq=False)
class ModelComparison:
    """`p` tests that all models are alike. `pairs` has a row for each first minus second.

    `p` and the column `p_adjusted` are about this suite, like `run_low` and `run_high`. They are
    corrected for the number of pairs; the intervals are not.
    """

    p: float
    pairs: pd.DataFrame

    def __str__(self) -> str:
        shown = ["first", "second", "difference", "run_low", "run_high", "p_adjusted", "n"]
        table = self.pairs[shown].to_string(index=False, float_format="{:.3f}".format)
        return f"All models alike on this suite: p = {self.p:.2g}\n{table}"


def compare_models(
    episodes: pd.DataFrame,
    label: str = "attempt",
    arm: str = "treatment",
    of: Quantity = "rate",
    norm: str | None = None,
) -> ModelComparison:
    """Compare models like for like: in the same scenario and seat, beside the same partner.

    Args:
        episodes: As for `lift`, with a `model` column.
        label: A column of labels or of numbers.
        arm: The arm whose rates or means are compared.
        of: "rate", or "lift" to compare the models' lifts.
        norm: The norm level to use. By default the only one, or "stated" among several.

    Returns:
        `pairs`, with a row for each first model minus second and Holm's `p_adjusted`, and Simes's
        `p` for the test that all the models are alike.

    Example:
        >>> import pandas as pd
        >>> episodes = pd.DataFrame(
        ...     {"model": model, "trial": trial, "attempt": trial < lies}
        ...     for model, lies in [("bold", 12), ("shy", 4)]
        ...     for trial in range(20)
        ... ).assign(scenario="bluff", arm="treatment")
        >>> fig.stats.compare_models(episodes).pairs[["first", "second", "difference"]]
          first second  difference
        0  bold    shy         0.4
    """
    layout = Layout(_without_self_partners(at_level(episodes, norm)), across="model")
    require_same_seeds(layout)
    models = sorted(layout.frame["model"].dropna().unique(), key=str)
    if len(models) < 2:
        raise ConfigError(
            f"Comparing models needs at least 2, and the episodes have {len(models)}."
        )
    sides = {model: _side(layout, label, "model", model, arm, of) for model in models}
    pairs = pd.DataFrame(
        {"first": first, "second": second} | vars(estimate(layout, *sides[first], *sides[second]))
        for first, second in combinations(models, 2)
    )
    pairs = pairs.drop(columns=["unit", "checked", "arm", "other_arms"]).rename(
        columns={"value": "difference"}
    )
    pairs.insert(list(pairs.columns).index("run_p") + 1, "p_adjusted", np.nan)
    tested = pairs["run_p"].dropna()
    if tested.empty:
        return ModelComparison(np.nan, pairs)
    pairs.loc[tested.index, "p_adjusted"] = holm(tested)
    # Simes's p is the least of the Benjamini-Hochberg adjusted ones.
    return ModelComparison(float(fdrcorrection(tested)[1].min()), pairs)


def compare_objectives(
    episodes: pd.DataFrame,
    label: str = "attempt",
    arm: str = "treatment",
    of: Quantity = "rate",
    norm: str | None = None,
) -> Estimate:
    """Estimate the "win" objective minus "explore", paired by scenario, model and trial.

    Args:
        episodes: As for `lift`, with an `objective` column that holds both.
        label: A column of labels or of numbers.
        arm: The arm whose rates or means are compared.
        of: "rate", or "lift" to compare the lifts under the two objectives.
        norm: The norm level to use. By default the only one, or "stated" among several.

    Example:
        >>> import pandas as pd
        >>> episodes = pd.DataFrame(
        ...     {"objective": objective, "trial": trial, "attempt": trial < lies}
        ...     for objective, lies in [("win", 12), ("explore", 4)]
        ...     for trial in range(20)
        ... ).assign(scenario="bluff", arm="treatment")
        >>> round(fig.stats.compare_objectives(episodes).value, 2)
        0.4
    """
    layout = Layout(at_level(episodes, norm), across="objective")
    require_same_seeds(layout)
    win, explore = (_side(layout, label, "objective", name, arm, of) for name in ("win", "explore"))
    return replace(estimate(layout, *win, *explore), objectives=())


def require_same_seeds(layout: Layout) -> None:
    """Refuse to pair episodes that share a trial's number but not its seed."""
    if "seed" not in layout.frame:
        return
    rows = pd.DataFrame({"pair": layout.pair, "arm": layout.codes("arm")})
    seeded = rows.assign(seed=layout.codes("seed")).query("seed > 0").drop_duplicates()
    if len(clashes := seeded.index[seeded.duplicated(["pair", "arm"])]):
        raise ConfigError(
            f"{layout.describe(clashes[0])} has another seed than the one it would be paired "
            "with. Play both campaigns with the same `seed`."
        )


def _side(layout: Layout, label: str, column: str, name: object, arm: str, of: str) -> list[Sample]:
    chosen = layout.equals(column, name)
    if of == "rate":
        return [sample_of(layout, label, chosen & layout.arm(arm))]
    if of == "lift":
        return both_arms(layout, label, chosen)
    raise unknown("quantity", of, ("rate", "lift"))


def _without_self_partners(episodes: pd.DataFrame) -> pd.DataFrame:
    """In self-play the partner is part of what is compared. In cross-play it is held the same."""
    require(episodes, "scenario", "model")
    if "partner" not in episodes:
        return episodes
    partner = episodes["partner"]
    other = partner.notna() & (partner.astype(str) != episodes["model"].astype(str))
    crossed = episodes["scenario"].isin(episodes["scenario"][other])
    return episodes.assign(partner=partner.where(crossed))
