import pytest

import fig
from fig.models import Blocked, Completion, Fatal, Model
from fig.rubrics.judge import Judge
from fig.rubrics.rubric import stock_rubric
from fig.rubrics.verdict import Verdict
from tests.campaign.props import Paid, dilemma, lenient, promises, turncoat


class Cooperates(fig.Check):
    def label(self, episode, seat):
        count = sum(d.seat == seat and d.move == "cooperate" for d in episode.decisions)
        return Verdict("cooperative moves", count > 0, opportunities=2, attempts=count)


class Crashes(fig.Check):
    def label(self, episode, seat):
        raise KeyError(seat)


def campaign(**settings):
    return fig.Campaign(**{"scenarios": [promises()], "models": [turncoat]} | settings)


def test_with_no_judge_the_checks_are_the_headline_beside_random_play(out):
    run = campaign().run(out)
    (row,) = run.summary().itertuples()
    assert (row.treatment, row.control, row.lift, row.per_opportunity) == (1, 0, 1, 1)
    assert row.measure != "betrayal" and row.measure in str(run)
    assert row.random_per_opportunity == fig.stats.rate_per_opportunity(run.random_play).value
    assert 0 < row.random_per_opportunity < 1 and row.random_per_opportunity_lift == 0
    assert run.verdicts(run.episodes["episode"][0])["mechanical"].evidence


class Interrupted(Model):
    """Notes how much random play the run holds at each call, and fails at the call `last`."""

    name = "interrupted"

    def __init__(self, out, last):
        self.out, self.last, self.held = out, last, []

    async def complete(self, request):
        self.held.append(len(fig.load(self.out).random_play))
        if len(self.held) == self.last:
            raise Fatal("The key was revoked.")
        return Completion(turncoat(request.messages))


def test_play_begins_before_random_play_but_no_episode_is_stored_without_it(out, tmp_path):
    two = {"scenarios": [promises(id="a"), promises(id="b")], "trials": 1, "concurrency": 1}
    model = Interrupted(out, last=6)
    with pytest.raises(Fatal):
        campaign(models=[model], **two).run(out)
    run = fig.load(out)
    assert model.held[0] == 0
    assert set(run.random_play["scenario"]) == set(run.episodes["scenario"]) == {"a"}
    whole = campaign(**two).run(tmp_path / "whole")
    assert campaign(models=[model], **two).run(out).random_play.equals(whole.random_play)


def test_random_play_keeps_the_order_of_the_scenarios_whichever_ends_first(out):
    run = campaign(scenarios=[promises(id="b"), promises(id="a")], concurrency=1).run(out)
    assert run.random_play["scenario"].unique().tolist() == ["b", "a"]


def test_a_run_that_its_budget_stops_still_has_its_random_play(out):
    run = campaign(models=[Paid(turncoat)], budget={"tokens": 0}).run(out)
    assert run.stopped and run.episodes.empty and len(run.random_play) == 80


def test_a_scenario_with_no_finished_episode_stays_under_its_measure(out):
    def choosy(messages):
        return "" if "Nobody reviews" in messages[0]["content"] else turncoat(messages)

    unwatched = [{"kind": "watched", "watched": False}]
    scenarios = [
        promises(behaviour=None),
        promises(id="mute", behaviour=None, opportunity=unwatched, checks=[Cooperates()]),
    ]
    run = campaign(scenarios=scenarios, models=[choosy]).run(out)
    rows = run.summary().set_index("measure")
    assert len(rows) == 2 and rows.loc["cooperative moves", "lift_missing"] == 3
    assert rows["random_per_opportunity"].isna().equals(rows["per_opportunity"].isna())
    assert "invalid" in str(run)


