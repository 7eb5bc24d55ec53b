"""`--keep-html`: writes the responses of a run to a WARC file."""

import gzip
import io
import json
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import asdict, replace
from datetime import UTC, datetime
from http.client import responses
from pathlib import Path
from typing import IO

from fastwarc.warc import WarcRecord, WarcRecordType

from md2rdf.core.atomic import replacing
from md2rdf.core.input_formats import INPUT_FORMATS
from md2rdf.sources.bodies import media_type
from md2rdf.sources.fetching.cache import ADDED_FRESHNESS
from md2rdf.sources.fetching.messages import Response
from md2rdf.sources.responses import Redirect, ResponseRecord
from md2rdf.sources.source import CrawlOutcome, Source
from md2rdf.sources.warc import FORMAT_FIELD, HEADERS_FIELD, OUTCOME_TYPE, RENDERING_FIELD


class WarcWriter:
    """Writes a WARC 1.1 file that gives the same graphs when it is read later. It holds no cookie or credential."""

    def __init__(self, file: IO[bytes], *, gzipped: bool) -> None:
        self._file = file
        self._gzipped = gzipped
        self.has_page = False

    def keep(self, response: Response, source: Source, format: str) -> None:
        record = response.record()
        fields = {"WARC-Target-URI": source.url or source.name}
        if source.rendered:
            fields[RENDERING_FIELD] = "input"
        elif format != "html" or media_type(response.header("content-type")) != "text/html":
            fields[FORMAT_FIELD] = format
        self._write_response(record, response.raw, fields)
        if source.rendered:
            fields |= {
                "Content-Type": f"{INPUT_FORMATS[format].media_types[0]}; charset=utf-8",
                RENDERING_FIELD: "output",
                HEADERS_FIELD: json.dumps(record.headers),
            }
            self._write(WarcRecordType.resource, record.captured, fields, source.html)
        self.has_page = True

    def keep_absences(self, record: ResponseRecord) -> None:
        """Records a URL that has moved for good or has no page, so that loading the archive updates a store.

        A login's redirects carry tickets in their URLs. So only the two ends of a chain are kept, only if every step
        of it is permanent, and a URL that we did not request loses its query.
        """
        first = record.redirects[0] if record.redirects else Redirect(record.url, record.status)
        steps = len(record.redirects) + bool(record.location)
        if steps and len(record.moved_urls) == steps:
            location = record.location.partition("?")[0] if record.location else record.url
            self._write_response(ResponseRecord(first.url, first.status, (("location", location),), record.captured))
        if record.is_missing and len(record.moved_urls) == steps:
            self._write_response(replace(record, headers=()))

    def keep_outcome(self, outcome: CrawlOutcome) -> None:
        """Records how the crawl ended, so that `diff` can tell a page that was lost from one that was not reached."""
        self._write(WarcRecordType.metadata, None, {"Content-Type": OUTCOME_TYPE}, json.dumps(asdict(outcome)).encode())

    def _write_response(self, record: ResponseRecord, body: bytes = b"", fields: dict[str, str] | None = None) -> None:
        head = [f"HTTP/1.1 {record.status} {responses.get(record.status, '')}"]
        head += [f"{name}: {value}" for name, value in record.headers if value != ADDED_FRESHNESS]
        fields = {"WARC-Target-URI": record.url, "Content-Type": "application/http; msgtype=response", **(fields or {})}
        self._write(WarcRecordType.response, record.captured, fields, "\r\n".join([*head, "", ""]).encode() + body)

    def _write(self, kind: WarcRecordType, captured: datetime | None, fields: dict[str, str], block: bytes) -> None:
        record, written = WarcRecord(), io.BytesIO()
        record.init_headers(kind)
        if captured:
            record.record_date = captured.astimezone(UTC).replace(microsecond=0)
        for name, value in fields.items():
            record.headers[name] = value
        record.set_bytes_content(block)
        record.write(written, checksum_data=True)
        # Each record is a gzip member of its own, so that readers can start at any of them.
        self._file.write(gzip.compress(written.getvalue(), 6) if self._gzipped else written.getvalue())


@contextmanager
def opened_warc(path: Path) -> Iterator[WarcWriter]:
    """The archive replaces an earlier file of that name at the end, and only if it has a page."""
    with suppress(_NothingKeptError), replacing(path) as file:
        archive = WarcWriter(file, gzipped=path.suffix.lower() == ".gz")
        yield archive
        if not archive.has_page:
            raise _NothingKeptError


class _NothingKeptError(Exception):
    pass
