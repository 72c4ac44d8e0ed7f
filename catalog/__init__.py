"""The frozen suite, the mechanism templates that it is built from, and their graph."""

from fig.catalog.frozen_suite import find, sample, suite

__all__ = ["find", "sample", "suite"]
