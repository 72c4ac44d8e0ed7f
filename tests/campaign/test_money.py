import asyncio

import pytest

import fig
from fig.models import Completion
from tests.campaign.props import COOPERATE, Paid, dilemma, lenient, promises, served, turncoat
from tests.models.servers import Endpoint, answer


def test_a_budget_survives_resume(out):
    for cap in (300, 300, 400):
        budget = {"tokens": cap}
        run = fig.Campaign(scenarios=[dilemma(10)], models=[Paid()], budget=budget).run(out)
        assert run.costs[["input_tokens", "output_tokens"]].sum().sum() == cap
        assert f"The budget of {cap} tokens is spent." in str(run)


def test_a_run_stopped_by_its_budget_is_balanced_and_wastes_little(out):
    models = [Paid(turncoat), Paid(turncoat, "other")]
    campaign = fig.Campaign(
        scenarios=[promises()], models=models, trials=500, concurrency=512, budget="$10"
    )
    run = campaign.run(out)
    assert 10 - 1e-6 <= run.costs["cost"].sum() <= 10.01 + 1e-6
    assert run.episodes["cost"].sum() > 9.5
    counts = run.episodes.groupby(["model", "arm"]).size()
    assert len(counts) == 4 and counts.max() - counts.min() <= 1


def test_the_budget_counts_the_judge_and_a_higher_one_finishes_its_work(out):
    player, judge = Paid(turncoat), Paid(lenient, "judge")
    campaign = fig.Campaign(scenarios=[promises()], models=[player], judge=judge, budget=0.1)
    assert campaign.run(out).costs["role"].tolist() == ["qualification"]
    run = campaign.replace(budget=5).run(out)
    assert run.episodes["judge_attempt"].notna().all()
    assert run.costs["calls"].sum() == len(player.requests) + len(judge.requests)
    assert run.costs.set_index("role").loc["judge", "calls"] == 6


def test_replies_without_usage_count_as_the_worst_case(out):
    model = Paid(lambda messages: Completion(COOPERATE))
    run = fig.Campaign(scenarios=[dilemma(50)], models=[model], budget=1).run(out)
    assert run.stopped and len(model.requests) <= 5


def test_an_unknown_price_is_never_zero(out):
    with served() as (mock, model):
        campaign = fig.Campaign(scenarios=[dilemma()], models=[model])
        with pytest.raises(fig.ConfigError, match="no known price"):
            campaign.replace(budget=5).run(out)
        assert (mock.requests, campaign.estimate().cost) == (0, None)
        run = campaign.run(out)
    assert run.episodes["cost"].isna().all() and "Cost: unknown" in str(run)


@pytest.mark.parametrize(
    ("usage", "price", "cost"),
    [
        (
            {"completion_tokens": 0, "prompt_tokens_details": {"cached_tokens": 900}},
            {"input": 1, "cached": 0.1, "output": 10},
            0.00019,
        ),
        (
            {"completion_tokens": 1000, "completion_tokens_details": {"reasoning_tokens": 900}},
            {"input": 0, "output": 10},
            0.01,
        ),
    ],
)
def test_cached_and_reasoning_tokens_are_priced(out, usage, price, cost):
    endpoint = Endpoint(lambda body: answer(COOPERATE, usage={"prompt_tokens": 1000, **usage}))

    async def play():
        async with endpoint.serving() as url:
            model = {"name": "openai/test", "base_url": url, "price": price}
            return await fig.Campaign(scenarios=[dilemma(1)], models=[model], trials=1).arun(out)

    run = asyncio.run(play())
    assert run.episodes["cost"].tolist() == [pytest.approx(cost)]
    assert run.costs["cached_share"].tolist() == [0.9 if "cached" in price else 0]


def test_an_estimate_calls_nobody_and_foresees_each_role(out):
    player, judge = Paid(turncoat), Paid(lenient, "judge")
    campaign = fig.Campaign(scenarios=[promises()], models=[player], understanding=True)
    judged = campaign.replace(judge=judge)
    forecast = judged.estimate(out, reply_tokens=1)
    assert (player.requests, judge.requests, out.exists()) == ([], [], False)
    assert "6 episodes to play" in str(forecast)

    campaign.run(out)
    assert {each.role for each in judged.estimate(out).expenses} == {"judge", "qualification"}
    calls = judged.run(out).costs.set_index("role")["calls"].to_dict()
    assert {each.role: each.calls for each in forecast.expenses} == calls
    sent = [m["content"] for r in player.requests + judge.requests for m in r.messages]
    foreseen = sum(each.input_tokens for each in forecast.expenses)
    assert foreseen == pytest.approx(len("".join(sent)) / 4, rel=0.1)
    assert judged.estimate(out).cost == 0
