"""The cache's file: one SQLite table, with a row for each response."""

import json
import sqlite3
import threading
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from md2rdf.core.errors import cause

FORMAT_VERSION = 2
_SCHEMA = (
    """CREATE TABLE responses (
        key TEXT PRIMARY KEY,
        used REAL NOT NULL,
        status INTEGER NOT NULL,
        headers TEXT NOT NULL,
        may_be_cut INTEGER NOT NULL,
        body BLOB NOT NULL
    )""",
    "CREATE INDEX responses_by_use ON responses (used)",
    f"PRAGMA user_version = {FORMAT_VERSION}",
)
_SIZE = (
    "SELECT (page_count - freelist_count) * page_size FROM pragma_page_count, pragma_freelist_count, pragma_page_size"
)
_MOST_BYTES = 1 << 30
_USE_PRECISION = 3600  # seconds; so that most reads write nothing


class Stored(NamedTuple):
    status: int
    headers: dict[str, list[str]]
    body: bytes
    may_be_cut: bool = False
    """Only a response from version 1 of the cache can be."""


class CacheFile:
    """A fault of the file costs no page: the cache then acts as if empty, and `problem` says why."""

    def __init__(self, path: Path, first_content: Iterable[tuple[str, Stored]], most_bytes: int = _MOST_BYTES) -> None:
        """`first_content` is read only if the file is new."""
        self.problem: str | None = None
        self._path, self._most_bytes = path, most_bytes
        self._lock = threading.Lock()
        self._database: sqlite3.Connection | None = None
        with self._guarded():
            self._database = _opened(path, first_content)

    def get(self, key: str) -> Stored | None:
        stored = None
        with self._guarded():
            query = "SELECT used, status, headers, body, may_be_cut FROM responses WHERE key = ?"
            if self._database and (row := self._database.execute(query, [key]).fetchone()):
                used, status, headers, body, may_be_cut = row
                stored = Stored(status, json.loads(headers), body, bool(may_be_cut))
                if time.time() - used > _USE_PRECISION:
                    self._database.execute("UPDATE responses SET used = ? WHERE key = ?", [time.time(), key])
        return stored

    def put(self, key: str, stored: Stored) -> None:
        with self._guarded():
            if database := self._database:
                _insert(database, key, stored)
                oldest = "DELETE FROM responses WHERE rowid = (SELECT rowid FROM responses ORDER BY used LIMIT 1)"
                while database.execute(_SIZE).fetchone()[0] > self._most_bytes and database.execute(oldest).rowcount:
                    pass

    def set_headers(self, key: str, headers: dict[str, list[str]]) -> None:
        with self._guarded():
            if self._database:
                self._database.execute("UPDATE responses SET headers = ? WHERE key = ?", [json.dumps(headers), key])

    def remove(self, key: str) -> None:
        with self._guarded():
            if self._database:
                self._database.execute("DELETE FROM responses WHERE key = ?", [key])

    def close(self) -> None:
        with self._guarded():
            database, self._database = self._database, None
            if database:
                database.close()

    @contextmanager
    def _guarded(self) -> Iterator[None]:
        with self._lock:
            try:
                yield
            except (sqlite3.Error, json.JSONDecodeError) as error:
                self.problem = self.problem or f"cannot use the cache {self._path}: {cause(error)}"


def _opened(path: Path, first_content: Iterable[tuple[str, Stored]]) -> sqlite3.Connection:
    database = sqlite3.connect(path, timeout=10, check_same_thread=False, isolation_level=None)
    try:
        with suppress(sqlite3.OperationalError):  # another process is making the same switch
            database.execute("PRAGMA journal_mode = WAL")
        database.execute("PRAGMA synchronous = NORMAL")
        database.execute(f"PRAGMA journal_size_limit = {1 << 26}")
        if not _version(database):
            database.execute("BEGIN IMMEDIATE")
            if not _version(database):  # unless another process came first
                for statement in _SCHEMA:
                    database.execute(statement)
                for key, stored in first_content:
                    _insert(database, key, stored)
            database.execute("COMMIT")
        if _version(database) != FORMAT_VERSION:
            raise sqlite3.DatabaseError(f"it has format version {_version(database)}, not {FORMAT_VERSION}")
    except BaseException:
        database.close()
        raise
    return database


def _version(database: sqlite3.Connection) -> int:
    return int(database.execute("PRAGMA user_version").fetchone()[0])


def _insert(database: sqlite3.Connection, key: str, stored: Stored) -> None:
    row = [key, time.time(), stored.status, json.dumps(stored.headers), stored.may_be_cut, stored.body]
    database.execute("INSERT OR REPLACE INTO responses VALUES (?, ?, ?, ?, ?, ?)", row)
