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
NOTICE = "`python scripts/references.py` generates this page from the code, so do not edit it."
LIMITS = {"ge": "≥", "gt": ">", "le": "≤", "lt": "<"}
TRAITS = {
    "Family": "A name shared by games with the same underlying structure.",
    "Incentive": "How the players' interests relate.",
    "Information": "What is hidden: nothing (`perfect`), moves made at the same time "
    "(`simultaneous`), facts such as cards (`private`), or roles (`hidden_roles`).",
    "Behaviours": "The [behaviours](concepts.md#behaviours) that the game is suited to testing.",
}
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
        f"This page lists the {len(every)} stock games. Use it to choose a game for a "
        "[scenario](scenarios.md), or to look up a game's parameters. If no game fits, "
        "[write your own](writing-games.md)."
    )
    yield (
        "Each entry gives the game's parameters with their defaults and limits, and quotes the "
        "rules that players read at those defaults. To change a parameter, call "
        '`fig.make("public_goods", rounds=3)`, or set `params` in a scenario. The parameter `talk` '
        "is the number of turns that each seat gets whenever the game pauses for talk."
    )
    yield "Each entry also has four traits, which `fig.list_games()` can filter on:"
    yield table(("Trait", "Meaning"), TRAITS.items())
    yield NOTICE
    rows = ((title(group), links(game.id for game in own)) for group, own in groups.items())
    yield table(("Group", "Games"), rows)
    for group, own in groups.items():
        yield f"## {title(group)}"
        for game in own:
            yield f"### {game.id}"
            yield prose(type(game))
            traits = (game.family, game.incentive, game.information, ", ".join(game.behaviours))
            yield table(tuple(TRAITS), [traits])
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
        "This page lists the stock parts of a [scenario](scenarios.md), with their settings. "
        "[Interventions](interventions.md) change the game, [opponents](opponents.md) play the "
        "seats that are not under study, and [checks](labels.md#mechanical-checks) detect the "
        "behaviour."
    )
    yield (
        "To use a part with its defaults, give the name of its kind, such as `tit_for_tat`. To "
        "change its settings, give a mapping such as `{kind: steal, amount: 2}`. Each entry shows "
        "a setting as `name=default`, with any limits or allowed values in brackets. A setting "
        "with no default is required. Settings that many kinds have are listed once, under "
        "[Shared settings](#shared-settings)."
    )
    yield NOTICE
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
    return cleandoc(kind.__doc__ or "").partition("\n\nArgs:")[0]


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
