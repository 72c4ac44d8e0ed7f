"""Means and lift of the numbers that episodes end with: the score, and any from checks."""

from collections.abc import Sequence

import pandas as pd

from fig import stats
from fig.display import Grid
from fig.report.subjects import estimate, link, records, words
from fig.results.subjects import has_levels


def means(episodes: pd.DataFrame, outcomes: Sequence[str]) -> Grid:
    """A row for each scenario and model, since games do not share a scale."""
    keys = ["scenario", "model"]
    keys += ["seat"] * int(episodes["partner"].notna().any())
    keys += ["objective"] * (episodes["objective"].nunique() > 1)
    keys += ["norm"] * has_levels(episodes)
    # The unchanged game has no control, so it is estimated on its own, as a lone treatment.
    unchanged = episodes["arm"] == "original"
    parts = {False: episodes[~unchanged], True: episodes[unchanged].assign(arm="treatment")}
    rows = []
    for name in outcomes:
        for original, part in parts.items():
            if part.empty:
                continue
            for row in records(stats.summary(part.drop(columns="measure"), keys, name)):
                if not row["treatment_n"] + row["control_n"]:
                    continue
                names: list[object] = [row[key] if pd.notna(row[key]) else None for key in keys]
                treatment, control, lift = (
                    estimate(row, each, share=False) for each in ("treatment", "control", "lift")
                )
                arm = "original" if original else "treatment"
                names[0] = f"{names[0]}{' (unchanged game)' * original}"
                figures = [link(treatment, row, keys, arm=arm, status="ok"), control, lift]
                rows.append([words(name), *names, *figures, row["lift_n"]])
    columns = ("outcome", *keys, "treatment", "control", "lift", "pairs")
    return Grid("Mean outcomes and their lift, with 95% intervals on this suite", columns, rows)
