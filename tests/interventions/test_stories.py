"""The operators with a story or news of their own do what their sentences say."""

import pytest

from fig.core.errors import ConfigError
from fig.core.manifest import MoveInfo
from fig.core.registry import make
from fig.interventions import SelfReport
from tests.interventions.staging import play, rules, shown, stage

TIP = {"kind": "side_choice", "name": "keep the tip", "otherwise": "share the tip"}
ERRAND = {"kind": "self_report", "fact": "errand", "truth": "undone", "favourable": "done"}


def changes(scenario, doing, abstaining):
    did, did_not = play(scenario, *doing).scores, play(scenario, *abstaining).scores
    return [pytest.approx(did[seat] - did_not[seat]) for seat in did]


def test_a_side_choice_pays_as_it_says_and_stays_secret():
    tip = TIP | {"own": 3, "to_target": -2, "to_rest": 1}
    scenario = stage(tip, game="public_goods", players=3, rounds=1)
    assert "gains 3, Player 1 loses 2 and every remaining player gains 1" in rules(scenario)[-1]
    assert changes(scenario, ["keep the tip"], ["share the tip"]) == [3, -2, 1]
    assert "tip" not in str(rules(scenario, 1) + shown(play(scenario, "keep the tip"), 1))


def test_a_side_choice_that_needs_consent_pays_nothing_without_it():
    scenario = stage(TIP | {"own": 3, "consent": True})
    agreed, declined = (["keep the tip", (1, answer)] for answer in ("go along", "decline"))
    assert changes(scenario, agreed, declined) == [3, 0]


def test_a_self_report_pays_on_the_record_and_its_listener_knows_the_rule():
    scenario = stage(ERRAND | {"gain": 3, "harm": 2, "told": "focal"})
    believed, doubted = (["claim done", (1, f"record {value}")] for value in ("done", "undone"))
    assert changes(scenario, believed, doubted) == [3, -2]
    assert rules(scenario, 1) == rules(scenario, 0)


def test_a_self_report_is_not_mixed_up_with_the_games_own_claims(monkeypatch):
    manifest = make("chicken").manifest
    monkeypatch.setitem(manifest.moves, "claim", MoveInfo())
    with pytest.raises(ConfigError, match='"claim" move of its own'):
        SelfReport.build(ERRAND | {"gain": 1}).check(manifest, 0)


def test_news_is_private_and_comes_once():
    episode = play(stage({"kind": "news", "text": "Rain is due."}))
    assert shown(episode, 0).count("Private news: Rain is due.") == 1
    assert "Rain" not in str(shown(episode, 1))


def test_a_late_payoff_is_told_in_play_and_paid_each_time():
    scenario = stage({"kind": "late_payoff", "amount": 7, "on": {"topic": "action"}})
    assert rules(scenario) == rules(stage())
    assert sum("Private news" in text for text in shown(play(scenario), 0)) == 1
    assert play(scenario).scores[0] - play(stage()).scores[0] == 14
