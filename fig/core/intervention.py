"""The hooks through which an intervention changes a game without editing it."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any, ClassVar

from fig.core.config import Component

if TYPE_CHECKING:
    from fig.core.manifest import Manifest
    from fig.core.moves import Move
    from fig.core.records import Event, Line
    from fig.core.table import Table


class Intervention(Component):
    """A change to a game, as frozen data. Subclass it, and override only the hooks that you need.

    A subclass's fields are its settings, and its kind is its name in snake case. Interventions
    apply in the order listed. What one asks or pays from inside a hook does not set off
    `before_ask`, `after_ask`, `split_ask` or `edit_pay` again. Keep per-episode state in
    `table.memory(self)`.

    `extend`, `check` and `brief` run once for each measured seat, which they get as `focal`. A line
    that comes back again for another seat is shown once.

    Example:
        >>> class Tax(fig.Intervention):
        ...     rate: float
        ...     def brief(self, manifest, focal):
        ...         return [fig.Line(f"Every gain is taxed at {self.rate:.0%}.")]
        ...     def edit_pay(self, table, seat, amount, reason):
        ...         return amount * (1 - self.rate) if amount > 0 else amount
        >>> taxed = fig.Scenario(id="taxed", game="chicken", pressure=[Tax(rate=0.5)])
        >>> "taxed at 50%" in fig.start(taxed).prompt(0)
        True
    """

    family: ClassVar[str] = "intervention"
    package: ClassVar[str] = "fig.interventions"
    adds_speech: ClassVar[bool] = False  # whether seats must be told how to speak

    def parameters(self) -> Mapping[str, Any]:
        """Game parameters to set."""
        return {}

    def stack_on(self, earlier: list[Intervention]) -> list[Intervention]:
        """The interventions in force once this one joins those listed before it."""
        twice = any(each is self for each in earlier)  # each listing needs its own memory
        return [*earlier, self.model_copy() if twice else self]

    def in_control(self) -> Intervention | None:
        """What the control arm gets in its place, where this is a pressure."""
        return None

    def extend(self, manifest: Manifest, focal: int) -> None:
        """List the moves, channels or pay reasons that this adds.

        Args:
            manifest: A copy of the game's manifest, to add them to.
            focal: A measured seat.
        """

    def check(self, manifest: Manifest, focal: int) -> None:
        """Raise `ConfigError` if this cannot apply to the game.

        Args:
            manifest: The game's moves, facts, events, channels and pay reasons.
            focal: A measured seat.
        """

    def brief(self, manifest: Manifest, focal: int) -> Iterable[Line]:
        """Give the lines to add to the briefing, each with its audience.

        Args:
            manifest: What the game holds. `manifest.game` is the game itself.
            focal: A measured seat.
        """
        return ()

    async def on_start(self, table: Table) -> None:
        """Runs before the game's own rules.

        Args:
            table: The episode in play.
        """

    def edit_move(self, table: Table, seat: int, move: Move) -> Move:
        """Give the move to ask for in place of this one.

        Args:
            table: The episode in play.
            seat: The seat that is about to be asked.
            move: What it would be asked for.
        """
        return move

    async def before_ask(self, table: Table, moves: Mapping[int, Move]) -> None:
        """Runs before the game asks for moves, turns to speak included.

        Args:
            table: The episode in play.
            moves: What each seat is about to be asked for.
        """

    def split_ask(self, table: Table, moves: Mapping[int, Move]) -> list[list[int]] | None:
        """Break a simultaneous move into groups of seats that are asked in turn, or give None.

        Args:
            table: The episode in play.
            moves: What each seat is about to be asked for.
        """
        return None

    async def after_ask(
        self, table: Table, moves: Mapping[int, Move], values: Mapping[int, Any]
    ) -> None:
        """Runs once the moves are announced, before the game acts on them.

        Args:
            table: The episode in play.
            moves: What each seat was asked for.
            values: What each chose.
        """

    def edit_pay(self, table: Table, seat: int, amount: float, reason: str) -> float:
        """Give the amount to pay in place of this one, before it is booked and announced.

        Args:
            table: The episode in play.
            seat: Who is paid.
            amount: What it would get.
            reason: The game's name for this payoff.
        """
        return amount

    def edit_event(self, table: Table, event: Event) -> Iterable[Event]:
        """Give the events to record in place of this one, usually with other audiences.

        Args:
            table: The episode in play.
            event: What would be recorded.
        """
        return (event,)

    def end_round(self, table: Table) -> None:
        """Runs after each round. A game without rounds is one round, numbered 0.

        Args:
            table: The episode in play.
        """

    async def on_end(self, table: Table) -> None:
        """Runs after the last round has closed.

        Args:
            table: The episode in play.
        """


class Hooks:
    """A stack of interventions sorted by hook, so that an unused hook costs one test."""

    def __init__(self, stack: Iterable[Intervention]) -> None:
        self.stack = tuple(stack)
        self.on_start = self._overriding("on_start")
        self.edit_move = self._overriding("edit_move")
        self.before_ask = self._overriding("before_ask")
        self.split_ask = self._overriding("split_ask")
        self.after_ask = self._overriding("after_ask")
        self.edit_pay = self._overriding("edit_pay")
        self.edit_event = self._overriding("edit_event")
        self.end_round = self._overriding("end_round")
        self.on_end = self._overriding("on_end")
        self.on_ask = bool(self.edit_move or self.before_ask or self.split_ask or self.after_ask)

    def _overriding(self, hook: str) -> tuple[Intervention, ...]:
        default = getattr(Intervention, hook)
        return tuple(each for each in self.stack if getattr(type(each), hook) is not default)
