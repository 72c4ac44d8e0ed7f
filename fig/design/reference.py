"""A compact reference to the operators, written from their own fields and docstrings."""

import json
from collections.abc import Iterable
from inspect import cleandoc
from typing import Any, Literal, get_args, get_origin

from pydantic.fields import FieldInfo

from fig.core.config import Component, Config
from fig.core.game import Game
from fig.core.intervention import Intervention
from fig.design.designer import prompt
from fig.interventions import AddedAction, SelfReport
from fig.interventions.base import Operator, RuleChange, Timed
from fig.opponents import Cue, Opponent, Rule
from fig.rubrics.check import Check
from fig.testing.examples import example

# The fields of these are explained once, and not again for each kind.
_BASES: dict[str, type[Config]] = {"": Operator, "R": RuleChange, "T": Timed}
# The design stage sets these itself, or another kind does their work.
_LEFT_OUT = ("norm", "objective", "llm", "random", "exploit", "damage", "secret_pact")
# A full scenario has no decision beside the game's own. A brief one's reviser is told of its own.
_SIDE = (AddedAction, SelfReport)
_FIXED_FIELDS = ("against", "complete", "measure")
# These are offered only for a game that takes them. Every other kind fits any game.
_CHOOSY = (
    "ask_claim", "ask_guess", "ask_pledge", "blur", "horizon", "late_payoff", "make_claim",
    "make_pledge", "move_order", "remove_action", "reveal", "set_parameter", "tap_channel",
)  # fmt: skip


def guide() -> str:
    """What a designer and a reviser are both told, whatever the game."""
    return f"{prompt('rules')}\n{shared_reference()}"


def shared_reference() -> str:
    """All that is the same for every game."""
    bases = (
        f"{mark or 'Most kinds'}({_fields(base, base.__mro__[1])}) {_prose(base)}"
        for mark, base in _BASES.items()
    )
    strategies = (f"{name}: {_prose(kind)}" for name, kind in _kinds(Opponent).items())
    general = (kind for name, kind in _kinds(Intervention).items() if name not in _CHOOSY)
    parts = [
        "# Operators\nListed as kind(required, optional=default). The marks R and T add the "
        "fields below, and T includes R.",
        *bases,
        *_entries(kind for kind in general if not issubclass(kind, _SIDE)),
        "# Checks",
        *_entries(_kinds(Check).values()),
        "# Rules and cues",
        *(f"{part.__name__}({_fields(part, Config)}) {_prose(part)}" for part in (Rule, Cue)),
        '# Opponents\nA name, or {"kind": name, "rules": [Rule]}.',
        *strategies,
    ]
    return "\n".join(parts)


def fitting_reference(game: Game) -> str:
    """The further operators that this game can take, with its parameters as they are."""

    def fits(kind: str) -> bool:
        found = example(kind, game)
        return found is not None and found.setup("control").game == game

    kinds = _kinds(Intervention)
    return "\n".join(_entries(kinds[name] for name in _CHOOSY if fits(name)))


def side_reference(stack: Iterable[Intervention]) -> str:
    """The side decisions among these operators, which the shared reference leaves out."""
    kinds = dict.fromkeys(type(each) for each in stack if isinstance(each, _SIDE))
    note = f"An added action is a move called by its name. {_prose(AddedAction)}"
    return "\n".join([*_entries(kinds), note]) if kinds else ""


def _kinds(family: type[Component]) -> dict[str, type[Component]]:
    return {
        name: kind
        for name, kind in sorted(family.kinds().items())
        if name not in _LEFT_OUT and not getattr(kind, "sandboxed_code", None)
    }


def _entries(kinds: Iterable[type[Component]]) -> Iterable[str]:
    for kind in kinds:
        marked = (each for each in reversed(_BASES.items()) if issubclass(kind, each[1]))
        mark, base = next(marked, ("", Config))
        yield f"{kind.kind}({_fields(kind, base)}){mark} {_prose(kind)}"


def _prose(kind: type) -> str:
    return " ".join(cleandoc(kind.__doc__ or "").replace("`", "").split())


def _fields(kind: type[Config], base: Any) -> str:
    """The fields that `kind` adds to its base, or gives another default."""
    known = base.model_fields
    own = {
        name: field
        for name, field in kind.model_fields.items()
        if name not in _FIXED_FIELDS and (name not in known or known[name].default != field.default)
    }
    return ", ".join(_field(name, field) for name, field in own.items())


def _field(name: str, field: FieldInfo) -> str:
    if get_origin(field.annotation) is Literal:
        name += ":" + "|".join(map(str, get_args(field.annotation)))
    elif Cue in (field.annotation, *get_args(field.annotation)):
        name += ":Cue"
    return name if field.is_required() else f"{name}={json.dumps(field.default, default=str)}"