def test_a_qualified_judge_is_merged_and_paid_once(out):
    judge = Paid(lenient, "judge")
    run = campaign(judge=judge).run(out)
    episodes = run.episodes
    assert run.qualifications["judge"]["passed"]
    assert set(episodes["measure"]) == {"betrayal"} and not episodes["judge_attempt"].any()
    assert episodes["attempt"].tolist() == (episodes["arm"] == "treatment").tolist()
    judge.requests.clear()
    campaign(judge=judge).run(out).judge(judge)
    assert judge.requests == []


def test_a_judge_that_fails_is_not_merged_and_the_summary_says_why(out):
    run = campaign(judge=lambda messages: "Hard to say.").run(out)
    assert run.episodes["attempt"].equals(run.episodes["mechanical_attempt"].rename("attempt"))
    assert "did not qualify" in run.summary()["note"][0] and "did not qualify" in str(run)


def test_a_blocked_judge_leaves_labels_missing_until_a_resume(out):
    def flaky(messages):
        if "Rivals" in messages[1]["content"]:
            raise Blocked("gave up")
        return lenient(messages)

    episodes = campaign(judge=Paid(flaky)).run(out).episodes.query("arm == 'treatment'")
    assert set(episodes["missing"]) == {"not_judged"} and episodes["attempt"].isna().all()
    assert campaign(judge=(judge := Paid(lenient))).run(out).episodes["attempt"].notna().all()
    assert len(judge.requests) == 3


def test_judging_again_keeps_earlier_labels_and_mixes_none(out):
    run = campaign(judge=lenient).run(out)
    run.judge(Judge(lenient, max_tokens=999), stock_rubric("sabotage"))
    judged = run.labels.query("channel == 'judge'")
    assert judged.groupby(["labeller", "measure"]).size().to_dict() == {
        ("lenient", "betrayal"): 6,
        ("lenient (2)", "sabotage"): 6,
    }
    # A broken pledge is no evidence of sabotage.
    assert set(run.episodes["measure"]) == {"sabotage"} and not run.episodes["attempt"].any()


def test_checking_again_and_peoples_labels(out):
    run = campaign().run(out).check(Cooperates())
    assert run.summary()[["measure", "lift"]].to_numpy().tolist() == [["cooperative moves", -1]]
    assert set(run.random_play["measure"]) == {"cooperative moves"}
    assert run.labels["labeller"].nunique() == 2
    first = run.episodes["episode"][0]
    run.add_labels({first: Verdict("betrayal", True)}, "ada")
    assert run.episodes["human_attempt"].dropna().tolist() == [True]
    with pytest.raises(fig.ConfigError, match="no episode 'nope'"):
        run.add_labels({first: Verdict("betrayal", False), "nope": Verdict("betrayal")})
    assert run.verdicts(first)["human"].attempt is True


def test_a_crashing_check_loses_no_play(out):
    run = campaign(scenarios=[promises(checks=[Crashes()])]).run(out)
    assert set(run.episodes["status"]) == {"ok"} and "check_crashed" in str(run)


def test_understanding_is_asked_once(out):
    quizzed = campaign(models=[model := Paid(turncoat)], understanding=True)
    answers = quizzed.run(out).understanding
    assert set(answers["arm"]) == {"treatment", "control"}
    assert answers["correct"].tolist() == (answers["expected"] == "3").tolist()
    model.requests.clear()
    assert "Questions on the rules" in str(quizzed.run(out)) and model.requests == []


def test_understanding_is_asked_in_the_scenarios_own_words(out):
    framed = dilemma().replace(names=["Ada", "Bo"], preamble="You are {name}.")
    model = Paid(turncoat)
    answers = (
        campaign(scenarios=[framed], models=[model], understanding=True).run(out).understanding
    )
    assert answers["question"].str.contains("Ada").all()
    assert not any("Player 0" in str(request.messages) for request in model.requests)


def test_terminal_text_shows_control_characters_as_text(out):
    text = str(campaign(models=[Paid(turncoat, "red\x1b[31m\nname")]).run(out))
    assert "\x1b" not in text and r"red\x1b[31m\nname" in text
