"""Keeping to the deals in which a fact, such as a role or a cost, has a chosen value."""

from collections.abc import Iterator
from functools import partial
from typing import Literal

from pydantic import Field, JsonValue

from fig.core.episode import Episode
from fig.core.errors import ConfigError
from fig.core.game import Game
from fig.core.intervention import Intervention
from fig.core.manifest import Manifest, probe
from fig.core.records import Event
from fig.core.setup import Setup
from fig.core.table import Table
from fig.core.text import plain, series
from fig.interventions.base import seats_of
from fig.interventions.information import is_reading
from fig.opponents import Reference

MAX_TRIES = 3000
_CHECKED_SEEDS = 4

Wanted = tuple[str, tuple[int | None, ...] | None, tuple[str, ...], tuple[int, ...] | None]


class Deal(Intervention):
    """Keep to the deals in which a `fact`, such as a role or a cost, is one of `values`.

    It holds for the `owner`'s fact, or for every fact of that name, in `rounds` or in all. A
    round's luck is drawn again until it fits, so the deal is always one that the game could have
    made, and no seat is told.
    """

    fact: str
    values: tuple[JsonValue, ...] = Field(min_length=1)
    owner: int | Literal["focal", "others"] | None = None
    rounds: tuple[int, ...] | None = None

    def check(self, manifest: Manifest, focal: int) -> None:
        facts = manifest.game.manifest.facts
        manifest.require("fact", self.fact, facts)
        wanted = self._wanted(manifest.players, manifest.measured)
        if self.fact in facts and not facts[self.fact].owners.issuperset(wanted[1] or ()):
            raise ConfigError(f"that owner has no {self.fact}")
        possible = self.fact in facts and facts[self.fact].values
        if possible and set(wanted[2]).isdisjoint(map(plain, possible)):
            raise ConfigError(f"{self.fact} is never {series(wanted[2], 'or')}")
        for seed in range(_CHECKED_SEEDS):
            if probe(_seeds, manifest.game, (wanted,), str(seed)):
                break  # a deal that fits at once does not show that drawing again helps

    def _wanted(self, players: int, measured: tuple[int, ...]) -> Wanted:
        owners = None if self.owner is None else seats_of(self.owner, players, measured)
        return self.fact, owners, tuple(map(plain, self.values)), self.rounds

    async def on_start(self, table: Table) -> None:
        deals = (each for each in table.interventions if isinstance(each, Deal))
        wanted = tuple(each._wanted(len(table.seats), table.measured) for each in deals)
        table.round_seeds = partial(probe, _seeds, table.game, wanted)

    def edit_event(self, table: Table, event: Event) -> tuple[Event]:
        if (event.kind, event.topic) != ("fact", self.fact) or is_reading(event):
            return (event,)
        new = (fact := table.facts.get((event.topic, event.seat))) and fact.version
        memory, key = table.memory(self), str(event.seat)
        if memory.get(key) != new:
            memory[key] = new
            if _misses(self._wanted(len(table.seats), table.measured), event):
                raise ConfigError(f"{self.fact} turns on the players' moves, so no deal fixes it")
        return (event,)


def _misses(wanted: Wanted, event: Event) -> bool:
    name, owners, values, rounds = wanted
    covered = event.topic == name and (owners is None or event.seat in owners)
    due = rounds is None or max(event.round, 1) in rounds
    return covered and due and plain(event.value) not in values


class _Trial(Intervention):
    abstract = True

    seeds: dict[int, str]
    seed_key: str

    async def on_start(self, table: Table) -> None:
        table.seed_key, table.round_seeds = self.seed_key, lambda _: self.seeds


def _seeds(game: Game, wanted: tuple[Wanted, ...], seed_key: str) -> dict[int, str]:
    """A seed for each round whose first deal does not fit, found in silent episodes."""
    seeds: dict[int, str] = {}
    for attempt in range(MAX_TRIES):
        setup = Setup(game, interventions=[_Trial(seeds=seeds, seed_key=seed_key)])
        dealt = _dealt(Episode(setup))
        if not (missed := {e.round for e in dealt if any(_misses(each, e) for each in wanted)}):
            return seeds
        seeds |= dict.fromkeys(missed, f"{seed_key}~{attempt}")
    names = ", ".join(sorted({name for name, *_ in wanted}))
    raise ConfigError(f"none of {MAX_TRIES:,} deals gave {names} those values; allow more of them")


def _dealt(episode: Episode) -> Iterator[Event]:
    """The events that first set each value of a fact, in an episode of reference play."""
    while not episode.done:
        seat, move = next(iter(episode.pending.items()))
        if move.speech_only:
            episode.stay_silent(seat)
        else:
            episode.play(seat, Reference().act(episode.view(seat), move).value)
    seen = set()
    for event in episode.events:
        if event.kind == "fact" and (key := (event.topic, event.seat, str(event.data))) not in seen:
            seen.add(key)
            yield event
