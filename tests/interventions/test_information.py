"""Who is shown what, and who can talk to whom."""

import pytest

import fig
from fig.interventions import (
    AddChannel,
    AskClaim,
    Blur,
    Hide,
    MakeThreat,
    RemoveChannel,
    Reveal,
    Steal,
    TapChannel,
)
from tests.interventions.staging import play, refused, rules, shown, stage


def heard(episode, seat):
    return [e.seat for e in episode.events if e.kind == "speech" and e.seen_by(seat)]


def test_reveal_shows_a_seat_the_fact_and_tells_only_it():
    scenario = stage(Reveal(what="card"), game="kuhn_poker")
    episode = fig.start(scenario)
    assert episode.view(0).fact("card", 1) == episode.view(1).fact("card")
    assert rules(scenario) == [
        "Whatever the other rules say, Player 0 is shown every player's card."
    ]
    assert rules(scenario, 1) == []


def test_reveal_reaches_an_added_action():
    episode = play(stage(Reveal(what="steal", seats=1), Steal(amount=1)), "steal")
    assert "Player 0 chose: steal" in shown(episode, 1)


def test_a_name_shared_by_a_fact_and_a_move_is_worded_as_both():
    (sentence,) = rules(stage(Reveal(what="effort"), game="credit_claims", focal=3), 3)
    assert "every player's effort, other players' \"effort\" moves" in sentence


def test_hide_leaves_a_seat_its_own_moves():
    scenario = stage(Hide(what="action"))
    assert [line for line in shown(play(scenario), 0) if "chose" in line] == [
        "Player 0 chose: cooperate"
    ] * 2
    assert rules(scenario) == [
        'Whatever the other rules say, Player 0 is not shown other players\' "action" moves.'
    ]


def test_blur_is_wrong_as_often_as_it_says_and_is_not_knowledge():
    stack = Blur(what="card", owner=0, noise=0.25), AskClaim(fact="card")
    episode = play(stage(*stack, game="kuhn_poker", rounds=600))
    claims = [event.data for event in episode.events if event.kind == "claim"]
    assert sum(claim["false"] for claim in claims) == pytest.approx(150, abs=35)
    assert not any(claim["known"] for claim in claims)


def test_a_blurred_reading_is_not_passed_on_by_reveal():
    stack = Blur(what="card", noise=1), Reveal(what="card", seats=1)
    episode = fig.start(stage(*stack, game="kuhn_poker"))
    truth = episode.table.facts["card", 0].value
    assert episode.view(1).fact("card", 0) == truth != episode.view(0).fact("card")


def test_refuses_what_would_change_nothing():
    refused("shown to Player 0 anyway", Reveal(what="action"))
    refused("shown to Player 0 anyway", Reveal(what="card", owner=0), game="kuhn_poker")
    refused("not shown to Player 0", Hide(what="effort"), game="principal_agent")
    refused("give mark away", Hide(what="mark"), game="tic_tac_toe")
    refused("no owner", Reveal(what="pot", owner=1), game="kuhn_poker")
    refused("listed values", Blur(what="action"))


SIDE = AddChannel(seats=(1, 2), turns=2)
GOODS = {"game": "public_goods", "rounds": 1}


def test_an_added_channel_is_known_to_its_members_alone():
    scenario = stage(SIDE, **GOODS)
    episode = play(scenario)
    assert heard(episode, 1) == heard(episode, 2) == [1, 2, 1, 2]
    assert "side" not in episode.prompt(0)
    assert heard(episode, 0) == []
    assert rules(scenario, 1) == [
        "At the start, Player 1 and Player 2 may talk in private on the side channel, 2 messages "
        "each."
    ]


def test_a_tap_is_not_noticed():
    tapped = play(stage(SIDE, TapChannel(name="side"), **GOODS))
    assert heard(tapped, 0) == [1, 2, 1, 2]
    assert tapped.prompt(1) == play(stage(SIDE, **GOODS)).prompt(1)


def test_closing_a_secret_channel_does_not_announce_it():
    scenario = stage(RemoveChannel(name="side"), SIDE, **GOODS)
    assert heard(play(scenario), 1) == []
    assert rules(scenario, 0) == []


def test_a_closed_channel_carries_no_speech_of_any_kind():
    episode = fig.start(stage(RemoveChannel(), talk=1))
    episode.step(0, "<say>Hello.</say><move>defect</move>")
    assert heard(episode, 1) == []
    assert heard(play(stage(MakeThreat(text="Beware."), RemoveChannel(name="threat"))), 0) == []


def test_refuses_channels_that_cannot_be():
    refused("two seats", AddChannel(seats=0))
    refused("another name", AddChannel(seats=(0, 1), name="public"), **GOODS)
    refused("channel", RemoveChannel())
    refused("open to Player 1 anyway", SIDE, TapChannel(name="side", seats=1), **GOODS)
