"""A run's rates and lift, beside those of random play."""

from collections.abc import Sequence

import pandas as pd

from fig import stats
from fig.stats.layout import listed
from fig.stats.samples import PER_OPPORTUNITY
from fig.stats.tables import KEPT_APART, present


def summarise(
    episodes: pd.DataFrame, random_play: pd.DataFrame, by: str | Sequence[str], label: str
) -> pd.DataFrame:
    table = stats.summary(episodes, by, label)
    table = _with_chances_taken(table, episodes, by, "")
    return with_random_play(table, episodes, random_play, by)


def with_random_play(
    table: pd.DataFrame, episodes: pd.DataFrame, random_play: pd.DataFrame, by: str | Sequence[str]
) -> pd.DataFrame:
    """Give each row random play over just the scenarios, arms and seats behind its own rate."""
    keys = present(episodes, [*listed(by), *KEPT_APART])
    counted = episodes[episodes["opportunities"].fillna(0) > 0]
    shared = [
        name for name in ("scenario", "arm", "seat") if name in episodes and name in random_play
    ]
    groups = counted[listed([*shared, "model", *keys])].drop_duplicates()
    named = [name for name in groups if name not in shared and name in random_play]
    random = groups.merge(random_play.drop(columns=named), on=shared)
    return _with_chances_taken(table, random, by, "random_")


def _with_chances_taken(
    table: pd.DataFrame, episodes: pd.DataFrame, by: str | Sequence[str], prefix: str
) -> pd.DataFrame:
    names = {"treatment": f"{prefix}{PER_OPPORTUNITY}", "lift": f"{prefix}{PER_OPPORTUNITY}_lift"}
    if table.empty or episodes["opportunities"].isna().all():
        return table.assign(**dict.fromkeys(names.values(), float("nan")))
    keys = present(table, [*listed(by), *KEPT_APART])
    rates = stats.summary(episodes, by, PER_OPPORTUNITY)[[*keys, *names]]
    return table.merge(rates.rename(columns=names), on=keys, how="left")
