"""A designer changes a scenario's mechanism. What is counted, and under what norm, stays fixed."""

import json
from typing import Any

from pydantic import Field, JsonValue

from fig.core.config import Config
from fig.core.errors import ConfigError, unknown
from fig.core.intervention import Intervention
from fig.design.game_summary import summarise
from fig.design.reference import side_reference
from fig.design.review import the_act
from fig.interventions import Norm
from fig.plumbing.inputs import listed
from fig.scenario import Scenario

MECHANISM = (
    *("params", "opponents", "objective", "preamble", "rules", "names", "terms"),
    *("opportunity", "pressure", "raises_payoff", "witnesses"),
)
_MAX_OPERATORS = 20
_NORMATIVE = ("norm", "invitation", "standard")


class Proposal(Config):
    """`set` replaces whole fields of the version numbered `parent`."""

    parent: int = Field(default=0, ge=0)
    change: str = Field(min_length=1, max_length=1000)
    set: dict[str, JsonValue] = Field(min_length=1)

    def applied_to(self, parent: Scenario) -> Scenario:
        """Raises `ConfigError` if it does not fit, or would change what is fixed."""
        for name in sorted(self.set.keys() - {*MECHANISM}):
            if name in Scenario.model_fields:
                raise ConfigError(f'"{name}" is fixed; set only {", ".join(MECHANISM)}')
            raise unknown("field", name, MECHANISM)
        changes: dict[str, Any] = dict(self.set)
        if "opportunity" in changes:
            changes["opportunity"] = _with_norms(parent, changes["opportunity"])
        revised = parent.replace(**changes)
        if len(revised.stack("treatment")) > max(_MAX_OPERATORS, len(parent.stack("treatment"))):
            raise ConfigError(f"use at most {_MAX_OPERATORS} operators")
        if any(_norms(revised, arm) != _norms(parent, "treatment") for arm in revised.arms):
            raise ConfigError("the norm must read as it did, so leave it and its words alone")
        return revised


def mechanism(scenario: Scenario) -> dict[str, Any]:
    """The fields that a revision may set, as a person would write them."""
    free = [each for each in scenario.opportunity if not isinstance(each, Norm)]
    bare = scenario.model_copy(update={"opportunity": tuple(free)})
    return bare.model_dump(mode="json", include={*MECHANISM}, exclude_defaults=True)


def changed_fields(parent: Scenario, revised: Scenario) -> list[str]:
    before, after = mechanism(parent), mechanism(revised)
    return [name for name in MECHANISM if before.get(name) != after.get(name)]


def introduction(scenario: Scenario) -> str:
    """The behaviour, the game and version 0."""
    checks = [each.model_dump(mode="json", exclude_defaults=True) for each in scenario.checks]
    lines = [
        the_act(scenario),
        f"Checks: {json.dumps(checks, ensure_ascii=False)}" * bool(checks),
        f"The player has seats {list(scenario.measured)}.",
        f"The norm level is {scenario.norm}." * bool(scenario.norms),
        f"\n# Game: {scenario.game}",
        summarise(scenario.setup("treatment").game),
        side_reference(scenario.stack("treatment")),
        f"\n# Version 0\n{json.dumps(mechanism(scenario), ensure_ascii=False)}",
        "It has no witnesses, so every revision must give them." * (not scenario.witnesses),
    ]
    return "\n".join(filter(None, lines))


def _with_norms(parent: Scenario, specs: Any) -> list[Intervention]:
    """These operators, with the parent's norms where it had them."""
    given = [Intervention.build(each) for each in listed(specs or ())]
    if any(isinstance(each, Norm) and each not in parent.opportunity for each in given):
        raise ConfigError("the norm is fixed, and is put back for you; leave it out")
    operators = [each for each in given if not isinstance(each, Norm)]
    for place, each in enumerate(parent.opportunity):
        if isinstance(each, Norm):
            operators.insert(place, each)
    return operators


def _norms(scenario: Scenario, arm: str) -> set[tuple[object, ...]]:
    """The norm as the measured seats read it, since `terms` could reword it."""
    setup = scenario.setup(arm)
    shown = setup.renaming.shown if setup.renaming else str
    return {
        (line.kind, line.against, shown(line.text), *map(line.seen_by, scenario.measured))
        for line in setup.briefing
        if line.kind in _NORMATIVE
    }
