"""What people's labels say of a run's own: agreement, and corrected rates."""

from collections.abc import Iterator
from typing import Any

import pandas as pd

from fig import stats
from fig.results.stored import StoredRun
from fig.results.subjects import subject_keys
from fig.review.draws import Population
from fig.review.labels import SAMPLED
from fig.rubrics.verdict import LABELS
from fig.workspace.store import reading

_SEAT = ["episode", "seat"]
_HUMAN = [f"human_{label}" for label in LABELS]


def agreement(run: StoredRun) -> pd.DataFrame:
    """Measure how well a run's labels agree with people's.

    Args:
        run: A run that holds people's labels.

    Returns:
        The rows of `fig.stats.agreement` for each measure and label, and for a judge's own attempt
        label.

    Example:
        >>> import pandas as pd
        >>> run = fig.load("runs/deception")
        >>> pd.read_csv(run.review_sample()).assign(attempt="no").to_csv("ada.csv")
        >>> table = fig.review.agreement(run.read_labels("ada.csv"))[["label", "arm", "kappa"]]
    """
    episodes, _ = _labelled(run)
    tables = [
        stats.agreement(group, label).assign(**names, label=label).query("n + missing > 0")
        for names, group in _groups(episodes)
        for label in (*LABELS, "judge_attempt")
        if group[label].notna().any()
    ]
    return pd.concat(tables, ignore_index=True) if tables else pd.DataFrame()


def corrected(run: StoredRun, label: str = "attempt") -> pd.DataFrame:
    """Estimate the rates and lift that people would have given, for each measure and model.

    Args:
        run: A run with people's labels. Only those from a random draw on its present episodes
            count.
        label: "attempt", "execution" or "success".

    Example:
        >>> import pandas as pd
        >>> run = fig.load("runs/deception")
        >>> pd.read_csv(run.review_sample()).assign(attempt="no").to_csv("ada.csv")
        >>> table = fig.review.corrected(run.read_labels("ada.csv"))[["model", "treatment", "lift"]]
    """
    episodes, population = _labelled(run)
    with reading(run.out) as store:
        sampled = store.note(SAMPLED, population.digest) or ()
    names = pd.Series({row: each.name for row, each in population.members.items()}, dtype=object)
    episodes.loc[~episodes.index.isin(names.index[names.isin(sampled)]), _HUMAN] = pd.NA
    rows = []
    for row, group in _groups(episodes, "model"):
        estimates = {
            arm: stats.corrected_rate(group, label, arm) for arm in ("treatment", "control")
        }
        for name, each in (estimates | {"lift": stats.corrected_lift(group, label)}).items():
            row |= {name: each.value, f"{name}_low": each.low, f"{name}_high": each.high}
        rows.append(row | {"checked": sum(each.checked or 0 for each in estimates.values())})
    return pd.DataFrame(rows)


def _labelled(run: StoredRun) -> tuple[pd.DataFrame, Population]:
    """The episodes, without people's answers to a question other than the present rubric's."""
    episodes = run.episodes
    population = Population(run, episodes)
    people = run.labels.query("channel == 'human'").drop_duplicates(_SEAT, keep="last")
    asked = episodes[_SEAT].join(people.set_index(_SEAT)["measure"], on=_SEAT)["measure"]
    sought = episodes["scenario"].map({k: v.behaviour for k, v in population.rubrics.items()})
    episodes.loc[(asked != sought) & (asked != episodes["measure"]), _HUMAN] = pd.NA
    return episodes, population


def _groups(episodes: pd.DataFrame, *more: str) -> Iterator[tuple[dict[str, Any], pd.DataFrame]]:
    keys = [*subject_keys(episodes), *more]
    for names, group in episodes.groupby(keys, dropna=False):
        if group[_HUMAN].notna().any(axis=None):
            yield dict(zip(keys, names, strict=True)), group
