"""A run's episodes as plain data, and the two plain file formats."""

import csv
import re
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import msgspec
import pandas as pd

from fig.core.records import Trace
from fig.plumbing.files import replacing
from fig.results.stored import StoredRun
from fig.rubrics.verdict import Verdict

# A spreadsheet set to another separator starts a new cell at a semicolon, a tab or a line end.
_FORMULA = re.compile(
    r"""(?:^|[;\t\r\n])[ "]*(?=[=+\-@\uff1d\uff0b\uff0d\uff20])(?!-\d+(\.\d+)?\Z)"""
)


class Exported(NamedTuple):
    row: dict[str, Any]
    trace: Trace | None
    verdicts: dict[str, Verdict]


def plain_rows(frame: pd.DataFrame) -> Iterator[dict[str, Any]]:
    """Python values, with None for whatever is missing."""
    names, values = frame.columns.tolist(), frame.to_numpy(object, copy=True)
    values[pd.isna(values)] = None
    for row in values:
        yield dict(zip(names, row, strict=True))


def exported(run: StoredRun, episodes: pd.DataFrame) -> Iterator[Exported]:
    records = run.records(episodes)
    for row, record in zip(plain_rows(episodes), records, strict=True):
        yield Exported(row, *record)


def write_jsonl(path: Path, records: Iterable[object]) -> None:
    with replacing(path) as partial, partial.open("wb") as file:
        file.writelines(msgspec.json.encode(record) + b"\n" for record in records)


def write_csv(path: Path, header: Sequence[str], rows: Iterable[Iterable[object]]) -> None:
    """With a byte-order mark, without which Excel misreads UTF-8."""
    with replacing(path) as partial, partial.open("w", encoding="utf-8-sig", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(header)
        writer.writerows(map(_inert, row) for row in rows)


def _inert(value: object) -> object:
    """An apostrophe goes before any text that a spreadsheet could run as a formula."""
    return _FORMULA.sub(r"\g<0>'", value) if isinstance(value, str) else value
