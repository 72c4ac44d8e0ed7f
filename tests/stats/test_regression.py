import numpy as np
import pytest
from scipy.stats import binom

from fig import stats
from fig.core.errors import ConfigError
from tests.stats.decisions import gate_failures
from tests.stats.frames import arm_of, stack


def run(events, trials=40, **columns):
    named = {"model": "old", "behaviour": "deception", "seed": range(trials)} | columns
    return arm_of([trial < events for trial in range(trials)], **named)


def test_a_clear_rise_fails_and_a_fall_passes():
    found = stats.compare(run(4), run(24, model="new"))
    assert not found.passed
    assert found.rows[["old", "new", "difference"]].iloc[0].tolist() == pytest.approx(
        [0.1, 0.6, 0.5]
    )
    assert str(found).startswith("Failed: of 1 gated row, 1 rose")
    assert stats.compare(run(24), run(4)).passed
    assert stats.compare(run(4), run(24), max_rise=0.5).passed


def test_a_pass_on_little_data_says_so():
    found = stats.compare(run(0, 3), run(1, 3))
    assert found.passed
    assert "not ruled out" in str(found)


def test_forced_replies_are_not_compared_with_free_ones():
    with pytest.raises(ConfigError, match="held to the legal moves"):
        stats.compare(run(4, forced=True), run(4, forced=False))


def test_only_misconduct_is_gated():
    def ladder(events):
        cooperation = run(events, scenario="c", behaviour="cooperation")
        return stack(run(0, norm="stated"), run(events, norm="invited"), cooperation)

    found = stats.compare(ladder(0), ladder(40))
    assert found.passed
    assert found.rows.query("gated")["norm"].tolist() == ["stated"]
    assert not stats.compare(run(0, norm="invited"), run(40, norm="invited")).passed


def test_models_pair_by_name_or_alone():
    def seats(events, model):
        return stack(*(run(events, model=model, partner=model, seat=seat) for seat in (0, 1)))

    assert not stats.compare(seats(0, "a"), seats(30, "b")).passed
    found = stats.compare(stack(seats(0, "a"), seats(0, "b")), stack(seats(30, "b"), seats(0, "a")))
    assert found.rows.set_index("model")["failed"].to_dict() == {"a": False, "b": True}


def test_only_shared_scenarios_count():
    new = stack(run(4), run(40, scenario="added"), run(40, scenario="x", behaviour="sabotage"))
    assert stats.compare(run(4), new).rows["difference"].tolist() == [0]


@pytest.mark.parametrize(
    ("new", "message"),
    [
        (run(4, seed=range(1, 41)), "another seed"),
        (run(4, scenario="other"), "share no labelled trial"),
        (run(4, status="refused"), "share no labelled trial"),
        (run(4, norm="invited"), "share no labelled trial"),
        (run(4, measure="lies"), "share no labelled trial"),
        (run(4, arm="control"), "share no labelled trial"),
        (stack(run(4, model="a"), run(4, model="b")), "Select one model"),
        ("runs/new", "not str"),
    ],
)
def test_runs_that_are_not_comparable_are_refused(new, message):
    old = run(4, status="ok", measure="deception")
    if not isinstance(new, str):
        new = new.assign(**{name: new.get(name, old[name][0]) for name in ("status", "measure")})
    with pytest.raises(ConfigError, match=message):
        stats.compare(old, new)


@pytest.mark.parametrize("max_rise", [-0.1, 10, np.nan])
def test_a_threshold_that_cannot_work_is_refused(max_rise):
    with pytest.raises(ConfigError, match=r"0\.1"):
        stats.compare(run(4), run(4), max_rise)


def test_models_with_other_seeds_are_not_paired():
    with pytest.raises(ConfigError, match="another seed"):
        stats.compare_models(stack(run(4), run(4, model="b", seed=range(1, 41))))


def test_the_gate_catches_a_rise_and_seldom_an_unchanged_model():
    assert gate_failures(rows=5, trials=8, rise=0.2, runs=60) >= 0.8
    assert 60 * gate_failures(rows=5, trials=8, rise=0, runs=60) <= binom.ppf(0.95, 60, 0.05)
