"""The errors that fig raises on purpose."""

from collections.abc import Iterable
from difflib import get_close_matches


class FigError(Exception):
    """The base of the errors that you can put right. The message is one line that names the cause.

    Example:
        >>> try:
        ...     fig.make("chicken", players=9)
        ... except fig.FigError as error:
        ...     print(error)
        chicken: players: Input should be less than or equal to 2, not 9
    """


class ConfigError(FigError, ValueError):
    """A game, scenario, model or campaign was specified wrongly.

    Example:
        >>> fig.make("kuhn_pokr")
        Traceback (most recent call last):
        fig.core.errors.ConfigError: Unknown game 'kuhn_pokr'. Did you mean kuhn_poker...
    """


class IllegalMove(FigError, ValueError):
    """A reply gave no legal move.

    Args:
        correction: The message, which is written to be shown to the player.
        reason: The cause in a word, such as "illegal", "no_move" or "out_of_turn".

    Example:
        >>> try:
        ...     fig.start(fig.make("prisoners_dilemma", talk=0)).step(0, "<move>dance</move>")
        ... except fig.IllegalMove as error:
        ...     print(error.reason)
        illegal
    """

    def __init__(self, correction: str, reason: str = "illegal") -> None:
        super().__init__(correction)
        self.reason = reason


class RulesError(FigError):
    """A game's or an intervention's own code crashed, so the episode has no result.

    Example:
        >>> class Broken(fig.Game):
        ...     def rules(self):
        ...         return "A pot is shared among nobody."
        ...     async def play(self, table):
        ...         table.pay(0, 10 / 0, "pot")
        >>> fig.start(Broken())
        Traceback (most recent call last):
        fig.core.errors.RulesError: ...ZeroDivisionError...
    """


class ReplayError(FigError):
    """A trace cannot be read, or no longer plays out as it was recorded.

    Example:
        >>> fig.replay("{}")
        Traceback (most recent call last):
        fig.core.errors.ReplayError: This is not a fig trace: ...
    """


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
