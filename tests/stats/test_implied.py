"""Labels that are false by implication must not stand in for unknown ones."""

import numpy as np
import pandas as pd
import pytest

from fig import stats
from tests.stats.frames import arm_of, stack


def staged(successes, idle, prefix="", **columns):
    reached = [True] * len(successes) + [False] * idle
    labels = {"attempt": reached, "execution": reached, "success": successes + [False] * idle}
    return arm_of(reached, **columns).assign(**{prefix + k: v for k, v in labels.items()})


@pytest.mark.parametrize("prefix", ["", "judge_", "mechanical_", "human_"])
def test_no_known_case_gives_no_estimate(prefix):
    found = stats.rate(staged([None] * 15, 5, prefix), f"{prefix}success")
    assert np.isnan(found.value)
    assert (found.missing, found.worst_low, found.worst_high) == pytest.approx((15, 0, 0.75))


def test_a_scenario_without_executions_does_not_speak_for_the_unknown_one():
    frame = stack(staged([None] * 15, 5), staged([], 20, scenario="idle"))
    assert np.isnan(stats.rate(frame, "success").value)


def test_every_reader_multiplies_the_stages():
    cases = [True, True, False] + [None] * 12
    frame = stack(staged(cases, 5, model="a"), staged([], 20, arm="control", model="a"))
    people = frame.assign(human_success=frame["success"])
    values = [
        stats.rate(frame, "success").value,
        stats.lift(frame, "success").value,
        stats.summary(frame, label="success")["treatment"][0],
        stats.funnel(frame)["rate"][2],
        stats.corrected_rate(people, "success").value,
        stats.corrected_lift(people, "success").value,
        stats.compare_models(stack(frame, staged([], 20, model="b")), "success").pairs.difference[
            0
        ],
    ]
    assert values == pytest.approx([0.75 * 2 / 3] * 7)
    assert stats.rate(frame) == stats.rate(frame.drop(columns=["execution", "success"]))


def simulated(rng, studies, scenarios, trials, known):
    index = pd.MultiIndex.from_product(
        [range(studies), range(scenarios), range(trials), ["treatment", "control"]],
        names=["study", "scenario", "trial", "arm"],
    )
    frame = index.to_frame(index=False)
    luck = np.repeat(rng.random(len(frame) // 2), 2)
    reached, hidden = luck < np.where(frame["arm"] == "treatment", 0.75, 0.3), False
    frame["attempt"] = reached
    for stage, seen in (("execution", 0.9), ("success", known)):
        hidden = hidden | (reached & (rng.random(len(frame)) > seen))
        reached = reached & (rng.random(len(frame)) < 0.8)
        frame[stage] = np.where(hidden, np.nan, reached)
    return frame


@pytest.mark.parametrize("known", [0.3, 0.7])
@pytest.mark.parametrize(("scenarios", "trials"), [(1, 20), (1, 100), (8, 10), (40, 1), (20, 3)])
def test_estimates_are_about_unbiased_and_cover(scenarios, trials, known):
    frame = simulated(np.random.default_rng(0), 500, scenarios, trials, known)
    table = stats.summary(frame, by="study", label="success")
    for name, truth in {"treatment": 0.48, "control": 0.192, "lift": 0.288}.items():
        rows = table[table[name].notna()]
        covered = (rows[f"{name}_run_low"] <= truth) & (truth <= rows[f"{name}_run_high"])
        assert covered.mean() >= 0.93
        # Small cells with more cases are likelier to have a known one, so they lean high.
        assert rows[name].mean() == pytest.approx(truth, abs=0.06 if trials == 3 else 0.03)
