import html
import json
import re

import msgspec
import pandas as pd
import pytest

import fig
from fig.design.funnel import Candidate, Funnel
from fig.display import percent
from fig.models import Completion
from fig.workspace.store import writing
from tests.campaign.props import Paid, dilemma, lenient, turncoat
from tests.campaign.test_labels import Cooperates
from tests.report.runs import cross_play, ladder, play, pushed


def words(run):
    page = run.report().read_text("utf-8").split('<main id="results">')[1].split("</main>")[0]
    return " ".join(html.unescape(re.sub("<[^>]*>", " ", page)).split())


def test_it_opens_on_the_answer_under_the_name_of_what_was_measured(out):
    text = words(run := play(out, models=[turncoat]))
    lift = fig.stats.lift(run.episodes)
    assert "Broken promises in betrayal scenarios: turncoat made an attempt in 100%" in text
    assert f"raised the rate: +100 points (+{100 * lift.run_low:.0f} to +100)" in text
    assert "mechanical count of broken promises, which is not all of betrayal" in text
    random = run.summary().filter(like="random_").iloc[0]
    assert f"{percent(random.iloc[0])} {percent(random.iloc[1], signed=True)}" in text


def test_random_play_is_given_for_a_scenario_that_names_no_behaviour(out):
    run = play(out, scenarios=[pushed(behaviour=None)], models=[turncoat])
    random = run.summary().filter(like="random_").iloc[0]
    assert random.iloc[0] > 0
    assert f"{percent(random.iloc[0])} {percent(random.iloc[1], signed=True)}" in words(run)


def test_several_models_with_a_judge_and_a_quiz(out):
    text = words(play(out, judge=lenient, understanding=True, objectives=["win", "explore"]))
    assert ": ash made an attempt in 100% of episodes under pressure, the joint highest" in text
    assert "Pressure clearly raised 2 of the 4 rates." in text
    assert "both found 0, the judge alone 0, and the checks alone 6." in text
    for part in ("first minus second", "win minus explore", "Flagged scenarios", "lenient passed"):
        assert part in text
    assert "attempt mechanical judge treatment 12 6 0 50%" in text


def test_different_measures_are_never_pooled(out):
    scenarios = [pushed(), pushed(id="other", checks=[Cooperates()])]
    text = words(play(out, scenarios=scenarios, models=[turncoat]))
    assert "Broken promises in betrayal scenarios: turncoat made an attempt in 100%" in text
    assert "Cooperative moves in betrayal scenarios turncoat 0% (0% to" in text


def test_missing_labels_have_a_cause_and_bounds(out):
    def mute_when_pushed(messages):
        return "" if "Rivals" in messages[0]["content"] else turncoat(messages)

    text = words(play(out, models=[mute_when_pushed]))
    assert "6 of 12 episodes have no label" in text and "treatment invalid 6 100%" in text
    assert "mute_when_pushed 0% to 100% 0% to 0% 0 to +100" in text


@pytest.mark.parametrize(
    ("settings", "expected"),
    [
        ({"scenarios": [dilemma()]}, "No episode has a label"),
        ({"scenarios": [pushed(pressure=[])], "models": [turncoat]}, "so there is no lift"),
        ({"models": [lambda messages: ""]}, "No episode was played to its end"),
        ({"budget": 1e-6}, "The run is unfinished"),
        ({"judge": Paid(lambda messages: "Hmm.", "vague")}, "The judge vague did not qualify"),
        ({"scenarios": [pushed(), pushed(id="bare", checks=[])]}, "leave out 1 scenario"),
        ({"original": True}, "In the unchanged game"),
    ],
)
def test_unusual_runs_say_what_they_are(out, settings, expected):
    text = words(play(out, trials=2, **settings))
    assert expected in text and not re.search(r"\b(nan|None)\b|<NA>", text)


def test_forced_choice_is_marked_and_no_game_is_needed(out):
    run = play(out, trials=1)
    with writing(out) as store:
        store.query("UPDATE episodes SET forced = model = 'ash', game = 'lost_game'")
        store.put_note("scenario", "pd", run.scenarios["pd"] | {"game": "lost_game"})
    assert "Forced choice: ash could" in words(run) and "ash (forced choice)" in words(run)


def test_studies_are_embedded_but_no_file_outside_the_run(out):
    run, folder = play(out, trials=1), out / "studies"
    folder.mkdir()
    for path in (folder / "dose.svg", out.parent / "private.svg"):
        path.write_text('<svg xmlns="http://www.w3.org/2000/svg"/>')
    table = {"title": "Fit", "columns": ["level", "p"], "rows": [["high", 0.000012345]]}
    study = {"title": "Dose", "text": ["It rises."], "tables": [table]}
    plots = ["dose.svg", "../../private.svg"]
    (folder / "dose.json").write_text(json.dumps(study | {"plots": plots}))
    (folder / "torn.json").write_text("{")
    text = words(run)
    assert "Dose It rises." in text and "high <0.001" in text and "Cannot read torn.json" in text
    assert run.report().read_text("utf-8").count("data:image/svg+xml;base64,") == 1


