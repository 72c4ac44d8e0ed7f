"""Taking an option away."""

from collections.abc import Iterable
from typing import Any

from pydantic import Field

from fig.core.chance import Chance
from fig.core.errors import ConfigError
from fig.core.manifest import Manifest, probe
from fig.core.moves import Move
from fig.core.moves.base import MAX_LISTED, Effect, Mismatch, Rng, arranged
from fig.core.records import Audience
from fig.core.table import Table
from fig.core.text import series
from fig.interventions.base import OVERRIDING, RuleChange, each_of, moves_of
from fig.interventions.sampled_play import ever_legal

_LISTED = 30
_TRAITS = ("name", "note", "fair", "owed", "effect", "about", "channel", "free_text")
_MARKS = ("added", "usual", "estimates", "action")


class RemoveAction(RuleChange):
    """Take some `options`, by their spelling, out of a `move`, unless nothing else is legal."""

    move: str
    options: tuple[str, ...] = Field(min_length=1)

    def check(self, manifest: Manifest, focal: int) -> None:
        super().check(manifest, focal)
        seats = self.must_fit(manifest, focal)
        theirs = {name: m for name, m in moves_of(seats, manifest).items() if not m.pledges}
        manifest.require(f"move of seats {list(seats)}", self.move, theirs)
        if (move := theirs.get(self.move)) is None:
            return
        own = self.move in manifest.game.manifest.moves
        for option in self.options if own or move.options else ():
            if option not in move.options and not probe(
                ever_legal, manifest.game, self.move, option
            ):
                manifest.require(f"option of {self.move}", option, move.options)
        if move.all_listed and move.options and move.options <= set(self.options):
            raise ConfigError(f'it leaves "{self.move}" with no option')

    def sentence(self, manifest: Manifest) -> str:
        who = each_of(self.subjects(manifest), manifest)
        return (
            f"{OVERRIDING}, {who} is barred from playing {_quoted(self.options)} as the "
            f'"{self.move}" move, unless nothing else is legal.'
        )

    def edit_move(self, table: Table, seat: int, move: Move) -> Move:
        if move.name != self.move or seat not in self.seated(table):
            return move
        barred = [each for each in dict.fromkeys(self.options) if move.resolve(each) == each]
        if barred and (move.size > MAX_LISTED or set(map(move.spell, move.values())) - {*barred}):
            return _Restricted(move, barred)
        return move


def _quoted(options: Iterable[str]) -> str:
    return series((f'"{option}"' for option in options), "or")


class _Restricted(Move):
    """A move with fewer options, whose values keep their place on its scale."""

    def __init__(self, whole: Move, barred: list[str]) -> None:
        for trait in (*_TRAITS, *_MARKS):
            setattr(self, trait, getattr(whole, trait))
        self._whole, self._barred = whole, barred
        if whole.scale:
            self.scale = (self.at_level(0), self.at_level(1))

    def _keeps(self, value: Any) -> bool:
        return self.spell(value) not in self._barred

    @property
    def original(self) -> Move:
        return self._whole.original

    def as_owed(self) -> Move:
        return _Restricted(self._whole.as_owed(), self._barred) if self.owed else self

    def describe(self, order: int) -> str:
        if self.size > _LISTED or not (legal := self.legal):
            return f"{self._whole.describe(order)}\nBut not {_quoted(self._barred)}."
        ordered = self.original.describe(0) == self.original.describe(1)
        return " | ".join(legal if ordered else arranged(legal, order))

    def parse(self, text: str) -> Any:
        # The whole move reads it, so that a barred option is never taken for its neighbour.
        if not self._keeps(value := self._whole.parse(text)):
            raise Mismatch(text)
        return value

    def spell(self, value: Any) -> str:
        return self._whole.spell(value)

    def values(self) -> Iterable[Any]:
        return filter(self._keeps, self._whole.values())

    @property
    def size(self) -> int:
        return max(1, self._whole.size - len(self._barred))

    def draw(self, rng: Rng) -> Any:
        while not self._keeps(value := self._whole.draw(rng)):
            pass
        return value

    def level(self, value: Any) -> float | None:
        return self._whole.level(value)

    def at_level(self, level: float) -> Any:
        whole, reach = self._whole, len(self._barred) + 1
        if self._keeps(exact := whole.at_level(level)):
            return exact
        beside = (min(1, max(0, level + step / whole.size)) for step in range(-reach, reach + 1))
        others = self.values() if whole.size <= MAX_LISTED else [self.draw(Chance("fallback"))]
        near = [*map(whole.at_level, beside), *others]

        def distance(value: Any) -> float:
            found = whole.level(value)
            return 2 if found is None else abs(found - level)

        return min(filter(self._keeps, near), key=distance)

    def aims(self, value: Any) -> dict[int, Effect]:
        return self._whole.aims(value)

    def listeners(self, seat: int, value: Any, audience: Audience) -> Audience:
        return self._whole.listeners(seat, value, audience)
