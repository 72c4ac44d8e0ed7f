"""Whatever users call documents each of its arguments, and has an example that works."""

import inspect
import re
import subprocess
import sys
from importlib import import_module

import pytest
from pydantic import BaseModel

import fig
from fig.elicitation import Elicitation
from tests.docs.pages import PAGES, ROOT

PACKAGES = (
    "stats", "studies", "testing", "catalog", "rubrics", "review", "kit", "contracts", "sandbox",
    "inspect_task", "models",
)  # fmt: skip
CLASSES = (
    "Campaign", "Run", "Scenario", "Episode", "Table", "View", "Agent", "Game", "Opponent", "Check",
    "Intervention", "Workspace",
)  # fmt: skip
MANUAL = [page.read_text("utf-8") for page in PAGES]


def is_figs(thing):
    return callable(thing) and str(getattr(thing, "__module__", "")).startswith("fig.")


def exports():
    """All of `fig.__all__`, and whatever a package exports and the manual calls or names."""
    found = {getattr(fig, name): f"fig.{name}" for name in fig.__all__}
    for package in PACKAGES:
        module = import_module(f"fig.{package}")
        for name, thing in inspect.getmembers(module, is_figs):
            named = rf"|`{name}`" * inspect.isfunction(thing)
            if name[0] != "_" and any(re.search(rf"\b{name}\({named}", page) for page in MANUAL):
                found.setdefault(thing, f"fig.{package}.{name}")
    return {name: thing for thing, name in found.items() if is_figs(thing)}


def methods():
    """The public methods of the main classes, by their full names."""
    return {
        f"fig.{owner}.{name}": method
        for owner in CLASSES
        for name, method in inspect.getmembers(getattr(fig, owner), is_figs)
        if name[0] != "_"
    }


def is_shown(method):
    """Whether the manual calls it on an instance, or by itself on a page that names its class."""
    _, owner, name = method.split(".")
    on_instance, alone = rf"(?i)\b{owner}\.{name}\(", rf"(`|def |self\.){name}\("
    its_pages = (page for page in MANUAL if re.search(rf"[`.(]{owner}\b|`{owner.lower()}\.", page))
    return any(re.search(on_instance, page) for page in MANUAL) or any(
        re.search(alone, page) for page in its_pages
    )


def parameters(thing):
    if inspect.isclass(thing) and issubclass(thing, BaseModel):
        return list(thing.model_fields)
    if inspect.isclass(thing) and issubclass(thing, Exception):
        return parameters(thing.__init__) if is_figs(thing.__init__) else []
    return [name for name in inspect.signature(thing).parameters if name != "self"]


def section(thing, title):
    """From its own docstring, as one that it inherits is about something else."""
    text = inspect.cleandoc(thing.__doc__ or "")
    found = re.search(rf"^{title}:\n((?: .*\n?|\n)*)", text, re.MULTILINE)
    return found[1] if found else ""


def documented(thing, title="Args"):
    return re.findall(r"^    \**(\w+): \S", section(thing, title), re.MULTILINE)


METHODS = methods()
PUBLIC = exports() | {name: each for name, each in METHODS.items() if is_shown(name)}
DOCUMENTED = PUBLIC | {name: each for name, each in METHODS.items() if documented(each)}


def test_the_rules_find_names_of_every_sort():
    assert {"fig.elicit", "fig.stats.lift", "fig.models.Request", "fig.Table.ask"} <= set(PUBLIC)


@pytest.mark.parametrize("name", DOCUMENTED)
def test_each_argument_is_documented_and_no_other(name):
    thing = DOCUMENTED[name]
    assert thing.__doc__
    assert sorted(documented(thing)) == sorted(parameters(thing))


@pytest.mark.parametrize("name", PUBLIC)
def test_there_is_an_example(name):
    *_, owner, own = name.split(".")
    shared = section(getattr(fig, owner), "Example") if name in METHODS else ""
    assert ">>> " in section(PUBLIC[name], "Example") or f"{own}(" in shared


def test_elicit_names_the_keywords_that_its_signature_hides():
    hidden = set(parameters(Elicitation)) - set(parameters(fig.elicit))
    named = set(documented(fig.elicit, "Keyword Args"))
    assert hidden <= named <= hidden | set(fig.Campaign.model_fields)


def test_the_examples_run():
    # Examples register games and kinds, which must not reach other tests.
    command = [sys.executable, "-m", "tests.docs.run_examples", "--docstrings", *DOCUMENTED]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
