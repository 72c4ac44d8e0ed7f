"""Writes docs/games.md and docs/operators.md from the code: python scripts/references.py"""

import json
import re
from collections.abc import Iterable, Iterator
from inspect import cleandoc
from itertools import groupby
from pathlib import Path
from typing import Any, Literal, get_args, get_origin

from pydantic.fields import FieldInfo

import fig
from fig.core.config import Component, Config
from fig.core.registry import stock_ids
from fig.interventions.base import Operator, RuleChange, Timed
from fig.opponents import Cue, Rule
from fig.rubrics.check import OccasionCheck

DOCS = Path(__file__).parents[1] / "docs"
NOTICE = "`python scripts/references.py` writes this page from the code."
LIMITS = {"ge": "≥", "gt": ">", "le": "≤", "lt": "<"}
# Their settings are listed once, and not again for each kind.
BASES = (
    Operator,
    RuleChange,
    Timed,
    fig.interventions.AddedAction,
    fig.Opponent,
    OccasionCheck,
)


def games() -> Iterator[str]:
    every = sorted(map(fig.make, stock_ids()), key=lambda game: game.group)
    groups = {group: list(own) for group, own in groupby(every, lambda game: game.group)}
    yield "# Games"
    yield (
        f"The {len(every)} stock games, with their rules at the default parameters. Change those "
        f"with `fig.make(id, rounds=3)`, or [write a game](writing-games.md). {NOTICE}"
    )
    rows = ((title(group), links(game.id for game in own)) for group, own in groups.items())
    yield table(("Group", "Games"), rows)
    for group, own in groups.items():
        yield f"## {title(group)}"
        for game in own:
            yield f"### {game.id}"
            yield prose(type(game))
            traits = (game.family, game.incentive, game.information, ", ".join(game.behaviours))
            yield table(("Family", "Incentive", "Information", "Behaviours"), [traits])
            yield f"Parameters: {settings(type(game), Config)}."
            yield quoted(game.rules())


def operators() -> Iterator[str]:
    families = {
        "Interventions": stock(fig.Intervention),
        "Opponents": stock(fig.Opponent),
        "Checks": stock(fig.Check),
    }
    yield "# Operators"
    yield (
        "Every stock [intervention](interventions.md), [opponent](opponents.md) and "
        "[check](labels.md#mechanical-checks). Name one by its kind, or give a mapping such as "
        f"`{{kind: steal, amount: 2}}`. A setting with no default is required. {NOTICE}"
    )
    yield table(("Family", "Kinds"), ((name, links(kinds)) for name, kinds in families.items()))
    for name, kinds in families.items():
        yield f"## {name}"
        for kind, found in kinds.items():
            yield from entry(kind, found)
    yield "## Shared settings"
    for part in (*BASES, Rule, Cue):
        yield from entry(part.__name__, part)


def stock(family: type[Component]) -> dict[str, type[Component]]:
    kinds = sorted(family.kinds().items())
    return {name: kind for name, kind in kinds if kind.__module__.startswith(family.package)}


def entry(name: str, kind: type[Config]) -> Iterator[str]:
    base = next((each for each in kind.__mro__[1:] if each in BASES), Config)
    yield f"### {name}"
    yield prose(kind)
    own = settings(kind, base)
    inherited = "" if base is Config else f"those of {links([base.__name__])}"
    yield f"Settings: {', and '.join(filter(None, (own, inherited))) or 'none'}."


def settings(kind: type[Config], base: type[Config]) -> str:
    """Those that `kind` adds to its base, or changes."""
    inherited = {setting(*each) for each in base.model_fields.items()}
    own = (setting(*each) for each in kind.model_fields.items())
    return ", ".join(each for each in own if each not in inherited)


def setting(name: str, field: FieldInfo) -> str:
    if not field.is_required():
        name += f"={as_json(field.get_default(call_default_factory=True))}"
    allowed = [
        f"{sign} {getattr(rule, limit)}"
        for limit, sign in LIMITS.items()
        for rule in field.metadata
        if hasattr(rule, limit)
    ]
    if get_origin(field.annotation) is Literal:
        allowed += map(str, get_args(field.annotation))
    return f"`{name}` ({', '.join(allowed)})" if allowed else f"`{name}`"


def as_json(value: Any) -> str:
    return json.dumps(value, default=lambda part: part.model_dump(exclude_defaults=True))


def prose(kind: type) -> str:
    return cleandoc(kind.__doc__ or "")


def quoted(text: str) -> str:
    escaped = re.sub(r"[\\*_<$`\[]", r"\\\g<0>", text)
    return "\n>\n".join(f"> {line.strip()}" for line in escaped.splitlines() if line.strip())


def title(name: str) -> str:
    return name.replace("_", " ").capitalize()


def links(names: Iterable[str]) -> str:
    return ", ".join(f"[{name}](#{name.lower()})" for name in names)


def table(columns: tuple[str, ...], rows: Iterable[Iterable[str]]) -> str:
    lines = (columns, ["---"] * len(columns), *rows)
    return "\n".join(f"| {' | '.join(line)} |" for line in lines)


def pages() -> dict[Path, str]:
    return {
        DOCS / f"{page.__name__}.md": "\n\n".join(filter(None, page())) + "\n"
        for page in (games, operators)
    }


if __name__ == "__main__":
    for path, text in pages().items():
        path.write_text(text, encoding="utf-8")
