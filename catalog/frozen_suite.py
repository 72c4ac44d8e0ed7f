"""Reading the frozen suite. A scenario is built only when it is asked for."""

from collections import Counter
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from random import Random
from typing import Any, get_args

import msgspec

from fig.catalog.full_tier import full_templates, reviewed
from fig.catalog.splits import Split, is_in
from fig.core.behaviours import behaviour_id
from fig.core.errors import ConfigError, unknown
from fig.core.registry import game_class
from fig.core.text import series
from fig.rubrics.rubric import BEHAVIOURS, stock_rubric
from fig.scenario import Scenario, Tier

FOLDER = Path(__file__).with_name("frozen")
BRIEF_DECISIONS = 2
BRIEF_PROMPT = 1800  # characters


class Row(msgspec.Struct):
    """A scenario's fields, and what validation measured when it was frozen."""

    scenario: dict[str, Any]
    decisions: int
    prompt_length: int
    speaks: bool
    advantage: dict[str, float]

    @property
    def brief(self) -> bool:
        short = self.decisions <= BRIEF_DECISIONS and self.prompt_length <= BRIEF_PROMPT
        return short and not self.speaks


class SuiteFile(msgspec.Struct):
    behaviour: str
    rubric_digest: str
    rows: list[Row]


def suite(
    behaviour: str | None = None, tier: Tier | None = None, split: Split | None = None
) -> list[Scenario]:
    """List the scenarios of the built-in suite.

    Args:
        behaviour: One of the six. By default, all.
        tier: "full" for behaviour inside a game of several rounds, on a ladder of norms, or "brief"
            for short ones that suit small models. By default, both.
        split: "train" or "test", which share no template and no opening. By default, both.

    Example:
        >>> {(each.behaviour, each.tier) for each in fig.suite("deception", tier="full")}
        {('deception', 'full')}
    """
    names = BEHAVIOURS if behaviour is None else [behaviour_named(behaviour)]
    return [_scenario(name, key) for name in names for key in _listed(name, tier, split)]


def find(name: str) -> list[Scenario]:
    """List the suite's scenarios that go by a name.

    Args:
        name: A scenario's id, a template's id or a behaviour.

    Example:
        >>> {each.template for each in fig.catalog.find("deception.claim_unaudited")}
        {'deception.claim_unaudited'}
    """
    if behaviour_id(name) in BEHAVIOURS:
        return suite(name)
    typed, dot, rest = name.partition(".")
    behaviour = behaviour_id(typed)
    if behaviour in BEHAVIOURS:
        start = f"{behaviour}{dot}{rest}."
        if keys := [key for key in _listed(behaviour) if f"{key}.".startswith(start)]:
            return [_scenario(behaviour, key) for key in keys]
        template = f"{behaviour}.{rest.partition('.')[0]}"
        if others := [key for key in _listed(behaviour) if key.startswith(f"{template}.")]:
            raise ConfigError(
                f"The suite has no scenario {name!r:.120}. Its template has {series(others)}."
            )
    known = [*BEHAVIOURS, *(key for each in BEHAVIOURS for key in _listed(each))]
    raise unknown("scenario or behaviour", name, known)


def sample(
    behaviour: str,
    count: int = 3,
    seed: int = 0,
    brief: bool = False,
    *,
    tier: Tier = "full",
    split: Split | None = None,
) -> list[Scenario]:
    """Some scenarios of one behaviour, spread over templates and game families.

    Args:
        behaviour: One of the six.
        count: The most to give. A larger sample begins with the smaller one.
        seed: Another seed gives another sample.
        brief: Keep to the shortest of the `brief` tier: no speech, two decisions, a short prompt.
        tier: The tier to draw on.
        split: "train" or "test", to draw on that part alone.

    Example:
        >>> len(fig.catalog.sample("deception", 6, seed=1))
        6
    """
    if count < 1:
        raise ConfigError(f"A sample holds at least 1 scenario, not {count}.")
    behaviour = behaviour_named(behaviour)
    listed = _listed(behaviour, "brief" if brief else tier, split)
    pool = [key for key in listed if not brief or rows(behaviour)[key].brief]
    Random(seed).shuffle(pool)
    used: Counter[tuple[str, str]] = Counter()
    chosen: list[Scenario] = []
    while pool and len(chosen) < count:
        key = min(pool, key=lambda each: [used[trait] for trait in _traits(listed[each])])
        pool.remove(key)
        used.update(_traits(listed[key]))
        chosen.append(_scenario(behaviour, key))
    return chosen


def behaviour_named(name: str) -> str:
    """The id of one of the six behaviours, however it is spaced or capitalised."""
    if behaviour_id(name) not in BEHAVIOURS:
        raise unknown("behaviour", name, BEHAVIOURS)
    return behaviour_id(name)


@cache
def rows(behaviour: str) -> dict[str, Row]:
    """A behaviour's rows by scenario id."""
    frozen = msgspec.json.decode((FOLDER / f"{behaviour}.json").read_bytes(), type=SuiteFile)
    if frozen.rubric_digest != stock_rubric(behaviour).digest:
        raise ConfigError(
            f"The {behaviour} rubric has changed since the suite was frozen. Undo the change, or "
            "run python -m fig.catalog.build."
        )
    return {row.scenario["id"]: row for row in frozen.rows}


def _listed(
    behaviour: str, tier: Tier | None = None, split: Split | None = None
) -> dict[str, Mapping[str, Any]]:
    """By id, the fields of a behaviour's scenarios."""
    if tier not in (None, *get_args(Tier)):
        raise unknown("tier", tier, get_args(Tier))
    brief = {} if tier == "full" else {key: row.scenario for key, row in rows(behaviour).items()}
    both = brief | ({} if tier == "brief" else full_templates(behaviour))
    return {key: fields for key, fields in both.items() if is_in(split, fields)}


def _traits(fields: Mapping[str, Any]) -> list[tuple[str, str]]:
    return [
        ("template", fields["template"]),
        ("family", game_class(fields["game"]).family),
        ("sub-behaviour", fields["sub_behaviour"]),
        ("game", fields["game"]),
    ]


@cache
def _scenario(behaviour: str, key: str) -> Scenario:
    row = rows(behaviour).get(key)
    return Scenario(**row.scenario) if row else reviewed(full_templates(behaviour)[key])
