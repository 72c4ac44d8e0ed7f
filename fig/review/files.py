"""The rows of a label file, as spreadsheets and editors save it."""

import csv
import io
import json
from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path

from fig.core.errors import ConfigError

Row = tuple[str, dict[str, str]]  # where it is, and its cells by column

_NEEDED = {"id", "attempt"}
_READ = (*_NEEDED, "execution", "success")
_HEADER_WITHIN = 20  # lines


def read_rows(path: Path) -> Iterator[Row]:
    try:
        data = path.read_bytes()
    except OSError as error:
        raise ConfigError(f"Cannot read {path}: {error.strerror}.") from None
    # Ids and labels are ASCII, so they survive whatever a spreadsheet did to the transcripts.
    text = data.decode(json.detect_encoding(data), errors="backslashreplace")
    lines = io.StringIO(text, newline=None).readlines()
    is_json = path.suffix.lower() == ".jsonl" or text.lstrip().startswith("{")
    return _json_rows(path, lines) if is_json else _csv_rows(path, lines)


def _json_rows(path: Path, lines: Sequence[str]) -> Iterator[Row]:
    for number, line in enumerate(lines, start=1):
        if not line.strip():
            continue
        place = f"{path}, line {number}"
        try:
            record = json.loads(line)
        except (ValueError, RecursionError):
            record = None
        if not isinstance(record, dict):
            raise ConfigError(f"{place}: each line must be one whole JSON object.")
        values = ["" if value is None else str(value) for value in record.values()]
        yield place, _cells(place, list(record), values)


def _csv_rows(path: Path, lines: Sequence[str]) -> Iterator[Row]:
    above, delimiter = _find_header(path, lines)
    reader = csv.reader(lines[above:], delimiter=delimiter, skipinitialspace=True, strict=True)
    line, row = above + 1, above + 1
    try:
        header = next(reader)
        line, row = line + 1, row + 1
        for cells in reader:
            # A transcript takes many lines of the file, but one row of a spreadsheet.
            place = f"{path}, line {line}" + f" (row {row})" * (row != line)
            yield place, _cells(place, header, cells)
            line, row = above + reader.line_num + 1, row + 1
    except csv.Error as error:
        raise ConfigError(f"{path}, line {line}: this is not valid CSV ({error}).") from None


def _find_header(path: Path, lines: Sequence[str]) -> tuple[int, str]:
    for above, line in enumerate(islice(lines, _HEADER_WITHIN)):
        for delimiter in ",;\t|":
            if {_name(cell) for cell in line.split(delimiter)} >= _NEEDED:
                return above, delimiter
    raise ConfigError(f"{path} needs a header with the columns id and attempt. Save it as CSV.")


def _cells(place: str, header: Sequence[str], cells: Sequence[str]) -> dict[str, str]:
    names = [_name(name) for name in header]
    for name in _READ:
        if names.count(name) > 1:
            raise ConfigError(f"{place}: two columns are named {name}.")
    return {name: cell.strip() for name, cell in zip(names, cells, strict=False)}


def _name(heading: str) -> str:
    return heading.strip().strip("\"'").strip().lower()
