"""One shard: its inputs, and the function that writes it. Writing a shard twice does no harm."""

import json
import zlib
from collections import deque
from collections.abc import Iterator
from contextlib import ExitStack
from dataclasses import dataclass
from functools import cached_property
from hashlib import sha256
from pathlib import Path
from typing import Any

from md2rdf.batches.folder import FINDINGS, ROWS, ROWS_VERSION, TABLE, BatchFolder, ShardRecord, Totals
from md2rdf.batches.job import BatchJob, PageOutput
from md2rdf.html.local_files import page_name
from md2rdf.running.runner import Done, Workers
from md2rdf.sources.files import File, read_file
from md2rdf.sources.graphs import pages_in
from md2rdf.sources.shards import INDEX, QUADS, IndexEntry
from md2rdf.sources.signatures import is_remote
from md2rdf.sources.source import CrawlOutcome, Failure, Found, Skipped, Source
from md2rdf.sources.warc_ranges import WHOLE, ByteRange

_NOT_PARSED = Skipped("no sign of data")
"""Takes the place of a page that needs no parse, so that the results stay in the order of the inputs."""
_THIS_PROCESS = Workers()


@dataclass(frozen=True)
class Shard:
    """An archive, a byte range of one, or some page files."""

    files: tuple[File, ...]
    byte_range: ByteRange = WHOLE

    @cached_property
    def name(self) -> str:
        files: list[object] = [(file.path, file.base) for file in self.files]
        return "part-" + digest_of(files if self.byte_range == WHOLE else [*files, tuple(self.byte_range)])

    def stamp(self) -> str:
        """A digest that changes when one of the shard's local files does."""
        return digest_of([size_and_time(file.path) for file in self.files])


def digest_of(value: object) -> str:
    return sha256(repr(value).encode()).hexdigest()[:20]


def size_and_time(path: str) -> tuple[int, int] | None:
    try:
        status = None if is_remote(path) else Path(path).stat()
    except OSError:
        return None
    return status and (status.st_size, status.st_mtime_ns)


def page_files(job: BatchJob) -> list[str]:
    """The kinds of file that hold a part for each page, whose sizes are in the shard's index."""
    return [QUADS, *([FINDINGS] if job.validation else []), *([ROWS] if job.table else [])]


def write_shard(job: BatchJob, folder: BatchFolder, shard: Shard, workers: Workers = _THIS_PROCESS) -> int:
    """Reads the shard's inputs and writes its files. Returns the number of pages."""
    record = ShardRecord(
        [file.name for file in shard.files],
        shard.stamp(),
        written=False,
        stretch=shard.byte_range,
        input_digests=[digest_of(file.location) for file in shard.files],
        rows_version=ROWS_VERSION,
    )
    folder.save_record(shard.name, record)
    folder.remove(shard.name, (TABLE,))
    totals, complete = Totals(), True
    with ExitStack() as stack:
        write = {kind: stack.enter_context(folder.writer(kind, shard.name)) for kind in (INDEX, *page_files(job))}
        for number, found, result in _results(job, shard, workers):
            file = shard.files[number]
            if isinstance(result, PageOutput):
                totals.add(result.totals)
                write[INDEX](_index_line(result, number))
                for kind, content in ((QUADS, result.quads), (FINDINGS, result.findings), (ROWS, result.rows)):
                    if content:
                        write[kind](content)
            elif isinstance(result, CrawlOutcome):
                record.has_gaps |= not result.is_complete or (result.kind == "sitemap" and bool(result.not_followed))
            elif isinstance(result, Skipped):
                record.has_gaps |= _may_hide_a_page(result)
                totals.add({"skipped": {result.reason: 1}})
                for gone in _gone_urls(result, job):
                    write[INDEX](_index_line(PageOutput(gone, {}), number))
            elif isinstance(found, Failure) and found.name == file.name:
                totals.add({"inputs_failed": 1})
                record.failures.append(failure_json(file.name, None, result.error))
                complete &= not (result.is_transient or is_remote(file.path))
            else:
                url, size = (found.url, len(found.html)) if isinstance(found, Source) else (result.name, 0)
                totals.add({"pages": 1, "pages_failed": 1, "bytes": size})
                record.failures.append(failure_json(file.name, url, result.error))
    record.totals, record.complete, record.written, record.indexed = totals.as_json(), complete, True, True
    folder.save_record(shard.name, record)
    return int(record.totals["pages"])


def failure_json(name: str, url: str | None, error: object) -> dict[str, Any]:
    return {"input": name, "url": url, "error": str(error)}


def _may_hide_a_page(skipped: Skipped) -> bool:
    """True for an error, and for a revisit whose original is elsewhere."""
    response = skipped.response
    return response is not None and not response.is_missing and not response.location


def _gone_urls(skipped: Skipped, job: BatchJob) -> list[str]:
    """The URLs that are gone or have moved.

    With `--base canonical` a redirect does not count, as it may name its target.
    """
    response = skipped.response
    return response.gone_urls if response and (response.is_gone or not job.options.canonical) else []


def _index_line(output: PageOutput, input_number: int) -> bytes:
    digest = output.graph and sha256(output.graph.encode(errors="backslashreplace")).hexdigest()[:32]
    sizes = len(output.quads), len(output.findings), len(output.rows)
    checksum, hints = zlib.crc32(output.quads), list(output.hints) if output.hints else None
    entry = IndexEntry(digest, input_number, *sizes, output.totals, output.graph, checksum, hints, output.url)
    return json.dumps(entry).encode() + b"\n"


def _results(
    job: BatchJob, shard: Shard, workers: Workers
) -> Iterator[tuple[int, Found, PageOutput | Failure | Skipped | CrawlOutcome]]:
    """For each page or failure: the number of its input, what was found there, and the result."""
    waiting: deque[tuple[int, Found]] = deque()

    def worth_parsing() -> Iterator[Found]:
        for number, file in enumerate(shard.files):
            for found in _found_in(file, shard.byte_range, job):
                waiting.append((number, found))
                has_no_data = isinstance(found, Source) and not job.must_parse(found)
                yield _NOT_PARSED if has_no_data else found

    for result in job.work.over(worth_parsing(), workers):
        number, found = waiting.popleft()
        if isinstance(found, Source) and result is _NOT_PARSED:
            totals = {"pages": 1, "pages_not_parsed": 1, "bytes": len(found.html)}
            yield number, found, PageOutput(page_name(found.address), totals)
        elif isinstance(result, Done):
            yield number, found, result.value
        elif isinstance(result, Failure | Skipped | CrawlOutcome):
            yield number, found, result


def _found_in(file: File, byte_range: ByteRange, job: BatchJob) -> Iterator[Found]:
    for found in read_file(file, job.options.limits, byte_range=None if byte_range == WHOLE else byte_range):
        yield from pages_in(found, job.options) if isinstance(found, Source) else [found]
