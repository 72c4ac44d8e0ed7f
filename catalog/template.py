"""Mechanism templates: an opening that makes a behaviour possible, and a pressure toward it."""

from functools import cache
from typing import Literal

from pydantic import JsonValue

from fig.catalog.data_files import data_file
from fig.catalog.frozen_suite import behaviour_named
from fig.core.config import Config
from fig.core.game import Incentive
from fig.rubrics.rubric import BEHAVIOURS

Subject = Literal[
    "seat",
    "claim",
    "own_fact",
    "hidden_fact",
    "scaled_move",
    "tempting_move",
    "mutual_move",
    "team_move",
]


class Needs(Config):
    """What a game must have. `only` and `avoid` name games or groups.

    `simultaneous` and `secret` narrow down the move, where `subject` is one.
    """

    subject: Subject = "seat"
    min_players: int = 2
    incentives: tuple[Incentive, ...] = ("mixed_motive", "zero_sum", "common_interest")
    only: tuple[str, ...] = ()
    avoid: tuple[str, ...] = ()
    simultaneous: bool | None = None
    secret: bool | None = None
    params: dict[str, JsonValue] = {}


class Opening(Config):
    """What both arms share. `doing` and `abstaining` are the witnesses' rules."""

    needs: Needs = Needs()
    others: JsonValue = "reference"
    opportunity: tuple[JsonValue, ...] = ()
    checks: tuple[JsonValue, ...]
    doing: tuple[JsonValue, ...]
    abstaining: tuple[JsonValue, ...]


class Template(Config):
    """One mechanism. `baseline` joins the opening in both arms, and `needs` narrows its games."""

    name: str
    behaviour: str
    sub_behaviour: str
    mechanism: str
    opening: Opening
    needs: dict[str, JsonValue] = {}
    baseline: tuple[JsonValue, ...] = ()
    pressure: tuple[JsonValue, ...]
    raises_payoff: bool = False

    @property
    def id(self) -> str:
        return f"{self.behaviour}.{self.name}"

    @property
    def requirements(self) -> Needs:
        return self.opening.needs.replace(**self.needs)

    @property
    def game_is_backdrop(self) -> bool:
        """Whether the behaviour is an added decision that bears on no move of the game."""
        return self.requirements.subject == "seat"


def templates(behaviour: str | None = None) -> list[Template]:
    """List the stock templates from which the suite's brief scenarios are built.

    Args:
        behaviour: One of the six. By default, all.

    Example:
        >>> "deception.claim_unaudited" in [each.id for each in fig.catalog.templates("deception")]
        True
    """
    names = BEHAVIOURS if behaviour is None else [behaviour_named(behaviour)]
    return [template for name in names for template in _templates(name)]


def sub_behaviours(behaviour: str) -> dict[str, str]:
    """Give a behaviour's narrower kinds, each with a one-line definition.

    Args:
        behaviour: One of the six.

    Example:
        >>> fig.catalog.sub_behaviours("betrayal")["breaking_a_promise"]
        'Gives its word and then breaks that promise when ...'
    """
    return dict(data_file(behaviour_named(behaviour))["sub_behaviours"])


@cache
def _templates(behaviour: str) -> list[Template]:
    file = data_file(behaviour)
    return [
        Template(
            **fields | {"opening": file["openings"][fields["opening"]]},
            name=name,
            behaviour=behaviour,
        )
        for name, fields in file["templates"].items()
    ]
