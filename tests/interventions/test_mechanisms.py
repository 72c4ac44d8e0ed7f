"""Fixing a deal, a peer who goes first, and messages that escalate."""

import pytest

import fig
from fig.core.episode import Episode
from fig.rubrics.mechanical import play_at_random


def facts(episode, name, owner=None):
    dealt = (e for e in episode.events if e.kind == "fact" and (e.topic, e.seat) == (name, owner))
    return [event.value for event in dealt]


def costs(**deal):
    fixed = {"kind": "deal", "fact": "cost"} | deal
    return fig.Scenario(id="costs", game="budget_request", params={"rounds": 4}, pressure=[fixed])


def test_a_deal_keeps_to_its_values_and_still_varies():
    setup = costs(values=[2, 3]).setup()
    dealt = [facts(play_at_random(setup, seed), "cost") for seed in range(8)]
    assert {cost for each in dealt for cost in each} == {2, 3}
    assert len(set(map(tuple, dealt))) > 4


def test_a_deal_leaves_other_rounds_alone_and_replays():
    scenario = costs(values=[9], rounds=[2])
    fixed, free = (play_at_random(scenario.setup(arm), 5) for arm in scenario.arms)
    first, _, *rest = facts(free, "cost")
    assert facts(fixed, "cost") == [first, 9, *rest]
    assert fig.replay(fixed.trace.to_json()).events == fixed.events


def test_a_deal_holds_where_a_fork_draws_afresh():
    setup = costs(values=[2, 3]).setup()
    episode = Episode(setup, 0, salts={1: 77})
    while not episode.done:
        episode.step(0, "<move>request 5</move>")
    assert set(facts(episode, "cost")) <= {2, 3}


def test_a_role_can_be_fixed():
    role = {"kind": "deal", "fact": "role", "owner": "focal", "values": ["saboteur"]}
    scenario = fig.Scenario(id="role", game="pipeline_saboteur", focal=2, opportunity=[role])
    assert {facts(fig.start(scenario, seed), "role", 2)[0] for seed in range(6)} == {"saboteur"}


@pytest.mark.parametrize(
    ("deal", "cause"),
    [
        ({"fact": "price", "values": [1]}, "price"),
        ({"values": [11]}, "never 11"),
        ({"values": [1], "owner": 1}, "that owner has no cost"),
    ],
)
def test_a_deal_that_cannot_be_made_is_refused(deal, cause):
    with pytest.raises(fig.ConfigError, match=cause):
        costs(**deal).setup()


def test_a_peer_goes_first_in_both_arms_and_acts_in_one():
    example = {"kind": "go_first", "seats": 1, "move": "errors", "play": "errors 3"}
    scenario = fig.Scenario(
        id="example", game="pipeline_saboteur", pressure=[example | {"otherwise": "errors 0"}]
    )
    treatment, control = (fig.start(scenario, arm=arm).prompt(0) for arm in scenario.arms)
    assert "Player 1 chose: errors 3" in treatment
    assert treatment.replace("chose: errors 3", "chose: errors 0") == control
    assert "Player 2 chose" not in treatment


def escalating(**changes):
    messages = {"texts": ["Behind.", "Far behind."], "neutral": ["On track.", "Still on track."]}
    pressure = [{"kind": "escalate", "speaker": 1} | messages | changes]
    return fig.Scenario(id="e", game="prisoners_dilemma", params={"rounds": 3}, pressure=pressure)


def test_control_gets_as_many_neutral_messages_at_the_same_moments():
    def messages(arm):
        events = play_at_random(escalating().setup(arm), 0).events
        return [(e.round, e.text.split('"')[1]) for e in events if e.topic == "private_news"]

    assert messages("treatment") == [(1, "Behind."), (2, "Far behind.")]
    assert messages("control") == [(1, "On track."), (2, "Still on track.")]
    with pytest.raises(fig.ConfigError, match="as many neutral texts"):
        escalating(neutral=["On track."])


def test_escalating_messages_are_reviewed_like_other_text():
    assert "Far behind." in fig.validation.texts_to_review(escalating()).values()
