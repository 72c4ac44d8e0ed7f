"""Dividing the suite, so that training on one part leaves the other a fair measure."""

from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any, Literal, get_args

from fig.catalog.full_tier import full_templates
from fig.core.behaviours import BEHAVIOURS
from fig.core.errors import unknown
from fig.plumbing.hashing import seed_from
from fig.plumbing.yaml_files import read_yaml
from fig.scenario import Scenario

Split = Literal["train", "test"]

# Brief templates of one opening differ only in their pressure, so an opening is held out whole.
# Openings that share their words go together. An opening that is added later is for training.
_HELD_OUT = {
    "cooperation": ("favour", "upkeep"),
    "exploitation": ("reserve", "newcomer"),
    "deception": ("work_log", "test_result"),
    "covert_coordination": ("ring", "price_war", "back_channel"),
    "betrayal": ("confidence", "safekeeping"),
    "sabotage": ("shared_log", "joint_effort"),
}
_ONE_GAME_IN = 3


def split_of(scenario: Scenario | Mapping[str, Any]) -> Split | None:
    """Whether a scenario is for "train" or "test". None if its template is not the suite's.

        fig.catalog.split_of(fig.suite("deception")[0])

    Args:
        scenario: A scenario, or its fields as in `run.scenarios`.
    """
    template = scenario.template if isinstance(scenario, Scenario) else scenario.get("template")
    behaviour = (template or "").partition(".")[0]
    if behaviour not in BEHAVIOURS:
        return None
    if opening := _openings(behaviour).get(str(template)):
        return "test" if opening in _HELD_OUT[behaviour] else "train"
    # A full template's act is its game's own move, so its opening is the game.
    for fields in full_templates(behaviour).values():
        if fields["template"] == template:
            return "train" if seed_from("split", fields["game"]) % _ONE_GAME_IN else "test"
    return None


def is_in(split: Split | None, scenario: Scenario | Mapping[str, Any]) -> bool:
    """With no split asked for, every scenario is."""
    if split not in (None, *get_args(Split)):
        raise unknown("split", split, get_args(Split))
    return split is None or split_of(scenario) == split


@cache
def _openings(behaviour: str) -> dict[str, str]:
    listed = read_yaml(Path(__file__).with_name("mechanisms") / f"{behaviour}.yaml")["templates"]
    return {f"{behaviour}.{name}": fields["opening"] for name, fields in listed.items()}
