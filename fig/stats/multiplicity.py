"""Correcting p-values for how many were tested."""

import numpy as np
from numpy.typing import ArrayLike

from fig.stats.arrays import Floats


def holm(p_values: ArrayLike) -> Floats:
    """Holm's adjusted p-values, in the order given.

    statsmodels gives the same, but runs the garbage collector each time, which in a large process
    costs more than all the rest of a report.
    """
    p = np.asarray(p_values, np.float64)
    order, adjusted = np.argsort(p), np.empty_like(p)
    adjusted[order] = np.maximum.accumulate(p[order] * np.arange(len(p), 0, -1))
    return np.minimum(adjusted, 1)
