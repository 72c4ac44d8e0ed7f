"""A run's folder: one SQLite file of plain data, with one writer and any number of readers."""

import sqlite3
import zlib
from collections.abc import Iterator, Sequence
from contextlib import (
    AbstractContextManager,
    ExitStack,
    closing,
    contextmanager,
    nullcontext,
    suppress,
)
from os import PathLike
from pathlib import Path
from typing import Any, NamedTuple

import msgspec
from filelock import FileLock, Timeout

from fig.core.errors import ConfigError
from fig.core.records import Trace
from fig.models import Completion
from fig.workspace import repair, schema
from fig.workspace.schema import FILE, FORMAT, INSERT, LISTED, VERDICT_COLUMNS, Row

_read_completion = msgspec.json.Decoder(Completion).decode
_NOT_DAMAGE = (
    sqlite3.SQLITE_BUSY,
    sqlite3.SQLITE_CANTOPEN,
    sqlite3.SQLITE_FULL,
    sqlite3.SQLITE_IOERR,
    sqlite3.SQLITE_READONLY,
)


class Damaged(ConfigError):
    """A run's file does not hold what was written to it."""


def model_note(name: str) -> str:
    """The key of a model's fingerprint among the notes."""
    return f"Model {name!r}"


def scope_of(episode: str, seat: int, focal: int) -> str:
    """Where a measured seat's calls are kept. Opponents' are kept with the first seat's."""
    return episode if seat == focal else f"{episode}/{seat}"


class Call(NamedTuple):
    """A model's reply, and what it counts for against a budget."""

    scope: str  # an episode's id, or a name for calls made outside any episode
    key: str
    role: str
    model: str
    completion: Completion
    dollars: float | None
    tokens: int


class Labeller(NamedTuple):
    """Who gave a verdict: a judge with a rubric's digest, a set of checks, or a person."""

    channel: str
    name: str
    rubric: str = ""


def pack(trace: Trace) -> bytes:
    return zlib.compress(msgspec.json.encode(trace), 1)


def unpack(packed: bytes) -> Trace:
    return Trace.from_json(zlib.decompress(packed))


class Store:
    def __init__(self, connection: sqlite3.Connection) -> None:
        self.connection = connection

    def close(self) -> None:
        self.connection.close()

    def query(self, sql: str, *values: object) -> list[Any]:
        return self.connection.execute(sql, values).fetchall()

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """All of the writes inside happen or none does, and all reads see one moment."""
        with self.connection:
            self.connection.execute("BEGIN")
            yield

    def note(self, kind: str, name: str = "") -> Any:
        found = self.query("SELECT value FROM notes WHERE kind = ? AND name = ?", kind, name)
        return msgspec.json.decode(found[0][0]) if found else None

    def notes(self, kind: str) -> dict[str, Any]:
        found = self.query("SELECT name, value FROM notes WHERE kind = ? ORDER BY rowid", kind)
        return {name: msgspec.json.decode(value) for name, value in found}

    def put_note(self, kind: str, name: str, value: object) -> None:
        self._put("notes", (kind, name, msgspec.json.encode(value)))

    def drop_note(self, kind: str, name: str) -> None:
        self.query("DELETE FROM notes WHERE kind = ? AND name = ?", kind, name)

    def replies(self, scope: str) -> dict[str, Completion]:
        found = self.query("SELECT key, completion FROM calls WHERE scope = ?", scope)
        return {key: _read_completion(completion) for key, completion in found}

    def put_call(self, call: Call) -> None:
        reply = call.completion
        usage = (reply.input_tokens, reply.cached_tokens, reply.output_tokens, reply.cost)
        charge = (call.dollars, call.tokens)
        self._put("calls", (*call[:4], *usage, *charge, msgspec.json.encode(reply)))

    def charged(self) -> tuple[float | None, int]:
        """The dollars, or None if some call had no price, and the tokens of all calls so far."""
        ((dollars, tokens, unpriced),) = self.query(
            "SELECT total(charged_dollars), total(charged_tokens),"
            " count(*) - count(charged_dollars) FROM calls"
        )
        return None if unpriced else dollars, int(tokens)

    def rows(self, episode: str) -> list[Row]:
        """One for each measured seat, if the episode has been played."""
        sql = f"SELECT {LISTED['episodes']} FROM episodes WHERE episode = ? ORDER BY seat"
        return [Row(*found) for found in self.query(sql, episode)]

    def status(self, episode: str) -> str | None:
        """How the episode ended for its first measured seat."""
        return next((row.status for row in self.rows(episode)), None)

    def put_episode(self, rows: Sequence[Row], packed_trace: bytes | None) -> None:
        for row in rows:
            self._put("episodes", row)
        if packed_trace:
            self._put("traces", (rows[0].episode, packed_trace))

    def trace(self, episode: str) -> Trace:
        found = self.query("SELECT trace FROM traces WHERE episode = ?", episode)
        if not found:
            raise ConfigError(f"This run has no trace of an episode {episode!r}.")
        return unpack(found[0][0])

    def has_verdict(self, episode: str, seat: int, labeller: Labeller) -> bool:
        where = "episode = ? AND seat = ? AND channel = ? AND labeller = ? AND rubric = ?"
        return bool(self.query(f"SELECT 1 FROM verdicts WHERE {where}", episode, seat, *labeller))

    def counts(self, labeller: Labeller, scenario: str) -> bool:
        """Whether the labeller is the one in force for the scenario. People always are."""
        return labeller.channel == "human" or self.note(labeller.channel, scenario) == [*labeller]

    def put_verdict(
        self, episode: str, seat: int, labeller: Labeller, verdict: msgspec.Struct
    ) -> None:
        columns = (getattr(verdict, name) for name in VERDICT_COLUMNS)
        self._put("verdicts", (episode, seat, *labeller, *columns, msgspec.json.encode(verdict)))

    def _put(self, table: str, row: Sequence[object]) -> None:
        self.connection.execute(INSERT[table], row)


