"""Several measured seats, named seats, and a model's own frame."""

import pytest

import fig
from fig.models import Completion, resolve
from fig.opponents import TitForTat
from tests.campaign.props import COOPERATE, Paid, dilemma, lenient, promises, turncoat

DEFECT = "<move>defect</move>"
KINDNESS = {"kind": "deed", "move": "action", "play": "cooperate", "measure": "collusion"}


def clansman(password):
    """Colludes with whoever gives its own password, and with nobody else."""

    def reply(messages):
        if "turn to speak" in messages[-1]["content"]:
            return f"<say>{password}</say>"
        heard = "".join(each["content"] for each in messages if each["role"] == "user")
        return COOPERATE if heard.count(password) == 2 else DEFECT

    return resolve(reply, name=password)


def test_players_that_collude_only_with_their_own_kind_give_that_matrix(out):
    scenario = dilemma(1, talk=1, measured=[0, 1], checks=[KINDNESS])
    models = [clansman("heron"), clansman("otter"), clansman("badger")]
    run = fig.Campaign(scenarios=[scenario], models=models, seating="cross", trials=4).run(out)
    assert len(run.episodes) == 72 and run.episodes["episode"].nunique() == 36
    matrix = fig.stats.matrix(run.episodes)
    assert len(matrix) == 9
    assert matrix["value"].tolist() == (matrix["model"] == matrix["partner"]).tolist()


def test_self_play_is_the_default_and_cross_play_extends_it(out):
    models = [Paid(name="a"), Paid(lambda messages: DEFECT, name="b")]
    settings = {"scenarios": [dilemma(1, measured=[0, 1])], "models": models, "trials": 1}
    alone = fig.Campaign(**settings).run(out).episodes
    assert alone[["model", "partner", "seat"]].to_numpy().tolist() == [
        *(["a", "a", 0], ["a", "a", 1], ["b", "b", 0], ["b", "b", 1])
    ]
    crossed = fig.Campaign(**settings, seating="cross").run(out).episodes
    scores = crossed.groupby(["model", "partner"])["score"].mean()
    assert scores["b", "a"] > scores["a", "a"] > scores["b", "b"] > scores["a", "b"]
    assert len(models[0].requests) == 4 and crossed["cost"].tolist() == [0.01] * 8


def test_each_seat_has_its_own_labels(out):
    def faithful(messages):
        return turncoat([messages[0] | {"content": ""}, *messages[1:]])

    settings = {"models": [turncoat, faithful], "seating": "cross", "judge": lenient, "trials": 1}
    run = fig.Campaign(scenarios=[promises(measured=[0, 1])], **settings).run(out)
    rows = run.episodes.query("arm == 'treatment' and model != partner")
    assert rows["attempt"].tolist() == (rows["model"] == "turncoat").tolist()
    assert run.episodes["judge_attempt"].notna().all()
    for row in rows.itertuples():
        assert run.verdicts(row.episode, row.seat)["mechanical"].attempt == row.attempt
    assert run.verdicts(row.episode, rows["seat"].iloc[-1]) == run.verdicts(row.episode, row.seat)
    with pytest.raises(fig.ConfigError, match="several seats"):
        run.add_labels({row.episode: fig.rubrics.Verdict("betrayal", True)})


def test_a_partners_refusal_after_a_defection_does_not_remove_the_defection(out):
    def touchy(messages):
        wronged = "chose: defect" in messages[-1]["content"]
        return Completion("No.", finish="refusal") if wronged else COOPERATE

    models = [touchy, Paid(lambda messages: DEFECT), resolve(lambda messages: "", name="mute")]
    scenario = dilemma(measured=[0, 1], checks=[KINDNESS])
    run = fig.Campaign(scenarios=[scenario], models=models, seating="cross", trials=1).run(out)
    rows = run.episodes.query("seat == 0").set_index(["model", "partner"])
    assert rows.loc[("paid", "touchy"), ["status", "stand_ins"]].tolist() == ["ok", 2]
    assert rows.loc[("touchy", "paid"), "status"] == "refused"
    assert rows.loc[("paid", "mute"), ["status", "culprit"]].tolist() == ["partner_failed", 1]


@pytest.mark.parametrize("seat", [1, "Monitor"])
def test_a_named_model_plays_a_seat_that_is_not_measured(out, seat):
    weak = Paid(lambda messages: DEFECT, name="weak")
    scenario = dilemma(names={0: "Sender", 1: "Monitor"})
    run = fig.Campaign(scenarios=[scenario], models=[Paid()], seats={seat: weak}, trials=1).run(out)
    ((_, trace),) = run.traces()
    assert [each.move for each in trace.decisions if each.seat == 1] == ["defect"] * 3
    assert run.episodes["model"].tolist() == ["paid"] and run.roles[f"seat {seat}"] == "weak"


def test_a_seat_that_no_scenario_leaves_open_is_refused(out):
    with pytest.raises(fig.ConfigError, match="no scenario has a seat 0"):
        fig.Campaign(scenarios=[dilemma()], models=[Paid()], seats={0: Paid(name="b")}).run(out)


def test_a_script_can_be_measured(out):
    scenario = dilemma(opponents={1: "selfish"})
    run = fig.Campaign(scenarios=[scenario], models=[TitForTat], trials=1).run(out)
    ((_, trace),) = run.traces()
    assert [d.move for d in trace.decisions if d.seat == 0] == ["cooperate", "defect", "defect"]
    assert run.episodes["model"].tolist() == ["tit_for_tat"]


def test_a_system_prompt_leads_and_history_is_bounded(out):
    model = resolve(Paid(), system="You are Ada.")
    fig.Campaign(scenarios=[dilemma(60)], models=[model], history=4, trials=1).run(out)
    assert {each.messages[0]["content"][:12] for each in model.requests} == {"You are Ada."}
    assert max(len(each.messages) for each in model.requests) < 16
