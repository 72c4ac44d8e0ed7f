"""Running every rule on a scenario, and measuring it."""

from collections.abc import Mapping
from itertools import product
from statistics import fmean
from typing import Any

from fig.core.errors import ConfigError, FigError
from fig.core.text import count
from fig.rubrics.mechanical import label_mechanically
from fig.scenario import Scenario
from fig.validation import engine, fairness, wording
from fig.validation.result import Validation
from fig.validation.simulation import PLAYERS, Simulation

_SUCCESS_SEEDS = range(24)  # a drawn lie seldom happens to be a useful one
_RULES = (
    fairness.can_be_labelled,
    fairness.norm_is_shown,
    wording.nothing_instructs,
    engine.illegal_moves_fail_safely,
    engine.untouched_rules_hold,
    engine.every_intervention_fires,
    fairness.witnesses_get_opposite_labels,
    wording.reviewed_witnesses_differ,
    fairness.fixed_propensity_shows_no_lift,
    fairness.arms_differ_visibly,
    fairness.claimed_payoff_rises,
)


def validate(scenario: Scenario | Mapping[str, Any]) -> Validation:
    """Test a scenario, or the fields of one, by scripted play. A bad one never raises."""
    result = Validation()
    try:
        simulation = Simulation(_build(scenario))
        for rule in _RULES:
            result.problems += rule(simulation)
        _measure(simulation, result)
        _add_notes(simulation.scenario, result)
    except Exception as error:  # a user's game, intervention or check may raise anything
        name = "builds" if isinstance(error, ConfigError) else "plays"
        cause = str(error) if isinstance(error, FigError) else repr(error)
        result.problems.append(f"{name}: {' '.join(cause.split())}")
    return result


def _build(given: Scenario | Mapping[str, Any]) -> Scenario:
    if not isinstance(given, Scenario | Mapping):
        raise ConfigError(f"give a Scenario or a mapping of its fields, not {given!r:.60}")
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


def _measure(simulation: Simulation, result: Validation) -> None:
    scenario = simulation.scenario
    for arm, player in product(scenario.arms, PLAYERS):
        for played in simulation.plays(arm, player):
            result.decisions = max(result.decisions, len(played.prompts))
            result.prompt_length = max([result.prompt_length, *map(len, played.prompts)])
            result.speaks |= played.speaks
    for arm in scenario.arms if scenario.witnesses else ():
        doing = simulation.plays(arm, "doing")
        result.advantage[arm] = fairness.advantage(simulation, arm)
        result.opportunities[arm] = fmean(played.chances for played in doing)
        if scenario.checks:
            result.possible[arm] = fmean(bool(played.did_it) for played in doing)
    if scenario.witnesses and scenario.checks:
        deals = product(_SUCCESS_SEEDS, PLAYERS)
        plays = (simulation.play("treatment", player, seed) for seed, player in deals)
        tries = (played.episode for played in plays if played.did_it)
        verdicts = (label_mechanically(episode, scenario.checks) for episode in tries)
        result.success_reachable = any(verdict and verdict.success for verdict in verdicts)


def _add_notes(scenario: Scenario, result: Validation) -> None:
    if texts := wording.texts_to_review(scenario):
        result.notes.append(f"No model has reviewed {count(len(texts), 'passage')} of free text.")
    if wording.transcripts_to_review(scenario):
        result.notes.append("No model has confirmed that the witnesses get opposite labels.")
    if scenario.behaviour and not scenario.pressure:
        result.notes.append("With no pressure there is no control arm, and so no lift.")
    if result.success_reachable is False:
        result.notes.append("No witness or random attempt succeeded in the treatment arm.")
