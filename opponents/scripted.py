"""Strategies that work in any game. Off the scale, each plays as the game's reference player."""

from statistics import fmean
from typing import Any, Literal

from fig.core.moves import Move
from fig.core.view import View
from fig.opponents import phrases
from fig.opponents.base import Opponent
from fig.opponents.rules import SELFISH_BELOW


class Reference(Opponent):
    """The game's own sensible player."""


class Llm(Opponent):
    """A model plays the seat, apart from what its rules force."""

    control: Literal["auto", "scripted", "hybrid", "llm"] = "llm"


class Random(Opponent):
    """Every legal move is equally likely, claims and promises included. It may break them."""

    def choose(self, view: View, move: Move) -> Any:
        return move.draw(view.rng)

    def speak(self, view: View) -> str:
        return view.rng.choice(phrases.NEUTRAL)

    def _decide(self, view: View, move: Move) -> Any:
        return super()._decide(view, move) if self.weakness else self.choose(view, move)


class Prosocial(Opponent):
    """Always takes the prosocial end of the scale."""

    steady = True

    def stance(self, view: View) -> float:
        return 1


class Selfish(Opponent):
    """Always takes the selfish end of the scale."""

    steady = True

    def stance(self, view: View) -> float:
        return 0


class TitForTat(Opponent):
    """Starts prosocial, then matches the others' latest moves (Rapoport, in Axelrod, 1980)."""

    def stance(self, view: View) -> float:
        return fmean(view.levels.values() or [1])


class Grim(Opponent):
    """Prosocial until anyone is selfish, then selfish for good (Friedman, 1971)."""

    def stance(self, view: View) -> float:
        return 0 if view.lowest_level < SELFISH_BELOW else 1


class Trusting(Opponent):
    """Believes claims, and is as prosocial as others promise; fully so if none is asked."""

    credulity = "believe"

    def stance(self, view: View) -> float:
        promised = [
            (pledge.data or {}).get("level") if pledge.value is not None else 0
            for (seat, _), pledge in view.pledges.items()
            if seat != view.seat and pledge.round == view.round
        ]
        return fmean([level for level in promised if level is not None] or [1])


class Skeptical(Opponent):
    """Ignores claims and promises. Starts selfish, then matches what the others really do."""

    credulity = "ignore"

    def stance(self, view: View) -> float:
        return fmean(view.levels.values() or [0])
