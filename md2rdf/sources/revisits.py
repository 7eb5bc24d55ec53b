"""Finds the page that a revisit record stands for, in flat memory."""

import pickle
import sqlite3
import weakref
from collections import OrderedDict
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property

from md2rdf.sources.source import Found, Skipped, Source
from md2rdf.sources.warc import Capture, Revisit, WarcEntry

_RECENT_BYTES = 16_000_000
_BYTES_PER_ENTRY = 1000


class Originals:
    """The revisited pages of a whole archive, on disk. The first `find` costs two more passes over the archive."""

    def __init__(self, read_again: Callable[[], Iterable[WarcEntry]]) -> None:
        self._read_again = read_again

    def find(self, keys: list[str]) -> Source | None:
        for key in keys:
            for (page,) in self._database.execute("SELECT page FROM pages WHERE key = ? AND page NOT NULL", [key]):
                source: Source = pickle.loads(page)
                return source
        return None

    @cached_property
    def _database(self) -> sqlite3.Connection:
        database = sqlite3.connect("", check_same_thread=False)  # a temporary file that nobody else can open
        weakref.finalize(self, database.close)
        database.execute("CREATE TABLE pages (key TEXT PRIMARY KEY, page BLOB)")
        wanted = ([key] for entry in self._read_again() if isinstance(entry, Revisit) for key in entry.keys)
        database.executemany("INSERT OR IGNORE INTO pages (key) VALUES (?)", wanted)
        for entry in self._read_again():
            if isinstance(entry, Capture):
                page = pickle.dumps(entry.source)
                database.executemany("UPDATE pages SET page = ? WHERE key = ?", [(page, key) for key in entry.keys])
        return database


class _Recent:
    """The last few pages, in memory. They spare a small archive the extra passes, which a pipe cannot have at all."""

    def __init__(self) -> None:
        self._pages: OrderedDict[str, Source] = OrderedDict()
        self._size = 0

    def keep(self, capture: Capture) -> None:
        for key in capture.keys:
            if key not in self._pages:
                self._pages[key] = capture.source
                self._size += len(capture.source.html) + _BYTES_PER_ENTRY
        while self._size > _RECENT_BYTES:
            self._size -= len(self._pages.popitem(last=False)[1].html) + _BYTES_PER_ENTRY

    def find(self, keys: list[str]) -> Source | None:
        return next((self._pages[key] for key in keys if key in self._pages), None)


def with_revisits(entries: Iterable[WarcEntry], originals: Originals | None) -> Iterator[Found]:
    recent = _Recent()
    for entry in entries:
        if isinstance(entry, Capture):
            recent.keep(entry)
            yield entry.source
        elif isinstance(entry, Revisit):
            original = recent.find(entry.keys) or (originals.find(entry.keys) if originals else None)
            yield entry.page(original) if original else Skipped("revisited but stored elsewhere", entry.response)
        else:
            yield entry
