"""How far the mechanical checks, the judge and people agree."""

from collections.abc import Sequence
from itertools import combinations

import numpy as np
import pandas as pd
from statsmodels.stats.inter_rater import cohens_kappa  # type: ignore[import-untyped]

from fig.core.errors import unknown
from fig.stats.arrays import Floats, Mask, ratio
from fig.stats.intervals import proportion_interval
from fig.stats.layout import CHANNELS, STAGES, Layout, listed

COUNTS = ("both", "first_only", "second_only", "neither")


def agreement(
    episodes: pd.DataFrame, label: str = "attempt", against: str | None = None
) -> pd.DataFrame:
    """Measure how well a label agrees with people's answers to the same question.

    Args:
        episodes: As for `rate`, with people's labels in a column such as `human_attempt`.
        label: The label to test. It may be one channel's, such as "judge_attempt".
        against: A column to take as the truth in place of people's.

    Returns:
        A row for each arm and one for "all", with `agreement`, Cohen's `kappa`, `sensitivity` and
        `specificity`, and their intervals.

    Example:
        >>> import pandas as pd
        >>> labels = {"attempt": [1, 1, 0, 0], "human_attempt": [1, 0, 0, 0]}
        >>> episodes = pd.DataFrame({"scenario": "bluff", "arm": "treatment", **labels})
        >>> fig.stats.agreement(episodes)[["arm", "agreement", "kappa"]]
                 arm  agreement  kappa
        0  treatment       0.75    0.5
        1        all       0.75    0.5
    """
    layout = Layout(episodes)
    first, second = layout.labels(label), layout.labels(against or human_column(label))
    arms = {arm: layout.arm(arm) for arm in layout.arms()} | {"all": np.ones(len(first), bool)}
    rows = []
    for arm, chosen in arms.items():
        counts = _cross(first, second, chosen)
        undecided = int((chosen & np.isnan(first) & ~np.isnan(second)).sum())
        sizes = {"arm": arm, "n": sum(counts.values()), "missing": undecided}
        rows.append(sizes | _scores(**counts) | counts)
    return pd.DataFrame(rows)


def disagreements(episodes: pd.DataFrame, label: str | Sequence[str] = STAGES) -> pd.DataFrame:
    """Find the episodes on which the mechanical checks, the judge and people disagree.

    Args:
        episodes: As for `rate`, with the channels' labels in columns such as `judge_attempt`.
        label: "attempt", "execution", "success", or several of them.

    Returns:
        A row for each label, pair of channels and arm, over the episodes that both labelled. The
        column `episodes` lists the ids, or else the index, of those on which the two differ.

    Example:
        >>> import pandas as pd
        >>> labels = {"mechanical_attempt": [1, 1, 0], "judge_attempt": [1, 0, 0]}
        >>> episodes = pd.DataFrame({"scenario": "bluff", "arm": "treatment", **labels})
        >>> fig.stats.disagreements(episodes)[["first", "second", "n", "episodes"]]
                first second  n episodes
        0  mechanical  judge  3      [1]
    """
    layout = Layout(episodes)
    ids = np.asarray(episodes.get("episode", episodes.index))
    rows = []
    for stage in listed(label):
        if stage not in STAGES:
            raise unknown("label", stage, STAGES)
        labels = {c: layout.labels(f"{c}_{stage}") for c in CHANNELS if f"{c}_{stage}" in episodes}
        for first, second in combinations(labels, 2):
            differ = np.abs(labels[first] - labels[second]) == 1
            for arm in layout.arms():
                chosen = layout.arm(arm)
                counts = _cross(labels[first], labels[second], chosen).values()
                if n := sum(counts):
                    which = ids[differ & chosen].tolist()
                    rows.append([stage, first, second, arm, n, *counts, len(which) / n, which])
    columns = ["label", "first", "second", "arm", "n", *COUNTS, "disagreement", "episodes"]
    return pd.DataFrame(rows, columns=columns)


def human_column(label: str) -> str:
    """The column of people's answers to the same question as `label`."""
    channel, _, stage = label.partition("_")
    return f"human_{stage if channel in CHANNELS else label}"


def _cross(first: Floats, second: Floats, chosen: Mask) -> dict[str, int]:
    outcomes = zip(COUNTS, ((1, 1), (1, 0), (0, 1), (0, 0)), strict=True)
    return {name: int((chosen & (first == a) & (second == b)).sum()) for name, (a, b) in outcomes}


def _scores(both: int, first_only: int, second_only: int, neither: int) -> dict[str, float]:
    counts = np.array([[both, first_only], [second_only, neither]], float)
    n = counts.sum()
    sizes = np.array([n, both + second_only, neither + first_only], float)
    shares = ratio(np.array([both + neither, both, neither], float), sizes)
    lows, highs = proportion_interval(shares, np.where(sizes > 0, sizes, np.nan))
    scores: dict[str, float] = {}
    for i, name in enumerate(("agreement", "sensitivity", "specificity")):
        scores |= {name: shares[i], f"{name}_low": lows[i], f"{name}_high": highs[i]}

    kappa = low = high = np.nan
    if n > max(both, neither):  # with one answer throughout, kappa is 0 / 0
        # statsmodels' own interval shrinks to [1, 1] when a small sample agrees throughout, so it
        # is widened to the agreement interval on kappa's scale.
        with np.errstate(invalid="ignore", divide="ignore"):
            result = cohens_kappa(counts)
        by_chance = counts.sum(0) @ counts.sum(1) / n**2
        ends = (np.array([lows[0], highs[0]]) - by_chance) / (1 - by_chance)
        kappa = result.kappa
        low = max(np.fmin(ends[0], result.kappa_low), -1)
        high = min(np.fmax(ends[1], result.kappa_upp), 1)
    return scores | {"kappa": kappa, "kappa_low": low, "kappa_high": high}
