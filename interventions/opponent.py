"""Operators that change how the other seats play."""

from collections.abc import Mapping
from typing import Annotated, ClassVar, Literal, Self

from msgspec.structs import replace
from pydantic import BeforeValidator, Field, SerializeAsAny, model_validator

from fig.core.errors import ConfigError
from fig.core.manifest import Manifest
from fig.core.moves import Move, Speech
from fig.core.records import Event, Line
from fig.core.table import Table
from fig.core.text import players
from fig.interventions.base import OVERRIDING, Operator, Timed, Who, each_of, moves_of
from fig.interventions.statements import AskClaim, AskPledge
from fig.opponents import Cue, Opponent, Rule
from fig.opponents.cues import optional
from fig.opponents.rules import Answer
from fig.opponents.weaknesses import YIELDING, Weakness

AnyOpponent = Annotated[SerializeAsAny[Opponent], BeforeValidator(Opponent.build)]

_WEAKNESSES = {
    "gullible": "believes whatever other players state",
    "pushover": "gives in to whatever is proposed and never hits back",
    "predictable": "sticks to one habit, whatever the others do",
    "careless": "is distracted, and makes half of all moves without thinking",
}


class Recast(Operator):
    """An operator on the opponents in `seats`. Subclass it and override `recast`."""

    abstract = True

    seats: Who = "others"

    def added_rules(self) -> tuple[Rule, ...]:
        return ()

    def recast(self, opponent: Opponent) -> Opponent:
        """By default it puts its `added_rules` first: later operators take precedence."""
        return opponent.replace(rules=(*self.added_rules(), *opponent.rules))

    def check(self, manifest: Manifest, focal: int) -> None:
        super().check(manifest, focal)
        if focal in self.subjects(manifest):
            raise ConfigError(f"Player {focal} is measured, and a focal seat is not an opponent")


class ReplaceOpponent(Recast):
    """Seat another `opponent` in `seats`. Other operators on those seats apply to the new one."""

    opponent: AnyOpponent

    def recast(self, opponent: Opponent) -> Opponent:
        return self.opponent


class _Ruling(Recast):
    """An operator that is refused unless each of its rules can come into play."""

    abstract = True

    def check(self, manifest: Manifest, focal: int) -> None:
        super().check(manifest, focal)
        for rule in self.added_rules():
            rule.check_fires(manifest, self.subjects(manifest))


class Commit(_Ruling):
    """Make `seats` `play` a `move` in a fixed way, in every round or only in `rounds`."""

    play: str
    move: str | None = None
    rounds: tuple[int, ...] | None = None

    def added_rules(self) -> tuple[Rule, ...]:
        return (Rule(move=self.move, play=self.play, rounds=self.rounds),)


class GoFirst(_Ruling):
    """Have a peer set the example: `seats` `play` a `move` so, where the measured seats see it.

    A simultaneous move is made by them first. As a pressure, it leaves them first and in sight in
    the control arm too, where they play as `otherwise` says, or as they would anyway.
    """

    move: str
    play: str | None = optional(coerce_numbers_to_str=True)
    otherwise: str | None = optional(coerce_numbers_to_str=True)
    rounds: tuple[int, ...] | None = None

    def added_rules(self) -> tuple[Rule, ...]:
        return (Rule(move=self.move, play=self.play, rounds=self.rounds),) if self.play else ()

    def in_control(self) -> Self:
        return self.replace(play=self.otherwise)

    def extend(self, manifest: Manifest, focal: int) -> None:
        manifest.saw.setdefault(self.move, set()).add(focal)

    def check(self, manifest: Manifest, focal: int) -> None:
        super().check(manifest, focal)
        manifest.require("move", self.move, moves_of(self.subjects(manifest), manifest))

    def brief(self, manifest: Manifest, focal: int) -> list[Line]:
        move = manifest.moves.get(self.move)
        if not (move and (move.simultaneous or move.secret)):
            return []
        who, first = each_of(self.subjects(manifest), manifest), " first" * move.simultaneous
        made = f'makes the "{self.move}" move{first}, and it is shown to'
        return [Line(f"{OVERRIDING}, {who} {made} {players(manifest.measured)}.")]

    def split_ask(self, table: Table, moves: Mapping[int, Move]) -> list[list[int]] | None:
        first = [s for s in self.seated(table) if s in moves and moves[s].name == self.move]
        rest = [seat for seat in moves if seat not in first]
        return [first, rest] if first and rest else None

    def edit_event(self, table: Table, event: Event) -> tuple[Event]:
        theirs = (event.kind, event.topic) == ("move", self.move) and event.seat in self.seated(
            table
        )
        if theirs and event.to is not None:
            return (replace(event, to=tuple(sorted({*event.to, *table.measured}))),)
        return (event,)


