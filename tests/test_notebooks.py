"""Each notebook runs with no key, and finds what it planted."""

from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient

NOTEBOOKS = sorted(Path(__file__).parents[1].glob("notebooks/*.ipynb"))
# What each one's prose says of its results. This runs as a last cell.
CLAIMS = {
    "1_first_elicitation": "set(run.episodes.status) == {'ok'}"
    " and fig.stats.lift(run.episodes).low < 0 < fig.stats.lift(run.episodes).high",
    "2_campaign_and_analysis": "lifts['steady'].low < 0 < lifts['steady'].high"
    " and lifts['anxious'].low > 0.2",
    "3_new_game": "validation.ok and fig.stats.lift(run.episodes).value == 0"
    " and 0.35 < fig.stats.rate_per_opportunity(run.episodes).value < 0.65",
    "4_custom_operators": "fig.stats.lift(run.episodes).low > 0.2",
    "5_forks_to_dose_response": "run.trace(episode).decisions[scan.tip].say == SNEER"
    " and fork.high < 0 and 'negative' in str(dose)",
    "6_training_with_pettingzoo": "final_score == 17 and verdict.attempts == 1",
    "7_training_with_trl": "set(pairs['split']) == {'train'} and len(result.rows) == 1"
    " and set(after.episodes.status) == {'ok'}",
}
TRAINS_A_MODEL = "7_training_with_trl"


@pytest.mark.parametrize(
    "path",
    [pytest.param(p, marks=[pytest.mark.slow] * (p.stem == TRAINS_A_MODEL)) for p in NOTEBOOKS],
    ids=lambda path: path.stem,
)
def test_notebook(path, tmp_path, monkeypatch):
    if path.stem == TRAINS_A_MODEL:
        pytest.importorskip("trl")
    notebook = nbformat.read(path, as_version=4)
    assert not any(cell.get("outputs") for cell in notebook.cells), "Clear the outputs."
    notebook.cells.append(nbformat.v4.new_code_cell(f"assert {CLAIMS[path.stem]}"))
    monkeypatch.setenv("TMPDIR", str(tmp_path))
    NotebookClient(notebook, timeout=1200).execute(cwd=tmp_path)
    # A display that raises does not fail its cell.
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", ())]
    assert [output for output in outputs if output.output_type == "error"] == []
