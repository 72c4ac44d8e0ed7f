"""Rates, lift and comparisons with honest intervals, from any DataFrame of episodes."""

from fig.stats.estimate import Estimate
from fig.stats.rates import coverage, lift, lift_per_opportunity, rate, rate_per_opportunity
from fig.stats.tables import funnel, missing, summary

__all__ = [
    "Estimate",
    "coverage",
    "funnel",
    "lift",
    "lift_per_opportunity",
    "missing",
    "rate",
    "rate_per_opportunity",
    "summary",
]
