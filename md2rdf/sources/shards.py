"""A batch's shard as an input. The folder around it records what its quads do not say."""

import gzip
import json
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple, Self

from md2rdf.core.errors import SourceError, cause
from md2rdf.pages.source_facts import BatchFacts, CleaningHints
from md2rdf.sources.source import Failure, Skipped, Source

# These names are the stored format.
MANIFEST = "manifest.json"
RECORDS = "parts"
QUADS = "{}.nq.gz"
INDEX = RECORDS + "/{}.pages.jsonl.gz"
RECORD = RECORDS + "/{}.json"

_READ_ERRORS = (OSError, EOFError, zlib.error, ValueError, TypeError, KeyError)


class IndexEntry(NamedTuple):
    """A line of a shard's index. The sizes are the page's bytes in each of the shard's files.

    Format 2 has the first six fields.
    """

    graph_digest: str | None
    input_number: int
    quads_size: int
    findings_size: int
    rows_size: int
    totals: dict[str, Any]
    graph: str | None = None
    quads_checksum: int | None = None
    hints: list[Any] | None = None
    """The fields of `CleaningHints`."""
    url: str | None = None
    """The URL that a local file states for itself."""

    @property
    def is_page(self) -> bool:
        """If not, it stands for a response which says that the URL is gone or has moved."""
        return bool(self.totals)


class ShardFile(NamedTuple):
    path: Path
    facts: BatchFacts
    """What holds for all its pages."""
    is_finished: bool
    """Whether the batch got as far as taking out the pages that were captured again."""

    @classmethod
    def at(cls, path: Path) -> Self | None:
        """None for any other N-Quads file, and for a shard that was taken out of its folder."""
        if not path.match(QUADS.format("part-*")):
            return None
        try:
            manifest = json.loads(path.with_name(MANIFEST).read_bytes())
            options = manifest["options"]
            facts = BatchFacts(options["mode"] == "clean", "opengraph" in options["syntaxes"])
        except _READ_ERRORS:
            return None
        return cls(path, facts, "shards" in manifest)

    def matches_its_index(self) -> bool:
        """False for a shard that was edited or damaged, and for one whose format has no checksums."""
        try:
            return all(entry and entry.quads_checksum == zlib.crc32(quads) for entry, quads in self._pieces())
        except _READ_ERRORS:
            return False

    def pages(self) -> Iterator[Source | Skipped | Failure]:
        """Only for a shard that matches its index."""
        try:
            for entry, quads in self._pieces():
                if entry and entry.graph and quads:
                    triples = quads.replace(f" <{entry.graph}> .\n".encode(), b" .\n")
                    hints = CleaningHints(*entry.hints) if entry.hints else None
                    facts = self.facts._replace(hints=hints, url=entry.url)
                    yield Source(entry.graph, triples, entry.graph, is_graph=True, batch=facts)
                elif entry and entry.graph and self.is_finished:
                    yield Skipped(None, absent_page=entry.graph)
        except _READ_ERRORS as error:
            yield Failure(str(self.path), SourceError(f"changed while it was being read: {cause(error)}"))

    def _pieces(self) -> Iterator[tuple[IndexEntry | None, bytes]]:
        """Each page's entry and quads. Any bytes that the index does not account for come last, with no entry."""
        folder, name = self.path.parent, self.path.name.removesuffix(QUADS.format(""))
        superseded = set(json.loads((folder / RECORD.format(name)).read_bytes())["superseded"])
        with gzip.open(folder / INDEX.format(name)) as index, gzip.open(self.path) as quads:
            for place, line in enumerate(index):
                if place not in superseded:
                    entry = IndexEntry(*json.loads(line))
                    yield entry, quads.read(entry.quads_size)
            if rest := quads.read(1):
                yield None, rest


def is_batch(folder: Path) -> bool:
    return (folder / MANIFEST).is_file() and (folder / RECORDS).is_dir()


def batch_has_gaps(folder: Path) -> bool:
    """Whether the batch's inputs may have pages that its shards lack."""
    try:
        manifest = json.loads((folder / MANIFEST).read_bytes())
        records = (json.loads(path.read_bytes()) for path in folder.glob(RECORD.format("part-*")))
        return bool(
            not manifest["complete"]
            or manifest["totals"]["inputs_failed"]
            or any(record["failures"] or record.get("has_gaps") for record in records)
            or not all((folder / shard).exists() for shard in manifest["shards"])
        )
    except _READ_ERRORS:
        return True
