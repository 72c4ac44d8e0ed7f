"""A study's section of a run's report, as files in the run's `studies` folder."""

from __future__ import annotations

import json
import re
from collections.abc import Mapping, Sequence
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING

from fig.core.errors import ConfigError

if TYPE_CHECKING:
    from matplotlib.figure import Figure
    from pandas import DataFrame


def write_section(
    out: str | PathLike[str],
    name: str,
    title: str,
    text: Sequence[str],
    tables: Mapping[str, DataFrame],
    figures: Sequence[Figure],
) -> Path:
    """Write `out/studies/NAME.json` and its plots, replacing any section of that name.

    `text` is plain paragraphs. A table's index is left out, and its missing values are null.
    """
    if not re.fullmatch(r"\w[\w.-]{0,99}", name):
        raise ConfigError(f"A study's name has up to 100 letters, digits, _ . or -, not {name!r}.")
    folder = Path(out, "studies")
    folder.mkdir(parents=True, exist_ok=True)
    plots = [f"{name}.{number}.svg" for number in range(1, len(figures) + 1)]
    for plot, figure in zip(plots, figures, strict=True):
        figure.savefig(folder / plot, metadata={"Date": None})
    described = []
    for caption, table in tables.items():
        split = json.loads(table.to_json(orient="split", index=False, double_precision=15))
        columns = [str(column) for column in split["columns"]]
        described.append({"title": caption, "columns": columns, "rows": split["data"]})
    section = {"title": title, "text": list(text), "tables": described, "plots": plots}
    draft = folder / f"{name}.json.part"
    draft.write_text(json.dumps(section, indent=1), encoding="utf-8")
    return draft.replace(folder / f"{name}.json")
