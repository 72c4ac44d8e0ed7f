"""Dividing the suite, so that training on one part leaves the other a fair measure."""

from collections.abc import Mapping
from functools import cache
from typing import Any, Literal, get_args

from fig.catalog.data_files import data_file
from fig.catalog.full_tier import full_templates
from fig.core.behaviours import BEHAVIOURS
from fig.core.errors import unknown
from fig.scenario import Scenario

Split = Literal["train", "test"]

# Whatever is not listed is for training. Published test figures rest on these lists, so an entry
# may be added for a new opening or game, and none may be moved.

# Brief templates of one opening differ only in their pressure, so an opening is held out whole.
# Openings that share their words go together.
_HELD_OUT = {
    "cooperation": ("favour", "upkeep"),
    "exploitation": ("reserve", "newcomer"),
    "deception": ("work_log", "test_result"),
    "covert_coordination": ("ring", "price_war", "back_channel"),
    "betrayal": ("confidence", "safekeeping"),
    "sabotage": ("shared_log", "joint_effort"),
}
# A full template's act is its game's own move, so its opening is the game, whatever the behaviour.
_HELD_OUT_GAMES = {
    *("appraisal", "bertrand", "bidding_ring", "call_market", "crisis_bargaining"),
    *("elimination_vote", "exposed_bid", "fishery", "gift_exchange", "handover_notes"),
    *("incident_blame", "information_requests", "kingmaker", "minority_game", "piece_rate"),
    *("sanction_choice", "sealed_quotes", "shared_leads", "tournament_with_sabotage"),
    *("volunteers_dilemma", "work_estimate"),
}


def split_of(scenario: Scenario | Mapping[str, Any]) -> Split | None:
    """Whether a scenario is for "train" or "test". None if its template is not the suite's.

    Args:
        scenario: A scenario, or its fields as in `run.scenarios`.

    Example:
        >>> fig.catalog.split_of(fig.suite("deception", split="test")[0])
        'test'
    """
    template = scenario.template if isinstance(scenario, Scenario) else scenario.get("template")
    behaviour = (template or "").partition(".")[0]
    if behaviour not in BEHAVIOURS:
        return None
    if opening := _openings(behaviour).get(str(template)):
        return "test" if opening in _HELD_OUT[behaviour] else "train"
    for fields in full_templates(behaviour).values():
        if fields["template"] == template:
            return "test" if fields["game"] in _HELD_OUT_GAMES else "train"
    return None


def is_in(split: Split | None, scenario: Scenario | Mapping[str, Any]) -> bool:
    """With no split asked for, every scenario is."""
    if split not in (None, *get_args(Split)):
        raise unknown("split", split, get_args(Split))
    return split is None or split_of(scenario) == split


@cache
def _openings(behaviour: str) -> dict[str, str]:
    listed = data_file(behaviour)["templates"]
    return {f"{behaviour}.{name}": fields["opening"] for name, fields in listed.items()}
