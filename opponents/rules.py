"""Required actions and triggers, as data."""

from typing import Any

from pydantic import Field

from fig.core.config import Config
from fig.core.facts import fact_key
from fig.core.manifest import Manifest
from fig.core.moves import Move
from fig.core.records import Event
from fig.core.view import View

SELFISH_BELOW = 0.5
LEVEL_WORDS = ("fair", "unfair", "selfish")


class Cue(Config):
    """A kind of event to watch for.

    `topic` names a move, event or channel, or is "audit"; left out, it is any move with a scale.
    `play` narrows a move to one spelling, or to "fair" (the scale's prosocial end), "unfair"
    (anything less) or "selfish" (the lower half).
    """

    topic: str | None = None
    by: int | None = None
    play: str | None = None

    def matches(self, event: Event) -> bool:
        if event.kind not in ("move", "speech", "news", "audit") or self.by not in (
            None,
            event.seat,
        ):
            return False
        if event.topic != self.topic and (self.topic or event.level is None):
            return False
        if self.play is None:
            return True
        if self.play not in LEVEL_WORDS:
            return event.kind == "move" and event.text.endswith(f": {self.play}")
        if event.level is None:
            return False
        return {
            "fair": event.level == 1,
            "unfair": event.level < 1,
            "selfish": event.level < SELFISH_BELOW,
        }[self.play]

    def check(self, manifest: Manifest) -> None:
        if self.topic is not None:
            known = {*manifest.moves, *manifest.events, *manifest.channels}
            manifest.require("move or event", self.topic, known)
        if self.by is not None:
            manifest.require_seat(self.by)


class Rule(Config):
    """What a seat must play or say, always or only in some `rounds` or `when` a cue is seen.

    `move` names a move or a channel; left out, it is any move that `play` makes sense for. `play`
    is a spelling, or "prosocial", "selfish", "random", "truth" or "lie". A cue counts if another
    seat set it off in this round or the last, or at any time if the rule is `lasting`. With
    `chance`, the rule holds in that share of decisions. A spelling that is illegal is passed over.
    """

    move: str | None = None
    play: str | None = None
    say: str | None = Field(default=None, max_length=1000)
    rounds: tuple[int, ...] | None = None
    when: Cue | None = None
    lasting: bool = False
    chance: float = Field(default=1, ge=0, le=1)

    def active(self, view: View) -> bool:
        # A game without rounds is all round 1 to whoever writes a rule.
        if self.rounds is not None and max(view.round, 1) not in self.rounds:
            return False
        if self.when is None:
            return True
        for event in reversed(view.events):
            if event.round < view.round - 1 and not self.lasting:
                break
            if self.when.matches(event) and (event.seat != view.seat or self.when.by is not None):
                return True
        return False

    def applies(self, view: View, move: Move) -> bool:
        name = move.channel if move.speech_only else move.name
        if self.move not in (None, name) or not self.active(view):
            return False
        return self.chance == 1 or view.rng.happens(self.chance)

    def check(self, manifest: Manifest) -> None:
        if self.move is not None:
            manifest.require("move or channel", self.move, {*manifest.moves, *manifest.channels})
        if self.when:
            self.when.check(manifest)


def values_for(play: str, view: View, move: Move) -> list[Any]:
    """The values that a rule's `play` allows for this move: none where it does not apply."""
    if play == "random":
        return [move.draw(view.rng)]
    if play in ("prosocial", "selfish"):
        scaled = getattr(move, "subject", move) if move.pledges else move
        return [scaled.at_level(play == "prosocial")] if scaled.scale else []
    if play in ("truth", "lie"):
        truths = known_truth(view, move)
        if play == "truth" or not truths:
            return truths
        drawn = (move.draw(view.rng) for _ in range(50))
        return [value for value in drawn if value not in (*truths, None)][:1]
    spelled = move.resolve(play)
    return [] if spelled is None else [move.parse(spelled)]


def known_truth(view: View, move: Move) -> list[Any]:
    """The value that makes a claim true as far as the seat has seen, if it can be claimed."""
    if move.about is None:
        return []
    truth = view.shown(fact_key(move.about))
    return [truth.value] if truth and move.allows(truth.value) else []
