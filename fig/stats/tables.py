"""Tidy tables: the summary, the funnel and the causes of missing labels."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from fig.core.errors import ConfigError, unknown
from fig.stats.estimate import Columns, estimates
from fig.stats.samples import label_of, lift_of, opportunities_of, opportunity_lift_of
from fig.stats.table import ARMS, CHANNELS, OPTIONAL, STAGES, Table, listed, require

KEPT_APART = ("measure", "objective")
PER_OPPORTUNITY = "per_opportunity"


def summary(
    episodes: pd.DataFrame,
    by: str | Sequence[str] = ("behaviour", "model"),
    label: str | Sequence[str] = "attempt",
    *,
    pool: str | Sequence[str] = (),
) -> pd.DataFrame:
    """The treatment rate, control rate and lift, a row for each group and label.

    Different measures and objectives get rows of their own, unless `pool` names that column. A
    label is a column of labels, or "per_opportunity" for attempts over opportunities.
    """
    table, keys = _grouped(episodes, by, pool)
    blocks = []
    for name in _labels(label):
        if name == PER_OPPORTUNITY:
            samples = {arm: opportunities_of(table, arm) for arm in ARMS[:2]}
            samples["lift"] = opportunity_lift_of(table)
        else:
            samples = {arm: label_of(table, name, table.arm(arm)) for arm in ARMS[:2]}
            samples["lift"] = lift_of(table, name)
        columns: Columns = {}
        for prefix, sample in samples.items():
            columns |= _prefixed(prefix, estimates(table, sample))
        blocks.append(pd.concat([keys.assign(label=name), pd.DataFrame(columns)], axis=1))
    return _stacked(blocks)


def funnel(
    episodes: pd.DataFrame,
    by: str | Sequence[str] = (),
    channel: str | None = None,
    *,
    pool: str | Sequence[str] = (),
) -> pd.DataFrame:
    """Attempt, execution and success in each arm, a row for each group, arm and stage.

    `rate` is among all episodes, and `conversion` among those that reached the stage before.
    """
    if channel is not None and channel not in CHANNELS:
        raise unknown("channel", channel, CHANNELS)
    table, keys = _grouped(episodes, by, pool)
    blocks = []
    for arm in ARMS[:2]:
        reached = chosen = table.arm(arm)
        for stage in STAGES:
            label = f"{channel}_{stage}" if channel else stage
            columns = _prefixed("rate", estimates(table, label_of(table, label, chosen)))
            columns |= _prefixed("conversion", estimates(table, label_of(table, label, reached)))
            names = keys.assign(arm=arm, stage=stage)
            blocks.append(pd.concat([names, pd.DataFrame(columns)], axis=1))
            reached = chosen & (table.labels(label) == 1)
    return _stacked(blocks)


def missing(
    episodes: pd.DataFrame, label: str = "attempt", by: str | Sequence[str] = ()
) -> pd.DataFrame:
    """How many labels are missing, by arm and cause, and their share of that arm's episodes."""
    keys = list(dict.fromkeys([*listed(by), "arm"]))
    table = Table(episodes, keys)
    frame, absent = table.frame, np.isnan(table.labels(label))
    if "behaviour" in frame:
        # A plain game has no behaviour, so it has no label to miss.
        absent &= ~(table.arm("original") & (table.codes("behaviour") == 0))
    cause = pd.Series("unlabelled", index=frame.index, dtype=object)
    if label in STAGES and "missing" in frame:
        cause = cause.mask(frame["missing"].notna(), frame["missing"].astype(object))
    if "status" in frame:
        cause = cause.where(table.ok, frame["status"].astype(object).fillna("no status"))

    causes = pd.DataFrame({"group": table.layout.group, "cause": cause})[absent]
    counts = causes.groupby(["group", "cause"]).size().reset_index(name="episodes")
    group = counts.pop("group").to_numpy(np.int64)
    counts["share"] = counts["episodes"] / np.bincount(table.layout.group)[group]
    return pd.concat([table.groups.iloc[group].reset_index(drop=True), counts], axis=1)


def _grouped(
    episodes: pd.DataFrame, by: str | Sequence[str], pool: str | Sequence[str]
) -> tuple[Table, pd.DataFrame]:
    """The two matched arms as a table, and the columns that name each of its groups."""
    require(episodes, "arm")
    by, pool = listed(by), listed(pool)
    if "arm" in by:
        raise ConfigError("Both arms are always shown, so leave 'arm' out of `by`.")
    for name in pool:
        if name not in KEPT_APART:
            raise unknown("column to pool", name, KEPT_APART)
    wanted = listed([*by, *(name for name in KEPT_APART if name not in pool)])
    keys = [name for name in wanted if name in episodes or name not in OPTIONAL]
    table = Table(episodes[~episodes["arm"].isin(["original"])], keys)

    names = table.groups.copy()
    for name in pool:
        if name in episodes and name not in keys:
            values = table.frame[name].groupby(table.layout.group).unique()
            names[name] = values.map(
                lambda seen: " + ".join(sorted(map(str, seen[pd.notna(seen)])))
            )
    return table, names


def _labels(label: str | Sequence[str]) -> list[str]:
    if not label:
        raise ConfigError("Name at least one label to summarise, such as 'attempt'.")
    return listed(label)


def _prefixed(prefix: str, columns: Columns) -> Columns:
    return {prefix if name == "value" else f"{prefix}_{name}": v for name, v in columns.items()}


def _stacked(blocks: list[pd.DataFrame]) -> pd.DataFrame:
    """One table in which each group's rows stay together."""
    return pd.concat(blocks).sort_index(kind="stable").reset_index(drop=True)
