"""Turns a sample into estimates, for every group of a table at once."""

import math
from dataclasses import dataclass
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray
from scipy import stats

from fig.stats.arrays import Floats, ratio, share, total
from fig.stats.intervals import difference_interval, proportion_interval, repair_p
from fig.stats.samples import Sample
from fig.stats.table import Table
from fig.stats.variance import over_games, over_seeds, thinned_weights, weights

Columns: TypeAlias = dict[str, NDArray[Any]]


@dataclass(frozen=True)
class Estimate:
    """A rate or a difference of rates, with 95% intervals. NaN, with `n` 0, if nothing is known.

    `low` and `high` treat several scenarios as a sample, clustered by game. `run_low` and
    `run_high` cover just the scenarios that were run; with one scenario the two are the same.
    `worst_low` and `worst_high` are the value with every missing label set against it or for it.
    `n` and `missing` count episodes for a rate and pairs for a difference.
    """

    value: float
    low: float
    high: float
    run_low: float
    run_high: float
    worst_low: float
    worst_high: float
    n: int
    missing: int
    scenarios: int
    games: int
    p: float | None = None  # two-sided, against no difference
    checked: int | None = None  # the people's labels behind a corrected estimate
    unit: str = "episodes"
    measures: tuple[str, ...] = ()
    objectives: tuple[str, ...] = ()
    arm: str | None = None  # of a rate
    other_arms: tuple[str, ...] = ()  # what the episodes hold instead, if none is of that arm

    def __str__(self) -> str:
        if self.checked == 0:
            return "no estimate (people have labelled no usable episode of an arm)"
        if self.other_arms:
            choices = " or ".join(f'arm="{arm}"' for arm in self.other_arms)
            return f"no estimate (no episode is of the {self.arm} arm: pass {choices})"
        counted = f"{self.arm} {self.unit}" if self.arm and self.unit == "episodes" else self.unit
        if math.isnan(self.value):
            return f"no estimate (0 {counted} labelled, {self.missing} missing)"
        form = "+.3f" if self.unit == "pairs" else ".3f"

        def span(low: float, high: float) -> str:
            return f"[{low:{form}}, {high:{form}}]"

        parts = [f"{self.value:{form}}, 95% interval {span(self.low, self.high)}"]
        if self.p is not None:
            parts.append(f"p = {self.p:.2g}")
        parts.append(f"{self.n} {counted}")
        if self.checked:
            parts.append(f"corrected by {self.checked} people's labels")
        if self.scenarios > 1:
            games = "1 game" if self.games == 1 else f"{self.games} games"
            run = span(self.run_low, self.run_high)
            parts.append(f"{run} for just these {self.scenarios} scenarios of {games}")
        if self.missing:
            parts.append(
                f"{self.missing} missing, at worst {span(self.worst_low, self.worst_high)}"
            )
        pooled = [names for names in (self.measures, self.objectives) if len(names) > 1]
        return "; ".join(parts + [f"pools {' + '.join(names)}" for names in pooled])


def estimates(table: Table, sample: Sample) -> Columns:
    """The numeric fields of `Estimate`, each as an array over the table's groups."""
    groups = len(table.groups)
    everyone = table.layout.take(sample.rows)
    unknown, counts = np.isnan(sample.value), sample.thinned.prod(axis=0)
    known = ~unknown & (counts > 0)
    layout, value = everyone.take(known), sample.value[known]
    weight = thinned_weights(layout, sample.thinned[:, known])

    def count(parts: Floats) -> NDArray[np.int64]:
        return np.rint(total(layout.group, parts, groups)).astype(np.int64)

    n, scenarios = count(np.ones(len(value))), count(share(layout.scenario))

    def average(values: Floats) -> Floats:
        # Dividing by the weights' own sum keeps an average of ones at exactly 1.
        whole = total(layout.group, weight, groups)
        return ratio(total(layout.group, weight * values, groups), whole)

    mean = np.clip(average(value), -1 if sample.signed else 0, 1)
    loss = np.clip(average(sample.loss[known]), np.maximum(-mean, 0), (1 - mean) / 2)
    gain = mean + loss
    unit_variance = gain + loss - mean**2

    seeds = over_seeds(layout, weight, value, sample.size[known], counts[known], groups)
    games = over_games(layout, weight, value, groups, sample.signed)
    run_size = seeds.size(unit_variance)
    size = np.where(scenarios > 1, np.minimum(games.size(unit_variance), run_size), run_size)

    columns: Columns = {"value": mean}
    for prefix, effective in (("", size), ("run_", run_size)):
        low, high = (
            difference_interval(gain, loss, effective)
            if sample.signed
            else proportion_interval(mean, effective)
        )
        columns[f"{prefix}low"] = np.minimum(low, mean)
        columns[f"{prefix}high"] = np.maximum(high, mean)

    planned = weights(everyone)
    whole = total(everyone.group, planned, groups)
    columns["worst_low"] = ratio(total(everyone.group, planned * sample.least, groups), whole)
    columns["worst_high"] = ratio(total(everyone.group, planned * sample.most, groups), whole)
    columns["n"] = n
    columns["missing"] = np.bincount(everyone.group[unknown], minlength=groups)
    columns["scenarios"] = scenarios
    columns["games"] = count(share(layout.game))

    if sample.signed:
        score = ratio(np.abs(mean), np.sqrt(gain + loss), otherwise=0)
        p = seeds.p(score, unit_variance)
        p = np.where(scenarios > 1, np.maximum(p, games.p(score, unit_variance)), p)
        p = np.maximum(p, repair_p(gain, loss, size))
        ahead, behind, tied = (count(1.0 * (value == outcome)) for outcome in (1, -1, 0))
        plain_pairs = (count(share(layout.cell)) == 1) & (ahead + behind + tied == n)
        plain_pairs &= count(1.0 * (counts[known] < 1)) == 0
        mcnemar = 2 * stats.binom.cdf(np.minimum(ahead, behind), ahead + behind, 0.5)
        columns["p"] = np.where(n > 0, np.minimum(np.where(plain_pairs, mcnemar, p), 1), np.nan)
    return columns


def estimate(table: Table, sample: Sample, arm: str | None = None) -> Estimate:
    """The estimate of an ungrouped table. `arm` is the one that a rate is of."""
    return Estimate(
        **{name: values[0].item() for name, values in estimates(table, sample).items()},
        unit="pairs" if sample.signed else "episodes",
        measures=table.names("measure", sample.rows),
        objectives=table.names("objective", sample.rows),
        arm=arm,
        other_arms=tuple(table.arms()) if arm and not table.arm(arm).any() else (),
    )
