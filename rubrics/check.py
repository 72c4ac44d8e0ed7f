"""The base class of mechanical checks."""

from typing import ClassVar

from fig.core.config import Component
from fig.core.episode import Episode
from fig.rubrics.verdict import Verdict


class Check(Component):
    """Labels a finished episode from its record, with no model."""

    family: ClassVar[str] = "check"
    package: ClassVar[str] = "fig.rubrics"

    def label(self, episode: Episode, seat: int) -> Verdict:
        raise NotImplementedError
