"""The files that a batch folder holds for each shard. Their names and keys are the stored format.

Those that loading reads too are defined in `sources/shards.py`.
"""

import gzip
import json
import zlib
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, BinaryIO

from fastwarc.stream_io import GzipWriter

from md2rdf.batches.totals import Totals
from md2rdf.core.atomic import replacing, write_whole
from md2rdf.core.errors import OutputError, StoreError, cause
from md2rdf.core.jsontext import dumps
from md2rdf.sources.shards import INDEX, QUADS, RECORD, RECORDS, IndexEntry
from md2rdf.sources.warc_ranges import WHOLE, ByteRange

FINDINGS = "{}.findings.jsonl"
TABLE = "{}.parquet"
ROWS = RECORDS + "/{}.rows.jsonl.gz"
# The default level would be a large part of the whole job's time.
_COMPRESSION = 2


ROWS_VERSION = 2
"""Rows of version 1 can still be read, but they may lack values, and their lists have no nulls for gaps."""


@dataclass
class Record:
    """It is written before and after a shard's other files. Format 1 has the first five keys."""

    inputs: list[str]
    stamp: str
    complete: bool = False
    """Whether trying again could give no more."""
    failures: list[dict[str, Any]] = field(default_factory=list)
    totals: dict[str, Any] = field(default_factory=lambda: Totals().as_json())
    written: bool = True
    """Whether the other files are as this says."""
    stretch: ByteRange = WHOLE
    """The part of its archive that the shard covers. The name is a key of the stored format."""
    indexed: bool = False
    superseded: list[int] = field(default_factory=list)
    """The places in the index of the pages that were taken out for a later capture."""
    table_schema: str | None = None
    """A digest of its Parquet file's columns."""
    input_digests: list[str] = field(default_factory=list)
    """Of each input's absolute path. Formats 1 and 2 have none, and have that path itself in `inputs`."""
    rows_version: int = 1
    """The `ROWS_VERSION` of the release that made its table's rows."""


@dataclass(frozen=True)
class Folder:
    path: Path
    scratch: Path
    """This run's own, so that a worker left over from an earlier run can write nothing."""

    def file(self, kind: str, shard: str) -> Path:
        return self.path / kind.format(shard)

    def shards_with(self, kind: str) -> list[str]:
        suffix = kind.partition("{}")[2]
        return sorted(path.name.removesuffix(suffix) for path in self.path.glob(kind.format("part-*")))

    def records(self) -> Iterator[tuple[str, Record]]:
        return ((shard, record) for shard in self.shards_with(RECORD) if (record := self.record(shard)))

    def record(self, shard: str) -> Record | None:
        try:
            stored = json.loads(self.file(RECORD, shard).read_bytes())
            return Record(**{**stored, "stretch": ByteRange(*stored.get("stretch", WHOLE))})
        except (OSError, ValueError, TypeError):
            return None

    def keep(self, shard: str, record: Record) -> None:
        write_whole(self.file(RECORD, shard), dumps(vars(record)) + "\n", self.scratch)

    def remove(self, shard: str, kinds: tuple[str, ...] = (QUADS, FINDINGS, TABLE, INDEX, ROWS, RECORD)) -> None:
        for path in (self.file(kind, shard) for kind in kinds):
            try:
                path.unlink(missing_ok=True)
            except OSError as error:
                raise OutputError(f"cannot remove {path}: {cause(error)}") from error

    def replacing(self, kind: str, shard: str) -> AbstractContextManager[BinaryIO]:
        return replacing(self.file(kind, shard), self.scratch)

    @contextmanager
    def writer(self, kind: str, shard: str) -> Iterator[Callable[[bytes], object]]:
        with self.replacing(kind, shard) as file:
            if not kind.endswith(".gz"):
                yield file.write
                return
            zipped = GzipWriter(file, _COMPRESSION)  # twice as fast as the standard library's
            yield zipped.write
            zipped.write(b"")
            zipped.finish()
            zipped.flush()

    def lines(self, kind: str, shard: str) -> Iterator[bytes]:
        with self._reader(kind, shard) as file:
            yield from file

    def pieces(self, kind: str, shard: str, sizes: Iterator[int]) -> Iterator[bytes]:
        with self._reader(kind, shard) as file:
            yield from map(file.read, sizes)

    def pages(self, shard: str) -> Iterator[IndexEntry]:
        return (IndexEntry(*json.loads(line)) for line in self.lines(INDEX, shard))

    @contextmanager
    def _reader(self, kind: str, shard: str) -> Iterator[BinaryIO | gzip.GzipFile]:
        path = self.file(kind, shard)
        try:
            with gzip.open(path) if kind.endswith(".gz") else path.open("rb") as file:
                yield file
        except (OSError, EOFError, zlib.error) as error:
            raise StoreError(f"cannot read {path}: {cause(error)}; delete it, and it is made again") from error
