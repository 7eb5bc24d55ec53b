"""The cache's file: one SQLite table, with a row for each response. Version 1 of the file is copied into a new one."""

import json
import sqlite3
import threading
import time
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from md2rdf.core.errors import Error, cause
from md2rdf.core.limits import Limits
from md2rdf.sources import bodies
from md2rdf.sources.signatures import is_gzip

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
_USE_PRECISION = 3600  # seconds; the time of last use is this coarse so that most reads write nothing
# In version 1, an entry that was removed or never finished has an expiry time. Of two with one key, the later counts.
_V1_ENTRIES = "SELECT id, cache_key, data, chunk_count FROM entries WHERE expires_at IS NULL ORDER BY rowid"
_V1_CHUNKS = "SELECT chunk_data FROM streams WHERE entry_id = ? ORDER BY chunk_number"


class Stored(NamedTuple):
    status: int
    headers: dict[str, list[str]]
    body: bytes
    may_be_cut: bool = False
    """Whether the body may be incomplete, which is only so for one that was copied from version 1."""


class CacheFile:
    """If the file cannot be read or written, the cache acts as if it were empty, and `problem` says why."""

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
            if not _version(database):  # another process may have made the table while we waited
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


def responses_in_version_1(path: Path) -> Iterator[tuple[str, Stored]]:
    """Version 1 was hishel 2's SQLite format, with the same keys. A damaged file gives what can be read."""
    if not path.is_file():
        return
    import msgpack

    read_only = f"{path.resolve().as_uri()}?mode=ro"
    with suppress(sqlite3.DatabaseError), closing(sqlite3.connect(read_only, uri=True)) as database:
        for entry, key, packed, chunk_count in database.execute(_V1_ENTRIES):
            with suppress(ValueError, KeyError, TypeError):
                data = msgpack.unpackb(packed)
                chunks = [chunk for [chunk] in database.execute(_V1_CHUNKS, [entry])]
                if data["request"]["method"] == "GET" and len(chunks) == chunk_count:
                    stored = Stored(data["response"]["status_code"], data["response"]["headers"], b"".join(chunks))
                    yield key.decode(), stored._replace(may_be_cut=not _is_surely_whole(stored))


def _is_surely_whole(stored: Stored) -> bool:
    """Version 1 also cached a body that the deadline had cut short, where the response stated no length."""
    if "content-length" in stored.headers or stored.status >= 300:
        return True
    coding = " ".join(stored.headers.get("content-encoding", [])).lower()
    try:
        body = bodies.decoded(stored.body, coding, Limits())
    except Error:
        return False
    return is_gzip(stored.body) or b"</html>" in body[-1024:].lower()
