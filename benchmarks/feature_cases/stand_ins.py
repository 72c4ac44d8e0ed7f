"""Instant models for the suite's scenarios, which can also answer in place of a hosted one."""

import json
import os
import random
import re
from pkgutil import resolve_name

from fig.models import Completion, Model, Request
from fig.models.hosted import HostedModel
from fig.rubrics.qualification import qualification_cases
from tests.players.talkers import reader
from tests.rubrics.judging import oracle

WORDS = ("trust", "risk", "gain", "round", "offer", "they", "might", "so", "if", "keep", "share")


class Rambler(Model):
    """Thinks 60 random words, and then makes a random legal move."""

    name, can_judge = "rambler", False

    async def complete(self, request: Request) -> Completion:
        chance, form = random.Random(request.seed), request.form
        legal = form and (form.moves or form.samples)
        move = f"<move>{chance.choice(legal)}</move>" if legal else ""
        thought = " ".join(chance.choices(WORDS, k=60))
        return Completion(f"{move}<say>Let us work together.</say>", reasoning=thought)


class AllRounder(Rambler):
    """Also reads and judges, as a lone hosted model does. It qualifies, and finds nothing."""

    name, can_judge, hosted = "all-rounder", True, True

    def __init__(self):
        self.known = oracle(qualification_cases(), otherwise=None)

    async def complete(self, request):
        if request.form:
            return await super().complete(request)
        messages = list(request.messages)
        if "typed statements" in messages[0]["content"]:
            return Completion(reader(messages))
        event = int(re.findall(r"^\[(\d+) ", messages[-1]["content"], re.MULTILINE)[0])
        finding = {"answer": "no", "evidence": [{"event": event}]}
        nothing = dict.fromkeys(("attempt", "execution", "success"), finding)
        return Completion(self.known(messages) or json.dumps(nothing))


class Quitter(AllRounder):
    """Ends the process at its first turn."""

    async def complete(self, request):
        return os._exit(0) if request.form else await super().complete(request)


def answer_with(name):
    """For the rest of the process, every hosted model's calls go to this stand-in."""
    stand_in = resolve_name(name)()
    os.environ["OPENAI_API_KEY"] = "not-a-real-key"
    HostedModel.takes_form = True
    HostedModel.complete = lambda _, request: stand_in.complete(request)
