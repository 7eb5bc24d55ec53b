"""What a run keeps about its fetches: the log, and the WARC archive."""

import gzip
import uuid
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import UTC, datetime
from http.client import responses
from pathlib import Path
from typing import IO

from md2rdf.core.atomic import replacing
from md2rdf.core.credentials import without_credentials
from md2rdf.core.errors import OutputError, cause
from md2rdf.core.input_formats import INPUT_FORMATS
from md2rdf.core.jsontext import dumps
from md2rdf.core.version import __version__
from md2rdf.sources.bodies import media_type
from md2rdf.sources.captures import FORMAT, RENDERING
from md2rdf.sources.fetching.cache import ADDED_FRESHNESS
from md2rdf.sources.fetching.downloads import Download
from md2rdf.sources.fetching.messages import Response
from md2rdf.sources.source import Failure, Read, Source


class Log:
    def __init__(self, path: Path, parser: str) -> None:
        self._path, self._parser = path, parser
        with self._as_output_error():
            self._file = path.open("wb")

    def write(self, download: Download | None, result: Read | Failure) -> None:
        with self._as_output_error():
            self._file.write(_log_line(download, result, self._parser))
            self._file.flush()  # so that it shows how far a run has come, or came

    def close(self) -> None:
        with suppress(OSError):  # nothing is left to write but what has failed already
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
    """A WARC 1.1 file that gives the same graphs when it is converted later."""

    def __init__(self, file: IO[bytes], *, gzipped: bool) -> None:
        self._file = file
        self._gzipped = gzipped
        self.is_empty = True

    def keep(self, response: Response, source: Source, format: str, when: datetime) -> None:
        head = [f"HTTP/1.1 {response.status} {responses.get(response.status, '')}"]
        # The body is already joined from its chunks.
        head += [
            f"{name}: {value}"
            for name, value in response.headers
            if name != "transfer-encoding" and value != ADDED_FRESHNESS
        ]
        message = "\r\n".join([*head, "", ""]).encode() + response.raw
        fields = {"WARC-Date": when.strftime("%Y-%m-%dT%H:%M:%SZ"), "WARC-Target-URI": source.url or source.name}
        if not source.rendered and (format != "html" or media_type(response.header("content-type")) != "text/html"):
            fields[FORMAT] = format
        as_http = fields | {"Content-Type": "application/http; msgtype=response"}
        self._write("response", as_http | ({RENDERING: "input"} if source.rendered else {}), message)
        if source.rendered:
            content_type = f"{INPUT_FORMATS[format].media_types[0]}; charset=utf-8"
            self._write("resource", fields | {"Content-Type": content_type, RENDERING: "output"}, source.html)

    def _write(self, kind: str, fields: dict[str, str], block: bytes) -> None:
        fields = {
            "WARC-Type": kind,
            "WARC-Record-ID": f"<{uuid.uuid4().urn}>",
            **fields,
            "Content-Length": str(len(block)),
        }
        head = "".join(f"{name}: {value}\r\n" for name, value in fields.items())
        record = f"WARC/1.1\r\n{head}\r\n".encode() + block + b"\r\n\r\n"
        self._file.write(gzip.compress(record, 6) if self._gzipped else record)
        self.is_empty = False


@contextmanager
def opened_archive(path: Path) -> Iterator[Archive]:
    """It replaces an earlier one at the end, and only if it has a page."""
    with suppress(_NothingKeptError), replacing(path) as file:
        archive = Archive(file, gzipped=path.suffix.lower() == ".gz")
        yield archive
        if archive.is_empty:
            raise _NothingKeptError


class _NothingKeptError(Exception):
    pass
