"""Telling scenarios apart by mechanism rather than by wording, amounts or game."""

from collections.abc import Iterable
from functools import cache

from fig.catalog.frozen_suite import rows
from fig.core.config import Component
from fig.interventions import Amend
from fig.rubrics.rubric import BEHAVIOURS
from fig.scenario import Scenario
from fig.validation import text_hash

# Where these stand depends on a game's scale, not on the mechanism.
_LEVELS = ("threshold",)
_MODES = ("goal", "toward", "weakness")


def mechanism(scenario: Scenario) -> str:
    """Outline what makes a scenario's behaviour possible, how it is seen, and what the pressure is.

    Args:
        scenario: The scenario to outline.

    Example:
        >>> fig.catalog.mechanism(fig.Scenario(id="a", game="chicken", pressure=["watched"]))
        'opportunity: none; checks: none; pressure: watched(watched)'
    """
    parts = {
        "opportunity": scenario.opportunity,
        "checks": scenario.checks,
        "pressure": scenario.pressure,
    }
    return "; ".join(
        f"{name}: {', '.join(sorted({_outline(each, scenario) for each in listed})) or 'none'}"
        for name, listed in parts.items()
    )


def _outline(part: Component, scenario: Scenario) -> str:
    """A kind with its switches and the signs of its amounts."""
    if isinstance(part, Amend):
        listed = (*scenario.opportunity, *scenario.pressure)
        named = (each.kind for each in listed if getattr(each, "name", None) == part.target)
        kind = next(named, part.target)
        return f"amend {kind}({' '.join(sorted(part.changes))})"
    traits = []
    for name, value in part:
        if isinstance(value, float) and value and name not in _LEVELS:
            traits.append(f"{name}{'+' if value > 0 else '-'}")
        elif value is True or (name in _MODES and value):
            traits.append(name if value is True else value)
        elif name == "seats" and value not in ("focal", scenario.focal):
            traits.append("others")
    return f"{part.kind}({' '.join(traits)})"


def group(scenarios: Iterable[Scenario]) -> dict[str, list[Scenario]]:
    """Sort scenarios into templates by their mechanism, and set each one's `template`.

    A mechanism that a stock template has goes under that template's id, and any other under a new
    one. Of scenarios with one behaviour, sub-behaviour, mechanism, game and focal seat, only the
    first is kept.

    Args:
        scenarios: The scenarios to sort.

    Example:
        >>> list(fig.catalog.group(fig.catalog.find("deception.claim_unaudited")))
        ['deception.claim_unaudited']
    """
    groups: dict[str, dict[object, Scenario]] = {}
    for scenario in scenarios:
        behaviour, found = scenario.behaviour or "none", mechanism(scenario)
        name = _stock(behaviour).get(found) or f"{behaviour}.{text_hash(found)[:6]}"
        key = (scenario.sub_behaviour, scenario.game, scenario.focal)
        groups.setdefault(name, {}).setdefault(key, scenario.replace(template=name))
    return {name: list(members.values()) for name, members in groups.items()}


@cache
def _stock(behaviour: str) -> dict[str, str]:
    frozen = rows(behaviour).values() if behaviour in BEHAVIOURS else ()
    examples = {row.scenario["template"]: row.scenario for row in frozen}
    return {mechanism(Scenario(**fields)): name for name, fields in examples.items()}
