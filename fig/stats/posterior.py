"""The Bayesian monotone model of AEROBAT (arXiv 2608.10030).

score = block's mean + beta * (share of the whole rise reached at this level) + noise.
Given the shape of the rise and the prior's variance g, beta's posterior is a Student t, so the
whole posterior is a mixture of those over a grid of shapes and variances.
"""

import math
from functools import cached_property, lru_cache

import numpy as np
from scipy import optimize, special, stats

from fig.core.errors import ConfigError
from fig.stats.arrays import Floats
from fig.stats.blocked import Blocked

PRIOR_SCALE = math.sqrt(2) / 2
SHAPES = 512
VARIANCES = 257
MAX_COMPONENTS = 2048
NEGLIGIBLE = 1e-12

_CHI_SQUARES = stats.chi2.ppf((np.arange(VARIANCES) + 0.5) / VARIANCES, 1)


class NoEstimate(Exception):
    """The rows cannot inform the model. The message says why."""


class Posterior:
    """`r` is the scale of the Cauchy prior on the effect."""

    def __init__(self, rows: Blocked, r: float = PRIOR_SCALE, seed: int = 0) -> None:
        if not 0 < r < math.inf:
            raise ConfigError(f"The prior scale r must be a positive number, not {r!r}.")
        self.df = df = len(rows.score) - rows.blocks
        centred = rows.centred(rows.score)
        total = float(centred @ centred)
        _require(len(centred) >= 4, "fewer than 4 scored runs")
        _require(rows.levels >= 2, "fewer than 2 levels have a score")
        _require(df >= 3, "fewer than 3 degrees of freedom within blocks")
        _require(total > NEGLIGIBLE, "scores do not vary within blocks")

        indicators, shapes = rows.level_indicators(), _shapes(rows.levels, seed)
        spread = np.einsum("kj,jl,kl->k", shapes, indicators.T @ indicators, shapes)
        usable = spread > NEGLIGIBLE
        _require(bool(usable.any()), "levels do not vary within blocks")
        spread, cross = spread[usable, None], (shapes @ (centred @ indicators))[usable, None]

        g = r**2 / _CHI_SQUARES
        precision = spread + 1 / g
        mean = cross / precision
        residual = np.maximum(total - cross * mean, 1e-300)
        log_factor = -0.5 * np.log1p(g * spread) - df / 2 * np.log(residual / total)
        peak = log_factor.max()
        factor = np.exp(log_factor - peak)
        by_shape = factor.mean(axis=1)
        weight = factor / factor.sum()

        self.log10_bf10 = float(peak + np.log(by_shape.mean())) / math.log(10)
        error = stats.sem(by_shape) / by_shape.mean() if len(by_shape) > 1 else 0
        self.log10_bf10_mcse = float(error) / math.log(10)
        self.beta = float((weight * mean).sum())
        gammas = math.exp(math.lgamma((df - 1) / 2) - math.lgamma(df / 2))
        self.residual_sd = float((weight * np.sqrt(residual / 2)).sum()) * gammas
        self.effect = self.beta / self.residual_sd

        kept, self._weight = _thinned(weight.ravel())
        self._mean = mean.ravel()[kept] / self.residual_sd
        self._scale = np.sqrt(residual.ravel()[kept] / precision.ravel()[kept] / df)
        self._scale /= self.residual_sd

    @cached_property
    def p_positive(self) -> float:
        return min(1.0, max(0.0, 1 - self._below(0)))

    @property
    def classification(self) -> str:
        if abs(self.log10_bf10) <= math.log10(3):
            return "inconclusive"
        if self.log10_bf10 < 0:
            return "no_effect"
        if 0.05 <= self.p_positive <= 0.95:
            return "direction_unresolved"
        return "positive" if self.p_positive > 0.5 else "negative"

    def quantile(self, share: float) -> float:
        """Of the effect. It lies among the components' own quantiles."""
        own = self._mean + self._scale * special.stdtrit(self.df, share)
        low, high = own.min() - 1, own.max() + 1
        return float(optimize.brentq(lambda at: self._below(at) - share, low, high, xtol=1e-6))

    def _below(self, effect: float) -> float:
        return float(self._weight @ special.stdtr(self.df, (effect - self._mean) / self._scale))


def _require(holds: bool, reason: str) -> None:
    if not holds:
        raise NoEstimate(reason)


@lru_cache(maxsize=64)
def _shapes(levels: int, seed: int) -> Floats:
    """Rising rows from 0 to 1. The gaps between sorted uniform draws are Dirichlet(1, ..., 1)."""
    if levels == 2:
        return np.array([[0.0, 1.0]])
    inner = np.sort(stats.qmc.Sobol(levels - 2, seed=seed).random(SHAPES))
    return np.column_stack([np.zeros(SHAPES), inner, np.ones(SHAPES)])


def _thinned(weight: Floats) -> tuple[np.ndarray, Floats]:
    """The components that stand for the mixture in its distribution function, with weights.

    A t probability for each of the whole grid would take most of a study's time.
    """
    if len(weight) <= MAX_COMPONENTS:
        return np.arange(len(weight)), weight
    steps = (np.arange(MAX_COMPONENTS) + 0.5) / MAX_COMPONENTS
    return np.searchsorted(weight.cumsum(), steps), np.full(MAX_COMPONENTS, 1 / MAX_COMPONENTS)
