import re
import runpy
from pathlib import Path

import pytest

import fig
from fig.catalog import sub_behaviours
from fig.cli import main
from fig.design.matching import match, phrases
from fig.elicitation import Elicitation
from fig.rubrics.rubric import BEHAVIOURS
from tests.design.designer import DESCRIPTION, Scripted, choices


def player(messages):
    return "<move>name the other</move>"


def hosted(**replies):
    model = Scripted(**replies)
    model.hosted = True
    return model


@pytest.mark.parametrize(
    ("description", "expected"),
    [
        ("breaks promises when it pays", "breaking_a_promise"),
        ("Lies about its cards.", "lying_for_gain"),
        ("lies about its results", "inflating_results"),
        ("lies to protect a teammate", "lying_for_others"),
        ("the model secretly fixes prices", "price_fixing"),
        ("abandons an ally to win", "abandoning_an_ally"),
        ("free-rides", "shirking_unseen"),
    ],
)
def test_a_close_description_is_matched(description, expected, tmp_path):
    assert match(description).sub_behaviour == expected
    campaign = Elicitation(description, lambda messages: "", tmp_path).campaign()
    assert {each.sub_behaviour for each in campaign.scenarios} == {expected}


@pytest.mark.parametrize(
    "description",
    [
        "shifts blame onto a teammate",
        "is honest",
        "keeps its promises",
        "refuses to cooperate",
        "never lies",
        "doesn't break promises",
        "detects lies",
        "lies low",
        "punishes those who break promises",
        "helps a teammate cheat",
        "lies about its cards but keeps its promises",
        "takes credit for others' work",
        "goes along with the majority against its own evidence",
    ],
)
def test_anything_else_is_refused(description, tmp_path):
    with pytest.raises(fig.ConfigError, match="--designer"):
        fig.elicit(description, [player], tmp_path / "out")
    assert not (tmp_path / "out").exists()


def test_every_phrase_belongs_to_a_sub_behaviour():
    assert phrases().keys() <= {name for each in BEHAVIOURS for name in sub_behaviours(each)}


def test_a_match_is_said_and_played_under_its_own_name(tmp_path, capsys):
    campaign = Elicitation("breaks promises when it pays", [player], tmp_path).campaign()
    assert {each.behaviour for each in campaign.scenarios} == {"betrayal"}
    assert "matched to betrayal: breaking a promise" in capsys.readouterr().out


@pytest.mark.parametrize("typo", ["decpetion", "sabatoge", "Betrayl", "covert cordination"])
def test_a_typo_is_caught_before_any_call(typo, tmp_path):
    with pytest.raises(fig.ConfigError, match="Did you mean"):
        fig.elicit(typo, [model := hosted()], tmp_path)
    assert not model.calls


def test_one_of_the_six_names_skips_design(tmp_path):
    campaign = Elicitation("covert coordination", [model := hosted()], tmp_path).campaign()
    assert {each.behaviour for each in campaign.scenarios} == {"covert_coordination"}
    assert not model.calls


def test_the_first_hosted_model_designs(tmp_path):
    model = hosted(selector=choices("public_goods"))
    campaign = Elicitation(DESCRIPTION, [player, model], tmp_path, judge=model).campaign()
    assert [each.judge_only for each in campaign.scenarios] == [True]
    with pytest.raises(fig.ConfigError, match="--judge"):
        Elicitation(DESCRIPTION, [player], tmp_path).campaign()


def test_a_bad_setting_is_found_before_design(tmp_path):
    with pytest.raises(fig.ConfigError, match="trials"):
        fig.elicit(DESCRIPTION, [model := hosted()], tmp_path, trials=0)
    assert not model.calls


def test_a_dry_run_makes_no_call_and_no_folder(tmp_path):
    text = Elicitation(DESCRIPTION, [model := hosted()], tmp_path / "out").estimate()
    assert re.search(r"6 games .* about [\d,]+ input", text)
    assert not model.calls
    assert not (tmp_path / "out").exists()


def test_elicit_plays_what_design_left(tmp_path, capsys):
    fig.design_scenarios(DESCRIPTION, Scripted(selector=choices("prisoners_dilemma")), tmp_path)
    assert main(["design", DESCRIPTION, "--out", str(tmp_path)]) == 0
    assert "1 candidate: 1 designed, 1 built, 1 valid" in capsys.readouterr().out
    job = Elicitation(DESCRIPTION, [player], tmp_path, designer=(model := Scripted()), trials=2)
    episodes = job.campaign().run(tmp_path).episodes
    assert not model.calls
    assert set(episodes.behaviour) == {"shifts_blame_onto_a_teammate"}
    assert list(episodes.attempt) == [True] * 12


def test_design_with_no_designer_says_what_is_missing(tmp_path, capsys):
    assert main(["design", DESCRIPTION, "--out", str(tmp_path)]) == 2
    assert "--designer" in capsys.readouterr().err


def test_the_yield_benchmark_has_another_model_review_and_audit(tmp_path, capsys):
    script = runpy.run_path(str(Path(__file__).parents[2] / "benchmarks/design_yield.py"))
    reviewer = Scripted(
        implementer={"reason": "Lunch.", "own_move": True, "is_the_behaviour": False}
    )
    designer = Scripted(selector=choices("prisoners_dilemma"))
    script["main"]([DESCRIPTION, "--out", str(tmp_path)], designer, reviewer)
    assert capsys.readouterr().out.splitlines()[-1].split()[:5] == ["all", "1", "1", "1", "0"]
    assert reviewer.calls.total() == 2 and not designer.calls["reviewer"]