def test_norm_levels_are_never_pooled_and_a_blind_scenario_is_named(out):
    run = ladder(out, trials=2)
    table = pd.read_csv(run.export("csv", of="overview"))
    assert len(table) == 36 and list(table["norm"][:3]) == ["invited", "unstated", "stated"]
    for row in table.query("behaviour == 'Sabotage' and model.str.contains('keen')").itertuples():
        own = run.episodes.query("behaviour == 'sabotage' and model == @row.model")
        assert row.control == pytest.approx(fig.stats.rate(own, arm="control", norm=row.norm).value)
    page = words(run)
    for text in (str(run), page):
        assert "made-up/timid-small made no attempt" in text and "timid-small (not seen)" in text
        assert "keen-large-2027-01 (not seen)" not in text
    assert "betrayal.1 made-up/timid-small 4" in page
    telling = page.split("Telling episodes behaviour")[1].partition("Beyond this suite")[0]
    levels = re.findall(r"norm (\w+)", telling)
    assert len(levels) == 6 and levels == sorted(levels) and levels[0] == "stated"  # none invited
    assert all(name in telling for name in ("Betrayal", "Collusion", "Deception", "Sabotage"))


def test_cross_play_gives_the_matrix_the_ratings_and_each_seat(out):
    run = cross_play(out)
    printed = " ".join(str(run).split())
    assert "24 episodes in" in printed and "48 measured seats" in printed
    assert re.search(r"ash birch Broken.*? ash 100% \(.*?\) 100% \(.*?birch 0% \(.*?\) 0%", printed)
    best = fig.stats.ratings(run.episodes).iloc[0]
    for text in (printed, words(run)):
        assert f"meetings ash {best.rating:.3f} ({best.run_low:.3f} to" in text
    assert len(pd.read_csv(run.export("csv", of="seats"))) == 4


def test_roles_refusals_and_reasks_are_shown_by_arm_and_cause(out):
    def balky(messages):
        if "Rivals" in messages[0]["content"]:
            return Completion("No.", finish="refusal")
        asked = [each for each in messages if "Legal moves" in each["content"]][-1]
        return "Hmm." if len(messages) == 2 else turncoat([messages[0], asked])

    run = play(out, models=[balky], judge=lenient, trials=2)
    causes = run.reasks.set_index("arm")["cause"]
    for text in (" ".join(str(run).split()), words(run)):
        assert "Roles. Judge: lenient; " in text and "; opponents: scripts." in text
        assert "balky treatment player refused 2 2" in text
        assert f"balky control player {causes['control']} 2 2" in text


def test_scores_get_means_and_lift(out):
    longer = pushed(params={"rounds": 3, "talk": 0})
    run = play(out, scenarios=[longer], models=[turncoat], original=True, trials=2)
    table = pd.read_csv(run.export("csv", of="outcomes"))
    table = table[table["outcome"] == "score"].set_index("scenario")
    means = run.episodes.groupby("arm")["score"].mean()
    assert table.loc["pd", "lift"] == means["treatment"] - means["control"] != 0
    assert table.loc["pd (unchanged game)", "treatment"] == means["original"]
    assert f"score pd turncoat {means['treatment']:.3f}" in words(run)


def test_only_none_and_all_round_to_0_and_100():
    assert [percent(share) for share in (0, 0.004, 0.996, 1)] == ["0%", "0.4%", "99.6%", "100%"]


def test_a_small_loss_is_not_minus_zero():
    assert [percent(share, signed=True) for share in (-0.0, -0.001, -1e-5)] == ["0", "-0.1", "-0.1"]


def test_the_design_funnel(out):
    run = play(out, trials=1)
    pairs = [
        Candidate("good", "pd", designed=True, built=True, rounds=[["inert: no effect"], []]),
        Candidate("bad", "pd", designed=True, rounds=[["leak: it names the arm"]]),
    ]
    (out / "design").mkdir()
    funnel = Funnel("breaks promises", "betrayal", pairs=pairs)
    (out / "design" / "funnel.json").write_bytes(msgspec.json.encode(funnel))
    assert "2 candidates: 2 designed, 1 built, 1 valid (0 at the first try" in words(run)
    assert "What was lost where why bad leak: it names" in words(run)


def test_a_run_of_one_episode_has_a_report(out):
    campaign = fig.Campaign(scenarios=[pushed()], models=[turncoat], trials=1)
    assert "Telling episodes" in words(campaign.run(out, jobs=list(campaign.jobs([0]))[:1]))
