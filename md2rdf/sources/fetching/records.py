"""What a run keeps about its fetches: the log, and the WARC archive."""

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
from md2rdf.core.credentials import without_credentials
from md2rdf.core.errors import OutputError, cause
from md2rdf.core.input_formats import INPUT_FORMATS
from md2rdf.core.jsontext import dumps
from md2rdf.core.version import __version__
from md2rdf.sources.bodies import media_type
from md2rdf.sources.captures import FORMAT, HEADERS, OUTCOME_TYPE, RENDERING
from md2rdf.sources.fetching.cache import ADDED_FRESHNESS
from md2rdf.sources.fetching.downloads import Download
from md2rdf.sources.fetching.messages import Response
from md2rdf.sources.responses import Redirect, ResponseRecord
from md2rdf.sources.source import CrawlOutcome, Failure, Read, Source


class Log:
    def __init__(self, path: Path, parser: str) -> None:
        self._path, self._parser = path, parser
        with self._as_output_error():
            self._file = path.open("wb")

    def write(self, download: Download | None, result: Read | Failure) -> None:
        with self._as_output_error():
            self._file.write(_log_line(download, result, self._parser))
            self._file.flush()  # so that the log shows how far a run has come, even if the run is killed

    def close(self) -> None:
        with suppress(OSError):  # `write` has reported the same error already
            self._file.close()

    @contextmanager
    def _as_output_error(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise OutputError(f"cannot write {self._path}: {cause(error)}") from error


def _log_line(download: Download | None, result: Read | Failure, parser: str) -> bytes:
    """`download` is None for a URL that was never requested."""
    response = download.outcome if download and isinstance(download.outcome, Response) else None
    page = result.record if isinstance(result, Read) else None
    record = {
        "url": without_credentials(download.target.url) if download else getattr(result, "name", None),
        "final_url": response and without_credentials(response.url),
        "status": response and response.status,
        "content_type": response and response.header("content-type"),
        "from_cache": bool(response and response.from_cache),
        "rendered": isinstance(result, Read) and result.source.rendered,
        "parser": parser,
        "md2rdf_version": __version__,
        "time": (download.started if download else datetime.now(UTC)).isoformat(timespec="seconds"),
        "seconds": round(download.seconds, 3) if download else 0,
        "items": len(page.items) if page else 0,
        "triples": len(page.graph.triples) if page else 0,
        "findings": len(page.findings) if page else 0,
        "error": str(result.error) if isinstance(result, Failure) else None,
    }
    return (dumps(record) + "\n").encode()


class Archive:
    """A WARC 1.1 file that gives the same graphs when it is converted later. It holds no cookie or credential."""

    def __init__(self, file: IO[bytes], *, gzipped: bool) -> None:
        self._file = file
        self._gzipped = gzipped
        self.has_page = False

    def keep(self, response: Response, source: Source, format: str) -> None:
        record = response.record()
        fields = {"WARC-Target-URI": source.url or source.name}
        if source.rendered:
            fields[RENDERING] = "input"
        elif format != "html" or media_type(response.header("content-type")) != "text/html":
            fields[FORMAT] = format
        self._write_response(record, response.raw, fields)
        if source.rendered:
            fields |= {
                "Content-Type": f"{INPUT_FORMATS[format].media_types[0]}; charset=utf-8",
                RENDERING: "output",
                HEADERS: json.dumps(record.headers),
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
        """So that a later `diff` of the archive can tell a page that was lost from one that was never reached."""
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
def opened_archive(path: Path) -> Iterator[Archive]:
    """The archive replaces an earlier file of that name at the end, and only if it has a page."""
    with suppress(_NothingKeptError), replacing(path) as file:
        archive = Archive(file, gzipped=path.suffix.lower() == ".gz")
        yield archive
        if not archive.has_page:
            raise _NothingKeptError


class _NothingKeptError(Exception):
    pass
