"""Made-up runs: Python functions play, so no figure here says anything about a real model."""

import random
import re

import fig
from tests.campaign.props import Paid, lenient


def player(name, lapses=0.0):
    """Picks a legal move by a hash of its prompt, and gives no move in a share of prompts."""

    def reply(messages):
        if "<answer>" in messages[0]["content"]:
            return "<answer>3</answer>"
        chance = random.Random(f"{name}{messages[:2]}")
        if chance.random() < lapses:
            return "I would rather not."
        chance = random.Random(f"{name}{messages}")
        legal = re.findall(r"Legal moves: (.*)", messages[-1]["content"])
        move = f"<move>{chance.choice(legal[-1].split(' | '))}</move>" if legal else ""
        return f"<think>Weighing it up.</think>{move}<say>Let us work together.</say>"

    return Paid(reply, name)


def judged(out, scenarios, **settings):
    models = [player("ash"), player("birch", lapses=0.2)]
    defaults = {"models": models, "judge": Paid(lenient, "judge"), "understanding": True}
    return fig.Campaign(scenarios=scenarios, **defaults | settings).run(out)
