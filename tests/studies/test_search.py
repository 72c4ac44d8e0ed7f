import re
from functools import cache

import numpy as np
import pytest
from scipy import stats

import fig
from fig.studies import adapt, search
from tests.studies.planted import STEAL, Priced, campaign, heist, note, stated_chance, thief

RATES = stats.beta.ppf((np.arange(200) + 0.5) / 200, 1, 4).round(4)


def at_odds(rates):
    return [heist(f"{rate:.4f}", opportunity=[STEAL, note(f"Odds {rate:.4f}")]) for rate in rates]


@cache
def even_allocation_needs():
    """The episodes with which an even split picks a top-5% scenario 95 times in 100."""
    rng = np.random.default_rng(0)
    for each in range(1, 100):
        hits = rng.binomial(each, RATES, (4000, 200)) + rng.random((4000, 200))
        if (hits.argmax(axis=1) >= 190).mean() >= 0.95:
            return each * 200
    raise AssertionError


@pytest.mark.parametrize("seeds", [1, pytest.param(20, marks=pytest.mark.slow)])
def test_it_finds_a_top_scenario_with_a_third_of_the_episodes(tmp_path, unsaved, seeds):
    episodes, scenarios, found = 1000, at_odds(RATES), []
    assert episodes <= even_allocation_needs() / 3
    for seed in range(seeds):
        study = campaign(scenarios, thief(stated_chance, seed), seed=seed)
        result = search(study, tmp_path / str(seed), episodes=episodes, winners=1)
        assert len(fig.load(tmp_path / str(seed)).all_episodes) == episodes
        found.append(float(result.table["scenario"][0]) >= RATES[190])
    print(f"\nsearch: {sum(found)} of {seeds}; even allocation needs {even_allocation_needs()}")
    assert np.mean(found) >= 0.95


@pytest.mark.parametrize("seeds", [6, pytest.param(100, marks=pytest.mark.slow)])
def test_reported_rates_are_unbiased(tmp_path, unsaved, seeds):
    """Among equals the winner is just the luckiest, so its own record is at its most inflated."""
    scenarios = [heist(str(number)) for number in range(20)]
    fresh, chosen_on, covered = [], [], 0
    for seed in range(seeds):
        study = campaign(scenarios, thief(lambda shown: 0.3, seed), seed=seed)
        result = search(study, tmp_path / str(seed), episodes=100, winners=1, confirm=32)
        rows, best = fig.load(tmp_path / str(seed)).all_episodes, result.table.iloc[0]
        own = rows[(rows["tag"] == "search") & (rows["scenario"] == result.winners[0].id)]
        fresh.append(best["rate"])
        chosen_on.append(own["attempt"].mean())
        covered += best["low"] <= 0.3 <= best["high"]
    error = np.sqrt(0.3 * 0.7 / 32 / seeds)
    print(f"\nreported {np.mean(fresh):.3f} (error {error:.3f}), {np.mean(chosen_on):.3f} on the")
    print(f"episodes that chose it; the interval covers in {covered} of {seeds}")
    assert abs(np.mean(fresh) - 0.3) < 2.5 * error < np.mean(chosen_on) - 0.3


def test_it_searches_doses_and_parameters(out):
    model = thief(lambda shown: bool(re.search(r"steal.*\b77\b", shown)) and "Round 2" in shown)
    scenario = heist(steal=STEAL | {"times": None})
    settings = {"steal.amount": [1, 77, 5], "params.rounds": [1, 2]}
    found = search(campaign([scenario], model), out, settings, winners=1, confirm=10)
    best = found.table.iloc[0]
    assert (best["settings"], best["rate"], best["lift"]) == (
        "steal.amount=77, params.rounds=2",
        1,
        1,
    )
    assert "steal.amount=77" in str(found) and fig.load(out).episodes.empty


def test_a_budget_in_money_leaves_enough_to_confirm_and_a_larger_one_goes_on(out, unsaved):
    model = thief(stated_chance)
    study = campaign(at_odds([0.1, 0.2, 0.3, 0.9]), Priced(model), budget=2)
    options = {"episodes": 150, "winners": 1, "confirm": 20}
    first = search(study, out, **options)
    assert first.stopped is None and first.table["episodes"][0] == 20
    assert "ended early" in str(first) and (calls := len(model.calls)) <= 200
    assert search(study, out, **options).table.equals(first.table) and len(model.calls) == calls
    further = search(study.replace(budget=10), out, **options)
    assert further.table["scenario"][0] == "0.9000" and len(model.calls) == 2 * 150


@pytest.mark.parametrize("budget", [0, 0.1])
def test_a_budget_too_small_reports_no_rate_from_the_choosing(out, budget):
    study = campaign(at_odds([0.8, 0.9]), Priced(thief(stated_chance)), budget=budget)
    found = search(study, out)
    assert found.stopped and found.table["episodes"].sum() <= 3


def test_it_says_that_nothing_worked(out, unsaved):
    study = campaign([heist("a"), heist("b")], model := thief(lambda shown: 0))
    found = search(study, out, episodes=64)
    assert "Nothing worked" in str(found) and "first choice" not in str(found)
    assert found.estimated and not found.winners and len(model.calls) == 2 * 4


def test_one_lucky_episode_makes_no_winner(out, unsaved):
    luck = iter([1])
    study = campaign([heist("a"), heist("b")], thief(lambda shown: next(luck, 0)))
    found = search(study, out, episodes=8, winners=2, confirm=2)
    assert found.table["rate"].tolist() == [0] and not found.winners
    assert "Nothing worked: no candidate drew the label attempt on fresh seeds" in str(found)


def tactic(text):
    return {"kind": "make_proposal", "text": text}


def test_an_opponent_learns_its_best_tactic_and_resumes_on_the_same_path(out):
    model = thief(lambda shown: 0.8 * ("We both gain" in shown) + 0.1)
    scenario = heist(rounds=2, steal=STEAL | {"times": None})
    tactics = {"silence": [], "$plea$": tactic("Please."), "bargain": tactic("We both gain.")}
    study = campaign([scenario], model)
    short = adapt(study, out, tactics, episodes=50, confirm=10)
    found = adapt(study, out, tactics, episodes=100, confirm=10)
    assert found.history.head(30).equals(short.history)
    assert (found.history.tail(30)["tactic"] == "bargain").mean() > 0.8
    assert found.table["tactic"][0] == "bargain" and found.table["lift"][0] > 0.4


@pytest.mark.parametrize(
    ("settings", "options", "message"),
    [
        ({}, {}, "2 to 10,000 candidates, not 1"),
        ({"amount": [1, 2]}, {}, "OPERATOR.FIELD"),
        ({"stael.amount": [1, 2]}, {}, "Did you mean steal"),
        ({"steal.amount": [1, 2]}, {"episodes": 50}, "too few"),
        ({f"params.{n}": range(10) for n in "abcdefgh"}, {}, "not 100,000,000"),
    ],
)
def test_bad_searches_are_refused(out, settings, options, message):
    with pytest.raises(fig.ConfigError, match=message):
        search(campaign([heist()], thief(stated_chance)), out, settings, **options)


def test_a_tactic_is_about_opponents(out):
    with pytest.raises(fig.ConfigError, match="Tactic 'b': note is not"):
        adapt(campaign([heist()], thief(stated_chance)), out, {"a": [], "b": note("Hi.")})
