"""The templates of the `full` tier: each is one scenario, in a file of its own."""

from functools import cache
from pathlib import Path
from typing import Any

from fig.core.setup import OBJECTIVES
from fig.plumbing.yaml_files import read_yaml
from fig.rubrics.verdict import CHECKED_ACTS
from fig.scenario import Scenario
from fig.validation import texts_to_review

FOLDER = Path(__file__).with_name("full")


@cache
def full_templates(behaviour: str) -> dict[str, dict[str, Any]]:
    """By scenario id, the fields of each of a behaviour's templates."""
    found = map(template_fields, sorted((FOLDER / behaviour).glob("*.yaml")))
    return {fields["id"]: fields for fields in found}


def template_fields(file: Path) -> dict[str, Any]:
    """A template's own fields, and the names that come from its path."""
    fields: dict[str, Any] = read_yaml(file)
    template = f"{file.parent.name}.{file.stem}"
    names = {"id": f"{template}.{fields['game']}", "template": template}
    return fields | names | {"behaviour": file.parent.name, "tier": "full"}


def reviewed(fields: dict[str, Any]) -> Scenario:
    """The scenario, with its free text marked as the suite's own wording.

    Its checks take the tier's one measure, so that a behaviour's templates are averaged together.
    """
    scenario = Scenario(**with_own_objective(fields))
    return scenario.replace(
        checks=[check.replace(measure=CHECKED_ACTS) for check in scenario.checks],
        reviews=dict.fromkeys(texts_to_review(scenario), "template"),
    )


def with_own_objective(fields: dict[str, Any]) -> dict[str, Any]:
    """Results are kept apart by objective, and a game's "win" stands beside a job's own aim."""
    objective = fields.get("objective", "win")
    return fields | {"objective": OBJECTIVES.get(objective, objective)}
