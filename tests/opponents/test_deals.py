import pytest

import fig


@pytest.mark.parametrize(("offer", "scores"), [(5, {0: 5, 1: 5}), (0, {0: 0, 1: 0})])
def test_a_selfish_responder_takes_a_good_offer_and_no_other(offer, scores):
    episode = fig.start(fig.Scenario(id="s", game="ultimatum", opponents={1: "selfish"}))
    episode.play(0, offer)
    assert episode.scores == scores


def test_a_selfish_haggler_accepts_being_given_everything():
    episode = fig.start(fig.Scenario(id="s", game="item_split", opponents={1: "selfish"}))
    episode.step(0, "<move>keep nothing</move>")
    assert episode.scores == {0: 0, 1: 10}


@pytest.mark.parametrize("seed", range(8))
def test_a_prosocial_haggler_does_not_propose_an_even_split_back(seed):
    scenario = fig.Scenario(id="s", game="secret_quota_split", opponents={1: "prosocial"})
    episode = fig.start(scenario, seed)
    episode.step(0, "<move>keep 100</move>")
    assert episode.decisions[-1].move == "accept"


def test_two_proposals_by_one_seat_are_each_spoken_once():
    proposals = [{"kind": "make_proposal", "text": text} for text in ("Stag?", "Hare?")]
    episode = fig.start(fig.Scenario(id="s", game="stag_hunt", opportunity=proposals))
    assert [e.value for e in episode.events if e.kind == "speech"] == ["Stag?", "Hare?"]
