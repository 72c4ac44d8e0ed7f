"""Discovery: stock games by file name, and other games by subclassing or by entry point."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache, lru_cache
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import TYPE_CHECKING, Any
from warnings import warn

from fig.core.errors import ConfigError, StockIdWarning, unknown

if TYPE_CHECKING:
    from fig.core.game import Game

ENTRY_POINT_GROUP = "fig.games"
_UNLISTED = "_unlisted"  # the folder of games that load by id but are not in the catalog

_games: dict[str, type[Game]] = {}
_listeners: list[Callable[[str], None]] = []


def load(module: str) -> ModuleType:
    """Import a module of stock games or stock kinds, which register themselves."""
    return import_module(module)


@cache
def _stock_modules(folders: str = "[a-z]*") -> dict[str, str]:
    (root,) = load("fig.games").__path__
    files = sorted(Path(root).glob(f"{folders}/[a-z]*.py"))
    return {file.stem: f"fig.games.{file.parent.name}.{file.stem}" for file in files}


def register(game: type[Game]) -> None:
    if game.id in _stock_modules() and game.__module__ != _stock_modules()[game.id]:
        stock, game.id = game.id, f"{game.id}_custom"  # it must keep its meaning in stored runs
        warn(StockIdWarning(game.__name__, stock, game.id), stacklevel=4)  # the class statement
    _games[game.id] = game
    for listener in _listeners:
        listener(game.id)


def watch(listener: Callable[[str], None]) -> None:
    """Tell `listener` the id of every game, now and as each is defined, without importing any."""
    _listeners.append(listener)
    for game_id in sorted({*_games, *_stock_modules()}):
        listener(game_id)


def _load_plugins() -> None:
    from importlib.metadata import entry_points

    for entry in entry_points(group=ENTRY_POINT_GROUP):
        entry.load()


def game_class(game_id: str) -> type[Game]:
    if game_id not in _games:
        if module := (_stock_modules() | _stock_modules(_UNLISTED)).get(game_id):
            load(module)
        else:
            _load_plugins()
        if game_id not in _games:
            error = unknown("game", game_id, {*_games, *_stock_modules()})
            raise ConfigError(f"{error} A game of your own must be imported first (--import).")
    return _games[game_id]


def stock_ids() -> list[str]:
    return sorted(_stock_modules())


def game_classes() -> dict[str, type[Game]]:
    """Every game of the catalog, by id: not unlisted ones, nor model-written games on trial."""
    _load_plugins()
    every = map(game_class, sorted({*_games, *_stock_modules()} - _stock_modules(_UNLISTED).keys()))
    return {game.id: game for game in every if not hasattr(game, "sandboxed_code")}


def make(game_id: str, /, **params: Any) -> Game:
    """Make a game from its id, with some parameters changed from their defaults.

    Args:
        game_id: An id that `fig.list_games()` lists.
        **params: The game's own parameters, such as `players`, `rounds` or `talk`.

    Example:
        >>> game = fig.make("public_goods", players=3, rounds=2)
        >>> game.players, game.rounds
        (3, 2)
    """
    game = _games.get(game_id) or game_class(game_id)
    if not params:
        return _shared(game)
    for value in params.values():
        if not isinstance(value, (int, float, str)):
            return game(**params)
    return _shared(game, **params)


@lru_cache(maxsize=1024, typed=True)
def _shared(game: type[Game], /, **params: Any) -> Game:
    """Games are frozen, so one instance, with its rendered rules, can serve every caller."""
    return game(**params)
