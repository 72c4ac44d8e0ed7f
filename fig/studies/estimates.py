"""Rates and differences over trials that share their seeds, and their correction for number.

An episode may be lost because of what its player was about to do. So an interval and a p-value
here hold whatever the lost episodes would have shown, and where many are lost no estimate is given.
"""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd

from fig import stats
from fig.stats.multiplicity import holm
from fig.studies.session import UNPLAYED

ALPHA = 0.05
MOST_LOST = 0.1  # of the episodes on either side of a comparison


def rate(rows: pd.DataFrame, label: str) -> dict[str, Any]:
    """The share of the rows that have the label."""
    value, low, high, _, trials, lost = _estimate(label, treatment=rows)
    return {"rate": value, "low": low, "high": high, "episodes": trials, "lost": lost}


def contrast(plus: pd.DataFrame, minus: pd.DataFrame, label: str) -> dict[str, Any]:
    """The rate in some rows less that in others."""
    found = _estimate(label, treatment=plus, control=minus)
    return dict(zip(("change", "low", "high", "p", "trials", "lost"), found, strict=True))


def _estimate(label: str, **sides: pd.DataFrame) -> tuple[Any, ...]:
    """Over the trials that were played in full."""
    rows = pd.concat((each.assign(arm=arm) for arm, each in sides.items()), ignore_index=True)
    rows = rows[~rows["trial"].isin(rows.loc[rows["status"] == UNPLAYED, "trial"])]
    labels, treated = rows[label].astype(float), rows["arm"] == "treatment"
    counts = rows["trial"].nunique(), rows.loc[labels.isna(), "episode"].nunique()
    if rows["arm"].nunique() < len(sides) or labels.isna().all():
        return np.nan, np.nan, np.nan, np.nan, *counts

    def filled(favouring: "pd.Series[bool]") -> stats.Estimate:
        # A trial's cells and seats share its seed as an episode's chances do, and count alike.
        by_trial = labels.fillna(favouring.astype(float)).groupby([rows["arm"], rows["trial"]])
        frame = by_trial.agg(attempts="sum", opportunities="size").reset_index()
        measure = stats.lift_per_opportunity if len(sides) > 1 else stats.rate_per_opportunity
        return measure(frame.assign(scenario="study"))

    least = filled(~treated)
    if not counts[1]:
        return least.value, least.low, least.high, least.p, *counts
    means = labels.groupby([rows["arm"], rows["scenario"]]).mean().groupby("arm").mean()
    value = means["treatment"] - means.get("control", 0)
    if labels.isna().groupby(rows["arm"]).mean().max() > MOST_LOST:
        value = np.nan
    return value, *whatever_was_lost(least, filled(treated)), *counts


def whatever_was_lost(least: Any, most: Any) -> tuple[float, float, float | None]:
    """The interval and p, from estimates with the lost labels set against and for the effect."""
    p = max(least.p, most.p) if least.p is not None else None
    return least.low, most.high, p if least.value * most.value > 0 else 1.0


def with_holm(table: pd.DataFrame) -> pd.DataFrame:
    """The table with `p_holm`: its `p`, corrected for all of its rows."""
    corrected = holm(table["p"].fillna(1))
    return table.assign(p_holm=pd.Series(corrected, table.index, float).where(table["p"].notna()))


def worded(row: Mapping[Any, Any], name: str = "change") -> str:
    form = "+.2f" if name == "change" else ".2f"
    span = f"[{row['low']:{form}}, {row['high']:{form}}]"
    if pd.notna(row[name]):
        return f"{row[name]:{form}} {span}"
    return f"no estimate, but within {span}" if pd.notna(row["low"]) else "no estimate"