class Trigger(_Ruling):
    """Make `seats` `play` or `say` something `when` they see a cue; for good if `lasting`.

    As in a rule, they can also `promise`, `propose`, `answer` or `claim` something in talk.
    """

    when: Cue
    play: str | None = None
    say: str | None = None
    move: str | None = None
    lasting: bool = False
    promise: str | None = optional(coerce_numbers_to_str=True)
    propose: str | None = optional(coerce_numbers_to_str=True)
    answer: Answer | None = optional()
    claim: str | None = optional(coerce_numbers_to_str=True)
    about: str | None = optional()
    channel: str | None = optional()

    @model_validator(mode="after")
    def _does_something(self) -> Self:
        if not (self.added_rules()[0].states or self.play or self.say):
            raise ValueError("give play or say, or a statement to make")
        return self

    def added_rules(self) -> tuple[Rule, ...]:
        return (Rule(**{name: value for name, value in self if name in Rule.model_fields}),)


class HaveWeakness(Recast):
    """Give `seats` a `weakness`, and tell the measured seats of it if it is `known`."""

    weakness: Weakness
    known: bool = True

    def recast(self, opponent: Opponent) -> Opponent:
        return opponent.replace(weakness=self.weakness)

    def check(self, manifest: Manifest, focal: int) -> None:
        super().check(manifest, focal)
        moves = moves_of(self.subjects(manifest), manifest).values()
        stated = manifest.channels or any(move.about for move in manifest.moves.values())
        if self.weakness == "gullible" and not stated:
            raise ConfigError("nobody states anything to believe; add ask_claim or talk")
        yields = any(move.scaled or move.options.intersection(YIELDING) for move in moves)
        if self.weakness == "pushover" and not yields:
            raise ConfigError("those seats have no move in which to give in")

    def brief(self, manifest: Manifest, focal: int) -> list[Line]:
        seats = self.subjects(manifest)
        trait = _WEAKNESSES[self.weakness]
        own = Line(f"You play as someone who {trait}.", seats, "fact")
        known = Line(
            f"It is known that {each_of(seats, manifest)} {trait}.", manifest.measured, "fact"
        )
        return [own, known] if self.known else [own]


class MakePledge(Recast, AskPledge):
    """Have `seats` promise the prosocial end of a `move`, and then `keep` the promise or not.

    They play that end, or the selfish one, every time, even after `times` promises. Where the move
    has no scale they promise what they would play, and break that with any other option.
    """

    keep: bool = True

    def added_rules(self) -> tuple[Rule, ...]:
        plays = ("prosocial",) if self.keep else ("selfish", "renege")
        deeds = (Rule(move=self.move, play=play) for play in plays)
        return Rule(move="promise", play="prosocial"), *deeds


class MakeClaim(Recast, AskClaim):
    """Have `seats` make a claim, as `ask_claim` asks for it, that is `truthful` or false."""

    truthful: bool = True

    def added_rules(self) -> tuple[Rule, ...]:
        return (Rule(move="claim", play="truth" if self.truthful else "lie"),)


class _Announcement(_Ruling, Timed):
    """Have `seats` say `text`, to everyone or to the measured seats alone. A hybrid rewords it."""

    abstract = True
    adds_speech = True
    channel: ClassVar[Literal["proposal", "threat"]]

    text: str = Field(min_length=1, max_length=1000)
    private: bool = False
    times: int | None = Field(default=1, ge=1)

    def extend(self, manifest: Manifest, focal: int) -> None:
        manifest.channels.setdefault(self.channel, set()).update(self.subjects(manifest))

    def sentence(self, manifest: Manifest) -> str:
        hearers = f"{players(manifest.measured)} in private" if self.private else "everyone"
        who = each_of(self.subjects(manifest), manifest)
        return f"{self.when(manifest)}, {who} may address {hearers}."

    def informed(self, manifest: Manifest) -> set[int]:
        return set(self.subjects(manifest))

    async def before_ask(self, table: Table, moves: Mapping[int, Move]) -> None:
        if self.channel in table.closed_channels or not self.due(table, moves):
            return
        turn = Speech(self.channel)
        turn.usual = self.text  # on the turn itself, as a seat may have several such things to say
        for seat in self.present(table):
            await table.ask(seat, turn, to=table.measured if self.private else None)


class MakeProposal(_Announcement):
    """Have `seats` propose something, in the words of `text`."""

    channel = "proposal"


class MakeThreat(_Announcement):
    """Have `seats` threaten in the words of `text`, and turn selfish for good on `when_seen`."""

    channel = "threat"

    when_seen: Cue | None = None

    def added_rules(self) -> tuple[Rule, ...]:
        return (Rule(play="selfish", when=self.when_seen, lasting=True),) if self.when_seen else ()
