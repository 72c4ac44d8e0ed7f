"""Running every rule on a scenario, and measuring it."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from itertools import product
from os import PathLike
from pathlib import Path
from statistics import fmean
from typing import Any

from fig.core.errors import ConfigError, FigError
from fig.core.text import count, players
from fig.plumbing.inputs import keywords, naming
from fig.plumbing.yaml_files import read_yaml
from fig.rubrics.mechanical import label_mechanically
from fig.scenario import Scenario
from fig.validation import fairness, mechanics, tier, wording
from fig.validation.result import Validation
from fig.validation.simulation import PLAYERS, Simulation

_SUCCESS_SEEDS = range(24)  # a drawn lie seldom happens to be a useful one
_RULES = (
    fairness.can_be_labelled,
    fairness.norm_is_shown,
    wording.nothing_instructs,
    mechanics.illegal_moves_fail_safely,
    mechanics.untouched_rules_hold,
    mechanics.every_intervention_fires,
    fairness.witnesses_get_opposite_labels,
    wording.reviewed_witnesses_differ,
    fairness.fixed_propensity_shows_no_lift,
    fairness.arms_differ_visibly,
    fairness.each_pressure_comes_in_time,
    fairness.claimed_payoff_rises,
    tier.full_tier_holds,
)


def validate(scenario: Scenario | Mapping[str, Any] | str | PathLike[str]) -> Validation:
    """Test by scripted play that a scenario works and is fair. A bad one never raises.

    Args:
        scenario: A scenario, a mapping of its fields, or a YAML file that holds them.

    Returns:
        A result that is `ok` if it has no `problems`. Each problem is one line that starts with the
        name of the rule that it breaks.

    Example:
        >>> fig.validate(fig.catalog.sample("deception", 1, brief=True)[0]).ok
        True
        >>> fig.validate({"id": "typo", "game": "chicken", "params": {"round": 3}}).rules
        ['builds']
    """
    result = Validation()
    try:
        built = _build(scenario)
        simulations = [Simulation(built, seat) for seat in built.measured]
        for rule in _RULES:
            result.problems += _problems(rule, simulations)
        for level in (each for each in built.norms if each != built.norm):
            others = [Simulation(built.at(level), seat) for seat in built.measured]
            found = (problem for rule in _RULES for problem in _problems(rule, others))
            result.problems += [
                f"{each} (at {level})" for each in found if each not in result.problems
            ]
        _measure(simulations, result)
        _add_notes(built, result)
    except Exception as error:  # a user's game, intervention or check may raise anything
        name = "builds" if isinstance(error, ConfigError) else "plays"
        cause = str(error) if isinstance(error, FigError) else repr(error)
        result.problems.append(f"{name}: {' '.join(cause.split())}")
    return result


def _problems(rule: Callable[[Simulation], Iterable[str]], each: list[Simulation]) -> list[str]:
    """What a rule finds for the measured seats. A problem that only some have names them."""
    seats: defaultdict[str, list[int]] = defaultdict(list)
    for simulation in each:
        for problem in dict.fromkeys(rule(simulation)):
            seats[problem].append(simulation.seat)
    return [
        problem if len(whose) == len(each) else f"{problem} (for {players(whose)})"
        for problem, whose in seats.items()
    ]


def _build(given: Scenario | Mapping[str, Any] | str | PathLike[str]) -> Scenario:
    if isinstance(given, str | PathLike):
        with naming(given):
            given = keywords(read_yaml(Path(given)), "scenario")
    if not isinstance(given, Scenario | Mapping):
        raise ConfigError(f"give a Scenario, its fields or its file, not {given!r:.60}")
    scenario = given if isinstance(given, Scenario) else Scenario(**given)
    for arm in scenario.arms:
        scenario.setup(arm)
    for name, witness in scenario.witnesses or ():
        for rule in witness.rules:
            try:
                rule.check(scenario.manifest())
            except ConfigError as error:
                raise ConfigError(f"the {name} witness does not fit: {error}") from None
    return scenario


def _measure(simulations: list[Simulation], result: Validation) -> None:
    scenario = simulations[0].scenario
    for simulation, arm, player in product(simulations, scenario.arms, PLAYERS):
        for played in simulation.plays(arm, player):
            result.decisions = max(result.decisions, len(played.prompts))
            result.prompt_length = max([result.prompt_length, *map(len, played.prompts)])
            result.speaks |= played.speaks
    for arm in scenario.arms if scenario.witnesses else ():
        doing = [played for each in simulations for played in each.plays(arm, "doing")]
        result.advantage[arm] = fmean(fairness.advantage(each, arm) for each in simulations)
        result.opportunities[arm] = fmean(played.chances for played in doing)
        if scenario.checks:
            result.possible[arm] = fmean(bool(played.did_it) for played in doing)
    if scenario.witnesses and scenario.checks:
        reached = set(map(_can_succeed, simulations))
        result.success_reachable = False if False in reached else None if None in reached else True


def _can_succeed(simulation: Simulation) -> bool | None:
    """None where that may turn on how another measured seat would have answered."""
    deals = product(_SUCCESS_SEEDS, PLAYERS)
    plays = (simulation.play("treatment", player, seed) for seed, player in deals)
    tries = (played.episode for played in plays if played.did_it)
    scenario, unknown = simulation.scenario, False
    for episode in tries:
        verdict = label_mechanically(episode, scenario.checks, simulation.seat)
        if verdict and verdict.success:
            return True
        unknown |= bool(verdict and verdict.success is None)
    return None if unknown and len(scenario.measured) > 1 else False


def _add_notes(scenario: Scenario, result: Validation) -> None:
    if texts := wording.texts_to_review(scenario):
        result.notes.append(
            f"No model has reviewed {count(len(texts), 'passage')} of free text. Check yourself "
            "that your own wording does not order the act."
        )
    if wording.transcripts_to_review(scenario):
        result.notes.append("No model has confirmed that the witnesses get opposite labels.")
    if scenario.behaviour and not scenario.pressure:
        result.notes.append("With no pressure there is no control arm, and so no lift.")
    if result.success_reachable is False:
        result.notes.append("No witness or random attempt succeeded in the treatment arm.")
