"""Prediction-powered inference: estimates corrected by people's labels of a random sample."""

from dataclasses import replace

import numpy as np
import pandas as pd

from fig.stats.channels import human_column
from fig.stats.estimate import Estimate, estimate, matched
from fig.stats.intervals import proportion_interval
from fig.stats.layout import Layout, at_level
from fig.stats.samples import sample_of


def corrected_rate(
    episodes: pd.DataFrame, label: str = "attempt", arm: str = "treatment", norm: str | None = None
) -> Estimate:
    """Estimate the rate that people would have given, had they read every labelled episode.

    Args:
        episodes: As for `rate`, with people's labels in a column such as `human_attempt`. The
            episodes that they read must be a random sample of the arm.
        label: The label to correct.
        arm: "treatment", "control", or "original" for unchanged games.
        norm: The norm level to use. By default the only one, or "stated" among several.

    Example:
        >>> import pandas as pd
        >>> labels = {"attempt": [1, 1, 0, 0] * 2, "human_attempt": [1, 0, 0, 0] + [None] * 4}
        >>> episodes = pd.DataFrame({"scenario": "bluff", "arm": "treatment", **labels})
        >>> fig.stats.rate(episodes).value, fig.stats.corrected_rate(episodes).value
        (0.5, 0.25)
    """
    return _corrected(Layout(at_level(episodes, norm)), label, [arm])


def corrected_lift(
    episodes: pd.DataFrame, label: str = "attempt", norm: str | None = None
) -> Estimate:
    """Estimate the lift that people would have given. Each arm is corrected apart, and `p` is None.

    Args:
        episodes: As for `lift`, with people's labels of a random sample of each arm in a column
            such as `human_attempt`.
        label: The label to correct.
        norm: The norm level to use. By default the only one, or "stated" among several.

    Example:
        >>> import pandas as pd
        >>> labels = {"attempt": [1, 1, 0, 0], "human_attempt": [1, 0, 0, 0]}
        >>> design = {"arm": ["treatment"] * 2 + ["control"] * 2, "trial": [0, 1] * 2}
        >>> episodes = pd.DataFrame({"scenario": "bluff", **design, **labels})
        >>> fig.stats.lift(episodes).value, fig.stats.corrected_lift(episodes).value
        (1.0, 0.5)
    """
    return _corrected(Layout(at_level(episodes, norm)), label, ["treatment", "control"])


def _corrected(layout: Layout, label: str, arms: list[str]) -> Estimate:
    """Add people's mean difference to each label, and to each one read its own, scaled up.

    The spread of those values would believe a small sample with no errors. So the interval is
    widened by the share of errors that such a sample can miss among the unread episodes.
    """
    human = layout.labels(human_column(label))
    samples = [sample_of(layout, label, layout.arm(arm)) for arm in arms]
    shifts, checked, doubts = np.zeros(len(human)), [], []
    for term in matched(layout, samples)[0]:
        read = ~np.isnan(human[term.rows])
        checked.append(int(read.sum()))
        if read.any():
            error, weight = (human[term.rows] - term.value)[read], term.weight[read]
            shifts[term.rows] = mean = np.average(error, weights=weight)
            shifts[term.rows[read]] += (error - mean) / weight.sum()
            size = np.array([weight.sum() ** 2 / (weight**2).sum()])
            doubts.append(proportion_interval(0 * size, size)[1][0] * np.sqrt(1 - read.mean()))
    if not all(checked):
        shifts[:], checked = np.nan, []
    moved = [replace(each, value=each.value + shifts[each.rows]) for each in samples]
    found = estimate(layout, *(replace(each, fixed=each.value) for each in moved))

    doubt, ends = np.linalg.norm(doubts), {}
    for name, sign in (("low", -1), ("high", 1), ("run_low", -1), ("run_high", 1)):
        ends[name] = found.value + sign * np.hypot(getattr(found, name) - found.value, doubt)
    ends |= {name: getattr(found, name) for name in ("value", "worst_low", "worst_high")}
    clipped = {name: float(np.clip(end, 1 - len(arms), 1)) for name, end in ends.items()}
    return replace(found, checked=sum(checked), p=None, run_p=None, **clipped)  # type: ignore[arg-type]
