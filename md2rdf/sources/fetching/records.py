"""What a run keeps about its fetches: the log, and the WARC archive."""

import gzip
import uuid
from datetime import UTC, datetime
from http.client import responses
from typing import IO

from md2rdf.core.jsontext import dumps
from md2rdf.core.version import __version__
from md2rdf.sources.fetching.addresses import without_credentials
from md2rdf.sources.fetching.cache import ADDED_FRESHNESS
from md2rdf.sources.fetching.client import Response
from md2rdf.sources.fetching.downloads import Download
from md2rdf.sources.source import Failure, Read, Source
from md2rdf.sources.warc import RENDERING


def log_line(download: Download | None, result: Read | Failure, parser: str) -> bytes:
    """`download` is None for a URL that was never asked for."""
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

    def keep(self, response: Response, source: Source, when: datetime) -> None:
        head = [f"HTTP/1.1 {response.status} {responses.get(response.status, '')}"]
        # The body is already joined from its chunks.
        head += [
            f"{name}: {value}"
            for name, value in response.headers
            if name != "transfer-encoding" and value != ADDED_FRESHNESS
        ]
        message = "\r\n".join([*head, "", ""]).encode() + response.raw
        fields = {"WARC-Date": when.strftime("%Y-%m-%dT%H:%M:%SZ"), "WARC-Target-URI": source.url or response.url}
        as_http = fields | {"Content-Type": "application/http; msgtype=response"}
        self._write("response", as_http | ({RENDERING: "input"} if source.rendered else {}), message)
        if source.rendered:
            self._write(
                "resource", fields | {"Content-Type": "text/html; charset=utf-8", RENDERING: "output"}, source.html
            )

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
