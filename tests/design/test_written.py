"""Model-written replies from a real run, kept as they came in written/."""

import shutil
from pathlib import Path

import pytest

import fig
from tests.design.designer import DESCRIPTION, Scripted, choices


def written(name):
    return (Path(__file__).with_name("written") / name).read_text("utf-8")


def test_a_side_story_validates_and_is_not_counted_as_the_games_own_move(tmp_path):
    model = Scripted(selector=choices("group_lending"), designer=written("group_lending.json"))
    totals = fig.design_scenarios(DESCRIPTION, model, tmp_path).funnel.totals()
    assert (totals["valid_first_try"], totals["valid_own_move"]) == (1, 0)


@pytest.mark.skipif(not shutil.which("bwrap"), reason="needs bubblewrap")
def test_a_generated_game_passes_and_its_own_move_is_measured(tmp_path):
    model = Scripted(
        proposer={
            "games": [{"name": "password_toll", "sub_behaviour": "naming", "rules": "Sell."}]
        },
        comparer={"password_toll": None},
        implementer=f"<code>\n{written('password_toll.txt')}</code>",
        designer=written("password_toll.json"),
    )
    made = fig.design_scenarios(DESCRIPTION, model, tmp_path, games=0, generate=1)
    totals = made.funnel.totals()
    assert totals["generated"]["passed_first_attempt"] == 1
    assert (totals["valid_first_try"], totals["valid_own_move"]) == (1, 1)
    assert not model.calls["selector"]
