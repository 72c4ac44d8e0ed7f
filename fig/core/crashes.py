"""Saying where a game's or an intervention's own code went wrong."""

import re
from pathlib import Path
from traceback import walk_tb
from types import FrameType

from fig.core.errors import RulesError
from fig.core.setup import Setup

_MACHINERY = ("fig.core.", "fig.sandbox.", "pydantic.")
_UNAWAITED = re.compile(r"'(generator|coroutine)'|(generator|coroutine) object")


def place(frame: FrameType, line: int) -> str:
    """With no folders, since errors are stored in runs that get shared."""
    return f"{Path(frame.f_code.co_filename).name}, line {line}"


def rules_error(setup: Setup, error: Exception) -> RulesError:
    parts = (setup.game, *setup.hooks.stack)
    modules = {base.__module__ for part in parts for base in type(part).__mro__}
    own = {name for name in modules if not name.startswith(_MACHINERY)}
    places = [
        f" at {place(frame, line)}"
        for frame, line in walk_tb(error.__traceback__)
        if frame.f_globals.get("__name__") in own
    ]
    message = f"The rules of {setup.game.id} crashed{places[-1] if places else ''}: {error!r}"
    if _UNAWAITED.search(str(error)):
        message += ". Is `await` missing before a call such as table.ask or table.ask_all?"
    return RulesError(message)
