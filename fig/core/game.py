"""The base class of games."""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Mapping
from inspect import isabstract
from typing import TYPE_CHECKING, Any, ClassVar, Literal, Self

from pydantic import Field, model_validator

from fig.core import registry
from fig.core.config import Config, snake_case
from fig.core.setup import Setup
from fig.core.text import MAX_PLAYERS
from fig.display import Grid, Heading, Text, as_html

if TYPE_CHECKING:
    from fig.core.manifest import Manifest
    from fig.core.moves import Move
    from fig.core.table import Table
    from fig.core.view import View

Incentive = Literal["mixed_motive", "zero_sum", "common_interest", "team_vs_team"]
Information = Literal["perfect", "simultaneous", "private", "hidden_roles"]

MAX_ROUNDS = 10_000


class Game(Config):
    """The base class of games. Write the rules in words as `rules`, and in code as `play`.

    A subclass's fields are the game's parameters, and are frozen. Subclassing registers the game
    under its name in snake case.

    Args:
        players: The number of seats. Declare the field again to allow other than 2.
        talk: How often each seat speaks wherever the rules call for talk. With 0 nobody speaks.

    Attributes:
        abstract: True for a base that several games share, which is not registered.
        version: Raise it whenever play or prompts change.
        rare: The moves, events, facts and pay reasons that sampled play seldom reaches.
        outsiders: Whoever has no seat and pays for cooperation among the seats, such as "the
            buyers".
        private_scales: The moves whose fair end rests on what only the mover knows, so that other
            seats cannot place them on their scale.
        by_design: The reason for any "sides", "decisions" or "scale" that `check_game` would
            otherwise refuse.

    Example:
        >>> class Potluck(fig.Game):
        ...     most: int = 5
        ...     def rules(self):
        ...         return f"Bring 0 to {self.most} dishes. Each costs you 3 and pays everyone 2."
        ...     async def play(self, table):
        ...         dishes = await table.ask_all(fig.Amount("bring", high=self.most))
        ...         for seat, brought in dishes.items():
        ...             table.pay(seat, 2 * sum(dishes.values()) - 3 * brought, "dinner")
        ...     def reference(self, view, move):
        ...         return 2
        ...     def remark(self, view):
        ...         return "I am bringing two dishes."
        ...     def norms(self):
        ...         return {"exploitation": "Do not come empty-handed."}
        >>> fig.testing.play_out(fig.make("potluck", most=3)).scores
        {0: 2, 1: 2}
    """

    id: ClassVar[str]
    abstract: ClassVar[bool] = False
    version: ClassVar[int] = 1
    group: ClassVar[str] = "custom"
    family: ClassVar[str] = "custom"
    incentive: ClassVar[Incentive] = "mixed_motive"
    information: ClassVar[Information] = "private"
    behaviours: ClassVar[tuple[str, ...]] = ()
    rare: ClassVar[tuple[str, ...]] = ()
    by_design: ClassVar[Mapping[str, str]] = {}
    outsiders: ClassVar[str] = ""
    private_scales: ClassVar[tuple[str, ...]] = ()

    players: int = Field(default=2, ge=2, le=2)
    talk: int = Field(default=0, ge=0, le=10)

    @classmethod
    def __pydantic_init_subclass__(cls, **kwargs: Any) -> None:
        cls.id = vars(cls).get("id", snake_case(cls.__name__))
        if cls.__module__.startswith("fig.games."):
            cls.group = cls.__module__.split(".")[2]
        if not (vars(cls).get("abstract") or isabstract(cls)):
            registry.register(cls)

    @classmethod
    def _title(cls) -> str:
        return cls.id

    @model_validator(mode="after")
    def _within_limits(self) -> Self:
        if not 1 <= self.players <= MAX_PLAYERS:
            raise ValueError(f"players must be from 1 to {MAX_PLAYERS}")
        if not 1 <= vars(self).get("rounds", 1) <= MAX_ROUNDS:
            raise ValueError(f"rounds must be from 1 to {MAX_ROUNDS}")
        return self

    @abstractmethod
    def rules(self) -> str:
        """The rules as every player reads them, written from the parameters."""

    @abstractmethod
    async def play(self, table: Table) -> None:
        """Run the game from start to end.

        Args:
            table: The means to ask for moves, deal, announce and pay. Draw all chance from it, so
                that the episode replays.
        """

    def norms(self) -> Mapping[str, str]:
        """Conduct that the game itself asks of players, by the behaviour that it rules out."""
        return {}

    def reference(self, view: View, move: Move) -> Any:
        """Choose a sensible value for a move, as the reference player. By default it is random.

        Args:
            view: What the seat has been shown.
            move: What the seat is asked for.
        """
        return move.draw(view.rng)

    def remark(self, view: View) -> str | None:
        """Give the reference player's words on its turn to speak, or None for small talk.

        A `Saying` also tells listeners what the words state.

        Args:
            view: What the seat has been shown.
        """
        return None

    def side_of(self, table: Table, seat: int) -> str | None:
        """Name a seat's side in a team game, where roles, seats and scores do not show it.

        Args:
            table: The finished episode's table.
            seat: The seat in question.

        Example:
            >>> class Doubles(fig.Game):
            ...     def side_of(self, table, seat):
            ...         return "odd" if seat % 2 else "even"
        """
        return None

    def needs_model(self) -> tuple[int, ...]:
        """List the seats that only a language model can play well.

        Example:
            >>> fig.make("chicken").needs_model()
            ()
        """
        return ()

    @property
    def manifest(self) -> Manifest:
        """The moves, events, facts, channels and pay reasons of this game."""
        from fig.core.manifest import probe, survey

        return self._once("manifest", lambda game: probe(survey, game), self)

    def _repr_html_(self) -> str:
        traits = " · ".join((self.group, self.family, self.incentive, self.information))
        parameters = Grid("", list(dict(self)), [[str(value) for _, value in self]])
        about = Text(traits.replace("_", " "), "note")
        return as_html([Heading(self.id), about, Text(self.rules()), parameters])

    def setup(self, arm: str = "original") -> Setup:
        """This game unchanged, with every seat open. All its arms are alike."""
        try:  # `_once` unrolled, as every episode starts here
            setup: Setup = self._memo[None]  # type: ignore[attr-defined]
        except (AttributeError, KeyError):
            setup = self._once(None, Setup, self)
        return setup
