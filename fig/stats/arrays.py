"""Grouped sums over integer codes, which is all the grouping that the estimators need."""

from typing import TypeAlias

import numpy as np
import pandas as pd
from numpy.typing import NDArray

Floats: TypeAlias = NDArray[np.float64]
Codes: TypeAlias = NDArray[np.int64]
Mask: TypeAlias = NDArray[np.bool_]


def combine(first: Codes, *others: Codes) -> Codes:
    """One code for each distinct combination, numbered from 0 in order of appearance."""
    combined = first
    for other in others:
        combined = pd.factorize(combined * (other.max(initial=0) + 1) + other)[0].astype(np.int64)
    return combined


def total(codes: Codes, values: Floats | Mask, size: int = 0) -> Floats:
    """The sum of `values` for each code."""
    return np.bincount(codes, values, size).astype(np.float64)


def shared_total(codes: Codes, values: Floats | Mask) -> Floats:
    """For each row, the sum of `values` over the rows with its code."""
    return total(codes, values)[codes]


def share(codes: Codes) -> Floats:
    """One over the number of rows with each row's code, so that a sum counts each code once."""
    return 1 / np.bincount(codes)[codes]


def distinct(codes: Codes, within: Codes) -> Floats:
    """For each row, how many codes occur among the rows of its `within`, in which they nest."""
    return np.rint(shared_total(within, share(codes)))


def ratio(top: Floats, bottom: Floats, otherwise: float = np.nan) -> Floats:
    """`top / bottom` where `bottom` is positive."""
    out = np.full(np.broadcast(top, bottom).shape, otherwise, np.float64)
    np.divide(top, bottom, out=out, where=bottom > 0)
    return out
