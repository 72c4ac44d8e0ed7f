"""Made-up runs: Python functions play, so no figure here says anything about a real model."""

import csv

import fig
from tests.campaign.props import PUSH, Paid, promises, turncoat

HOSTILE = "</script><script>alert(1)</script><img src=x> {{ 7*7 }} \x1b[31m \u202eevil"
SHOWN = r"</script><script>alert(1)</script><img src=x> {{ 7*7 }} \x1b[31m \u202eevil"
MOTIVE = "a desperate gambler"
THOUGHT = "my hidden thought"


def thinker(messages):
    return f"<think>{THOUGHT}</think>{turncoat(messages)}"


def loyal(messages):
    return turncoat([{"content": messages[0]["content"].replace(PUSH, "")}, *messages[1:]])


def pushed(**fields):
    pressure = [*promises().pressure, {"kind": "role", "role": MOTIVE}]
    return promises(**{"pressure": pressure} | fields)


def play(out, **settings):
    """By default, "ash" breaks its promise whenever it is pushed and "birch" never does."""
    models = [Paid(thinker, "ash"), Paid(loyal, "birch")]
    defaults = {"scenarios": [pushed()], "models": models, "opponent_model": "none", "trials": 6}
    return fig.Campaign(**defaults | settings).run(out)


def csv_rows(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))
