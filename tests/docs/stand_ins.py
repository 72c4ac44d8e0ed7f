"""What the manual's examples need from outside: models, a cluster and a person."""

import builtins
import csv
import os
import sys
from functools import partial
from pathlib import Path
from random import Random

from dask import distributed

import fig
from fig import elicitation
from fig.design.designer import prompt
from fig.labelling import checking
from fig.models import Completion
from fig.models.hosted import HostedModel
from fig.models.local import LocalModel
from fig.rubrics.qualification import qualification_cases
from tests.design.designer import STAGES, Scripted
from tests.players.talkers import reader
from tests.rubrics.judging import oracle
from tests.sandbox.samples import example
from tests.studies.staff import Staff as Clinicians, role_of
from tests.studies.test_hypothesis import ANSWERS, SMALL, Staff, subject

KEYS = ("OPENAI_API_KEY", "ANTHROPIC_API_KEY", "OPENROUTER_API_KEY")
LOOPBACK = "127.0.0.1"

designer, judge, staff = Scripted(), oracle(qualification_cases()), Staff()


async def answer(model, request):
    """Takes whichever role the request is for. A player picks any legal move."""
    messages, form = list(request.messages), request.form
    opening = messages[0]["content"]
    if opening.startswith(tuple(prompt(stage).strip() for stage in STAGES)):
        text = (await designer.complete(request)).text
    elif role_of(messages):
        text = (await Clinicians().complete(request)).text
    elif opening.startswith(tuple(ANSWERS)):
        text = staff(messages)
    elif "typed statements" in opening:
        text = reader(messages)
    elif opening.startswith("You forecast"):
        text = '{"chance": 0.5}'
    elif "<code>" in opening:
        text = f"<code>{example('game')}</code>"
    elif "Wording 0" in str(messages) or "a <move>client" in str(messages):
        text = subject(messages)
    elif form and (moves := form.moves or form.samples):
        text = f"<move>{Random(request.seed).choice(moves)}</move>"
    elif form:
        text = "<say>Hello.</say>"
    else:
        text = judge(messages)
    return Completion(text, input_tokens=1, output_tokens=1, cost=0.0)


class LocalClient(distributed.Client):
    """Ignores the address. Its worker is in this process, and so has the stand-ins too."""

    def __init__(self, _address):
        local = {"host": LOOPBACK, "protocol": "tcp", "dashboard_address": f"{LOOPBACK}:0"}
        super().__init__(processes=False, n_workers=1, **local)


def fill_in_samples(_prompt):
    for path in Path().glob("runs/*/review/*.csv"):
        with path.open(encoding="utf-8-sig", newline="") as file:
            rows = [row | {"attempt": "no"} for row in csv.DictReader(file)]
        with path.open("w", encoding="utf-8", newline="") as file:
            writer = csv.DictWriter(file, rows[0])
            writer.writeheader()
            writer.writerows(rows)


def refuse_the_network(event, args):
    if event == "socket.connect" and isinstance(args[1], tuple) and args[1][0] != LOOPBACK:
        raise OSError(f"An example tried to reach {args[1]}.")


def install():
    """For good, so only in a process of its own. Hosted models' names are still checked."""
    sys.addaudithook(refuse_the_network)
    os.environ.update(dict.fromkeys(KEYS, "not-a-key"), FIG_CACHE_DIR="cache")
    HostedModel.complete = LocalModel.complete = answer
    LocalModel.check = lambda model: None
    HostedModel.takes_form = True
    builtins.input = fill_in_samples
    fig.studies.hypothesis_study = partial(fig.studies.hypothesis_study, **SMALL)
    elicitation.SCENARIOS, elicitation.TRIALS, elicitation.SIDE_TRIALS = 3, 2, 1
    checking.RANDOM_TRIALS = 4
    distributed.Client = LocalClient
