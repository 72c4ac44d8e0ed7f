"""Turns samples into estimates, for every group of a layout at once."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, TypeAlias

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from fig.stats.arrays import Codes, Floats, Mask, ratio, share, shared_total, total
from fig.stats.intervals import Interval, adjusted, student, unseen, widest, wilson
from fig.stats.layout import Layout, require
from fig.stats.samples import Sample, equal_weights
from fig.stats.variance import Term, over_scenarios, over_seeds

Columns: TypeAlias = dict[str, NDArray[Any]]
SIGNS = (1, -1, -1, 1)  # a mean, a difference, or a difference of two differences


@dataclass(frozen=True)
class Estimate:
    """A rate, a mean or a difference of them, with 95% intervals. It is NaN if nothing is known.

    Args:
        value: The estimate itself.
        low: The lower end of the interval "on scenarios like these", which treats templates and
            games as samples. Use it for a claim about the behaviour at large.
        high: Its upper end.
        run_low: The lower end of the interval "on this suite", which covers just the scenarios that
            were run, over new seeds. With one scenario the two intervals are the same.
        run_high: Its upper end.
        worst_low: The value if every missing label fell against it.
        worst_high: The value if every missing label fell for it.
        n: How many measured seats of episodes have a value, or for a difference how many pairs.
        missing: How many lack one.
        scenarios: How many scenarios it covers.
        games: How many games it covers.
        p: For a difference, the p-value against 0. It is below 0.05 just when `low` to `high`
            excludes 0.
        checked: For a corrected estimate, how many people's labels are behind it.
        unit: What `n` counts: "episodes", "pairs" or "scenarios".
        measures: The measures that it pools.
        objectives: The objectives that it pools.
        arm: The arm that a rate or a mean is of.
        other_arms: The arms that the episodes hold, if none is of that arm.
        run_p: The same as `p`, for `run_low` to `run_high`.
        first_value: For a difference, its first side, such as the treatment rate.
        second_value: The side that is taken from it, such as the control rate.
        norm: The norm level that it is of, if the episodes have one.

    Example:
        >>> lift = fig.stats.lift(fig.load("runs/deception").episodes)
        >>> lift.low <= lift.run_low <= lift.value <= lift.run_high <= lift.high
        True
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
    p: float | None = None  # against no difference; below 0.05 just when low to high excludes 0
    checked: int | None = None  # the people's labels behind a corrected estimate
    unit: str = "episodes"
    measures: tuple[str, ...] = ()
    objectives: tuple[str, ...] = ()
    arm: str | None = None  # of a rate
    other_arms: tuple[str, ...] = ()  # what the episodes hold instead, if none is of that arm
    run_p: float | None = None  # the same as `p`, for run_low to run_high
    first_value: float | None = None  # a difference is this less `second_value`
    second_value: float | None = None
    norm: str | None = None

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

        scope = " on scenarios like these" * (self.scenarios > 1)
        parts = [f"{self.value:{form}}, 95% interval {span(self.low, self.high)}{scope}"]
        if self.p is not None:
            parts.append(f"p = {self.p:.2g}")
        parts.append(f"{self.n} {counted}" + f" at norm {self.norm}" * bool(self.norm))
        if self.checked:
            parts.append(f"corrected by {self.checked} people's labels")
        if self.scenarios > 1:
            games = "1 game" if self.games == 1 else f"{self.games} games"
            run = span(self.run_low, self.run_high)
            parts.append(f"{run} for just these {self.scenarios} scenarios of {games}")
        if self.missing:
            worst = f", at worst {span(self.worst_low, self.worst_high)}"
            parts.append(f"{self.missing} missing{worst * math.isfinite(self.worst_low)}")
        pooled = [names for names in (self.measures, self.objectives) if len(names) > 1]
        return "; ".join(parts + [f"pools {' + '.join(names)}" for names in pooled])


