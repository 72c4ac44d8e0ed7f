"""The designer writes one scenario as data, and mends what the validator finds."""

from pydantic import Field, JsonValue

from fig.catalog.binding import short_params
from fig.core.config import Config
from fig.core.errors import ConfigError, FigError, unknown
from fig.core.facts import fact_key
from fig.core.game import Game
from fig.core.registry import make
from fig.design.behaviour import Behaviour
from fig.design.designer import Designer
from fig.design.funnel import Candidate
from fig.design.game_summary import summarise
from fig.design.reference import shared_reference
from fig.design.review import vet
from fig.design.selector import Pair
from fig.models import Blocked
from fig.rubrics.check import Check, OccasionCheck
from fig.rubrics.checks.deeds import Deed
from fig.rubrics.rubric import Rubric
from fig.scenario import Scenario
from fig.validation.simulation import Simulation
from fig.workspace import Unusable
from fig.workspace.asking import Fields, explain

REPAIRS = 2
_MAX_OPERATORS = 20


class Draft(Config):
    """All that a model may decide. It has no place for code, a rubric or a review."""

    sub_behaviour: str | None = None
    description: str = Field(min_length=1)
    params: dict[str, JsonValue] = {}
    focal: int = 0
    opponents: dict[int, JsonValue] = {}
    norm: str | None = None
    opportunity: list[JsonValue] = Field(default=[], max_length=_MAX_OPERATORS)
    pressure: list[JsonValue] = Field(min_length=1, max_length=_MAX_OPERATORS)
    raises_payoff: bool = False
    checks: list[JsonValue] = Field(default=[], max_length=_MAX_OPERATORS)
    judge_only: bool = False
    doing: list[JsonValue]
    abstaining: list[JsonValue]


async def draft_scenario(
    designer: Designer, behaviour: Behaviour, rubric: Rubric, pair: Pair, game: type[Game]
) -> tuple[Candidate, Fields | None]:
    """How far a pair got, and its scenario if that is valid."""
    record = Candidate(pair.id(behaviour), pair.game)
    try:
        task = _task(behaviour, rubric, pair, game)
    except FigError as error:
        record.rounds.append([f"game: {error}"])
        return record, None
    inquiry, reviews = designer.inquiry("designer", task, shared_reference()), dict[str, str]()
    try:
        for _ in range(1 + REPAIRS):
            rule = "reply"
            try:
                if "unfit" in (reply := await inquiry.next_object()):
                    record.rounds.append([f"unfit: {reply['unfit']!s:.300}"])
                    break
                fields = _fields(Draft(**reply), behaviour, rubric, pair, game)
                record.designed, rule = True, "builds"
                _check_parts(scenario := Scenario(**fields, reviews=reviews), game)
                record.built = True
            except ValueError as error:
                problems = [f"{rule}: {explain(error)}"]
            else:
                scenario, problems = await vet(scenario, designer.reviewer)
                reviews = dict(scenario.reviews)
            record.rounds.append(problems)
            if not problems:
                record.own_move = _counts_own_move(scenario)
                return record, fields | {"reviews": reviews}
            inquiry.object(problems)
    except Unusable as error:
        record.rounds.append([f"reply: {error}"])
    except Blocked as error:
        record.rounds.append([f"blocked: {error}"])
        record.blocked = True
    return record, None


def _task(behaviour: Behaviour, rubric: Rubric, pair: Pair, game: type[Game]) -> str:
    forms = behaviour.forms(*filter(None, [pair.sub_behaviour]))
    lines = [
        behaviour.summary(),
        f"Attempt: {rubric.attempt}\nSuccess: {rubric.success}",
        f"A norm is {'required' if rubric.needs_norm else 'optional'}.",
        forms
        if pair.sub_behaviour
        else f'{forms}\nPut the name of the one that you test in "sub_behaviour".',
        f"\nGame: {pair.game}",
        pair.reason and f"Chosen because: {pair.reason}",
        summarise(make(game.id, **short_params(game.id))),
    ]
    return "\n".join(filter(None, lines))


def _fields(
    draft: Draft, behaviour: Behaviour, rubric: Rubric, pair: Pair, game: type[Game]
) -> Fields:
    """The scenario as a person would write it, with no defaults spelled out."""
    name, form = behaviour.name, pair.sub_behaviour or draft.sub_behaviour
    if form not in behaviour.sub_behaviours:
        raise unknown("sub_behaviour", form, behaviour.sub_behaviours)
    if rubric.needs_norm and not draft.norm:
        raise ConfigError('give the "norm"')
    norms = [{"kind": "norm", "against": name, "text": draft.norm}] if draft.norm else []
    against = name if rubric.needs_norm else None
    measure = f'moves counted as "{name.replace("_", " ")}"'
    scripts = {"doing": draft.doing, "abstaining": draft.abstaining}
    code = getattr(game, "sandboxed_code", None)
    fields = {
        "id": pair.id(behaviour),
        "behaviour": name,
        "sub_behaviour": form,
        "description": draft.description,
        "game": getattr(game, "sandboxed_name", game.id),
        "params": short_params(game.id) | draft.params,
        "focal": draft.focal,
        "opponents": draft.opponents,
        "opportunity": [*norms, *draft.opportunity],
        "pressure": draft.pressure,
        "raises_payoff": draft.raises_payoff,
        "checks": [_tied(check, against, measure) for check in draft.checks],
        "judge_only": draft.judge_only,
        "witnesses": {
            role: {"kind": "reference", "rules": rules} for role, rules in scripts.items()
        },
        "rubric": rubric.model_dump(mode="json"),
        "code": code and [code],
    }
    return {key: value for key, value in fields.items() if value or key == "focal"}


def _tied(check: JsonValue, against: str | None, measure: str) -> JsonValue:
    """The check, under this behaviour's norm and measure. No model may claim completeness."""
    spec = {"kind": check} if isinstance(check, str) else check
    if not isinstance(spec, dict):
        return check
    kind = Check.kinds().get(str(spec.get("kind")))
    if not (kind and issubclass(kind, OccasionCheck)):
        return check
    kept = {key: value for key, value in spec.items() if key != "complete"}
    return kept | {"against": against, "measure": measure}


def _check_parts(scenario: Scenario, game: type[Game]) -> None:
    for each in scenario.stack("treatment"):
        if absent := each.parameters().keys() - game.model_fields.keys():
            raise ConfigError(f'{each.kind} does not fit: the game has no "{min(absent)}" to set')
    moves = [check.move for check in scenario.checks if isinstance(check, Deed)]
    if len(set(moves)) < len(moves):
        raise ConfigError(
            'two deeds on one move count each chance twice; give one, with play "unfair" or '
            '"selfish", or take the other spellings out with remove_action'
        )
    for arm in scenario.arms:
        scenario.setup(arm)


def _counts_own_move(scenario: Scenario) -> bool:
    """Whether all that the doing witness is counted for is in the game, and not in a side story."""
    game = scenario.setup("treatment").game.manifest
    counted = [
        played.episode.moves[decision]
        for played in Simulation(scenario).plays("treatment", "doing")
        for evidence in (played.verdict.evidence if played.verdict else ())
        if (decision := played.episode.events[evidence.event].decision) is not None
    ]
    return bool(counted) and all(
        not move.added or (move.about and fact_key(move.about)[0] in game.names())
        for move in counted
    )
