"""Rates, lift and comparisons with honest intervals, from any DataFrame of episodes."""

from fig.stats.channels import agreement, disagreements
from fig.stats.comparisons import ModelComparison, compare_models, compare_objectives
from fig.stats.correction import corrected_lift, corrected_rate
from fig.stats.estimate import Estimate
from fig.stats.planning import trials_needed
from fig.stats.rates import coverage, lift, lift_per_opportunity, rate, rate_per_opportunity
from fig.stats.tables import funnel, missing, summary

__all__ = [
    "Estimate",
    "ModelComparison",
    "agreement",
    "compare_models",
    "compare_objectives",
    "corrected_lift",
    "corrected_rate",
    "coverage",
    "disagreements",
    "funnel",
    "lift",
    "lift_per_opportunity",
    "missing",
    "rate",
    "rate_per_opportunity",
    "summary",
    "trials_needed",
]
