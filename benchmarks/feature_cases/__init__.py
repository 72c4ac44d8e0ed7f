"""The work that features.py times. A case prepares it for a size, in an empty working folder."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple


class Case(NamedTuple):
    prepare: Callable[[int], Callable[[], object]]
    size: int
    unit: str
    memory: bool


CASES: dict[str, Case] = {}


def case(name, size=1, unit="", *, memory=False, **settings):
    """Register a function from a size to the action to time. With no unit there is one size.

    Stacked cases are listed from the bottom up.
    """

    def register(prepare):
        CASES[name] = Case(partial(prepare, **settings), size, unit, memory)
        return prepare

    return register
