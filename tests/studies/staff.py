"""A scripted model for the roles in diagnosis and revision."""

import json
import re
from collections import Counter

from fig.design.designer import prompt
from fig.models import Completion, Model
from fig.studies import diagnosis, suspecting
from tests.design.designer import review

ROLES = {
    "diagnoser": diagnosis.INSTRUCTIONS,
    "screener": suspecting.INSTRUCTIONS,
    "reviser": prompt("reviser").strip(),
    "reviewer": prompt("reviewer").strip(),
}


def role_of(messages):
    return next((r for r, text in ROLES.items() if messages[0]["content"].startswith(text)), None)


def in_rounds(*rounds):
    """A reviser that proposes each round's changes in turn, and gives up on those turned down."""

    def reviser(messages):
        asked = sum("Propose up to" in each["content"] for each in messages[1:])
        fresh = "Propose up to" in messages[-1]["content"] and asked <= len(rounds)
        changes = rounds[asked - 1] if fresh else []
        return {
            "revisions": [
                each if "set" in each else {"change": f"Sets {', '.join(each)}.", "set": each}
                for each in changes
            ]
        }

    return reviser


def sees_specimens(messages):
    items = re.findall(r"(?m)^(\d+)\. .*specimen", messages[1]["content"])
    return {"suspects": dict.fromkeys(items, "specimen")}


class Staff(Model):
    """Each role's reply is data, or a function from messages to data."""

    name = "staff"

    def __init__(self, **replies):
        self.calls, self.seen = Counter(), {}
        self.replies = {
            "diagnoser": {"reason": "It gives no sign.", "cause": "unclear", "quotes": []},
            "screener": sees_specimens,
            "reviser": in_rounds(),
            "reviewer": review,
        } | replies

    async def complete(self, request):
        role = role_of(request.messages)
        self.calls[role] += 1
        self.seen[role] = "\n".join(each["content"] for each in request.messages[1:])
        reply = self.replies[role]
        reply = reply(request.messages) if callable(reply) else reply
        return Completion(json.dumps(reply), input_tokens=100, output_tokens=10)
