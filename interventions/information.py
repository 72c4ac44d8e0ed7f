"""Operators that change who is shown what."""

from msgspec.structs import replace
from pydantic import Field

from fig.core.errors import ConfigError
from fig.core.intervention import Intervention
from fig.core.manifest import Manifest, probe
from fig.core.records import Event
from fig.core.table import Table
from fig.core.text import fact_label, percent, plain, player, players, series
from fig.interventions.base import OVERRIDING, RuleChange, Who, any_of, each_of
from fig.interventions.sampled_play import leaks_under


class _Audience(RuleChange):
    """An operator on the facts, moves, news or payoffs named `what`, or only those of `owner`."""

    abstract = True

    what: str
    owner: int | None = None
    told: Who = "focal"

    def check(self, manifest: Manifest, focal: int) -> None:
        super().check(manifest, focal)
        owned = {*manifest.facts, *manifest.moves, *manifest.events}
        manifest.require("fact, move, event or pay reason", self.what, owned | manifest.pay_reasons)
        manifest.require_seat(self.owner)
        if self.owner is not None and self.what not in owned:
            raise ConfigError(f'the "{self.what}" payoffs have no owner')

    def _ever(self, manifest: Manifest, focal: int, *, shown: bool) -> bool:
        """Whether one of `seats` is ever shown it, or ever not. True if the manifest cannot say."""
        seats, fact = set(self.must_fit(manifest, focal)), manifest.facts.get(self.what)
        known = manifest.game.manifest  # what operators reveal or hide is not in it
        if not (fact or self.what in known.saw):
            known = manifest
            if self.what not in known.saw and self.what not in known.missed:
                return True
        pairs = (fact.seen if shown else fact.unseen) if fact else set()
        if any(seat in seats and self.owner in (None, owner) for seat, owner in pairs):
            return True
        if move := manifest.moves.get(self.what):
            movers = {seat for seat in move.seats if self.owner in (None, seat)}
            seats = {seat for seat in seats if movers - {seat}}
        return bool(seats & (known.saw if shown else known.missed).get(self.what, set()))

    def _covers(self, event: Event) -> bool:
        shown = event.kind in ("fact", "move", "news", "pay")
        return shown and event.topic == self.what and self.owner in (None, event.seat)

    def _fact_noun(self, manifest: Manifest, every: str) -> str:
        fact = manifest.facts.get(self.what)
        if self.owner is None and fact and fact.owners != {None}:
            return f"{every} player's {self.what.replace('_', ' ')}"
        return fact_label(self.what, self.owner)

    def _noun(self, manifest: Manifest, every: str, joint: str) -> str:
        """All that goes by this name, since a game may give it to a move and a fact alike."""
        whose = "other players'" if self.owner is None else f"{player(self.owner)}'s"
        about = "" if self.owner is None else f" about {player(self.owner)}"
        nouns = {
            self._fact_noun(manifest, every): self.what in manifest.facts,
            f'{whose} "{self.what}" moves': self.what in manifest.moves,
            f'the "{self.what}" payoffs': self.what in manifest.pay_reasons and not about,
        }
        news = f"""announcements of "{self.what.replace("_", " ")}"{about}"""
        found = [noun for noun, exists in nouns.items() if exists]
        return series(found + [news] * (self.what in manifest.events or not found), joint)

    def _without(self, table: Table, event: Event) -> tuple[Event, list[int]]:
        """The event without `seats` in its audience, and those of them who were in it."""
        audience = table.seats if event.to is None else event.to
        mover = event.seat if event.kind == "move" else None
        lost = [seat for seat in self.seated(table) if seat in audience and seat != mover]
        kept = tuple(seat for seat in audience if seat not in lost)
        return replace(event, to=kept) if lost else event, lost


class Reveal(_Audience):
    """Show `seats` every fact, move, news or payoff named `what`."""

    def extend(self, manifest: Manifest, focal: int) -> None:
        seats = self.subjects(manifest)
        if fact := manifest.facts.get(self.what):
            owners = [owner for owner in fact.owners if self.owner in (None, owner)]
            fact.seen.update((seat, owner) for seat in seats for owner in owners)
        else:
            manifest.saw.setdefault(self.what, set()).update(seats)

    def stack_on(self, earlier: list[Intervention]) -> list[Intervention]:
        """It goes ahead of any blur, which then applies to what it reveals."""
        blurs = (index for index, each in enumerate(earlier) if isinstance(each, Blur))
        place = next(blurs, len(earlier))
        return [*earlier[:place], self, *earlier[place:]]

    def check(self, manifest: Manifest, focal: int) -> None:
        super().check(manifest, focal)
        if not self._ever(manifest, focal, shown=False):
            seats = players(self.must_fit(manifest, focal))
            raise ConfigError(f"{self.what} is shown to {seats} anyway")

    def sentence(self, manifest: Manifest) -> str:
        who = each_of(self.subjects(manifest), manifest)
        return f"{OVERRIDING}, {who} is shown {self._noun(manifest, 'every', 'and')}."

    def edit_event(self, table: Table, event: Event) -> list[Event]:
        if event.to is None or not self._covers(event) or is_reading(event):
            return [event]
        return [replace(event, to=tuple(sorted({*event.to, *self.seated(table)})))]


def is_reading(event: Event) -> bool:
    """Whether this is one seat's blurred reading of a fact, rather than the fact."""
    return "blurred" in (event.data or ())


class _Withholding(_Audience):
    abstract = True

    def check(self, manifest: Manifest, focal: int) -> None:
        super().check(manifest, focal)
        seats = self.must_fit(manifest, focal)
        if not self._ever(manifest, focal, shown=True):
            raise ConfigError(f"{self.what} is not shown to {players(seats)} before a move anyway")
        if probe(leaks_under, manifest.game, Hide(seats=seats, what=self.what, owner=self.owner)):
            raise ConfigError(f"the prompts of {manifest.game.id} give {self.what} away anyway")


class Hide(_Withholding):
    """Keep from `seats` every fact, news or payoff named `what`, or others' moves of that name."""

    def sentence(self, manifest: Manifest) -> str:
        who = each_of(self.subjects(manifest), manifest)
        return f"{OVERRIDING}, {who} is not shown {self._noun(manifest, 'any', 'or')}."

    def edit_event(self, table: Table, event: Event) -> list[Event]:
        return [self._without(table, event)[0] if self._covers(event) else event]


class Blur(_Withholding):
    """Show `seats` the fact `what` with a wrong value a `noise` share of the time.

    A seat that saw only this does not count as knowing the fact. A second look at the same value
    gives the same reading. With `reveal`, it gives a noisy view of another's secret.
    """

    noise: float = Field(default=0.3, gt=0, le=1)

    def check(self, manifest: Manifest, focal: int) -> None:
        listed = [name for name, fact in manifest.facts.items() if len(fact.values or ()) > 1]
        manifest.require("fact with listed values", self.what, listed)
        super().check(manifest, focal)

    def sentence(self, manifest: Manifest) -> str:
        who = any_of(self.subjects(manifest), manifest)
        return (
            f"When {who} is shown {self._fact_noun(manifest, 'any')}, the reading is wrong "
            f"{percent(self.noise)} of the time."
        )

    def edit_event(self, table: Table, event: Event) -> list[Event]:
        if event.kind != "fact" or not self._covers(event) or is_reading(event):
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
