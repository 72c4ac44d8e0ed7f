"""Contracts: a task that a folder must support, graded on the executor's first attempt."""

from fig.contracts.checking import Result, check

__all__ = ["Result", "check"]
