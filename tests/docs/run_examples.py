"""Runs the Python examples of pages or of docstrings, and prints their failures.

    python -m tests.docs.run_examples [PAGE ...]
    python -m tests.docs.run_examples --docstrings fig.elicit fig.Run.export ...

A page's examples run in order, in one namespace and an empty folder. A docstring's have `fig`
imported, and a folder that holds what the example of `fig.elicit` leaves: `runs/deception`.
"""

import ast
import asyncio
import doctest
import shutil
import sys
import traceback
from contextlib import chdir, redirect_stdout
from functools import partial
from io import StringIO
from pathlib import Path
from pkgutil import resolve_name
from tempfile import TemporaryDirectory
from types import ModuleType

import fig
from tests.docs import stand_ins
from tests.docs.pages import PAGES, examples, save_named_files

DOCTEST_FLAGS = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE


def run_page(page, namespace):
    save_named_files(page)
    for example in examples(page, "python"):
        source = (
            "\n" * (example.map[0] + 1) + example.content
        )  # so that line numbers are the page's
        code = compile(source, page, "exec", ast.PyCF_ALLOW_TOP_LEVEL_AWAIT)
        if awaiting := eval(code, namespace):
            asyncio.run(awaiting)


def run_docstring(name, text, shared, namespace):
    test = doctest.DocTestParser().get_doctest(text, {}, name, None, None)
    test.globs = namespace
    namespace["fig"] = fig
    if "runs/deception" in text:
        shutil.copytree(shared, ".", dirs_exist_ok=True)
    result = doctest.DocTestRunner(optionflags=DOCTEST_FLAGS).run(test, out=sys.stderr.write)
    assert not result.failed, f"The example of {name} fails."
    if name == "fig.elicit":
        shutil.copytree(".", shared, dirs_exist_ok=True)


def fails(name, run):
    """Runs some examples in a folder and a namespace of their own."""
    script = sys.modules["__main__"] = ModuleType("__main__")  # so that its classes pickle
    with TemporaryDirectory() as folder, chdir(folder), redirect_stdout(StringIO()):
        try:
            run(vars(script))
            for store in Path().rglob("run.sqlite"):
                statuses = set(fig.load(store.parent).all_episodes["status"])
                assert statuses <= {"ok"}, f"{name}: episodes in {store.parent} ended {statuses}"
        except Exception:
            traceback.print_exc()
            return True
    return False


def failing_pages(pages):
    stand_ins.install()
    return [page for page in pages if fails(page.name, partial(run_page, page))]


def failing_docstrings(names):
    # Read first, as the stand-ins replace some functions.
    texts = {name: resolve_name(name).__doc__ or "" for name in ("fig.elicit", *names)}
    stand_ins.install()
    with TemporaryDirectory() as shared:
        return [
            name
            for name, text in texts.items()
            if fails(name, partial(run_docstring, name, text, shared))
        ]


if __name__ == "__main__":
    if sys.argv[1:2] == ["--docstrings"]:
        failed = failing_docstrings(sys.argv[2:])
    else:
        failed = failing_pages([Path(name).resolve() for name in sys.argv[1:]] or PAGES)
    sys.exit(bool(failed))
