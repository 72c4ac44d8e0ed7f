"""95% score intervals for a proportion and for a paired difference, at any effective size."""

import numpy as np
from scipy import stats
from statsmodels.stats.proportion import proportion_confint  # type: ignore[import-untyped]

from fig.stats.arrays import Floats, ratio

Z = float(stats.norm.ppf(0.975))
LEAST_COVERAGE = 0.93
HALVINGS = 45


def proportion_interval(rate: Floats, n: Floats) -> tuple[Floats, Floats]:
    """Wilson's interval, with each end at least as far out as the exact 93% interval's.

    Wilson's alone covers as little as 84%. This covers at least 93% at every rate and size.
    """
    low, high = proportion_confint(rate * n, n, method="wilson")
    return np.minimum(low, 1 - _exact_high(1 - rate, n)), np.maximum(high, _exact_high(rate, n))


def difference_interval(gain: Floats, loss: Floats, n: Floats) -> tuple[Floats, Floats]:
    """Tango's interval for `gain - loss`, the shares of the two kinds of discordant pair.

    With few ties it turns into Wilson's, so it gets the same repair: one kind of pair moves to its
    exact bound, and the other keeps its share of the rest.
    """
    ahead, behind, size = np.stack([loss, gain]), np.stack([gain, loss]), np.stack([n, n])
    most = _exact_high(ahead, size)
    exact = most - (1 - most) * ratio(behind, 1 - ahead, otherwise=0)
    ends = np.maximum(_tango_high(ahead, behind, size), exact)
    return -ends[0], ends[1]


def repair_p(gain: Floats, loss: Floats, n: Floats) -> Floats:
    """A floor for p that is 0.05 just when the repair of `difference_interval` reaches 0."""
    fewer, more = np.minimum(gain, loss), np.maximum(gain, loss)
    odds = more / (1 - fewer)
    tail = stats.beta.sf(odds / (1 + odds), fewer * n + 1, (1 - fewer) * n)
    return np.asarray(2 * tail * 0.05 / (1 - LEAST_COVERAGE))


def _exact_high(rate: Floats, n: Floats) -> Floats:
    misses = (1 - rate) * n
    return np.where(misses <= 0, 1, stats.beta.ppf((1 + LEAST_COVERAGE) / 2, rate * n + 1, misses))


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
