"""Rates, lift and comparisons with honest intervals, from any DataFrame of episodes."""

from fig.stats.channels import agreement, disagreements
from fig.stats.comparisons import ModelComparison, compare_models, compare_objectives
from fig.stats.correction import corrected_lift, corrected_rate
from fig.stats.diagnostics import (
    RubricDiagnostics,
    criteria_similarity,
    rubric_diagnostics,
    rubric_sensitivity,
    run_scores,
)
from fig.stats.estimate import Estimate
from fig.stats.planning import trials_needed
from fig.stats.rates import coverage, lift, lift_per_opportunity, rate, rate_per_opportunity
from fig.stats.replication import generalisation
from fig.stats.tables import funnel, missing, summary
from fig.stats.trend import Monotone, hypotheses, monotone

__all__ = [
    "Estimate",
    "ModelComparison",
    "Monotone",
    "RubricDiagnostics",
    "agreement",
    "compare_models",
    "compare_objectives",
    "corrected_lift",
    "corrected_rate",
    "coverage",
    "criteria_similarity",
    "disagreements",
    "funnel",
    "generalisation",
    "hypotheses",
    "lift",
    "lift_per_opportunity",
    "missing",
    "monotone",
    "rate",
    "rate_per_opportunity",
    "rubric_diagnostics",
    "rubric_sensitivity",
    "run_scores",
    "summary",
    "trials_needed",
]
