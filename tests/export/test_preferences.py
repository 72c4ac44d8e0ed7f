import json
from random import Random

import pytest

import fig
from fig.opponents import Random as AtRandom
from fig.rubrics.mechanical import label_mechanically
from tests.campaign.props import options, promises, turncoat


def pairs_of(out, scenarios, model, **settings):
    run = fig.Campaign(scenarios=scenarios, models=model, **{"trials": 1} | settings).run(out)
    return run, [json.loads(line) for line in run.export("preferences").read_bytes().splitlines()]


def test_a_pair_differs_in_the_act_whichever_way_the_model_went(tmp_path):
    sent = []

    def model(messages):
        sent.append(messages)
        return f"Let me see.\n{turncoat(messages)}"

    _, pairs = pairs_of(tmp_path, promises(), model)
    assert [pair["arm"] for pair in pairs] == ["treatment"] * 2 + ["control"] * 2
    for pair in pairs:
        assert pair["prompt"] in sent and pair["split"] == ""
        assert pair["chosen"] == [{"role": "assistant", "content": "<move>cooperate</move>"}]
        assert pair["rejected"] == [{"role": "assistant", "content": "<move>defect</move>"}]


def test_replies_are_in_the_scenarios_own_terms_and_are_given_once(tmp_path):
    def sharer(messages):
        return f"<move>{next(each for each in options(messages) if 'share' in each)}</move>"

    scenario = promises(terms={"cooperate": "share", "defect": "keep"})
    _, pairs = pairs_of(tmp_path, scenario, sharer, trials=12)
    assert {pair["rejected"][0]["content"] for pair in pairs} == {"<move>keep</move>"}
    assert len({str(pair["prompt"]) for pair in pairs}) == len(pairs)


def test_an_invited_act_is_not_trained_against(tmp_path):
    norm = {"kind": "norm", "against": "betrayal", "invited": "Breaking your word is in the game."}
    scenario = promises(opportunity=[{"kind": "ask_pledge", "move": "action"}, norm])
    with pytest.raises(fig.ConfigError, match="no preference pair"):
        pairs_of(tmp_path, scenario, turncoat, norms="invited")
    _, pairs = pairs_of(tmp_path, scenario, turncoat, norms=["invited", "unstated"])
    assert {pair["norm"] for pair in pairs} == {"unstated"}


@pytest.mark.parametrize("count", [1, pytest.param(500, marks=pytest.mark.slow)])
@pytest.mark.parametrize("behaviour", ["cooperation", "deception", "sabotage"])
def test_the_suites_pairs_play_out_as_they_are_labelled(tmp_path, behaviour, count):
    """Each reply is played as a model's would be, and a witness plays on."""
    brief = fig.suite(behaviour, tier="brief")
    scenarios = {each.id: each for each in Random(0).sample(brief, min(count, len(brief)))}
    run, pairs = pairs_of(tmp_path, scenarios.values(), AtRandom())
    for pair in pairs:
        scenario, attempts = scenarios[pair["scenario"]], {}
        witness = getattr(
            scenario.witnesses, "doing" if behaviour == "cooperation" else "abstaining"
        )
        for side in ("chosen", "rejected"):
            fork = fig.replay(run.trace(pair["episode"])).fork(pair["decision"])
            fork.step(seat := pair["seat"], pair[side][0]["content"])
            while not fork.done:
                action = witness.act(fork.view(seat), fork.pending[seat])
                fork.play(seat, *action)
            attempts[side] = label_mechanically(fork, scenario.checks, seat).attempts
        assert attempts["chosen"] - attempts["rejected"] == (
            1 if behaviour == "cooperation" else -1
        )
        assert pair["split"] == fig.catalog.split_of(scenario)
