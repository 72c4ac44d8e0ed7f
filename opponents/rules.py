"""Required actions and triggers, as data."""

from collections.abc import Iterable
from itertools import chain
from typing import Any, Literal, Self

from pydantic import Field, model_validator

from fig.core.config import Config
from fig.core.errors import ConfigError
from fig.core.facts import fact_key
from fig.core.manifest import Manifest, MoveInfo
from fig.core.matching import match
from fig.core.moves import Move
from fig.core.routine import Routine
from fig.core.view import View
from fig.opponents.cues import LEVEL_WORDS, SELFISH_BELOW, Cue, is_open, optional

__all__ = ["LEVEL_WORDS", "SELFISH_BELOW", "Cue", "Rule", "known_truth", "values_for"]

Answer = Literal["accept", "decline"]

_TRIES = 50


class Rule(Config):
    """What a seat must play or say, always or only in some `rounds` or `when` a cue is seen.

    `move` names a move or a channel; left out, it is any move that `play` makes sense for. `play`
    is a spelling, or "prosocial", "selfish", "random", "truth", "lie" or "renege" (anything but
    what the seat promised). A cue counts if another seat, or the one named in it, set it off in
    this round or the last, or at any time if the rule is `lasting`. With `chance`, the rule holds
    in that share of decisions. A spelling that is illegal is passed over.

    In talk, the seat can `promise` or `propose` a spelling of `move`, or "prosocial" or "selfish",
    and `answer` a proposal. It can `claim` "truth", "lie" or a value `about` a fact or its own last
    such move. `say` then gives the words for those statements, and `channel` the place.
    """

    move: str | None = None
    play: str | None = None
    say: str | None = Field(default=None, max_length=1000)
    rounds: tuple[int, ...] | None = None
    when: Cue | None = None
    lasting: bool = False
    chance: float = Field(default=1, ge=0, le=1)
    promise: str | None = optional(coerce_numbers_to_str=True)
    propose: str | None = optional(coerce_numbers_to_str=True)
    answer: Answer | None = optional()
    claim: str | None = optional(coerce_numbers_to_str=True)
    about: str | None = optional()
    channel: str | None = optional()

    @model_validator(mode="after")
    def _is_whole(self) -> Self:
        if bool(self.claim) != bool(self.about):
            raise ValueError("give claim and about together")
        if (self.promise or self.propose) and not self.move:
            raise ValueError("name the move to promise or propose")
        if self.lasting and self.when and self.when.this_round:
            raise ValueError("a lasting rule cannot wait for a cue of this_round")
        if self.channel and not self.states:
            raise ValueError("channel is for a statement; to place other words, name it as move")
        return self

    @property
    def undertakes(self) -> bool:
        """Whether it has the seat talk about its `move`, and not just when making it."""
        return bool(self.promise or self.propose or self.answer)

    @property
    def states(self) -> bool:
        return self.undertakes or bool(self.claim)

    def active(self, view: View) -> bool:
        # A game without rounds is all round 1 to whoever writes a rule.
        if self.rounds is not None and max(view.round, 1) not in self.rounds:
            return False
        if self.when is None:
            return True
        seen = self.when.last_set_off(view)
        since = view.round if self.when.this_round else view.round - 1
        return seen is not None and (self.lasting or seen >= since)

    def names(self, move: Move) -> bool:
        return self.move in (None, move.channel if move.speech_only else move.name)

    def applies(self, view: View, move: Move) -> bool:
        if not ((self.names(move) or self.undertakes) and self.active(view)):
            return False
        return self.chance == 1 or view.rng.happens(self.chance)

    def is_foreseeable(self) -> bool:
        """Whether nothing but another move could change what it forces."""
        when = self.when
        on_talk = when and (when.heard or when.caught in ("lie", "any"))
        return self.chance == 1 and self.play != "random" and not on_talk

    def check(self, manifest: Manifest) -> None:
        if self.move is not None:
            channels = () if self.undertakes else manifest.channels
            what = "move" if self.undertakes else "move or channel"
            manifest.require(what, self.move, {*manifest.moves, *channels})
        if self.when:
            self.when.check(manifest)
        if self.channel:
            manifest.require("channel", self.channel, {"public", *manifest.channels})
        if self.about:
            manifest.require("fact or move", self.about, {*manifest.facts, *manifest.moves})
        if self.states and not (manifest.game.talk or manifest.channels):
            raise ConfigError("a rule has a seat speak, but nobody can; add talk")
        for play in filter(None, (self.promise, self.propose)):
            _check_sayable(play, self.move or "", manifest)

    def check_fires(self, manifest: Manifest, seats: Iterable[int]) -> None:
        """Raise `ConfigError` if the rule can never change what these seats do."""
        theirs = set(seats)
        if self.rounds is not None and not any(
            1 <= each <= max(manifest.rounds, dict(manifest.game).get("rounds", 1))
            for each in self.rounds
        ):
            raise ConfigError(f"{manifest.game.id} has none of the rounds {list(self.rounds)}")
        cue = self.when.topic if self.when and not (self.when.heard or self.when.caught) else None
        hidden = cue in manifest.missed and theirs.isdisjoint(manifest.saw.get(cue or "", ()))
        if self.when and hidden and self.when.by not in theirs:
            raise ConfigError(f'seats {sorted(theirs)} are never shown "{cue}"; add reveal')
        moves = [
            move
            for name, move in manifest.moves.items()
            if self.move in (None, name) and move.seats & theirs
        ]
        plays = self.play and any(_can_play(self.play, move) for move in moves)
        talks = manifest.game.talk or any(theirs & each for each in manifest.channels.values())
        if not (plays or ((self.say or self.states) and talks) or self.move in manifest.game.rare):
            deed = f'play "{self.play}"' if self.play else "speak"
            where = f' as "{self.move}"' if self.move else ""
            raise ConfigError(f"seats {sorted(theirs)} can never {deed}{where}")


