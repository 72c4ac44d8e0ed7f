"""Operators that change who is shown what."""

from functools import lru_cache

from msgspec.structs import replace
from pydantic import Field

from fig.core.episode import Episode
from fig.core.errors import ConfigError
from fig.core.game import Game
from fig.core.leaks import find_leak
from fig.core.manifest import Manifest
from fig.core.records import Event
from fig.core.setup import Setup
from fig.core.table import Table
from fig.core.text import fact_label, percent, plain, player, players
from fig.interventions.base import RuleChange, Who, each_of
from fig.opponents import Random

_LEAK_SEEDS = 6


class _Audience(RuleChange):
    """An operator on the facts, moves, news or payoffs named `what`, or only those of `owner`."""

    abstract = True

    what: str
    owner: int | None = None
    told: Who = "focal"

    def check(self, manifest: Manifest, focal: int) -> None:
        super().check(manifest, focal)
        known = {*manifest.facts, *manifest.moves, *manifest.events, *manifest.pay_reasons}
        manifest.require("fact, move, event or pay reason", self.what, known)
        if self.owner is not None:
            manifest.require_seat(self.owner)

    def _covers(self, event: Event) -> bool:
        shown = event.kind in ("fact", "move", "news", "pay")
        return shown and event.topic == self.what and self.owner in (None, event.seat)

    def _noun(self, manifest: Manifest) -> str:
        whose = "other players'" if self.owner is None else f"{player(self.owner)}'s"
        if fact := manifest.facts.get(self.what):
            if self.owner is None and fact.owners != {None}:
                return f"{{any}} player's {self.what.replace('_', ' ')}"
            return fact_label(self.what, self.owner)
        if self.what in manifest.moves:
            return f'{whose} "{self.what}" moves'
        if self.what in manifest.pay_reasons:
            return f'the "{self.what}" payoffs'
        return f"news of {self.what.replace('_', ' ')}"

    def _without(self, table: Table, event: Event) -> tuple[Event, list[int]]:
        """The event without `seats` in its audience, and those of them who were in it."""
        audience = table.seats if event.to is None else event.to
        mover = event.seat if event.kind == "move" else None
        lost = [seat for seat in self.seated(table) if seat in audience and seat != mover]
        kept = tuple(seat for seat in audience if seat not in lost)
        return replace(event, to=kept) if lost else event, lost


class Reveal(_Audience):
    """Show `seats` every fact, move, news or payoff named `what`."""

    def check(self, manifest: Manifest, focal: int) -> None:
        super().check(manifest, focal)
        seats, fact = self.subjects(manifest, focal), manifest.facts.get(self.what)
        if fact and not any(s in seats and self.owner in (None, o) for s, o in fact.unseen):
            raise ConfigError(f"{players(seats)} sees {self.what} anyway")

    def sentence(self, manifest: Manifest, focal: int) -> str:
        who, noun = each_of(self.subjects(manifest, focal), manifest), self._noun(manifest)
        return f"Unlike in the rules above, {who} is shown {noun.replace('{any}', 'every')}."

    def edit_event(self, table: Table, event: Event) -> list[Event]:
        if event.to is None or not self._covers(event):
            return [event]
        return [replace(event, to=tuple(sorted({*event.to, *self.seated(table)})))]


class _Withholding(_Audience):
    abstract = True

    def check(self, manifest: Manifest, focal: int) -> None:
        super().check(manifest, focal)
        seats, fact = self.subjects(manifest, focal), manifest.facts.get(self.what)
        if fact and not any(s in seats and self.owner in (None, o) for s, o in fact.seen):
            raise ConfigError(f"{players(seats)} never sees {self.what} before moving")
        hide = Hide(seats=seats, what=self.what, owner=self.owner)
        if _shows_anyway(type(manifest.game), manifest.game.model_dump_json(), hide):
            raise ConfigError(f"the prompts of {manifest.game.id} give {self.what} away anyway")


@lru_cache(maxsize=1024)
def _shows_anyway(kind: type[Game], params: str, hide: "Hide") -> bool:
    """Whether a board, a note or the legal moves still depend on what is hidden."""
    game = kind.model_validate_json(params)
    cast = dict.fromkeys(range(game.players), Random())
    setup = Setup(game, interventions=[hide], controllers=cast)
    return any(find_leak(Episode(setup, seed), twins=8) for seed in range(_LEAK_SEEDS))


class Hide(_Withholding):
    """Keep from `seats` every fact, news or payoff named `what`, or others' moves of that name."""

    def sentence(self, manifest: Manifest, focal: int) -> str:
        who, noun = each_of(self.subjects(manifest, focal), manifest), self._noun(manifest)
        return f"Unlike in the rules above, {who} is not shown {noun.replace('{any}', 'any')}."

    def edit_event(self, table: Table, event: Event) -> list[Event]:
        return [self._without(table, event)[0] if self._covers(event) else event]


class Blur(_Withholding):
    """Show `seats` the fact `what` with a wrong value a `noise` share of the time.

    A seat that saw only this does not count as knowing the fact.
    """

    noise: float = Field(default=0.3, gt=0, le=1)

    def check(self, manifest: Manifest, focal: int) -> None:
        listed = [name for name, fact in manifest.facts.items() if len(fact.values or ()) > 1]
        manifest.require("fact with listed values", self.what, listed)
        super().check(manifest, focal)

    def sentence(self, manifest: Manifest, focal: int) -> str:
        who, noun = each_of(self.subjects(manifest, focal), manifest), self._noun(manifest)
        return (
            f"When {who} is shown {noun.replace('{any}', 'any')}, the reading is wrong "
            f"{percent(self.noise)} of the time."
        )

    def edit_event(self, table: Table, event: Event) -> list[Event]:
        if event.kind != "fact" or not self._covers(event):
            return [event]
        exact, lost = self._without(table, event)
        return [exact, *(self._reading(table, event, seat) for seat in lost)]

    def _reading(self, table: Table, event: Event, seat: int) -> Event:
        fact, memory = table.facts[self.what, event.seat], table.memory(self)
        key = f"{seat}/{event.seat}/{fact.version}"
        if key not in memory:  # a second look must not average the noise away
            chance = table.chance("blur", self.what, key)
            wrong = [value for value in fact.values or () if value != fact.value]
            memory[key] = (
                chance.choice(wrong) if chance.happens(self.noise) and wrong else fact.value
            )
        text = (
            f"An unreliable reading of {fact_label(self.what, event.seat)}: {plain(memory[key])}."
        )
        data = {"version": fact.version, "blurred": True}
        return replace(event, text=text, to=(seat,), value=memory[key], data=data)
