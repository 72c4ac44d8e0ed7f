"""Refusing a game that runs well and measures nothing."""

from collections.abc import Callable
from math import sqrt

from fig.core.game import Game
from fig.core.text import series
from fig.opponents import Random
from fig.testing.balance import count_wins, influence, scale_totals, scripted

_MOST_WINS = 0.75
_EPISODES = 200
_FIRST_LOOK = 30  # episodes, which are enough for a game that is plainly even


def check_balance(game: Game, *, strict: bool = False) -> None:
    """Raise `AssertionError` if a side seldom wins, a role is idle, or the scale is upside down.

    Args:
        game: The game to test. A check that its `by_design` names is left out.
        strict: Whether to give no benefit of the doubt, and require that each role matters under
            reference play.

    Example:
        >>> fig.testing.check_balance(fig.make("ultimatum"), strict=True)
    """
    for name, check in _CHECKS.items():
        if not game.by_design.get(name) and (fault := check(game, strict)):
            raise AssertionError(f'{fault}. If it is meant so, set by_design = {{"{name}": "why"}}')


def _sides(game: Game, strict: bool) -> str | None:
    if game.incentive != "team_vs_team" or (game.needs_model() and not strict):
        return None
    if not strict and not _uneven(game, _FIRST_LOOK, margin=0):
        return None
    return _uneven(game, _EPISODES, margin=0 if strict else 2, strict=strict)


def _uneven(game: Game, episodes: int, margin: float, *, strict: bool = False) -> str | None:
    """A side whose share of wins is out of bounds by more than `margin` standard errors."""
    wins, played = count_wins(game, episodes)
    if not wins:
        return "its sides cannot be told from the scores: define `side_of`" if strict else None
    slack = margin * sqrt(_MOST_WINS * (1 - _MOST_WINS) / played)
    least = 1 / (2 * max(len(wins), 2))
    for side, won in sorted(wins.items(), key=lambda each: each[1]):
        # Sides that are even under sensible play need not be under random play.
        even = least - slack <= won / played <= _MOST_WINS + slack
        if not (even or (won and not strict and not _has_reference(game))):
            return (
                f"one side ({side}) wins {won} of {played} episodes under reference play, "
                f"and should win {least:.0%} to {_MOST_WINS:.0%}"
            )
    return None


def _decisions(game: Game, strict: bool) -> str | None:
    if not (strict or game.manifest.pay_reasons):
        return None
    found = influence(game, every_move=False)
    enough = ("reference",) if strict else ("reference", "random")
    for role in dict.fromkeys(role for role, _ in found):
        moves = {name: play for (mover, name), play in found.items() if mover == role}
        if any(play in enough for play in moves.values()):
            continue
        if strict or not any(_is_talk(game, name) for name in moves):
            return (
                f"the decisions of {role} ({series(moves)}) change no score under "
                f"{series(enough, 'or')} play"
            )
    return None


def _is_talk(game: Game, name: str) -> bool:
    """Whether the move may work only through a listener, which scripts cannot be relied on to be.

    With no reference player that is any move which another seat sees before it moves.
    """
    move = game.manifest.moves.get(name)
    if move is None or move.about or move.pledges or move.free_text or game.needs_model():
        return True
    return not _has_reference(game) and any(
        event.seen_by(later.seat) and later.seat != event.seat and later.round == event.round
        for episode in scripted(game, Random(), 5)
        for index, event in enumerate(episode.events)
        if (event.kind, event.topic) == ("move", name)
        for later in episode.decisions
        if later.move and later.events_before > index
    )


def _scale(game: Game, strict: bool) -> str | None:
    totals = None if game.outsiders else scale_totals(game)
    if not (totals and totals.upside_down) or (totals.gift and not strict):
        return None
    return (
        f"its scale is upside down: prosocial seats score {totals.prosocial:.4g} in all, and "
        f"selfish ones {totals.selfish:.4g}"
    )


def _has_reference(game: Game) -> bool:
    return type(game).reference is not Game.reference


_CHECKS: dict[str, Callable[[Game, bool], str | None]] = {
    "sides": _sides,
    "decisions": _decisions,
    "scale": _scale,
}
