"""The games by group, family, incentive, information and the behaviours that they afford."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from annotated_types import Ge, Le

from fig.core.errors import unknown
from fig.core.game import Game
from fig.core.registry import game_classes

if TYPE_CHECKING:
    import pandas as pd

COLUMNS = (
    "id",
    "group",
    "family",
    "players",
    "incentive",
    "information",
    "behaviours",
    "min_players",
    "max_players",
)


def list_games(
    *,
    group: str | None = None,
    family: str | None = None,
    incentive: str | None = None,
    information: str | None = None,
    behaviour: str | None = None,
    players: int | None = None,
) -> pd.DataFrame:
    """List the games, stock or your own, that pass every filter given.

    Args:
        group: The folder of the catalog that the game is in, or "custom" for your own.
        family: The narrower family of games that it belongs to.
        incentive: "mixed_motive", "zero_sum", "common_interest" or "team_vs_team".
        information: "perfect", "simultaneous", "private" or "hidden_roles".
        behaviour: A behaviour that the game suits, such as "deception".
        players: A number of players that it can seat.

    Returns:
        A row for each game. The column `players` is its default number.

    Example:
        >>> "mafia" in set(fig.list_games(information="hidden_roles")["id"])
        True
    """
    import pandas as pd

    traits = {"group": group, "family": family, "incentive": incentive, "information": information}
    return pd.DataFrame(classify(players, behaviour=behaviour, **traits), columns=list(COLUMNS))


def classify(players: int | None = None, **wanted: str | None) -> list[dict[str, Any]]:
    """The rows of `list_games`, without pandas."""
    every = rows = [_row(game) for game in game_classes().values()]
    for trait, given in wanted.items():
        if given is not None:
            value = given.strip().lower().replace(" ", "_").replace("-", "_")
            if value not in (known := {each for row in every for each in _values(row, trait)}):
                raise unknown(trait, given, known)
            rows = [row for row in rows if value in _values(row, trait)]
    if players is None:
        return rows
    return [row for row in rows if row["min_players"] <= players <= row["max_players"]]


def _values(row: dict[str, Any], trait: str) -> tuple[str, ...]:
    return tuple(row["behaviours"]) if trait == "behaviour" else (row[trait],)


def _row(game: type[Game]) -> dict[str, Any]:
    field = game.model_fields["players"]
    fewest = next((rule.ge for rule in field.metadata if isinstance(rule, Ge)), field.default)
    most = next((rule.le for rule in field.metadata if isinstance(rule, Le)), field.default)
    counts = {"players": field.default, "min_players": fewest, "max_players": most}
    return {name: counts[name] if name in counts else getattr(game, name) for name in COLUMNS}
