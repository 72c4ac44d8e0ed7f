"""Prediction-powered inference: estimates corrected by people's labels of a random sample."""

from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from fig.stats.arrays import Floats, Mask
from fig.stats.channels import human_column
from fig.stats.estimate import Estimate, estimate
from fig.stats.intervals import difference_interval
from fig.stats.samples import Sample, episodes_of, in_pairs, lift_of
from fig.stats.table import Table
from fig.stats.thinning import thinning, unthinned
from fig.stats.variance import thinned_weights


@dataclass(frozen=True)
class Correction:
    """How much higher people's rate is than the label's in one arm."""

    value: float
    below: float  # the distances to the ends of its interval
    above: float
    checked: int
    per_episode: Floats  # errors of the checked episodes, scaled up to stand for the rest

    def negated(self) -> "Correction":
        return replace(self, value=-self.value, below=self.above, above=self.below)


def corrected_rate(
    episodes: pd.DataFrame, label: str = "attempt", arm: str = "treatment"
) -> Estimate:
    """The rate that people would have given, had they read every episode that has the label.

    The episodes that they did read must be a random sample of the arm.
    """
    table = Table(episodes)
    labels, human = table.labels(label), table.labels(human_column(label))
    chosen, thinned = table.arm(arm), thinning(table, label)
    correction = _correction(table, labels, human, chosen & ~np.isnan(labels), thinned)
    if correction is None:
        return replace(estimate(table, episodes_of(labels * np.nan, chosen)), checked=0)
    adjusted = episodes_of(labels + correction.per_episode, chosen, thinned)
    return _corrected(table, episodes_of(labels, chosen, thinned), adjusted, [correction])


def corrected_lift(episodes: pd.DataFrame, label: str = "attempt") -> Estimate:
    """The lift that people would have given. Each arm gets its own correction, and `p` is None."""
    table = Table(episodes)
    labels, human = table.labels(label), table.labels(human_column(label))
    paired, by_pair = in_pairs(table, labels), unthinned(len(labels))
    np.multiply.at(by_pair.T, table.pair[paired], thinning(table, label).T[paired])
    thinned = by_pair[:, table.pair]
    treatment = _correction(table, labels, human, paired & table.arm("treatment"), thinned)
    control = _correction(table, labels, human, paired & table.arm("control"), thinned)
    if treatment is None or control is None:
        return replace(estimate(table, lift_of(table, label, shift=np.nan)), checked=0, p=None)
    adjusted = lift_of(table, label, shift=treatment.per_episode + control.per_episode)
    return _corrected(table, lift_of(table, label), adjusted, [treatment, control.negated()])


def _correction(
    table: Table, labels: Floats, human: Floats, chosen: Mask, thinned: Floats
) -> Correction | None:
    chosen = chosen & thinned.all(axis=0)
    read = chosen & ~np.isnan(human)
    if not read.any():
        return None
    weight = thinned_weights(table.layout.take(chosen), thinned[:, chosen])[read[chosen]]
    error = (human - labels)[read]
    missed, invented = (np.average(error == sign, weights=weight) for sign in (1, -1))
    size = weight.sum() ** 2 / (weight**2).sum()
    low, high = difference_interval(np.array([missed]), np.array([invented]), np.array([size]))
    value = float(missed - invented)
    # Errors are in doubt only for the episodes that nobody read.
    unread = np.sqrt(1 - read.sum() / chosen.sum())
    per_episode = np.where(chosen, value, 0.0)
    per_episode[read] += (error - value) / weight.sum()
    below, above = unread * (value - low[0]), unread * (high[0] - value)
    return Correction(value, below, above, int(read.sum()), per_episode)


def _corrected(
    table: Table, plain: Sample, adjusted: Sample, corrections: list[Correction]
) -> Estimate:
    """Take the wider of two intervals at each end.

    One is that of the adjusted values, which sees errors that follow scenarios but believes a small
    sample with no errors. The other joins the score intervals of the label and of its errors.
    """
    before, after = estimate(table, plain), estimate(table, adjusted)
    value = before.value + sum(correction.value for correction in corrections)
    below = np.linalg.norm([correction.below for correction in corrections])
    above = np.linalg.norm([correction.above for correction in corrections])
    ends = {}
    for low, high in (("low", "high"), ("run_low", "run_high")):
        down = np.hypot(before.value - getattr(before, low), below)
        up = np.hypot(getattr(before, high) - before.value, above)
        ends[low] = min(value - down, getattr(after, low))
        ends[high] = max(value + up, getattr(after, high))
    ends["worst_low"], ends["worst_high"] = after.worst_low, after.worst_high
    least = -1 if plain.signed else 0
    clipped = {name: float(np.clip(end, least, 1)) for name, end in ends.items()}
    checked = sum(correction.checked for correction in corrections)
    return replace(after, checked=checked, p=None, **clipped)  # type: ignore[arg-type]
