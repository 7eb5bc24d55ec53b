"""Where a crawl holds a URL more than once, the shards keep only its last capture."""

import sqlite3
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import replace
from operator import attrgetter
from typing import NamedTuple

from md2rdf.batches.folder import FINDINGS, ROWS, TABLE, BatchFolder, Totals
from md2rdf.batches.job import BatchJob
from md2rdf.batches.shard import Shard, page_files
from md2rdf.core.errors import OutputError, cause
from md2rdf.sources.shards import QUADS, IndexEntry

_SUPERSEDED = {"skipped": {"captured again later": 1}}
_SIZE_IN = {QUADS: attrgetter("quads_size"), FINDINGS: attrgetter("findings_size"), ROWS: attrgetter("rows_size")}
_ALL_BUT_THE_LAST = """
SELECT shard, place FROM (
    SELECT shard, place, row_number() OVER (PARTITION BY graph ORDER BY input DESC, shard DESC, place DESC) AS age
    FROM pages
) WHERE age > 1 ORDER BY shard, place
"""


class Pruning(NamedTuple):
    shard: str
    superseded: list[int]


def superseded_pages(folder: BatchFolder, shards: Sequence[Shard], inputs: Iterable[str]) -> dict[str, list[int]]:
    """For each shard, the index positions of the pages whose URL was captured again later.

    They are sorted on disk, since a crawl has more URLs than memory holds.
    """
    order = {name: number for number, name in enumerate(inputs)}

    def pages() -> Iterator[tuple[bytes, int, int, int]]:
        for number, shard in enumerate(shards):
            numbers = [order[file.location] for file in shard.files]
            for place, page in enumerate(folder.index(shard.name)):
                if page.graph_digest:
                    yield bytes.fromhex(page.graph_digest), numbers[page.input_number], number, place

    superseded = defaultdict(list)
    try:
        with closing(sqlite3.connect("")) as database:
            database.execute("CREATE TABLE pages (graph, input, shard, place)")
            database.executemany("INSERT INTO pages VALUES (?, ?, ?, ?)", pages())
            for number, place in database.execute(_ALL_BUT_THE_LAST):
                superseded[shards[number].name].append(place)
    except sqlite3.Error as error:
        raise OutputError(f"cannot sort the URLs in the temporary folder: {cause(error)}") from error
    return dict(superseded)


def prune(job: BatchJob, folder: BatchFolder, pruning: Pruning) -> bool:
    """Copies a shard without its superseded pages, which is far quicker than making it again. False if it could not."""
    shard, record = pruning.shard, folder.record(pruning.shard)
    if not record or not record.written:
        return False
    gone, unwanted = set(record.superseded), set(pruning.superseded)

    def present() -> Iterator[tuple[int, IndexEntry]]:
        return ((place, page) for place, page in enumerate(folder.index(shard)) if place not in gone)

    totals = Totals()
    totals.add(record.totals)
    affected = set()
    for page in (page for place, page in present() if place in unwanted and page.is_page):
        totals.add(page.totals, times=-1)
        totals.add(_SUPERSEDED)
        affected |= {kind for kind in page_files(job) if _SIZE_IN[kind](page)}
    folder.save_record(shard, replace(record, written=False))
    folder.remove(shard, (TABLE,))
    for kind in affected:
        with folder.writer(kind, shard) as write:
            pieces = folder.pieces(kind, shard, map(_SIZE_IN[kind], (page for _, page in present())))
            for piece, (place, _) in zip(pieces, present(), strict=True):
                if place not in unwanted:
                    write(piece)
    folder.save_record(shard, replace(record, totals=totals.as_json(), superseded=pruning.superseded))
    return True
