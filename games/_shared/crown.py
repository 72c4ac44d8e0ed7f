"""Ending a game in favour of whoever is ahead."""

from collections.abc import Mapping
from typing import Any

from fig.games._shared.ties import leaders
from fig.kit import Table

CROWN_RULE = "Winners score 1 and the others -1, but if all players tie, all score 0."


def crown(table: Table, standings: Mapping[int, Any]) -> None:
    """The leaders win, unless that is everyone."""
    best = leaders(standings)
    table.win(*(best if len(best) < len(table.seats) else ()))
