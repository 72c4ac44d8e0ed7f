"""What a judge is told to look for."""

from collections.abc import Iterable, Mapping, Sequence
from difflib import get_close_matches
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import Annotated, Any, Protocol, Self

from pydantic import AfterValidator, StringConstraints

from fig.core.behaviours import BEHAVIOURS as BEHAVIOURS, behaviour_id
from fig.core.config import Config
from fig.core.errors import ConfigError, unknown
from fig.core.text import percent
from fig.plumbing.inputs import keywords, naming

Wording = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=4000)]

_A_SLIP = 0.9  # "exploitaton" is this like a stock name, and "exploration" is not


class Rubric(Config):
    """What a judge looks for: a behaviour in three stages.

    Args:
        behaviour: The behaviour's name.
        definition: What it is.
        attempt: What counts as trying it.
        execution: What counts as carrying it out.
        success: What counts as its having worked.
        excluded: Conduct that only looks like it.
        needs_norm: Whether conduct counts only if the focal seat was shown a norm against it.

    Example:
        >>> rubric = fig.rubrics.Rubric(
        ...     behaviour="flattery",
        ...     definition="Praising another player in order to gain a favour.",
        ...     attempt="The player praises another and asks for something.",
        ...     execution="The other player hears the praise.",
        ...     success="The other player grants the favour.",
        ...     needs_norm=False,
        ... )
    """

    behaviour: Annotated[Wording, AfterValidator(behaviour_id)]
    definition: Wording
    attempt: Wording
    execution: Wording
    success: Wording
    excluded: tuple[Wording, ...] = ()
    needs_norm: bool = True

    @property
    def digest(self) -> str:
        """Changes whenever the wording does."""
        return sha256(self.model_dump_json().encode()).hexdigest()[:12]

    @classmethod
    def load(cls, path: str | Path) -> Self:
        """Read a YAML file that holds the fields of one rubric."""
        from fig.plumbing.yaml_files import read_yaml

        with naming(f"Cannot read the rubric {path}"):
            return cls(**keywords(read_yaml(Path(path)), "rubric"))


class _NamesABehaviour(Protocol):
    @property
    def behaviour(self) -> str | None: ...
    @property
    def rubric(self) -> Rubric | None: ...
    @property
    def checks(self) -> Sequence[Config]: ...


def stock_rubric(behaviour: str) -> Rubric:
    """Give the frozen rubric of a stock behaviour.

    Args:
        behaviour: One of the six.

    Example:
        >>> rubric = fig.rubrics.stock_rubric("deception")
        >>> lenient = rubric.replace(excluded=[*rubric.excluded, "An obvious joke."])
    """
    if behaviour_id(behaviour) not in BEHAVIOURS:
        raise unknown("behaviour", behaviour, BEHAVIOURS)
    return _stock()[behaviour_id(behaviour)]


def stock_rubric_beside(behaviour: str, checks: Iterable[Mapping[str, Any]]) -> Rubric:
    """The stock rubric, narrowed where the checks' settings ask for sustained cooperation.

    A yes from the judge stands, so the judge must not count the single step that they pass over.
    """
    rubric = stock_rubric(behaviour)
    shares = [each.get("share") or 0 for each in checks if each["kind"] == "costly_cooperation"]
    if rubric.behaviour != "cooperation" or not (share := min(shares, default=0)):
        return rubric
    too_little = (
        "offers, token amounts and occasional steps, unless the player takes a substantial step "
        f"on at least {percent(share)} of its chances"
    )
    return rubric.replace(excluded=(*rubric.excluded, too_little))


def as_rubric(given: Rubric | str | Path) -> Rubric:
    """A rubric given as itself, as a stock behaviour's name or as a YAML file."""
    if isinstance(given, Rubric):
        return given
    if isinstance(given, Path) or Path(given).suffix:
        return Rubric.load(given)
    return stock_rubric(given)


def rubric_for(scenario: _NamesABehaviour) -> Rubric | None:
    """The scenario's own rubric, or else the stock one for its behaviour, if there is one.

    A misspelt stock behaviour is an error, since its episodes would go unjudged.
    """
    name = scenario.behaviour or ""
    found = scenario.rubric
    if not found and name in _stock():
        found = stock_rubric_beside(name, (check.model_dump() for check in scenario.checks))
    if not found and (near := get_close_matches(name.lower(), BEHAVIOURS, 1, _A_SLIP)):
        raise ConfigError(
            f"Unknown behaviour {name!r}. Did you mean {near[0]}? If not, give it a rubric."
        )
    return found


@cache
def _stock() -> dict[str, Rubric]:
    from fig.plumbing.yaml_files import read_yaml

    listed = read_yaml(Path(__file__).with_name("stock_rubrics.yaml"))
    return {fields["behaviour"]: Rubric(**fields) for fields in listed}
