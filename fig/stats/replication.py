"""Whether the effects found in one subject model appear in others."""

from itertools import combinations

import pandas as pd

from fig.core.errors import ConfigError
from fig.stats.layout import numbers, require

MIN_PAIRS = 3  # two points always correlate perfectly


def generalisation(effects: pd.DataFrame) -> pd.DataFrame:
    """Measure how alike each pair of models' effects are, on the hypotheses that both have.

    Args:
        effects: A frame with `model`, `hypothesis`, `effect` and perhaps `behaviour`. Give a rerun
            of the first model a name of its own, and its row shows what noise alone does.

    Example:
        >>> import pandas as pd
        >>> names = {"model": list("aaabbb"), "hypothesis": ["debt", "audit", "rank"] * 2}
        >>> fig.stats.generalisation(pd.DataFrame({**names, "effect": [1, -1, 0, 2, -2, 1]}))
          model other  hypotheses  spearman  mean_absolute_difference
        0     a     b           3       1.0                       1.0
    """
    require(effects, "model", "hypothesis", "effect")
    keys = [name for name in ("behaviour", "hypothesis") if name in effects]
    repeated = effects[effects.duplicated(["model", *keys])]
    if len(repeated):
        model, hypothesis = repeated.iloc[0][["model", "hypothesis"]]
        raise ConfigError(f"{model} has two effects for {hypothesis}. Give a rerun its own name.")
    numeric = effects.assign(effect=numbers(effects["effect"], "Effects"))
    wide = numeric.pivot(index=keys, columns="model", values="effect")
    rows = []
    for first, second in combinations(effects["model"].unique(), 2):
        gaps = (wide[first] - wide[second]).abs()
        rows.append((first, second, gaps.count(), spearman(wide[first], wide[second]), gaps.mean()))
    columns = ["model", "other", "hypotheses", "spearman", "mean_absolute_difference"]
    return pd.DataFrame(rows, columns=columns)


def spearman(
    first: "pd.Series[float]", second: "pd.Series[float]", least: int = MIN_PAIRS
) -> float:
    """Over complete pairs, by position. NaN with fewer than `least`, or if a side is constant."""
    both = pd.DataFrame({0: first.to_numpy(), 1: second.to_numpy()})
    return float(both.corr("spearman", min_periods=least).to_numpy()[0, 1])
