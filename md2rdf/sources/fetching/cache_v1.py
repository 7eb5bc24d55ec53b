"""Reads version 1 of the cache, which was hishel 2's SQLite format. Keys mean the same in both versions."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, suppress
from pathlib import Path

from md2rdf.core.errors import Error
from md2rdf.core.limits import Limits
from md2rdf.sources import bodies
from md2rdf.sources.fetching.cache_file import Stored
from md2rdf.sources.signatures import is_gzip

# An entry that was removed, or never finished, has expired. Of two with one key, the later counts.
_ENTRIES = "SELECT id, cache_key, data, chunk_count FROM entries WHERE expires_at IS NULL ORDER BY rowid"
_CHUNKS = "SELECT chunk_data FROM streams WHERE entry_id = ? ORDER BY chunk_number"


def responses_in(path: Path) -> Iterator[tuple[str, Stored]]:
    """Of a damaged file, what can be read."""
    if not path.is_file():
        return
    import msgpack

    read_only = f"{path.resolve().as_uri()}?mode=ro"
    with suppress(sqlite3.DatabaseError), closing(sqlite3.connect(read_only, uri=True)) as database:
        for entry, key, packed, chunk_count in database.execute(_ENTRIES):
            with suppress(ValueError, KeyError, TypeError):
                data = msgpack.unpackb(packed)
                chunks = [chunk for [chunk] in database.execute(_CHUNKS, [entry])]
                if data["request"]["method"] == "GET" and len(chunks) == chunk_count:
                    stored = Stored(data["response"]["status_code"], data["response"]["headers"], b"".join(chunks))
                    yield key.decode(), stored._replace(may_be_cut=not _is_surely_whole(stored))


def _is_surely_whole(stored: Stored) -> bool:
    """That version kept what the deadline had cut, if only the closing of the connection marked the body's end."""
    if "content-length" in stored.headers or stored.status >= 300:
        return True
    coding = " ".join(stored.headers.get("content-encoding", [])).lower()
    try:
        body = bodies.decoded(stored.body, coding, Limits())
    except Error:
        return False
    return is_gzip(stored.body) or b"</html>" in body[-1024:].lower()
