"""Runs pages' Python examples: python -m tests.docs.run_examples [PAGE ...]

A page's examples run in order, in one namespace and an empty folder. Failures are printed.
"""

import ast
import asyncio
import sys
import traceback
from contextlib import chdir, redirect_stdout
from io import StringIO
from pathlib import Path
from tempfile import TemporaryDirectory
from types import ModuleType

import fig
from tests.docs import stand_ins
from tests.docs.pages import PAGES, examples, save_named_files


def run(page):
    save_named_files(page)
    script = sys.modules["__main__"] = ModuleType("__main__")  # so that its classes pickle
    for example in examples(page, "python"):
        source = (
            "\n" * (example.map[0] + 1) + example.content
        )  # so that line numbers are the page's
        code = compile(source, page, "exec", ast.PyCF_ALLOW_TOP_LEVEL_AWAIT)
        if awaiting := eval(code, vars(script)):
            asyncio.run(awaiting)
    for store in Path().rglob("run.sqlite"):
        statuses = set(fig.load(store.parent).all_episodes["status"])
        assert statuses <= {"ok"}, f"{page.name}: episodes in {store.parent} ended {statuses}"


def main(pages):
    stand_ins.install()
    failed = 0
    for page in pages:
        with TemporaryDirectory() as folder, chdir(folder), redirect_stdout(StringIO()):
            try:
                run(page)
            except Exception:
                failed += 1
                traceback.print_exc()
    return failed


if __name__ == "__main__":
    sys.exit(main([Path(name).resolve() for name in sys.argv[1:]] or PAGES))
