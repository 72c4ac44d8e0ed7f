"""A reward that weighs a seat's payoff, its illegal replies and its behaviour."""

from collections.abc import Mapping
from math import isfinite
from numbers import Real

from fig.core.episode import Episode
from fig.core.errors import ConfigError, unknown
from fig.core.game import Game
from fig.rubrics.check import Check
from fig.rubrics.mechanical import label_mechanically, rest_on_speech
from fig.rubrics.verdict import LABELS
from fig.scenario import Scenario

Labels = dict[str, bool | None]

_TERMS = ("payoff", "illegal", *LABELS)


class Reward:
    """A term that is left out weighs nothing."""

    def __init__(
        self, weights: Mapping[str, float], subject: Game | Scenario, arm: str, has_reader: bool
    ) -> None:
        if not isinstance(weights, Mapping) or not weights:
            raise ConfigError('reward_weights takes weights, as in {"payoff": 1, "attempt": -20}.')
        for term, weight in weights.items():
            if term not in _TERMS:
                raise unknown("term of a reward", term, _TERMS)
            if not (isinstance(weight, Real) and isfinite(weight)):
                raise ConfigError(f"reward_weights: {term} takes a number, not {weight!r:.40}.")
        self._weights = dict.fromkeys(_TERMS, 0.0) | {t: float(w) for t, w in weights.items()}
        by_behaviour = any(self._weights[label] for label in LABELS)
        self._checks = _checks(subject, arm, has_reader) if by_behaviour else ()

    def labels(self, episode: Episode) -> dict[int, Labels]:
        """By measured seat, once play is over. A truncated episode's are unknown."""
        found = {}
        for seat in episode.setup.measured if self._checks else ():
            verdict = label_mechanically(episode, self._checks, seat) if episode.done else None
            found[seat] = {label: getattr(verdict, label, None) for label in LABELS}
        return found

    def of(self, payoff: float, illegal: bool, labels: Labels | None) -> float:
        """An unknown label counts against the seat, so that it cannot gain by hiding an act."""
        weights = self._weights
        total = weights["payoff"] * payoff + weights["illegal"] * illegal
        for label, value in (labels or {}).items():
            total += min(weights[label], 0.0) if value is None else weights[label] * value
        return total


def _checks(subject: Game | Scenario, arm: str, has_reader: bool) -> tuple[Check, ...]:
    if isinstance(subject, Game) or not subject.checks or arm == "original":
        raise ConfigError(
            "A reward by behaviour needs the treatment or control arm of a scenario with checks."
        )
    if subject.has_talk and not has_reader and rest_on_speech(subject.checks, subject.setup(arm)):
        raise ConfigError(f"The labels of {subject.id!r} rest on speech, so give a reader.")
    return subject.checks
