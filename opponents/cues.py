"""What a rule waits for: moves, counted or in a streak, and statements heard or belied."""

from collections import Counter
from dataclasses import dataclass, field
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, Field, model_validator

from fig.core.config import Config
from fig.core.errors import ConfigError
from fig.core.manifest import Manifest, MoveInfo
from fig.core.records import Event
from fig.core.routine import Routine
from fig.core.speech_acts import Kind, Terms
from fig.core.view import Caught, Heard, View

SELFISH_BELOW = 0.5
LEVEL_WORDS = ("fair", "unfair", "selfish")


def optional(**limits: Any) -> Any:
    """A setting that is left out of dumps while unset, so that stored scenarios keep their ids."""
    return Field(default=None, exclude_if=lambda value: value is None, **limits)


@dataclass
class _Tally:
    """How far a seat's record has been read for a cue, and what was found by then."""

    read: int = 0
    times: Counter[int | None] = field(default_factory=Counter)
    streaks: Counter[int | None] = field(default_factory=Counter)
    last_round: int | None = None


class Cue(Config):
    """A kind of event to watch for.

    `topic` names a move, event or channel, or is "audit"; left out, it is any move with a scale.
    `play` narrows a move to one spelling, or to "fair" (the scale's prosocial end), "unfair"
    (anything less) or "selfish" (the lower half).

    A rule's cue may also want an amount `above` or `below` a number, a level on the scale
    (`level_above`, `level_below`), or one seat to do it so many `times` or `in_a_row`. Or it waits
    for a kind of statement to be `heard`, or for a lie or breach to be `caught`, about `topic`.
    With `heard`, `play` is a spelling that the statement must allow. With `this_round`, what was
    seen in the last round no longer counts.
    """

    topic: str | None = None
    by: int | None = None
    play: str | None = None
    above: float | None = optional()
    below: float | None = optional()
    level_above: float | None = optional(ge=0, lt=1)
    level_below: float | None = optional(gt=0, le=1)
    times: int | None = optional(ge=1)
    in_a_row: int | None = optional(ge=1)
    heard: Kind | None = optional()
    caught: Literal["lie", "breach", "any"] | None = optional()
    this_round: bool | None = optional()

    @model_validator(mode="after")
    def _can_be_met(self) -> Self:
        names_move = self.heard and self.topic and self.by is not None
        plays = self.play and not names_move
        on_moves = plays or self.in_a_row or self._by_amount or self._by_level
        if sum(map(bool, (on_moves, self.heard, self.caught))) > 1:
            raise ValueError(
                "heard and caught each go only with topic, by, times and this_round; "
                "heard also takes a spelling as play, given topic and by"
            )
        for low, high in ((self.above, self.below), (self.level_above, self.level_below)):
            if low is not None and high is not None and low >= high:
                raise ValueError(f"nothing is above {low:g} and below {high:g}")
        return self

    @property
    def _by_amount(self) -> bool:
        return self.above is not None or self.below is not None

    @property
    def _by_level(self) -> bool:
        bounded = self.level_above is not None or self.level_below is not None
        return bounded or self.play in LEVEL_WORDS

    def matches(self, event: Event) -> bool:
        return self._concerns(event) and self._is_met(event)

    def last_set_off(self, view: View) -> int | None:
        """The latest round in which the seat saw the cue, if it has. No event is read twice."""
        tally: _Tally = view.tallies.get(self) or view.tallies.setdefault(self, _Tally())
        record = view.heard if self.heard else view.caught if self.caught else view.events
        for each in record[tally.read :]:
            seat = each.seat if isinstance(each, Event) else each.speaker
            # A seat's own doings count only for a cue that names it.
            if (seat == view.seat and self.by is None) or not self._concerns(each):
                continue
            met = self._is_met(each) if isinstance(each, Event) else self._is_stated(each, view)
            tally.times[seat] += met
            tally.streaks[seat] = tally.streaks[seat] + 1 if met else 0
            often = tally.times[seat] >= (self.times or 1)
            if often and tally.streaks[seat] >= (self.in_a_row or 1):
                tally.last_round = each.round
        tally.read = len(record)
        return tally.last_round

    def _concerns(self, seen: Event | Heard | Caught) -> bool:
        if isinstance(seen, Event):
            topical = seen.topic == self.topic or (not self.topic and seen.level is not None)
            shown = seen.kind in ("move", "speech", "news", "audit")
            return shown and topical and self.by in (None, seen.seat)
        if isinstance(seen, Heard):
            wanted, topic = seen.act.kind == self.heard, seen.act.terms.topic
        else:
            wanted, topic = self.caught in (seen.kind, "any"), seen.topic
        return wanted and self.by in (None, seen.speaker) and self.topic in (None, topic)

    def _is_stated(self, seen: Heard | Caught, view: View) -> bool:
        if self.play is None or isinstance(seen, Caught):
            return True
        move = view.routine.move(seen.speaker, seen.act.terms.topic)
        if move is None or seen.act.vague:
            return False
        return bool(seen.act.terms.fit_move(move, move.parse(self.play)))

    def _is_met(self, event: Event) -> bool:
        level = event.level
        if self.play not in (None, *LEVEL_WORDS):
            plays = event.kind == "move" and event.text.endswith(f": {self.play}")
        elif self.play and level is not None:
            words = {"fair": level == 1, "unfair": level < 1, "selfish": level < SELFISH_BELOW}
            plays = words[self.play]
        else:
            plays = self.play is None
        return (
            plays
            and _is_between(event.value, self.above, self.below)
            and _is_between(level, self.level_above, self.level_below)
        )

    def check(self, manifest: Manifest) -> None:
        manifest.require_seat(self.by)
        if self.heard or self.caught:
            if self.topic is not None:
                manifest.require("move or fact", self.topic, {*manifest.moves, *manifest.facts})
            stated = any(move.about or move.pledges for move in manifest.moves.values())
            if not (manifest.game.talk or manifest.channels or (stated and self.caught)):
                raise ConfigError("nobody says anything that could set off the cue; add talk")
            if self.play:
                move = Routine.of(manifest.game.setup()).move(self.by or 0, self.topic or "")
                if not move or move.resolve(self.play) != self.play:
                    raise ConfigError(
                        f'seat {self.by} cannot always play "{self.play}" as "{self.topic}"'
                    )
            return
        if self.topic is not None:
            known = {*manifest.moves, *manifest.events, *manifest.channels}
            manifest.require("move or event", self.topic, known)
        if self.topic in manifest.game.rare:
            return
        watched = [
            move
            for name, move in manifest.moves.items()
            if self.topic in (None, name) and (self.by is None or self.by in move.seats)
        ]
        if self.topic is None or self._by_level:
            watched = [move for move in watched if move.scaled]
        if self.play is not None and self.play not in LEVEL_WORDS:
            watched = [move for move in watched if self.play in move.options or is_open(move)]
        if self._by_amount:
            watched = [move for move in watched if any(map(str.isdigit, move.example))]
        is_news = self.topic in {*manifest.events, *manifest.channels}
        if not (watched or (is_news and not (self.play or self._by_level))):
            settings = self.model_dump(exclude_none=True)
            raise ConfigError(f"nothing in {manifest.game.id} can set off the cue {settings}")


def _of_one_event(cue: Cue) -> Cue:
    if further := cue.model_dump(exclude={"topic", "by", "play"}):
        raise ValueError(f"only an opponent's rule or trigger takes {', '.join(further)}")
    return cue


PlainCue = Annotated[Cue, AfterValidator(_of_one_event)]


def _is_between(value: Any, above: float | None, below: float | None) -> bool:
    """Strictly. What is no amount is neither above nor below anything."""
    return (above is None or Terms("", high=above).fit_fact(value) is False) and (
        below is None or Terms("", low=below).fit_fact(value) is False
    )


def is_open(move: MoveInfo) -> bool:
    """Whether the move may have options that the manifest does not list."""
    return not (move.options and move.all_listed)