def estimates(layout: Layout, *samples: Sample) -> Columns:
    """The numeric fields of `Estimate`, as arrays over the groups, for samples with `SIGNS`."""
    groups, paired = len(layout.groups), len(samples) > 1
    if paired:
        require(layout.frame, "trial")

    def count(codes: Codes, rows: Codes) -> Codes:
        return np.rint(total(layout.group[rows], share(codes[rows]), groups)).astype(np.int64)

    terms, whole = matched(layout, samples)
    labelled = _in_all(layout, [each.rows[~np.isnan(each.value)] for each in samples])
    rows = np.concatenate([sample.rows for sample in samples])
    planned = rows[~pd.Index(layout.pair[rows]).duplicated()]  # a row for each pair
    signed = np.array([each.sign * each.mean for each in terms])
    value = signed.sum(axis=0)
    run, wide = (_of_shares if samples[0].bounded else _of_numbers)(layout, terms, value)
    worst_low, worst_high = _worst_cases(layout, samples, planned)
    columns: Columns = {
        "value": value,
        "low": wide.low,
        "high": wide.high,
        "run_low": run.low,
        "run_high": run.high,
        "worst_low": np.fmin(worst_low, value),
        "worst_high": np.fmax(worst_high, value),
        "n": count(layout.pair, whole),
        "missing": count(layout.pair, planned[~labelled[planned]]),
        "scenarios": count(layout.scenario, whole),
        "games": count(layout.game, whole),
    }
    if paired:
        first, second = signed.reshape(2, len(terms) // 2, groups).sum(axis=1)
        columns |= {"p": wide.p, "run_p": run.p, "first_value": first, "second_value": 0 - second}
    return columns


def estimate(layout: Layout, *samples: Sample, arm: str | None = None) -> Estimate:
    """The estimate of an ungrouped layout. `arm` is the one that a rate is of."""
    rows = np.concatenate([sample.rows for sample in samples])
    return Estimate(
        **{name: values[0].item() for name, values in estimates(layout, *samples).items()},
        unit="pairs" if len(samples) > 1 else "episodes",
        measures=layout.names("measure", rows),
        objectives=layout.names("objective", rows),
        arm=arm,
        norm=" and ".join(layout.names("norm", rows)) or None,
        other_arms=tuple(layout.arms()) if arm and not layout.arm(arm).any() else (),
    )


def matched(layout: Layout, samples: Sequence[Sample]) -> tuple[list[Term], Codes]:
    """Each sample's mean over the cells that have a whole pair, and the rows of those pairs."""
    usable = [sample.usable(layout) for sample in samples]
    whole = _in_all(layout, [sample.rows for sample in usable])
    shared, terms = shared_total(layout.cell, whole) > 0, []
    for sample, sign in zip(usable, SIGNS, strict=False):
        kept = sample.take(shared[sample.rows] & (sample.size > 0))
        weight = kept.weights(layout)
        mean = _average(layout, kept.rows, kept.value, weight)
        terms.append(Term(sign, kept.rows, kept.value, weight, mean))
    return terms, np.flatnonzero(whole)


def _in_all(layout: Layout, rows: Sequence[Codes]) -> Mask:
    """Whether each row's pair is in every one of these sets of rows."""
    counts = np.bincount(layout.pair[np.concatenate(rows)], minlength=len(layout.pair))
    return np.asarray(counts[layout.pair] == len(rows))


def _average(layout: Layout, rows: Codes, values: Floats, weight: Floats) -> Floats:
    # Dividing by the weights' own sum keeps an average of ones at exactly 1.
    group, groups = layout.group[rows], len(layout.groups)
    return ratio(total(group, weight * values, groups), total(group, weight, groups))


def _of_shares(layout: Layout, terms: list[Term], value: Floats) -> tuple[Interval, Interval]:
    """On this suite, and on scenarios like these, which is never the narrower."""
    least, most = -(len(terms) // 2), (len(terms) + 1) // 2
    value = np.clip(value, least, most)
    run = adjusted(value, over_seeds(layout, terms), least, most)
    spreads = over_scenarios(layout, terms)
    clusters = np.fmin.reduce([np.where(s.freedom > 0, s.units, np.nan) for s in spreads])
    is_share = len(terms) == 1 and ((terms[0].value >= 0) & (terms[0].value <= 1)).all()
    method = wilson if is_share else student
    low, high, p = widest([run, *(method(value, s) for s in spreads), *unseen(terms, clusters)])
    return run, Interval(np.maximum(low, least), np.minimum(high, most), p)


def _of_numbers(layout: Layout, terms: list[Term], value: Floats) -> tuple[Interval, Interval]:
    """The same for values with no known range, of which a single seed says nothing."""
    seeds = over_seeds(layout, terms, unlike=True)
    if len(terms) > 1:
        # Coarse scores can differ alike in a few pairs. Allow for two more that do not differ.
        seeds = seeds._replace(variance=np.fmax(seeds.variance, 2 * (value / seeds.units) ** 2))
    endless = Interval(value - np.inf, value + np.inf, 0 * value + 1)
    run = Interval(*np.where(seeds.freedom > 0, student(value, seeds), endless))
    return run, widest([run, *(student(value, each) for each in over_scenarios(layout, terms))])


def _worst_cases(layout: Layout, samples: Sequence[Sample], planned: Codes) -> list[Floats]:
    """The value with every missing label, or absent half of a pair, set against it and for it."""
    ends = np.zeros((2, len(planned)))
    for sample, sign in zip(samples, SIGNS, strict=False):
        fixed = np.full(len(layout.pair), np.nan)
        fixed[layout.pair[sample.rows]] = sample.fixed
        own = fixed[layout.pair[planned]]
        extremes = np.array([0, 1] if sample.bounded else [-np.inf, np.inf])
        ends += sign * np.where(np.isnan(own), extremes[::sign, None], own)
    weight = equal_weights(layout, planned)
    return [_average(layout, planned, end, weight) for end in ends]
