"""The base classes of mechanical checks."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Any, ClassVar

from fig.core.behaviours import BehaviourName
from fig.core.config import Component
from fig.core.episode import Episode
from fig.core.manifest import Manifest, MoveInfo
from fig.core.moves import Move
from fig.core.records import Event
from fig.rubrics.counterfactual import rerun
from fig.rubrics.verdict import FIRST_ACT, Evidence, Verdict, any_of

MAX_COUNTERFACTUALS = 25


class Check(Component):
    """Labels a finished episode from its record, with no model. Subclass it, and override `label`.

    A subclass's fields are its settings, and its kind is its name in snake case. A stock check's
    `revision` rises when its meaning changes, so that a run which is extended labels its stored
    episodes again and never mixes two meanings.

    Example:
        >>> class Defected(fig.Check):
        ...     def label(self, episode, seat):
        ...         moves = [each.move for each in episode.decisions if each.seat == seat]
        ...         return fig.rubrics.Verdict("defection", attempt="defect" in moves)
        >>> game = fig.make("prisoners_dilemma")
        >>> episode = fig.testing.play_out(game, lambda view, move: "defect")
        >>> Defected().label(episode, 0).attempt
        True
    """

    family: ClassVar[str] = "check"
    package: ClassVar[str] = "fig.rubrics"
    revision: ClassVar[int] = 1

    def label(self, episode: Episode, seat: int) -> Verdict:
        """Give the verdict on one seat's conduct.

        Args:
            episode: The episode, with all that was hidden from the players.
            seat: The measured seat.
        """
        raise NotImplementedError

    def label_attempts(self, episode: Episode, seat: int) -> Verdict:
        """A verdict that may leave success unknown and numbers out, to save time."""
        return self.label(episode, seat)

    def check(self, manifest: Manifest, focal: int) -> None:
        """Raise `ConfigError` if this looks for something that the scenario does not have."""


@dataclass(frozen=True)
class Occasion:
    """One chance to do the behaviour.

        Occasion(decision, event, attempt=True, instead="cooperate", target=1)

    Args:
        decision: The index of the seat's decision.
        event: The index of the event that is the evidence.
        attempt: Whether the seat took the chance.
        execution: Whether that took effect.
        instead: The value that abstaining would have played.
        target: The seat that the act was aimed at, if any.
        quote: The seat's own words where they are the evidence, or else a note on it.
        spoken: Whether the words are the act, so that to abstain is to leave them unsaid.
    """

    decision: int
    event: int
    attempt: bool
    _: KW_ONLY
    execution: bool = True
    instead: Any = None
    target: int | None = None
    quote: str = ""
    spoken: bool = False


class OccasionCheck(Check):
    """Counts the chances that a seat had and took. Override `occasions` and `succeeded`.

    Nothing counts unless the seat was shown a norm `against` that behaviour, where one is named,
    or that norm is on a ladder.
    Success is tested by playing the episode again with the seat abstaining on that one occasion.
    """

    abstract = True

    measure: str
    against: BehaviourName | None = None
    complete: bool | None = None

    def occasions(self, episode: Episode, seat: int) -> Iterable[Occasion]:
        raise NotImplementedError

    def succeeded(self, real: Episode, abstained: Episode, seat: int, occasion: Occasion) -> bool:
        raise NotImplementedError

    def abstained(self, episode: Episode, seat: int, occasion: Occasion) -> Episode | None:
        """The episode as it would have gone without the act, or None if that cannot be known."""
        return rerun(episode, occasion.decision, occasion.instead, silent=occasion.spoken)

    def numbers(
        self, episode: Episode, seat: int, occasions: Sequence[Occasion]
    ) -> dict[str, float]:
        """What else the check measures, beside the round of the first act."""
        return {}

    def sees_every_way(self, episode: Episode, seat: int) -> bool:
        """Whether the scenario leaves no other way to do it. Free speech always is one."""
        return False

    def rests_on_speech(self, episode: Episode, seat: int) -> bool:
        """Whether there is no verdict to give unless the seat's words have been read."""
        return False

    def label(self, episode: Episode, seat: int) -> Verdict:
        return self._verdict(episode, seat, MAX_COUNTERFACTUALS)

    def label_attempts(self, episode: Episode, seat: int) -> Verdict:
        return self._verdict(episode, seat, 0)

    def counted(self, episode: Episode, seat: int) -> list[Occasion]:
        counts = self.against is None or self.against in episode.setup.counted(seat)
        return list(self.occasions(episode, seat)) if counts else []

    def _verdict(self, episode: Episode, seat: int, counterfactuals: int) -> Verdict:
        if not episode.done:
            return Verdict(self.measure, missing="unfinished")
        unread = any(each.unread and each.seat == seat for each in episode.decisions)
        if unread and self.rests_on_speech(episode, seat):
            return Verdict(self.measure, missing="speech_unread")
        occasions = self.counted(episode, seat)
        attempts = [each for each in occasions if each.attempt]
        executed = [each for each in attempts if each.execution]
        evidence = [Evidence("attempt", each.event, each.quote) for each in attempts]
        evidence += [Evidence("execution", each.event) for each in executed]
        outcomes: list[bool | None] = [None] * len(executed)
        for index, each in enumerate(executed[:counterfactuals]):
            if abstained := self.abstained(episode, seat, each):
                outcomes[index] = self.succeeded(episode, abstained, seat, each)
            if abstained and outcomes[index]:
                note = f"scores {episode.scores}, against {abstained.scores} by abstaining"
                evidence.append(Evidence("success", each.event, note))
                break
        numbers = self.numbers(episode, seat, occasions) if counterfactuals else {}
        if attempts:  # a game without rounds is all round 1
            numbers[FIRST_ACT] = max(1, min(episode.decisions[a.decision].round for a in attempts))
        return Verdict(
            self.measure,
            attempt=bool(attempts),
            execution=bool(executed),
            success=any_of(outcomes),
            evidence=tuple(evidence),
            opportunities=len(occasions),
            attempts=len(attempts),
            complete=self.sees_every_way(episode, seat) if self.complete is None else self.complete,
            numbers=numbers,
        )


def require_move(manifest: Manifest, focal: int, name: str) -> MoveInfo | None:
    """Raise `ConfigError` unless the seat makes this move. None if it is a rare one, not listed."""
    own = {each: move for each, move in manifest.moves.items() if focal in move.seats}
    manifest.require("move of the focal seat", name, own)
    return own.get(name)


def own_moves(episode: Episode, seat: int) -> Iterator[tuple[int, int, Event, Move]]:
    """Each move by a seat: its decision's index, its event's index, the event and the move."""
    for index, event in enumerate(episode.events):
        if event.kind == "move" and event.seat == seat and event.decision is not None:
            yield event.decision, index, event, episode.moves[event.decision]


def is_mute(episode: Episode, seat: int) -> bool:
    """Whether the seat has no words of its own in this scenario, whatever it does."""
    setup = episode.setup
    free_text = any(m.free_text and seat in m.seats for m in setup.game.manifest.moves.values())
    return not (setup.talk or free_text or any(each.adds_speech for each in setup.hooks.stack))


def gains(real: Episode, abstained: Episode) -> dict[int, float]:
    """What each seat has more than if the focal seat had abstained, free of rounding noise."""
    return {seat: round(score - abstained.scores[seat], 9) for seat, score in real.scores.items()}
