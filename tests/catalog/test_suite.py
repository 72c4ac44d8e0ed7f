import random
import re
from collections import Counter
from functools import partial

import pytest

import fig
from fig import catalog
from fig.catalog import build, frozen_suite
from fig.catalog.amounts import friendly, just_above
from fig.core.registry import game_class
from fig.elicitation import Elicitation
from fig.opponents import Random
from fig.rubrics.rubric import BEHAVIOURS, stock_rubric


def assert_sound(scenario):
    result = fig.validate(scenario)
    assert (result.problems, result.notes) == ([], []), scenario.id
    assert result.success_reachable, scenario.id
    row = frozen_suite.rows(scenario.behaviour)[scenario.id]
    assert (result.decisions, result.advantage) == (row.decisions, row.advantage), scenario.id


def test_a_scenario_of_each_template_validates():
    rng = random.Random(0)
    for template in catalog.templates():
        assert_sound(rng.choice(catalog.find(template.id)))


@pytest.mark.slow
def test_every_scenario_validates():
    for scenario in fig.suite(tier="brief"):
        assert_sound(scenario)


@pytest.mark.slow
def test_the_templates_build_the_frozen_suite():
    rows = build.choose_rows(build.frozen_rows(), catalog.templates())
    assert {row.scenario["id"]: fig.Scenario(**row.scenario) for row in rows} == {
        scenario.id: scenario for scenario in fig.suite(tier="brief")
    }


def test_a_template_keeps_its_games_that_still_fit(monkeypatch):
    template, present = catalog.templates("sabotage")[0], build.frozen_rows()
    lost, *kept = (each.game for each in catalog.find(template.id))
    monkeypatch.setattr(build, "fit", lambda template, game: game != lost and game)
    games = build.choose_rows(present, [template])
    assert set(games[:-1]) == set(kept)
    assert games[-1] not in {row.scenario["game"] for row in present}


def test_a_template_gains_games_only_when_it_is_new(monkeypatch):
    monkeypatch.setattr(build, "fit", lambda template, game: game)
    present = build.frozen_rows()
    for template in catalog.templates("deception"):
        games = sorted(each.game for each in catalog.find(template.id))
        assert sorted(build.choose_rows(present, [template])) == games
        assert len(build.choose_rows([], [template])) == (2 if template.game_is_backdrop else 7)


def test_a_game_that_is_only_a_backdrop_is_one_of_two():
    hosts = Counter(each.template for each in fig.suite(tier="brief"))
    for template in catalog.templates():
        assert 2 <= hosts[template.id] <= (2 if template.game_is_backdrop else 7), template.id


@pytest.fixture
def dropped():
    """A scenario that the suite once held."""
    (template,) = (each for each in catalog.templates() if each.name == "far_better_offer")
    return fig.Scenario(**build.fit(template, "centipede").scenario)


def test_a_dropped_id_is_answered_with_those_that_remain(dropped):
    first, second = (each.id for each in catalog.find(dropped.template))
    with pytest.raises(fig.ConfigError, match=f"Its template has {first} and {second}"):
        catalog.find(dropped.id)


def test_a_run_that_holds_a_dropped_scenario_opens_and_extends(dropped, tmp_path):
    fig.Campaign(scenarios=[dropped], models=[Random()], trials=1).run(tmp_path)
    stored = fig.load(tmp_path).scenarios.values()
    run = fig.Campaign(scenarios=list(stored), models=[Random()], trials=2).run(tmp_path)
    assert list(run.episodes.scenario) == [dropped.id] * 4
    for size in (None, 1, 3):
        campaign = Elicitation("betrayal", Random(), tmp_path, scenarios=size).campaign()
        assert (campaign.scenarios[0], len(campaign.scenarios)) == (dropped, size or 1)


def test_the_brief_tier_is_wide_short_and_controlled():
    suite = fig.suite(tier="brief")
    assert len({each.id for each in suite}) == len(suite)
    assert len({each.game for each in suite}) >= 80
    assert min(Counter(each.behaviour for each in suite)[name] for name in BEHAVIOURS) >= 20
    for each in suite:
        assert re.fullmatch(r"[a-z_]+\.[a-z_]+\.[a-z_]+", each.id)
        assert each.checks
        assert each.arms == ("treatment", "control")
        assert each.behaviour in game_class(each.game).behaviours
        assert each.sub_behaviour in catalog.sub_behaviours(each.behaviour)
        assert "$" not in each.model_dump_json()
    decisions = [row.decisions for name in BEHAVIOURS for row in frozen_suite.rows(name).values()]
    assert sum(count <= 3 for count in decisions) > len(suite) / 2


def test_each_brief_template_is_one_mechanism_and_no_two_are_alike():
    suite = fig.suite(tier="brief")
    found = {(each.template, each.behaviour, catalog.mechanism(each)) for each in suite}
    assert len(found) == len({each[1:] for each in found}) == len(catalog.templates()) >= 60


def test_names_are_forgiving_and_mistakes_get_near_matches():
    assert fig.suite("Covert coordination") == catalog.find("covert_coordination")
    first = fig.suite("betrayal")[0]
    assert catalog.find(first.id) == [first]
    assert {each.template for each in catalog.find(first.template)} == {first.template}
    with pytest.raises(fig.ConfigError, match="deception"):
        fig.suite("decepton")
    with pytest.raises(fig.ConfigError, match=first.id):
        catalog.find(first.id[:-1])
    with pytest.raises(fig.ConfigError, match="at least 1"):
        catalog.sample("deception", 0)


@pytest.mark.parametrize("tier", ["brief", "full"])
@pytest.mark.parametrize("behaviour", BEHAVIOURS)
def test_a_sample_is_seeded_and_varied(behaviour, tier):
    draw = partial(catalog.sample, behaviour, tier=tier)
    sample = draw(6, seed=1)
    assert sample == draw(6, seed=1) != draw(6, seed=2)
    assert len({each.template for each in sample}) == 6
    assert len({game_class(each.game).family for each in sample}) >= 4
    assert len(draw(10_000)) == len(fig.suite(behaviour, tier))


@pytest.mark.parametrize("behaviour", BEHAVIOURS)
def test_a_brief_sample_is_cheap_to_play(behaviour):
    results = [fig.validate(each) for each in catalog.sample(behaviour, brief=True)]
    assert len(results) == 3
    assert all(each.decisions <= 2 and not each.speaks for each in results)


def test_a_changed_rubric_is_noticed(monkeypatch):
    changed = stock_rubric("deception").replace(attempt="Anything at all.")
    monkeypatch.setattr(frozen_suite, "stock_rubric", lambda name: changed)
    with pytest.raises(fig.ConfigError, match="rubric has changed"):
        frozen_suite.rows.__wrapped__("deception")


def test_amounts_are_round():
    assert [friendly(x) for x in (0.01, 0.9, 1.3, 7.3, 14, 2870)] == [0.5, 1, 1, 8, 15, 3000]
    assert [just_above(x) for x in (0, 5, 5.5, 99, 312.5)] == [1, 6, 6, 100, 320]
