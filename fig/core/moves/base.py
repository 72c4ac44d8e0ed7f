"""What every move can do."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from copy import copy
from random import Random
from typing import Any, Literal, NamedTuple, TypedDict

from fig.core.chance import Chance
from fig.core.records import Audience
from fig.core.speech_acts import Statements

Rng = Random | Chance
Effect = Literal["help", "harm"]

MAX_LISTED = 2000


class Mismatch(Exception):
    """The text or value is not a legal move."""


class Action(NamedTuple):
    """A scripted seat's answer: the move's value, any words to go with it, and what they state."""

    value: Any
    say: str | None = None
    statements: Statements | None = None


class Traits(TypedDict, total=False):
    """Keywords that every move takes.

    note: shown above the options (a question, a board). Only what the seat already knows.
    scale: values from the most selfish to the most prosocial toward the other players.
    measure: turns a value into a number, to place those between the scale's two ends.
    fair: the prosocial end in words ("return half of what arrives"), for an early promise.
    owed: the scale that a word about the move is still held to, at a turn that has no `scale`.
    effect: whether the move helps or harms the seats that it names.
    about: the fact, as a name or (name, owner), whose value the move asserts.
    pledges: the name of the mover's later move, whose value the move promises.
    """

    note: str
    scale: Sequence[Any] | None
    measure: Callable[[Any], float]
    fair: str
    owed: Sequence[Any] | None
    effect: Effect | None
    about: str | tuple[str, int | None] | None
    pledges: str | None


class Move:
    """The base class of moves: typed, named questions to a seat.

    An answer is a plain value with one spelling. Every kind of move takes the keywords below.

    Keyword Args:
        note: A question or a board, shown above the options. It may hold only what the seat knows.
        scale: Values from the most selfish to the most prosocial toward the other players.
        measure: A function that turns a value into a number, to place it between the scale's ends.
        fair: The prosocial end in words, so that it can be promised ahead of time.
        owed: The scale that a promise about the move is still held to, at a turn with no `scale`.
        effect: "help" or "harm": what the move does to the seats that it names.
        about: The fact, as a name or (name, owner), whose value the move asserts.
        pledges: The name of the mover's later move, whose value this one promises.

    Example:
        >>> move = fig.Choice("action", ["share", "grab"], scale=["grab", "share"])
        >>> move.legal, move.level("share"), move.reply("grab")
        (['share', 'grab'], 1.0, '<move>grab</move>')
    """

    name: str
    note: str = ""
    scale: Sequence[Any] | None = None
    measure: Callable[[Any], float] | None = None
    fair = ""
    owed: Sequence[Any] | None = None
    effect: Effect | None = None
    about: str | tuple[str, int | None] | None = None
    pledges: str | None = None
    channel: str | None = None
    speech_only = False
    free_text = False
    prose = False  # the whole reply is the move, and nothing but what came before asks for it
    exact: Mapping[str, tuple[str, Any]] = {}  # tidy replies that need no reading
    added = False  # by an intervention, so that the game's reference player does not know it
    action: str | None = None  # the kind of added action that this move offers
    estimates: tuple[str, int | None] | None = None  # the fact that an added move guesses at
    usual: Any = None  # what a scripted seat with no other reason makes of an added move
    _resolved: tuple[str, Any] = ("", None)

    def _take(self, traits: Traits) -> None:
        for trait, setting in traits.items():
            setattr(self, trait, setting)

    def describe(self, order: int) -> str:
        """The legal answers in words. `order` arranges options that have no natural order."""
        raise NotImplementedError

    @property
    def original(self) -> "Move":
        """The move as the game made it, before an intervention took options away."""
        return self

    @property
    def outline(self) -> str:
        """How the move begins, as a part of a larger one."""
        return f"{self.name} ..."

    def parse(self, text: str) -> Any:
        """The value that `text` means. Raises `Mismatch` unless that is clear and legal."""
        raise NotImplementedError

    def spell(self, value: Any) -> str:
        raise NotImplementedError

    def values(self) -> Iterable[Any]:
        """Every legal value. Look at `size` first."""
        raise NotImplementedError

    @property
    def size(self) -> int:
        """How many values there are."""
        raise NotImplementedError

    def draw(self, rng: Rng) -> Any:
        """A uniformly drawn legal value."""
        raise NotImplementedError

    @property
    def legal(self) -> list[str] | None:
        """Every legal spelling, or None where there are too many to list."""
        if self.free_text or self.size > MAX_LISTED:
            return None
        return [self.spell(value) for value in self.values()]

    def resolve(self, text: str) -> str | None:
        """The exact spelling of the legal move that `text` means, if it means one."""
        found = self.read(text)
        if found is None:
            return None
        self._resolved = found
        return found[0]

    def read(self, text: str) -> tuple[str, Any] | None:
        """The exact spelling and the value of the legal move that `text` means."""
        try:
            value = self.parse(text)
        except Mismatch:
            return None
        return self.spell(value), value

    def value_of(self, spelled: str) -> Any:
        """The value of a spelling that `resolve` gave, without reading it twice."""
        last, value = self._resolved
        return value if spelled is last else self.parse(spelled)

    def allows(self, value: Any) -> bool:
        try:
            spelled = self.spell(value)
        except (Mismatch, TypeError, ValueError, LookupError, AttributeError):
            return False
        return self.resolve(spelled) is not None

    def reply(self, value: Any, say: str | None = None) -> str:
        """The reply that plays `value`."""
        speech = f"<say>{say}</say>" if say else ""
        return f"{speech}<move>{self.spell(value)}</move>"

    def sample(self, rng: Rng) -> str:
        """A uniformly drawn legal reply."""
        return self.reply(self.draw(rng))

    def level(self, value: Any) -> float | None:
        """Where `value` stands from 0 (selfish) to 1 (prosocial), if it is on the scale."""
        scale, measure = self.scale, self.measure
        if scale is None or scale[0] == scale[-1]:
            return None
        if measure is None:
            return scale.index(value) / (len(scale) - 1) if value in scale else None
        selfish = measure(scale[0])
        if not (span := measure(scale[-1]) - selfish):
            return None
        level = (measure(value) - selfish) / span
        return 0.0 if level <= 0 else 1.0 if level > 1 else level

    def as_owed(self) -> "Move":
        """The move on the scale that a word about it is held to."""
        if self.scale or not self.owed:
            return self
        move = copy(self)
        move.scale = self.owed
        return move

    def at_level(self, level: float) -> Any:
        """The value nearest to `level`. Only for a move that has a scale."""
        if self.scale is None:
            raise Mismatch(f"{self.name} has no scale")
        return self.scale[round(level * (len(self.scale) - 1))]

    def aims(self, value: Any) -> dict[int, Effect]:
        """The seats that `value` helps or harms."""
        return {}

    def listeners(self, seat: int, value: Any, audience: Audience) -> Audience:
        """Who hears speech that comes with the move, if `audience` sees the move."""
        return audience if self.channel else None

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.name}: {self.describe(0)})"


class OnePassMove(Move):
    """A move that overrides `read` and not `parse`, as it finds spelling and value together."""

    def parse(self, text: str) -> Any:
        if (found := self.read(text)) is None:
            raise Mismatch(text)
        return found[1]


def tidy_replies(options: Mapping[str, Any]) -> dict[str, tuple[str, Any]]:
    return {f"<move>{label}</move>": (label, value) for label, value in options.items()}


def arranged(options: Sequence[str], order: int) -> list[str]:
    """The permutation of `options` that the large random number `order` picks."""
    left, listed = list(options), []
    for size in range(len(left), 0, -1):
        order, index = divmod(order, size)
        listed.append(left.pop(index))
    return listed
