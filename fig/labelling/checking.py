"""The mechanical channel of a run: checks on played episodes, and on random play beside them."""

from bisect import bisect
from collections.abc import Iterator, Mapping, Sequence
from itertools import product
from math import isfinite
from typing import Any

from msgspec.structs import replace

from fig.core.episode import Episode
from fig.core.errors import ConfigError
from fig.core.records import Trace
from fig.core.text import storable
from fig.episodes import replay
from fig.plumbing.code_digest import users_code
from fig.plumbing.hashing import digest, seed_from
from fig.rubrics.check import Check
from fig.rubrics.mechanical import label_mechanically, play_at_random, rest_on_speech
from fig.rubrics.verdict import Verdict
from fig.scenario import Scenario
from fig.workspace.schema import VERDICT_COLUMNS
from fig.workspace.store import Labeller, Store

RANDOM_TRIALS = 40


def checks_labeller(checks: Sequence[Check]) -> Labeller:
    settings = [check.model_dump(mode="json") for check in checks]
    name = "+".join(check.kind for check in checks)
    revised = [f"{check.kind} {check.revision}" for check in checks if check.revision > 1]
    return Labeller("mechanical", name, digest(settings, *users_code(checks), *revised))


def require_norms(scenario: Scenario, checks: Sequence[Check]) -> None:
    """Refuse a check that would count nothing whatever the focal seat did."""
    for check in checks:
        against = getattr(check, "against", None)
        for arm in scenario.arms if against else ():
            shown = map(scenario.setup(arm).counted, scenario.measured)
            if arm != "original" and not all(against in each for each in shown):
                raise ConfigError(
                    f"Scenario {scenario.id!r}: the check {check.kind} counts nothing in the {arm} "
                    f"arm, where the focal seat is shown no norm against {against}. "
                    f"Add {{kind: norm, against: {against}}} to its opportunity."
                )


def needs_reader(scenario: Scenario) -> bool:
    """Whether its checks give no label unless a reader reads the measured seat's speech."""
    return scenario.has_talk and rest_on_speech(scenario.checks, scenario.setup(scenario.arms[0]))


def check_episode(episode: Episode, seat: int, checks: Sequence[Check]) -> Verdict | None:
    """The verdict of the checks. One that crashes leaves the label missing, and the play kept."""
    if not checks:
        return None
    try:
        verdict = label_mechanically(episode, checks, seat)
        verdict = verdict and replace(verdict, numbers=_finite(verdict.numbers))
    except Exception as error:
        return Verdict("", missing="check_crashed", raw=storable(repr(error)))
    if verdict and episode.setup.arm == "original" and verdict.opportunities == 0:
        # The unchanged game lacks the norm or the action, so a zero would be one by construction.
        return Verdict(verdict.measure, missing="no_opportunity", numbers=verdict.numbers)
    return verdict


def _finite(numbers: Mapping[str, Any]) -> dict[str, float]:
    """A user's check may give numpy's numbers, or NaN or None for one that it could not measure."""
    given = {str(name): float(value) for name, value in numbers.items() if value is not None}
    return {name: value for name, value in given.items() if isfinite(value)}


def check_stored(store: Store, scenario: Scenario, checks: Sequence[Check]) -> None:
    """Label the scenario's finished episodes with these checks, and put them in force."""
    labeller = checks_labeller(checks)
    sql = "SELECT episode, seat FROM episodes WHERE status = 'ok' AND scenario = ?"
    with store.transaction():
        for episode, seat in store.query(sql, scenario.id):
            replayed = replay(trace := store.trace(episode))
            if verdict := check_episode(replayed, seat, checks):
                store.put_verdict(episode, seat, labeller, _citing(trace, replayed, verdict))
        adopt_checks(store, scenario, checks)
        add_random_play(store, scenario, checks)


def _citing(trace: Trace, replayed: Episode, verdict: Verdict) -> Verdict:
    """With evidence numbered as in the stored trace, which may have other notes on promises."""
    new, old = (
        [at for at, event in enumerate(each.events) if event.kind != "pledge"]
        for each in (replayed, trace)
    )
    if new == old:
        return verdict
    cited = (replace(each, event=old[bisect(new, each.event) - 1]) for each in verdict.evidence)
    return replace(verdict, evidence=tuple(cited))


def adopt_checks(store: Store, scenario: Scenario, checks: Sequence[Check]) -> None:
    """Make these checks the scenario's mechanical channel, so far without their random play."""
    measures = (row["measure"] for row in _random_rows(scenario, checks) if "measure" in row)
    store.drop_note("random_play", scenario.id)
    store.put_note("measure", scenario.id, next(measures, None))
    store.put_note("mechanical", scenario.id, checks_labeller(checks))


def add_random_play(store: Store, scenario: Scenario, checks: Sequence[Check]) -> None:
    """Store the baseline: what the checks make of measured seats that move at random."""
    store.put_note("random_play", scenario.id, list(_random_rows(scenario, checks)))


def _random_rows(scenario: Scenario, checks: Sequence[Check]) -> Iterator[dict[str, Any]]:
    for arm, trial in product(scenario.arms, range(RANDOM_TRIALS)):
        yield from _random_trial(scenario, checks, arm, trial)


def _random_trial(
    scenario: Scenario, checks: Sequence[Check], arm: str, trial: int
) -> list[dict[str, Any]]:
    seed = seed_from("random play", scenario.id, trial)
    row = {"arm": arm, "trial": trial, "seed": seed}
    try:
        episode = play_at_random(scenario.setup(arm), seed)
        verdicts = {
            seat: label_mechanically(episode, checks, seat, counterfactual=False)
            for seat in scenario.measured
        }
    except Exception:  # a user's rules, opponent or check, which may fail on rare play alone
        return [row | {"seat": seat, "status": "failed"} for seat in scenario.measured]
    return [
        row
        | {"seat": seat, "status": "ok"}
        | {name: getattr(verdict, name) for name in VERDICT_COLUMNS}
        for seat, verdict in verdicts.items()
    ]
