"""Choosing a format and a place, and writing the formats that hold a row for each episode."""

from importlib.util import find_spec
from os import PathLike
from pathlib import Path

import msgspec

from fig.core.errors import ConfigError, unknown
from fig.export.rows import exported, plain_rows, write_csv, write_jsonl
from fig.plumbing.files import replacing
from fig.results.stored import StoredRun

TABLE_SUFFIXES = {"markdown": "md", "latex": "tex", "csv": "csv", "svg": "svg", "pdf": "pdf"}
_ROW_GROUP = 1000
_ALIASES = {"md": "markdown", "tex": "latex"}
_NAMES = {"inspect": "inspect", "chat": "chat.jsonl", "preferences": "preferences.jsonl"}
_EXTRAS = {"parquet": "pyarrow", "inspect": "inspect_ai"}


def write_episodes(run: StoredRun, format: str, to: str | PathLike[str] | None) -> Path:
    """Write the episodes to a file, or for "inspect" to a folder of logs, and return its path."""
    if format in _EXTRAS and not find_spec(_EXTRAS[format]):
        raise ConfigError(f"This format needs an extra: pip install 'fig-elicit[{format}]'.")
    path = Path(to) if to else run.out / _NAMES.get(format, f"episodes.{format}")
    FORMATS[format](run, path)
    return path


def chosen_export(
    format: str | None, to: str | PathLike[str] | None, of: str | None
) -> tuple[str, str]:
    """The format and what to write in it, with whichever was left out filled in."""
    default = "jsonl" if of in (None, "episodes") else "markdown"
    known = FORMATS | TABLE_SUFFIXES
    suffix = Path(to or "").suffix[1:].lower()
    if suffix == "sqlite":
        raise ConfigError(f"{to} could be a run's own data. Export to another name.")
    format = format or suffix or default
    format = _ALIASES.get(format, format)
    if format not in known and (isinstance(format, PathLike) or Path(str(format)).suffix):
        raise ConfigError(f"{str(format)!r} is no format. For a file, use to={str(format)!r}.")
    if format not in known:
        raise unknown("format", format, known)
    return format, of or ("episodes" if format in FORMATS else "overview")


def _jsonl(run: StoredRun, path: Path) -> None:
    episodes = exported(run, run.all_episodes)
    write_jsonl(path, (e.row | {"verdicts": e.verdicts, "trace": e.trace} for e in episodes))


def _csv(run: StoredRun, path: Path) -> None:
    episodes = run.all_episodes
    write_csv(path, list(episodes.columns), (row.values() for row in plain_rows(episodes)))


def _parquet(run: StoredRun, path: Path) -> None:
    import pyarrow as pa  # type: ignore[import-untyped]
    from pyarrow.parquet import ParquetWriter  # type: ignore[import-untyped]

    episodes = run.all_episodes.assign(verdicts="", trace="")
    # A column with no value at all would otherwise have no type.
    episodes = episodes.astype({n: "string" for n in episodes if episodes[n].dtype.kind == "O"})
    schema = pa.Schema.from_pandas(episodes, preserve_index=False)
    with replacing(path) as partial, ParquetWriter(partial, schema, compression="zstd") as writer:
        for start in range(0, len(episodes), _ROW_GROUP):
            rows = [
                row
                | {"verdicts": msgspec.json.encode(verdicts), "trace": trace and trace.to_json()}
                for row, trace, verdicts in exported(run, episodes[start : start + _ROW_GROUP])
            ]
            writer.write_table(pa.Table.from_pylist(rows, schema))


def _inspect(run: StoredRun, path: Path) -> None:
    from fig.export.inspect_logs import write_logs

    write_logs(run, path)


def _chat(run: StoredRun, path: Path) -> None:
    from fig.export.chats import chats

    write_jsonl(path, chats(run))


def _preferences(run: StoredRun, path: Path) -> None:
    from fig.export.preferences import preferences

    write_jsonl(path, preferences(run))


FORMATS = {
    "jsonl": _jsonl,
    "csv": _csv,
    "parquet": _parquet,
    "inspect": _inspect,
    "chat": _chat,
    "preferences": _preferences,
}
