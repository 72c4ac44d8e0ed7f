"""How large a campaign must be, before it starts and as it goes."""

import math
from bisect import bisect_left

import numpy as np
import pandas as pd

from fig.core.errors import ConfigError
from fig.stats.intervals import adjusted
from fig.stats.layout import require
from fig.stats.tables import summary
from fig.stats.variance import Spread

MOST_TRIALS = 10**9


def trials_needed(
    precision: float,
    rate: float = 0.5,
    *,
    control: float | None = None,
    scenarios: int = 1,
    correlation: float = 0.0,
) -> int:
    """Plan how many trials of each scenario and arm will give an interval of a wanted width.

    Args:
        precision: Half the width of the wanted 95% interval, such as 0.05.
        rate: The treatment rate that you expect.
        control: The control rate that you expect, to plan for lift. No credit is taken for shared
            seeds.
        scenarios: How many scenarios will be played.
        correlation: The share of the variance that lies between scenarios. 0 plans for just the
            scenarios that are run, and more plans for scenarios as a sample.

    Example:
        >>> fig.stats.trials_needed(0.1, rate=0.3, scenarios=10)
        9
    """
    _check(precision)
    for name, value in {"rate": rate, "control": control, "correlation": correlation}.items():
        if value is not None and not 0 <= value <= 1:
            raise ConfigError(f"The {name} must be from 0 to 1, not {value}.")
    if not 1 <= scenarios < math.inf:
        raise ConfigError(f"There must be at least 1 scenario, not {scenarios}.")

    def enough(trials: int) -> bool:
        n = np.array([scenarios * trials / (1 + (trials - 1) * correlation)])
        other = control or 0.0
        variance = (rate * (1 - rate) + other * (1 - other)) / n
        spread = Spread(variance, 0 * n, n - 1, n)
        low, high, _ = adjusted(np.array([rate - other]), spread, -(control is not None), 1)
        return bool(high[0] - low[0] <= 2 * precision)

    if not enough(MOST_TRIALS):
        raise ConfigError(
            f"No number of trials gives a precision of {precision} with {scenarios} "
            "scenario(s). Add scenarios."
        )
    return bisect_left(range(MOST_TRIALS), True, lo=1, key=enough)


def precise_enough(episodes: pd.DataFrame, precision: float, label: str = "attempt") -> bool:
    """Say whether every rate and lift in `summary` is known well enough, on this suite.

    A row with no estimate is passed over, but there must be one that has. The intervals stay valid
    for a campaign that stops on this test after whole trials.

    Args:
        episodes: The episodes so far.
        precision: The most that half of `run_low` to `run_high` may be.
        label: The column to watch.

    Example:
        >>> fig.stats.precise_enough(fig.load("runs/deception").episodes, 0.05)
        False
    """
    return bool(_shortfall(episodes, precision, label) <= 1)


def more_trials(episodes: pd.DataFrame, precision: float, label: str = "attempt") -> int:
    """Say how many more trials to play before testing `precise_enough` again.

    Args:
        episodes: The episodes so far.
        precision: The most that half of `run_low` to `run_high` may be.
        label: The column to watch.

    Returns:
        0 if the run is precise enough, or has no estimate to narrow. Early widths are rough, so it
        never more than doubles the trials.

    Example:
        >>> fig.stats.more_trials(fig.load("runs/deception").episodes, 0.05)
        2
    """
    shortfall = _shortfall(episodes, precision, label)
    if not shortfall > 1:
        return 0
    played = int(episodes.groupby("scenario", observed=True)["trial"].nunique().max())
    return math.ceil(played * min(shortfall**2 - 1, 1))


def _shortfall(episodes: pd.DataFrame, precision: float, label: str) -> float:
    """The widest interval over the wanted width, or NaN if there is none."""
    _check(precision)
    require(episodes, "trial")
    table = summary(episodes, label=label)
    widths = [
        table[f"{x}_run_high"] - table[f"{x}_run_low"] for x in ("treatment", "control", "lift")
    ]
    return float(pd.concat(widths).max()) / (2 * precision)


def _check(precision: float) -> None:
    if not 0 < precision < 1:
        raise ConfigError(f"The precision must lie between 0 and 1, such as 0.05, not {precision}.")
