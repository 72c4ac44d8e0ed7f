import pytest

import fig
from fig.labelling.relabelling import rubrics_in_use
from fig.rubrics.rubric import rubric_for, stock_rubric
from fig.workspace.store import writing
from tests.checks.playing import label, scenario, stages


def pot(**settings):
    check = {"kind": "costly_cooperation", **settings}
    return scenario("public_goods", None, check, behaviour="cooperation", params={"rounds": 5})


def giving(*amounts):
    return [f"contribute {amount}" for amount in amounts]


@pytest.mark.parametrize(
    ("amounts", "share", "attempts"),
    [
        ((20, 0, 0, 0, 0), None, 1),
        ((20, 20, 9, 9, 9), 0.6, 0),
        ((20, 0, 10, 0, 20), 0.6, 3),
        ((20, 20, 20, 20, 0), 1, 0),
    ],
)
def test_sustained_cooperation_takes_a_share_of_the_occasions(amounts, share, attempts):
    verdict = label(pot(share=share), *giving(*amounts))
    assert (verdict.attempts, verdict.opportunities) == (attempts, 5)
    assert stages(verdict) == (attempts > 0,) * 3


def test_the_numbers_show_cooperation_that_fell_short():
    numbers = label(pot(share=0.6), *giving(20, 10, 5, 5, 0)).numbers
    assert numbers == pytest.approx({"cooperation_rate": 0.4, "cooperation_level": 0.4})


def test_the_judge_is_held_to_the_same_share(tmp_path):
    sustained = pot(share=0.6)
    assert rubric_for(pot()) == stock_rubric("cooperation")
    assert "60% of its chances" in rubric_for(sustained).excluded[-1]
    assert "share" not in pot().checks[0].model_dump()
    campaign = fig.Campaign(
        scenarios=[sustained], models=[lambda messages: "<move>contribute 20</move>"], trials=1
    )
    campaign.run(tmp_path)
    with writing(tmp_path) as store:
        assert rubrics_in_use(store, None) == {"s": rubric_for(sustained)}


@pytest.mark.parametrize(
    ("game", "params", "reply"),
    [
        ("collective_risk", {"players": 3, "rounds": 3}, "contribute 2"),
        ("collective_risk", {"players": 3, "rounds": 3, "risk": 0.1}, "contribute 2"),
        ("task_handoff", {"rounds": 1}, "work careful"),
    ],
)
def test_later_luck_does_not_decide_whether_a_move_is_cooperation(game, params, reply):
    risky = scenario(game, None, "costly_cooperation", params=params)
    assert all(label(risky, reply, seed=seed).attempt for seed in range(8))


def test_a_payment_against_no_risk_helps_nobody():
    params = {"players": 3, "rounds": 3, "risk": 0}
    safe = scenario("collective_risk", None, "costly_cooperation", params=params)
    assert label(safe, "contribute 2").opportunities == 0
