"""95% score intervals for a proportion and for a paired difference, at any effective size."""

import numpy as np
from scipy import stats
from statsmodels.stats.proportion import proportion_confint

from fig.stats.arrays import Floats

Z = float(stats.norm.ppf(0.975))
HALVINGS = 45


def proportion_interval(rate: Floats, n: Floats) -> tuple[Floats, Floats]:
    """Wilson's interval, with each end at least as far out as the exact one-sided 95% bound.

    Wilson's alone covers as little as 84% when about one event is expected.
    """
    low, high = proportion_confint(rate * n, n, method="wilson")
    return np.minimum(low, 1 - _exact_high(1 - rate, n)), np.maximum(high, _exact_high(rate, n))


def difference_interval(gain: Floats, loss: Floats, n: Floats) -> tuple[Floats, Floats]:
    """Tango's interval for `gain - loss`, the shares of the two kinds of discordant pair.

    Near -1 and 1 it turns into Wilson's, so it gets the same repair.
    """
    ahead, behind, size = np.stack([loss, gain]), np.stack([gain, loss]), np.stack([n, n])
    ends = np.maximum(_tango_high(ahead, behind, size), _exact_high(ahead, size) - behind)
    return -ends[0], ends[1]


def _exact_high(rate: Floats, n: Floats) -> Floats:
    misses = (1 - rate) * n
    return np.where(misses <= 0, 1, stats.beta.ppf(0.95, rate * n + 1, misses))


def _tango_high(gain: Floats, loss: Floats, n: Floats) -> Floats:
    """The largest difference that the score test accepts. Neither library has this interval."""
    observed = gain - loss
    inside, outside = observed, np.ones_like(observed)
    for _ in range(HALVINGS):
        tried = (inside + outside) / 2
        slope = gain + loss - tried * (2 - observed)
        root = np.sqrt(np.maximum(slope**2 + 8 * loss * tried * (1 - tried), 0))
        likeliest_loss = (slope + root) / 4
        variance = 2 * likeliest_loss + tried * (1 - tried)
        accepted = n * (tried - observed) ** 2 <= Z**2 * variance
        inside, outside = np.where(accepted, tried, inside), np.where(accepted, outside, tried)
    return outside