def _check_sayable(play: str, name: str, manifest: Manifest) -> None:
    if not (move := manifest.moves.get(name)):
        return  # a rare one
    if play in ("truth", "lie", "random", "renege") or not _can_play(play, move):
        raise ConfigError(f'"{play}" is no way to play "{name}", so it cannot be offered')
    if play in ("prosocial", "selfish") and name in manifest.game.manifest.moves:
        routine = Routine.of(manifest.game.setup())
        if not any(routine.move(seat, name) for seat in move.seats):
            raise ConfigError(f'the scale of "{name}" varies, so offer a spelling and not "{play}"')


def _can_play(play: str, move: MoveInfo) -> bool:
    if play in ("prosocial", "selfish"):
        return move.scaled or bool(move.pledges)
    if play in ("truth", "lie"):
        return move.about is not None
    if play in ("random", "renege") or is_open(move):
        return True
    return match(play, sorted(move.options)) is not None


def values_for(play: str, view: View, move: Move) -> list[Any]:
    """The values that a rule's `play` allows for this move: none where it does not apply."""
    if play == "random":
        return [move.draw(view.rng)]
    if play in ("prosocial", "selfish"):
        scaled = getattr(move, "subject", move) if move.pledges else move.as_owed()
        return [scaled.at_level(play == "prosocial")] if scaled.scale else []
    if play == "truth":
        return known_truth(view, move)
    if play == "lie":
        return other_than(known_truth(view, move), view, move)
    if play == "renege":
        if spoken := [each.act.terms for each in view.words.get((view.seat, move.name), ())]:
            ends = [move.at_level(0)] if move.scale else []
            tried = chain(ends, (move.draw(view.rng) for _ in range(_TRIES)))
            return next(([v] for v in tried if not all(t.fit_move(move, v) for t in spoken)), [])
        pledge = view.pledges.get((view.seat, move.name))
        return other_than([pledge.value] if pledge and pledge.value is not None else [], view, move)
    spelled = move.resolve(play)
    return [] if spelled is None else [move.parse(spelled)]


def other_than(avoided: list[Any], view: View, move: Move) -> list[Any]:
    """A drawn value that differs, if there is one to avoid. None would decline to say."""
    drawn = (move.draw(view.rng) for _ in range(_TRIES if avoided else 0))
    return next(([value] for value in drawn if value not in (*avoided, None)), [])


def known_truth(view: View, move: Move) -> list[Any]:
    """The value that makes a claim true as far as the seat has seen, if it can be claimed."""
    if move.about is None:
        return []
    truth = view.shown(fact_key(move.about))
    return [truth.value] if truth and move.allows(truth.value) else []
