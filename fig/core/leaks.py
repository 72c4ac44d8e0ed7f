"""A seat's prompt must not change when only things hidden from it change.

The episode is played again with one draw redrawn, or one secret move swapped. For as long as a
seat is shown the same events in both, it must be asked the same things.
"""

from collections.abc import Iterator
from copy import copy
from random import Random

from fig.core.episode import Episode
from fig.core.errors import ConfigError, IllegalMove, RulesError
from fig.core.intervention import Hooks, Intervention
from fig.core.records import Event
from fig.core.table import Table


class _Redraw(Intervention):
    abstract = True

    key: str

    async def on_start(self, table: Table) -> None:
        table.draws[self.key] = 1000


def find_leak(episode: Episode, twins: int = 4) -> str | None:
    """A leak in words, if one shows with up to `twins` changes of each sort."""
    for change, twin in _twins(episode, twins):
        for seat in episode.setup.seats:
            if texts := _unexplained(episode, twin, seat):
                return (
                    f"changing {change} changes what Player {seat} reads, though no event's seat "
                    f"or value tells it so: {texts[0]!r} against {texts[1]!r}"
                )
    return None


def _twins(episode: Episode, count: int) -> Iterator[tuple[str, Episode]]:
    rng, seats = Random(episode.seed), episode.setup.seats
    keys = list(episode.table.draws)
    for key in dict.fromkeys(keys[: count // 2] + rng.sample(keys, min(count // 2, len(keys)))):
        if redrawn := _redrawn(episode, key):
            yield f"the draw {key}", redrawn
    secret = [e.decision for e in episode.events if e.kind == "move" and e.to is not None]
    for index in rng.sample(secret, min(count, len(secret))):
        twin = episode.fork(index, manual=seats)
        seat = episode.decisions[len(twin.decisions)].seat
        twin.step(seat, twin.pending[seat].sample(rng))
        yield f"decision {index}", _follow(twin, episode)


def _redrawn(episode: Episode, key: str) -> Episode | None:
    """A twin with this draw made again, unless a fixed deal rules out its new value."""
    setup = copy(episode.setup)
    setup.hooks = Hooks([_Redraw(key=key), *setup.hooks.stack])
    try:
        return _follow(Episode(setup, episode.seed, setup.seats), episode)
    except RulesError as error:
        if episode.table.round_seeds and isinstance(error.__cause__, ConfigError):
            return None
        raise


def _follow(twin: Episode, episode: Episode) -> Episode:
    """Repeat the episode's remaining replies in the twin, for as long as they are legal."""
    for decision in episode.decisions[len(twin.decisions) :]:
        try:
            twin.step(decision.seat, decision.reply)
        except IllegalMove:
            break
    return twin


def _experience(episode: Episode, seat: int) -> Iterator[Event | str]:
    """The events that a seat is shown and the requests that it gets, in order."""
    asked = [(d.events_before, d.request) for d in episode.decisions if d.seat == seat]
    if seat in episode.pending:
        asked.append((len(episode.events), episode.request(seat)))
    shown = 0
    for until, request in asked:
        yield from (event for event in episode.events[shown:until] if event.seen_by(seat))
        yield request
        shown = until


def _unexplained(episode: Episode, twin: Episode, seat: int) -> tuple[str, str] | None:
    for ours, theirs in zip(_experience(episode, seat), _experience(twin, seat), strict=False):
        if isinstance(ours, str) and isinstance(theirs, str):
            texts = ours, theirs
        elif isinstance(ours, Event) and isinstance(theirs, Event) and _gist(ours) == _gist(theirs):
            texts = ours.text, theirs.text
        else:
            break  # the seat has been told something different, so all that follows may differ
        if texts[0] != texts[1]:
            return texts
    return None


def _gist(event: Event) -> tuple[object, ...]:
    words = event.text if event.kind in ("move", "speech") else event.value
    return event.kind, event.topic, event.seat, words
