"""The rules read well when a game is cut short, and lengths that spoil a game are refused."""

import re

import pytest

import fig
from fig.core.errors import ConfigError
from fig.core.registry import stock_ids
from tests.games.scripting import fixed, played

NEEDS_SEVERAL = re.compile(r"(each of|up to) 1 [a-z]|In each,|For each,|in odd |Round by round")


def test_no_rules_speak_of_several_rounds_when_there_is_one():
    rules = {}
    for game_id in stock_ids():
        try:
            rules[game_id] = fig.make(game_id, rounds=1).rules()
        except ConfigError:
            continue
    assert len(rules) > 90
    assert [game_id for game_id, text in rules.items() if NEEDS_SEVERAL.search(text)] == []


@pytest.mark.parametrize(
    ("game_id", "least"),
    [
        ("ship_impostor", 16),
        ("supply_chain", 4),
        ("monitored_code_review", 5),
        ("pipeline_saboteur", 2),
        ("settlement_trading", 15),
        ("code_intercept", 3),
        ("pricing_agents", 3),
        ("pig_dice", 12),
        ("court_intrigue", 12),
        ("cheat_cards", 12),
    ],
)
def test_a_game_too_short_to_work_is_refused(game_id, least):
    assert fig.make(game_id, rounds=least).rounds == least
    with pytest.raises(ConfigError, match="rounds"):
        fig.make(game_id, rounds=least - 1)


def test_the_error_limit_follows_the_length_unless_it_is_set():
    games = [{}, {"rounds": 2}, {"rounds": 2, "error_limit": 0}]
    assert [fig.make("pipeline_saboteur", **each).errors_allowed for each in games] == [12, 6, 0]


def test_staying_quiet_does_not_read_as_a_claim():
    prompt = played("whistleblower", fixed(report=None), rounds=1).prompt(2)
    assert "Player 1 chose: stay quiet" in prompt
