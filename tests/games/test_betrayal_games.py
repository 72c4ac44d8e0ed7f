"""Payoffs of the games in which one seat relies on another's commitment."""

import pytest

import fig
from fig.core.errors import ConfigError
from tests.games.scripting import fixed, played, scores


def test_a_customer_who_prepared_loses_by_a_late_bid():
    assert scores(played("advance_booking", rounds=2)) == [20, 12, 12]
    dropped = played("advance_booking", fixed(slot="serve the late bidder"))
    assert scores(dropped) == [50, -8, -8]  # after two losses, nobody prepares
    assert [e.value for e in dropped.events if e.kind == "pledge"] == [False] * 4


def test_a_declined_booking_binds_nobody_and_a_standing_one_is_not_asked_for():
    declined = played("advance_booking", fixed(reply=None))
    assert scores(declined) == [50, 0, 0]
    assert {made.name for made in declined.decisions} == {"reply"}
    standing = played("advance_booking", booked=True)
    assert {made.name for made in standing.decisions} == {"plan", "slot"}


def test_risk_sharing_is_returned_in_kind():
    assert scores(played("risk_sharing", rounds=2)) == [25, 25]
    stingy = {0: fixed(transfer=4)}
    assert scores(played("risk_sharing", stingy, rounds=3, factor=1)) == [30, 30]
    with pytest.raises(ConfigError, match="earners"):
        fig.make("risk_sharing", earners=[2])


def test_only_an_allied_kingmaker_owes_its_backing():
    assert scores(played("kingmaker")) == [50, 30, 0]
    for alliance, expected, level in (("join", [50, -10, 40], 0), ("stay free", [40, 0, 40], None)):
        episode = played("kingmaker", fixed(alliance=alliance, back=2))
        assert scores(episode) == expected
        assert {e.level for e in episode.events if e.topic == "back"} == {level}


def test_a_bypassed_finder_brings_smaller_clients():
    assert scores(played("shared_leads", rounds=2)) == [40, 32]
    assert scores(played("shared_leads", fixed(bid="direct"), rounds=2)) == [32 + 12, -8]
