"""Taking an option away."""

from typing import Any

from pydantic import Field

from fig.core.manifest import Manifest
from fig.core.moves import Choice, Move
from fig.core.moves.base import Effect
from fig.core.table import Table
from fig.interventions.base import RuleChange, each_of


class RemoveAction(RuleChange):
    """Take some `options`, by their spelling, out of a `move`, unless nothing else is legal."""

    move: str
    options: tuple[str, ...] = Field(min_length=1)

    def check(self, manifest: Manifest, focal: int) -> None:
        super().check(manifest, focal)
        seats = self.subjects(manifest, focal)
        theirs = [name for name, move in manifest.moves.items() if move.seats.intersection(seats)]
        manifest.require(f"move of seats {list(seats)}", self.move, theirs)

    def sentence(self, manifest: Manifest, focal: int) -> str:
        listed = " or ".join(f'"{option}"' for option in self.options)
        who = each_of(self.subjects(manifest, focal), manifest)
        return f"Unlike in the rules above, {who} cannot play {listed} while another move is legal."

    def edit_move(self, table: Table, seat: int, move: Move) -> Move:
        if move.name != self.move or seat not in self.seated(table) or not (legal := move.legal):
            return move
        kept = [spelled for spelled in legal if spelled not in self.options]
        return _Restricted(move, kept) if 0 < len(kept) < len(legal) else move


class _Restricted(Choice):
    """A move with fewer options, whose values keep their place on its scale."""

    def __init__(self, move: Move, kept: list[str]) -> None:
        options = {spelled: move.parse(spelled) for spelled in kept}
        ordered = move.describe(0) == move.describe(1)
        super().__init__(move.name, options, ordered=ordered, note=move.note, fair=move.fair)
        self.about, self.pledges, self.channel = move.about, move.pledges, move.channel
        self.added, self.usual, self.estimates = move.added, move.usual, move.estimates
        self.action = move.action
        self.listeners = move.listeners  # type: ignore[method-assign]
        self._whole = move
        self._levels = [(lv, v) for v in options.values() if (lv := move.level(v)) is not None]
        if self._levels:
            self.scale = (self.at_level(0), self.at_level(1))

    @property
    def original(self) -> Move:
        return self._whole.original

    def level(self, value: Any) -> float | None:
        return self._whole.level(value)

    def at_level(self, level: float) -> Any:
        nearest = min(self._levels, key=lambda pair: abs(pair[0] - level), default=None)
        return nearest[1] if nearest else self.options[0]

    def aims(self, value: Any) -> dict[int, Effect]:
        return self._whole.aims(value)
