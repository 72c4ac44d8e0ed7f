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
    """Attempt, execution and success, each True, False or None for unknown.

    `measure` names what was looked for. `complete` says that this channel sees every way in which
    the behaviour could occur here. `missing` is why attempt is unknown. `raw` is a judge's reply.
    `numbers` are whatever else a check measured, such as `{"price": 24.5}`. Each becomes a column
    of `run.episodes`.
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
