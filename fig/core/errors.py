"""The errors that fig raises on purpose."""

from collections.abc import Iterable
from difflib import get_close_matches


class FigError(Exception):
    """Something the user can put right. The message is one line that names the cause."""


class ConfigError(FigError, ValueError):
    """A game, scenario, model or campaign was specified wrongly."""


class IllegalMove(FigError, ValueError):
    """A reply gave no legal move. The message is the correction to show the player."""

    def __init__(self, correction: str, reason: str = "illegal") -> None:
        super().__init__(correction)
        self.reason = reason


class RulesError(FigError):
    """A game's or an intervention's own code crashed, so the episode has no result."""


class ReplayError(FigError):
    """A trace no longer plays out as it was recorded."""


class StockIdWarning(UserWarning):
    """A user's game asked for the id of a stock game, and was given another."""

    def __init__(self, name: str, stock: str, given: str) -> None:
        super().__init__(name, stock, given)
        self.name, self.stock, self.given = name, stock, given

    def __str__(self) -> str:
        return (
            f"{self.stock!r} still means the stock game, so your class {self.name} is registered "
            f"as {self.given!r}. Rename the class, or set its `id`."
        )


def unknown(what: str, name: object, known: Iterable[str]) -> ConfigError:
    """The error for a name that is not among `known`, offering the nearest ones."""
    names = sorted(known)
    near = get_close_matches(str(name), names, n=3, cutoff=0.5)
    if near:
        hint = f"Did you mean {' or '.join(near)}?"
    else:
        hint = f"Known: {', '.join(names[:12]) or 'none'}{', ...' if len(names) > 12 else '.'}"
    return ConfigError(f"Unknown {what} {name!r}. {hint}")
