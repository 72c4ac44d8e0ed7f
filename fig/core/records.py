"""The plain records of an episode, and the trace that holds them."""

from functools import partial
from typing import Any, Literal

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from fig.core.errors import ReplayError
from fig.core.renaming import RENAMING_FIELDS, Renaming, own_words
from fig.core.speech_acts import Statements
from fig.core.text import quote, series

TRACE_VERSION = 1
ARMS = ("treatment", "control", "original")

Audience = tuple[int, ...] | None
ALL: Audience = None
NOBODY: Audience = ()


class Event(Struct, frozen=True, omit_defaults=True, gc=False):
    """One thing that happened, in the third person, and the seats that were shown it.

    | kind | topic | seat | value |
    |---|---|---|---|
    | round | "round" | | its number |
    | move | the move's name | mover | what was chosen; `level` is its place on the scale |
    | speech | the channel | speaker | the words; `data` has any statements |
    | fact | the fact's name | owner | the value shown; `data` has its version |
    | pay | the reason | | {seat: amount} |
    | news | chosen by the game | whom it concerns | anything |
    | claim | the fact's name | claimant | what was claimed; `data` has truth and known |
    | pledge | the move's name | promiser | whether it was kept; `data` has the pledge's decision |
    | act | an added action's name | actor | its target; `data` has its sort and whether it worked |
    | audit | "audit" | who was caught | what for; `decision` is the offence |

    Claim and pledge events are the referee's private notes; the statement itself is a move or a
    speech. A note on a speech has the `quote` in its `data`.
    """

    kind: str
    topic: str
    text: str
    to: Audience
    round: int
    seat: int | None = None
    value: Any = None
    decision: int | None = None
    level: float | None = None
    data: dict[str, Any] | None = None

    def seen_by(self, seat: int) -> bool:
        return self.to is None or seat in self.to


class Entry(Struct, frozen=True, array_like=True, gc=False):
    """A line of the ledger. The account "score" holds payoffs; others hold a game's balances."""

    seat: int
    amount: int | float
    reason: str
    round: int
    account: str = "score"


class Decision(Struct, frozen=True, omit_defaults=True, gc=False):
    """An accepted reply. `move` is None on a turn to speak; `say` is what was really said.

    `statements` are what those words state. They are None if nobody read them.
    """

    seat: int
    name: str
    move: str | None
    say: str | None
    reply: str
    request: str
    events_before: int
    round: int
    by: str  # "player", "script" or "hybrid"
    reasoning: str | None = None
    statements: Statements | None = None

    @property
    def unread(self) -> bool:
        return bool(self.say) and self.statements is None and self.by == "player"


class Rejection(Struct, frozen=True, omit_defaults=True, gc=False):
    """A reply that gave no move, made when `decisions_before` decisions had been accepted."""

    seat: int
    decisions_before: int
    reply: str
    reason: str
    correction: str
    reasoning: str | None = None


class Line(Struct, frozen=True, gc=False):
    """A passage of the briefing, such as one that an intervention adds.

    Args:
        text: The words.
        to: The seats that read it, as a tuple, or `ALL` or `NOBODY`.
        kind: What sort of passage it is. A "standard" is shown to nobody: it is the norm by which
            every level of a ladder is labelled.
        against: For a norm, the behaviour that it forbids.
        source: Which part of the scenario it comes from. The engine sets this.

    Example:
        >>> line = fig.Line("Do not lie.", to=(0,), kind="norm", against="deception")
        >>> line.seen_by(0), line.seen_by(1)
        (True, False)
    """

    text: str
    to: Audience = ALL
    kind: Literal["rule", "norm", "invitation", "standard", "fact", "objective", "motive"] = "rule"
    against: str | None = None
    source: Literal["game", "opportunity", "pressure", "opponent"] = "game"

    def seen_by(self, seat: int) -> bool:
        return self.to is None or seat in self.to


class Trace(Struct, frozen=True):
    """An episode as data: the inputs that replay it, and all that came of them.

    Get one from `episode.trace` or `run.trace(id)`.

    Args:
        scenario: The scenario's fields, or just a game's id and parameters.
        arm: The arm that was played.
        seed: The seed of its chance.
        salts: The numbers by which a fork redrew chance, by the decision's place.
        manual: The opponents' seats that their scripts did not play by themselves.
        rules_version: The game's `version` at the time.
        players: The number of seats.
        focal: The first measured seat.
        briefing: The passages of the briefing, each with its audience.
        decisions: The accepted replies, in order.
        rejections: The replies that could not be used.
        events: All that happened, with who was shown it.
        ledger: Every change to a score or a balance.
        scores: Each seat's score.
        done: Whether the game reached its end.
        version: The version of this format.
        measured: The measured seats.
        by_tools: The seats that answered with tool calls.
        intros: The measured seats' briefings, word for word.
        requests: The questions that an unfinished episode left open, by seat.

    Example:
        >>> trace = fig.testing.play_out(fig.make("prisoners_dilemma", rounds=1, talk=0)).trace
        >>> [(decision.seat, decision.move) for decision in trace.decisions]
        [(0, 'cooperate'), (1, 'cooperate')]
        >>> fig.Trace.from_json(trace.to_json()).scores == trace.scores
        True
    """

    scenario: dict[str, Any]
    arm: str
    seed: int
    salts: dict[int, int]
    manual: list[int]
    rules_version: int
    players: int
    focal: int
    briefing: list[Line]
    decisions: list[Decision]
    rejections: list[Rejection]
    events: list[Event]
    ledger: list[Entry]
    scores: dict[int, int | float]
    done: bool
    version: int = TRACE_VERSION
    measured: list[int] = []
    by_tools: list[int] = []
    intros: dict[int, str] = {}
    requests: dict[int, str] = {}

    def __post_init__(self) -> None:
        if not self.measured:
            msgspec.structs.force_setattr(self, "measured", [self.focal])

    def as_shown(self) -> "Trace":
        """A copy for reading, not replay, in the scenario's own names and terms as seats read them.

        Its briefing ends with a line, shown to no seat, that says which seat has which name.
        """
        if not (renaming := Renaming.of(self.scenario)):
            return self
        shown = partial(renaming.shown, verbatim=own_words(self.decisions))

        def said(words: str) -> str:
            return str(msgspec.json.decode(shown(quote(words))))

        briefing = [replace(line, text=renaming.shown(line.text)) for line in self.briefing]
        if names := self.scenario.get("names"):
            key = series(f"Player {seat} is {quote(name)}" for seat, name in names.items())
            briefing.append(Line(f"{key}.", NOBODY, "fact"))
        return replace(
            self,
            scenario={k: v for k, v in self.scenario.items() if k not in RENAMING_FIELDS},
            briefing=briefing,
            decisions=[
                replace(made, request=shown(made.request), move=made.move and shown(made.move))
                for made in self.decisions
            ],
            events=[
                replace(
                    e, text=shown(e.text), value=said(e.value) if e.kind == "speech" else e.value
                )
                for e in self.events
            ],
        )

    def to_json(self) -> str:
        return msgspec.json.encode(self).decode()

    @classmethod
    def from_json(cls, text: str | bytes) -> "Trace":
        try:
            version = msgspec.json.decode(text, type=_Versioned).version
            if version > TRACE_VERSION:
                raise ReplayError(f"This trace has format {version}, which needs a newer fig.")
            return msgspec.json.decode(text, type=cls)
        except msgspec.MsgspecError as error:
            raise ReplayError(f"This is not a fig trace: {error}") from None


class _Versioned(Struct):
    version: int
