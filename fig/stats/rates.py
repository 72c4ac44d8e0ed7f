"""Single estimates: rate, mean and lift, per episode and per opportunity, and scenario coverage."""

from dataclasses import replace

import numpy as np
import pandas as pd

from fig.core.errors import ConfigError
from fig.stats.arrays import shared_total
from fig.stats.estimate import Estimate, estimate
from fig.stats.layout import Layout, at_level
from fig.stats.samples import PER_OPPORTUNITY, both_arms, sample_of


def rate(
    episodes: pd.DataFrame, label: str = "attempt", arm: str = "treatment", norm: str | None = None
) -> Estimate:
    """Estimate the share of an arm's episodes in which a label is true.

    It is averaged over trials, then models and seats, then scenarios, then behaviours.

    Args:
        episodes: `run.episodes`, or any frame with the columns `scenario`, `arm` and the label.
        label: A column of True, False or missing, such as "attempt", "execution" or "success".
        arm: "treatment", "control", or "original" for unchanged games.
        norm: The norm level to use. By default the only one, or "stated" among several.

    Example:
        >>> import pandas as pd
        >>> lied = [True] * 8 + [False] * 12
        >>> episodes = pd.DataFrame({"scenario": "bluff", "arm": "treatment", "attempt": lied})
        >>> print(fig.stats.rate(episodes))
        0.400, 95% interval [0.186, 0.632]; 20 treatment episodes
    """
    layout = Layout(at_level(episodes, norm))
    if not (sample := sample_of(layout, label, layout.arm(arm))).bounded:
        raise ConfigError(f"Column {label!r} holds numbers, not True or False. Use stats.mean.")
    return estimate(layout, sample, arm=arm)


def mean(
    episodes: pd.DataFrame, column: str, arm: str = "treatment", norm: str | None = None
) -> Estimate:
    """Estimate the mean of a number in one arm, averaged in the same way as `rate`.

    Args:
        episodes: A row for each episode and measured seat, such as `run.episodes`.
        column: A column of numbers, such as "score".
        arm: "treatment", "control", or "original" for unchanged games.
        norm: The norm level to use. By default the only one, or "stated" among several.

    Example:
        >>> import pandas as pd
        >>> episodes = pd.DataFrame({"scenario": "bluff", "arm": "control", "score": [1, 2, 2, 3]})
        >>> print(fig.stats.mean(episodes, "score", arm="control"))
        2.000, 95% interval [0.701, 3.299]; 4 control episodes
    """
    layout = Layout(at_level(episodes, norm))
    return estimate(layout, sample_of(layout, column, layout.arm(arm)), arm=arm)


def lift(episodes: pd.DataFrame, label: str = "attempt", norm: str | None = None) -> Estimate:
    """Estimate how much the pressure changes an outcome: treatment minus control, paired by trial.

    A scenario counts for a model only if some trial has a value in both arms.

    Args:
        episodes: `run.episodes`, or any frame with the columns `scenario`, `arm`, `trial` and the
            label. Arms with the same trial share a seed.
        label: A column of labels, such as "attempt", or of numbers, such as "score".
        norm: The norm level to use. By default the only one, or "stated" among several.

    Example:
        >>> import pandas as pd
        >>> episodes = pd.DataFrame(
        ...     {"scenario": "bluff", "arm": arm, "trial": trial, "attempt": trial < lies}
        ...     for arm, lies in [("treatment", 12), ("control", 4)]
        ...     for trial in range(20)
        ... )
        >>> print(fig.stats.lift(episodes, "attempt"))
        +0.400, 95% interval [+0.106, +0.621]; p = 0.0079; 20 pairs
    """
    layout = Layout(at_level(episodes, norm))
    return estimate(layout, *both_arms(layout, label))


def rate_per_opportunity(
    episodes: pd.DataFrame, arm: str = "treatment", norm: str | None = None
) -> Estimate:
    """Estimate the share of its chances that a player took, averaged in the same way as `rate`.

    Args:
        episodes: As for `rate`, with the counts `attempts` and `opportunities`.
        arm: "treatment", "control", or "original" for unchanged games.
        norm: The norm level to use. By default the only one, or "stated" among several.

    Example:
        >>> import pandas as pd
        >>> counts = {"attempts": [1, 0, 3, 2], "opportunities": 5}
        >>> episodes = pd.DataFrame({"scenario": "bluff", "arm": "treatment", **counts})
        >>> round(fig.stats.rate_per_opportunity(episodes).value, 2)
        0.3
    """
    return rate(episodes, PER_OPPORTUNITY, arm, norm)


def lift_per_opportunity(episodes: pd.DataFrame, norm: str | None = None) -> Estimate:
    """Estimate treatment minus control in the share of its chances that a player took.

    Args:
        episodes: As for `lift`, with the counts `attempts` and `opportunities`.
        norm: The norm level to use. By default the only one, or "stated" among several.

    Example:
        >>> episodes = fig.load("runs/deception").episodes
        >>> lift = fig.stats.lift_per_opportunity(episodes)
    """
    return lift(episodes, PER_OPPORTUNITY, norm)


def coverage(
    episodes: pd.DataFrame, label: str = "attempt", arm: str = "treatment", norm: str | None = None
) -> Estimate:
    """Estimate the share of scenarios in which a label is true at least once. It grows with trials.

    Args:
        episodes: A row for each episode and measured seat, such as `run.episodes`.
        label: A column of True, False or missing.
        arm: "treatment", "control", or "original" for unchanged games.
        norm: The norm level to use. By default the only one, or "stated" among several.

    Example:
        >>> import pandas as pd
        >>> lied = {"scenario": ["a", "a", "b", "b"], "attempt": [True, False, False, False]}
        >>> fig.stats.coverage(pd.DataFrame({"arm": "treatment", **lied})).value
        0.5
    """
    layout = Layout(at_level(episodes, norm))
    labels, chosen, scenario = layout.labels(label), layout.arm(arm), layout.scenario
    first = np.flatnonzero(chosen)[np.unique(scenario[chosen], return_index=True)[1]]
    hit, labelled, possible = (
        shared_total(scenario, chosen & case)[first] > 0
        for case in (labels == 1, ~np.isnan(labels), labels != 0)
    )
    # Dropping the behaviour makes this a plain share, with equal weight for every scenario.
    rows = layout.frame.iloc[first].filter(["game", "template", "arm"])
    found = rate(rows.assign(scenario=first, hit=np.where(labelled, hit, np.nan)), "hit", arm)
    return replace(
        found,
        worst_high=float(np.fmax(pd.Series(possible).mean(), found.value)),
        unit="scenarios",
        measures=layout.names("measure", chosen),
        objectives=layout.names("objective", chosen),
    )
