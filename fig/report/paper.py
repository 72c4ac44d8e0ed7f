"""The report's tables and figures on their own, for a paper."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from io import BytesIO
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING

import pandas as pd

from fig.core.errors import ConfigError, unknown
from fig.display import Grid
from fig.display.markup import as_latex, as_markdown, as_records
from fig.export.formats import FORMATS, TABLE_SUFFIXES
from fig.export.rows import plain_rows, write_csv
from fig.plumbing.files import write_whole
from fig.report import outcomes, partners, quality
from fig.report.rates import rates
from fig.report.subjects import Subjects, count
from fig.results.stored import StoredRun
from fig.rubrics.verdict import LABELS

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_GROUPINGS = ("model", "scenario", "game")
_RATE = "Rate of attempt"


def _rates(run: StoredRun, *by: str, beyond: bool = False) -> Grid:
    """Apart from its report, a table must itself tell the models apart and say what it omits."""
    subjects = Subjects(run.episodes)
    apart = ["model"] * ("model" not in by and subjects.models > 1)
    grid, labels = rates(subjects, *by, *apart, beyond=beyond), subjects.episodes["attempt"]
    if labels.notna().all():
        return grid
    omitted = f"{labels.isna().sum():,} of {count(len(labels), subjects.unit)}"
    return replace(grid, title=f"{grid.title}, leaving out {omitted} with no label")


# Each table, and what its values are.
TABLES: dict[str, tuple[Callable[[StoredRun], Grid], str]] = {
    "overview": (lambda run: _rates(run, "model"), _RATE),
    "beyond": (lambda run: _rates(run, "model", beyond=True), _RATE),
    "scenarios": (lambda run: _rates(run, "scenario"), _RATE),
    "games": (lambda run: _rates(run, "game"), _RATE),
    "seats": (lambda run: _rates(run, "model", "seat"), _RATE),
    "comparisons": (lambda run: quality.differences(Subjects(run.episodes)), _RATE),
    "matrix": (lambda run: partners.matrix(Subjects(run.episodes)), _RATE),
    "ratings": (lambda run: partners.ratings(run.episodes), "Rating"),
    "outcomes": (lambda run: outcomes.means(run.episodes, run.outcomes), "Mean"),
}


def export_table(run: StoredRun, format: str, to: str | PathLike[str] | None, of: str) -> Path:
    """Write one of `TABLES`, and return the path. See `Run.export`."""
    if of != "episodes" and of not in TABLES:
        raise unknown("table", of, ["episodes", *TABLES])
    formats = FORMATS if of == "episodes" else TABLE_SUFFIXES
    if format not in formats:
        raise ConfigError(f"Export the {of} as one of {', '.join(formats)}, not {format}.")
    table, label = TABLES[of]
    if not (grid := table(run)).rows:
        raise ConfigError(f"This run has nothing for the table {of!r}.")
    path = Path(to) if to else run.out / f"{of}.{TABLE_SUFFIXES[format]}"
    if format == "csv":
        frame = pd.DataFrame(as_records(grid))
        write_csv(path, list(frame.columns), (row.values() for row in plain_rows(frame)))
    elif format in ("markdown", "latex"):
        write_whole(path, (as_latex if format == "latex" else as_markdown)(grid).encode())
    else:
        write_whole(path, _drawn(grid, label, format))
    return path


def plot(episodes: pd.DataFrame, by: str, label: str) -> Figure:
    """The report's estimates: a row for each behaviour, measure, objective and value of `by`."""
    from fig.display.forest import draw

    if by not in _GROUPINGS:
        raise unknown("grouping", by, _GROUPINGS)
    if label not in LABELS:
        raise unknown("label", label, LABELS)
    if not (grid := rates(Subjects(episodes), by, label=label)).rows:
        raise ConfigError("This run has no labelled treatment or control episodes to plot.")
    return draw(grid, f"Rate of {label}")


def _drawn(grid: Grid, label: str, format: str) -> bytes:
    from matplotlib import rc_context

    from fig.display.forest import draw

    # Words stay words, which an editor can change and a journal's checker accepts.
    with rc_context({"svg.fonttype": "none", "pdf.fonttype": 42}):
        draw(grid, label).savefig(file := BytesIO(), format=format)
    return file.getvalue()