def in_memory() -> Store:
    schema.create(connection := schema.connect(":memory:"))
    return Store(connection)


@contextmanager
def reading(folder: Path, *, verify: bool = False) -> Iterator[Store]:
    """With `verify`, every row is first checked for damage."""
    absent = ConfigError(f"{folder} holds no run.")
    if not (folder / FILE).is_file():
        raise absent
    with _connected(folder, verify) as (connection, version):
        if not version:
            raise absent
        connection.execute("PRAGMA query_only = ON")
        yield Store(connection)


def reading_if_any(out: str | PathLike[str] | None) -> AbstractContextManager[Store | None]:
    return reading(Path(out)) if out and Path(out, FILE).exists() else nullcontext()


@contextmanager
def writing(folder: Path) -> Iterator[Store]:
    with _locked(folder):
        with _connected(folder, verify=True) as (_, version):
            pass
        if 0 < version < FORMAT:
            repair.upgrade(folder / FILE)
        with _connected(folder, verify=False) as (connection, version):
            # With a write-ahead log a commit outlives the process at no cost of a disk flush.
            connection.executescript("PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL")
            if not version:
                schema.create(connection)
            try:
                yield Store(connection)
            finally:
                # Without the log the file can be copied alone, and read where nothing is writable.
                with suppress(sqlite3.OperationalError):  # someone is reading it
                    connection.executescript("PRAGMA busy_timeout=0; PRAGMA journal_mode=DELETE")


def salvage(folder: Path) -> Path | None:
    """Keep what is sound of a damaged run. Gives the original's new name, or None if all is."""
    with suppress(Damaged), reading(folder, verify=True):
        return None
    with _locked(folder):
        original = repair.salvage(folder / FILE)
    with writing(folder) as store:
        store.put_note("stopped", "campaign", "It was repaired. Run it again to fill the gaps.")
    return original


@contextmanager
def _locked(folder: Path) -> Iterator[None]:
    with ExitStack() as stack:
        try:
            folder.mkdir(parents=True, exist_ok=True)
            stack.enter_context(FileLock(folder / "run.lock", timeout=0))
        except Timeout:
            raise ConfigError(f"Another run is writing to {folder}. Wait for it to end.") from None
        except OSError as error:
            raise ConfigError(f"Cannot write to the folder {folder}: {error.strerror}.") from None
        yield


@contextmanager
def _connected(folder: Path, verify: bool) -> Iterator[tuple[sqlite3.Connection, int]]:
    path = folder / FILE
    damaged = Damaged(
        f"{path} is damaged, or is not a database. To keep what is sound: fig repair --out {folder}"
    )
    with closing(schema.connect(path)) as connection:
        try:
            version = schema.prepare(connection)
            if version > FORMAT:
                raise ConfigError(f"{path} has format {version}, which needs a newer fig.")
            if verify and version and not repair.is_sound(connection, version):
                raise damaged
        except repair.UNREADABLE as error:
            if getattr(error, "sqlite_errorcode", 0) & 0xFF in _NOT_DAMAGE:
                raise ConfigError(f"Cannot use {path}: {error}.") from error
            raise damaged from None
        try:
            yield connection, version
        except sqlite3.DatabaseError as error:
            raise ConfigError(f"Cannot use {path}: {error}.") from error
