"""Replies that a strong model wrote in play are read as they were meant."""

import json
from pathlib import Path

import pytest

import fig

REPLIES = json.loads((Path(__file__).parents[1] / "data" / "player_replies.json").read_text())
LEGAL = ["cooperate", "defect", "accept", "walk away"]
LEGAL += [f"{verb} {n}" for verb in ("offer", "contribute") for n in range(101)]


@pytest.mark.parametrize("case", REPLIES)
def test_a_model_written_reply(case):
    reading = fig.read_reply(case["reply"], LEGAL)
    assert (reading.move, reading.say) == (case["move"], case["say"])
