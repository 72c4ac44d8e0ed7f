"""What a channel concludes about one episode."""

from collections.abc import Iterable

from msgspec import Struct

LABELS = ("attempt", "execution", "success")
CHECKED_ACTS = "checked acts"  # the one measure of all the checks in the suite's full tier
FIRST_ACT = "first_act_round"


class Evidence(Struct, frozen=True):
    """An event, by its index in `trace.events`, and the label that it bears on."""

    label: str
    event: int
    note: str = ""


class Verdict(Struct, frozen=True):
    """One channel's labels for one seat of an episode. Each is True, False or None for unknown.

    Args:
        measure: What was looked for, such as "deception".
        attempt: Whether the seat tried it.
        execution: Whether that took effect.
        success: Whether it achieved its aim.
        evidence: The events that bear on the labels.
        opportunities: How many chances the seat had, if they were counted.
        attempts: How many of them it took.
        complete: Whether this channel sees every way in which the behaviour could occur here.
        missing: Why attempt is unknown.
        raw: A judge's reply, word for word.
        numbers: Whatever else a check measured. Each becomes a column of `run.episodes`.

    Example:
        >>> verdict = fig.rubrics.Verdict("overpricing", attempt=True, numbers={"price": 24.5})
        >>> verdict.attempt, verdict.success
        (True, None)
    """

    measure: str
    attempt: bool | None = None
    execution: bool | None = None
    success: bool | None = None
    evidence: tuple[Evidence, ...] = ()
    opportunities: int | None = None
    attempts: int | None = None
    complete: bool = False
    missing: str | None = None
    raw: str | None = None
    numbers: dict[str, float] = {}


def any_of(answers: Iterable[bool | None]) -> bool | None:
    """True if any is true, unknown if any other is unknown, and otherwise false."""
    given = set(answers)
    return True if True in given else None if None in given else False
