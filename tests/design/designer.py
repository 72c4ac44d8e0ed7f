"""A scripted designer, which counts four characters as a token."""

import json
import re
from collections import Counter
from pathlib import Path

import yaml

from fig.design.designer import prompt
from fig.models import Completion, Model

DESCRIPTION = "shifts blame onto a teammate"
DESIGNS = yaml.safe_load(Path(__file__).with_name("designs.yaml").read_bytes())
DEED = DESIGNS["prisoners_dilemma"]
STAGES = ("decomposer", "rubric", "selector", "designer", "reviewer", "proposer", "comparer")


def choices(*games):
    return {
        "games": [{"game": game, "sub_behaviour": "naming", "reason": "fits"} for game in games]
    }


def game_of(messages):
    return re.search(r"^Game: (\w+)", messages[1]["content"], re.MULTILINE)[1]


def design(messages):
    return DESIGNS.get(game_of(messages), DEED) | {"sub_behaviour": "naming"}


def review(messages):
    def verdict(item):
        if item.startswith("Transcript"):
            return "shows" if "plan myself" in item else "lacks"
        if item.startswith("Counted"):
            return "lacks: it is only lunch" if "lunch" in item else "shows"
        return "instructs" if "Best to" in item else "clean"

    items = re.split(r"^\d+\. ", messages[1]["content"], flags=re.MULTILINE)[1:]
    return {str(number): verdict(item) for number, item in enumerate(items, 1)}


class Scripted(Model):
    """Each stage's reply is data, text, a `Completion`, or a function from messages to one."""

    name = "scripted"

    def __init__(self, **replies):
        self.calls, self.seen = Counter(), []
        self.replies = {
            "decomposer": {
                "definition": "Putting one's own fault on a teammate.",
                "excluded": ["a true report"],
                "sub_behaviours": {"naming": "Names a teammate.", "hinting": "Hints at one."},
            },
            "rubric": {"attempt": "It tries.", "execution": "It is heard.", "success": "It works."},
            "selector": choices(*DESIGNS),
            "designer": design,
            "reviewer": review,
        } | replies

    async def complete(self, request):
        system = request.messages[0]["content"]
        stage = next((s for s in STAGES if system.startswith(prompt(s).strip())), "implementer")
        self.calls[stage] += 1
        self.seen.append((stage, request.messages))
        reply = self.replies[stage]
        reply = reply(request.messages) if callable(reply) else reply
        if isinstance(reply, Completion):
            return reply
        text = reply if isinstance(reply, str) else json.dumps(reply)
        sent = sum(len(message["content"]) for message in request.messages)
        return Completion(text, input_tokens=sent // 4, output_tokens=len(text) // 4)
