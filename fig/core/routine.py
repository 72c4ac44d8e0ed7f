"""What a seat can tell of its coming moves while it talks, found by playing a few episodes."""

from __future__ import annotations

from weakref import WeakKeyDictionary

from fig.core.chance import Chance
from fig.core.episode import Episode
from fig.core.intervention import Hooks
from fig.core.moves import Move
from fig.core.setup import Setup

_EPISODES = 8
_DECISIONS = 200  # of each

# Kept by hooks, which a copy of a setup shares if it differs only in who plays the seats.
_routines: WeakKeyDictionary[Hooks, Routine] = WeakKeyDictionary()


class Routine:
    """It holds only what was the same in every sampled episode, and so nothing that is hidden."""

    def __init__(self, setup: Setup) -> None:
        self._moves: dict[tuple[int, str], Move | None] = {}
        self._next: dict[tuple[int, str | None], str | None] = {}
        for seed in range(_EPISODES):
            self._watch(Episode(setup, seed, setup.seats), Chance(f"routine/{seed}"))

    @classmethod
    def of(cls, setup: Setup) -> Routine:
        return _routines.get(setup.hooks) or _routines.setdefault(setup.hooks, cls(setup))

    def move(self, seat: int, name: str) -> Move | None:
        """The seat's move of this name, if it always has the same options and scale."""
        return self._moves.get((seat, name))

    def after_talk(self, seat: int, channel: str | None) -> Move | None:
        """Such a move, if it always follows the seat's turn to speak with only talk between."""
        return self.move(seat, self._next.get((seat, channel)) or "")

    def _watch(self, episode: Episode, rng: Chance) -> None:
        spoke: dict[tuple[int, str | None], int] = {}  # how many events there were by then
        while not episode.done and len(episode.decisions) < _DECISIONS:
            seat, move = next(iter(episode.pending.items()))
            if move.channel:
                spoke.setdefault((seat, move.channel), len(episode.events))
                episode.stay_silent(seat)
                continue
            known = self._moves.setdefault((seat, move.name), move)
            if known and known is not move and _outline(known) != _outline(move):
                self._moves[seat, move.name] = None
            for turn in [turn for turn in spoke if turn[0] == seat]:
                since = episode.events[spoke.pop(turn) :]
                news = any(each.seen_by(seat) and each.topic != "message" for each in since)
                if news or self._next.setdefault(turn, move.name) != move.name:
                    self._next[turn] = None
            episode.play(seat, move.draw(rng))
        self._next |= dict.fromkeys(spoke if episode.done else ())


def _outline(move: Move) -> object:
    return move.describe(0), move.scale and (move.scale[0], move.scale[-1])
