"""The files that a batch folder holds for each shard. Their names and keys are the stored format.

Those that loading reads too are defined in `sources/shards.py`.
"""

import gzip
import json
import zlib
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, BinaryIO

from fastwarc.stream_io import GzipWriter

from md2rdf.core.atomic import replacing, write_whole
from md2rdf.core.errors import OutputError, StoreError, cause
from md2rdf.core.jsontext import dumps
from md2rdf.sources.shards import INDEX, QUADS, RECORD, RECORDS, IndexEntry
from md2rdf.sources.warc_ranges import WHOLE, ByteRange

COUNTS = ("pages", "pages_with_data", "pages_not_parsed", "pages_failed", "inputs_failed", "bytes", "quads")
BREAKDOWNS = ("skipped", "by_syntax", "by_type", "by_host", "by_code")

FINDINGS = "{}.findings.jsonl"
TABLE = "{}.parquet"
ROWS = RECORDS + "/{}.rows.jsonl.gz"
# The gzip level. At the default, compression would be a large part of the whole job's time.
_COMPRESSION = 2


ROWS_VERSION = 2
"""The version of stored table rows. Version 1 is still read, but may lack values and the nulls for gaps in lists."""


class Totals:
    """`by_syntax` counts statements, `by_type` items, `by_host` pages with data and `by_code` findings."""

    def __init__(self) -> None:
        self._counts = dict.fromkeys(COUNTS, 0)
        self._breakdowns: dict[str, Counter[str]] = {name: Counter() for name in BREAKDOWNS}

    def add(self, other: dict[str, Any], times: int = 1) -> None:
        """Adds counts that have any of the keys of `as_json`. With `times=-1` it takes them away."""
        for name, value in other.items():
            if name in self._counts:
                self._counts[name] += value * times
            else:
                for key, count in value.items():
                    self._breakdowns[name][key] += count * times

    def as_json(self) -> dict[str, Any]:
        def commonest_first(counter: Counter[str]) -> dict[str, int]:
            return dict(sorted((+counter).items(), key=lambda entry: (-entry[1], entry[0])))

        return {**self._counts, **{name: commonest_first(counter) for name, counter in self._breakdowns.items()}}


@dataclass
class ShardRecord:
    """What is known of one shard. It is written before the shard's other files, and again after them.

    The field names are keys of the stored format. Format 1 has the first five.
    """

    inputs: list[str]
    stamp: str
    complete: bool = False
    """Whether the shard is final: reading its inputs again could not give more."""
    failures: list[dict[str, Any]] = field(default_factory=list)
    totals: dict[str, Any] = field(default_factory=lambda: Totals().as_json())
    written: bool = True
    """False while the shard's other files are being written, so that an interrupted shard is made again."""
    stretch: ByteRange = WHOLE
    """The part of its archive that the shard covers."""
    indexed: bool = False
    superseded: list[int] = field(default_factory=list)
    """The index positions of the pages that were removed because their URL was captured again later."""
    table_schema: str | None = None
    """A digest of its Parquet file's columns."""
    input_digests: list[str] = field(default_factory=list)
    """A digest of each input's absolute path. Formats 1 and 2 have none, and have that path itself in `inputs`."""
    rows_version: int = 1
    """The `ROWS_VERSION` of the release that made its table's rows."""
    has_gaps: bool = False
    """Whether its archives show that their crawl missed pages, which `load --sync` must then not take for lost."""


@dataclass(frozen=True)
class BatchFolder:
    path: Path
    scratch: Path
    """Where files are drafted. Each run has its own and deletes the others, so a leftover worker can write nothing."""

    def file(self, kind: str, shard: str) -> Path:
        return self.path / kind.format(shard)

    def shards_with(self, kind: str) -> list[str]:
        suffix = kind.partition("{}")[2]
        return sorted(path.name.removesuffix(suffix) for path in self.path.glob(kind.format("part-*")))

    def records(self) -> Iterator[tuple[str, ShardRecord]]:
        return ((shard, record) for shard in self.shards_with(RECORD) if (record := self.record(shard)))

    def record(self, shard: str) -> ShardRecord | None:
        try:
            stored = json.loads(self.file(RECORD, shard).read_bytes())
            return ShardRecord(**{**stored, "stretch": ByteRange(*stored.get("stretch", WHOLE))})
        except (OSError, ValueError, TypeError):
            return None

    def save_record(self, shard: str, record: ShardRecord) -> None:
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

    def index(self, shard: str) -> Iterator[IndexEntry]:
        return (IndexEntry(*json.loads(line)) for line in self.lines(INDEX, shard))

    @contextmanager
    def _reader(self, kind: str, shard: str) -> Iterator[BinaryIO | gzip.GzipFile]:
        path = self.file(kind, shard)
        try:
            with gzip.open(path) if kind.endswith(".gz") else path.open("rb") as file:
                yield file
        except (OSError, EOFError, zlib.error) as error:
            raise StoreError(f"cannot read {path}: {cause(error)}; delete it, and it is made again") from error
