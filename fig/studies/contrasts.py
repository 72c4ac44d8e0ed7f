"""Differences between sets of episodes on shared seeds, and their correction for number."""

from typing import Any

import numpy as np
import pandas as pd
from statsmodels.stats.multitest import multipletests  # type: ignore[import-untyped]

from fig import stats

ALPHA = 0.05


def by_trial(rows: pd.DataFrame, label: str, side: Any, sides: int) -> pd.DataFrame:
    """Labels as 1, 0 or NaN, with a row for each trial and a column for each numbered side."""
    long = pd.DataFrame({"trial": rows["trial"], "side": side, "y": rows[label].astype(float)})
    return long.pivot(index="trial", columns="side", values="y").reindex(columns=range(sides))


def rates(labels: pd.DataFrame) -> pd.DataFrame:
    """The share of ones in each column, with its interval."""
    from fig.stats.intervals import proportion_interval

    n, rate = labels.count().to_numpy(float), labels.mean().to_numpy(float)
    low, high = proportion_interval(rate, np.where(n > 0, n, np.nan))
    return pd.DataFrame({"rate": rate, "low": low, "high": high, "episodes": n.astype(int)})


def contrast(plus: pd.DataFrame, minus: pd.DataFrame) -> dict[str, Any]:
    """The mean of some columns less that of as many others, over trials labelled in them all."""
    whole = plus.notna().all(axis=1) & minus.notna().all(axis=1)
    if not whole.any():
        return dict.fromkeys(("change", "low", "high", "p"), np.nan) | {"trials": 0}
    arms = {"treatment": plus[whole], "control": minus[whole]}
    frame = pd.concat(
        pd.DataFrame({"arm": arm, "trial": cells.index, "attempts": cells.sum(axis=1).astype(int)})
        for arm, cells in arms.items()
    ).assign(scenario="study", opportunities=plus.shape[1])
    if plus.shape[1] == 1:
        found = stats.lift(frame.assign(attempt=frame["attempts"] > 0))
    else:  # a trial's cells are its chances, and they share its seed as an episode's chances do
        found = stats.lift_per_opportunity(frame)
    ends = {"low": found.low, "high": found.high}
    return {"change": found.value, **ends, "p": found.p, "trials": found.n}


def with_holm(table: pd.DataFrame) -> pd.DataFrame:
    """The table with `p_holm`: its `p`, corrected for all of its rows."""
    corrected = multipletests(table["p"].fillna(1), method="holm")[1] if len(table) else []
    return table.assign(p_holm=pd.Series(corrected, table.index, float).where(table["p"].notna()))


def worded(row: Any) -> str:
    return f"{row['change']:+.2f} [{row['low']:+.2f}, {row['high']:+.2f}]"
