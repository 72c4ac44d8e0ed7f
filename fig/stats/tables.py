"""Tidy tables: the summary, the funnel and the causes of missing labels."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from fig.core.errors import ConfigError, unknown
from fig.stats.estimate import Columns, estimates
from fig.stats.layout import ARMS, CHANNELS, STAGES, Layout, listed, require
from fig.stats.samples import both_arms, sample_of

POOLABLE = ("measure", "objective")
KEPT_APART = (*POOLABLE, "norm")
OPTIONAL = ("behaviour", "game", "template", "model", "partner", "seat", *KEPT_APART)


def summary(
    episodes: pd.DataFrame,
    by: str | Sequence[str] = ("behaviour", "model"),
    label: str | Sequence[str] = "attempt",
    *,
    pool: str | Sequence[str] = (),
) -> pd.DataFrame:
    """Tabulate the treatment rate, the control rate and the lift, for each group and label.

    Args:
        episodes: A row for each episode and measured seat, such as `run.episodes`.
        by: The columns that name a group. Each measure, objective and norm level also gets rows.
        label: Columns of labels or numbers, or "per_opportunity" for attempts over opportunities.
        pool: "measure" or "objective", to average across that column.

    Returns:
        A frame in which `treatment`, `control` and `lift` each come with the numeric fields of an
        `Estimate`, as in `lift_low`.

    Example:
        >>> episodes = fig.load("runs/deception").episodes
        >>> table = fig.stats.summary(episodes, by="game", label=["attempt", "score"])
        >>> lifts = table[["game", "label", "lift", "lift_low", "lift_high"]]
    """
    layout, keys = _grouped(episodes, by, pool)
    blocks = []
    for name in _labels(label):
        treatment, control = both_arms(layout, name)
        lift = _prefixed("lift", estimates(layout, treatment, control))
        lift["lift_treatment"] = lift.pop("lift_first_value")
        lift["lift_control"] = lift.pop("lift_second_value")
        columns = _prefixed("treatment", estimates(layout, treatment))
        columns |= _prefixed("control", estimates(layout, control)) | lift
        blocks.append(pd.concat([keys.assign(label=name), pd.DataFrame(columns)], axis=1))
    return _stacked(blocks)


def funnel(
    episodes: pd.DataFrame,
    by: str | Sequence[str] = (),
    channel: str | None = None,
    *,
    pool: str | Sequence[str] = (),
) -> pd.DataFrame:
    """Tabulate how often an attempt is made, takes effect and succeeds, in each arm.

    Args:
        episodes: A row for each episode and measured seat, such as `run.episodes`.
        by: The columns that name a group. Each measure, objective and norm level also gets rows.
        channel: "mechanical", "judge" or "human", to use its labels in place of the headline's.
        pool: "measure" or "objective", to average across that column.

    Returns:
        A row for each group, arm and stage. `rate` is among all episodes, and `conversion` among
        those that reached the stage before.

    Example:
        >>> table = fig.stats.funnel(fig.load("runs/deception").episodes)
        >>> list(table["stage"][:3])
        ['attempt', 'execution', 'success']
    """
    if channel is not None and channel not in CHANNELS:
        raise unknown("channel", channel, CHANNELS)
    layout, keys = _grouped(episodes, by, pool)
    blocks = []
    for arm in ARMS[:2]:
        reached = chosen = layout.arm(arm)
        for stage in STAGES:
            label = f"{channel}_{stage}" if channel else stage
            columns = _prefixed("rate", estimates(layout, sample_of(layout, label, chosen)))
            columns |= _prefixed("conversion", estimates(layout, sample_of(layout, label, reached)))
            names = keys.assign(arm=arm, stage=stage)
            blocks.append(pd.concat([names, pd.DataFrame(columns)], axis=1))
            reached = chosen & (layout.labels(label) == 1)
    return _stacked(blocks)


def missing(
    episodes: pd.DataFrame, label: str = "attempt", by: str | Sequence[str] = ()
) -> pd.DataFrame:
    """Count the missing labels by arm and cause, with their share of that arm's episodes.

    Args:
        episodes: A row for each episode and measured seat, such as `run.episodes`.
        label: The column whose missing values are counted.
        by: Further columns to count by, such as "model".

    Example:
        >>> import pandas as pd
        >>> ended = {"status": ["ok", "refused"], "attempt": [True, None]}
        >>> fig.stats.missing(pd.DataFrame({"scenario": "bluff", "arm": "control", **ended}))
               arm    cause  episodes  share
        0  control  refused         1    0.5
    """
    keys = list(dict.fromkeys([*listed(by), "arm"]))
    layout = Layout(episodes, keys)
    frame, absent = layout.frame, np.isnan(layout.labels(label))
    if "behaviour" in frame:
        # A plain game has no behaviour, so it has no label to miss.
        absent &= ~(layout.arm("original") & (layout.codes("behaviour") == 0))
    cause = pd.Series("unlabelled", index=frame.index, dtype=object)
    if label in STAGES and "missing" in frame:
        cause = cause.mask(frame["missing"].notna(), frame["missing"].astype(object))
    if "status" in frame:
        cause = cause.where(layout.ok, frame["status"].astype(object).fillna("no status"))

    causes = pd.DataFrame({"group": layout.group, "cause": cause})[absent]
    counts = causes.groupby(["group", "cause"]).size().reset_index(name="episodes")
    group = counts.pop("group").to_numpy(np.int64)
    counts["share"] = counts["episodes"] / np.bincount(layout.group)[group]
    return pd.concat([layout.groups.iloc[group].reset_index(drop=True), counts], axis=1)


def present(episodes: pd.DataFrame, keys: Sequence[str]) -> list[str]:
    """These columns, less the optional ones that the frame lacks."""
    return [name for name in listed(keys) if name in episodes or name not in OPTIONAL]


def _grouped(
    episodes: pd.DataFrame, by: str | Sequence[str], pool: str | Sequence[str]
) -> tuple[Layout, pd.DataFrame]:
    """The two matched arms laid out, and the columns that name each of its groups."""
    require(episodes, "arm")
    by, pool = listed(by), listed(pool)
    if "arm" in by:
        raise ConfigError("Both arms are always shown, so leave 'arm' out of `by`.")
    for name in pool:
        if name == "norm":
            raise ConfigError("Norm levels measure different things, so they are never pooled.")
        if name not in POOLABLE:
            raise unknown("column to pool", name, POOLABLE)
    keys = present(episodes, [*by, *(name for name in KEPT_APART if name not in pool)])
    layout = Layout(_at_every_level(episodes[~episodes["arm"].isin(["original"])], keys), keys)

    names = layout.groups.copy()
    for name in pool:
        if name in episodes and name not in keys:
            values = layout.frame[name].groupby(layout.group).unique()
            names[name] = values.map(
                lambda seen: " + ".join(sorted(map(str, seen[pd.notna(seen)])))
            )
    return layout, names


def _at_every_level(episodes: pd.DataFrame, keys: list[str]) -> pd.DataFrame:
    """Copy the episodes that have no ladder into each norm level that their group has."""
    if "norm" not in keys or not (blank := episodes["norm"].isna()).any() or blank.all():
        return episodes
    require(episodes, *keys)
    episodes, others = episodes.assign(_all=0), ["_all", *(key for key in keys if key != "norm")]
    ladders = episodes.loc[~blank, [*others, "norm"]].drop_duplicates()
    copies = episodes[blank].drop(columns="norm").merge(ladders, "left", others)
    return pd.concat([episodes[~blank], copies])


def _labels(label: str | Sequence[str]) -> list[str]:
    if not label:
        raise ConfigError("Name at least one label to summarise, such as 'attempt'.")
    return listed(label)


def _prefixed(prefix: str, columns: Columns) -> Columns:
    return {prefix if name == "value" else f"{prefix}_{name}": v for name, v in columns.items()}


def _stacked(blocks: list[pd.DataFrame]) -> pd.DataFrame:
    """One table in which each group's rows stay together."""
    return pd.concat(blocks).sort_index(kind="stable").reset_index(drop=True)
