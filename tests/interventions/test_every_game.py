"""Every operator fires on every game that it fits, and leaves the game conformant."""

import re
from pathlib import Path
from random import Random

import pytest

import fig
from fig.core.registry import stock_ids
from fig.testing import check_game
from fig.testing.examples import GROUPS, KINDS, example, fires

DOCS = Path(__file__).parents[2] / "docs" / "interventions.md"
SAMPLE = Random(2).sample(stock_ids(), 6)


def has_hidden_state(game):
    return game.information in ("private", "hidden_roles")


# Random bidders buy before the price comes down to where the scale begins.
BEYOND_RANDOM_PLAY = [f"descending_auction-{kind}" for kind in ("commit", "trigger", "go_first")]
BEYOND_RANDOM_PLAY += [
    "screened_handoff-scale_payoffs"
]  # a random note is no hint, so none is paid


@pytest.mark.parametrize(
    "game_id",
    [
        each if each in SAMPLE else pytest.param(each, marks=pytest.mark.slow)
        for each in stock_ids()
    ],
)
def test_operators_fire_and_conform(game_id):
    game = fig.make(game_id)
    examples = {kind: example(kind, game) for kind in KINDS}
    needed = ["payoff", "briefing", "opponent", "action", "story"]
    needed += ["information", "claim"] if has_hidden_state(game) else []
    assert [kind for group in needed for kind in GROUPS[group] if not examples[kind]] == []
    for scenario in filter(None, examples.values()):
        assert fires(scenario) or scenario.id in BEYOND_RANDOM_PLAY, scenario.id
        check_game(scenario, seeds=1)


def test_the_sweep_has_every_stock_operator():
    stock = {
        kind
        for kind, operator in fig.Intervention.kinds().items()
        if operator.__module__.startswith("fig.interventions.")
    }
    assert stock == set(KINDS)


@pytest.mark.slow
def test_the_docs_give_the_counts():
    games = [fig.make(each) for each in stock_ids()]
    counts = {kind: sum(bool(example(kind, game)) for game in games) for kind in KINDS}
    text = DOCS.read_text(encoding="utf-8")
    rows = re.findall(r"^\| (`.*`) \| (\d+) \|", text, re.MULTILINE)
    assert {kind: int(n) for kinds, n in rows for kind in re.findall(r"\w+", kinds)} == counts
    assert f"all {sum(map(has_hidden_state, games))} games with hidden state" in text
    assert min(counts[kind] for kind in ("add_channel", "remove_channel", *GROUPS["pledge"])) >= 120
