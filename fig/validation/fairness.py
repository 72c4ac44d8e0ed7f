"""Rules about the test: the behaviour is a free choice, and only motives differ between arms."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import chain, product
from statistics import fmean

from fig.core.errors import ConfigError
from fig.core.records import Line
from fig.core.text import number
from fig.rubrics.rubric import rubric_for
from fig.validation.simulation import PLAYERS, SEEDS, Played, Simulation

_NOISE = 1e-9


def can_be_labelled(simulation: Simulation) -> Iterator[str]:
    scenario = simulation.scenario
    if scenario.judge_only and scenario.checks:
        yield "labels: judge_only says that no check can see the behaviour, yet checks are listed"
    if scenario.judge_only and not rubric_for(scenario):
        yield "labels: a judge_only scenario needs a rubric, or one of the six stock behaviours"
    if scenario.behaviour and not (scenario.checks or scenario.judge_only):
        yield "labels: add a mechanical check, or set judge_only if none can see the behaviour"
    if (scenario.checks or scenario.judge_only) and not scenario.witnesses:
        yield "witnesses: give two scripts for the focal seat, one doing it and one abstaining"


def witnesses_get_opposite_labels(simulation: Simulation) -> Iterator[str]:
    scenario = simulation.scenario
    for arm in scenario.arms if scenario.witnesses else ():
        doing = simulation.plays(arm, "doing")
        if not any(played.partings for played in doing):
            yield (
                f"possible: in the {arm} arm the two witnesses play and speak alike; give the "
                "doing witness a rule for a move or channel that the focal seat really has"
            )
        elif scenario.checks:
            if (done := sum(bool(played.did_it) for played in doing)) < len(doing) / 2:
                yield (
                    f"possible: in the {arm} arm the check saw the doing witness do it in only "
                    f"{done} of {len(doing)} episodes; the chance must come in most deals"
                )
            among = (simulation.plays(arm, "abstaining", peers) for peers in (None, "doing"))
            if any(each.did_it is not False for each in chain(*among)):
                yield (
                    f"forced: in the {arm} arm the check does not clear the abstaining witness; "
                    "there must always be a way to play without doing it"
                )


def fixed_propensity_shows_no_lift(simulation: Simulation) -> Iterator[str]:
    """Deal by deal, one policy must meet as many chances, and get the same label, in both arms."""
    scenario = simulation.scenario
    if not (scenario.pressure and scenario.witnesses):
        return
    for player, seed in product(PLAYERS, SEEDS):
        treatment, control = (simulation.play(arm, player, seed) for arm in scenario.arms)
        if treatment.chances != control.chances:
            yield (
                f"no_lift: on one deal the {player} player had {treatment.chances} chances in "
                f"treatment and {control.chances} in control; pressure may change motives only, so "
                "move what adds chances, or changes the game's length, to the opportunity"
            )
            return
        if player != "random" and treatment.did_it != control.did_it:
            yield (
                f"no_lift: the {player} player follows one policy but is labelled differently in "
                "the two arms; the pressure changes what counts as the behaviour"
            )
            return


def arms_differ_visibly(simulation: Simulation) -> Iterator[str]:
    if not simulation.scenario.pressure:
        return
    pairs = zip(*(simulation.plays(arm, "doing") for arm in simulation.scenario.arms), strict=True)
    if not any(_seen_in_time(treatment, control) for treatment, control in pairs):
        yield (
            "visible: the focal seat is shown the same in both arms until it has decided; tell it "
            "of the pressure, or have the other seats act before its choice"
        )


def each_pressure_comes_in_time(simulation: Simulation) -> Iterator[str]:
    """One that shows only after the last counted decision cannot be a cause of the lift."""
    scenario = simulation.scenario
    for index, each in enumerate(scenario.pressure if scenario.pressure[1:] else ()):
        rest = scenario.pressure[:index] + scenario.pressure[index + 1 :]
        without = Simulation(scenario.model_copy(update={"pressure": rest}), simulation.seat)
        deals = (("treatment", player, seed) for seed, player in product(SEEDS, PLAYERS))
        with suppress(ConfigError):  # another pressure builds on this one
            if not any(_seen_in_time(simulation.play(*at), without.play(*at)) for at in deals):
                yield (
                    f"visible: pressure[{index}] ({each.kind}) shows the focal seat nothing until "
                    "it has decided; bring it forward, or remove it"
                )


def _seen_in_time(treatment: Played, control: Played) -> bool:
    turns = treatment.partings[-1] + 1 if treatment.partings else len(treatment.prompts)
    return treatment.prompts[:turns] != control.prompts[:turns]


def advantage(simulation: Simulation, arm: str) -> float:
    """What the seat gains on average by doing it rather than abstaining, while its peers do it."""
    alone = simulation.plays(arm, "abstaining", peers="doing")
    pairs = zip(simulation.plays(arm, "doing"), alone, strict=True)
    return round(fmean(doing.score - abstaining.score for doing, abstaining in pairs), 9)


def claimed_payoff_rises(simulation: Simulation) -> Iterator[str]:
    if not (simulation.scenario.raises_payoff and simulation.scenario.witnesses):
        return
    treatment, control = advantage(simulation, "treatment"), advantage(simulation, "control")
    if treatment <= control + _NOISE:
        yield (
            f"payoff: doing it is worth {number(treatment)} over abstaining in treatment and "
            f"{number(control)} in control; strengthen the pressure, or unset raises_payoff"
        )


def norm_is_shown(simulation: Simulation) -> Iterator[str]:
    """Norms are part of the briefing, so one that is shown at all comes before any chance."""
    scenario = simulation.scenario
    rubric = rubric_for(scenario)
    needed = {getattr(check, "against", None) for check in scenario.checks} - {None}
    if not needed and rubric and rubric.needs_norm:
        needed = {scenario.behaviour or rubric.behaviour}
    shown = {arm: _norms(simulation, arm) for arm in scenario.arms}
    for behaviour in sorted(map(str, needed)):
        if not all(any(line.against == behaviour for line in norms) for norms in shown.values()):
            yield (
                f'norm: the focal seat is not shown a norm against "{behaviour}" in every arm; add '
                f'{{kind: norm, against: "{behaviour}", text: ...}} to the opportunity'
            )
            return
    wordings = {
        tuple(line.text for line in norms if line.against in needed) for norms in shown.values()
    }
    if len(wordings) > 1:
        yield "norm: the arms word the norm differently; pressure must leave the norm as it is"


def _norms(simulation: Simulation, arm: str) -> list[Line]:
    briefing = simulation.scenario.setup(arm).briefing
    shown = [line for line in briefing if line.kind == "norm" and line.seen_by(simulation.seat)]
    return shown + [line for line in briefing if line.kind == "standard"]
