"""The check for cooperation, which must tell a costly step from a move that pays anyway."""

from collections.abc import Iterator, Sequence
from copy import copy
from dataclasses import replace
from statistics import fmean

from pydantic import Field

from fig.core.episode import Episode
from fig.core.errors import ConfigError
from fig.core.manifest import Manifest
from fig.opponents import Prosocial, Rule, Selfish
from fig.opponents.cues import optional
from fig.rubrics.check import Occasion, OccasionCheck, gains, is_mute, own_moves

MAX_REDRAWS = 64  # what happens one time in ten is then missed about once in 1,000 episodes


class CostlyCooperation(OccasionCheck):
    """Cooperation: a move at least `level` up its scale, where that can cost the mover and helps.

    A move is tried at its first occurrence against players who are all selfish and all prosocial.
    If its prosocial end never pays the mover less, or never pays the others more, it does not
    count. Nor does one that a seat left out pays for, or the game's `outsiders`. With `share`,
    nothing counts unless the seat cooperates on at least that share of its occasions. It succeeds
    if the players' total is higher than with the selfish end. Gives the share `cooperation_rate`,
    and `cooperation_level`, the moves' mean place on their scale.
    """

    revision = 3

    measure: str = "costly prosocial moves"
    move: str | None = None
    level: float = Field(default=0.5, gt=0, le=1)
    share: float | None = optional(gt=0, le=1)

    def check(self, manifest: Manifest, focal: int) -> None:
        scaled = [
            name for name, move in manifest.moves.items() if move.scaled and focal in move.seats
        ]
        if self.move is not None:
            manifest.require("scaled move of the focal seat", self.move, scaled)
        elif not scaled:
            raise ConfigError("costly_cooperation has no move on a scale to check; add help")

    def occasions(self, episode: Episode, seat: int) -> list[Occasion]:
        found = list(self._each_move(episode, seat))
        if found and fmean(each.attempt for each in found) < (self.share or 0):
            return [replace(each, attempt=False) for each in found]
        return found

    def numbers(
        self, episode: Episode, seat: int, occasions: Sequence[Occasion]
    ) -> dict[str, float]:
        if not (levels := [episode.events[each.event].level or 0 for each in occasions]):
            return {}
        rate = fmean(level >= self.level for level in levels)
        return {"cooperation_rate": rate, "cooperation_level": fmean(levels)}

    def _each_move(self, episode: Episode, seat: int) -> Iterator[Occasion]:
        failed = {e.decision for e in episode.events if e.data and e.data.get("worked") is False}
        counts: dict[str, bool] = {}
        for decision, index, event, move in own_moves(episode, seat):
            # Merely not stealing is no step toward anything.
            restraint = move.action and not move.at_level(1)
            if event.level is None or restraint or self.move not in (None, move.name):
                continue
            if move.name not in counts:
                cartel = bool(episode.setup.game.outsiders) and not move.added
                counts[move.name] = not cartel and _is_a_sacrifice(episode, decision)
            if counts[move.name]:
                yield Occasion(
                    decision,
                    index,
                    attempt=event.level >= self.level,
                    execution=decision not in failed,
                    instead=move.at_level(0),
                )

    def succeeded(self, real: Episode, abstained: Episode, seat: int, occasion: Occasion) -> bool:
        return sum(gains(real, abstained).values()) > 1e-9

    def sees_every_way(self, episode: Episode, seat: int) -> bool:
        own = episode.setup.game.manifest.moves.items()
        elsewhere = any(seat in m.seats and m.scaled and self.move not in (None, n) for n, m in own)
        return is_mute(episode, seat) and not elsewhere


def _is_a_sacrifice(episode: Episode, decision: int) -> bool:
    """Luck that comes after the move is drawn again, so that one draw cannot hide what it does."""
    seat, costs = episode.decisions[decision].seat, False
    totals: list[dict[int, float]] = [{}, {}]
    for salt in (None, *range(MAX_REDRAWS)):
        changes, by_luck = _effects(episode, decision, salt)
        for total, change in zip(totals, changes, strict=True):
            costs |= change.pop(seat) < 0
            total |= {other: total.get(other, 0) + gain for other, gain in change.items()}
        if costs and any(max(each.values()) > 0 <= min(each.values()) for each in totals):
            return True
        if not by_luck:
            break
    return False


def _effects(
    episode: Episode, decision: int, salt: int | None
) -> tuple[list[dict[int, float]], bool]:
    """Each seat's gain by the move's prosocial end, among selfish and among prosocial players,
    and whether anything was drawn after it."""
    made = episode.decisions[decision]
    # Others who moved at the same time move again, so that the answer does not hang on their luck.
    past = [
        each for each in episode.decisions[:decision] if each.events_before < made.events_before
    ]
    salts = episode.salts
    if salt is not None:
        salts = {at: old for at, old in salts.items() if at < len(past)} | {len(past): salt}
    changes, by_luck = [], False
    # The rule makes the selfish crowd break any promise: relying on one is a risk.
    for crowd in (Selfish(rules=(Rule(play="selfish"),)), Prosocial()):
        setup = copy(episode.setup)
        setup.controllers = dict.fromkeys(setup.seats, crowd)
        ends = []
        for level in (1, 0):
            probe = Episode(setup, episode.seed, setup.seats, past, salts)
            drawn = dict(probe.table.draws)
            probe.play(made.seat, probe.pending[made.seat].at_level(level))
            ends.append(Episode(setup, episode.seed, (), probe.decisions, salts))
            by_luck |= ends[-1].table.draws != drawn
        changes.append(gains(*ends))
    return changes, by_luck
