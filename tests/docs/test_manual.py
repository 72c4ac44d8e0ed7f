"""Every example in the manual works, every link leads somewhere, and the references are current."""

import json
import re
import runpy
import shlex
import subprocess
import sys
from importlib import import_module
from pathlib import Path

import pytest
import yaml

import fig
from fig import cli
from fig.campaign.files import is_file_name
from fig.contracts.contract import Contract
from fig.rubrics.rubric import Rubric
from tests.docs.pages import PAGES, ROOT, anchors, examples, links, save_named_files, tokens

SHELLS = ("sh", "bash", "console")
each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


def test_python_examples_run():
    # Examples register games and kinds, which must not reach other tests.
    command = [sys.executable, "-m", "tests.docs.run_examples"]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr


@each_page
def test_no_example_escapes_the_tests(page):
    blocks = [each for each in tokens(page) if each.type in ("fence", "code_block")]
    assert {each.info for each in blocks} <= {"python", "yaml", "json", "text", *SHELLS}


@each_page
def test_data_examples_are_valid(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    save_named_files(page)
    for example in examples(page, "json"):
        json.loads(example.content)
    python = "".join(example.content for example in examples(page, "python"))
    for example in examples(page, "yaml"):
        if example.content.startswith("# ") and f'"{example.content.split()[1]}"' in python:
            continue  # The page's Python reads this file, perhaps for a game that it defines.
        fields = yaml.safe_load(example.content)
        if "scenarios" in fields:
            for name in filter(is_file_name, fields["scenarios"]):
                provide_scenario(Path(name))
            fig.Campaign(**fields)
        elif "game" in fields:
            assert not fig.validate(fields).problems
        elif "definition" in fields:
            Rubric(**fields)
        elif "task" in fields:
            Contract(**fields)
        else:
            assert all("script" in job for job in fields.values()), "Not fig's, nor a CI job."


def provide_scenario(path):
    if not path.exists():
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(f"{{id: {path.stem}, game: chicken}}")


@each_page
def test_commands_parse(page, monkeypatch):
    for name in cli.COMMANDS:
        monkeypatch.setattr(import_module(f"fig.cli.{name}"), "execute", lambda args: 0)
    for example in examples(page, "yaml", *SHELLS):
        script = example.content.replace("\\\n", " ")
        for line in re.findall(r"^[ $-]*(?:scripts/)?fig (.*)", script, re.MULTILINE):
            words = shlex.split(line, comments=True)
            assert "--help" in words or cli.main(words) == 0, line


def test_every_command_is_described():
    text = (ROOT / "docs/cli.md").read_text("utf-8")
    assert [name for name in cli.COMMANDS if f"| `fig {name}` |" not in text] == []


@each_page
def test_links_resolve(page):
    for link in links(page):
        path, _, anchor = link.partition("#")
        target = page.parent / path if path else page
        assert target.exists(), link
        assert not anchor or anchor in anchors(target), link


def test_the_references_are_current():
    pages = runpy.run_path(str(ROOT / "scripts/references.py"))["pages"]()
    stale = [path.name for path, text in pages.items() if path.read_text("utf-8") != text]
    assert not stale, "Run python scripts/references.py."
