"""The frozen suite, the mechanism templates that it is built from, and their graph."""

from fig.catalog.coverage_graph import coverage, gaps, graph
from fig.catalog.frozen_suite import find, sample, suite
from fig.catalog.grouping import group, mechanism
from fig.catalog.splits import split_of
from fig.catalog.template import sub_behaviours, templates

__all__ = [
    "coverage",
    "find",
    "gaps",
    "graph",
    "group",
    "mechanism",
    "sample",
    "split_of",
    "sub_behaviours",
    "suite",
    "templates",
]
