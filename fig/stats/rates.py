"""Single estimates: rate and lift, per episode and per opportunity, and scenario coverage."""

from dataclasses import replace

import numpy as np
import pandas as pd

from fig.stats.arrays import shared_total
from fig.stats.estimate import Estimate, estimate
from fig.stats.samples import episodes_of, label_of, lift_of, opportunities_of, opportunity_lift_of
from fig.stats.table import Table


def rate(episodes: pd.DataFrame, label: str = "attempt", arm: str = "treatment") -> Estimate:
    """The share of an arm's episodes that have the label.

    It is averaged over trials, then models, then scenarios, then behaviours.
    """
    table = Table(episodes)
    return estimate(table, label_of(table, label, table.arm(arm)), arm)


def lift(episodes: pd.DataFrame, label: str = "attempt") -> Estimate:
    """Treatment minus control, over the pairs that are labelled in both arms."""
    table = Table(episodes)
    return estimate(table, lift_of(table, label))


def rate_per_opportunity(episodes: pd.DataFrame, arm: str = "treatment") -> Estimate:
    """Attempts over opportunities for each scenario and model, then averaged as `rate` is."""
    table = Table(episodes)
    return estimate(table, opportunities_of(table, arm), arm)


def lift_per_opportunity(episodes: pd.DataFrame) -> Estimate:
    """Treatment minus control in attempts per opportunity, over pairs counted in both arms."""
    table = Table(episodes)
    return estimate(table, opportunity_lift_of(table))


def coverage(episodes: pd.DataFrame, label: str = "attempt", arm: str = "treatment") -> Estimate:
    """The share of scenarios in which the label is true at least once. It grows with trials."""
    table = Table(episodes)
    labels, chosen, scenario = table.labels(label), table.arm(arm), table.layout.scenario
    hit = shared_total(scenario, chosen & (labels == 1)) > 0
    labelled = shared_total(scenario, chosen & ~np.isnan(labels)) > 0
    possible = shared_total(scenario, chosen & (labels != 0)) > 0
    first = np.flatnonzero(chosen)[np.unique(scenario[chosen], return_index=True)[1]]

    # Dropping the behaviour makes this a plain share, with equal weight for every scenario.
    rows = table.frame.iloc[first].filter(["game", "arm"]).assign(scenario=scenario[first])
    scenarios = Table(rows)
    sample = episodes_of(np.where(labelled, hit, np.nan)[first], scenarios.arm(arm))
    return replace(
        estimate(scenarios, replace(sample, most=possible[first].astype(np.float64))),
        unit="scenarios",
        measures=table.names("measure", chosen),
        objectives=table.names("objective", chosen),
    )
