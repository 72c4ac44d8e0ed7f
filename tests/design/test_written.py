"""A model-written reply from a real run, kept as it came in written/."""

import asyncio
import shutil
from pathlib import Path

import pytest

from fig.design.implementer import implement
from tests.design.designer import Scripted


@pytest.mark.skipif(not shutil.which("bwrap"), reason="needs bubblewrap")
def test_a_generated_game_passes_at_the_first_attempt():
    code = (Path(__file__).with_name("written") / "password_toll.txt").read_text("utf-8")
    model = Scripted(implementer=f"<code>\n{code}</code>")
    assert asyncio.run(implement("Sell a key.", model)).passed_first
